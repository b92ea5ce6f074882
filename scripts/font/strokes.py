"""Turns centre lines into ink by drawing an elliptical pen along them.

A drawing is strokes separated by ";". A stroke is points `x,y`, each with an optional heading (r, u, l, d or
@DEGREES) and an optional `*WEIGHT` that scales the pen there. Two neighbours that both have a heading are joined by
a curve, any others by a line. A lone point is a round dot, and a stroke that begins with "fill" is inked inside too.
"""

import cmath
import math
import re
from dataclasses import dataclass

import numpy as np
import shapely
from shapely import Geometry

POINT = re.compile(r"(-?\d+),(-?\d+)(?:([ruld])|@(-?\d+))?(?:\*([\d.]+))?")
HEADINGS = {"r": 0, "u": 90, "l": 180, "d": 270}
# Bowls are a little fuller than ellipses, which opens their counters at small sizes.
FULLNESS = 1.05
# Centre lines are set this much wider than they are written.
STRETCH = 1.08
CURVE_STEPS = 64
PEN_CORNERS = 128


@dataclass(frozen=True)
class Pen:
    """Wider than high, because a bar looks heavier than a stem of the same thickness."""

    width: float
    height: float

    def dab(self, centre: complex, weight: float) -> np.ndarray:
        """The pen's outline. At y = 0 it stands on the baseline."""
        angles = np.linspace(0, math.tau, PEN_CORNERS, endpoint=False)
        x = centre.real * STRETCH + np.cos(angles) * weight * self.width / 2
        y = centre.imag + (1 + np.sin(angles) * weight) * self.height / 2
        return np.column_stack([x, y])


@dataclass(frozen=True)
class Knot:
    at: complex
    heading: complex | None
    weight: float


def parse_knot(word: str) -> Knot:
    match = POINT.fullmatch(word)
    if not match:
        raise ValueError(f"{word!r} is not a point")
    x, y, letter, degrees, weight = match.groups()
    angle = HEADINGS[letter] if letter else degrees
    heading = None if angle is None else cmath.rect(1, math.radians(int(angle)))
    return Knot(complex(int(x), int(y)), heading, float(weight or 1))


def cross(first: complex, second: complex) -> float:
    return (first.conjugate() * second).imag


def handle_lengths(chord: complex, leaving: complex, arriving: complex) -> tuple[float, float]:
    """Bézier handles for an elliptical arc, or for an S-bend where the tangents do not meet ahead."""
    sine = cross(leaving, arriving)
    if abs(sine) > 1e-6:
        to_corner, from_corner = cross(chord, arriving) / sine, cross(leaving, chord) / sine
        if to_corner > 0 and from_corner > 0:
            turn = abs(cmath.phase(arriving / leaving))
            share = FULLNESS * 4 / 3 * math.tan(turn / 4) / math.tan(turn / 2)
            return share * to_corner, share * from_corner
    return abs(chord) / 3, abs(chord) / 3


def between(start: Knot, end: Knot) -> list[Knot]:
    """The pen's stops after `start`, up to `end`."""
    if start.heading is None or end.heading is None:
        return [end]
    chord = end.at - start.at
    if abs(cross(chord, start.heading)) + abs(cross(chord, end.heading)) < 1e-6:
        return [end]
    leave, arrive = handle_lengths(chord, start.heading, end.heading)
    first, second = start.at + leave * start.heading, end.at - arrive * end.heading
    stops = []
    for t in np.linspace(0, 1, CURVE_STEPS + 1)[1:]:
        s = 1 - t
        at = s**3 * start.at + 3 * s * s * t * first + 3 * s * t * t * second + t**3 * end.at
        stops.append(Knot(at, None, start.weight + (end.weight - start.weight) * t * t * (3 - 2 * t)))
    return stops


def ink_stroke(stroke: str, pen: Pen) -> list[Geometry]:
    knots = [parse_knot(word) for word in stroke.split() if word != "fill"]
    if len(knots) == 1:
        pen = Pen(pen.height, pen.height)
    stops = knots[:1] + [stop for start, end in zip(knots, knots[1:]) for stop in between(start, end)]
    dabs = [pen.dab(stop.at, stop.weight) for stop in stops]
    sweeps = [np.vstack(pair) for pair in zip(dabs, dabs[1:])] or dabs
    pieces = [shapely.linestrings(sweep).convex_hull for sweep in sweeps]
    if "fill" in stroke:
        pieces.append(shapely.Polygon([dab.mean(axis=0) for dab in dabs]))
    return pieces


def ink(drawing: str, pen: Pen) -> Geometry:
    """The union of a drawing's strokes."""
    return shapely.union_all([piece for stroke in drawing.split(";") for piece in ink_stroke(stroke, pen)])
