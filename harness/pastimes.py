"""What each of the club's regulars comes for."""

import asyncio
from datetime import UTC, datetime

from engine.competition.contest import State
from engine.players import levels
from engine.players.levels import Level
from engine.tables.state import Status
from harness.promises import CARD_EDITS
from harness.regular import Regular


class Host(Regular):
    """Plays the standard five rounds with a guest, which is rated."""

    async def when_free(self):
        if await self.wants_more():
            await self.open_table()

    async def open_table(self):
        await self.slash("callbreak")

    def is_ready(self, _view):
        return True

    async def in_lobby(self, view):
        if view.seats[1].sitter:
            await self.tap(f"cb:start:{view.id}")


class HouseRulesHost(Host):
    async def open_table(self):
        await self.slash("callbreak", target=5)

    def is_ready(self, view):
        return view.setup.rules.miss == "shortfall"

    async def in_lobby(self, view):
        if self.is_ready(view):
            await super().in_lobby(view)
            return
        panel = self.person.answer(await self.tap(f"cb:options:{view.id}"))
        await self.pick(f"cb:option:{view.id}:option", "miss", panel)
        self.ask("house rule", view.id)
        await self.pick(f"cb:option:{view.id}:miss", "shortfall", panel)
        self.told("house rule", view.id)


class Guest(Regular):
    def __init__(self, club, person, host):
        super().__init__(club, person)
        self.host = host

    async def when_free(self):
        view = self.world.view(self.host.person)
        if view and view.status is Status.LOBBY and self.host.is_ready(view):
            await self.tap(f"cb:sit:{view.id}:1")


class Queuer(Regular):
    async def when_free(self):
        if not self.app.queue.ticket(self.id) and await self._wants_a_table():
            await self.slash("quickplay")

    async def _wants_a_table(self):
        sql = "SELECT 1 FROM log WHERE kind = 'opened' AND data ->> '$.setup.kind' = 'public'"
        return not (self.club.winding_down and await self.app.db.row(sql))


class Entrant(Regular):
    async def when_free(self):
        for contest in list(self.app.contests.live.values()):
            if contest.state is State.SIGN_UP and contest.entrant_of(self.id) is None:
                self.go_to(contest.channel_id)
                await self.tap(f"cb:event_join:{contest.id}")
        for view in self.app.tables.undealt_for(self.id):
            self.go_to(view.setup.channel_id)
            await self.tap(f"cb:my_seat:{view.id}")


class Organiser(Regular):
    async def when_free(self):
        contest = next(iter(self.app.contests.live.values()), None)
        if contest is None:
            any_yet = "SELECT 1 FROM documents WHERE kind = 'contest'"
            if not (self.club.winding_down and await self.app.db.row(any_yet)):
                await self.slash("tournament create", name="Cup", rounds=1)
        elif not contest.started and len(contest.entrants) == self.club.entrants:
            await self.slash("tournament start")


class Learner(Regular):
    """Takes moves back in a practice, with a double tap."""

    async def when_free(self):
        if await self.wants_more():
            await self.slash("practice", rounds=1)

    async def take_turn(self, view):
        has_bid = view.game.bids[0] is not None
        if not (has_bid and (not view.undone or self.chance.random() < 0.15)):
            await super().take_turn(view)
        elif hand := await self.hand_with(view, button := f"cb:undo:{view.id}:{view.decision}"):
            await self.promised(("undo", view.id, view.decision), button, hand, taps=2)


class Idler(Regular):
    """Puts a practice down now and then, until it has gone to the shelf."""

    _has_put_down = False

    async def when_free(self):
        if await self.wants_more():
            await self.slash("practice", rounds=1)

    async def take_turn(self, view):
        await super().take_turn(view)
        if not self._has_put_down or self.chance.random() < 0.2:
            self._has_put_down = True
            await self.until(lambda: self.app.tables.view(view.id) is None)

    async def when_shelved(self):
        if self.club.winding_down or self.chance.random() < 0.3:
            await super().when_shelved()


class Leaver(Regular):
    """Has their data deleted after each practice, and comes back as a stranger."""

    async def when_free(self):
        erased = "SELECT 1 FROM results WHERE user_id = 0"
        if played := await self.tables_sat_at():
            question = self.person.answer(await self.tap("cb:forget_ask"))
            self.ask("erasure", *played)
            await self.tap("cb:forget", question)
            await self.until(lambda: "cb:forget" not in self._buttons(question))
            self.told("erasure", *played)
        elif not (self.club.winding_down and await self.app.db.row(erased)):
            await self.prefer_words()
            await self.slash("practice", rounds=1)

    def _buttons(self, message):
        return self.person.again(message).buttons.values()


