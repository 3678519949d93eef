"""A player's card: rating over time, and their figures."""

from PIL import Image, ImageDraw

from renderers import icons, palette
from renderers.art import panel, sprite_of
from renderers.canvas import WIDTH, Canvas
from renderers.look import Look

_CHART = (84, 112, WIDTH - 30, 282)
_TILES_TOP, _TILE = 312, (202, 94)
_SMOOTHING = 3


def draw_profile(
    name: str,
    subtitle: str,
    rating: str,
    history: tuple[int, ...],
    tiles: tuple[tuple[str, str], ...],
    look: Look,
) -> bytes:
    """`tiles` are up to nine (caption, figure) pairs. With no `history` there is no chart."""
    top = _TILES_TOP if history else 100
    canvas = Canvas.plain(top + -(-len(tiles) // 3) * (_TILE[1] + 8) + 2)
    canvas.fill((0, 0, WIDTH, 88), palette.FELT_EDGE)
    used = canvas.text(rating, WIDTH - 20, 42, 46, palette.GOLD, 190, "right")
    canvas.text(name, 20, 29, 32, palette.WHITE, WIDTH - 60 - used)
    canvas.text(subtitle, 20, 66, 20, palette.FELT_TEXT, WIDTH - 60 - used)
    if history:
        _draw_chart(canvas, history)
    for at, (caption, figure) in enumerate(tiles):
        x, y = 9 + at % 3 * (_TILE[0] + 8), top + at // 3 * (_TILE[1] + 8)
        canvas.put(panel(_TILE, 12, palette.PANEL), x, y)
        canvas.text(figure, x + _TILE[0] // 2, y + 34, 35, palette.WHITE, _TILE[0] - 16, "centre")
        canvas.text(caption, x + _TILE[0] // 2, y + 73, 20, palette.MUTED, _TILE[0] - 12, "centre")
    return canvas.encode()


def _draw_chart(canvas: Canvas, history: tuple[int, ...]) -> None:
    left, top, right, bottom = _CHART
    low, high = min(history) - 10, max(history) + 10
    for value in (low, (low + high) // 2, high):
        y = bottom - (bottom - top) * (value - low) // (high - low)
        canvas.fill((left, y, right, y + 1), palette.LINE)
        canvas.text(str(value), left - 10, y, 20, palette.MUTED, 68, "right")
    width, height = right - left, bottom - top
    points = [
        (width * at / max(len(history) - 1, 1), height * (high - value) / (high - low))
        for at, value in enumerate(history)
    ]
    ink = Image.new("L", (width * _SMOOTHING, height * _SMOOTHING))
    large = [(x * _SMOOTHING, y * _SMOOTHING) for x, y in points]
    ImageDraw.Draw(ink).line(large, 255, 4 * _SMOOTHING, joint="curve")
    line = Image.new("RGBA", (width, height), palette.GOLD)
    line.putalpha(ink.reduce(_SMOOTHING))
    canvas.put(sprite_of(line), left, top)
    canvas.icon(
        icons.counter(palette.GOLD), 14, left + round(points[-1][0]), top + round(points[-1][1])
    )
