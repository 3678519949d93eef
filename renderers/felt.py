"""The table's cloth and rail."""

from functools import lru_cache

from PIL import Image

from renderers import palette
from renderers.art import covered, rounded
from renderers.canvas import WIDTH
from renderers.encoding import indexed

_OVAL = 22, 48, WIDTH - 22, 372


@lru_cache(maxsize=4)
def oval_table(height: int) -> Image.Image:
    """The table that people sit round, at the top of a picture of this height."""
    image = Image.new("RGB", (WIDTH, height), palette.NIGHT)
    left, top, right, bottom = _OVAL
    for inset, colour in ((0, palette.WOOD), (12, palette.FELT)):
        size = right - left - 2 * inset, bottom - top - 2 * inset
        ring = rounded(size, 148 - inset, colour)
        # These colours are too alike to look jagged, and a soft edge would cost 2 KB a picture.
        image.paste(colour, (left + inset, top + inset), covered(ring.getchannel("A")))
    return indexed(image)


@lru_cache(maxsize=12)
def railed_table(height: int) -> Image.Image:
    image = Image.new("RGB", (WIDTH, height), palette.WOOD)
    for inset, colour in ((4, palette.WOOD_LIGHT), (6, palette.WOOD)):
        rail = rounded((WIDTH - 2 * inset, height - 2 * inset), 26 - inset, colour)
        image.paste(rail, (inset, inset), rail)
    bed = rounded((WIDTH - 20, height - 20), 16, palette.FELT, palette.FELT_SHADE, 3)
    image.paste(bed, (10, 10), bed)
    return indexed(image)