class _Keen(Regular):
    """Plays as the normal computer would, since random cards earn few steps or achievements."""

    def choose(self, view, hand):
        seen = self.app.tables.hand(view.id, self.id)
        move = levels.choose(Level.NORMAL, seen, self.chance.getrandbits(31), None)
        return next(it for it in hand.moves.values() if it.endswith(f":{move}"))


class Climber(_Keen):
    async def when_free(self):
        if await self.wants_more():
            await self.tap("cb:ladder_play", self.person.answer(await self.slash("ladder")))


class DailyPlayer(_Keen):
    _has_seen_the_expert = False

    async def when_free(self):
        day, place = datetime.fromtimestamp(self.world.now, UTC).date(), self.world.guild.id
        if not await self.app.daily.is_used(place, day, self.id):
            self.ask("daily", self.id, str(day))
            await asyncio.gather(self.slash("daily"), self.slash("daily"))
            self.told("daily", self.id, str(day))
        elif not self._has_seen_the_expert and (
            rounds := await self.app.daily_expert.score(place, str(day))
        ):
            self._has_seen_the_expert = True
            await self.slash("daily")
            self.told("expert's figure", str(day), *(it.points for it in rounds))


class Challenged(Regular):
    async def when_free(self):
        sql = (
            "SELECT code FROM challenges JOIN challenge_players ON challenge_id = id"
            " WHERE user_id = ? AND table_id IS NULL"
        )
        if row := await self.app.db.row(sql, self.id):
            (code,) = row
            await self.promised(
                ("challenge try", code, self.id), f"cb:challenge_play:{code}", None, taps=2
            )
        else:
            await self.when_all_are_played()

    async def when_all_are_played(self):
        pass


class Challenger(Challenged):
    def __init__(self, club, person, friend):
        super().__init__(club, person)
        self.friend = friend

    async def when_all_are_played(self):
        awaited = await self.app.db.row("SELECT 1 FROM challenge_players WHERE turn IS NULL")
        if not awaited and await self.wants_more():
            answer = await self.slash("challenge", invite=f"<@{self.friend.id}>", rounds=1)
            await self.until(lambda: answer.followups)
            code = self.person.answer(answer).buttons["Play now"].rsplit(":", 1)[1]
            self.told("challenge", code, self.friend.id)


class Scorer(Regular):
    """Makes the same edits to one scorecard after another."""

    _posted = None

    async def when_free(self):
        cards = self.app.scorecards.cards
        sql = "SELECT coalesce(max(id), 0) FROM documents WHERE kind = 'scorecard'"
        (number,) = await self.app.db.row(sql)
        version = (await cards.get(number)).version if number else len(CARD_EDITS)
        if version < len(CARD_EDITS):
            await self._edit(number, version)
        elif not (self.club.winding_down and number):
            self.ask("scorecard", number + 1)
            options = {"players": "Ama, Buwa, Didi, Bhai", "target": 50, "miss": "shortfall"}
            self._posted = self.person.answer(await self.slash("scorecard", **options))
            self.told("scorecard", number + 1)

    async def _edit(self, number, version):
        if self._posted is None:
            self._posted = self.person.answer(await self.slash("scorecard"))
            if "cb:card_fetch" in self._posted.menus:
                fetched = await self.pick("cb:card_fetch", number, self._posted)
                self._posted = self.person.answer(fetched)
        card, (kind, typed, _rounds) = self._posted, CARD_EDITS[version]
        self.ask(kind, number, version)
        if typed:
            form = "card_correction" if "round" in typed else "card_form"
            await self.fill_in(f"cb:{form}:{number}", card, **typed)
        else:
            undo = f"cb:card_undo:{number}:{version}"
            await asyncio.gather(self.tap(undo, card), self.tap(undo, card))
        # A form is acknowledged before it is read. The promise is the card that shows it.
        shown = f"cb:card_undo:{number}:{version + 1}"
        await self.until(lambda: shown in self.person.again(card).buttons.values())
        self.told(kind, number, version)


class Moderator(Regular):
    """Voids half of the server's rated matches, mostly ones that later ratings rest on."""

    async def when_free(self):
        sql = "SELECT DISTINCT table_id FROM results WHERE guild_id = ? AND rated"
        rated = await self.app.db.rows(sql, self.world.guild.id)
        (voids,) = await self.app.db.row("SELECT count(*) FROM acts")
        if len(rated) > voids:
            (table_id,) = self.chance.choice(rated)
            question = self.person.answer(await self.slash("moderate void", table=table_id))
            await self.promised(("void", table_id), question.buttons["Void it"], question, taps=2)
