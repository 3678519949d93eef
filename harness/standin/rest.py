"""The routes for messages. A request meets the link, the faults and the limits, in that order."""

import asyncio
from collections.abc import Awaitable, Callable, Mapping

from aiohttp import web
from cachetools import TTLCache

from harness.standin.faults import Call, Faults, Kind
from harness.standin.interactions import Interactions
from harness.standin.limits import Limits, Verdict
from harness.standin.link import Link
from harness.standin.messages import Message, Messages
from harness.standin.payloads import Json, Refusal
from harness.standin.threads import Threads
from harness.standin.wire import parse, reply

Path = Mapping[str, str]
Effect = Callable[[Call, Path], Json | None]


class Rest:
    def __init__(
        self,
        messages: Messages,
        interactions: Interactions,
        threads: Threads,
        link_of: Callable[[int], Link],
    ) -> None:
        self.faults, self.limits = Faults(), Limits()
        self.watchers: list[Callable[[Call], None]] = []
        """Told of each request once its outcome is known."""
        self._messages, self._interactions, self._link_of = messages, interactions, link_of
        self._threads = threads
        self._nonces: TTLCache[tuple[int, str], Json] = TTLCache(10_000, 120)

    def routes(self) -> list[web.RouteDef]:
        webhook, channel = "/webhooks/{app}/{token}", "/channels/{channel}/messages"
        table: list[tuple[str, str, Kind, Effect]] = [
            ("POST", "/interactions/{id}/{token}/callback", "answer", self._answer),
            ("POST", webhook, "webhook", self._follow_up),
            ("*", webhook + "/messages/{message}", "webhook", self._by_token),
            ("POST", channel, "channel", self._post),
            ("GET", channel + "/{message}", "channel", self._in_channel),
            ("PATCH", channel + "/{message}", "channel", self._in_channel),
            ("DELETE", channel + "/{message}", "channel", self._in_channel),
            ("POST", "/channels/{channel}/threads", "thread", self._new_thread),
            ("PUT", "/channels/{channel}/thread-members/{user}", "thread", self._let_in),
        ]
        return [
            web.route(method, f"/api/v10{path}", self._handler(kind, effect))
            for method, path, kind, effect in table
        ]

    def _handler(
        self, kind: Kind, effect: Effect
    ) -> Callable[[web.Request], Awaitable[web.Response]]:
        async def handle(request: web.Request) -> web.Response:
            try:
                raw = await request.read()
            except ConnectionError:  # The bot was killed part-way.
                return reply(None)
            path = request.match_info
            asked = self._interactions.by_token.get(path.get("token", ""))
            channel_id = asked.channel_id if asked else int(path.get("channel", 0))
            body, files = parse(request.headers.get("Content-Type", ""), raw)
            user_id = asked.user_id if asked else None
            call = Call(kind, request.method, channel_id, user_id, body, files, len(raw))
            call.wants_reply = kind != "answer" or "with_response" in request.query
            call.age = call.at - asked.at if asked else 0
            response = await self._carry(call, path, effect)
            if response is None and request.transport:
                request.transport.abort()
            return reply(None) if response is None else response

        return handle

    async def _carry(self, call: Call, path: Path, effect: Effect) -> web.Response | None:
        """None if the connection is to be reset."""
        link, fault = self._link_of(call.channel_id), self.faults.striking(call)
        uploading = sum(map(len, call.files.values()))
        await asyncio.sleep(link.to_discord(uploading) + (fault.seconds if fault else 0))
        response = None
        if fault and fault.refusal:
            response = _refused(call, fault.refusal, {})
        elif fault and fault.limited_until:
            left = round(fault.limited_until - call.at, 3)
            response = _limited(Verdict(False, left, {"X-RateLimit-Scope": "shared"}))
        elif fault is None or fault.applied:
            response = self._apply(call, path, effect)
        if fault and fault.resets:
            response = None
        call.status = 0 if response is None else response.status
        for watcher in self.watchers:
            watcher(call)
        await asyncio.sleep(link.to_bot)
        return response

    def _apply(self, call: Call, path: Path, effect: Effect) -> web.Response:
        verdict = Verdict(True, 0, {})
        if call.kind == "channel":
            verdict = self.limits.for_channel(call.method, call.channel_id)
        elif call.kind == "thread":
            # Their own limit is not published, so it is a fault that a test switches on.
            verdict = self.limits.overall.take()
        elif call.kind == "webhook":
            verdict = self.limits.token.take(path["token"])
        if not verdict.allowed:
            return _limited(verdict)
        try:
            return reply(effect(call, path), headers=verdict.headers)
        except Refusal as refusal:
            return _refused(call, refusal, verdict.headers)

    def _answer(self, call: Call, path: Path) -> Json | None:
        answer = self._interactions.answer(path["token"], call.body, call.files)
        return answer if call.wants_reply else None

    def _follow_up(self, call: Call, path: Path) -> Json:
        return self._interactions.follow_up(path["token"], call.body, call.files).payload()

    def _by_token(self, call: Call, path: Path) -> Json | None:
        return self._change(call, self._interactions.message(path["token"], path["message"]))

    def _post(self, call: Call, _path: Path) -> Json:
        key = call.channel_id, str(call.body.get("nonce"))
        if call.body.get("enforce_nonce") and key in self._nonces:
            return self._nonces[key]
        posted = self._messages.post(call.channel_id, call.body, call.files).payload()
        if "nonce" in call.body:
            self._nonces[key] = posted
        return posted

    def _in_channel(self, call: Call, path: Path) -> Json | None:
        message = self._messages.get(call.channel_id, int(path["message"]))
        if message.owner is not None:
            raise Refusal(404, 10008, "Unknown Message")
        return self._change(call, message)

    def _change(self, call: Call, message: Message) -> Json | None:
        if call.method == "DELETE":
            self._messages.delete(message)
            return None
        if call.method == "PATCH":
            message = self._messages.edit(message, call.body, call.files)
        return message.payload()

    def _new_thread(self, call: Call, _path: Path) -> Json:
        return self._threads.start(call.channel_id, call.body)

    def _let_in(self, call: Call, path: Path) -> None:
        self._threads.let_in(call.channel_id, int(path["user"]))


def _limited(verdict: Verdict) -> web.Response:
    body = {
        "message": "You are being rate limited.",
        "retry_after": verdict.retry_after,
        "global": "X-RateLimit-Global" in verdict.headers,
    }
    # Without Via, discord.py takes it for a ban by Cloudflare.
    return reply(body, 429, verdict.headers | {"Via": "1.1 google"})


def _refused(call: Call, refusal: Refusal, headers: dict[str, str]) -> web.Response:
    call.code = refusal.code
    body: Json = {"code": refusal.code, "message": str(refusal)}
    return reply(
        body | {"errors": refusal.errors} if refusal.errors else body, refusal.status, headers
    )
