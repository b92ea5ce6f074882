"""Inks and spaces every character. Lengths are in thousandths of an em."""

import unicodedata

import shapely
from shapely import affinity

from . import letters, signs
from .spacing import Spaced, balanced, centred, padded
from .strokes import Pen, ink

CAP_HEIGHT = 712
X_HEIGHT = 550
CAPITAL_PEN = Pen(156, 132)
SMALL_PEN = Pen(144, 120)
SIGN_PEN = Pen(126, 120)
CAPITAL_WHITE = 74
SMALL_WHITE = 66
SIGN_BEARING = 48
DIGIT_ADVANCE = 676
SPACE_ADVANCE = 284
ACCENT_GAP = 60
# The ring is the tallest accent, and sits lower to stay inside the line.
RING_GAP = 30
# How far the turned ! and ? hang below the baseline.
INVERTED_DROP = 165


def accented(base: Spaced, mark: str, height: float) -> Spaced:
    if mark == "\N{COMBINING CEDILLA}":
        accent, rise = ink(signs.CEDILLA, SIGN_PEN), 0.0
    else:
        accent = ink(signs.ACCENTS[mark], SIGN_PEN)
        gap = RING_GAP if mark == "\N{COMBINING RING ABOVE}" else ACCENT_GAP
        rise = height + gap - accent.bounds[1]
    left, _, right, _ = base.shape.bounds
    return Spaced(base.shape.union(affinity.translate(accent, (left + right) / 2, rise)), base.advance)


def all_letters() -> dict[str, Spaced]:
    glyphs = {}
    for character, drawing in letters.CAPITALS.items():
        glyphs[character] = balanced(ink(drawing, CAPITAL_PEN), CAPITAL_WHITE, CAP_HEIGHT)
    for character, drawing in letters.SMALL_LETTERS.items():
        glyphs[character] = balanced(ink(drawing, SMALL_PEN), SMALL_WHITE, X_HEIGHT)
    for character in map(chr, range(0xC0, 0x100)):
        base, *marks = unicodedata.normalize("NFD", character)
        if marks:
            height = CAP_HEIGHT if base.isupper() else X_HEIGHT
            glyphs[character] = accented(glyphs["ı" if base == "i" else base], marks[0], height)
    return glyphs


def all_signs() -> dict[str, Spaced]:
    glyphs = {}
    for character, drawing in (signs.PUNCTUATION | signs.SYMBOLS).items():
        glyphs[character] = padded(ink(drawing, SIGN_PEN), SIGN_BEARING)
    for character, drawing in signs.OPERATORS.items():
        glyphs[character] = centred(ink(drawing, SIGN_PEN), DIGIT_ADVANCE)
    for character, source in signs.MIRRORED.items():
        glyphs[character] = Spaced(affinity.scale(glyphs[source].shape, -1, 1), glyphs[source].advance)
    for character, source in signs.TURNED.items():
        turned = affinity.scale(glyphs[source].shape, -1, -1)
        drop = INVERTED_DROP if source in "!?" else 0
        glyphs[character] = Spaced(affinity.translate(turned, 0, -drop), glyphs[source].advance)
    return glyphs


def all_glyphs() -> dict[str, Spaced]:
    digits = {digit: centred(ink(drawing, CAPITAL_PEN), DIGIT_ADVANCE) for digit, drawing in letters.DIGITS.items()}
    blank = shapely.GeometryCollection()
    spaces = {
        " ": Spaced(blank, SPACE_ADVANCE),
        "\N{NO-BREAK SPACE}": Spaced(blank, SPACE_ADVANCE),
        "\N{FIGURE SPACE}": Spaced(blank, DIGIT_ADVANCE),
    }
    return dict(sorted((spaces | digits | all_letters() | all_signs()).items()))


def missing_glyph() -> Spaced:
    return padded(ink(signs.MISSING, SIGN_PEN), SIGN_BEARING)
