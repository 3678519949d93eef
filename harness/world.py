"""The real bot, a temporary database, and a simulated server full of people."""

import asyncio
import copy
import marshal
import random
from contextlib import suppress
from functools import partial
from types import SimpleNamespace

import discord
from simcord import components, gateway, interactions, results
from simcord.backend import serializers
from simcord.backend.models import Overwrite
from simcord.http import FakeHTTPClient, FakeWebhookAdapter, router
from simcord.results import InteractionResult

from cogs.client import CallBreakBot
from engine.app.config import Config
from terminal.demo.pace import simulate_timers
from terminal.demo.visitor import Seen, Visitor

_MORE_TRIES_TO_SETTLE = 5


def _copied(value):
    """SimCord copies each payload several times, which was a sixth of the tests' time."""
    try:
        return marshal.loads(marshal.dumps(value, 2))
    except ValueError:
        return copy.deepcopy(value)


serializers.deepcopy = components.deepcopy = results.deepcopy = _copied
router.copy = gateway.copy = SimpleNamespace(deepcopy=_copied, copy=copy.copy)


class SimulatedBot(CallBreakBot):
    env = None

    def monotonic(self):
        """SimCord's, even when a test calls into the App. Left alone, a test gets the real one."""
        return self.env._virtual_time if self.env else super().monotonic()


def build_bot(database, seed=1, **config):
    config = {
        "pause": 0,
        "paced": False,
        "guide_advises": False,
        "expert_plays_daily": False,
        "reviews_unasked": False,
        "welcomes": False,
        "taps": 10**6,
        "tables_opened": 10**6,
        "heavy_work": 10**6,
    } | config
    chance = seed if isinstance(seed, random.Random) else random.Random(seed)
    return SimulatedBot(Config(database, **config), chance)


class Stacked(random.Random):
    """Deals the given hands, then shuffles as usual. Seat 3 deals first, so seat 0 starts."""

    def __init__(self, *deals):
        super().__init__(0)
        self.deals = list(deals)

    def randrange(self, _seats):
        return 3

    def shuffle(self, deck):
        if not self.deals:
            return super().shuffle(deck)
        deck[:] = [card for row in zip(*self.deals.pop(0), strict=True) for card in row]
        return None


async def _settle(settle, **options):
    """Workers share the cores, so a busy bot gets more tries.

    A longer time-out would not do: SimCord sits out, in real time, every timer that falls within
    it, such as the 22 seconds to a turn's mention.
    """
    # SimCord naps for 50 ms between looks at a busy bot, which would be most of a test's time.
    once = partial(settle, **{"idle": 0.001} | options)
    for _try in range(_MORE_TRIES_TO_SETTLE):
        with suppress(TimeoutError):
            return await once()
    return await once()


