"""Measuring and shortening text by the strictest count that Discord might use."""

from collections.abc import Callable
from functools import partial

ALT_LIMIT = 1024
Shorten = Callable[[str], str]
_NAME_WIDTHS = (200, 48, 32, 24, 16, 12, 8)


def length(text: str) -> int:
    """In UTF-16 units, so that an emoji counts twice."""
    return len(text.encode("utf-16-le", "surrogatepass")) // 2


def clip(text: str, limit: int) -> str:
    if 2 * len(text) <= limit or length(text) <= limit:
        return text
    kept = text.encode("utf-16-le", "surrogatepass")[: 2 * (limit - 1)]
    return kept.decode("utf-16-le", "ignore") + "…"


def with_names_to_fit(tell: Callable[[Shorten], str], limit: int = ALT_LIMIT) -> str:
    """`tell` passes each name through its argument. Names give way, so that no fact has to."""
    for width in _NAME_WIDTHS:
        text = tell(partial(clip, limit=width))
        if length(text) <= limit:
            break
    return text
