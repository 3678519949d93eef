"""Suit shapes and small signs, each in a square of 100."""

from math import cos, sin, tau

from engine.rules.cards import Suit
from renderers.art import Drawing, disc
from renderers.palette import GOLD, LOST, MADE, MUTED, NIGHT, Colour

_STEM = "M 47 55 C 47 80 42 92 31 99 L 69 99 C 58 92 53 80 53 55 "
_SUITS = {
    Suit.SPADES: "M 50 0 C 38 22 5 38 5 61 C 5 85 38 90 50 66 C 62 90 95 85 95 61 "
    "C 95 38 62 22 50 0 " + _STEM,
    Suit.HEARTS: "M 50 98 C 38 76 2 56 2 29 C 2 0 41 -5 50 25 C 59 -5 98 0 98 29 "
    "C 98 56 62 76 50 98",
    Suit.CLUBS: disc(50, 23, 22) + disc(22, 60, 22) + disc(78, 60, 22) + disc(50, 53, 13) + _STEM,
    Suit.DIAMONDS: "M 50 0 C 62 19 76 36 91 50 C 76 64 62 81 50 100 C 38 81 24 64 9 50 "
    "C 24 36 38 19 50 0",
}


def pip(suit: Suit, colour: Colour) -> Drawing:
    return ((_SUITS[suit], colour),)


def counter(colour: Colour) -> Drawing:
    return ((disc(50, 50, 49), colour),)


def chip(colour: Colour) -> Drawing:
    """A counter with a ring, for a figure to be written on."""
    return (*counter(colour), (disc(50, 50, 43), NIGHT), (disc(50, 50, 40.5), colour))


def medal(colour: Colour) -> Drawing:
    """A rosette."""
    turns = [at * tau / 14 for at in range(14)]
    petals = (disc(round(50 + 39 * sin(t), 1), round(50 + 39 * cos(t), 1), 10) for t in turns)
    return (("".join(petals) + disc(50, 50, 40), colour),)


def arrow(quarter_turns: int) -> Drawing:
    """Points down, then left, up and right."""
    points = [(10, 25), (50, 42), (90, 25), (50, 88)]
    for _turn in range(quarter_turns):
        points = [(100 - y, x) for x, y in points]
    return (("M " + " ".join(f"{x} {y}" for x, y in points), GOLD),)


CROWN: Drawing = (
    ("M 14 72 L 5 26 30 47 50 12 70 47 95 26 86 72 M 14 78 L 86 78 86 89 14 89", GOLD),
)
CROWN_BADGE: Drawing = (
    *counter(NIGHT),
    (disc(50, 50, 44), GOLD),
    ("M 27 69 L 21 33 38 47 50 24 62 47 79 33 73 69", NIGHT),
)
TICK: Drawing = (*counter(MADE), ("M 20 53 L 31 42 43 54 70 26 81 37 43 76", NIGHT))
CROSS: Drawing = (
    *counter(LOST),
    ("M 24 34 L 34 24 76 66 66 76 M 66 24 L 76 34 34 76 24 66", NIGHT),
)
ROBOT: Drawing = (
    ("M 22 28 L 78 28 88 38 88 82 78 92 22 92 12 82 12 38 M 46 12 L 54 12 54 30 46 30", MUTED),
    (disc(50, 11, 9) + "M 0 48 L 100 48 100 72 0 72", MUTED),
    (disc(34, 54, 10) + disc(66, 54, 10) + "M 34 74 L 66 74 66 82 34 82", None),
)
MOON: Drawing = ((disc(50, 50, 45), GOLD), (disc(72, 34, 37), None))
