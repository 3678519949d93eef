"""The coach's advice during a match against computers: a hint, or a first round's guide."""

from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import NamedTuple

from engine.app.caller import Caller
from engine.app.coach.questions import Answers, ask
from engine.app.tables.viewing import Viewing
from engine.players.coach.hint import Hint, hint
from engine.players.coach.rivals import ease_of
from engine.players.worker import Worker
from engine.refusals import Refused, Why
from engine.rules import SeatView
from engine.tables import commands
from engine.tables.service import Tables
from engine.tables.views import TableView

# A few seconds of thinking, with the experts' moves.
_LONGEST_BACKLOG = 100


class Advice(NamedTuple):
    seen: SeatView
    hint: Hint


class Hints:
    def __init__(self, *, tables: Tables, viewing: Viewing, worker: Worker, guides: bool) -> None:
        self._tables = tables
        self._viewing = viewing
        self._worker = worker
        self._guides = guides
        self._hints: Answers[Hint] = Answers()

    async def hint(
        self, caller: Caller, table_id: int, decision: int, thinking: Callable[[], Awaitable[None]]
    ) -> Advice | None:
        """None if that turn is not the caller's, or is over by the time that the hint is ready.

        `thinking` is called if there will be a wait.
        """
        view = await self._viewing.look(caller, table_id)
        if not view.allows_hints:
            raise Refused(Why.NO_HINTS)
        if view.decision != decision:
            return None
        if advice := await self._advise(view, caller.id, thinking):
            await self._tables.submit(table_id, commands.note_hint)
        return advice

    async def guide(self, view: TableView, user_id: int) -> Hint | None:
        """For the tip of a guided turn. None if the coach cannot be had."""
        with suppress(Refused):
            if self._guides and view.is_guided and (advice := await self._advise(view, user_id)):
                return advice.hint
        return None

    async def _advise(
        self, view: TableView, user_id: int, thinking: Callable[[], Awaitable[None]] | None = None
    ) -> Advice | None:
        seen, key = self._tables.hand(view.id, user_id), (view.id, view.decision)
        if not (seen and seen.legal and self._is_current(view)):
            return None

        async def think() -> Hint:
            with self._tables.clocks.stopped(view.id):
                ease = ease_of(view.computers, seen.seat, view.setup.rules)
                return await ask(self._worker, hint, seen, ease)

        if not (self._hints.is_asked(key) or self._worker.has_room(_LONGEST_BACKLOG)):
            raise Refused(Why.COACH_BUSY)
        is_ready, answer = self._hints.is_ready(key), self._hints.get(key, think)
        if thinking and not is_ready:
            await thinking()
        advice = Advice(seen, await answer)
        return advice if self._is_current(view) else None

    def _is_current(self, view: TableView) -> bool:
        now = self._tables.view(view.id)
        return now is not None and now.decision == view.decision
