"""The end of a match that was played on from a review."""

from cogs.screens.ending import podium_picture
from cogs.screens.onward import home_button
from cogs.screens.parts import Button, Display, Screen, rows, screen, to
from cogs.screens.verdict import verdict_text
from engine.tables.views import TableView


def played_on_ending(display: Display, view: TableView) -> Screen:
    _, spot = display.words, view.setup.played_on_from
    return screen(
        verdict_text(_, view, view.verdict or ()),
        podium_picture(display, view),
        *rows(
            Button(_("Back to the review"), to("review", spot.table_id)) if spot else None,
            Button(_("Scores"), to("sheet", view.id)) if view.game.sheet else None,
            home_button(_),
        ),
    )
