"""Keeps the names at one table, or in one event, from looking the same."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from itertools import takewhile

import regex  # type: ignore[import-untyped]

from engine.names import name_key

Shown = Callable[[str], str]
"""What is left of a name in some place that drops part of it."""
# The bot puts these beside a name, so one that holds them can pass for another.
_OUR_MARKS = dict.fromkeys(map(ord, "🤖💤✖✅"))


def told_apart(
    names: Sequence[str], *places: Shown, numbers: Sequence[int] = (), taken: Sequence[str] = ()
) -> list[str]:
    """The names, changed only where two would look alike, or one would look like one `taken`.

    Words that long names share become initials, as in `R.B. Thapa`. Failing that, each gets its
    number, which goes first so that no clipping removes it.
    """
    shown = list(names)
    for alike in _alike(names, places):
        words = zip(*(names[at].split()[:-1] for at in alike), strict=False)
        shared = len(list(takewhile(_are_one_word, words)))
        if shared and len({name_key(names[at]) for at in alike}) > 1:
            for at in alike:
                shown[at] = _with_initials(names[at], shared)
    numbered: set[int] = set()
    # Again, since someone may be called `#2 Ram`.
    while new := {
        at for alike in _alike([*shown, *taken], places) for at in alike if at < len(names)
    }.difference(numbered):
        numbered |= new
        for at in new:
            shown[at] = f"#{numbers[at] if numbers else at + 1} {names[at]}"
    return shown


def _alike(names: Sequence[str], places: Iterable[Shown]) -> list[list[int]]:
    groups = defaultdict(list)
    for place in (str, *places):
        for at, name in enumerate(names):
            left = place(name).translate(_OUR_MARKS)
            # A capital I is drawn as a small l is.
            for key in {name_key(left), name_key(left.replace("I", "l"))}:
                if name:
                    groups[place, key].append(at)
    return [group for group in groups.values() if group[1:]]


def _are_one_word(words: Sequence[str]) -> bool:
    return words[0][0].isalpha() and len(set(map(name_key, words))) == 1


def _with_initials(name: str, count: int) -> str:
    words = name.split()
    initials = "".join(f"{_first(word)}." for word in words[:count])
    return " ".join([initials, *words[count:]])


def _first(word: str) -> str:
    return str(regex.match(r"\X", word)[0])
