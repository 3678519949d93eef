"""How a closed table's result is told."""

from cogs.screens.achievements import earned_text
from cogs.screens.parts import lines
from cogs.screens.seats import plates
from cogs.screens.text import name_text, small
from engine.competition.achievements import Firsts
from engine.rules import points_text
from engine.tables.state import Ending
from engine.tables.verdict import Finish
from engine.tables.views import TableView
from words import N_, Translator
from words.cards import together
from words.describe import result_text

_ENDINGS = {
    Ending.NEVER_STARTED: N_("This table closed because the match never started."),
    Ending.DESERTED: N_("This table closed because nobody was left."),
    Ending.ORGANISER: N_("The organiser closed this table."),
    Ending.PUT_DOWN: N_("This match was put down, and not picked up in time."),
    Ending.MODERATOR: N_("A moderator ended this table."),
}


def verdict_text(_: Translator, view: TableView, verdict: tuple[Finish, ...]) -> str:
    names = [
        name_text(plate.name + " 🤖" * (plate.kind == "computer")) for plate in plates(_, view)
    ]
    points, winners = [finish.points for finish in verdict], view.game.winners
    told = [_(_ENDINGS[view.ending]) if view.ending else None]
    if view.voided:
        return lines(*told, amendment_text(_, view))
    if not any(
        finish.counts and seat.owner for finish, seat in zip(verdict, view.seats, strict=True)
    ):
        return lines(*told, _("It counts for nobody.") if view.decision else None)
    if view.setup.fixture and winners and not any(view.seats[seat].owner for seat in winners):
        told.append(_("Computers do not count in the event."))
        told.append(_best_entrant_text(_, view, verdict, names))
    elif winners:
        told.append(f"### 🏆 {result_text(_, view.game, names, points)}")
    elif view.ending is None:
        told.append(_("The computer in a replaced player's seat came first, so nobody wins."))
    else:
        told.append(_("It counts as far as it was played, with no winner."))
    if view.corrected or view.undone or view.setup.played_on_from:
        return lines(*told, amendment_text(_, view))
    last = 2 if view.setup.rules.partners else 4
    for seat, finish in enumerate(verdict):
        facts = {"name": names[seat], "points": points_text(finish.points), "place": finish.place}
        if finish.removed and finish.counts:
            told.append(
                small(_("{name} was replaced, and keeps place {place} with {points}.", **facts))
            )
        elif finish.removed:
            told.append(small(_("{name} was replaced before anything counted.", name=names[seat])))
        elif finish.left and finish.place >= last:
            told.append(small(_("{name} left, and takes last place with {points}.", **facts)))
        elif finish.counts and finish.points != view.game.totals[seat]:
            told.append(small(_("{name} missed part of the match, and ends on {points}.", **facts)))
    for user_id, feat in view.afterword.feats if isinstance(view.afterword, Firsts) else ():
        told.append(earned_text(_, feat, names[view.seat_dealt_to(user_id) or 0]))
    return lines(*told)


def amendment_text(_: Translator, view: TableView) -> str | None:
    """Why a match does not count as its score sheet has it."""
    if view.voided:
        return _("🚫 A moderator voided this match. It counts for nobody.")
    if view.undone:
        return _("↩️ Undo was used, so this match counts on no board.")
    if view.setup.played_on_from:
        return _("↩️ Played on from a review, so this match counts on no board.")
    if not view.corrected:
        return None
    counted = (
        f"{name_text(plate.name)} {'✖' if finish.left else points_text(finish.points)}"
        for plate, finish in zip(plates(_, view), view.verdict or (), strict=True)
    )
    return _("The event counts it as: {points}.", points=", ".join(counted))


def _best_entrant_text(
    _: Translator, view: TableView, verdict: tuple[Finish, ...], names: list[str]
) -> str | None:
    stayed = {
        seat: finish.points
        for seat, finish in enumerate(verdict)
        if view.seats[seat].owner and not finish.left
    }
    if not stayed:
        return None
    best = max(stayed.values())
    leaders = together(_, [names[seat] for seat, points in stayed.items() if points == best])
    return _("Best of the entrants: {names}, on {points}.", names=leaders, points=points_text(best))
