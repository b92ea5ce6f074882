"""Fits TrueType's quadratic curves to finely sampled ink, with points on its corners and extremes."""

import cmath
import math
from dataclasses import dataclass

import numpy as np
import shapely
from fontTools.pens.ttGlyphPen import TTGlyphPen
from fontTools.ttLib.tables._g_l_y_f import Glyph
from shapely import Geometry

from .strokes import cross

# Lengths are in thousandths of an em.
TOLERANCE = 0.4
SHORTEST_LINE = 30
SMALLEST_HOLE_AREA = 400
CORNER = math.radians(14)


@dataclass(frozen=True)
class Node:
    """A vertex that the outline must pass through, and its tangents."""

    index: int
    arriving: complex
    leaving: complex


def unit(vector: complex) -> complex:
    return vector / abs(vector)


def node_at(points: list[complex], index: int) -> Node | None:
    before, after = points[index] - points[index - 1], points[(index + 1) % len(points)] - points[index]
    if abs(cmath.phase(after / before)) > CORNER or min(abs(before), abs(after)) > SHORTEST_LINE:
        return Node(index, unit(before), unit(after))
    if max(abs(before), abs(after)) > SHORTEST_LINE:
        tangent = unit(max(before, after, key=abs))
    elif (before.real > 0) != (after.real > 0):
        tangent = unit(1j * after.imag)
    elif (before.imag > 0) != (after.imag > 0):
        tangent = unit(complex(after.real))
    else:
        return None
    return Node(index, tangent, tangent)


def fit(points: list[complex], leaving: complex, arriving: complex) -> list[list[complex]]:
    """Segments through `points`, each an end point after an optional control point."""
    start, end = points[0], points[-1]
    if all(abs(cross(unit(end - start), point - start)) < TOLERANCE / 2 for point in points):
        return [[end]]
    sine = cross(leaving, arriving)
    if abs(sine) > 1e-6 and cross(end - start, arriving) / sine > 0 and cross(leaving, end - start) / sine > 0:
        control = start + leaving * cross(end - start, arriving) / sine
        t = np.linspace(0, 1, 48)
        curve = (1 - t) ** 2 * start + 2 * t * (1 - t) * control + t**2 * end
        samples = shapely.points(np.real(points), np.imag(points))
        if shapely.distance(shapely.linestrings(curve.real, curve.imag), samples).max() < TOLERANCE:
            return [[control, end]]
    middle = len(points) // 2
    before, after = points[middle] - points[middle - 1], points[middle + 1] - points[middle]
    tangent = unit(unit(before) * abs(after) + unit(after) * abs(before))
    return fit(points[: middle + 1], leaving, tangent) + fit(points[middle:], tangent, arriving)


def draw_ring(ring: shapely.LinearRing, scale: float, pen: TTGlyphPen) -> None:
    def on_grid(point: complex) -> tuple[int, int]:
        return round(point.real * scale), round(point.imag * scale)

    points = [complex(x, y) for x, y in ring.coords[:-1]]
    nodes = [node for index in range(len(points)) if (node := node_at(points, index))]
    pen.moveTo(on_grid(points[nodes[0].index]))
    for start, end in zip(nodes, nodes[1:] + nodes[:1]):
        steps = (end.index - start.index) % len(points)
        for segment in fit((points * 2)[start.index : start.index + steps + 1], start.leaving, end.arriving):
            if len(segment) == 1:
                pen.lineTo(on_grid(segment[0]))
            else:
                pen.qCurveTo(*map(on_grid, segment))
    pen.closePath()


def truetype_glyph(shape: Geometry, scale: float) -> Glyph:
    pen = TTGlyphPen(None)
    # The normal form runs outer rings clockwise, as TrueType does, and starts every ring at a fixed place.
    for polygon in shapely.get_parts(shape.simplify(0.015).normalize()):
        holes = [ring for ring in polygon.interiors if shapely.Polygon(ring).area > SMALLEST_HOLE_AREA]
        for ring in [polygon.exterior, *holes]:
            draw_ring(ring, scale, pen)
    return pen.glyph()
