"""What the pictures of results share: medals, and arrows for a rise or a fall."""

from renderers import palette
from renderers.art import Drawing
from renderers.canvas import Canvas
from renderers.look import Look
from renderers.shaping import letters_of
from renderers.text import width_of
from words import translator

MEDALS = {1: palette.GOLD, 2: palette.SILVER, 3: palette.BRONZE}
_UP: Drawing = (("M 50 8 L 100 88 0 88", palette.MADE),)
_DOWN: Drawing = (("M 50 92 L 100 12 0 12", palette.LOST),)


def legible(name: str, look: Look) -> str:
    _ = translator(look.language)
    return name if letters_of(name) else _("Player")


def change_width(change: int, size: int) -> int:
    return size * 3 // 4 + width_of(str(abs(change)), size) if change else width_of("±0", size)


def draw_change(canvas: Canvas, change: int, x: int, y: int, size: int) -> None:
    """From `x` rightwards."""
    if not change:
        canvas.text("±0", x, y, size, palette.MUTED, 60)
        return
    arrow, ink = (_UP, palette.MADE) if change > 0 else (_DOWN, palette.LOST)
    canvas.icon(arrow, size * 2 // 3, x + size // 3, y)
    canvas.text(str(abs(change)), x + size * 3 // 4, y, size, ink, 90)
