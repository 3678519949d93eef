"""Turns a frame into what discord.py sends, and reads a message's pictures back."""

import hashlib
import io
import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import count
from typing import Any, NamedTuple, get_args
from urllib.parse import urlsplit

import discord
from discord import ui

from cogs.delivery.discord_insides import Attachment, Json, Layout
from cogs.delivery.fit import cut, fit_content, fit_text
from cogs.delivery.frames import Frame
from cogs.delivery.pictures import Pictures
from cogs.screens.parts import Block, Button, Download, Form, Menu, Picture, Row, Screen, Style
from words.length import ALT_LIMIT, clip

_Type = discord.ComponentType
_ROW, _BUTTON, _TEXT = _Type.action_row.value, _Type.button.value, _Type.text_display.value
_STYLES = {name: discord.ButtonStyle[name].value for name in get_args(Style)}
_TIMESTAMP = re.compile(r"<t:\d+(:\w)?>")
_LABEL_LIMIT = 80
_CHOICE_LIMIT = 100
_TITLE_LIMIT = 45
# As emoji, the black suits vanish on the dark theme.
_AS_TEXT = "\ufe0e"


class Parts(NamedTuple):
    content: str | None
    view: Layout
    files: list[discord.File]
    kept: list[Attachment]
    mentions: discord.AllowedMentions

    @property
    def as_new(self) -> Json:
        return self._common | {"files": self.files}

    @property
    def as_edit(self) -> Json:
        """A file that is not listed is dropped."""
        return self._common | {"attachments": [*self.kept, *self.files]}

    @property
    def _common(self) -> Json:
        # Mentions are parsed again on each edit, and a ping's content has to be cleared.
        return {"content": self.content, "view": self.view, "allowed_mentions": self.mentions}


async def parts_of(frame: Frame, pictures: Pictures) -> Parts:
    """A ping is a classic message, since the newer kind makes a notification with no text."""
    screen, files = frame.screen, []
    kept = [old.attachment for old in frame.kept if old]
    names = (f"picture{number}." for number in count())
    free = (name for name in names if not any(old.name.startswith(name) for old in kept))
    stays = iter(frame.kept)
    blocks, components = [*map(_plain, screen.blocks)], []
    for block in blocks if screen.is_ping else fit_text(blocks):
        if isinstance(block, Picture):
            alt = cut(block.alt, ALT_LIMIT)
            if old := next(stays, None):
                name = old.attachment.name
            else:
                drawn, extension = await pictures.draw(block)
                name, data = next(free) + extension, io.BytesIO(drawn)
                files.append(discord.File(data, name, description=alt if screen.is_ping else None))
            item = {"media": {"url": f"attachment://{name}"}, "description": alt}
            components.append({"type": _Type.media_gallery.value, "items": [item]})
        elif isinstance(block, Download):
            files.append(discord.File(io.BytesIO(block.data), block.name))
            components.append({"type": _Type.file.value, "file": {"url": files[-1].uri}})
        else:
            components.append(_component(block))
    content = None
    if screen.is_ping:
        content = _content(screen)
        components = [part for part in components if part["type"] == _ROW]
    elif screen.key:
        components[0]["id"] = mark_of(screen)
    users = [discord.Object(user_id) for user_id in screen.mentions]
    roles = [discord.Object(screen.role)] if screen.role else []
    mentions = discord.AllowedMentions(
        everyone=False, users=users or False, roles=roles or False, replied_user=False
    )
    return Parts(content, Layout(components, is_classic=screen.is_ping), files, kept, mentions)


def _component(block: str | Row | Menu) -> Json:
    if isinstance(block, str):
        return {"type": _TEXT, "content": block}
    if isinstance(block, Row):
        return {"type": _ROW, "components": [*map(_button, block.buttons)]}
    return {"type": _ROW, "components": [_menu_with(*block[1:]) | {"custom_id": block.id}]}


@lru_cache(maxsize=256)
def _menu_with(*all_but_id: Any) -> Json:
    """Every hand has the same menu, in every frame."""
    return dict(_menu(Menu("", *all_but_id)).to_component_dict())


def pictures_in(message: discord.Message | Json | None) -> tuple[Attachment, ...]:
    """The files of a Components V2 message are named only in its components."""
    return tuple(
        Attachment(int(number), urlsplit(url).path.rpartition("/")[2])
        for number, url in _media_in(message)
        if number
    )


def _media_in(message: discord.Message | Json | None) -> Iterator[tuple[int | None, str]]:
    if isinstance(message, dict):
        for part in message["components"]:
            for item in part.get("items", ()):
                yield item["media"].get("attachment_id"), item["media"]["url"]
        return
    for gallery in message.components if message else ():
        if isinstance(gallery, discord.MediaGalleryComponent):
            yield from ((item.media.attachment_id, item.media.url) for item in gallery.items)


def mark_of(screen: Screen) -> int:
    """What a post is known by when it is looked for. Nobody sees it, and Discord keeps it.

    It is the id of the first component. A ping's components keep no ids, so its words serve.
    """
    if not screen.is_ping:
        return _number(screen.key or "")
    rows = [_component(block) for block in screen.blocks if isinstance(block, Row | Menu)]
    return mark_in({"content": _content(screen), "components": rows})


def mark_in(message: Json) -> int:
    rows = message.get("components") or [{}]
    if not message.get("content"):
        return int(rows[0].get("id", 0))
    ids = [part.get("custom_id") for row in rows for part in row.get("components", ())]
    # A deadline may have moved since.
    return _number(f"{_TIMESTAMP.sub('', message['content']).strip()} {ids}")


def _number(text: str) -> int:
    """It fits 31 bits, and is clear of the small ids that Discord gives other components."""
    return int.from_bytes(hashlib.sha256(text.encode()).digest()[:4]) >> 2 | 1 << 30


def _content(screen: Screen) -> str:
    return fit_content([block for block in map(_plain, screen.blocks) if isinstance(block, str)])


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


def _button(button: Button) -> Json:
    return {
        "type": _BUTTON,
        "style": _STYLES[button.style],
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
