"""A stand-in for Discord's network, and the people on it, light enough for a thousand tables.

SimCord checks and keeps every message, which costs more than the bot does. This one only answers
and counts. The bot, discord.py's parsing and serialising, the pictures and the database are real.
"""

import asyncio
import itertools
import json
import random
import time
from collections import Counter, defaultdict

import discord
from discord.webhook.async_ import AsyncWebhookAdapter, async_context

APP = "1"
LATENCY = 0.05
_EVERYTHING = str(discord.Permissions.all().value)


def _user(user_id):
    return {
        "id": str(user_id),
        "username": f"Player {user_id}",
        "discriminator": "0",
        "avatar": None,
    }


class Tally:
    def __init__(self):
        self.replies, self.lags = [], []
        self.deferred = self.pictures = self.hands = 0
        self.requests, self.bytes = Counter(), Counter()
        self.by_second, self.by_channel = Counter(), defaultdict(Counter)
        self.own_cpu = 0.0


class Crowd(AsyncWebhookAdapter):
    """People tap about `think` seconds after their turn shows. Each table has its own channel."""

    def __init__(self, bot, think, latency=LATENCY):
        super().__init__()
        self.bot, self.think, self.latency = bot, think, latency
        self.tally, self.chance = Tally(), random.Random(1)
        self.playing = True
        self._ids = itertools.count(1)
        self._asked = {}
        self._about_to_tap = set()

    async def connect(self):
        self.bot.http.request = self._channel_request
        async_context.set(self)
        await self.bot._async_setup_hook()
        state = self.bot._connection
        state.user, state.application_id = (
            discord.ClientUser(state=state, data=_user(APP)),
            int(APP),
        )
        await self.bot.setup_hook()
        self.bot.app.go_online()

    def snowflake(self):
        return discord.utils.time_snowflake(discord.utils.utcnow()) + next(self._ids) % 2**22

    def send(self, user_id, channel_id, data, components=None, due=None):
        """Deliver a command, or with `components` a tap on a private message that has them."""
        began, number = time.thread_time(), self.snowflake()
        token = f"{user_id}-{channel_id}-{number}"
        payload = {
            "id": str(number),
            "application_id": APP,
            "type": 2 if components is None else 3,
            "token": token,
            "version": 1,
            "data": data,
            "guild_id": str(channel_id),
            "channel_id": str(channel_id),
            "channel": {"id": str(channel_id), "type": 0, "name": "cards", "position": 0},
            "member": {
                "user": _user(user_id),
                "roles": [],
                "joined_at": None,
                "flags": 0,
                "permissions": "0",
            },
            "app_permissions": _EVERYTHING,
            "locale": "en-US",
            "attachment_size_limit": 10 * 2**20,
        }
        if components is not None:
            payload["message"] = self._message(channel_id, components, flags=1 << 15 | 64)
        self._asked[token] = due or time.perf_counter()
        self.tally.own_cpu += time.thread_time() - began
        self.bot._connection.parse_interaction_create(payload)

    def command(self, user_id, channel_id, name, **options):
        given = [{"name": key, "type": 4, "value": value} for key, value in options.items()]
        self.send(user_id, channel_id, {"id": "1", "name": name, "type": 1, "options": given})

    def tap(self, user_id, channel_id, custom_id, components=(), due=None):
        self.send(
            user_id,
            channel_id,
            {"custom_id": custom_id, "component_type": 2},
            list(components),
            due,
        )

    @property
    def unanswered(self):
        return len(self._asked)

    def _message(self, channel_id, components, flags=1 << 15):
        return {
            "id": str(self.snowflake()),
            "channel_id": str(channel_id),
            "author": _user(APP),
            "content": "",
            "timestamp": "2026-01-01T00:00:00+00:00",
            "edited_timestamp": None,
            "tts": False,
            "mentions": [],
            "mention_everyone": False,
            "mention_roles": [],
            "attachments": [],
            "embeds": [],
            "pinned": False,
            "type": 0,
            "flags": flags,
            "components": components,
        }

    def _count(self, bucket, body, form, files):
        text = next((part["value"] for part in form or () if part["name"] == "payload_json"), None)
        self.tally.requests[bucket] += 1
        self.tally.bytes[bucket] += len(text or json.dumps(body)) + sum(
            it.fp.getbuffer().nbytes for it in files or ()
        )
        return json.loads(text) if text else body or {}

    async def _channel_request(self, route, *, files=None, form=None, **options):
        began, second = time.thread_time(), int(time.perf_counter())
        body = self._count(f"channel {route.method}", options.get("json"), form, files)
        self.tally.by_second[second] += 1
        self.tally.by_channel[route.channel_id][second // 5] += 1
        reply = (
            self._message(route.channel_id, body.get("components", [])) if route.channel_id else []
        )
        self.tally.own_cpu += time.thread_time() - began
        await asyncio.sleep(self.latency)
        return reply

    async def request(
        self, route, session, *, payload=None, multipart=None, files=None, **_options
    ):
        began, token = time.thread_time(), route.webhook_token
        user_id, channel_id, number = map(int, token.split("-"))
        first = route.path.endswith("/callback")
        body = self._count(
            "interaction answer" if first else "interaction edit", payload, multipart, files
        )
        components = ((body.get("data") or {}) if first else body).get("components", [])
        if first:
            self.tally.replies.append(time.perf_counter() - self._asked.pop(token))
            self.tally.deferred += not components
        self._look(user_id, channel_id, components, bool(files))
        reply = self._message(channel_id, components)
        if first:
            reply = {
                "interaction": {"id": str(number), "type": 3, "response_message_id": reply["id"]}
            }
        self.tally.own_cpu += time.thread_time() - began
        await asyncio.sleep(self.latency)
        return reply

    def _look(self, user_id, channel_id, components, has_picture):
        ids = (it.get("custom_id", "") for row in components for it in row.get("components", ()))
        moves = [it for it in ids if it.startswith(("cb:bid", "cb:play"))]
        if not moves or user_id in self._about_to_tap:
            return
        self.tally.hands += 1
        self.tally.pictures += has_picture
        self._about_to_tap.add(user_id)
        wait = self.think * self.chance.uniform(0.5, 1.5)
        # Timed from when the tap was due, so that a stalled loop cannot hide its own delay.
        move = (
            user_id,
            channel_id,
            moves[min(2, len(moves) - 1)],
            components,
            time.perf_counter() + wait,
        )
        asyncio.get_running_loop().call_later(wait, self._move, move)

    def _move(self, move):
        self._about_to_tap.discard(move[0])
        if self.playing:
            self.tap(*move)
