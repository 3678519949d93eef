"""A line on what matters at the table, from public facts alone."""

from engine.rules import (
    HAND_SIZE,
    SEATS,
    PublicView,
    ThrownIn,
    leaders,
    points_text,
    pooled,
    totals_of,
)
from words.cards import together
from words.describe import Names
from words.translator import N_, Translator


def commentary(_: Translator, view: PublicView, names: Names) -> str | None:
    if view.thrown_in:
        return _redeal(_, view, view.thrown_in, names)
    if 0 < len(view.tricks) < HAND_SIZE:
        return _newest_turning_point(_, view, names)
    return _new_leader(_, view, names)


def _redeal(_: Translator, view: PublicView, why: ThrownIn, names: Names) -> str:
    if why.seat is None:
        facts = {"total": why.total, "least": view.rules.min_total_bid}
        return _("New deal: the bids added up to {total}, less than {least}.", **facts)
    if why.why == "no_spade":
        return _("New deal: {name} had no spade.", name=names[why.seat])
    return _("New deal: {name} had no A, K, Q or J.", name=names[why.seat])


def _newest_turning_point(_: Translator, view: PublicView, names: Names) -> str | None:
    rules, bids = view.rules, [bid or 0 for bid in view.bids]
    sides = [SEATS[seat::2] for seat in (0, 1)] if rules.partners else [(it,) for it in SEATS]
    bids, won = ([pooled(it, side[0], rules) for side in sides] for it in (bids, view.won))
    for played in range(len(view.tricks), 0, -1):
        winner, news = view.tricks[played - 1].winner, []
        for side, bid, taken in zip(sides, bids, won, strict=True):
            if winner in side and taken == bid:
                line = N_("Bid of {bid} reached by {name}.")
            elif winner in side and taken == bid + 2 and rules.scoring == "call_bridge":
                line = N_("One trick too many: {name} can no longer make {bid}.")
            elif winner not in side and bid - taken == HAND_SIZE - played + 1:
                line = N_("{name} can no longer make {bid}.")
            else:
                continue
            news.append(_(line, name=together(_, [names[each] for each in side]), bid=bid))
        if news:
            return " ".join(news)
        won[winner % len(sides)] -= 1
    return None


def _new_leader(_: Translator, view: PublicView, names: Names) -> str | None:
    ahead = leaders(view.totals)
    if not view.sheet or view.winners or ahead == leaders(totals_of(view.sheet[:-1])):
        return None
    name = together(_, [names[seat] for seat in ahead])
    return _(
        "Now in the lead: {name}, on {points}.", name=name, points=points_text(max(view.totals))
    )
