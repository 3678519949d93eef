"""Smooth-edged drawing for sprites. It is slow, so whatever is made here is cached."""

import re
from collections.abc import Iterator
from functools import lru_cache

from PIL import Image, ImageDraw

from renderers.encoding import colour_of, indexed
from renderers.palette import Colour

Box = tuple[int, int, int, int]
Point = tuple[float, float]
FINE = 4
"""Shapes are drawn this many times too large, then reduced."""
_CURVE_STEPS = 14
_COVERAGE = [round(level / 85) * 85 for level in range(256)]
_ANY_INK = [0, *[255] * 255]


class Piece:
    """An RGB or RGBA image at an offset. It is put into the palette once for each background."""

    __slots__ = ("_flat", "image", "mask", "x", "y")

    def __init__(self, x: int, y: int, image: Image.Image) -> None:
        self.x, self.y, self.image = x, y, image
        self.mask = covered(image.getchannel("A")) if image.mode == "RGBA" else None
        self._flat: dict[int, Image.Image] = {}

    def on(self, under: int) -> Image.Image:
        """As palette indices, with its soft edge blended into the colour of that index."""
        if under not in self._flat:
            flat = Image.new("RGB", self.image.size, colour_of(under))
            flat.paste(self.image, None, self.image if self.mask else None)
            self._flat[under] = indexed(flat)
        return self._flat[under]


Sprite = tuple[Piece, ...]


def sprite_of(image: Image.Image, margin: int = 0) -> Sprite:
    """`image` as a sprite whose origin is `margin` in from its corner."""
    return (Piece(-margin, -margin, image),)


def covered(coverage: Image.Image) -> Image.Image:
    """Wherever there is any ink. Indices cannot be blended, so a mask is all or nothing."""
    return coverage.point(_ANY_INK, "1")


def stepped(mask: Image.Image) -> Image.Image:
    """`mask` in four levels. Shown at half size it is as smooth, and it compresses better."""
    return mask.point(_COVERAGE)


def _reduced(image: Image.Image) -> Image.Image:
    image = image.reduce(FINE)
    image.putalpha(stepped(image.getchannel("A")))
    return image


def _outlines(path: str) -> Iterator[list[Point]]:
    """The polygons of an SVG path made of absolute M, L and C commands."""
    points: list[Point] = []
    for command, figures in re.findall(r"([MLC])([^MLC]*)", path):
        numbers = [float(each) for each in figures.split()]
        given = list(zip(numbers[::2], numbers[1::2], strict=True))
        if command == "M" and points:
            yield points
            points = []
        if command != "C":
            points += given
            continue
        (ax, ay), (bx, by), (cx, cy), (dx, dy) = points[-1], *given
        for step in range(1, _CURVE_STEPS + 1):
            t = step / _CURVE_STEPS
            a, b, c, d = (1 - t) ** 3, 3 * t * (1 - t) ** 2, 3 * t * t * (1 - t), t**3
            points.append((a * ax + b * bx + c * cx + d * dx, a * ay + b * by + c * cy + d * dy))
    yield points


def disc(x: float, y: float, radius: float) -> str:
    """The path of a circle."""
    r, k = radius, radius * 0.5523
    return (
        f"M {x - r} {y} C {x - r} {y - k} {x - k} {y - r} {x} {y - r} "
        f"C {x + k} {y - r} {x + r} {y - k} {x + r} {y} "
        f"C {x + r} {y + k} {x + k} {y + r} {x} {y + r} "
        f"C {x - k} {y + r} {x - r} {y + k} {x - r} {y} "
    )


Drawing = tuple[tuple[str, Colour | None], ...]
"""Paths in a square of 100, painted in order. A path with no colour cuts a hole."""


@lru_cache(maxsize=128)
def painted(drawing: Drawing, size: int) -> Image.Image:
    image = Image.new("RGBA", (size * FINE, size * FINE))
    pen, scale = ImageDraw.Draw(image), size * FINE / 100
    for path, colour in drawing:
        for outline in _outlines(path):
            pen.polygon([(x * scale, y * scale) for x, y in outline], colour or (0, 0, 0, 0))
    return _reduced(image)


@lru_cache(maxsize=128)
def icon_sprite(drawing: Drawing, size: int) -> Sprite:
    """The origin is its middle."""
    return sprite_of(painted(drawing, size), size // 2)


def rounded(
    size: tuple[int, int],
    radius: int,
    fill: Colour | None,
    line: Colour | None = None,
    thickness: int = 2,
) -> Image.Image:
    """A rounded rectangle, stretched from a small one so that any size costs little."""
    corner = max(radius, thickness)
    width, height = (min(side, 2 * corner + 1) for side in size)
    image = Image.new("RGBA", (width * FINE, height * FINE))
    box = (0, 0, width * FINE - 1, height * FINE - 1)
    ImageDraw.Draw(image).rounded_rectangle(box, radius * FINE, fill, line, thickness * FINE)
    image = _reduced(image)
    for length in size:
        image = _stretched(image, corner, length).transpose(Image.Transpose.TRANSPOSE)
    return image


def _stretched(image: Image.Image, corner: int, width: int) -> Image.Image:
    if image.width == width:
        return image
    spine = image.crop((corner, 0, corner + 1, image.height))
    wide = spine.resize((width, image.height), Image.Resampling.NEAREST)
    wide.paste(image.crop((0, 0, corner, image.height)))
    wide.paste(image.crop((corner + 1, 0, image.width, image.height)), (width - corner, 0))
    return wide


@lru_cache(maxsize=512)  # some are as wide as a name
def panel(
    size: tuple[int, int],
    radius: int,
    fill: Colour | None,
    line: Colour | None = None,
    thickness: int = 2,
) -> Sprite:
    return sprite_of(rounded(size, radius, fill, line, thickness))
