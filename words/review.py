"""What the coach says after a match."""

from collections.abc import Sequence

from engine.players.coach.habits import FEWEST_MATCHES, Habit, Tendency
from engine.players.coach.ideas import Grounds, Idea
from engine.players.coach.review import Decision, Review, Verdict
from engine.rules import Card, points_text, pooled
from words.cards import label
from words.coach import grounds_text
from words.translator import N_, Translator

HABITS = {
    Habit.BIDS_HIGH: N_("bidding too high"),
    Habit.BIDS_LOW: N_("bidding too low"),
    Habit.PASSES_UP: N_("letting tricks go that you could take"),
    Habit.SPENDS: N_("spending high cards and trumps too soon"),
    Habit.LEAVES_TRUMPS: N_("not drawing trumps"),
    Habit.CASHES_LATE: N_("not playing your winners in time"),
    Habit.KEEPS_SHORT: N_("not emptying a short suit, so as to trump it"),
    Habit.OPENS_SUITS: N_("playing from under your kings and queens"),
    Habit.TOO_LOW: N_("playing too low to force out high cards"),
    Habit.FEEDS_TRUMPS: N_("playing a suit that a rival can trump"),
    Habit.FORGETS_PARTNER: N_("not playing with your partner"),
    Habit.TAKES_EXTRA: N_("taking tricks after reaching your bid"),
    Habit.FORGETS_SCORE: N_("not playing to the score"),
}


def verdict_text(_: Translator, verdict: Verdict, names: Sequence[str]) -> str:
    view, played = verdict.decision[:2]
    facts = {
        "round": view.public.round_number,
        "trick": len(view.public.tricks) + 1,
        "played": label(played),
        "better": label(verdict.better),
    }
    if isinstance(played, Card):
        what = _(
            "Round {round}, trick {trick}: you played the {played};"
            " the coach prefers the {better}.",
            **facts,
        )
    else:
        what = _("Round {round}: you bid {played}; the coach prefers {better}.", **facts)
    # Where the figures are the only reason, the cost that follows gives them.
    has_idea = not isinstance(verdict.grounds, Grounds) or verdict.grounds.idea is not Idea.SEARCH
    why = grounds_text(_, view, verdict.better, verdict.grounds, names) if has_idea else ""
    if verdict.costs_points:
        cost = _("On average, your move costs {points} points.", points=f"{verdict.points:.1f}")
    else:
        share = f"{max(verdict.winning, 0.01):.0%}"
        cost = _("Your move cuts your chance of winning the match by about {share}.", share=share)
    return " ".join(filter(None, (what, why, cost)))


def sequel_text(_: Translator, decision: Decision, names: Sequence[str]) -> str:
    """What then happened, which may have been luckier than the move deserved."""
    view, trick, score = decision.view, decision.trick, decision.score
    told = []
    if trick and trick.winner == view.seat:
        told.append(_("You took that trick."))
    elif trick:
        name, card = names[trick.winner], trick.best.label
        told.append(_("{name} took that trick with the {card}.", name=name, card=card))
    if score:
        rules = view.public.rules
        facts = {
            "won": pooled(score.won, view.seat, rules),
            "bid": pooled(score.bids, view.seat, rules),
            "points": points_text(score.points[view.seat]),
        }
        told.append(
            _("Your side ended the round on {won}/{bid}, and scored {points}.", **facts)
            if rules.partners
            else _("You ended the round on {won}/{bid}, and scored {points}.", **facts)
        )
    return " ".join(told)


def review_summary(_: Translator, review: Review) -> str:
    if not review.decisions:
        return _("You had no choice to make in that match.")
    judged = _.plural(
        "{n} decision, judged on what you could see at the time.",
        "{n} decisions, judged on what you could see at the time.",
        review.decisions,
    )
    counts = {"high": review.too_high, "low": review.too_low}
    fine = review.bids - review.too_high - review.too_low
    bids = _("Your bids: {fine} about right, {high} too high, {low} too low.", fine=fine, **counts)
    clean = "" if review.costliest else _("The coach found no clear mistake.")
    return " ".join(filter(None, (judged, clean, bids if review.bids > 1 else "")))


def tendency_text(_: Translator, found: Tendency) -> str:
    if found.matches < FEWEST_MATCHES:
        return _("After {n} reviews, the coach names your costliest habit.", n=FEWEST_MATCHES)
    if found.habit is None:
        return _("No mistake keeps coming back in your last {n} reviews.", n=found.matches)
    return _(
        "Your costliest habit: **{habit}**. It cost {points} points, in {seen} of your last {n}"
        " reviews.",
        habit=_(HABITS[found.habit]),
        points=f"{found.cost:.1f}",
        seen=found.seen_in,
        n=found.matches,
    )
