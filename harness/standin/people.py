"""Someone at a Discord client. They know only what it shows, and it shows things late."""

import asyncio
import secrets
from collections.abc import Callable
from typing import TypeVar

from harness.standin import payloads
from harness.standin.cdn import Avatar
from harness.standin.interactions import COMMAND, TAP, Interaction
from harness.standin.messages import Change, Message
from harness.standin.payloads import Json, Refusal
from harness.standin.server import Push, StandIn, Viewer

T = TypeVar("T")
Answer = asyncio.Future[Interaction | None]
"""Done when the client shows the first answer; None for "This interaction failed"."""
_OPTION_TYPES = {str: 3, int: 4, bool: 5}


class Person:
    def __init__(
        self,
        discord: StandIn,
        channel_id: int | None = None,
        name: str = "Asha",
        user_id: int | None = None,
    ) -> None:
        self.discord = discord
        self.id = user_id or payloads.snowflake()
        self.channel_id = channel_id or discord.channel()
        self.locale, self.permissions = "en-US", "0"
        self.place: Json = {}
        """Fields of their interactions that put them elsewhere than in a plain text channel."""
        self.screen: dict[int, Message] = {}
        """From the top of the chat to the bottom."""
        self.watchers: list[Viewer] = []
        self.private_bytes = self.public_bytes = 0
        self.failures = 0
        self._user = payloads.user(self.id, name)
        self._downloaded: set[int] = set()
        self._dismissed: set[int] = set()
        self._changed = asyncio.Event()
        discord.join(self.channel_id, self.id, self._see)

    @property
    def pushes(self) -> list[Push]:
        return self.discord.pushes.get(self.id, [])

    @property
    def mentions(self) -> int:
        return len(self.pushes)

    def wear(self, avatar: Avatar) -> Avatar:
        self._user["avatar"] = key = secrets.token_hex(16)
        self.discord.cdn.avatars[key] = avatar
        return avatar

    def dismiss(self, message: Message) -> None:
        """It happens on the client alone: the bot is not told, and its edits go on succeeding."""
        if message.owner != self.id:
            raise ValueError("Only an ephemeral message can be dismissed")
        self._see("DELETE", message)
        self._dismissed.add(message.id)

    def restart_app(self) -> None:
        for message in list(self.screen.values()):
            if message.owner is not None:
                self.dismiss(message)

    def open_thread(self, thread_id: int) -> None:
        """Leave the channel for one of its threads, as by tapping a notification from there."""
        thread = self.discord.threads[thread_id]
        if not thread.admits(self.id):
            raise ValueError("They have not been let into that thread")
        for message in list(self.screen.values()):
            self._see("DELETE", message)
        self.channel_id = thread_id
        self.place = {"guild_id": thread.payload["guild_id"], "channel": thread.payload}
        for message in self.discord.messages.in_channel(thread_id):
            if message.owner is None:
                self._see("CREATE", message)

    def command(self, name: str, /, **options: str | int | bool) -> Answer:
        given: list[Json] = [
            {"name": key, "type": _OPTION_TYPES[type(value)], "value": value}
            for key, value in options.items()
        ]
        name, _, inner = name.partition(" ")
        given = [{"name": inner, "type": 1, "options": given}] if inner else given
        return self._ask(COMMAND, {"id": "1", "name": name, "type": 1, "options": given}, None)

    def tap(self, message: Message, custom_id: str) -> Answer:
        return self._ask(TAP, {"custom_id": custom_id, "component_type": 2}, message)

    def pick(self, message: Message, custom_id: str, *values: str) -> Answer:
        data = {"custom_id": custom_id, "component_type": 3, "values": values}
        return self._ask(TAP, data, message)

    def find(self, prefix: str) -> tuple[Message, str] | None:
        """The lowest enabled button whose id begins so, with its message."""
        for message in reversed(self.screen.values()):
            for button in message.buttons:
                if button.enabled and button.id.startswith(prefix):
                    return message, button.id
        return None

    async def press(self, prefix: str) -> Interaction | None:
        """Wait for such a button, and tap it."""
        return await self.tap(*await self.until(lambda: self.find(prefix)))

    async def until(self, found: Callable[[], T | None], seconds: float | None = 30) -> T:
        """Watch the screen until `found` gives something. Raises TimeoutError."""
        async with asyncio.timeout(seconds):
            while not (result := found()):
                self._changed.clear()
                await self._changed.wait()
        return result

    def _see(self, change: Change, message: Message) -> None:
        # A message from elsewhere wakes `until` too, as it may have come with a notification.
        self._changed.set()
        if message.channel_id != self.channel_id or message.id in self._dismissed:
            return
        if change == "DELETE":
            self.screen.pop(message.id, None)
        else:
            self.screen[message.id] = message
            self._download(message)
        for watcher in self.watchers:
            watcher(change, message)

    def _download(self, message: Message) -> None:
        for picture in message.pictures:
            if picture.id not in self._downloaded:
                self._downloaded.add(picture.id)
                if message.owner is None:
                    self.public_bytes += len(picture.data)
                else:
                    self.private_bytes += len(picture.data)

    def _ask(self, kind: int, data: Json, message: Message | None) -> Answer:
        if message and message.id in self._dismissed:
            raise ValueError("A message that was dismissed cannot be tapped")
        loop, discord = asyncio.get_running_loop(), self.discord
        answer: Answer = loop.create_future()
        delay = discord.link_of(self.channel_id).to_person

        def settle(result: Interaction | None) -> None:
            timer.cancel()
            if not answer.done():
                self.failures += result is None
                answer.set_result(result)

        def answered(asked: Interaction) -> None:
            loop.call_later(delay, settle, asked)

        def arrive() -> None:
            try:
                # The bot is sent the message as Discord has it, which may be newer than ours.
                tapped = discord.messages.get(self.channel_id, message.id) if message else None
            except Refusal:
                settle(None)
                return
            tapped_id = tapped.id if tapped else None
            asked = Interaction(kind, self._user, self.channel_id, tapped_id, answered)
            asked.permissions = self.permissions
            discord.interactions.by_token[asked.token] = asked
            payload = asked.payload(data, self.locale, tapped) | self.place
            discord.gateway.dispatch("INTERACTION_CREATE", payload)

        timer = loop.call_later(discord.interactions.deadline + 2 * delay, settle, None)
        loop.call_later(delay, arrive)
        return answer
