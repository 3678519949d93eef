"""The surface that pictures are put together on."""

from functools import lru_cache
from typing import Literal, cast

from PIL import Image

from renderers.art import Box, Drawing, Sprite, icon_sprite, panel
from renderers.encoding import blends, encode, index_of
from renderers.palette import NIGHT, Colour
from renderers.text import label

WIDTH = 640
"""Twice what a phone shows. No picture is taller than this."""

Align = Literal["left", "centre", "right"]


def _start(x: int, width: int, align: Align) -> int:
    return x - {"left": 0, "centre": width // 2, "right": width}[align]


@lru_cache(maxsize=16_384)
def _written(text: str, size: int, room: int, colour: Colour, under: int) -> Image.Image:
    return label(text, size, room).ink.image.point(blends(colour, under))


class Canvas:
    """Boxes and sprites are placed by their top left corner; icons and text by their middle.

    It holds palette indices, so drawing is only copying. A soft edge is blended beforehand with
    the one colour that is found beneath it.
    """

    def __init__(self, background: Image.Image) -> None:
        """`background` holds indices too."""
        self.indices = background.copy()
        self._pixels = self.indices.load()
        self._right, self._bottom = background.width - 1, background.height - 1

    @classmethod
    def plain(cls, height: int) -> "Canvas":
        return cls(Image.new("L", (WIDTH, height), index_of(NIGHT)))

    def put(self, sprite: Sprite, x: int, y: int) -> None:
        for piece in sprite:
            left, top = x + piece.x, y + piece.y
            flat = piece.on(self._under(left, top) if piece.mask else 0)
            self.indices.paste(flat, (left, top), piece.mask)

    def inlay(self, indices: Image.Image, mask: Image.Image, x: int, y: int) -> None:
        self.indices.paste(indices, (x, y), mask)

    def fill(self, box: Box, colour: Colour) -> None:
        self.indices.paste(index_of(colour), box)

    def icon(self, drawing: Drawing, size: int, x: int, y: int) -> None:
        self.put(icon_sprite(drawing, size), x, y)

    def text(
        self, text: str, x: int, y: int, size: int, colour: Colour, room: int, align: Align = "left"
    ) -> int:
        """Write one line, never wider than `room`, and return its width."""
        width, ink, emoji = label(text, size, room)
        start = _start(x, width, align)
        written = _written(text, size, room, colour, self._under(start + width // 2, y))
        self.indices.paste(written, (start + ink.x, y + ink.y), ink.mask)
        if emoji:
            self.put((emoji,), start, y)
        return width

    def tag(
        self, text: str, x: int, y: int, fill: Colour, room: int, align: Align = "centre"
    ) -> None:
        """A word on a pill of colour."""
        width = label(text, 18, room - 16).width + 16
        left = _start(x, width, align)
        self.put(panel((width, 24), 11, fill), left, y - 12)
        self.text(text, left + 8, y, 18, NIGHT, room - 16)

    def encode(self) -> bytes:
        return encode(self.indices)

    def _under(self, x: int, y: int) -> int:
        inside = 0 <= x <= self._right and 0 <= y <= self._bottom
        return cast(int, self._pixels[x, y]) if inside and self._pixels else 0
