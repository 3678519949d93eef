"""What a picture is sure to show of a name, found without drawing it."""

from functools import lru_cache
from itertools import accumulate

from renderers.shaping import EM, Letter, letters_of, shape
from renderers.text import SMALLEST_SIZE

# The least room that a name gets in each kind of picture, in pixels at the smallest size.
_AT_A_SEAT, _IN_A_BRACKET, _ON_A_BOARD = 85, 85, 165
_ELLIPSIS = 16


def at_a_seat(name: str) -> str:
    return _drawn(name, _AT_A_SEAT)


def in_a_bracket(name: str) -> str:
    return _drawn(name, _IN_A_BRACKET)


def on_a_board(name: str) -> str:
    return _drawn(name, _ON_A_BOARD)


@lru_cache(maxsize=8192)
def _drawn(name: str, room: int) -> str:
    """Without its ornaments, and without the end if that may be cut off."""
    letters = letters_of(name)
    ends = list(accumulate(_width(it) for it in letters))
    if ends and ends[-1] > room:
        kept = sum(end <= room - _ELLIPSIS for end in ends)
        return "".join(it.text for it in letters[:kept]).rstrip() + "…"
    return "".join(it.text for it in letters)


@lru_cache(maxsize=4096)
def _width(letter: Letter) -> float:
    return shape([letter]).width * SMALLEST_SIZE / EM
