"""The pictures in words: enough to play from without seeing them."""

from collections.abc import Callable, Sequence

from engine.rules import (
    SEATS,
    Card,
    OpenView,
    PublicView,
    RoundScore,
    SeatView,
    Trick,
    partner_of,
    points_text,
    totals_of,
)
from engine.rules.scoring import Sheet
from words.cards import spoken, spoken_hand, together
from words.length import ALT_LIMIT, Shorten, with_names_to_fit
from words.options import round_name
from words.translator import Translator

Names = Sequence[str]
ROUNDS_ON_A_PAGE = 10


def folded(sheet: Sheet) -> tuple[Sheet, Sheet]:
    """The rounds that a long sheet gives only as a sum, and the latest, which it gives in full."""
    return sheet[:-ROUNDS_ON_A_PAGE], sheet[-ROUNDS_ON_A_PAGE:]


def round_title(_: Translator, view: PublicView) -> str:
    return round_name(_, view.round_number, view.rules)


def describe_table(_: Translator, view: PublicView, names: Names) -> str:
    return _fitted(names, lambda short: _table(_, view, short))


def describe_hand(_: Translator, view: SeatView, names: Names, limit: int = ALT_LIMIT) -> str:
    return _fitted(names, lambda short: _hand(_, view, short), limit)


def describe_standing(_: Translator, view: SeatView, names: Names) -> str:
    """The round and everyone's tally, without the cards."""
    names = [_("You") if seat == view.seat else names[seat] for seat in SEATS]
    return "\n".join([round_title(_, view.public) + ".", *_seats(_, view.public, names)])


def describe_cards(_: Translator, view: SeatView, on_turn: bool = True) -> str:
    lines = [_("Your cards: {cards}.", cards=spoken_hand(_, view.hand))] if view.hand else []
    if on_turn and (playable := [move for move in view.legal if isinstance(move, Card)]):
        lines.append(_("You may play: {cards}.", cards=spoken_hand(_, playable)))
    return "\n".join(lines)


def describe_open(_: Translator, view: OpenView, names: Names, me: int | None = None) -> str:
    return _fitted(names, lambda short: _open(_, view, short, me))


def _fitted(names: Names, describe: Callable[[Names], str], limit: int = ALT_LIMIT) -> str:
    def tell(shorten: Shorten) -> str:
        short = [shorten(name) for name in names]
        if len(set(short)) < len(set(names)):
            short = [f"{name}{seat + 1}" for seat, name in enumerate(short)]
        return describe(short)

    return with_names_to_fit(tell, limit)


def _table(_: Translator, view: PublicView, names: Names) -> str:
    lines = [round_title(_, view) + "."]
    if view.turn is not None:
        lines.append(_("Turn: {name}.", name=names[view.turn]))
    return "\n".join(lines + _tricks(_, view, names) + _seats(_, view, names))


def _hand(_: Translator, view: SeatView, names: Names) -> str:
    names = [_("You") if seat == view.seat else names[seat] for seat in SEATS]
    lines = describe_cards(_, view).splitlines()
    if view.public.rules.partners:
        lines.append(_("Your partner is {name}.", name=names[partner_of(view.seat)]))
    return "\n".join([*lines, _table(_, view.public, names)])


def _open(_: Translator, view: OpenView, names: Names, me: int | None) -> str:
    hands = (
        _("Your cards: {cards}.", cards=spoken_hand(_, hand))
        if seat == me
        else _("{name} holds {cards}.", name=names[seat], cards=spoken_hand(_, hand))
        for seat, hand in enumerate(view.hands)
        if hand
    )
    public = view.public if view.public.tricks else view.public._replace(last_trick=None)
    return "\n".join([*hands, _table(_, public, names)])


def describe_sheet(_: Translator, view: PublicView, names: Names, whole: bool = False) -> str:
    """`whole` adds each round's bid and tricks, which alt text has no room for."""

    def score(line: RoundScore, seat: int) -> str:
        tally = _("bid {bid}, won {won}", bid=line.bids[seat], won=line.won[seat])
        return points_text(line.points[seat]) + (f" ({tally})" if whole else "")

    earlier, latest = folded(view.sheet)
    lines = [_("Score sheet.")]
    for seat, name in enumerate(names):
        scores = [score(line, seat) for line in latest]
        if earlier:
            carried = points_text(totals_of(earlier)[seat])
            scores.insert(0, _("{points} after round {n}", points=carried, n=len(earlier)))
        facts = {"scores": ", ".join(scores), "total": points_text(view.totals[seat])}
        lines.append(_("{name}: {scores}. Total {total}.", name=name, **facts))
    return "\n".join(lines)


def result_text(_: Translator, view: PublicView, names: Names, counted: Sequence[int] = ()) -> str:
    """`counted` has each seat's points, where they are not the sheet's."""
    winners = together(_, [names[seat] for seat in view.winners])
    points = points_text(max((counted or view.totals)[seat] for seat in view.winners))
    if len(view.winners) == 1:
        return _("{name} wins with {points} points!", name=winners, points=points)
    if view.rules.partners and len(view.winners) == 2:
        return _("{names} win with {points} points!", names=winners, points=points)
    return _("{names} share the win with {points} points!", names=winners, points=points)


def winning_text(_: Translator, trick: Trick) -> str:
    return _("Winning so far: {card}.", card=spoken(_, trick.best))


def _plays(_: Translator, trick: Trick, names: Names) -> str:
    return "; ".join(f"{names[seat]}: {spoken(_, card)}" for seat, card in trick.plays)


def _tricks(_: Translator, view: PublicView, names: Names) -> list[str]:
    lines = []
    if view.trick.cards:
        lines.append(_("This trick: {plays}.", plays=_plays(_, view.trick, names)))
        lines.append(winning_text(_, view.trick))
    if last := view.last_trick:
        plays = _plays(_, last, names)
        if (taker := names[last.winner]) == _("You"):
            lines.append(_("You took the last trick ({plays}).", plays=plays))
        else:
            lines.append(_("Last trick, taken by {name} ({plays}).", name=taker, plays=plays))
    return lines


def _seats(_: Translator, view: PublicView, names: Names) -> list[str]:
    lines = []
    for seat in SEATS:
        name = _("{name} (dealer)", name=names[seat]) if seat == view.dealer else names[seat]
        bid, total = view.bids[seat], points_text(view.totals[seat])
        if bid is None:
            lines.append(_("{name}: no bid yet, total {total}.", name=name, total=total))
        else:
            facts = {"name": name, "bid": bid, "won": view.won[seat], "total": total}
            lines.append(_("{name}: bid {bid}, won {won}, total {total}.", **facts))
    if view.rules.partners:
        first, second = together(_, names[0::2]), together(_, names[1::2])
        lines.append(_("{first} play against {second}.", first=first, second=second))
    return lines
