"""The stand-in keeps Discord's rules. No bot runs here: the tests make its requests."""

import asyncio
import json

import aiohttp
import pytest

from harness.standin import Link, Person, Player, StandIn, cdn
from harness.standin.payloads import APP_ID, COMPONENTS_V2, EPHEMERAL, PRIVATE_THREAD, SILENT

PICTURE = b"\r\n--not really a picture\r\n\r\n"
BY_NAME = "attachment://hand.png"


def says(text="Hello", flags=0, picture=None, **more):
    parts = [{"type": 10, "content": text}]
    if picture:
        parts.append({"type": 12, "items": [{"media": {"url": picture}}]})
    return {"flags": COMPONENTS_V2 | flags, "components": parts, **more}


def row(custom_id="it"):
    return {"type": 1, "components": [{"type": 2, "label": "Tap", "custom_id": custom_id}]}


def media(message):
    return message["components"][1]["items"][0]["media"]


class Api:
    def __init__(self, discord, session):
        self.discord, self.session = discord, session
        self.asha = Person(discord)
        self.channel = f"/channels/{self.asha.channel_id}/messages"

    async def call(self, method, path, body=None, file=None):
        sent = {"json": body}
        if file:
            sent = {"data": aiohttp.FormData({"payload_json": json.dumps(body)})}
            sent["data"].add_field("files[0]", file, filename="hand.png")
        url = f"{self.discord.url}/api/v10{path}"
        async with self.session.request(method, url, **sent) as self.response:
            return await self.response.json(content_type=None)

    async def asked(self, tapped=None):
        """Asha gives a command, or taps a message."""
        tokens = self.discord.interactions.by_token
        before = len(tokens)
        self.seen = self.asha.tap(tapped, "it") if tapped else self.asha.command("it")
        while len(tokens) == before:  # noqa: ASYNC110
            await asyncio.sleep(0)
        token = list(tokens)[-1]
        self.callback = f"/interactions/1/{token}/callback?with_response=1"
        self.webhook = f"/webhooks/{APP_ID}/{token}"
        self.original = f"{self.webhook}/messages/@original"

    async def answer(self, kind=4, data=None, file=None):
        return await self.call("POST", self.callback, {"type": kind, "data": data or says()}, file)

    async def pictured(self):
        """Posts a picture. Gives its message's path, and its media."""
        posted = await self.call("POST", self.channel, says(picture=BY_NAME), PICTURE)
        return f"{self.channel}/{posted['id']}", media(posted)

    async def shown(self, text):
        screen = self.asha.screen.values()
        return await self.asha.until(lambda: next((it for it in screen if it.text == text), None))


@pytest.fixture
async def api():
    async with StandIn() as discord, aiohttp.ClientSession() as session:
        yield Api(discord, session)


async def test_there_is_one_first_answer(api):
    await api.asked()
    assert (await api.call("POST", api.webhook, says()))["code"] == 10015
    await api.answer()
    assert (await api.answer())["code"] == 40060
    assert await api.seen


async def test_an_upload_counts_against_the_deadline(api):
    api.discord.interactions.deadline, api.discord.link = 0.05, Link(upload=0.1)
    await api.asked()
    assert (await api.answer(4, says(picture="attachment://hand.png"), PICTURE))["code"] == 10062
    assert await api.seen is None
    assert not api.asha.screen


def test_an_upload_takes_time_by_its_size():
    link = Link(delay=0.4, upload=1, upload_rate=1000)
    assert (link.to_discord(0), link.to_discord(2000)) == (0.2, 3.2)


async def test_a_token_dies(api):
    await api.asked()
    await api.answer()
    assert (await api.call("PATCH", api.original, says("Later")))["edited_timestamp"]
    api.discord.interactions.token_life = 0
    assert (await api.call("PATCH", api.original, says()))["code"] == 50027


async def test_an_ephemeral_message_is_for_its_owner_and_its_token(api):
    bikram = Person(api.discord, api.asha.channel_id)
    await api.asked()
    await api.answer(4, says("Cards", EPHEMERAL))
    path = f"/{(await api.shown('Cards')).id}"
    assert not bikram.screen
    assert (await api.call("PATCH", api.channel + path, says()))["code"] == 10008
    await api.asked()
    await api.answer()
    assert (await api.call("PATCH", f"{api.webhook}/messages{path}", says()))["code"] == 10008


async def test_a_deferral_fixes_who_sees_the_answer(api):
    await api.asked()
    await api.answer(5, {"flags": EPHEMERAL})
    await api.call("POST", api.webhook, says("Done"))
    assert (await api.shown("Done")).owner == api.asha.id
    assert len(api.asha.screen) == 1


async def test_an_acknowledged_tap_can_edit_the_tapped_message(api):
    await api.call("POST", api.channel, says("Before"))
    tapped = await api.shown("Before")
    await api.asked(tapped)
    await api.answer(6)
    await api.call("PATCH", api.original, says("After"))
    assert (await api.shown("After")).id == tapped.id


