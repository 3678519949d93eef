"""The players' role, which members take for themselves, and the champion's, which moves."""

from contextlib import suppress

from cachetools import LRUCache
from msgspec.structs import replace

from engine.app.caller import Caller
from engine.app.limits import Limits
from engine.app.servers.outlet import NeedsTwoFactor, TryLater, Unreachable
from engine.app.servers.posts import next_morning
from engine.app.servers.schedule import Schedule
from engine.competition.jobs import Job, Routine
from engine.competition.trophies import Trophy
from engine.refusals import Refused, Why
from engine.store.jobs import RoleHolders
from engine.store.settings import Choices
from engine.store.trophies import Trophies
from engine.tables.choices import ServerSettings
from engine.transaction import Transaction

_MEMBERS_REMEMBERED = 20_000
# Discord bans a bot for too many refusals, and does not say when the owner switches it on.
_TWO_FACTOR_RETRY_SECONDS = 3600


class Roles:
    """A role is checked each time that it is given, since its powers can change."""

    def __init__(
        self,
        *,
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
        self._two_factor_refusals = limits.allowance((1, _TWO_FACTOR_RETRY_SECONDS))
        self._joined_at: LRUCache[tuple[int, int], float] = LRUCache(_MEMBERS_REMEMBERED)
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
        two_factor = Why.NEEDS_TWO_FACTOR if role.needs_two_factor else None
        return [why for why in (role.obstacle, two_factor, opens, silent) if why]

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
            await self._set_role(guild_id, role.id, caller.id, joins)
        except NeedsTwoFactor:
            raise Refused(Why.NEEDS_TWO_FACTOR) from None
        except Unreachable:
            raise Refused(Why.NEEDS_MANAGE_ROLES) from None
        except TryLater:
            raise Refused(Why.BUSY) from None
        return role.id, joins

    async def take_back(self, user_id: int, roles: list[tuple[int, int]]) -> None:
        """From someone who has been erased, and so cannot be remembered for a second try."""
        for guild_id, role_id in roles:
            with suppress(Unreachable, TryLater, NeedsTwoFactor):
                await self._set_role(guild_id, role_id, user_id, False)

    async def note_member(
        self, guild_id: int, user_id: int, joined_at: float, held: set[int]
    ) -> None:
        """Gives a champion who left and came back the role again. `held` are their roles.

        One who has been here since the win lost it to a moderator, and that stands.
        """
        if self._joined_at.get((guild_id, user_id)) == joined_at:
            return
        settings = await self._settings.of(guild_id)
        role_id = settings.champion_role
        if role_id and role_id not in held:
            is_listed = (role_id, user_id) in await self.holders.in_server(guild_id)
            trophy = await self._newest_trophy(guild_id, settings) if is_listed else None
            if trophy and trophy.at < joined_at:
                await self._crown_again(guild_id, role_id, user_id)
        self._joined_at[guild_id, user_id] = joined_at

    async def _crown_again(self, guild_id: int, role_id: int, user_id: int) -> None:
        async with self._schedule.transaction() as transaction:
            await self._schedule.lock_in(transaction, guild_id)
            await self.holders.remove(guild_id, role_id, user_id)
            job = self._schedule.job(guild_id, Routine.ROLE)
            if not job.stopped:
                self._schedule.save_in(transaction, replace(job, due=self._schedule.now()))

    async def _crown(self, job: Job, _transaction: Transaction) -> Job:
        settings, now = await self._settings.of(job.guild_id), self._schedule.now()
        try:
            waiting = await self._move_role(job, settings)
        except NeedsTwoFactor:
            waiting = True
        goes_on = settings.champion_role or waiting
        return replace(job, due=next_morning(now, settings) if goes_on else None)

    async def _move_role(self, job: Job, settings: ServerSettings) -> bool:
        """Makes the holders match the newest trophy. It asks nothing of Discord if they do.

        True if someone keeps a role that the bot cannot take back yet.
        """
        guild_id, outlet, wanted = job.guild_id, self._schedule.outlet, set()
        if settings.champion_role and (newest := await self._newest_trophy(guild_id, settings)):
            wanted = {(settings.champion_role, it) for it in newest.holders}
        held, waiting = await self.holders.in_server(guild_id), False
        for role_id, user_id in sorted(held - wanted):
            role = outlet.role(guild_id, role_id)
            if role and not (role.bot_manages_roles and role.is_below_bot):
                waiting = True
                continue
            if role:
                await self._set_role(guild_id, role_id, user_id, False)
            await self.holders.remove(guild_id, role_id, user_id)
        # After a try that may not have arrived, everyone is given it again, which is harmless.
        for role_id, user_id in sorted(wanted if job.tried_at else wanted - held):
            if (role := outlet.role(guild_id, role_id)) and not role.obstacle:
                await self._schedule.note_try(job)
                await self.holders.add(guild_id, role_id, user_id)
                try:
                    await self._set_role(guild_id, role_id, user_id, True)
                except (Unreachable, NeedsTwoFactor):
                    await self.holders.remove(guild_id, role_id, user_id)
                    raise
        return waiting

    async def _newest_trophy(self, guild_id: int, settings: ServerSettings) -> Trophy | None:
        trophies = await self._trophies.in_server(guild_id, self._schedule.now())
        return next((it for it in trophies if it.title is settings.role_goes_with), None)

    async def _set_role(self, guild_id: int, role_id: int, user_id: int, held: bool) -> None:
        if self._two_factor_refusals.spent_until(guild_id):
            raise NeedsTwoFactor
        try:
            await self._schedule.outlet.set_role(guild_id, role_id, user_id, held)
        except NeedsTwoFactor:
            self._two_factor_refusals.use(guild_id)
            raise
