"""A review of one player's match, and the wait for it."""

from cogs.screens.lobby import table_title
from cogs.screens.parts import Button, Display, Screen, lines, picture, rows, screen, to
from cogs.screens.seats import plain_names, plates, text_names
from cogs.screens.text import small
from engine.app.coach.reviews import Reviewed
from engine.rules import Card
from renderers import draw_verdict
from words.describe import describe_hand
from words.review import review_summary, sequel_text, tendency_text, verdict_text

_BAR = 10


def progress_screen(display: Display, done: float) -> Screen:
    _, filled = display.words, int(_BAR * done)
    return screen(f"{_('Going through your decisions…')} {'▰' * filled}{'▱' * (_BAR - filled)}")


def review_screen(display: Display, reviewed: Reviewed, page: int = 0) -> Screen:
    """One verdict to a page, so that each fits a phone's screen from its first line."""
    _, (view, found, tendency) = display.words, reviewed
    title = f"### {_('Review')} · {table_title(_, view)}"
    habit = tendency_text(_, tendency)
    summary = lines(review_summary(_, found), habit if tendency.habit else small(habit))
    if not found.costliest:
        return screen(lines(title, summary))
    last = len(found.costliest) - 1
    page = min(page, last)
    verdict, names = found.costliest[page], text_names(_, view)
    seen, played = verdict.decision[:2]
    trick = len(seen.public.tricks) + 1 if isinstance(played, Card) else 0
    replay = to("replay_from", view.id, seen.public.round_number - 1, trick)
    back, on = (
        to("review_page", view.id, *it) for it in ((max(page - 1, 0), "back"), (page + 1, "on"))
    )
    alt = describe_hand(_, seen, plain_names(_, view))
    return screen(
        lines(title, None if page else summary),
        lines(
            f"**{page + 1}/{last + 1}.** {verdict_text(_, verdict, names)}",
            small(sequel_text(_, verdict.decision, names)),
        ),
        picture(display, alt, draw_verdict, seen, played, verdict.better, plates(_, view)),
        *rows(
            Button(_("Previous"), back, disabled=page == 0) if last else None,
            Button(_("Next"), on, "primary", page == last) if last else None,
            Button(_("Replay"), replay),
        ),
    )
