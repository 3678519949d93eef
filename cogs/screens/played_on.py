"""A match that is played on from a review: the offer to stop, and its end."""

from cogs.screens.ending import podium_picture
from cogs.screens.onward import home_button
from cogs.screens.parts import Block, Button, Display, Screen, lines, rows, screen, to
from cogs.screens.text import small
from cogs.screens.verdict import amendment_text, verdict_text
from engine.rules import Phase, points_text
from engine.rules.scoring import RoundScore
from engine.tables.state import Ending
from engine.tables.views import TableView
from words import Translator


def stopping_blocks(_: Translator, view: TableView) -> list[Block | None]:
    """What the review was about is over with its round."""
    spot, game = view.setup.played_on_from, view.game
    if not (spot and len(game.sheet) > spot.round_index and game.phase is Phase.BIDDING):
        return []
    return [
        small(_("The round from your review is over, and these cards are new.")),
        *rows(Button(_("Stop and compare"), to("leave_now", view.id))),
    ]


def played_on_ending(display: Display, view: TableView) -> Screen:
    _, spot = display.words, view.setup.played_on_from
    has_stopped = view.ending is Ending.DESERTED
    return screen(
        lines(
            _comparison_text(_, view),
            amendment_text(_, view) if has_stopped else verdict_text(_, view, view.verdict or ()),
        ),
        None if has_stopped else podium_picture(display, view),
        *rows(
            Button(_("Back to the review"), to("review_after", *spot), "primary") if spot else None,
            Button(_("Scores"), to("sheet", view.id)) if view.game.sheet else None,
            home_button(_),
        ),
    )


def _comparison_text(_: Translator, view: TableView) -> str | None:
    spot, before, sheet = view.setup.played_on_from, view.afterword, view.game.sheet
    seat = next((at for at, it in enumerate(view.seats) if it.owner), None)
    if not (spot and isinstance(before, RoundScore)) or seat is None:
        return None
    return _(
        "🔁 **Round {n}:** you scored {points} this time, and {before} in the match.",
        n=spot.round_index + 1,
        points=points_text(sheet[spot.round_index].points[seat]),
        before=points_text(before.points[seat]),
    )
