"""The last guard on a message's text, so that Discord never refuses one for its length."""

from collections.abc import Sequence

from cogs.screens.parts import Block
from words.length import clip, length

TEXT_LIMIT, CONTENT_LIMIT = 4000, 2000


def fit_text(blocks: Sequence[Block]) -> list[Block]:
    """Only the longest texts are cut, so a prompt outlives the description above it."""
    fitted, room = list(blocks), TEXT_LIMIT
    texts = sorted((length(it), at, it) for at, it in enumerate(blocks) if isinstance(it, str))
    for done, (_size, at, text) in enumerate(texts):
        fitted[at] = kept = cut(text, room // (len(texts) - done))
        room -= length(kept)
    return fitted


def fit_content(texts: Sequence[str]) -> str:
    """For a classic message. Its last text has the mentions, so it is the others that are cut."""
    *others, last = texts
    last = cut(last, CONTENT_LIMIT)
    above = cut("\n".join(others), max(CONTENT_LIMIT - length(last) - 1, 1))
    return f"{above}\n{last}" if above else last


def cut(text: str, limit: int) -> str:
    """At the end of a line if there is one, since half a score would be a wrong score."""
    if length(text) <= limit:
        return text
    whole_lines, found, _rest = clip(text, limit).rpartition("\n")
    return f"{whole_lines}\n…" if found else clip(text, limit)
