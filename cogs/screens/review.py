"""A review of one player's match, and the wait for it.

Each mistake has a page that asks for a better move and one that answers. The last page sums up.
"""

from collections.abc import Callable

from cogs.screens.hand_buttons import by_suit, card_button
from cogs.screens.lobby import table_title
from cogs.screens.onward import home_button
from cogs.screens.parts import (
    Block,
    Button,
    Display,
    Row,
    Screen,
    lines,
    picture,
    rows,
    screen,
    to,
)
from cogs.screens.seats import plain_names, plates, text_names
from cogs.screens.text import small
from engine.app.coach.reviews import Reviewed
from engine.players.coach.accuracy import Form
from engine.players.coach.review import Verdict
from engine.rules import Card, Move, SeatView, sort_hand
from engine.tables.state import Spot
from engine.tables.views import TableView
from renderers import draw_hand, draw_verdict
from words import Translator
from words.describe import describe_hand
from words.review import (
    accuracy_text,
    bidding_text,
    lean_text,
    mark_text,
    memory_lines,
    question_text,
    sequel_text,
    tendency_text,
    trend_text,
    verdict_text,
)

SHOW = "show"
"""In place of a move, for someone who only wants the answer."""
_BAR, _ACROSS = 10, 4


def progress_screen(display: Display, done: float) -> Screen:
    _, filled = display.words, int(_BAR * done)
    return screen(f"{_('Going through your decisions…')} {'▰' * filled}{'▱' * (_BAR - filled)}")


def form_text(_: Translator, form: Form) -> str:
    return lines(trend_text(_, form.accuracies), lean_text(_, form.bidding))


def review_screen(
    display: Display, reviewed: Reviewed, page: int | Spot = 0, tried: str = ""
) -> Screen:
    """One mistake to a page, so that each fits a phone's screen from its first line.

    A position stands for the page after its own.
    """
    _, view, found = display.words, reviewed.view, reviewed.review
    title, count = f"### {_('Review')} · {table_title(_, view)}", len(found.costliest)
    if isinstance(page, Spot):
        spots = [it.decision.spot for it in found.costliest]
        page = spots.index(page[1:]) + 1 if page[1:] in spots else 0
    page = min(page, count)
    back = Button(_("Previous"), to("review_page", view.id, page - 1, "back")) if page else None
    if page == count:
        return screen(lines(title, _summary(_, reviewed)), *rows(back, home_button(_)))
    verdict, number = found.costliest[page], f"**{page + 1}/{count}.**"
    on = Button(
        _("Next") if page + 1 < count else _("Summary"), to("review_page", view.id, page + 1, "on")
    )
    move = verdict.move_named(tried)
    if move is None and tried != SHOW:
        return screen(
            lines(title, None if page else accuracy_text(_, found)),
            *position_blocks(display, view, verdict.decision.view),
            f"{number} {question_text(_, verdict.decision)}",
            *move_rows(
                display, verdict.decision.view, lambda it: to("review_try", view.id, page, it)
            ),
            *rows(Button(_("Show answer"), to("review_try", view.id, page, SHOW)), back, on),
        )
    return screen(
        title,
        *answer_blocks(display, view, verdict, move, f"{number} "),
        *rows(back, on._replace(style="primary")),
    )


def position_blocks(display: Display, view: TableView, seen: SeatView) -> list[Block]:
    _ = display.words
    alt = describe_hand(_, seen, plain_names(_, view))
    return [
        picture(display, alt, draw_hand, seen, plates(_, view), None),
        lines(*map(small, memory_lines(_, seen, text_names(_, view)))),
    ]


def move_rows(display: Display, seen: SeatView, id_of: Callable[[Move], str]) -> list[Row]:
    if cards := [move for move in seen.legal if isinstance(move, Card)]:
        suits = by_suit(sort_hand(cards))
        return [Row(tuple(card_button(display, it, id_of(it)) for it in row)) for row in suits]
    return rows(*(Button(str(bid), id_of(bid), "primary") for bid in seen.legal), width=_ACROSS)


def answer_blocks(
    display: Display, view: TableView, verdict: Verdict, tried: Move | None, number: str = ""
) -> list[Block]:
    _, decision = display.words, verdict.decision
    (seen, played), names = decision[:2], text_names(_, view)
    trick = len(seen.public.tricks) + 1 if isinstance(played, Card) else 0
    alt = describe_hand(_, seen, plain_names(_, view))
    return [
        picture(display, alt, draw_verdict, seen, played, verdict.better, plates(_, view)),
        lines(
            None if tried is None else mark_text(_, verdict, tried),
            number + verdict_text(_, verdict, names),
            small(sequel_text(_, decision, names)),
        ),
        *rows(
            Button(_("Play on (unranked)"), to("play_on", view.id, *decision.spot), "success"),
            Button(_("Replay"), to("replay_from", view.id, decision.spot[0], trick)),
        ),
    ]


def _summary(_: Translator, reviewed: Reviewed) -> str:
    """Last, as what it says of the bids would give answers away."""
    _view, found, tendency, form = reviewed
    habit = tendency_text(_, tendency)
    has_trend = form is not None and len(form.accuracies) > 1
    explained = _(
        "100% is play as good as the coach's. The more a move costs, the more it takes off."
    )
    return lines(
        accuracy_text(_, found),
        small(explained) if found.decisions else None,
        bidding_text(_, found.bidding),
        form_text(_, form) if form and has_trend else None,
        habit if tendency.habit else small(habit),
    )
