"""Each of the coach's ideas, as a player would put it."""

from collections.abc import Sequence

from engine.players.coach.ideas import Grounds, Idea
from engine.rules import Card, SeatView, points_text
from words.cards import suit_name, together
from words.translator import N_, Translator

IDEAS = {
    Idea.ONLY_CARD: N_("It is the only card that you may play."),
    Idea.ALL_EQUAL: N_("It makes no difference here: all your choices are worth the same."),
    Idea.LEAVE_TO_PARTNER: N_("Your partner is winning it so far, so keep the {other}."),
    Idea.STAY_UNDER: N_("Stay under: you have your bid, and two extra tricks lose it."),
    Idea.SHED_HIGH: N_("You want no more tricks, so be rid of the higher card now."),
    Idea.LOSE_THE_LEAD: N_("You want no more tricks, and it is easier to beat than the {other}."),
    Idea.ONE_SPARE: N_("One extra trick is still safe, so be rid of a winner now."),
    Idea.MAKE_THE_BID: N_("It is sure to take the trick, which brings you to your bid."),
    Idea.BREAK_LEADER: N_(
        "Make the leader miss: {name} needs {n} of the last {left} tricks. Deny them this one."
    ),
    Idea.BREAK_BID: N_(
        "Make them miss their bid: {name} needs {n} of the last {left} tricks. Deny them this one."
    ),
    Idea.PLAY_SAFE: N_(
        "Play safe with the match in hand: you lead by {points}, and this is the surer way to"
        " your bid."
    ),
    Idea.TAKE_IT: N_("You play last, so take the trick."),
    Idea.WIN_CHEAPLY: N_("You play last: win cheaply, and keep the {other}."),
    Idea.TRUMP_IN: N_("Take the chance to trump."),
    Idea.TRUMP_HIGH: N_("Trump high: the {other} is easier to overtrump."),
    Idea.TRUMP_LOW: N_("Trump cheaply, and keep the {other}."),
    Idea.DRAW_TRUMPS: N_("Draw trumps: you hold {held}, and the others {n} between them."),
    Idea.CASH: N_("Take a trick before it can be trumped: nobody else holds higher {suit}."),
    Idea.SURE_TRICK: N_("Take a sure trick: nobody can beat it."),
    Idea.CASH_SAFER: N_("Play the safer winner: others hold more {suit} than {other_suit}."),
    Idea.CASH_SOONER: N_("Win with it while you can: others hold fewer {suit} than {other_suit}."),
    Idea.FORCE_OUT: N_("Force out the {cards}: then your {kept} is the highest of the {suit}."),
    Idea.PARTNER_TRUMPS: N_("Your partner has no {suit}, so give them a chance to trump."),
    Idea.MAKE_VOID: N_("Empty a suit: it is the last of your {suit}, so next time you can trump."),
    Idea.KEEP_GUARD: N_(
        "Keep the {other} to play under the {cards}, so that your {kept} survives."
    ),
    Idea.AVOID_TRUMP: N_("{name} has no {other_suit}, and may trump the {other}."),
    Idea.FORCE_TRUMP: N_("{name} has no {suit}: tempt them to spend a trump."),
    Idea.PLAY_WINNER: N_("Play your winner now: nobody else holds higher {suit}."),
    Idea.KEEP_PROMOTED: N_(
        "Keep the {other}: with the {cards} gone, nobody else holds a higher one."
    ),
    Idea.KEEP_WINNER: N_("Keep the {other} for later: nobody else holds higher {other_suit}."),
    Idea.KEEP_TRUMPS: N_("Save your trumps for later."),
    Idea.HOLD_BACK: N_("Let this trick go: the {other} could still be beaten."),
    Idea.TRY_FOR_IT: N_("Try for the trick: it beats everything so far, and the {other} does not."),
    Idea.DRIVE_OUT: N_("Make them spend a big card: the {other} would be beaten cheaply."),
    Idea.LET_THEM_LEAD: N_(
        "Let the others lead {other_suit}: your {kept} does better when it plays after them."
    ),
    Idea.SHORTEN: N_("Shorten a suit: once your {suit} are gone, you can trump them."),
    Idea.THROW_LOW: N_("You cannot win this trick, so play low and keep the {other}."),
    Idea.FROM_LENGTH: N_("Play from your longer suit, and leave your {other_suit} alone."),
    Idea.PLAY_LOW: N_("Play low, and keep the {other} for later."),
    Idea.KEEP_LOSER: N_(
        "You want no more tricks, so keep the {other}: it is easier to lose with later."
    ),
    Idea.SURER: N_("Your bid comes first, and this is a surer way to it than the {other}."),
    Idea.SEARCH: N_("On average it scores {points} more than the {other}."),
}
_ABOUT_EQUAL = N_("It and the {other} are about equal.")
_WORTH_KEEPING = 9
_KEEPING_LITTLE = {
    Idea.THROW_LOW: N_("You cannot win this trick, so play low."),
    Idea.PLAY_LOW: N_("Play low, and save your higher cards."),
}
_FOR_PARTNERS = {
    Idea.STAY_UNDER: N_("Stay under: your side has its bid, and two extra tricks lose it."),
    Idea.MAKE_THE_BID: N_("It is sure to take the trick, which brings your side to its bid."),
}


def idea_text(
    _: Translator, view: SeatView, card: Card, grounds: Grounds, names: Sequence[str]
) -> str:
    other, facts, idea = grounds.other or card, grounds.facts, grounds.idea
    name = names[facts.seat or 0]
    if view.public.rules.partners and idea in (Idea.BREAK_BID, Idea.BREAK_LEADER):
        name = _("{name}'s side", name=name)
    phrase = _FOR_PARTNERS.get(idea, IDEAS[idea]) if view.public.rules.partners else IDEAS[idea]
    if idea is Idea.SEARCH and facts.number <= 0:
        phrase = _ABOUT_EQUAL
    return _(
        _KEEPING_LITTLE.get(idea, phrase) if other.rank < _WORTH_KEEPING else phrase,
        other=other.label,
        suit=suit_name(_, card.suit),
        other_suit=suit_name(_, other.suit),
        held=sum(it.suit == card.suit for it in view.hand),
        left=len(view.hand),
        cards=together(_, [it.label for it in facts.cards]),
        kept=(facts.kept or card).label,
        n=facts.number,
        points=points_text(facts.number),
        name=name,
    )
