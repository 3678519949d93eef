"""One line of text, made to fit its room and turned into pixels."""

import re
from bisect import bisect_right
from functools import lru_cache
from math import ceil
from typing import Any, NamedTuple

import uharfbuzz as hb  # type: ignore[import-untyped]
from PIL import Image

from renderers.art import Piece, covered, stepped
from renderers.shaping import EM, EMOJI, LATIN, Letter, Line, font_named, letters_of, shape

SMALLEST_SIZE = 18
"""Half of this is what a phone shows."""
_MOST_SHRINKING = 0.75
_ELLIPSIS = Letter("…", LATIN)
_FIGURE = re.compile(r"[-+\d.,/%]{1,9}")
_HALF_CAPITAL = 0.357


class Ink(NamedTuple):
    """How much of each pixel is covered, in four levels."""

    x: int
    y: int
    image: Image.Image
    mask: Image.Image


class Label(NamedTuple):
    """The pieces are placed from the line's start, at half a capital's height."""

    width: int
    ink: Ink
    emoji: Piece | None


def fit(text: str, size: float, room: int) -> tuple[Line, float]:
    """The line and its size: shrunk a little if too wide, and then cut short.

    A figure is never cut, since it would read as another.
    """
    letters = letters_of(text)
    line = shape(letters)
    if line.width * size <= room * EM:
        return line, size
    smallest = min(size, max(SMALLEST_SIZE, size * _MOST_SHRINKING))
    if line.width * smallest <= room * EM or _FIGURE.fullmatch(text):
        return line, room * EM / line.width

    def cut(count: int) -> Line:
        return shape((*letters[:count], _ELLIPSIS))

    fitting = bisect_right(range(len(letters)), room * EM / smallest, key=lambda n: cut(n).width)
    return (cut(fitting - 1) if fitting else Line((), 0)), smallest


def width_of(text: str, size: int) -> int:
    """The room that the text would like, found without drawing it."""
    return ceil(shape(letters_of(text)).width * size / EM)


def _pixels(raster: Any, mode: str, raw_mode: str) -> Image.Image:
    drawn = raster.render()
    size = drawn.extents.width, drawn.extents.height
    return Image.frombytes(mode, size, drawn.buffer, "raw", raw_mode, drawn.extents.stride)


@lru_cache(maxsize=12_000)  # a table's four names take about 16, of 5 KB each
def label(text: str, size: int, room: int) -> Label:
    line, fitted = fit(text, size, room)
    scale = fitted / EM
    width = min(room, ceil(line.width * scale))
    # Whatever a pile of marks does, it is clipped to this box.
    margin, middle = 2, ceil(fitted * 0.8)
    box = hb.RasterExtents(0, 0, width + 2 * margin, 2 * middle, 0)
    baseline = middle + round(fitted * _HALF_CAPITAL)
    outlines, emoji = hb.RasterDraw(), None
    outlines.extents = box
    for glyph in line.glyphs:
        transform = (scale, 0, 0, -scale, margin + glyph.x * scale, baseline - glyph.y * scale)
        if glyph.font == EMOJI:
            paint = hb.RasterPaint()
            paint.transform, paint.extents = transform, box
            paint.paint_glyph(font_named(EMOJI), glyph.number)
            painted = _pixels(paint, "RGBA", "BGRa")
            emoji = Image.alpha_composite(emoji, painted) if emoji else painted
        else:
            outlines.transform = transform
            outlines.draw_glyph(font_named(glyph.font), glyph.number)

    def trimmed(image: Image.Image) -> tuple[int, int, Image.Image]:
        inked = image.getbbox() or (0, 0, 1, 1)
        return inked[0] - margin, inked[1] - middle, image.crop(inked)

    x, y, ink = trimmed(stepped(_pixels(outlines, "L", "L")))
    return Label(width, Ink(x, y, ink, covered(ink)), Piece(*trimmed(emoji)) if emoji else None)
