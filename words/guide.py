"""Tips for someone's first round: what is being asked of them, and why."""

from collections.abc import Sequence

from engine.players.coach.hint import Hint
from engine.rules import Card, Phase, Reason, SeatView, Suit, duty_of
from words.cards import suit_name
from words.coach import advice_text
from words.translator import N_, Translator

_DUTIES = {
    Reason.NO_SPADE_LEAD: N_("You lead. Spades are trumps, but cannot start the first trick."),
    Reason.MUST_FOLLOW: N_("The trick was led with {suit}, so you must play that suit too."),
    Reason.MUST_BEAT: N_("You must follow {suit}, and beat the {card} because you can."),
    Reason.MUST_TRUMP: N_("You have no {suit}, so you must trump with a spade."),
    Reason.MUST_OVERTRUMP: N_("You have no {suit}, so you must trump higher than the {card}."),
}


def tip(_: Translator, view: SeatView, advice: Hint | None, names: Sequence[str]) -> str:
    public = view.public
    if len(public.sheet) == public.round_number:
        return _(
            "That was a round. A made bid scores, and a missed one loses as much."
            " You know the game now!"
        )
    if not view.legal and public.rules.scoring == "call_bridge":
        return _(
            "Each player shows tricks won over tricks bid. Take your bid, or one more at most."
        )
    if not view.legal:
        return _("Each player shows tricks won over tricks bid. Reach your bid to score it.")
    if public.phase is Phase.BIDDING:
        asked = _("**Your bid:** the best card takes each trick. How many of the 13 will be yours?")
    else:
        asked = _situation(_, view)
    has_choice = len(view.legal) > 1
    return f"{asked} {advice_text(_, view, advice, names)}" if advice and has_choice else asked


def _situation(_: Translator, view: SeatView) -> str:
    trick = view.public.trick
    duty = duty_of(view.hand, trick, view.public.rules)
    suit = suit_name(_, trick.cards[0].suit) if trick.cards else ""
    if duty.reason:
        told = _(_DUTIES[duty.reason], suit=suit, card=duty.against.label if duty.against else "")
        is_lost = duty.reason is Reason.MUST_BEAT and trick.best.suit != trick.cards[0].suit
        return f"{told} {_('Even so, the trump will win.')}" if is_lost else told
    if not trick.cards:
        return _("You lead: play any card, and the others must follow its suit.")
    if trick.cards[0].suit == Suit.SPADES:
        return _("You have no spades, so you cannot win this trick. Any card is allowed.")
    if not any(isinstance(move, Card) and move.suit == Suit.SPADES for move in view.legal):
        return _("You have no {suit} and no spade to trump with. Any card is allowed.", suit=suit)
    if trick.best.suit == Suit.SPADES:
        return _(
            "You have no {suit}, and the trick is trumped: only a higher spade wins it.", suit=suit
        )
    return _(
        "You have no {suit}. Any spade beats the other suits, or you can throw a card away.",
        suit=suit,
    )
