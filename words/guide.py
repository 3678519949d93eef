"""Tips for someone's first round: what is being asked of them, and why."""

from engine.players import normal
from engine.rules import Card, Phase, Reason, SeatView, Suit, duty_of
from words.cards import label, suit_name
from words.translator import N_, Translator

_DUTIES = {
    Reason.NO_SPADE_LEAD: N_("You lead. Spades are trumps, but cannot start the first trick."),
    Reason.MUST_FOLLOW: N_("The trick was led with {suit}, so you must play that suit too."),
    Reason.MUST_BEAT: N_("You must follow {suit}, and beat the {card} because you can."),
    Reason.MUST_TRUMP: N_("You have no {suit}, so you must trump with a spade."),
    Reason.MUST_OVERTRUMP: N_("You have no {suit}, so you must trump higher than the {card}."),
}


def tip(_: Translator, view: SeatView) -> str:
    public = view.public
    if len(public.sheet) == public.round_number:
        return _(
            "That was a round. A made bid scores, and a missed one loses as much."
            " You know the game now!"
        )
    if not view.legal:
        return _("Each player shows tricks won over tricks bid. Reach your bid to score it.")
    advice = label(normal.choose(view))
    if public.phase is Phase.BIDDING:
        return _(
            "**Your bid:** how many of the 13 tricks will you take? Each player plays a card to a"
            " trick, and the best takes it. With its aces, kings and spades, this hand is worth"
            " about {bid}.",
            bid=advice,
        )
    return f"{_situation(_, view)} {_('Try the {card}.', card=advice)}"


def _situation(_: Translator, view: SeatView) -> str:
    trick = view.public.trick
    duty = duty_of(view.hand, trick, view.public.rules)
    suit = suit_name(_, trick.cards[0].suit) if trick.cards else ""
    if duty.reason:
        return _(_DUTIES[duty.reason], suit=suit, card=duty.against.label if duty.against else "")
    if not trick.cards:
        return _("You lead: play any card, and the others must follow its suit.")
    if trick.best.suit == Suit.SPADES != trick.cards[0].suit:
        return _(
            "You have no {suit}, and the trick is trumped: only a higher spade wins it.", suit=suit
        )
    if any(isinstance(move, Card) and move.suit == Suit.SPADES for move in view.legal):
        return _(
            "You have no {suit}. Any spade beats the other suits, or you can throw a card away.",
            suit=suit,
        )
    return _("You have no {suit} and no spade, so throw away a low card.", suit=suit)
