"""A simulated person, who knows only what their Discord client shows them."""

from collections.abc import Iterator
from typing import Any

import simcord
from simcord.results import ResponseMessage

_ROW, _BUTTON, _TEXT, _GALLERY = 1, 2, 10, 12
_MENUS = (3, 5, 6, 8)


def _walk(components: list[dict[str, Any]]) -> Iterator[dict[str, Any]]:
    for component in components:
        yield component
        yield from _walk(component.get("components", []))


class Seen:
    """A message as it stood when it was looked at."""

    def __init__(self, env: simcord.Env, stored: Any) -> None:
        self.message = ResponseMessage(env, stored)
        self.id = self.message.id
        self.private = self.message.ephemeral
        parts = list(_walk(stored.components))
        texts = (part["content"] for part in parts if part["type"] == _TEXT)
        self.text = (stored.content or "\n".join(texts)).replace("\ufe0e", "")
        items = [item for part in parts if part["type"] == _GALLERY for item in part["items"]]
        # A classic message has no gallery: its pictures are its attachments.
        pictures = stored.attachments if stored.content else items
        self.alt = "\n".join(picture.get("description") or "" for picture in pictures)
        self.buttons: dict[str, str] = {
            part["label"].replace("\ufe0e", ""): part["custom_id"]
            for part in parts
            if part["type"] == _BUTTON and not part.get("disabled")
        }
        self.rows: list[list[str]] = [
            [button["custom_id"] for button in part["components"]]
            for part in parts
            if part["type"] == _ROW and part["components"][0]["type"] == _BUTTON
        ]
        """Every button's id, disabled ones too."""
        self.menus = {part["custom_id"]: part for part in parts if part["type"] in _MENUS}
        self.files: dict[str, bytes] = {
            each["filename"]: env.backend.cdn.get(each["url"]) or b"" for each in stored.attachments
        }

    @property
    def moves(self) -> dict[str, str]:
        """The bid and card buttons, by label."""
        return {
            label: custom_id
            for label, custom_id in self.buttons.items()
            if custom_id.startswith(("cb:bid:", "cb:play:"))
        }

    def __repr__(self) -> str:
        return f"<{self.text!r} {list(self.buttons)}>"


class Visitor:
    def __init__(self, env: simcord.Env, actor: Any, channel: simcord.ChannelHandle) -> None:
        self.env = env
        self.actor = actor
        self.channel = channel
        self.id: int = actor.id

    def _stored(self) -> list[Any]:
        messages = self.env.backend.messages.get(self.channel.id, {}).values()
        return [each for each in messages if each.visible_to(self.id)]

    def sees(self) -> list[Seen]:
        """The channel, oldest message first."""
        return [Seen(self.env, each) for each in self._stored()]

    def newest(self, label: str) -> Seen:
        """The newest message with this button. Raises LookupError."""
        for stored in reversed(self._stored()):
            if label in (seen := Seen(self.env, stored)).buttons:
                return seen
        raise LookupError(f"no {label!r} button in {self.sees()}")

    def again(self, seen: Seen) -> Seen:
        return Seen(self.env, self.env.backend.get_message(seen.message.channel_id, seen.id))

    def due(self) -> Seen | None:
        """The hand, if it is asking for a move."""
        mine = (Seen(self.env, each) for each in reversed(self._stored()) if each.is_ephemeral)
        return next((seen for seen in mine if seen.moves), None)

    async def slash(self, command: str, /, **options: Any) -> Seen:
        """Run a command, and give the last message of its answer."""
        where = (self.channel,) if self.channel.guild else ()
        return self.answer(await self.actor.slash(*where, command, **options))

    async def tap(self, label: str, on: Seen | None = None) -> Seen:
        """Press a button, and give the answer, or else the message that was pressed."""
        on = on or self.newest(label)
        result = await self.actor.click(on.message, custom_id=self.again(on).buttons[label])
        return self.answer(result, on)

    async def pick(self, on: Seen, action: str, *values: Any) -> Seen:
        """Choose in the menu whose id starts with this action."""
        menu = next(it for it in self.again(on).menus if f"{it}:".startswith(f"cb:{action}:"))
        return self.answer(await self.actor.select(on.message, values, custom_id=menu), on)

    async def fill_in(self, label: str, on: Seen, **values: str) -> Seen:
        """Press a button that opens a form, and send the form."""
        form = await self.actor.click(on.message, custom_id=self.again(on).buttons[label])
        return self.answer(await self.actor.submit_modal(form, values), on)

    async def move(self) -> bool:
        """Bid three or the nearest to it, or play the first legal card. False if nothing is due."""
        hand = self.due()
        if hand:
            nearest = min(hand.moves, key=lambda bid: abs(int(bid) - 3) if bid.isdigit() else 0)
            await self.tap(nearest, hand)
        return hand is not None

    def answer(self, result: simcord.InteractionResult, on: Seen | None = None) -> Seen:
        reply = [result.response, *result.followups][-1] or (on and on.message)
        if not result.acknowledged or not reply:
            raise LookupError("the bot did not answer")
        return Seen(self.env, self.env.backend.get_message(reply.channel_id, reply.id))
