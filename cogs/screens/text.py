"""Users' text, made safe to show, and Discord's own markup."""

import re
import unicodedata
from functools import lru_cache

NAME_LIMIT = 32
_MARKUP = "\\*_~`|<>#[]:"
_LIST_START = re.compile(r"^(\d*)([-.] )", re.MULTILINE)
_DIRECTION_MARKS = re.compile("[\u200e\u200f\u202a-\u202e\u2066-\u2069]")


def tidy(text: str, limit: int = NAME_LIMIT) -> str:
    """One line, within the limit, with nothing that could reorder the words around it."""
    text = " ".join(_DIRECTION_MARKS.sub("", text).split())
    kept = "".join(char for char in text if unicodedata.category(char) not in ("Cc", "Cs"))
    return kept[:limit].strip() or "?"


def escape(text: str) -> str:
    """Text that stays text: no formatting, link, timestamp or mention."""
    for mark in _MARKUP:
        text = text.replace(mark, "\\" + mark)
    return _LIST_START.sub(r"\1\\\2", text).replace("@", "@\u200b")


@lru_cache(maxsize=8192)
def name_text(name: str) -> str:
    right_to_left = any(unicodedata.bidirectional(char) in ("R", "AL") for char in name)
    return f"\u2068{escape(name)}\u2069" if right_to_left else escape(name)


def countdown(at: float) -> str:
    return f"<t:{round(at)}:R>"


def small(text: str | None) -> str | None:
    return f"-# {text}" if text else None
