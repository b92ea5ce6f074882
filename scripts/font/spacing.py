"""Side bearings and kerning, both derived from the white beside each glyph. Lengths are in thousandths of an em."""

from dataclasses import dataclass

import numpy as np
import shapely
from shapely import Geometry, affinity

ROWS = np.arange(-255, 1000, 10)
# White that lies deeper than this inside a glyph reads as part of it rather than as space.
DEEPEST_WHITE = 62
SMALLEST_BEARING = 18
# A pair is pulled together when its narrowest gap is over the first, and pushed apart when under the second.
LOOSE_GAP = 126
TIGHT_GAP = 44
SMALLEST_KERN = 20
LARGEST_KERN = 100
# Ink one unit above or below a row crowds it as much as ink this many units to the side.
ROW_COST = 1.5


@dataclass(frozen=True)
class Spaced:
    """Ink placed between x = 0 and its advance."""

    shape: Geometry
    advance: float


@dataclass(frozen=True)
class Margins:
    """The white at each side on every row; infinite on rows without ink."""

    left: np.ndarray
    right: np.ndarray

    @staticmethod
    def of(glyph: Spaced) -> "Margins":
        rows = shapely.linestrings([[(-2000, y), (2000, y)] for y in ROWS])
        bounds = shapely.bounds(shapely.intersection(rows, glyph.shape))
        left, right = bounds[:, 0], glyph.advance - bounds[:, 2]
        return Margins(np.nan_to_num(left, nan=np.inf), np.nan_to_num(right, nan=np.inf))


def centred(shape: Geometry, advance: float) -> Spaced:
    left, _, right, _ = shape.bounds
    return Spaced(affinity.translate(shape, (advance - left - right) / 2), advance)


def padded(shape: Geometry, bearing: float) -> Spaced:
    left, _, right, _ = shape.bounds
    return centred(shape, right - left + 2 * bearing)


def balanced(shape: Geometry, white: float, height: float) -> Spaced:
    """Leaves the same mean `white` on both sides, between the baseline and `height`."""
    tight = padded(shape, 0)
    margins = Margins.of(tight)

    def bearing(margin: np.ndarray) -> float:
        zone = margin[(ROWS > 0) & (ROWS < height)]
        depth = np.minimum(zone - zone.min(), DEEPEST_WHITE).mean()
        return max(white - depth, SMALLEST_BEARING) - zone.min()

    left, right = bearing(margins.left), bearing(margins.right)
    return Spaced(affinity.translate(tight.shape, left), left + tight.advance + right)


def kerning(glyphs: dict[str, Spaced]) -> dict[tuple[str, str], float]:
    """What to add to the advance, for the pairs that need it."""
    margins = {character: Margins.of(glyph) for character, glyph in glyphs.items()}
    row_costs = ROW_COST * np.abs(ROWS[:, None] - ROWS[None, :])
    pairs = {}
    for first, first_margins in margins.items():
        reach = (first_margins.right[None, :] + row_costs).min(axis=1)
        for second, second_margins in margins.items():
            gap = (reach + second_margins.left).min()
            has_capital = first.isupper() or second.isupper()
            has_stop = first.isalpha() != second.isalpha()
            if gap < TIGHT_GAP - SMALLEST_KERN / 2:
                pairs[first, second] = TIGHT_GAP - gap
            elif has_capital or has_stop:
                # Two plain stems are the loosest pair that needs nothing, so the slack starts beyond them.
                slack = 0.75 * (gap - LOOSE_GAP)
                if slack >= SMALLEST_KERN:
                    pairs[first, second] = -min(slack, LARGEST_KERN)
    return pairs