def keeping(picture, text="Kept"):
    listed = [{"id": picture["attachment_id"], "filename": "hand.png"}]
    return says(text, picture=BY_NAME, attachments=listed)


async def test_a_picture_is_kept_as_an_attachment_and_downloaded_once(api):
    path, picture = await api.pictured()
    kept = await api.call("PATCH", path, keeping(picture))
    assert media(kept) == picture and kept["attachments"] == []
    assert (await api.shown("Kept")).pictures
    assert api.asha.public_bytes == len(PICTURE)
    assert (await api.call("PATCH", path, says(picture=BY_NAME, attachments=[])))["code"] == 50035


async def test_only_a_taps_answer_drops_the_files_that_it_does_not_list(api):
    path, picture = await api.pictured()
    assert media(await api.call("PATCH", path, says("Edited", picture=BY_NAME))) == picture
    await api.asked(await api.shown("Edited"))
    assert (await api.answer(7, says(picture=BY_NAME)))["code"] == 50035
    assert media((await api.answer(7, keeping(picture)))["resource"]["message"]) == picture


async def test_keeping_can_be_refused_while_uploads_go_on(api):
    api.discord.faults.refuse_keeping(lambda call: True)
    path, picture = await api.pictured()
    await api.call("PATCH", path, keeping(picture))
    assert api.response.status == 400
    again = await api.call("PATCH", path, says(picture=BY_NAME, attachments=[{"id": 0}]), PICTURE)
    assert media(again)["attachment_id"] != picture["attachment_id"]


@pytest.mark.parametrize("fails", [False, True])
async def test_a_picture_given_by_address_is_blank_until_it_is_fetched(api, fails):
    if fails:
        api.discord.cdn.failing.add(api.asha.channel_id)
    blanks = []
    api.asha.watchers.append(lambda _, message: blanks.append(message.broken_pictures))
    path, picture = await api.pictured()
    await api.call("PATCH", path, says(picture=picture["url"]))
    assert api.response.status == 200
    await api.asha.until(lambda: len(blanks) == 3)
    assert blanks == [0, 1, fails]


async def test_a_late_fetch_overwrites_a_newer_edit(api):
    api.discord.cdn.fetch_seconds, texts = 1, []
    api.asha.watchers.append(lambda _, message: texts.append(message.text))
    path, picture = await api.pictured()
    await api.call("PATCH", path, says("Older", picture=picture["url"]))
    await api.call("PATCH", path, says("Newer"))
    await api.asha.until(lambda: len(texts) == 4)
    assert texts == ["Hello", "Older", "Newer", "Older"]


async def test_a_replaced_picture_is_still_served(api):
    path, picture = await api.pictured()
    await api.call("PATCH", path, says("Replaced", attachments=[]))
    await api.shown("Replaced")
    async with api.session.get(picture["url"]) as served:
        assert await served.read() == PICTURE


def test_replaced_pictures_do_not_pile_up():
    files, data, urls = cdn.Cdn(), bytes(10 * 2**20), []
    for _ in range(5):
        file = files.upload(1, "hand.png", data)
        files.drop([file])
        urls.append(file.url)
    assert [bool(files.get(url)) for url in urls] == [False, False, True, True, True]


@pytest.mark.parametrize(
    "body",
    [
        says("x" * 4001),
        says(picture="attachment://none.png"),
        says(content="Hello"),
        {"content": "x" * 2001},
        {"components": says()["components"]},
        {"components": [{"type": 1, "components": says()["components"]}]},
        {"components": [row(str(number)) for number in range(6)]},
    ],
)
async def test_a_message_that_discord_would_refuse_is_refused(api, body):
    assert (await api.call("POST", api.channel, body))["code"] == 50035


async def test_a_classic_message_has_content_files_and_buttons(api):
    posted = await api.call("POST", api.channel, {"content": "Hi", "components": [row()]}, PICTURE)
    assert [file["filename"] for file in posted["attachments"]] == ["hand.png"]
    shown = await api.shown("Hi")
    assert shown.pictures and api.asha.find("it") == (shown, "it")


async def test_a_classic_message_becomes_the_newer_kind_without_its_content_and_for_good(api):
    path = f"{api.channel}/{(await api.call('POST', api.channel, {'content': 'Hi'}))['id']}"
    assert (await api.call("PATCH", path, says()))["code"] == 50035
    assert (await api.call("PATCH", path, says(content=None)))["flags"] == COMPONENTS_V2
    back = {"content": "Hi", "components": [], "flags": 0}
    assert (await api.call("PATCH", path, back))["code"] == 50035


async def test_only_a_new_public_message_notifies(api):
    call = f"<@{api.asha.id}>"
    posted = await api.call("POST", api.channel, says(call))
    await api.call("PATCH", f"{api.channel}/{posted['id']}", says(call))
    await api.call("POST", api.channel, says(call, allowed_mentions={"parse": []}))
    await api.call("POST", api.channel, says(call, SILENT))
    await api.asked()
    await api.answer(4, says(call, EPHEMERAL))
    await api.call("POST", api.channel, says("Last"))
    await api.shown("Last")
    assert api.asha.mentions == 1


