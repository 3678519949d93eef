"""A player's face: their avatar, a computer's animal, or an initial."""

from functools import lru_cache
from io import BytesIO

from PIL import Image, ImageDraw

from renderers import icons, palette
from renderers.art import Drawing, disc, painted
from renderers.canvas import Canvas
from renderers.encoding import indexed
from renderers.look import Plate
from renderers.palette import Colour
from renderers.shaping import letters_of
from renderers.text import label

AVATAR_SIDE = 128
HERON = "🦩"
"""Stands for a drawing of our own, since no emoji is a heron."""
_MOST_SIDE = 512
_GREY: Colour = (112, 128, 146)
_HERON: Drawing = (
    (
        "M 50 18 C 68 10 82 24 74 42 C 68 54 56 60 60 68 C 76 66 96 76 100 100 L 42 100 "
        "C 30 82 34 66 46 54 C 54 46 56 42 50 40 L 38 37 38 27",
        _GREY,
    ),
    (
        "M 40 28 C 52 16 68 20 64 36 C 62 52 42 62 46 82 L 50 100 42 100 "
        "C 30 82 34 66 46 54 C 54 46 56 42 50 40 L 38 37",
        palette.WHITE,
    ),
    ("M 46 20 C 60 8 80 16 97 40 C 80 26 66 20 46 24", palette.BLACK),
    ("M 42 26 L 42 38 2 39", palette.OLD_GOLD),
    (disc(51, 30, 3.4), palette.BLACK),
)


def shrunk(download: bytes) -> bytes | None:
    """An avatar as a few kilobytes that are safe to draw, or None if it is no small PNG."""
    try:
        with Image.open(BytesIO(download), formats=["PNG"]) as image:
            if max(image.size) > _MOST_SIDE:
                return None
            layer = image.convert("RGBA").resize((AVATAR_SIDE, AVATAR_SIDE))
    except (OSError, ValueError, SyntaxError, Image.DecompressionBombError):
        return None
    flat, file = Image.new("RGB", layer.size, palette.LINE), BytesIO()
    flat.paste(layer, None, layer)
    flat.save(file, "JPEG", quality=90)
    return file.getvalue()


def draw_face(
    canvas: Canvas, plate: Plate, x: int, y: int, size: int, ring: Colour | None = palette.WHITE
) -> None:
    """A disc `size` across, with its middle at `x` and `y`."""
    inner = size - 2 * max(2, size // 20) if ring else size
    initial, backdrop = stand_in(plate.name)
    face = plate.face or initial
    inside = _inside(face, inner, palette.SKY if plate.kind == "computer" else backdrop)
    if ring:
        canvas.icon(icons.counter(ring), size, x, y)
    canvas.inlay(inside, _round(inner), x - inner // 2, y - inner // 2)


def stand_in(name: str) -> tuple[str, Colour]:
    """The letter and the colour for someone without an avatar."""
    return _initial(name), palette.BACKDROPS[sum(map(ord, name)) % len(palette.BACKDROPS)]


def forget_faces() -> None:
    _inside.cache_clear()


@lru_cache(maxsize=8192)
def _initial(name: str) -> str:
    letters = [letter.text for letter in letters_of(name)]
    first = next((it for it in letters if it[0].isalnum()), letters[0] if letters else "?")
    return first.upper()


@lru_cache(maxsize=16)
def _round(size: int) -> Image.Image:
    mask = Image.new("1", (size, size))
    ImageDraw.Draw(mask).ellipse((0, 0, size - 1, size - 1), 1)
    return mask


@lru_cache(maxsize=8192)  # two sizes for each player, of 4 KB and 1 KB
def _inside(face: bytes | str, size: int, backdrop: Colour) -> Image.Image:
    if isinstance(face, bytes):
        return _in_few_colours(
            Image.open(BytesIO(face)).resize((size, size), Image.Resampling.BILINEAR), size // 6 + 1
        )
    image = Image.new("RGB", (size, size), backdrop)
    if face == HERON:
        heron = painted(_HERON, size)
        image.paste(heron, None, heron)
        return indexed(image)
    is_letter = face[0].isalnum()
    width, ink, emoji = label(face, size * (6 if is_letter else 7) // 10, size)
    if emoji:
        corner = (size - emoji.image.width) // 2, (size - emoji.image.height) // 2
        image.paste(emoji.image, corner, emoji.image)
        return _in_few_colours(image, size // 12 + 2)
    image.paste(palette.WHITE, ((size - width) // 2 + ink.x, size // 2 + ink.y), ink.image)
    return indexed(image)


def _in_few_colours(image: Image.Image, count: int) -> Image.Image:
    """Flat patches look like a painting, and take half the bytes of a photograph's grain."""
    # Refining stops once few pixels move, since this runs on the event loop.
    few = image.quantize(count, Image.Quantize.MAXCOVERAGE, kmeans=image.width**2 // 10)
    return indexed(few.convert("RGB"))
