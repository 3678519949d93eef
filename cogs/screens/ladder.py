"""The ladder, and what a match on it came to."""

from cogs.screens.ending import podium_picture
from cogs.screens.onward import home_button, look_back_buttons
from cogs.screens.parts import Display, Screen, rows, screen
from cogs.screens.verdict import verdict_text
from engine.tables.views import TableView


def ladder_ending(display: Display, view: TableView) -> Screen:
    _ = display.words
    return screen(
        verdict_text(_, view, view.verdict or ()),
        podium_picture(display, view),
        *rows(*look_back_buttons(_, view), home_button(_), width=4),
    )