async def test_a_push_shows_only_a_messages_content(api):
    bikram = Person(api.discord, api.asha.channel_id)
    role = api.discord.role(api.asha.channel_id, api.asha.id)
    both = f"<@{api.asha.id}> <@&{role}> Play!"
    for body in (says(both), {"content": both}, {"content": f"<@&{role}>"}):
        await api.call("POST", api.channel, body)
    await api.shown(f"<@&{role}>")
    shown = [(push.channel, push.text) for push in api.asha.pushes]
    assert shown == [("cards", ""), ("cards", both), ("cards", f"<@&{role}>")]
    assert not bikram.pushes


async def test_a_private_thread_notifies_only_its_members(api):
    bikram = Person(api.discord, api.asha.channel_id)
    asked = {"name": "Table 1", "type": PRIVATE_THREAD}
    thread = await api.call("POST", f"/channels/{api.asha.channel_id}/threads", asked)
    await api.call("PUT", f"/channels/{thread['id']}/thread-members/{api.asha.id}")
    call = {"content": f"<@{api.asha.id}> <@{bikram.id}>"}
    await api.call("POST", f"/channels/{thread['id']}/messages", call)
    (push,) = await api.asha.until(lambda: api.asha.pushes)
    assert push.channel == "Table 1" and not bikram.pushes and not api.asha.screen
    api.asha.open_thread(push.message.channel_id)
    assert list(api.asha.screen.values()) == [push.message]


@pytest.mark.parametrize("restarts", [False, True])
async def test_a_dismissed_message_is_gone_for_its_owner_but_not_for_the_bot(api, restarts):
    player = Player(api.asha)
    await api.call("POST", api.channel, says("Table"))
    await api.asked()
    await api.answer(4, {"content": "Cards", "components": [row()], "flags": EPHEMERAL})
    hand = await api.shown("Cards")
    api.asha.restart_app() if restarts else api.asha.dismiss(hand)
    assert (await api.call("PATCH", api.original, {"content": "More"}))["content"] == "More"
    await api.call("POST", api.channel, says("Last"))
    await api.shown("Last")
    assert [message.text for message in api.asha.screen.values()] == ["Table", "Last"]
    assert player.hand is None
    with pytest.raises(ValueError, match="dismissed"):
        api.asha.tap(hand, "it")


async def test_new_threads_can_be_limited_for_minutes(api):
    limit = api.discord.faults.limit_threads(lambda call: True)
    asked = "POST", f"/channels/{api.asha.channel_id}/threads", {"name": "Table 1", "type": 11}
    assert (await api.call(*asked))["retry_after"] > 120
    assert api.response.status == 429
    assert "id" in await api.call("POST", api.channel, says())
    limit.end()
    assert (await api.call(*asked))["name"] == "Table 1"


@pytest.mark.parametrize("bucket", ["channel", "token"])
async def test_the_sixth_request_is_limited(api, bucket):
    limits = api.discord.rest.limits
    limits.token.seconds = limits.channel["POST"].seconds = 600
    await api.asked()
    await api.answer()
    path = api.channel if bucket == "channel" else api.webhook
    for remaining in "43210":
        await api.call("POST", path, says())
        assert api.response.headers["X-RateLimit-Remaining"] == remaining
    assert (await api.call("POST", path, says()))["retry_after"] > 0
    assert api.response.status == 429


async def test_the_global_limit_spares_interactions(api):
    api.discord.rest.limits.overall.seconds = 600
    for channel_id in range(50):
        assert "id" in await api.call("POST", f"/channels/{channel_id}/messages", says())
    assert (await api.call("POST", api.channel, says()))["global"]
    await api.asked()
    await api.answer()
    assert "id" in await api.call("POST", api.webhook, says())


async def test_a_stalled_request_can_land_after_its_sender_gave_up(api):
    stall = api.discord.faults.stall(lambda call: True, 0.2, applied=True)
    sending = asyncio.create_task(api.call("POST", api.channel, says("Late")))
    while not stall.hits:  # noqa: ASYNC110
        await asyncio.sleep(0)
    sending.cancel()
    assert not api.asha.screen
    await api.shown("Late")


@pytest.mark.parametrize("applied", [False, True])
async def test_a_reset_request_may_have_been_applied(api, applied):
    api.discord.faults.reset(lambda call: True, applied=applied)
    with pytest.raises(aiohttp.ClientConnectionError):
        await api.call("POST", api.channel, says())
    await api.call("POST", api.channel, says("Last"))
    await api.shown("Last")
    assert len(api.asha.screen) == 1 + applied


async def test_a_refusal_strikes_only_what_it_is_set_for(api):
    api.discord.faults.refuse(lambda call: call.files, 403, 50013)
    assert (await api.call("POST", api.channel, says(), PICTURE))["code"] == 50013
    assert "id" in await api.call("POST", api.channel, says())
