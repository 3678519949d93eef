"""A review of one player's match, and the wait for it."""

from cogs.screens.lobby import table_title
from cogs.screens.parts import Display, Screen, picture, screen
from cogs.screens.seats import plain_names, plates
from engine.players.coach.review import Review
from engine.tables.views import TableView
from renderers import draw_verdict
from words.coach import review_summary, verdict_text
from words.describe import describe_hand

_BAR = 10
# As text, three positions and their verdicts share one message.
_DESCRIPTION_LIMIT = 700


def progress_screen(display: Display, done: int, steps: int) -> Screen:
    _ = display.words
    filled = _BAR * done // max(steps, 1)
    return screen(f"{_('Going through your decisions…')} {'▰' * filled}{'▱' * (_BAR - filled)}")


def review_screen(display: Display, view: TableView, found: Review) -> Screen:
    _ = display.words
    blocks = []
    for number, it in enumerate(found.costliest, 1):
        alt = describe_hand(_, it.view, plain_names(_, view), _DESCRIPTION_LIMIT)
        shown = picture(display, alt, draw_verdict, it.view, it.played, it.better, plates(_, view))
        blocks += [f"**{number}.** {verdict_text(_, it)}", shown]
    return screen(
        f"### {_('Review')} · {table_title(_, view)}\n{review_summary(_, found)}", *blocks
    )
