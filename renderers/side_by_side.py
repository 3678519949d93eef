"""A challenge's result: several people's rounds with the same cards, side by side."""

from typing import NamedTuple

from engine.rules.cards import Card
from engine.rules.scoring import points_text
from renderers import icons, palette
from renderers.art import panel
from renderers.canvas import WIDTH, Canvas
from renderers.cards import SMALL_SIZE, small_card_sprite
from renderers.faces import draw_face
from renderers.look import Look, Plate, Plates
from renderers.marks import legible
from renderers.progress import tally_text
from words import translator

MOST_COLUMNS = 4
_LEFT, _HEAD, _TOP, _TOTALS, _PARTING = 76, 52, 166, 72, 106
_NARROWEST, _WIDEST = 138, 200


class Contender(NamedTuple):
    rounds: tuple[tuple[int, int, int], ...]
    """Tricks won, the bid, and points."""
    total: int | None
    """None for someone who has yet to play."""
    leads: bool = False
    note: str = ""
    """Such as that they left."""
    move: Card | int | None = None
    """Where the play parted."""


def draw_side_by_side(
    contenders: tuple[Contender, ...],
    plates: Plates,
    rounds: int,
    parted: tuple[int, str] | None,
    look: Look,
) -> bytes:
    """`parted` is the index of the round in which the play parted, and a caption for its moves."""
    _ = translator(look.language)
    foot = _TOTALS + _PARTING * bool(parted)
    step = min(54, (WIDTH - _TOP - foot) // rounds)
    bottom = _TOP + rounds * step
    canvas = Canvas.plain(bottom + foot)
    canvas.fill((0, 0, WIDTH, _HEAD), palette.FELT_EDGE)
    canvas.text(_("Challenge"), 16, 26, 29, palette.WHITE, 290)
    canvas.text(_("won/bid · points"), WIDTH - 16, 27, 21, palette.FELT_TEXT, 290, "right")
    canvas.text(_("Round"), _LEFT // 2, _TOP - 20, 18, palette.MUTED, _LEFT - 8, "centre")
    canvas.text(_("Total"), _LEFT // 2, bottom + 36, 21, palette.MUTED, _LEFT - 8, "centre")
    for at in range(rounds):
        top, is_parted = _TOP + at * step, parted is not None and parted[0] == at
        canvas.fill((0, top, WIDTH, top + step), palette.PANEL if at % 2 else palette.STRIPE)
        if is_parted:
            canvas.icon(
                icons.counter(palette.CHOSEN), min(34, step - 2), _LEFT // 2, top + step // 2
            )
        ink = palette.NIGHT if is_parted else palette.MUTED
        canvas.text(str(at + 1), _LEFT // 2, top + step // 2, 23, ink, 50, "centre")
    if parted:
        top = bottom + _TOTALS
        canvas.fill((0, top, WIDTH, top + _PARTING), palette.FELT_EDGE)
        canvas.text(parted[1], WIDTH // 2, top + 16, 20, palette.CHOSEN, WIDTH - 24, "centre")

    width = (WIDTH - _LEFT - 4) // len(contenders)
    for column, (contender, plate) in enumerate(zip(contenders, plates, strict=True)):
        left = _LEFT + column * width
        middle = left + width // 2
        canvas.fill((left, _TOP, left + 1, bottom), palette.LINE)
        _draw_head(canvas, contender, plate, middle, width, look)
        others = [it for at, it in enumerate(contenders) if at != column]
        for at, line in enumerate(contender.rounds):
            rivals = [it.rounds[at][2] for it in others if at < len(it.rounds)]
            is_best = bool(rivals) and line[2] > max(rivals)
            _draw_round(canvas, line, is_best, (middle, _TOP + at * step), (width, step))
        fill, ink = (
            (palette.GOLD, palette.NIGHT) if contender.leads else (palette.STRIPE, palette.WHITE)
        )
        canvas.put(panel((width - 10, 54), 12, fill), left + 5, bottom + 9)
        total = "?" if contender.total is None else points_text(contender.total)
        canvas.text(total, middle, bottom + 36, 36, ink, 118, "centre")
        _draw_move(canvas, contender.move, middle, bottom + _TOTALS + 66, look)
    return canvas.encode()


def _draw_head(
    canvas: Canvas, contender: Contender, plate: Plate, x: int, width: int, look: Look
) -> None:
    colour = palette.GOLD if contender.leads else palette.WHITE
    draw_face(canvas, plate, x, 96, 68, colour)
    if contender.leads:
        canvas.icon(icons.CROWN_BADGE, 34, x + 32, 73)
    if contender.note:
        canvas.tag(contender.note, x, 119, palette.WHITE, _NARROWEST - 8)
    canvas.text(legible(plate.name, look), x, _TOP - 19, 25, colour, width - 10, "centre")


def _draw_round(
    canvas: Canvas,
    line: tuple[int, int, int],
    is_best: bool,
    at: tuple[int, int],
    size: tuple[int, int],
) -> None:
    """`at` is the middle of the cell's top."""
    (won, bid, points), (x, top), (width, step) = line, at, size
    half, y, figures = min(width - 6, _WIDEST) // 2, top + step // 2, min(29, step - 5)
    if is_best:
        canvas.put(panel((2 * half, step - 4), 9, palette.GOLD_SHADE), x - half, top + 2)
    colour = palette.LOST if points < 0 else palette.GOLD if is_best else palette.WHITE
    inset, room = half // 8, half - half // 8 - 2
    canvas.text(tally_text(won, bid), x - half + inset, y + 1, figures - 5, palette.MUTED, room)
    canvas.text(points_text(points), x + half - inset, y, figures, colour, room, "right")


def _draw_move(canvas: Canvas, move: Card | int | None, x: int, y: int, look: Look) -> None:
    if isinstance(move, Card):
        canvas.put(small_card_sprite(move, look), x - SMALL_SIZE[0] // 2, y - SMALL_SIZE[1] // 2)
    elif move is not None:
        canvas.icon(icons.counter(palette.WHITE), 54, x, y)
        canvas.text(str(move), x, y, 34, palette.NIGHT, 46, "centre")
