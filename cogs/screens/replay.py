"""A match that is over, trick by trick with all four hands open, and its record."""

from bisect import bisect_right

from cogs.screens.lobby import table_title
from cogs.screens.parts import (
    MOST_CHOICES,
    Button,
    Choice,
    Display,
    Download,
    Menu,
    Screen,
    lines,
    picture,
    rows,
    screen,
    to,
)
from cogs.screens.seats import plain_names, plates
from cogs.screens.verdict import amendment_text
from engine.rules import Match, Record, open_view, rewind, write_record
from engine.tables.views import TableView
from renderers import draw_open
from words.describe import describe_open, round_title


def record_file(display: Display, view: TableView, match: Match) -> Download:
    names = tuple(plate.name for plate in plates(display.words, view))
    name = f"table-{view.id}{'-void' * view.voided}.json"
    return Download(name, write_record(Record(names, match)).encode())


def record_screen(display: Display, view: TableView, match: Match) -> Screen:
    return screen(amendment_text(display.words, view), record_file(display, view, match))


def replay_screen(
    display: Display, view: TableView, match: Match, round_index: int = 0, trick: int = 0
) -> Screen:
    """Trick 0 is the deal, with its bids."""
    _ = display.words
    steps = [(r, t) for r, each in enumerate(match.rounds) for t in range(len(each.tricks) + 1)]
    # A trick that was never finished opens at the one before it.
    at = max(bisect_right(steps, (round_index, trick)) - 1, 0)
    round_index, trick = steps[at]
    seen = open_view(rewind(match, round_index, 4 + 4 * trick))
    stage = _("Trick {n}", n=trick) if trick else _("The deal")
    alt = describe_open(_, seen, plain_names(_, view))
    first, last = at == 0, at == len(steps) - 1
    rounds = tuple(
        Choice(_("Round {n}", n=index + 1), str(index), index == round_index)
        for index in range(len(match.rounds))[: max(round_index + 13, MOST_CHOICES)][-MOST_CHOICES:]
    )
    back, on = steps[max(at - 1, 0)], steps[min(at + 1, len(steps) - 1)]
    return screen(
        lines(
            f"**{round_title(_, seen.public)} · {stage}** · {table_title(_, view)}",
            amendment_text(_, view),
        ),
        picture(display, alt, draw_open, seen, plates(_, view)),
        *rows(
            Button(_("Previous"), to("replay_at", view.id, *back, "back"), disabled=first),
            Button(_("Next"), to("replay_at", view.id, *on, "on"), "primary", last),
            Button(_("Download"), to("record", view.id)),
        ),
        Menu(to("replay_round", view.id), _("Round"), rounds) if len(rounds) > 1 else None,
    )
