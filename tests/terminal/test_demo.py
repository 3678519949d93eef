"""The browser demo, through the requests that its page makes."""

import random
from contextlib import asynccontextmanager
from itertools import count

import aiohttp

from terminal.demo.browser import served

NAMES = ["Asha", "Bikram", "Chandra", "Dipa"]


def parts(tree):
    if isinstance(tree, dict):
        yield tree
        tree = list(tree.values())
    for child in tree if isinstance(tree, list) else ():
        yield from parts(child)


class Page:
    def __init__(self, session, demo):
        self.session, self.demo = session, demo
        self.requests, self.sequence = count(), 0

    async def ask(self, method, path, body=None):
        async with self.session.request(method, f"/api/{path}", json=body) as response:
            assert response.status == 200
            return await response.json()

    async def open(self):
        self.state = await self.ask("POST", "pages", {})
        self.session.headers["X-Simcord-Context"] = self.state["context"]["id"]

    async def wait(self, seconds):
        await self.demo.pacemaker.advance(seconds)
        self.state = await self.ask("GET", "state")

    async def act(self, kind, **body):
        body |= {
            "kind": kind,
            "protocol_version": 3,
            "sequence": self.sequence + 1,
            "request_id": str(next(self.requests)),
            "generation": self.state["context"]["generation"],
            "bot_generation": self.state["botGeneration"],
            "published_revision": self.state["publishedRevision"],
        }
        receipt = await self.ask("POST", "action", body)
        self.sequence = receipt["expectedSequence"]
        self.state = await self.ask("GET", "state")
        return receipt["settlement"] == "settled"

    def listed(self, kind):
        return {it["name"]: it for it in self.state["demo"][kind]}

    async def be(self, name, channel="call-break"):
        person, place = self.listed("people")[name], self.listed("channels")[channel]
        assert await self.act("viewer", viewer_id=person["id"], channel_id=place["id"])

    async def commands(self):
        return {it["invocation"]: it for it in (await self.ask("GET", "commands"))["entries"]}

    async def slash(self, name, **options):
        it = (await self.commands())[name]
        named = {"command_id": it["commandId"], "schema_fingerprint": it["schemaFingerprint"]}
        assert await self.act("run_command", path=it["path"], options=options, **named)

    def buttons(self, message=None):
        """Those that can be tapped, by label; the newest message's where two share one."""
        messages = [self.state["messages"][it] for it in self.state["timeline"]]
        shown = parts(self.state["messages"][message] if message else messages)
        return {it["label"]: it for it in shown if it.get("type") == 2 and not it.get("disabled")}

    async def tap(self, button):
        key = button["control_key"]
        return await self.act("click", control_key=key, target_id=key.split(":")[1])

    async def seat_four(self):
        await self.slash("callbreak")
        for seat, name in enumerate(NAMES[1:], 2):
            await self.be(name)
            assert await self.tap(self.buttons()[f"Seat {seat}"])
        await self.be("Asha")
        assert await self.tap(self.buttons()["Start"])

    @property
    def on_turn(self):
        (name,) = (name for name, it in self.listed("people").items() if it["due"])
        return name


@asynccontextmanager
async def opened():
    async with served(random.Random(3), port=0) as demo:
        origin, capability = demo.preview.url.split("/#")
        headers = {"X-Simcord-Capability": capability}
        async with aiohttp.ClientSession(origin, headers=headers) as session:
            page = Page(session, demo)
            await page.open()
            yield page


async def test_one_person_plays_four_seats_and_loses_no_turn():
    async with opened() as page:
        await page.seat_four()
        movers = []
        for _ in range(8):
            # Longer than a turn and its time bank.
            await page.wait(150)
            movers.append(page.on_turn)
            await page.be(page.on_turn)
            buttons = page.buttons(page.listed("people")[page.on_turn]["due"]["hand"]).values()
            moves = [it for it in buttons if it["custom_id"].startswith(("cb:bid:", "cb:play:"))]
            assert await page.tap(moves[min(2, len(moves) - 1)])
        assert sorted(movers) == sorted(NAMES * 2)
        view = page.demo.bot.app.tables.views()[-1]
        assert view.game.bids == (3, 3, 3, 3)
        assert not view.stand_ins


async def test_it_opens_on_the_admins_hand_and_the_others_have_no_rights():
    async with opened() as page:
        assert "3" in page.buttons()
        assert "settings" in await page.commands()
        for name in NAMES[1:]:
            await page.be(name)
            assert "3" not in page.buttons()
            assert "settings" not in await page.commands()


async def test_the_bot_can_hand_out_two_ordinary_roles():
    async with opened() as page:
        (guild,) = page.demo.bot.guilds
        assert guild.me.guild_permissions.manage_roles
        ordinary = {
            it.name for it in guild.roles if it.is_assignable() and not it.permissions.value
        }
        assert ordinary == {"Players", "Champion"}


async def test_a_table_in_the_second_channel_stays_there():
    async with opened() as page:
        await page.be("Bikram", "general")
        await page.slash("callbreak")
        await page.be("Dipa")
        assert "Seat 2" not in page.buttons()
        await page.be("Dipa", "general")
        assert await page.tap(page.buttons()["Seat 2"])
        await page.be("Bikram", "general")
        assert await page.tap(page.buttons()["Start"])
        await page.be("Asha")
        await page.wait(10)
        due = page.listed("people")[page.on_turn]["due"]
        assert due["channel"] == page.listed("channels")["general"]["id"]


async def test_a_picture_that_was_just_replaced_is_still_served_to_its_page():
    async with opened() as page:
        before = set(page.state["assets"])
        assert await page.tap(page.buttons()["3"])
        await page.wait(5)
        replaced = before - set(page.state["assets"])
        assert replaced
        for asset in replaced:
            async with page.session.get(f"/api/assets/{asset}") as response:
                assert response.status == 200 and (await response.read()).startswith(b"\x89PNG")
        await page.open()
        async with page.session.get(f"/api/assets/{asset}") as response:
            assert response.status == 404


async def test_a_poll_that_comes_just_after_an_edit_still_has_its_picture():
    async with opened() as page:
        before = set(page.state["assets"])
        for message in page.demo.preview.env.backend.messages[
            int(page.state["channelId"])
        ].values():
            message.attachments = []
        assert before and set((await page.ask("GET", "state"))["assets"]) == before


async def test_a_late_tap_reaches_its_button_unless_that_has_gone():
    async with opened() as page:
        before = page.state
        bid, scores = page.buttons()["3"], page.buttons()["Scores"]
        assert await page.tap(bid)
        await page.wait(5)
        page.state = before
        assert not await page.tap(bid)
        page.state = before
        assert await page.tap(scores)
