"""The cards as they fall, in lines of text: much lighter than a picture."""

from collections.abc import Sequence

from cogs.screens.text import name_text
from engine.rules import HAND_SIZE, SEATS, Trick, points_text
from engine.tables.views import TableView
from words import Translator
from words.cards import spoken
from words.describe import winning_text
from words.length import clip

NAME_WIDTH = 12
TrickCount = int
"""Finished tricks, counted from the start of the match."""


def tricks_played(view: TableView, since_move_of: int | None = None) -> TrickCount:
    """With `since_move_of`, only those that this person must have seen in order to move."""
    game, done = view.game, HAND_SIZE * (view.game.round_number - 1)
    if since_move_of is None:
        return done + len(game.tricks)
    seat = view.seat_of(since_move_of)
    has_bid = seat is not None and game.bids[seat] is not None
    return done + max(len(game.tricks) - 2, 0) if has_bid else max(done - 2, 0)


def short_names(_: Translator, names: Sequence[str], me: int | None) -> list[str]:
    return [_("You") if seat == me else name_text(clip(names[seat], NAME_WIDTH)) for seat in SEATS]


def recent_tricks(
    _: Translator, view: TableView, names: Sequence[str], seen: TrickCount, in_full: bool
) -> list[str]:
    """The last trick, and any before it that came and went between two frames, up to 13."""
    tricks = (*view.earlier_tricks, *view.game.tricks)
    # The last trick of a round plays itself, so the one before it has had no time on show.
    least = 2 if len(view.game.tricks) == HAND_SIZE else min(len(view.game.tricks), 1)
    count = min(max(tricks_played(view) - seen, least), len(tricks), HAND_SIZE)
    told = []
    for at in range(len(tricks) - count, len(tricks)):
        number = _("Trick {n}", n=at % HAND_SIZE + 1)
        title = _("Last trick") if at == len(tricks) - 1 else number
        told.append(trick_line(_, title, tricks[at], names, in_full))
    return told


def all_tricks(_: Translator, view: TableView, names: Sequence[str], in_full: bool) -> list[str]:
    return [
        trick_line(_, str(number), trick, names, in_full)
        for number, trick in enumerate(view.game.tricks, 1)
    ]


def trick_line(_: Translator, title: str, trick: Trick, names: Sequence[str], in_full: bool) -> str:
    """`in_full` spells suits out, and says in words who took it."""
    taker = trick.winner if len(trick.cards) == len(SEATS) else None
    if in_full:
        plays = "; ".join(f"{names[seat]}: {spoken(_, card)}" for seat, card in trick.plays)
        if taker is None:
            return f"{title}: {plays}. {winning_text(_, trick)}"
        is_mine = names[taker] == _("You")
        taken = _("You took it.") if is_mine else _("Taken by {name}.", name=names[taker])
        return f"{title}: {plays}. {taken}"
    return f"{title}: " + " · ".join(
        f"**{names[seat]} {card.label}** 👑" if seat == taker else f"{names[seat]} {card.label}"
        for seat, card in trick.plays
    )


def bids_line(_: Translator, view: TableView, names: Sequence[str]) -> str | None:
    order = ((view.game.dealer or 0) + 1 + step for step in SEATS)
    bids = [f"{names[seat % 4]} {bid}" for seat in order if (bid := view.game.bids[seat % 4])]
    return _("Bids: {bids}", bids=" · ".join(bids)) if bids else None


def last_round_line(_: Translator, view: TableView, names: Sequence[str]) -> str | None:
    if not view.game.sheet:
        return None
    line = view.game.sheet[-1]
    scores = (
        f"{names[seat]} {line.won[seat]}/{line.bids[seat]} **{points_text(line.points[seat])}**"
        for seat in SEATS
    )
    return f"{_('Round {n}', n=len(view.game.sheet))}: {' · '.join(scores)}"
