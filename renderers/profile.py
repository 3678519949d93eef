"""A player's card: rating over time, form, and their figures."""

from typing import NamedTuple

from PIL import Image, ImageDraw

from renderers import icons, palette
from renderers.art import panel, sprite_of, stepped
from renderers.canvas import WIDTH, Canvas
from renderers.faces import draw_face
from renderers.look import Look, Plate
from renderers.marks import MEDALS, change_width, draw_change, legible
from words import translator

_HEAD, _CHART, _STRIP, _TILE = 120, 164, 62, 90
_EDGE, _GAP, _ACROSS = 10, 8, 3
_INNER = WIDTH - 2 * _EDGE
_SMOOTHING = 3


class PlayerCard(NamedTuple):
    subtitle: str
    tiles: tuple[tuple[str, str], ...]
    """Up to six captions and figures."""
    history: tuple[int, ...] = ()
    """Ratings, ending with today's. Someone who has none gets no chart."""
    is_provisional: bool = False
    form: tuple[int, ...] = ()
    """Places in the last few matches, the newest last."""
    against: tuple[tuple[str, int], ...] = ()
    """How often they finished above the asker, and below, with captions."""


def draw_profile(plate: Plate, card: PlayerCard, look: Look) -> bytes:
    _ = translator(look.language)
    rows = [card.tiles[at : at + _ACROSS] for at in range(0, len(card.tiles), _ACROSS)]
    has_chart = len(card.history) > 1
    heights = [_CHART] * has_chart + [_STRIP] * (bool(card.form) + bool(card.against))
    canvas = Canvas.plain(_HEAD + _EDGE + sum(it + _GAP for it in heights + [_TILE] * len(rows)))
    canvas.fill((0, 0, WIDTH, _HEAD), palette.FELT_EDGE)
    draw_face(canvas, plate, 64, _HEAD // 2, 92)
    room = WIDTH - 144
    if card.history:
        caption = _("Provisional rating") if card.is_provisional else _("Rating")
        canvas.text(str(card.history[-1]), WIDTH - 106, 46, 52, palette.GOLD, 160, "centre")
        canvas.text(caption, WIDTH - 106, 90, 20, palette.FELT_TEXT, 180, "centre")
        room -= 186
    canvas.text(legible(plate.name, look), 124, 34, 34, palette.WHITE, room)
    for at, line in enumerate(card.subtitle.splitlines()):
        canvas.text(line, 124, 70 + 26 * at, 20, palette.FELT_TEXT, room)
    top = _HEAD + _GAP
    if has_chart:
        _draw_chart(canvas, card.history, top)
        top += _CHART + _GAP
    if card.form:
        _draw_form(canvas, _("Latest places"), card.form, top)
        top += _STRIP + _GAP
    for row in rows:
        step = (_INNER + _GAP) / len(row)
        for at, (caption, figure) in enumerate(row):
            x, width = _EDGE + round(at * step), round(step) - _GAP
            canvas.put(panel((width, _TILE), 12, palette.STRIPE), x, top)
            x += width // 2
            canvas.text(figure, x, top + 32, 35, palette.WHITE, width - 16, "centre")
            canvas.text(caption, x, top + 69, 20, palette.MUTED, width - 12, "centre")
        top += _TILE + _GAP
    if card.against:
        _draw_against(canvas, card.against, top)
    return canvas.encode()


def _draw_form(canvas: Canvas, caption: str, places: tuple[int, ...], top: int) -> None:
    y = top + _STRIP // 2
    canvas.put(panel((_INNER, _STRIP), 12, palette.STRIPE), _EDGE, top)
    canvas.text(caption, 28, y, 23, palette.MUTED, 300)
    for back, place in enumerate(reversed(places)):
        x, medal = WIDTH - 48 - 54 * back, MEDALS.get(place)
        canvas.icon(icons.medal(medal) if medal else icons.counter(palette.LINE), 42, x, y)
        canvas.text(str(place), x, y, 25, palette.NIGHT if medal else palette.WHITE, 30, "centre")


def _draw_against(canvas: Canvas, against: tuple[tuple[str, int], ...], top: int) -> None:
    (above, more), (below, fewer) = against
    left, right = 28, WIDTH - 28
    canvas.put(panel((_INNER, _STRIP), 12, palette.STRIPE), _EDGE, top)
    canvas.text(f"{above}: {more}", left, top + 22, 21, palette.WHITE, 285)
    canvas.text(f"{below}: {fewer}", right, top + 22, 21, palette.WHITE, 285, "right")
    canvas.fill((left, top + 42, right, top + 51), palette.SIDES[0] if fewer else palette.LINE)
    if more:
        parting = left + (right - left) * more // (more + fewer)
        canvas.fill((left, top + 42, parting, top + 51), palette.GOLD)


def _draw_chart(canvas: Canvas, history: tuple[int, ...], panel_top: int) -> None:
    canvas.put(panel((_INNER, _CHART), 12, palette.STRIPE), _EDGE, panel_top)
    change = history[-1] - history[-2]
    left, right = 88, WIDTH - 40 - change_width(change, 22)
    top, width, height = panel_top + 14, right - left, _CHART - 28
    low, high = min(history), max(history)
    spread = max(high - low, 10)

    def level(value: int) -> float:
        return height / 2 + (height - 24) * ((high + low) / 2 - value) / spread

    points = [(width * at / (len(history) - 1), level(it)) for at, it in enumerate(history)]
    large = [(x * _SMOOTHING, y * _SMOOTHING) for x, y in points]
    chart = Image.new("RGB", (width, height), palette.STRIPE)
    pen = ImageDraw.Draw(chart)
    pen.polygon([*points, (width, height), (0, height)], palette.GOLD_SHADE)
    # Figures that are too close would be written over each other.
    for value in {high, low} if level(low) - level(high) > 24 else {high}:
        y = round(level(value))
        pen.line((0, y, width, y), palette.LINE)
        canvas.text(str(value), left - 10, top + y, 20, palette.MUTED, 62, "right")
    ink = Image.new("L", (width * _SMOOTHING, height * _SMOOTHING))
    ImageDraw.Draw(ink).line(large, 255, 4 * _SMOOTHING, joint="curve")
    chart.paste(palette.GOLD, None, stepped(ink.reduce(_SMOOTHING)))
    canvas.put(sprite_of(chart), left, top)
    y = top + round(points[-1][1])
    canvas.icon(icons.counter(palette.GOLD), 16, right, y)
    draw_change(canvas, change, right + 14, y, 22)
