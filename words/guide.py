"""Tips for someone's first round: what is being asked of them, and why."""

from collections.abc import Sequence

from engine.players.coach.hint import Hint
from engine.rules import (
    HAND_SIZE,
    Phase,
    Reason,
    Rules,
    SeatView,
    Suit,
    duty_of,
    points_text,
    pooled,
)
from words.cards import suit_name
from words.coach import advice_text
from words.commentary import commentary
from words.translator import N_, Translator

_DUTIES = {
    Reason.NO_SPADE_LEAD: N_("You play first. Any card but a spade may start the first trick."),
    Reason.MUST_FOLLOW: N_("The trick began with {suit}, so you must play that suit too."),
    Reason.MUST_BEAT: N_("You must play {suit} too, and beat the {card} because you can."),
    Reason.MUST_TRUMP: N_("You have no {suit}, so you must trump with a spade."),
    Reason.MUST_OVERTRUMP: N_("You have no {suit}, so you must trump higher than the {card}."),
}
_AIMS = {
    "standard": N_("A bid scores if it is reached, and is taken off the score if not."),
    "call_bridge": N_(
        "A bid scores if it is met exactly or with one extra trick, and is taken off the score"
        " if not."
    ),
}


def tip(_: Translator, view: SeatView, advice: Hint | None, names: Sequence[str]) -> str:
    public = view.public
    if len(public.sheet) == public.round_number:
        return _said(_score(_, view), _("You know the game now!"))
    if len(public.tricks) == HAND_SIZE - 1:
        return _said(_("The last trick plays itself."), _standing(_, view))
    if public.phase is Phase.PLAYING:
        told = _duty(_, view) if view.legal else _progress(_, view)
    else:
        redeal = commentary(_, public, names) if public.thrown_in else None
        waiting = _("Each player bids the number of tricks that they expect to take.")
        told = _said(redeal, _bid(_, view) if view.legal else waiting)
    has_choice = len(view.legal) > 1
    return _said(told, advice_text(_, view, advice, names) if advice and has_choice else None)


def _said(*sentences: str | None) -> str:
    return " ".join(filter(None, sentences))


def _bid(_: Translator, view: SeatView) -> str:
    rules = view.public.rules
    return _said(
        _(
            "**Your bid:** the best card takes each trick, and spades are trumps: they beat the"
            " other suits. How many of the 13 will you take?"
        ),
        _("Your partner's bid and tricks are added to yours.") if rules.partners else None,
        _("Two extra tricks lose a bid.") if rules.scoring == "call_bridge" else None,
        None
        if len(view.legal) == HAND_SIZE
        else _("Bids go from {least} to {most}.", least=rules.min_bid, most=rules.max_bid),
    )


def _bid_and_won(view: SeatView) -> tuple[int, int]:
    public = view.public
    bid = pooled([it or 0 for it in public.bids], view.seat, public.rules)
    return bid, pooled(public.won, view.seat, public.rules)


def _standing(_: Translator, view: SeatView) -> str:
    bid, won = _bid_and_won(view)
    if view.public.rules.partners:
        return _("You and your partner bid {bid} in all, and have taken {won}.", bid=bid, won=won)
    return _("You bid {bid}, and have taken {won}.", bid=bid, won=won)


def _aim(_: Translator, rules: Rules) -> str:
    if rules.miss == "bid":
        return _(_AIMS[rules.scoring])
    return _said(
        _("A bid scores if it is reached. If not, each missing trick loses a point."),
        _("Two extra tricks lose a bid.") if rules.scoring == "call_bridge" else None,
    )


def _progress(_: Translator, view: SeatView) -> str:
    return _said(_standing(_, view), _aim(_, view.public.rules))


def _score(_: Translator, view: SeatView) -> str:
    (bid, _won), points = _bid_and_won(view), view.public.sheet[-1].points[view.seat]
    if points < 0:
        why = _aim(_, view.public.rules)
    elif points % 10:
        why = _("Each extra trick adds 0.1.")
    else:
        has_bonus = view.public.rules.eight_bonus and points == 130 and bid < HAND_SIZE
        why = _("A made bid of 8 or more scores 13.") if has_bonus else ""
    return _said(_standing(_, view), _("That scores {points}.", points=points_text(points)), why)


def _duty(_: Translator, view: SeatView) -> str:
    trick = view.public.trick
    duty = duty_of(view.hand, trick, view.public.rules)
    if not trick.cards:
        free = _("You play first: pick any card. The others must play its suit if they can.")
        return _(_DUTIES[duty.reason]) if duty.reason else free
    led = trick.cards[0].suit
    suit, is_trumped = suit_name(_, led), trick.best.suit != led
    spades = [card for card in view.hand if card.suit == Suit.SPADES]
    if duty.reason:
        told = _(_DUTIES[duty.reason], suit=suit, card=duty.against.label if duty.against else "")
        is_lost = is_trumped and duty.reason in (Reason.MUST_BEAT, Reason.MUST_TRUMP)
        lost = _("Even so, you cannot beat the {card}.", card=trick.best.label)
        return _said(told, lost if is_lost else None)
    if led == Suit.SPADES:
        return _("You have no spades, so you cannot win this trick. Any card is allowed.")
    if not spades:
        return _("You have no {suit} and no spade to trump with. Any card is allowed.", suit=suit)
    facts = {"suit": suit, "card": trick.best.label}
    if is_trumped and max(spades) < trick.best:
        return _("You have no {suit}, and cannot beat the {card}. Any card is allowed.", **facts)
    if is_trumped:
        return _(
            "You have no {suit}, so any card is allowed. Only a higher spade beats the {card}.",
            **facts,
        )
    return _("You have no {suit}, so any card is allowed. A spade beats the other suits.", **facts)
