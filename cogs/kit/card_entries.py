"""Reads what is typed for a scorecard: its players, and a number for each of them."""

import re
from collections.abc import Iterator

from cogs.kit.typed import guest
from engine.competition.players import Guest
from engine.competition.scorecard import PLAYER_COUNTS
from engine.names import name_key
from engine.refusals import Refused, Why, about

_MENTION = re.compile(r"<@!?(\d{1,19})>")
_AND = re.compile(r"(?<=\S),?\s+(?:and|और|र|আর|এবং|ও)\s+(?=\S)", re.IGNORECASE)
# A full stop or a dash that stands apart, as two spaces make on a phone, is no part of a number.
_BETWEEN_NUMBERS = re.compile(r"(?:[\s,;،、।|\u20e3]|[-+./:](?!\d))+")
_SEAT_NUMBER = re.compile(r"(?<![^\s,;])(\d)[.)]\s*(?=[^\d\s,;])")
_JOINED = re.compile(r"\d+([-+./:])\d+(\1\d+)+")


def numbers(text: str, count: int, most: int) -> list[int]:
    """`3 4 10`, `3,4,10`, `3-4-10` or `343`, in the digits of any script. Raises Refused.

    Digits that have to be parted in any other way are asked about, as numbers of up to `most`.
    """
    words = [word for word in _BETWEEN_NUMBERS.split(name_key(text)) if word]
    # Among other separators, such a sign could be a decimal point, or mean won/bid.
    if len(words) == 1 and (joined := _JOINED.fullmatch(words[0])):
        words = words[0].split(joined[1])
    elif len(words) == 1 and len(words[0]) == count and words[0].isdecimal():
        words = list(words[0])
    for word in words:
        if not re.fullmatch(r"[-+]?\d+", word):
            as_typed = (it for it in re.split(r"[\s,;]+", text) if name_key(it) == word)
            raise Refused(Why.UNREADABLE_NUMBER, typed=next(as_typed, word))
    if len(words) == count:
        return [int(word) for word in words]
    if readings := [" ".join(it) for it in _readings(words, count, most)]:
        raise Refused(Why.DOUBTFUL_NUMBERS, answers=tuple((it, it) for it in readings))
    raise Refused(Why.ONE_NUMBER_EACH, n=count, found=len(words))


def _readings(words: list[str], count: int, most: int) -> Iterator[list[str]]:
    if not words or not count:
        if not words and not count:
            yield []
        return
    word, *others = words
    for head in dict.fromkeys((word[:1], word[:2])):
        if head in map(str, range(most + 1)):
            rest = [word[len(head) :], *others] if word != head else others
            yield from ([head, *tail] for tail in _readings(rest, count - 1, most))


def round_number(text: str) -> int:
    """0, which is no round, if it cannot be read."""
    key = name_key(text).rstrip(".")
    return int(key) if key.isdecimal() else 0


def players(text: str) -> list[list[Guest | int]]:
    """Commas or lines part them, and `&` joins a pair. A mention is its id, and needs no comma.

    Raises Refused, with a question where only spaces or an "and" part some of them.
    """
    if found := re.search(r"<(@&|#)\d+>", text):
        raise Refused(Why.NOT_A_PERSON_HERE, typed=found[0])
    text, readings = _without_numbering(text), []
    if _AND.search(text):
        readings = [_AND.sub(", ", text), _AND.sub(" + ", text)]
        if [*map(len, _groups(paired := _AND.sub(" & ", text)))] == [2, 2]:
            readings.insert(0, paired)
    elif _count(text) < min(PLAYER_COUNTS):
        readings = [", ".join(" & ".join(group) for group in _groups(text, at_spaces=True))]
    if readings := [it for it in readings if _count(it) in PLAYER_COUNTS]:
        answers = tuple((without_ids(it), it) for it in readings)
        raise Refused(Why.DOUBTFUL_PLAYERS, answers=answers)
    groups = [[_player(name) for name in group] for group in _groups(text)]
    if _count(text) not in PLAYER_COUNTS:
        raise Refused(Why.CARD_PLAYERS, n=_count(text))
    return groups


def _without_numbering(text: str) -> str:
    """`1. Asha 2. Bikram 3. Om`, if it counts from 1."""
    found = [int(it) for it in _SEAT_NUMBER.findall(text)]
    is_counted = found[1:] and found == list(range(1, len(found) + 1))
    return _SEAT_NUMBER.sub(",", text) if is_counted and _SEAT_NUMBER.match(text.strip()) else text


def without_ids(text: str) -> str:
    """For quoting where a mention would show as its number."""
    return _MENTION.sub("@…", text)


def _count(text: str) -> int:
    return sum(map(len, _groups(text)))


def _groups(text: str, at_spaces: bool = False) -> list[list[str]]:
    text = re.sub(r"\s*&\s*", "&", _MENTION.sub(r" \g<0> ", text))
    text = re.sub(rf"(?<!&)(?={_MENTION.pattern})", ",", text)
    text = re.sub(rf"{_MENTION.pattern}(?!&)", r"\g<0>,", text)
    lines = text.split() if at_spaces else text.splitlines()
    entries = (entry for line in lines for entry in re.split("[,;，،、\t]", line))
    groups = ([name for name in entry.split("&") if name.strip()] for entry in entries)
    return [group for group in groups if group]


def _player(text: str) -> Guest | int:
    with about(typed=text):
        if found := _MENTION.fullmatch(text.strip()):
            if int(found[1]) >= 2**63:
                raise Refused(Why.NOT_A_PERSON_HERE)
            return int(found[1])
        if name_key(text):
            return guest(text)
    raise Refused(Why.BLANK_PLAYER)
