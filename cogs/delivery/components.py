"""Turns a frame into what is sent to Discord."""

import hashlib
import io
import re
from functools import lru_cache
from itertools import count
from typing import Any, NamedTuple, get_args

import discord
from discord import ui

from cogs.delivery.discord_insides import Attachment, Json, Layout
from cogs.delivery.fit import cut, fit_content, fit_text
from cogs.delivery.frames import Frame
from cogs.delivery.pictures import Pictures
from cogs.delivery.token_requests import Drawing, File
from cogs.screens.parts import Block, Button, Download, Form, Menu, Picture, Row, Screen, Style
from renderers import EXTENSION
from words.length import ALT_LIMIT, clip

_Type = discord.ComponentType
_ROW, _BUTTON, _TEXT = _Type.action_row.value, _Type.button.value, _Type.text_display.value
_STYLES = {name: discord.ButtonStyle[name].value for name in get_args(Style)}
_IS_COMPONENTS_V2 = discord.MessageFlags(components_v2=True).value
_TIMESTAMP = re.compile(r"<t:\d+(:\w)?>")
_LABEL_LIMIT = 80
_CHOICE_LIMIT = 100
_TITLE_LIMIT = 45
# As emoji, the black suits vanish on the dark theme.
_AS_TEXT = "\ufe0e"


class Parts(NamedTuple):
    screen: Screen
    content: str | None
    components: list[Json]
    files: tuple[File, ...]
    kept: list[Attachment]

    @property
    def _notified(self) -> dict[str, list[int]]:
        """The only ones whom a post or an edit may notify."""
        role = self.screen.role
        return {"users": [*self.screen.mentions], "roles": [role] if role else []}

    @property
    def edit(self) -> Json:
        """A file that is not listed is dropped, and mentions are parsed again on each edit."""
        new = (
            {"id": at, "filename": it.name}
            | ({"description": it.description} if it.description else {})
            for at, it in enumerate(self.files)
        )
        named = {kind: ids for kind, ids in self._notified.items() if ids}
        return {
            "content": self.content,
            "components": self.components,
            "attachments": [*(it.to_dict() for it in self.kept), *new],
            "allowed_mentions": {"parse": [], **named},
        } | ({} if self.screen.is_ping else {"flags": _IS_COMPONENTS_V2})

    @property
    def uploads(self) -> dict[str, bytes]:
        return {it.name: it.data for it in self.files if isinstance(it.data, bytes)}

    @property
    def as_new(self) -> Json:
        """For discord.py's own ways to send."""
        notified, uploads = self._notified, self.uploads
        mentions = discord.AllowedMentions(
            everyone=False,
            users=[*map(discord.Object, notified["users"])] or False,
            roles=[*map(discord.Object, notified["roles"])] or False,
            replied_user=False,
        )
        return {
            "content": self.content,
            "view": Layout(self.components, is_classic=self.screen.is_ping),
            "allowed_mentions": mentions,
            "files": [
                discord.File(io.BytesIO(uploads[it.name]), it.name, description=it.description)
                for it in self.files
            ],
        }


async def parts_of(frame: Frame, pictures: Pictures, *, draws_later: bool = False) -> Parts:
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
                data: bytes | Drawing
                if draws_later and pictures.is_quick(block):
                    data, extension = Drawing(block.draw, block.args), EXTENSION
                else:
                    data, extension = await pictures.draw(block)
                name = next(free) + extension
                files.append(File(name, data, alt if screen.is_ping else None))
            item = {"media": {"url": f"attachment://{name}"}, "description": alt}
            components.append({"type": _Type.media_gallery.value, "items": [item]})
        elif isinstance(block, Download):
            files.append(File(block.name, block.data))
            file = {"url": f"attachment://{block.name}"}
            components.append({"type": _Type.file.value, "file": file})
        else:
            components.append(_component(block))
    content = None
    if screen.is_ping:
        content = _content(screen)
        components = [part for part in components if part["type"] == _ROW]
    elif screen.key:
        components[0]["id"] = mark_of(screen)
    return Parts(screen, content, components, tuple(files), kept)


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
