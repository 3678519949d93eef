"""One of the club's regulars: how they tap, and how they play a table that they are at.

They remember nothing between runs. They look up where they sit, and carry on from there.
"""

import asyncio
from contextlib import suppress

import simcord

from engine.tables.state import Status
from terminal.demo.visitor import Seen

_GLANCE = 0.1
_COMMAND, _COMPONENT, _FORM = 2, 3, 5


class Regular:
    def __init__(self, club, person):
        self.club, self.person, self.id = club, person, person.id
        self.world, self.chance = club.world, club.chance
        self.ask, self.told = club.ask, club.told
        self.nudged = asyncio.Event()
        self.looked_at = None
        """The club's `stirs` when their last look began."""
        self._ahead = None

    @property
    def app(self):
        return self.club.bot.app

    async def live(self):
        await self.prefer_words()
        while True:
            self.nudged.clear()
            stirs, tables = self.club.stirs, self.app.tables
            if view := self.world.view(self.person):
                await self.at_table(view)
            elif not (seated := tables.seated.tables_of(self.id)):
                await self.when_free()
            elif seated[0] in tables.shelf:
                await self.when_shelved()
            self.looked_at = stirs
            with suppress(TimeoutError):
                async with asyncio.timeout(_GLANCE * self.chance.uniform(1, 3)):
                    await self.nudged.wait()

    async def prefer_words(self):
        if not (await self.app.preferences.of(self.id)).text_only:
            await self.app.preferences.change(self.id, text_only=True)

    async def when_free(self):
        raise NotImplementedError

    async def when_shelved(self):
        await self.slash("hand")

    async def wants_more(self):
        """While the club winds down, only someone who has had no game begins one."""
        return not (self.club.winding_down and await self.tables_sat_at())

    async def tables_sat_at(self):
        sql = "SELECT DISTINCT table_id FROM log WHERE user_id = ? AND kind = 'sat' ORDER BY 1"
        return [table_id for (table_id,) in await self.app.db.rows(sql, self.id)]

    async def at_table(self, view):
        seat = view.seat_of(self.id)
        self._see_what_was_chosen(view, seat)
        if view.status is Status.LOBBY:
            await self.in_lobby(view)
        elif view.waiting_on == seat:
            await self.take_turn(view)
        elif view.game.turn is None and view.game.tricks and seat not in view.ready:
            if hand := await self.hand_with(view, f"cb:deal:{view.id}:{view.decision}"):
                await self.promised(
                    ("Deal now", view.id, view.decision, seat), hand.buttons["Deal now"], hand
                )
        elif self._ahead is None and view.waiting_on is not None:
            await self._choose_ahead(view, seat)

    async def in_lobby(self, view):
        pass

    async def take_turn(self, view):
        if hand := await self.hand_with(view, f":{view.id}:{view.decision}:"):
            button = self.choose(view, hand)
            # The move is legal and on turn, so any answer to it is a promise.
            move = ("move", view.id, view.decision, button.rsplit(":", 1)[1])
            await self.promised(move, button, hand)

    def choose(self, view, hand):
        return hand.moves.get("3") or self.chance.choice(list(hand.moves.values()))

    async def _choose_ahead(self, view, seat):
        start = f"cb:choose:{view.id}:{13 * len(view.game.sheet) + len(view.game.tricks)}:"
        has_played = seat in dict(view.game.trick.plays)
        if not has_played and (hand := self.newest_with(start)):
            button = self.chance.choice([it for it in hand.buttons.values() if start in it])
            decision = view.decision + (seat - view.game.turn) % 4
            self._ahead = view.id, decision, button.rsplit(":", 1)[1]
            self.ask("move", *self._ahead)
            await self.tap(button, hand)

    def _see_what_was_chosen(self, view, seat):
        """A restart may forget the choice, so it is a promise only once the card is seen played."""
        if self._ahead is None:
            return
        table_id, decision, card = self._ahead
        if view.id == table_id and view.decision <= decision:
            if view.waiting_on == seat:
                self._ahead = None
            return
        self._ahead = None
        tricks = (*view.game.tricks, view.game.trick)
        own = [str(played) for it in tricks for by, played in it.plays if by == seat]
        if view.id == table_id and own[-1:] == [card]:
            self.told("card chosen ahead", table_id, decision, card)

    async def hand_with(self, view, part):
        """Their hand, if it has such a button. Otherwise they ask for it, and look again."""
        self.go_to(view.seats[view.seat_of(self.id)].sitter.channel_id)
        for _look in range(3):
            if hand := self.newest_with(part):
                return hand
            await asyncio.sleep(0.002)
        await self.slash("hand")
        self.nudged.set()
        return None

    def newest_with(self, part):
        """Their newest private message, if part of a button's id is this."""
        stored = self.world.env.backend.messages.get(self.person.channel.id, {}).values()
        own = (it for it in reversed(stored) if it.is_ephemeral and it.visible_to(self.id))
        seen = next((Seen(self.world.env, it) for it in own), None)
        return seen if seen and any(part in it for it in seen.buttons.values()) else None

    def go_to(self, channel_id):
        if self.person.channel.id != channel_id:
            channel = self.world.env.backend.get_channel(channel_id)
            self.person.channel = simcord.ChannelHandle(self.world.env, self.world.guild, channel)

    async def promised(self, deed, button, on, taps=1):
        self.ask(*deed)
        await asyncio.gather(*(self.tap(button, on) for _tap in range(taps)))
        self.told(*deed)

    async def tap(self, custom_id, on=None):
        return await self._send(_COMPONENT, {"custom_id": custom_id, "component_type": 2}, on)

    async def pick(self, custom_id, value, on):
        data = {"custom_id": custom_id, "component_type": 3, "values": [str(value)]}
        return await self._send(_COMPONENT, data, on)

    async def fill_in(self, custom_id, on, **typed):
        form = (await self.tap(custom_id, on)).modal
        fields = [
            {"type": 18, "component": {"type": 4, "custom_id": name, "value": text}}
            for name, text in typed.items()
        ]
        await self._send(_FORM, {"custom_id": form["custom_id"], "components": fields}, on)

    async def slash(self, command, **options):
        name, *sub = command.split()
        given = [
            {"name": key, "type": 4 if isinstance(value, int) else 3, "value": value}
            for key, value in options.items()
        ]
        given = [{"name": sub[0], "type": 1, "options": given}] if sub else given
        return await self._send(_COMMAND, {"id": "1", "name": name, "type": 1, "options": given})

    async def _send(self, kind, data, on=None):
        self.club.stirs += 1
        self.club.tick()
        result = self.world._deliver(self.person, kind, data, on)
        await self.until(lambda: result.acknowledged)
        # To ask for time promises nothing yet.
        if result.deferred and (handlers := self.club.bot._answering._handlers):
            await asyncio.wait(handlers)
        return result

    async def until(self, is_so):
        while not is_so():  # noqa: ASYNC110
            await asyncio.sleep(0.003)
