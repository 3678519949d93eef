"""What a server's public panel says: who is waiting to play, and how many have played today."""

from collections.abc import Callable
from itertools import groupby

from engine.app.servers.outlet import Lobby, Outlet, Panel, Queued
from engine.competition.matchmaking import Queue
from engine.store.points import Points
from engine.tables.choices import ServerSettings
from engine.tables.state import Kind, Status
from engine.tables.views import TableView, masked

MOST_LOBBIES = 4


class Panels:
    def __init__(
        self,
        *,
        queue: Queue,
        points: Points,
        outlet: Outlet,
        changed: Callable[[int], None],
        now: Callable[[], float],
    ) -> None:
        """`changed` is told of each server in which the people waiting have changed."""
        self._queue = queue
        self._points = points
        self._outlet = outlet
        self._changed = changed
        self._now = now
        self._lobbies: dict[int, dict[int, Lobby]] = {}
        self._queued: set[tuple[int | None, int, bool, bool, str]] = set()

    async def of(self, guild_id: int, settings: ServerSettings) -> Panel:
        here = settings.panel_channel or 0
        lobbies = [
            lobby
            for _id, lobby in sorted(self._lobbies.get(guild_id, {}).items())
            if lobby.channel_id == here
            or self._outlet.everyone_can_view(guild_id, lobby.channel_id)
        ]
        # Its own members only, or every server's panel would be edited at each change.
        tickets = sorted(
            (it for it in self._queue.tickets if it.person.guild_id == guild_id),
            key=lambda it: (it.partners, it.preset, it.since),
        )
        queues = (
            Queued(tuple(masked(it.person).name for it in waiting), *kind)
            for kind, waiting in groupby(tickets, lambda it: (it.partners, it.preset))
        )
        played = await self._points.players_on(guild_id, settings.calendar.day(self._now()))
        shown = tuple(lobbies[-MOST_LOBBIES:])
        return Panel(here, shown, tuple(queues), played, settings.public_tables)

    def follow_table(self, view: TableView) -> None:
        guild_id, lobby = view.setup.guild_id or 0, _open_lobby(view)
        if self._lobbies.get(guild_id, {}).get(view.id) == lobby:
            return
        lobbies = self._lobbies.pop(guild_id, {})
        lobbies.pop(view.id, None)
        if lobbies or lobby:
            self._lobbies[guild_id] = lobbies | ({view.id: lobby} if lobby else {})
        self._changed(guild_id)

    def follow_queue(self) -> None:
        queued = {
            (it.person.guild_id, it.person.id, it.person.anonymous, it.partners, it.preset)
            for it in self._queue.tickets
        }
        for guild_id in {guild_id for guild_id, *_rest in queued ^ self._queued}:
            self._changed(guild_id or 0)
        self._queued = queued


def _open_lobby(view: TableView) -> Lobby | None:
    setup = view.setup
    if view.status is not Status.LOBBY or setup.kind is not Kind.FRIENDLY or setup.invite_only:
        return None
    host, free = view.seats[view.host or 0].person, len(view.free_seats)
    return Lobby(view.id, setup.channel_id, host.name, free) if host and free else None
