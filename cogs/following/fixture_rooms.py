"""A thread for each of a contest's tables, and its players let into it."""

import asyncio
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial

import discord

from cogs.delivery.channels import Channels, ThreadsLimited
from cogs.delivery.components import mark_of
from cogs.delivery.delivery import Delivery
from cogs.delivery.faults import NETWORK, is_final
from cogs.following.audiences import Audiences, DisplayIn
from cogs.kit.request import display_in
from cogs.screens.entry import outside_screen
from engine.competition.contest import Contest, Slot
from engine.competition.contests import Contests
from engine.competition.fixture_tables import NoRoom, Room, contest_id_of
from engine.tables.state import Status
from engine.tables.views import TableView
from words.contests import fixture_name


async def find_room(
    client: discord.Client, channels: Channels, contest: Contest, slot: Slot, language: str | None
) -> Room:
    """A new thread; a private one under duplicate, where other tables get the same cards."""
    _ = display_in(client, contest.guild_id, language).words
    name = f"{fixture_name(_, contest, slot.stage, slot.fixture)} · {contest.name}"
    try:
        thread = await channels.start_thread(contest.channel_id, name, private=contest.duplicate)
    except ThreadsLimited:
        return NoRoom.LIMITED
    except discord.HTTPException as error:
        if not is_final(error):
            raise
        return NoRoom.REFUSED
    return thread or NoRoom.REFUSED


@dataclass(slots=True)
class _Door:
    lock: asyncio.Lock = field(default_factory=asyncio.Lock)
    asked_in: set[int] = field(default_factory=set)


class FixtureRooms:
    def __init__(
        self, *, delivery: Delivery, audiences: Audiences, contests: Contests, display_in: DisplayIn
    ) -> None:
        self._delivery, self._audiences, self._contests = delivery, audiences, contests
        self._display_in = display_in
        self._doors: dict[int, _Door] = {}

    def follow(self, view: TableView) -> None:
        if view.setup.fixture is None or view.status is not Status.LOBBY:
            self._doors.pop(view.id, None)
        elif _awaited(view) - self._doors.setdefault(view.id, _Door()).asked_in:
            self._delivery.background.start(partial(self.prepare, view))

    async def prepare(self, view: TableView) -> int | None:
        """Let its players in and post the table, unless that is done. Gives that message's id."""
        await self._audiences.restored.wait()
        door = self._doors.get(view.id) or _Door()
        async with door.lock:
            due = sorted(_awaited(view) - door.asked_in)
            door.asked_in.update(due)
            added = await asyncio.gather(*(self.let_in(view, user_id) for user_id in due))
            for new in await self._audiences.add_for_players(view.id):
                await new.message.updater.update_now()
            if outside := [user_id for user_id, is_in in zip(due, added, strict=True) if not is_in]:
                await self._call_from_outside(view, outside)
        message = self._audiences.message_of(view)
        return message.message_id if message else None

    async def let_in(self, view: TableView, user_id: int) -> bool:
        """To a table's thread, if that is a private one. False if they cannot be added."""
        channels = self._delivery.channels
        return not view.shares_deals or await channels.let_in(view.setup.channel_id, user_id)

    async def _call_from_outside(self, view: TableView, user_ids: list[int]) -> None:
        """They would not hear the call in their thread, but a hand can be played anywhere."""
        if contest := self._contests.live.get(contest_id_of(view.setup) or 0):
            key = f"Table {view.id} {view.opened_at} outside {user_ids}"
            shown = outside_screen(await self._display_in(contest.guild_id), view, user_ids)
            shown = shown._replace(key=key)
            channels = self._delivery.channels
            with suppress(discord.HTTPException, *NETWORK):
                # The last run may have posted it.
                if mark_of(shown) not in await channels.look_back(contest.channel_id):
                    await channels.post(contest.channel_id, shown)


def _awaited(view: TableView) -> set[int]:
    return {seat.held_for.id for seat in view.seats if seat.held_for}
