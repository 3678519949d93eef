"""The plain Pillow way to draw the same pictures: blended exactly, in RGB."""

from contextlib import contextmanager
from unittest.mock import patch

from renderers.canvas import Canvas, _start
from renderers.encoding import coloured
from renderers.text import label

_backgrounds = {}


class PlainCanvas(Canvas):
    def __init__(self, background):
        if id(background) not in _backgrounds:
            _backgrounds[id(background)] = coloured(background), background
        self.image = _backgrounds[id(background)][0].copy()

    def put(self, sprite, x, y):
        for piece in sprite:
            mask = piece.image if piece.mask else None
            self.image.paste(piece.image, (x + piece.x, y + piece.y), mask)

    def inlay(self, indices, mask, x, y):
        self.image.paste(coloured(indices), (x, y), mask)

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
def plainly():
    """`compose_hand` and `compose_table` give a PlainCanvas meanwhile."""
    with patch("renderers.hand.Canvas", PlainCanvas), patch("renderers.table.Canvas", PlainCanvas):
        yield
