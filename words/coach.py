"""What the coach advises."""

from collections.abc import Sequence

from engine.players.coach.hint import Count, Hint
from engine.players.coach.ideas import Grounds
from engine.players.coach.position import has_match_in_hand, lead_of
from engine.players.levels import Level
from engine.rules import HAND_SIZE, Card, Move, SeatView, Suit, points_text, pooled
from words.cards import suit_name
from words.ideas import idea_text
from words.translator import N_, Translator

LEVELS = {Level.EASY: N_("Easy"), Level.NORMAL: N_("Normal"), Level.EXPERT: N_("Expert")}
_LOW_CHANCE, _HIGH_CHANCE = 0.03, 0.97
_BIDS_SHOWN = 2
"""On each side of the advised one."""


def grounds_text(
    _: Translator, view: SeatView, move: Move, grounds: Grounds | Count, names: Sequence[str]
) -> str:
    if isinstance(grounds, Count):
        return _count_text(_, view, grounds)
    return idea_text(_, view, move, grounds, names) if isinstance(move, Card) else ""


def advice_text(_: Translator, view: SeatView, hint: Hint, names: Sequence[str]) -> str:
    why = grounds_text(_, view, hint.move, hint.grounds, names)
    if isinstance(hint.move, Card):
        return f"{_('Play the {card}.', card=f'**{hint.move.label}**')} {why}"
    leaning = _leaning(_, view, hint.move, hint.grounds) if isinstance(hint.grounds, Count) else ""
    return f"{_('Bid {bid}.', bid=f'**{hint.move}**')} {why} {leaning}".strip()


def hint_text(_: Translator, view: SeatView, hint: Hint, names: Sequence[str]) -> str:
    return "\n".join(filter(None, (advice_text(_, view, hint, names), _odds(_, view, hint))))


def percent(_: Translator, chance: float) -> str:
    """Sampling cannot show that something is certain or impossible."""
    if _LOW_CHANCE <= chance <= _HIGH_CHANCE:
        return f"{chance:.0%}"
    if chance < _LOW_CHANCE:
        return _("under {chance}", chance=f"{_LOW_CHANCE:.0%}")
    return _("over {chance}", chance=f"{_HIGH_CHANCE:.0%}")


def bids_shown(view: SeatView, hint: Hint) -> tuple[Move, ...]:
    at = view.legal.index(hint.move)
    return view.legal[max(at - _BIDS_SHOWN, 0) : at + _BIDS_SHOWN + 1]


def card_chance(view: SeatView, hint: Hint) -> float | None:
    """Of making the bid, unless that is settled."""
    public, rules = view.public, view.public.rules
    bid = pooled([it or 0 for it in public.bids], view.seat, rules)
    short = bid - pooled(public.won, view.seat, rules)
    least = -1 if rules.scoring == "call_bridge" else 1
    return hint.chances[hint.move] if least <= short <= HAND_SIZE - len(public.tricks) else None


def _odds(_: Translator, view: SeatView, hint: Hint) -> str | None:
    if isinstance(hint.move, Card):
        if (chance := card_chance(view, hint)) is None:
            return None
        return _("Chance of making your bid: {chance}.", chance=percent(_, chance))
    near = bids_shown(view, hint)
    each = ", ".join(
        _("bid {bid} ({chance})", bid=f"**{bid}**", chance=percent(_, hint.chances[bid]))
        for bid in near
    )
    if view.public.rules.partners:
        return _("Your side's chance, for each bid: {chances}", chances=each)
    return _("Chance of making each bid: {chances}", chances=each)


def _count_text(_: Translator, view: SeatView, count: Count) -> str:
    held = {card.suit for card in view.hand}
    suits = ", ".join(
        f"{suit_name(_, suit)}\u00a0{_halves(count.halves[suit])}" for suit in Suit if suit in held
    )
    total = _halves(sum(count.halves))
    return _("Likely tricks: {suits}; {total} in all.", suits=suits, total=total)


def _leaning(_: Translator, view: SeatView, bid: int, count: Count) -> str:
    """Why the bid is not the count."""
    public, spare = view.public, sum(count.halves) - 2 * bid
    lead, is_last = lead_of(view, view.seat), public.round_number == public.rules.rounds
    if spare >= 2 and has_match_in_hand(view):
        return _("You lead by {points}, so play safe.", points=points_text(lead))
    if spare < 0 and lead < 0 and is_last and bid != view.legal[0]:
        return _("You trail by {points} in the last round, so stretch.", points=points_text(-lead))
    if spare >= 1 and public.rules.scoring == "standard":
        return _("A missed bid scores minus, so leave some room.")
    return ""


def _halves(halves: int) -> str:
    whole, half = divmod(halves, 2)
    return f"{whole or ''}½" if half else str(whole)
