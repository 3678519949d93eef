"""Turns a screen into what discord.py sends, drawing its pictures on the way."""

import asyncio
import hashlib
import io
import time
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import Any, NamedTuple

import discord
from discord import ui

from cogs.kit.fit import cut, fit_text
from cogs.screens.parts import Block, Button, Download, Form, Menu, Picture, Row, Screen
from engine.app.load import DRAW_THREADS, Load, Shedding
from renderers import EXTENSION, draw_hand, draw_table
from words.length import ALT_LIMIT, clip

_Type = discord.ComponentType
_LABEL_LIMIT = 80
_CHOICE_LIMIT = 100
_TITLE_LIMIT = 45
# As emoji, the black suits vanish on the dark theme.
_AS_TEXT = "\ufe0e"
# These take a millisecond, which is less than a thread would wait for the interpreter's lock.
_QUICK = (draw_hand, draw_table)


Component = dict[str, Any]


class _Layout(ui.LayoutView):
    """Components as Discord takes them. discord.py's own items cost several times as much to
    build, and refer back to their view, which leaves every one of them to the cycle collector."""

    def __init__(self, components: list[Component]) -> None:
        super().__init__(timeout=None)
        self._components = components
        # Taps are routed by id, so discord.py has nothing to remember about a view.
        self.stop()

    def to_components(self) -> list[Component]:
        return self._components

    def has_components_v2(self) -> bool:
        return True


class Painted(NamedTuple):
    view: ui.LayoutView
    files: list[discord.File]
    mentions: discord.AllowedMentions
    keeps_files: bool

    @property
    def as_new(self) -> dict[str, Any]:
        return {"view": self.view, "files": self.files, "allowed_mentions": self.mentions}

    @property
    def as_edit(self) -> dict[str, Any]:
        # Mentions are parsed again on each edit. A list of attachments drops those not in it.
        files = {} if self.keeps_files else {"attachments": self.files}
        return {"view": self.view, "allowed_mentions": self.mentions, **files}


class Painter:
    def __init__(self, load: Load) -> None:
        self._load = load
        self._threads = ThreadPoolExecutor(DRAW_THREADS, thread_name_prefix="pictures")
        self._queued = 0

    def close(self) -> None:
        self._threads.shutdown(wait=False, cancel_futures=True)

    async def paint(self, screen: Screen, kept: Sequence[str] = ()) -> Painted:
        """`kept` has an address for each picture, if the message has them already."""
        files: list[discord.File] = []
        blocks = (screen.in_words() if not kept and self.withholds(screen) else screen).blocks
        urls = iter(kept)
        parts = [await self._item(it, files, urls) for it in fit_text([*map(_plain, blocks)])]
        if screen.key:
            parts[0]["id"] = mark_of(screen.key)
        users = [discord.Object(user_id) for user_id in screen.mentions]
        roles = [discord.Object(screen.role)] if screen.role else []
        mentions = discord.AllowedMentions(
            everyone=False, users=users or False, roles=roles or False, replied_user=False
        )
        return Painted(_Layout(parts), files, mentions, bool(kept))

    def withholds(self, screen: Screen) -> bool:
        """Whether its pictures give way to words. Each hand asks the load for itself."""
        if all(picture.draw is draw_hand for picture in screen.pictures):
            return False
        return self._load.sheds(Shedding.THINKING) or self._load.is_swamped(self._queued)

    async def _draw(self, picture: Picture) -> bytes:
        if picture.draw in _QUICK:
            began, data = time.thread_time(), picture.draw(*picture.args)
            self._load.drew(time.thread_time() - began)
            return data
        self._queued += 1
        try:
            loop = asyncio.get_running_loop()
            return await loop.run_in_executor(self._threads, picture.draw, *picture.args)
        finally:
            self._queued -= 1

    async def _item(
        self, block: Block, files: list[discord.File], kept: Iterator[str]
    ) -> Component:
        if isinstance(block, Picture):
            if (url := next(kept, None)) is None:
                name = f"picture{len(files)}.{EXTENSION.lstrip('.')}"
                files.append(discord.File(io.BytesIO(await self._draw(block)), name))
                url = files[-1].uri
            item = {"media": {"url": url}, "description": cut(block.alt, ALT_LIMIT)}
            return {"type": _Type.media_gallery.value, "items": [item]}
        if isinstance(block, Download):
            files.append(discord.File(io.BytesIO(block.data), block.name))
            return {"type": _Type.file.value, "file": {"url": files[-1].uri}}
        if isinstance(block, Row):
            return {"type": _Type.action_row.value, "components": [*map(_button, block.buttons)]}
        if isinstance(block, Menu):
            return {
                "type": _Type.action_row.value,
                "components": [_menu(block).to_component_dict()],
            }
        return {"type": _Type.text_display.value, "content": block}


def mark_of(key: str) -> int:
    """The id of a post's first component, which nobody sees and Discord keeps.

    It fits 31 bits, and is clear of the small ids that Discord gives the others.
    """
    return int.from_bytes(hashlib.sha256(key.encode()).digest()[:4]) >> 2 | 1 << 30


def _plain(block: Block) -> Block:
    if isinstance(block, str):
        return block.replace("♠", f"♠{_AS_TEXT}").replace("♣", f"♣{_AS_TEXT}")
    return block


def modal_of(form: Form) -> ui.Modal:
    modal = ui.Modal(title=clip(form.title, _TITLE_LIMIT), custom_id=form.id)
    for it in form.fields:
        box: ui.TextInput[Any] = ui.TextInput(
            custom_id=it.id,
            style=discord.TextStyle.paragraph if it.takes_lines else discord.TextStyle.short,
            default=it.value or None,
            required=it.required,
            max_length=it.limit,
        )
        modal.add_item(
            ui.Label(
                text=clip(it.label, _TITLE_LIMIT),
                description=clip(it.hint, _CHOICE_LIMIT),
                component=box,
            )
        )
    modal.stop()
    return modal


def _button(button: Button) -> Component:
    return {
        "type": _Type.button.value,
        "style": discord.ButtonStyle[button.style].value,
        "label": clip(button.label, _LABEL_LIMIT),
        "custom_id": button.id,
        "disabled": button.disabled,
    }


def _menu(menu: Menu) -> ui.Item[Any]:
    common: dict[str, Any] = {
        "custom_id": menu.id,
        "placeholder": clip(menu.prompt, _CHOICE_LIMIT),
        "min_values": menu.least,
        "max_values": menu.most,
    }
    if menu.picks == "users":
        return ui.UserSelect(**common)
    chosen = [discord.Object(int(it.value)) for it in menu.choices if menu.picks != "choices"]
    if menu.picks == "roles":
        return ui.RoleSelect(default_values=chosen, **common)
    if menu.picks == "channels":
        kinds = discord.ChannelType
        return ui.ChannelSelect(
            channel_types=[kinds.text, kinds.news, kinds.forum, kinds.voice],
            default_values=chosen,
            **common,
        )
    options = [
        discord.SelectOption(
            label=clip(one.label, _CHOICE_LIMIT), value=one.value, default=one.chosen
        )
        for one in menu.choices
    ]
    return ui.Select(options=options, **common)
