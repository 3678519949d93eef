"""Turns any string into positioned glyphs of the bundled fonts.

HarfBuzz is called directly, so the result depends on neither the host's fonts nor on Pillow
having found libraqm and libfribidi.
"""

import unicodedata
from collections.abc import Sequence
from functools import cache, lru_cache
from itertools import groupby
from pathlib import Path
from typing import Any, NamedTuple

import regex  # type: ignore[import-untyped]
import uharfbuzz as hb  # type: ignore[import-untyped]
from bidi import algorithm as bidi  # type: ignore[import-untyped]

from renderers.spelling import plain_forms, within_reach

EM = 1000
"""Glyphs are placed in thousandths of the text size."""
LONGEST_TEXT = 200
LATIN = "NotoSans-Bold"
EMOJI = "NotoColorEmoji"
_SCRIPTS = (
    *("Devanagari", "Bengali", "Arabic", "Hebrew", "Gurmukhi", "Gujarati", "Tamil"),
    *("Telugu", "Kannada", "Malayalam", "Oriya", "Sinhala", "Thai"),
)
_SYMBOLS = ("NotoSansSymbols2-Regular", "NotoSansSymbols-Bold")
FONTS = (LATIN, *(f"NotoSans{script}-Bold" for script in _SCRIPTS), *_SYMBOLS, EMOJI)

# Joiners, the emoji selector and flag tags have no glyph, but steer their neighbours.
_STEERING = r"[\u200c\u200d\ufe0f\U000e0020-\U000e007f]"
_STEERS = regex.compile(_STEERING)
_UNSEEN = regex.compile(rf"(?!{_STEERING})[\p{{C}}\p{{Default_Ignorable_Code_Point}}\ufffc\ufffd]")
_GAPS = regex.compile(r"[\s\u2800]+")
_ACCENTS = regex.compile(r"([\u0300-\u036f])[\u0300-\u036f]+")
_PILES = regex.compile(r"(\p{M}{3})\p{M}+")
_BASELESS = regex.compile(rf"(?<=^| )(?:\p{{M}}|{_STEERING})+")
_BRACKETS = regex.compile(r"[\p{Ps}\p{Pe}]")
_CLUSTER = regex.compile(r"\X")
_PICTURE = regex.compile(r"\p{Emoji_Presentation}|\p{Emoji_Modifier}|\ufe0f|\u20e3")
# As one character it is wider than a name plate, and NFKC leaves it so.
_BASMALA = "بسم الله الرحمن الرحيم"


class Letter(NamedTuple):
    """What a reader takes for one character, and a font that has all of it."""

    text: str
    font: str


class Glyph(NamedTuple):
    font: str
    number: int
    x: int
    y: int


class Line(NamedTuple):
    glyphs: tuple[Glyph, ...]
    width: int


@cache
def font_named(name: str) -> Any:
    # The file is mapped, so only the glyphs in use take up memory.
    blob = hb.Blob.from_file_path(str(Path(__file__).with_name("fonts") / f"{name}.ttf"))
    font = hb.Font(hb.Face(blob))
    font.scale = (EM, EM)
    return font


def _font_for(cluster: str) -> str | None:
    needed = [ord(char) for char in _STEERS.sub("", cluster)]
    for name in (EMOJI, *FONTS) if _PICTURE.search(cluster) else FONTS:
        if all(map(font_named(name).get_nominal_glyph, needed)):
            return name
    return None


def _drawable(cluster: str) -> Letter | None:
    """The cluster, or failing that its bare letter."""
    for attempt in (cluster, cluster[0]):
        if font := _font_for(attempt):
            return Letter(attempt, font)
    return None


@lru_cache(maxsize=256)
def letters_of(text: str) -> tuple[Letter, ...]:
    """What can be drawn of `text`: nothing at all if none of it is visible."""
    text = plain_forms(text[:LONGEST_TEXT])
    text = text.replace("\ufdfd", _BASMALA)[:LONGEST_TEXT]
    text = _UNSEEN.sub("", _GAPS.sub(" ", text))
    text = _BASELESS.sub("", _PILES.sub(r"\1", _ACCENTS.sub(r"\1", text))).strip()
    clusters = _CLUSTER.findall(text)
    letters = [*map(_drawable, clusters)]
    if not all(letters):
        lacking = {it for it, letter in zip(clusters, letters, strict=True) if not letter}
        letters = [*map(_drawable, _CLUSTER.findall(within_reach(clusters, lacking)))]
    return tuple(filter(None, letters))


def _left_to_right(letters: Sequence[Letter]) -> list[tuple[Letter, bool]]:
    """The letters as they stand on the line, each with whether it reads right to left."""
    kinds = [unicodedata.bidirectional(letter.text[0]) for letter in letters]
    if not {"R", "AL"} & set(kinds):
        return [(letter, False) for letter in letters]
    # Emoji newer than Python's Unicode tables have no direction; a star stands in for them.
    bases = "".join(
        letter.text[0] if kind not in ("", "BN") else "*"
        for letter, kind in zip(letters, kinds, strict=True)
    )
    state = bidi.get_empty_storage()
    state["base_level"] = bidi.get_base_level(bases)
    state["base_dir"] = "LR"[state["base_level"]]
    # The library does not pair brackets. Giving them all the line's direction keeps them facing.
    bases = _BRACKETS.sub("aא"[state["base_level"]], bases)
    bidi.get_embedding_levels(bases, state)
    for char, letter in zip(state["chars"], letters, strict=True):
        char["letter"] = letter
    for step in (
        bidi.explicit_embed_and_overrides,
        bidi.resolve_weak_types,
        bidi.resolve_neutral_types,
        bidi.resolve_implicit_levels,
        bidi.reorder_resolved_levels,
    ):
        step(state, False)
    return [(char["letter"], char["level"] % 2 == 1) for char in state["chars"]]


def shape(letters: Sequence[Letter]) -> Line:
    glyphs, pen = [], 0
    runs = groupby(_left_to_right(letters), key=lambda each: (each[0].font, each[1]))
    for (font, backwards), run in runs:
        texts = [letter.text for letter, _backwards in run]
        buffer = hb.Buffer()
        buffer.add_str("".join(reversed(texts) if backwards else texts))
        buffer.direction = "rtl" if backwards else "ltr"
        buffer.language = "und"  # or the host's locale would pick the letter forms
        buffer.flags = hb.BufferFlags.REMOVE_DEFAULT_IGNORABLES
        buffer.guess_segment_properties()
        hb.shape(font_named(font), buffer)
        for info, place in zip(buffer.glyph_infos, buffer.glyph_positions or (), strict=True):
            if info.codepoint:  # glyph 0 is the empty box
                glyphs.append(Glyph(font, info.codepoint, pen + place.x_offset, place.y_offset))
                pen += place.x_advance
    return Line(tuple(glyphs), pen)


def shaping_report() -> str:
    return (
        f"Names are shaped by HarfBuzz {hb.version_string()} with {len(FONTS)} bundled Noto "
        "fonts; words in scripts that they lack are spelt in Latin letters."
    )
