"""The daily: a try beside the expert's, and how everyone bid."""

from typing import NamedTuple

from engine.competition.daily import Played, Rounds, points_of
from engine.rules.cards import Suit
from engine.rules.scoring import points_text
from renderers import icons, palette
from renderers.art import panel
from renderers.canvas import WIDTH, Canvas
from renderers.faces import draw_face
from renderers.felt import railed_table
from renderers.look import Look, Plates
from renderers.marks import legible
from renderers.palette import Colour
from renderers.progress import tally_text
from words import translator

_MIDDLE, _ROOM = WIDTH // 2, WIDTH - 64
_SIDES, _SIDE = (144, WIDTH - 144), 220
_ROUNDS_TOP, _ROUND = 384, 46
_BIDS_TOP, _BIDS_LEFT, _BID = 112, 244, 102


class Duel(NamedTuple):
    title: str
    subtitle: str
    own: Rounds
    expert: Rounds | None
    verdict: str
    is_first: bool
    """Ahead of at least one other person, and behind none."""


class BidsRow(NamedTuple):
    place: int | None
    """None for the expert."""
    name: str
    rounds: Rounds
    mine: bool = False


def draw_duel(duel: Duel, plates: Plates, look: Look) -> bytes:
    """`plates` are the player's and the expert's."""
    _ = translator(look.language)
    floor = _ROUNDS_TOP + _ROUND * len(duel.own)
    canvas = Canvas(railed_table(floor + 66))
    ink = palette.GOLD if duel.is_first else palette.WHITE
    canvas.text(duel.title, _MIDDLE, 46, 36, ink, _ROOM, "centre")
    canvas.text(duel.subtitle, _MIDDLE, 82, 21, palette.FELT_TEXT, _ROOM, "centre")
    for at in range(len(duel.own)):
        top = _ROUNDS_TOP + at * _ROUND
        canvas.put(panel((WIDTH - 68, _ROUND - 4), 10, palette.FELT_SHADE), 34, top)
        canvas.text(
            _("Round {n}", n=at + 1), _MIDDLE, top + 21, 22, palette.FELT_TEXT, 126, "centre"
        )
    lead = points_of(duel.own) - points_of(duel.expert or duel.own)
    # The expert is a yardstick and no rival, so only the player is ever crowned.
    for x, plate, rounds, is_crowned in zip(
        _SIDES, plates, (duel.own, duel.expert), (lead > 0 or duel.is_first, False), strict=True
    ):
        draw_face(canvas, plate, x, 184, 96, palette.GOLD if is_crowned else palette.WHITE)
        if is_crowned:
            canvas.icon(icons.CROWN, 42, x, 123)
        canvas.text(legible(plate.name, look), x, 252, 25, palette.WHITE, _SIDE, "centre")
        fill, ink = (palette.GOLD, palette.NIGHT) if is_crowned else (palette.LINE, palette.WHITE)
        canvas.put(panel((_SIDE, 76), 12, fill), x - _SIDE // 2, 274)
        total = points_text(points_of(rounds)) if rounds else "…"
        canvas.text(total, x, 312, 52, ink, _SIDE - 20, "centre")
        canvas.text(_("won/bid · points"), x, 367, 19, palette.FELT_TEXT, _SIDE, "centre")
        for at, played in enumerate(rounds or ()):
            y, tally = _ROUNDS_TOP + at * _ROUND + 21, tally_text(played.won, played.bid)
            canvas.text(tally, x - 76, y, 24, palette.FELT_TEXT, 72)
            canvas.text(points_text(played.points), x + 76, y, 28, _ink(played), 72, "right")
    canvas.icon(icons.pip(Suit.SPADES, palette.FELT_LINE), 56, _MIDDLE, 184)
    ink = palette.GOLD if lead > 0 else palette.WHITE
    canvas.text(duel.verdict, _MIDDLE, floor + 24, 25, ink, _ROOM, "centre")
    return canvas.encode()


def draw_bids(title: str, subtitle: str, rows: tuple[BidsRow, ...], look: Look) -> bytes:
    _ = translator(look.language)
    step = min(56, (WIDTH - _BIDS_TOP - 6) // len(rows))
    canvas = Canvas.plain(_BIDS_TOP + len(rows) * step + 6)
    canvas.fill((0, 0, WIDTH, 76), palette.FELT_EDGE)
    canvas.text(title, 16, 25, 29, palette.WHITE, WIDTH - 32)
    canvas.text(subtitle, 16, 57, 20, palette.FELT_TEXT, WIDTH - 32)
    columns = [_BIDS_LEFT + _BID * at + _BID // 2 for at in range(len(rows[0].rounds))]
    for number, x in enumerate(columns, 1):
        canvas.text(_("Round {n}", n=number), x, 95, 19, palette.MUTED, _BID - 6, "centre")
    canvas.text(_("Points"), WIDTH - 18, 95, 19, palette.MUTED, 72, "right")
    for at, row in enumerate(rows):
        top = _BIDS_TOP + at * step
        y = top + step // 2
        if row.mine:
            canvas.put(panel((WIDTH - 12, step), 9, palette.GOLD_SHADE, palette.GOLD), 6, top)
        elif at % 2 == 0:
            canvas.put(panel((WIDTH - 12, step), 9, palette.STRIPE), 6, top)
        canvas.text(str(row.place or "🦁"), 36, y, 24, palette.MUTED, 48, "centre")
        canvas.text(legible(row.name, look), 66, y, 25, palette.WHITE, _BIDS_LEFT - 66)
        for x, played in zip(columns, row.rounds, strict=True):
            canvas.icon(icons.counter(_ink(played)), min(40, step - 6), x - 16, y)
            canvas.text(str(played.bid), x - 16, y, 26, palette.NIGHT, 32, "centre")
            mark = f"{played.won - played.bid:+}" if played.won != played.bid else ""
            canvas.text(mark, x + 8, y, 22, palette.MUTED, 42)
        total = points_text(points_of(row.rounds))
        canvas.text(total, WIDTH - 18, y, 26, palette.GOLD, 72, "right")
    return canvas.encode()


def _ink(played: Played) -> Colour:
    return palette.LOST if played.points < 0 else palette.MADE
