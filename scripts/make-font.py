#!/usr/bin/env python3
"""Builds assets/marble.ttf, the game's typeface, from the centre lines in scripts/font/.

Needs: pip install fonttools==4.69.1 numpy==2.4.6 shapely==2.2.0
The font is committed, so building the game never runs this. The same sources and versions give the same bytes.
"""

from pathlib import Path

from fontTools.agl import UV2AGL
from fontTools.fontBuilder import FontBuilder
from fontTools.misc.timeTools import timestampFromString

from font.glyphs import CAP_HEIGHT, X_HEIGHT, all_glyphs, missing_glyph
from font.outline import truetype_glyph
from font.spacing import Spaced, kerning

OUTPUT = Path(__file__).resolve().parent.parent / "assets" / "marble.ttf"
# Font units in a thousandth of an em. A finer grid keeps the curves smooth in the logo.
SCALE = 2
# The same room above the capitals as below them, so that centred text looks centred.
HEADROOM = 260
TIMESTAMP = timestampFromString("Thu Jan  1 00:00:00 2026")
# Digits are never kerned: a running clock must stand still.
KERNED_SIGNS = ".,…-'\"‘’“”"
NAMES = {
    "copyright": "Copyright The Crazy Marbles developers",
    "familyName": "Marble",
    "styleName": "Regular",
    "uniqueFontIdentifier": "Marble Regular 1.000",
    "fullName": "Marble Regular",
    "version": "Version 1.000",
    "psName": "Marble-Regular",
    "licenseDescription": "MIT OR Apache-2.0",
}


def glyph_name(character: str) -> str:
    return UV2AGL.get(ord(character), f"uni{ord(character):04X}")


def kern_feature(glyphs: dict[str, Spaced]) -> str:
    kerned = {key: glyph for key, glyph in glyphs.items() if key.isalpha() or key in KERNED_SIGNS}
    rules = "".join(
        f"pos {glyph_name(first)} {glyph_name(second)} {round(amount * SCALE)};\n"
        for (first, second), amount in kerning(kerned).items()
    )
    return f"languagesystem DFLT dflt;\nlanguagesystem latn dflt;\nfeature kern {{\n{rules}}} kern;\n"


def main() -> None:
    glyphs = all_glyphs()
    named = {".notdef": missing_glyph()} | {glyph_name(character): glyph for character, glyph in glyphs.items()}
    outlines = {name: truetype_glyph(glyph.shape, SCALE) for name, glyph in named.items()}
    ascent, descent = (CAP_HEIGHT + HEADROOM) * SCALE, HEADROOM * SCALE

    builder = FontBuilder(1000 * SCALE, isTTF=True)
    builder.updateHead(created=TIMESTAMP, modified=TIMESTAMP)
    builder.setupGlyphOrder(list(named))
    builder.setupCharacterMap({ord(character): glyph_name(character) for character in glyphs})
    builder.setupGlyf(outlines)
    builder.setupHorizontalMetrics(
        {name: (round(glyph.advance * SCALE), outlines[name].xMin) for name, glyph in named.items()}
    )
    builder.setupHorizontalHeader(ascent=ascent, descent=-descent)
    builder.setupNameTable(NAMES, mac=False)
    builder.setupOS2(
        version=4,
        fsType=0,
        fsSelection=0xC0,  # Regular, and laid out by the typographic metrics.
        usWeightClass=700,
        sTypoAscender=ascent,
        sTypoDescender=-descent,
        sTypoLineGap=0,
        usWinAscent=max(outline.yMax for outline in outlines.values()),
        usWinDescent=descent,
        sCapHeight=CAP_HEIGHT * SCALE,
        sxHeight=X_HEIGHT * SCALE,
    )
    builder.setupPost()
    builder.addOpenTypeFeatures(kern_feature(glyphs))
    builder.save(OUTPUT)


if __name__ == "__main__":
    main()