class World:
    def __init__(self, env):
        self.env = env.bot.env = env
        env._settle_internal = partial(_settle, env._settle_internal)
        self.guild = env.create_guild("Kathmandu")
        self.channel = self.guild.create_text_channel("cards")

    @property
    def bot(self):
        return self.env.bot

    @property
    def now(self):
        return self.env.now().timestamp()

    def server(self, name):
        """A channel in a new server."""
        return self.env.create_guild(name).create_text_channel("cards")

    def person(self, name, channel=None, **permissions):
        channel = channel or self.channel
        roles = []
        if permissions:
            granted = discord.Permissions(**permissions)
            roles = [channel.guild.create_role(f"{name}'s role", permissions=granted)]
        actor = channel.guild.add_member(self.env.create_user(name), roles=roles)
        return Visitor(self.env, actor, channel)

    def hide(self, channel, person):
        denied = Overwrite(person.id, 1, 0, discord.Permissions(view_channel=True).value)
        self.env.backend.set_overwrite(channel.id, denied)

    def people(self, count, channel=None):
        names = ["Asha", "Bikram", "Chandra", "Dipa", *(f"Player {n}" for n in range(5, count + 1))]
        return [self.person(name, channel) for name in names[:count]]

    async def table(self, host, *guests, start=True, **options):
        """Open a table, seat the guests in order, and start. Gives the table's message."""
        await host.slash("callbreak", **options)
        lobby = host.newest("Start")
        for seat, guest in enumerate(guests, 2):
            await guest.tap(f"Seat {seat}", lobby)
        if start:
            await host.tap("Start", lobby)
        return host.again(lobby)

    async def play(self, *people, moves=10**6):
        """Everyone moves in turn until nothing is due, or that many moves are made."""
        made = 0
        while made < moves:
            mover = next((person for person in people if person.due()), None)
            if mover is None:
                break
            await mover.move()
            made += 1
        return made

    async def restart(self, seed=2, simulated=False, **config):
        """With `simulated`, even the bot's shortest timers wait for `advance_time`."""
        await self.env.settle()
        await self.bot.app.background.stop(grace=0.2)
        await self.bot.shut_down()
        bot = build_bot(self.bot.config.database, seed, **config)
        bot.env = self.env
        if simulated:
            simulate_timers(self.env, bot.app.background)
        await self.env.restart_bot(bot)

    def refuse_files(self, monkeypatch):
        """As a server's filter might."""
        for client in (FakeHTTPClient, FakeWebhookAdapter):

            async def refusing(*args, _request=client.request, **options):
                if any(
                    file.filename.endswith((".png", ".webp")) for file in options.get("files") or ()
                ):
                    refusal = SimpleNamespace(status=400, reason="Bad Request")
                    raise discord.HTTPException(refusal, {"code": 20009, "message": "Explicit"})
                return await _request(*args, **options)

            monkeypatch.setattr(client, "request", refusing)

    def require_two_factor(self, monkeypatch):
        """Of a bot whose owner has none. Gives the list of the requests that are refused."""
        dispatch, refused = router.dispatch, []

        def guarded(backend, method, path, **request):
            if path.startswith(f"/guilds/{self.guild.id}/members/") and "/roles/" in path:
                refused.append(path)
                refusal = SimpleNamespace(status=403, reason="Forbidden")
                raise discord.Forbidden(refusal, {"code": 60003, "message": "Two factor"})
            return dispatch(backend, method, path, **request)

        monkeypatch.setattr(router, "dispatch", guarded)
        backend = self.env.backend
        guild = serializers.guild_create_payload(backend, backend.get_guild(self.guild.id))
        backend.emit("GUILD_UPDATE", guild | {"mfa_level": 1})
        return refused

    def leave_and_rejoin(self, person):
        """They lose their roles, and without the members intent the bot hears nothing."""
        del self.env.backend.get_guild(self.guild.id).members[person.id]
        self.env.backend.add_member(self.guild.id, person.id)

    def remove_bot_user(self, monkeypatch):
        """As if the server had installed the commands alone."""
        emit, owners = self.env.backend.emit, {"0": str(self.guild.id)}

        def installed(event, payload, *args, **options):
            if event == "INTERACTION_CREATE":
                payload = payload | {"authorizing_integration_owners": owners}
            return emit(event, payload, *args, **options)

        monkeypatch.setattr(self.env.backend, "emit", installed)
        self.bot._connection._remove_guild(self.bot.get_guild(self.guild.id))

    async def stack(self, *deals):
        await self.restart(Stacked(*deals))

    def public(self, channel=None):
        stored = self.env.backend.messages.get((channel or self.channel).id, {}).values()
        return [Seen(self.env, each) for each in stored if not each.is_ephemeral]

    def view(self, person):
        return self.bot.app.tables.view(self.bot.app.tables.table_of(person.id))

    def _deliver(self, person, kind, data, on=None, **extra):
        backend = self.env.backend
        record, payload = interactions.base_payload(
            backend,
            type=kind,
            channel_id=person.channel.id,
            guild_id=person.channel.guild.id,
            user_id=person.id,
            data=data,
        )
        if on:
            stored = backend.get_message(person.channel.id, on.id)
            payload["message"] = dict(serializers.message_payload(backend, stored))
            record.source_message_id = on.id
        backend.emit("INTERACTION_CREATE", payload | extra)
        return InteractionResult(self.env, record)

    def fire(self, person, on, custom_id, **extra):
        """Deliver a tap without waiting for the bot, as when two arrive together or one is late."""
        return self._deliver(person, 3, {"custom_id": custom_id, "component_type": 2}, on, **extra)

    def fire_command(self, person, name, **extra):
        command = self.env.backend.find_command(name, None, type=1)
        return self._deliver(person, 2, {"id": command["id"], "name": name, "type": 1}, **extra)

    async def leave(self, person):
        answer = await person.slash("leave")
        return (
            await person.tap("Leave anyway", answer) if "Leave anyway" in answer.buttons else answer
        )

    async def prefer(self, person, *switches):
        panel = await person.slash("preferences")
        for switch in switches:
            label = next(it for it in person.again(panel).buttons if it.startswith(switch))
            await person.tap(label, panel)

    def strangers(self, count):
        """People who each have a server of their own."""
        names = ["Asha", "Bikram", "Chandra", "Dipa", "Eka"]
        return [self.person(name, self.server(f"{name}'s")) for name in names[:count]]

    async def answered(self, answers):
        """Wait out a crowd without SimCord's settling, which inspects every task at each step."""
        app = self.bot.app
        async with asyncio.timeout(90):
            while (  # noqa: ASYNC110
                not all(it.acknowledged for it in answers)
                or app.background._tasks
                or app.queue._lock.locked()
            ):
                await asyncio.sleep(0.05)
        await self.env.settle()

    async def together(self, *taps):
        """Deliver (person, message, button id) taps at once. Gives each one's answer."""
        answers = [self.fire(*tap) for tap in taps]
        await self.env.settle()
        return [tap[0].answer(result, tap[1]) for tap, result in zip(taps, answers, strict=True)]
