"""The table's cloth and rail."""

from functools import lru_cache

from PIL import Image

from renderers import palette
from renderers.art import rounded
from renderers.canvas import WIDTH
from renderers.encoding import indexed


@lru_cache(maxsize=3)
def railed_table(height: int) -> Image.Image:
    image = Image.new("RGB", (WIDTH, height), palette.WOOD)
    for inset, colour in ((4, palette.WOOD_LIGHT), (6, palette.WOOD)):
        rail = rounded((WIDTH - 2 * inset, height - 2 * inset), 26 - inset, colour)
        image.paste(rail, (inset, inset), rail)
    bed = rounded((WIDTH - 20, height - 20), 16, palette.FELT, palette.FELT_SHADE, 3)
    image.paste(bed, (10, 10), bed)
    return indexed(image)
