"""The plain Pillow way to draw the same pictures: blended exactly, in RGB."""

from collections.abc import Iterator
from contextlib import contextmanager
from unittest.mock import patch

from PIL import Image

from renderers.canvas import Canvas, _start
from renderers.encoding import coloured
from renderers.hand import _background
from renderers.text import label

_backgrounds: dict[int, Image.Image] = {}


class PlainCanvas(Canvas):
    def __init__(self, background):
        if id(background) not in _backgrounds:
            _backgrounds[id(background)] = coloured(background)
        self.image = _backgrounds[id(background)].copy()

    def put(self, sprite, x, y):
        for piece in sprite:
            mask = piece.image if piece.mask else None
            self.image.paste(piece.image, (x + piece.x, y + piece.y), mask)

    def fill(self, box, colour):
        self.image.paste(colour, box)

    def text(self, text, x, y, size, colour, room, align="left"):
        width, ink, emoji = label(text, size, room)
        start = _start(x, width, align)
        self.image.paste(colour, (start + ink.x, y + ink.y), ink.image)
        if emoji:
            self.put((emoji,), start, y)
        return width


@contextmanager
def plainly() -> Iterator[None]:
    """`compose_hand` and `compose_table` give a PlainCanvas meanwhile."""
    _background()
    with patch("renderers.hand.Canvas", PlainCanvas), patch("renderers.table.Canvas", PlainCanvas):
        yield
