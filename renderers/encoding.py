"""Pictures as PNG files of 256 fixed colours.

Choosing colours for each picture costs more than drawing it. The pictures are flat colours
with smooth edges, so one set does for all: the colours, and blends of those that meet.
"""

import struct
from functools import cache
from io import BytesIO
from itertools import product

from isal import isal_zlib
from PIL import Image

from renderers import palette as p
from renderers.palette import Colour, dimmed

EXTENSION = "png"
_PALETTED, _LEVEL = 3, 2
"""The signature, the header and the palette."""
_INKS = (p.BLACK, p.RED, p.TEAL, p.BLUE)
# Two colours that meet, and how many blends of them to keep.
_BLENDS: tuple[tuple[Colour, Colour, int], ...] = (
    (p.FELT, p.FELT_SHADE, 1),
    (p.FELT, p.PANEL, 1),
    (p.FELT, p.WHITE, 2),
    (p.FELT, p.GOLD, 2),
    (p.FELT, p.FELT_TEXT, 2),
    (p.NIGHT, p.WHITE, 2),
    (p.NIGHT, p.GOLD, 2),
    (p.FELT_EDGE, p.WHITE, 2),
    (p.FELT_SHADE, p.FELT_TEXT, 2),
    (p.FELT_SHADE, p.GOLD, 2),
    (p.PANEL, p.WHITE, 2),
    (p.PANEL, p.MUTED, 2),
    (p.PANEL, p.GOLD, 2),
    *((p.PANEL, colour, 2) for colour in (p.MADE, p.LOST, *p.SIDES)),
    (p.SLATE, p.WHITE, 1),
    (p.WOOD, p.WOOD_LIGHT, 1),
    (p.SKIN, p.HAIR, 3),
    (p.PAPER, p.OLD_GOLD, 3),
    (p.RED, p.OLD_GOLD, 2),
    (p.CARD_BACK, p.OLD_GOLD, 2),
    *((p.PAPER, ink, 2) for ink in _INKS),
    *((dimmed(p.PAPER), dimmed(ink), 2) for ink in _INKS),
    (dimmed(p.SKIN), dimmed(p.HAIR), 1),
    (dimmed(p.PAPER), dimmed(p.OLD_GOLD), 1),
)
_PLAIN = (p.NIGHT, p.STRIPE, p.LINE, p.FELT_LINE, p.GOLD_SHADE, p.SILVER, p.BRONZE, p.PAPER_EDGE)
# Most avatars are photographs, in which bands show worst on skin and on greys.
_PHOTOGRAPHIC: tuple[tuple[Colour, Colour, int], ...] = (
    ((8, 8, 8), (232, 232, 232), 11),
    ((40, 26, 20), (156, 104, 72), 5),
    ((172, 120, 86), (255, 226, 200), 6),
    ((120, 74, 62), (250, 196, 180), 6),
    ((74, 64, 54), (226, 210, 190), 5),
    ((140, 82, 36), (244, 176, 112), 4),
    ((58, 72, 40), (168, 184, 128), 3),
    ((52, 68, 104), (164, 190, 226), 3),
)


def _colours() -> list[Colour]:
    colours = dict.fromkeys((*_PLAIN, *p.BACKDROPS, p.SKY))
    for one, other, count in (*_BLENDS, *_PHOTOGRAPHIC):
        for step in range(count + 2):
            red, green, blue = (
                round(a + (b - a) * step / (count + 1)) for a, b in zip(one, other, strict=True)
            )
            colours[red, green, blue] = None

    # The rest are for emoji and avatars: each is the colour served worst by those chosen so far.
    def distance(one: Colour, other: Colour) -> int:
        return (one[0] - other[0]) ** 2 + (one[1] - other[1]) ** 2 + (one[2] - other[2]) ** 2

    levels = range(20, 256, 46)
    wanted = {
        each: min(distance(each, colour) for colour in colours)
        for each in product(levels, levels, levels)
    }
    while len(colours) < 256:
        worst = max(wanted, key=wanted.__getitem__)
        colours[worst] = None
        wanted = {each: min(far, distance(each, worst)) for each, far in wanted.items()}
    return list(colours)


@cache
def _swatch() -> Image.Image:
    swatch = Image.new("P", (1, 1))
    swatch.putpalette(_levels())
    return swatch


@cache
def _levels() -> bytes:
    return bytes(level for colour in _colours() for level in colour)


def indexed(image: Image.Image) -> Image.Image:
    """An RGB image as the index of each pixel's nearest colour, in mode L."""
    nearest = image.quantize(palette=_swatch(), dither=Image.Dither.NONE)
    return Image.frombytes("L", image.size, nearest.tobytes())


def coloured(indices: Image.Image) -> Image.Image:
    image = indices.copy()
    image.putpalette(_levels())
    return image.convert("RGB")


def colour_of(index: int) -> Colour:
    red, green, blue = _levels()[3 * index : 3 * index + 3]
    return red, green, blue


@cache
def index_of(colour: Colour) -> int:
    return indexed(Image.new("RGB", (1, 1), colour)).tobytes()[0]


@cache
def blends(colour: Colour, under: int) -> bytes:
    """For each level of coverage, the index of `colour` over the colour of index `under`."""
    row = Image.new("RGB", (256, 1), colour_of(under))
    row.paste(colour, None, Image.frombytes("L", row.size, bytes(range(256))))
    return indexed(row).tobytes()


def encode(indices: Image.Image) -> bytes:
    """Pillow's writer cannot use ISA-L, which packs these pixels several times as fast."""
    width, height = indices.size
    # Each row begins with its filter's number, 0 for none: the padding of the row before.
    rows = memoryview(indices.tobytes("raw", "L", width + 1))[:-1]
    packer = isal_zlib.compressobj(_LEVEL)
    packed = packer.compress(b"\0") + packer.compress(rows) + packer.flush()
    return b"".join(
        (
            b"\x89PNG\r\n\x1a\n",
            _chunk(b"IHDR", struct.pack(">IIBBBBB", width, height, 8, _PALETTED, 0, 0, 0)),
            _chunk(b"PLTE", _levels()),
            _chunk(b"IDAT", packed),
            _chunk(b"IEND", b""),
        )
    )


def repacked(picture: bytes) -> bytes:
    """The same pixels as WebP, in about half the bytes. It takes ten times as long as drawing."""
    file = BytesIO()
    Image.open(BytesIO(picture)).save(file, "WEBP", lossless=True, method=1, quality=50)
    return file.getvalue()


def _chunk(kind: bytes, data: bytes) -> bytes:
    body = kind + data
    return struct.pack(">I", len(data)) + body + struct.pack(">I", isal_zlib.crc32(body))
