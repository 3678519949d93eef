"""A feature's slash commands and taps, and the router that finds a tap's handler.

`DynamicItem` would drop, unanswered, a tap on a button that its message has since lost. That is
exactly a double tap here, so taps are routed by the button's id alone, and outlive a restart.
"""

import inspect
import re
from collections.abc import Awaitable, Callable, Coroutine, Iterable
from datetime import date
from functools import partial, wraps
from typing import Any, Concatenate, ParamSpec, TypeVar

import discord
from discord import app_commands
from discord.ext import commands as ext

from cogs.kit.answering import Answering
from cogs.kit.request import Request
from cogs.kit.typed import whole
from cogs.screens.parts import Field
from engine.refusals import Refused, Why
from engine.rules import Card, card

_ID = re.compile(r"cb:([a-z_]+)((?::[\w.-]{1,40})*)", re.ASCII)
_ID_LIMIT = 100
_LARGEST = 2**53
_WRITTEN = (discord.AppCommandOptionType.string, discord.AppCommandOptionType.integer)
_READERS: dict[type, Callable[[str], Any]] = {int: whole, date: date.fromisoformat, Card: card}


class Feature(ext.Cog):
    def __init__(self, answering: Answering) -> None:
        self.answering = answering


F = TypeVar("F", bound=Feature)
P = ParamSpec("P")
Handler = TypeVar("Handler", bound=Callable[..., Awaitable[None]])


def slash(
    handle: Callable[Concatenate[F, Request, P], Awaitable[None]],
) -> Callable[Concatenate[F, discord.Interaction, P], Coroutine[Any, Any, None]]:
    """Lets a command's method take a Request where discord.py passes an interaction."""

    @wraps(handle)
    async def run(
        self: F, interaction: discord.Interaction, /, *args: P.args, **options: P.kwargs
    ) -> None:
        command = interaction.command
        assert isinstance(command, app_commands.Command)

        known = {it.name: it for it in command.parameters if it.type in _WRITTEN}

        async def handling(texts: dict[str, str], request: Request) -> None:
            # An answer may be about an option that was left out, or that is picked.
            texts = texts | {name: it for name, it in request.typed.items() if name in known}
            request.rerun = partial(handling, texts)
            request.typed_options = _boxes(request, command, texts)
            given: dict[str, Any] = options | {it: _value(known[it], texts[it]) for it in texts}
            await handle(self, request, *args, **given)

        typed = (name for name, it in known.items() if not it.choices)
        texts = {it: str(options[it]) for it in typed if options.get(it) is not None}
        await self.answering.answer(interaction, partial(handling, texts))

    return run


def _value(option: app_commands.Parameter, text: str) -> object:
    """Discord checks a command's options, but not what is then typed in their boxes."""
    if not text.strip() and not option.required:
        return option.default
    if option.choices and text not in (str(it.value) for it in option.choices):
        raise Refused(Why.OLD_BUTTON)
    if option.type is not discord.AppCommandOptionType.integer:
        return text
    least, most = int(option.min_value or 0), int(option.max_value or _LARGEST)
    if not (text.strip().isdecimal() and least <= int(text) <= most):
        raise Refused(Why.NEEDS_NUMBER, field=option.name, least=least, most=most)
    return int(text)


def _boxes(
    request: Request, command: app_commands.Command[Any, ..., Any], texts: dict[str, str]
) -> dict[str, Field]:
    """Each option that was typed, as a box in which to mend it."""
    _ = request.display.words

    def box(option: app_commands.Parameter, text: str) -> Field:
        is_number = option.type is discord.AppCommandOptionType.integer
        limit = len(str(_LARGEST)) if is_number else int(option.max_value or 0)
        hint = _(option.description)
        # An answer to a question may be longer than what could have been typed.
        return Field(option.name, option.name, hint, text, option.required, max(limit, len(text)))

    typed = (it for it in command.parameters if it.name in texts and not it.choices)
    return {it.name: box(it, texts[it.name]) for it in typed}


def tap(*actions: str) -> Callable[[Handler], Handler]:
    """Mark a feature's method as the handler of `cb:ACTION:...`. Its annotations read the id."""

    def mark(handler: Handler) -> Handler:
        vars(handler)["actions"] = actions
        return handler

    return mark


class Router:
    def __init__(self, features: Iterable[Feature]) -> None:
        self.handlers: dict[str, tuple[Callable[..., Awaitable[None]], list[type]]] = {}
        for feature in features:
            for _name, method in inspect.getmembers(feature, inspect.ismethod):
                for action in getattr(method, "actions", ()):
                    _request, *parameters = inspect.signature(method).parameters.values()
                    self.handlers[action] = method, [it.annotation for it in parameters]

    async def route(self, request: Request) -> None:
        try:
            handler, args = self._parse(request.data.get("custom_id", ""))
        except (ValueError, KeyError):
            raise Refused(Why.OLD_BUTTON) from None

        async def handling(request: Request) -> None:
            request.rerun = handling
            await handler(request, *args)

        await handling(request)

    def _parse(self, custom_id: str) -> tuple[Callable[..., Awaitable[None]], list[Any]]:
        found = _ID.fullmatch(custom_id) if len(custom_id) <= _ID_LIMIT else None
        if found is None:
            raise ValueError("not one of our ids")
        handler, kinds = self.handlers[found[1]]
        texts = zip(kinds, found[2].split(":")[1:], strict=True)
        return handler, [_READERS.get(kind, kind)(text) for kind, text in texts]
