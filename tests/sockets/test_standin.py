"""The stand-in keeps Discord's rules. No bot runs here: the tests make its requests."""

import asyncio
import json

import aiohttp
import pytest

from harness.standin import Link, Person, StandIn
from harness.standin.payloads import APP_ID, COMPONENTS_V2, EPHEMERAL

PICTURE = b"\r\n--not really a picture\r\n\r\n"


def says(text="Hello", flags=0, picture=None, **more):
    parts = [{"type": 10, "content": text}]
    if picture:
        parts.append({"type": 12, "items": [{"media": {"url": picture}}]})
    return {"flags": COMPONENTS_V2 | flags, "components": parts, **more}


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
        self.callback = f"/interactions/1/{token}/callback"
        self.webhook = f"/webhooks/{APP_ID}/{token}"
        self.original = f"{self.webhook}/messages/@original"

    async def answer(self, kind=4, data=None, file=None):
        return await self.call("POST", self.callback, {"type": kind, "data": data or says()}, file)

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


async def test_a_picture_is_kept_by_its_address_and_downloaded_once(api):
    posted = await api.call("POST", api.channel, says(picture="attachment://hand.png"), PICTURE)
    url, path = media(posted)["url"], f"{api.channel}/{posted['id']}"
    async with api.session.get(url) as served:
        assert await served.read() == PICTURE
    kept = await api.call("PATCH", path, says("Kept", picture=url))
    assert media(kept)["attachment_id"] == media(posted)["attachment_id"]
    assert (await api.shown("Kept")).pictures
    await api.call("PATCH", path, says("Dropped", picture=url, attachments=[]))
    assert (await api.shown("Dropped")).broken_pictures == 1
    assert api.asha.public_bytes == len(PICTURE)


@pytest.mark.parametrize(
    "body", [says("x" * 4001), says(picture="attachment://none.png"), says(content="Hello")]
)
async def test_a_message_that_discord_would_refuse_is_refused(api, body):
    assert (await api.call("POST", api.channel, body))["code"] == 50035


async def test_only_a_new_public_message_notifies(api):
    call = f"<@{api.asha.id}>"
    posted = await api.call("POST", api.channel, says(call))
    await api.call("PATCH", f"{api.channel}/{posted['id']}", says(call))
    await api.call("POST", api.channel, says(call, allowed_mentions={"parse": []}))
    await api.call("POST", api.channel, says("Last"))
    await api.shown("Last")
    assert api.asha.mentions == 1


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
