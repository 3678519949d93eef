"""What the coach says after a match."""

from collections.abc import Sequence
from itertools import groupby
from operator import itemgetter
from statistics import fmean

from engine.players.coach.accuracy import Bidding
from engine.players.coach.habits import FEWEST_MATCHES, Habit, Tendency
from engine.players.coach.ideas import Grounds, Idea
from engine.players.coach.position import voids_in
from engine.players.coach.review import Decision, Loss, Mark, Review, Verdict
from engine.rules import Card, Move, SeatView, points_text, pooled
from words.cards import label, spoken_hand, suit_name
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
_MARKS = {
    Mark.BEST: N_("✅ Yes, {move} is the coach's choice."),
    Mark.AS_GOOD: N_("✅ Yes, {move} is as good as the coach's choice."),
    Mark.BETTER: N_("🟡 {move} is better than your move in the match, but not the best."),
    Mark.SAME: N_("❌ {move} comes to the same as your move in the match."),
    Mark.NO_BETTER: N_("❌ {move} is a mistake too."),
}
_LEANS = {
    1: N_("Tends to overbid: {above} of {bids} bids were above the coach's."),
    0: N_("No habit of overbidding or underbidding."),
    -1: N_("Tends to underbid: {below} of {bids} bids were below the coach's."),
}
# In points of accuracy. A smaller one is the usual difference between two runs of matches.
_CHANGE = 3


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
    if verdict.loss.costs_points:
        cost = _("On average, your move costs {points} points.", **_figures(verdict.loss))
    else:
        cost = _(
            "Your move cuts your chance of winning the match by about {share}.",
            **_figures(verdict.loss),
        )
    return " ".join(filter(None, (what, why, cost)))


def _figures(loss: Loss) -> dict[str, str]:
    return {"points": f"{loss.points:.1f}", "share": f"{max(loss.winning, 0.01):.0%}"}


def question_text(_: Translator, decision: Decision) -> str:
    """It does not name the move that was made, which among two would be the answer."""
    public = decision.view.public
    facts = {"round": public.round_number, "trick": len(public.tricks) + 1}
    if isinstance(decision.played, Card):
        return _("Round {round}, trick {trick}: there was a better card. **Try again.**", **facts)
    return _("Round {round}: there was a better bid. **Try again.**", **facts)


def memory_lines(_: Translator, view: SeatView, names: Sequence[str]) -> list[str]:
    """What the player had seen in the earlier tricks, and will not remember."""
    gone = [card for trick in view.public.tricks for card in trick.cards]
    voids = sorted(it for it in voids_in(view.public) if it[0] != view.seat)
    lacking = "; ".join(
        f"{names[seat]} ({', '.join(suit_name(_, suit) for _seat, suit in own)})"
        for seat, own in groupby(voids, itemgetter(0))
    )
    told = [_("Already played: {cards}.", cards=spoken_hand(_, gone))] if gone else []
    return told + [_("Out of a suit: {players}.", players=lacking)] * bool(lacking)


def mark_text(_: Translator, verdict: Verdict, tried: Move) -> str:
    mark, loss = verdict.mark(tried), verdict.losses[tried]
    told = _(_MARKS[mark], move=f"**{label(tried)}**")
    if tried == verdict.decision.played:
        return _("❌ {move} is what you chose in the match.", move=f"**{label(tried)}**")
    if mark.is_right or mark is Mark.SAME:
        return told
    if loss.costs_points:
        return f"{told} {_('On average it costs {points} points.', **_figures(loss))}"
    cost = _("It cuts your chance of winning the match by about {share}.", **_figures(loss))
    return f"{told} {cost}"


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


def accuracy_text(_: Translator, review: Review, bold: str = "**") -> str:
    if review.accuracy is None:
        return _("You had no choice to make in that match.")
    figure = _("Accuracy: {figure}.", figure=f"{bold}{review.accuracy}%{bold}")
    judged = _.plural(
        "{n} decision, judged on what you could see at the time.",
        "{n} decisions, judged on what you could see at the time.",
        review.decisions,
    )
    clean = "" if review.costliest else _("The coach found no clear mistake.")
    return f"{figure} {judged} {clean}".strip()


def bidding_text(_: Translator, bidding: Bidding) -> str | None:
    if bidding.bids < 2:
        return None
    return _(
        "Your bids in this match: {same} the same as the coach's, {above} higher, {below} lower.",
        same=bidding.bids - bidding.above - bidding.below,
        above=bidding.above,
        below=bidding.below,
    )


def trend_text(_: Translator, accuracies: Sequence[int]) -> str:
    """The newer half of the matches beside the older."""
    half = len(accuracies) // 2
    if half < 2:
        figures = " → ".join(f"{it}%" for it in accuracies)
        return _("Recent accuracy: {figures}", figures=figures)
    new, old = round(fmean(accuracies[-half:])), round(fmean(accuracies[:-half]))
    facts = {"new": new, "old": old, "n": half}
    if new - old >= _CHANGE:
        return _("📈 Accuracy {new}% in the last {n} matches, up from {old}%.", **facts)
    if old - new >= _CHANGE:
        return _("📉 Accuracy {new}% in the last {n} matches, down from {old}%.", **facts)
    mean = round(fmean(accuracies))
    return _("Accuracy steady at {mean}% over {n} matches.", mean=mean, n=len(accuracies))


def lean_text(_: Translator, bidding: Bidding) -> str | None:
    if bidding.lean is None:
        return None
    return _(_LEANS[bidding.lean], **bidding._asdict())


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
