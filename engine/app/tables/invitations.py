"""Calling people to a table. Every way is limited, so that none can be used to pester."""

from collections.abc import Collection, Iterable, Sequence
from typing import NamedTuple

from engine.app.caller import Caller, Unreached
from engine.app.limits import Limits
from engine.app.tables.viewing import Viewing
from engine.calendar import DAY
from engine.competition.matchmaking import Queue, Ticket
from engine.refusals import Refused, Why
from engine.store.settings import Choices
from engine.tables import commands
from engine.tables.choices import Preferences
from engine.tables.service import Tables
from engine.tables.state import Kind, Person, Status
from engine.tables.views import TableView

MOST_AT_ONCE = 10
_MINUTE, _HOUR = 60, 3600


class Notified(NamedTuple):
    notified: list[int]
    spared: list[int]
    """They refuse invitations, or have had enough lately. The sender is not told which."""
    over_limit: list[int]
    more_at: float | None
    """When a sender who is over their limit can notify someone again."""
    unreached: Unreached = Unreached()

    @property
    def missed_anyone(self) -> bool:
        return bool(self.spared or self.over_limit or any(self.unreached))


class Invitation(NamedTuple):
    view: TableView
    sent: Notified


class Invitations:
    def __init__(
        self,
        *,
        tables: Tables,
        viewing: Viewing,
        queue: Queue,
        preferences: Choices[Preferences],
        limits: Limits,
    ) -> None:
        self._tables = tables
        self._viewing = viewing
        self._queue = queue
        self._preferences = preferences
        self._sent = limits.allowance((20, _HOUR))
        self._sent_to_one = limits.allowance((1, 10 * _MINUTE), (5, DAY))
        self._received = limits.allowance((8, _HOUR))
        self._reminded = limits.allowance((1, DAY))
        self._role_calls = limits.allowance((1, 15 * _MINUTE))
        self._own_role_calls = limits.allowance((4, DAY))
        self._queue_calls = limits.allowance((1, 5 * _MINUTE))
        self._own_queue_calls = limits.allowance((1, 10 * _MINUTE), (6, DAY))

    async def lobby(self, caller: Caller, table_id: int) -> TableView:
        """The table, if the caller may invite people to it."""
        view = await self._viewing.look(caller, table_id)
        caller.check_may_play()
        if view.closed or view.status is not Status.LOBBY:
            raise Refused(Why.CLOSED if view.closed else Why.STARTED)
        if view.setup.kind is not Kind.FRIENDLY:
            raise Refused(Why.FIXED_TABLE)
        if (seat := view.seat_of(caller.id)) is None:
            raise Refused(Why.SIT_TO_CALL)
        if view.setup.invite_only and seat != view.host:
            raise Refused(Why.HOST_ONLY)
        return view

    async def invite(self, caller: Caller, table_id: int, user_ids: Sequence[int]) -> Invitation:
        """Someone who is not notified is invited all the same, unless it is a bot."""
        view = await self.lobby(caller, table_id)
        absent = [it for it in user_ids if view.seat_of(it) is None]
        unreached = await caller.place.unreached(absent, view.setup.channel_id)
        user_ids = [it for it in user_ids if it not in unreached.bots]
        if view.seat_of(caller.id) == view.host:
            # Someone's name and place are not stored until they sit down.
            guests = [Person(it, "", None, 0) for it in user_ids if it != caller.id]
            view = await self._tables.submit(table_id, commands.invite, caller.id, guests)
        absent = [it for it in user_ids if view.seat_of(it) is None]
        return Invitation(view, await self.to_notify(caller.id, absent, unreached, view.removed))

    async def to_notify(
        self,
        sender: int,
        user_ids: Sequence[int],
        unreached: Unreached,
        never: Collection[int] = (),
    ) -> Notified:
        """Counts those who may be, against limits that tables and challenges share."""
        user_ids = [it for it in user_ids if it not in unreached.outside]
        willing = await self._willing(it for it in user_ids if it not in never)
        notified, spared, over_limit = [], [], []
        for user_id in user_ids:
            if self._sent.spent_until(sender):
                over_limit.append(user_id)
            elif user_id in willing and self._may_notify(sender, user_id):
                notified.append(user_id)
            else:
                spared.append(user_id)
        return Notified(notified, spared, over_limit, self._sent.spent_until(sender), unreached)

    async def to_remind(self, table_id: int, sender: int) -> list[int]:
        """Those who have not come to a rematch. However often it is opened, each is called once."""
        view = self._tables.view(table_id)
        if view is None or view.status is not Status.LOBBY:
            return []
        kept = (it.held_for.id for it in view.seats if it.held_for)
        absent = [
            user_id
            for user_id in await self._willing(it for it in kept if view.seat_of(it) is None)
            if self._tables.seated.has_room(user_id)
            and not self._reminded.spent_until((view.setup.rematch_of, user_id))
            and self._may_notify(sender, user_id)
        ]
        for user_id in absent:
            self._reminded.use((view.setup.rematch_of, user_id))
        return absent

    async def call_players(self, caller: Caller, table_id: int) -> tuple[TableView, int]:
        """Gives the table, and the role to mention."""
        view, role = await self.lobby(caller, table_id), caller.settings.players_role
        caller.check_has_channel()
        if role is None:
            raise Refused(Why.NO_ROLE_TO_CALL)
        if view.setup.invite_only or not view.free_seats:
            raise Refused(Why.NO_SEAT_TO_OFFER)
        if not caller.place.can_mention(role):
            raise Refused(Why.ROLE_CANNOT_BE_CALLED)
        self._role_calls.check(caller.guild_id, Why.CALLED_LATELY)
        self._own_role_calls.check(caller.id)
        self._role_calls.use(caller.guild_id)
        self._own_role_calls.use(caller.id)
        return view, role

    def tell_channel(self, caller: Caller) -> Ticket:
        """That the caller is waiting for a public table."""
        if (ticket := self._queue.ticket(caller.id)) is None:
            raise Refused(Why.NOT_QUEUED)
        caller.check_can_post()
        self._queue_calls.check(caller.channel_id, Why.CALLED_LATELY)
        self._own_queue_calls.check(caller.id)
        self._queue_calls.use(caller.channel_id)
        self._own_queue_calls.use(caller.id)
        return ticket

    def _may_notify(self, sender: int, user_id: int) -> bool:
        """If so, it is counted."""
        limits = (
            (self._sent, sender),
            (self._received, user_id),
            (self._sent_to_one, (sender, user_id)),
        )
        if any(limit.spent_until(key) for limit, key in limits):
            return False
        for limit, key in limits:
            limit.use(key)
        return True

    async def _willing(self, user_ids: Iterable[int]) -> list[int]:
        return [it for it in user_ids if (await self._preferences.of(it)).invitations]
