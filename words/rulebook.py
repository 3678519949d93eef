"""A set of rules, told to a newcomer."""

from engine.rules import Rules
from words.translator import N_, Translator

_MUST_BEAT = {
    "always": N_("Follow the suit led, and beat its highest card in the trick if you can."),
    "until_trumped": N_(
        "Follow the suit led, and beat its highest card if you can, unless the trick is trumped."
    ),
    "never": N_("Follow the suit led, with any card of it."),
}
_MUST_TRUMP = {
    "never": N_("With none of that suit, trump with a spade or play anything else."),
    "if_winning": N_("With none of that suit, you must trump if your spade would be the highest."),
    "always": N_("With none of that suit, you must play a spade, and a winning one if you can."),
}
_SCORING = {
    ("standard", "bid"): N_(
        "Make your bid and you score it, plus 0.1 for each extra trick. Fall short and you lose"
        " it: a bid of 3 scores 3.1 with four tricks, and -3 with two."
    ),
    ("standard", "shortfall"): N_(
        "Make your bid and you score it, plus 0.1 for each extra trick. Fall short and you lose a"
        " point for each missing trick: a bid of 3 scores 3.1 with four tricks, and -1 with two."
    ),
    ("call_bridge", "shortfall"): N_(
        "Take exactly your bid, or one trick more, and you score it. Take more and you lose it."
        " Fall short and you lose a point for each missing trick."
    ),
    ("call_bridge", "bid"): N_(
        "Take exactly your bid, or one trick more, and you score it. Take any other number and"
        " you lose it."
    ),
}


def explain_rules(_: Translator, rules: Rules) -> str:
    deal = [_("Four players get 13 cards each. Ace is high, and spades are always trumps.")]
    if rules.partners:
        deal.append(
            _("Opposite seats are partners: their bids are added, and so are their tricks.")
        )
    if rules.redeal_weak_hand:
        deal.append(_("A hand with no spade, or no A, K, Q or J, means a new deal."))

    limits = {"least": rules.min_bid, "most": rules.max_bid}
    bid = [_("Say how many tricks you will take, from {least} to {most}.", **limits)]
    bid.append(_("Count your aces, your kings and your long spades."))
    if rules.min_total_bid > 4 * rules.min_bid:
        bid.append(_("Bids that add up to less than {n} mean a new deal.", n=rules.min_total_bid))

    play = [_("A trick is one card from each player.")]
    if rules.spade_lead == "not_first":
        play.append(_("The first trick cannot be led with a spade."))
    play += [_(_MUST_BEAT[rules.must_beat]), _(_MUST_TRUMP[rules.must_trump])]
    play.append(_("The highest spade wins, or else the highest card of the suit led."))
    play.append(_("The winner leads the next trick."))

    score = [_(_SCORING[rules.scoring, rules.miss])]
    if rules.eight_bonus and not rules.partners:
        score.append(_("A made bid of 8 or more scores 13."))
    score.append(_end_text(_, rules))
    parts = ((_("Deal"), deal), (_("Bid"), bid), (_("Tricks"), play), (_("Score"), score))
    return "\n\n".join(f"**{title}**\n{' '.join(sentences)}" for title, sentences in parts)


def _end_text(_: Translator, rules: Rules) -> str:
    if rules.target:
        return _(
            "The match ends after the round in which someone reaches {target}, or else after round"
            " {n}. The highest total wins.",
            target=rules.target,
            n=rules.rounds,
        )
    return _.plural(
        "The highest total after {n} round wins.",
        "The highest total after {n} rounds wins.",
        rules.rounds,
    )
