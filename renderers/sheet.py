"""The score sheet."""

from collections.abc import Sequence

from engine.rules.options import Rules
from engine.rules.scoring import Sheet, points_text, totals_of
from renderers import icons, palette
from renderers.art import panel
from renderers.canvas import WIDTH, Canvas
from renderers.look import Look, Plates
from renderers.progress import tally_text
from renderers.seats import draw_side_badge, name_of, write_name
from renderers.text import fit
from words import translator
from words.describe import ROUNDS_ON_A_PAGE, folded

_LEFT, _COLUMNS = 72, 560
_TOP, _FOOT = 136, 80
_NAME_SIZE = 24


def draw_sheet(
    sheet: Sheet, rules: Rules, plates: Plates, winners: tuple[int, ...], look: Look
) -> bytes:
    _ = translator(look.language)
    earlier, latest = folded(sheet)
    # Rounds that are sure to come have empty rows, while there is room for them all.
    is_short = rules.rounds <= ROUNDS_ON_A_PAGE and not (rules.target or winners)
    rows = bool(earlier) + max(len(latest), rules.rounds if is_short else 1)
    step, column = min(56, (WIDTH - _TOP - _FOOT) // rows), _COLUMNS // len(plates)
    bottom = _TOP + rows * step
    canvas = Canvas.plain(bottom + _FOOT)
    canvas.fill((0, 0, WIDTH, 56), palette.FELT_EDGE)
    title = _("Final score") if winners else _("Score sheet")
    if rules.target and not winners:
        title = _("Playing to {n}", n=rules.target)
    canvas.text(title, 16, 28, 29, palette.WHITE, 290)
    canvas.text(_("won/bid · points"), WIDTH - 16, 29, 21, palette.FELT_TEXT, 290, "right")

    for row in range(rows):
        top, at = _TOP + row * step, row - bool(earlier)
        y, colour = top + step // 2, palette.MUTED if at < len(latest) else palette.LINE
        canvas.fill((0, top, WIDTH, top + step), palette.PANEL if row % 2 else palette.STRIPE)
        number = f"1–{len(earlier)}" if at < 0 else str(len(earlier) + at + 1)
        canvas.text(number, _LEFT // 2, y, 23, colour, _LEFT - 8, "centre")
        if at < 0:
            _draw_round(canvas, [""] * len(plates), totals_of(earlier), rules, y)
        elif at < len(latest):
            tallies = [*map(tally_text, latest[at].won, latest[at].bids)]
            _draw_round(canvas, tallies, latest[at].points, rules, y)
    canvas.text(_("Round"), _LEFT // 2, 110, 18, palette.MUTED, _LEFT - 8, "centre")
    canvas.text(_("Total"), _LEFT // 2, bottom + 40, 21, palette.MUTED, _LEFT - 8, "centre")

    # A column for each seat, or a double one for each side.
    groups = ((0, 2), (1, 3)) if rules.partners else tuple((seat,) for seat in range(len(plates)))
    totals, plates = totals_of(sheet, len(plates)), _told_apart(plates, look, column - 10)
    for at, seats in enumerate(groups):
        width, won = column * len(seats), seats[0] in winners
        left = _LEFT + at * width
        middle = left + width // 2
        canvas.fill((left, _TOP, left + 1, bottom), palette.LINE)
        for place, seat in enumerate(seats):
            x = left + place * column + column // 2
            colour = palette.GOLD if won else palette.WHITE
            write_name(canvas, plates[seat], seat, look, x, 110, column - 10, colour, _NAME_SIZE)
            if won:
                canvas.icon(icons.CROWN, 28, x, 76)
        if rules.partners:
            draw_side_badge(canvas, seats[0], middle, 78)
        fill, ink = (palette.GOLD, palette.NIGHT) if won else (palette.STRIPE, palette.WHITE)
        canvas.put(panel((width - 10, 56), 12, fill), left + 5, bottom + 12)
        canvas.text(
            points_text(totals[seats[0]]),
            middle,
            bottom + 40,
            36,
            ink,
            min(118, width - 18),
            "centre",
        )
    return canvas.encode()


def _told_apart(plates: Plates, look: Look, room: int) -> Plates:
    """Names that would be drawn alike give their last words, or else their seats' numbers."""

    def alike(names: list[str]) -> set[int]:
        drawn = [fit(name, _NAME_SIZE, room)[0] for name in names]
        return {seat for seat, line in enumerate(drawn) if drawn.count(line) > 1}

    names = [name_of(plate, seat, look) for seat, plate in enumerate(plates)]
    if not (seats := alike(names)):
        return plates
    shown = [name.split()[-1] if seat in seats else name for seat, name in enumerate(names)]
    if alike(shown):
        shown = [f"{seat + 1} {name}" for seat, name in enumerate(names)]
    return tuple(plate._replace(name=name) for plate, name in zip(plates, shown, strict=True))


def _draw_round(
    canvas: Canvas, tallies: Sequence[str], points: Sequence[int], rules: Rules, y: int
) -> None:
    column = _COLUMNS // len(points)
    # Five players' columns are narrower than their figures would like.
    edge, small, large = (11, 22, 29) if len(points) < 5 else (6, 20, 26)
    for seat, tally in enumerate(tallies):
        figure, colour = (
            points_text(points[seat]),
            palette.LOST if points[seat] < 0 else palette.WHITE,
        )
        if rules.partners:
            middle = _LEFT + column * (1 + 2 * (seat % 2))
            canvas.text(tally, middle + (-88, 88)[seat // 2], y, 22, palette.MUTED, 70, "centre")
            if seat < 2:
                canvas.text(figure, middle, y, 29, colour, 84, "centre")
        else:
            left, room = _LEFT + seat * column, column // 2 - edge - 1
            canvas.text(tally, left + edge, y + 1, small, palette.MUTED, room)
            room *= 1 if tally else 2
            canvas.text(figure, left + column - edge, y, large, colour, room, "right")
