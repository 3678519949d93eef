"""The players' role, which members take for themselves, and the champion's, which moves."""

from contextlib import suppress

from msgspec.structs import replace

from engine.app.caller import Caller
from engine.app.limits import Limits
from engine.app.servers.outlet import TryLater, Unreachable
from engine.app.servers.posts import next_morning
from engine.app.servers.schedule import Schedule
from engine.competition.jobs import Job, Routine
from engine.refusals import Refused, Why
from engine.store.jobs import RoleHolders
from engine.store.settings import Choices
from engine.store.trophies import Trophies
from engine.tables.choices import ServerSettings
from engine.transaction import Transaction


class Roles:
    """A role is checked each time that it is given, since its powers can change."""

    def __init__(
        self,
        schedule: Schedule,
        settings: Choices[ServerSettings],
        trophies: Trophies,
        holders: RoleHolders,
        limits: Limits,
    ) -> None:
        self._schedule = schedule
        self._settings = settings
        self._trophies = trophies
        self.holders = holders
        self._limits = limits
        schedule.runs[Routine.ROLE] = self._crown

    def check_choice(
        self, caller: Caller, role_id: int, other: int | None, *, could_give_it: bool
    ) -> None:
        """`other` is the server's other role. The bot gives nothing that its admin could not."""
        caller.check_manages_server()
        role = self._schedule.outlet.role(caller.guild_id or 0, role_id)
        if role is None:
            raise Refused(Why.NOT_A_CHOICE)
        if role.obstacle in (Why.ROLE_NOT_ORDINARY, Why.ROLE_HAS_POWERS):
            raise Refused(role.obstacle)
        if not could_give_it:
            raise Refused(Why.ROLE_NOT_YOURS)
        if role_id == other:
            raise Refused(Why.ROLE_IN_USE)

    def warnings(self, caller: Caller, role_id: int | None, *, mentioned: bool) -> list[Why]:
        caller.check_manages_server()
        if role_id is None:
            return []
        role = self._schedule.outlet.role(caller.guild_id or 0, role_id)
        if role is None:
            return [Why.ROLE_GONE]
        silent = Why.ROLE_SILENT if mentioned and not role.can_be_mentioned else None
        opens = Why.ROLE_OPENS_CHANNELS if role.opens_channels else None
        return [why for why in (role.obstacle, opens, silent) if why]

    async def switch_players_role(self, caller: Caller, held: set[int]) -> tuple[int, bool]:
        """`held` are the caller's roles. Gives the players' role, and whether they now have it."""
        guild_id, role_id = caller.guild_id or 0, caller.settings.players_role
        role = self._schedule.outlet.role(guild_id, role_id) if role_id else None
        if role is None:
            raise Refused(Why.PLAYERS_ROLE_UNSET)
        if role.obstacle:
            raise Refused(role.obstacle)
        self._limits.heavy_work.count(caller.id)
        joins = role.id not in held
        try:
            await self._schedule.outlet.set_role(guild_id, role.id, caller.id, joins)
        except Unreachable:
            raise Refused(Why.NEEDS_MANAGE_ROLES) from None
        except TryLater:
            raise Refused(Why.BUSY) from None
        return role.id, joins

    async def take_back(self, user_id: int, roles: list[tuple[int, int]]) -> None:
        """From someone who has been erased, and so cannot be remembered for a second try."""
        for guild_id, role_id in roles:
            with suppress(Unreachable, TryLater):
                await self._schedule.outlet.set_role(guild_id, role_id, user_id, False)

    async def _crown(self, job: Job, _transaction: Transaction) -> Job:
        """Makes the holders match the newest trophy. It asks nothing of Discord if they do."""
        guild_id, outlet, now = job.guild_id, self._schedule.outlet, self._schedule.now()
        settings, wanted = await self._settings.of(guild_id), set()
        if settings.champion_role:
            trophies = await self._trophies.in_server(guild_id, now)
            newest = next((it for it in trophies if it.title is settings.role_goes_with), None)
            wanted = {(settings.champion_role, it) for it in (newest.holders if newest else ())}
        held, waiting = await self.holders.in_server(guild_id), False
        for role_id, user_id in sorted(held - wanted):
            role = outlet.role(guild_id, role_id)
            if role and not (role.bot_manages_roles and role.is_below_bot):
                waiting = True
                continue
            if role:
                await outlet.set_role(guild_id, role_id, user_id, False)
            await self.holders.remove(guild_id, role_id, user_id)
        # After a try that may not have arrived, everyone is given it again, which is harmless.
        for role_id, user_id in sorted(wanted if job.tried_at else wanted - held):
            if (role := outlet.role(guild_id, role_id)) and not role.obstacle:
                await self._schedule.note_try(job)
                await self.holders.add(guild_id, role_id, user_id)
                try:
                    await outlet.set_role(guild_id, role_id, user_id, True)
                except Unreachable:
                    await self.holders.remove(guild_id, role_id, user_id)
                    raise
        goes_on = settings.champion_role or waiting
        return replace(job, due=next_morning(now, settings) if goes_on else None)
