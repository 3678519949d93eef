"""A review of one player's match, and the wait for it."""

from cogs.screens.lobby import table_title
from cogs.screens.parts import Button, Display, Screen, lines, picture, rows, screen, to
from cogs.screens.seats import plain_names, plates
from engine.players.coach.review import Review
from engine.tables.views import TableView
from renderers import draw_verdict
from words.coach import review_summary, verdict_text
from words.describe import describe_hand

_BAR = 10


def progress_screen(display: Display, done: int, steps: int) -> Screen:
    _ = display.words
    filled = _BAR * done // max(steps, 1)
    return screen(f"{_('Going through your decisions…')} {'▰' * filled}{'▱' * (_BAR - filled)}")


def review_screen(display: Display, view: TableView, found: Review, page: int = 0) -> Screen:
    """One verdict to a page, so that each fits a phone's screen from its first line."""
    _ = display.words
    title = f"### {_('Review')} · {table_title(_, view)}"
    if not found.costliest:
        return screen(lines(title, review_summary(_, found)))
    last = len(found.costliest) - 1
    page = min(page, last)
    verdict = found.costliest[page]
    alt = describe_hand(_, verdict.view, plain_names(_, view))
    drawing = (draw_verdict, verdict.view, verdict.played, verdict.better, plates(_, view))
    turning = rows(
        Button(
            _("Previous"), to("review_page", view.id, max(page - 1, 0), "back"), disabled=page == 0
        ),
        Button(_("Next"), to("review_page", view.id, page + 1, "on"), "primary", page == last),
    )
    return screen(
        lines(title, None if page else review_summary(_, found)),
        f"**{page + 1}/{last + 1}.** {verdict_text(_, verdict)}",
        picture(display, alt, *drawing),
        *(turning if last else ()),
    )
