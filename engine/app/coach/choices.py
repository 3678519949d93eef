"""The choices that someone made themselves in a match."""

from engine.app.caller import Caller
from engine.app.tables.viewing import Viewing
from engine.players.coach.review import Decision, decisions_of
from engine.players.coach.rivals import ease_of
from engine.refusals import Refused, Why
from engine.rules import Match, Move
from engine.tables.state import Spot
from engine.tables.views import TableView


def own_choices(view: TableView, match: Match, user_id: int) -> list[Decision]:
    """No forced card, no stand-in's move, and none that was copied from an earlier table."""
    if (seat := view.seat_played_by(user_id)) is None:
        return []

    def is_theirs(move: tuple[int, int, Move]) -> bool:
        if view.seat_dealt_to(user_id) is None:
            return move in view.newcomers_moves
        return move not in view.stand_ins

    ease = ease_of(view.computers, seat, view.setup.rules)
    start = view.setup.played_on_from or Spot(view.id, 0, 0)
    return [it for it in decisions_of(match, seat, is_theirs, ease) if it.spot >= start[1:]]


async def choice_at(
    viewing: Viewing, caller: Caller, spot: Spot
) -> tuple[TableView, Match, Decision]:
    """Refuses while the match's deals are a secret, and for a choice that was not the caller's."""
    view, match = await viewing.open_cards(caller, spot.table_id)
    for decision in own_choices(view, match, caller.id):
        if decision.spot == spot[1:]:
            return view, match, decision
    raise Refused(Why.NOT_DEALT_IN, n=spot.table_id)
