"""What a message shows, as plain values: cheap to build, and equal when nothing has changed."""

from collections.abc import Callable, Iterable, Mapping
from enum import Enum, auto
from typing import Any, Literal, NamedTuple

from cogs.screens.text import escape
from renderers import Look
from words import Translator, translator
from words.length import ALT_LIMIT

ROW_WIDTH, MOST_CHOICES = 5, 25
# Escaping may double it, within a message's 4,000.
_DESCRIPTION_LIMIT = 1800
Style = Literal["primary", "secondary", "success", "danger"]


class Display(NamedTuple):
    """How someone likes to be shown things."""

    language: str = "en"
    four_colour: bool = False
    text_only: bool = False

    @property
    def words(self) -> Translator:
        return translator(self.language)

    @property
    def look(self) -> Look:
        return Look(self.language, self.four_colour)

    @property
    def description_limit(self) -> int:
        """For a screen's only picture."""
        return _DESCRIPTION_LIMIT if self.text_only else ALT_LIMIT


class Button(NamedTuple):
    label: str
    id: str
    style: Style = "secondary"
    disabled: bool = False


class Row(NamedTuple):
    buttons: tuple[Button, ...]


class Choice(NamedTuple):
    label: str
    value: str
    chosen: bool = False


class Menu(NamedTuple):
    id: str
    prompt: str
    choices: tuple[Choice, ...] = ()
    picks: Literal["choices", "users", "channels", "roles"] = "choices"
    least: int = 1
    most: int = 1


class Need(Enum):
    """When a picture is given up for words."""

    EXTRA = auto()
    """When the bot is full."""
    BETWEEN_TURNS = auto()
    """As soon as the bot is busy, or uploads are slow."""
    TURN = auto()
    """Last of all."""


class Picture(NamedTuple):
    """Drawn only if it is about to be sent: `draw(*args)` gives the bytes."""

    draw: Callable[..., bytes]
    args: tuple[Any, ...]
    alt: str
    words: str = ""
    """What stands in for it, if that says more than alt text has room for."""
    need: Need = Need.EXTRA

    @property
    def in_words(self) -> str:
        return escape(self.words or self.alt)


def picture(
    display: Display, alt: str, draw: Callable[..., bytes], *args: Any, words: str = ""
) -> Picture | str:
    """A picture, or for someone who wants none, its description. `draw` takes a `Look` last."""
    drawn = Picture(draw, (*args, display.look), alt, words)
    return drawn.in_words if display.text_only else drawn


class Field(NamedTuple):
    """A box in a form."""

    id: str
    label: str
    hint: str
    value: str = ""
    required: bool = False
    limit: int = 40
    takes_lines: bool = False


class Form(NamedTuple):
    id: str
    title: str
    fields: tuple[Field, ...]


class Download(NamedTuple):
    name: str
    data: bytes


Block = str | Row | Menu | Picture | Download


class Screen(NamedTuple):
    blocks: tuple[Block, ...]
    mentions: tuple[int, ...] = ()
    """The only people whom this message may notify."""
    role: int | None = None
    """The only role."""
    key: str | None = None
    """Names a post, so that one which may have arrived is not made again."""

    @property
    def pictures(self) -> list[Picture]:
        return [block for block in self.blocks if isinstance(block, Picture)]

    @property
    def is_ping(self) -> bool:
        return bool(self.mentions or self.role)

    @property
    def has_uploads(self) -> bool:
        return any(isinstance(block, Picture | Download) for block in self.blocks)

    def without_uploads(self) -> "Screen":
        blocks = tuple(it for it in self.blocks if not isinstance(it, Picture | Download))
        return self._replace(blocks=blocks or PLACEHOLDER.blocks)

    def in_words(self) -> "Screen":
        blocks = (it.in_words if isinstance(it, Picture) else it for it in self.blocks)
        return self._replace(blocks=tuple(blocks))


PLACEHOLDER = Screen(("⏳",))


def screen(*blocks: Block | None, mentions: Iterable[int] = ()) -> Screen:
    """Empty blocks are left out."""
    return Screen(tuple(block for block in blocks if block), tuple(mentions))


def rows(*buttons: Button | None, width: int = ROW_WIDTH) -> list[Row]:
    shown = [button for button in buttons if button]
    return [Row(tuple(shown[at : at + width])) for at in range(0, len(shown), width)]


def lines(*texts: str | None) -> str:
    return "\n".join(text for text in texts if text)


def menu_choices(
    _: Translator, names: Mapping[Any, str], chosen: object = None
) -> tuple[Choice, ...]:
    return tuple(Choice(_(name), str(key), key == chosen) for key, name in names.items())


def to(action: str, *args: object) -> str:
    """The id of a button or menu that calls the handler registered as `action`."""
    return ":".join(("cb", action, *map(str, args)))
