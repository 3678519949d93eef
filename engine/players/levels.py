"""The three strengths of computer."""

import random
from enum import StrEnum

from engine.players import easy, normal
from engine.players.characters import Character, has_a_say, leanings
from engine.rules import Move, SeatView

# How often the easy and the normal computer follow a character's leaning.
_INDULGED = {Character.BOLD: 0.4, Character.CAREFUL: 0.35}
# The points that an expert will give up to follow one.
_EXPERTS_PRICE = {Character.BOLD: 0.8, Character.CAREFUL: 0.5}
_PRICE_OF_A_LEAD = 0.12


class Level(StrEnum):
    EASY = "easy"
    NORMAL = "normal"
    EXPERT = "expert"


def choose(level: Level, view: SeatView, seed: int, character: Character | None = None) -> Move:
    """The same view and seed always give the same move."""
    if character and has_a_say(character, view):
        return _in_character(level, view, seed, character)
    if level is Level.EXPERT:
        # Imported late: its compiler is large, and the bot's own process never needs it.
        from engine.players import expert

        return expert.choose(view, seed)
    return easy.choose(view, seed) if level is Level.EASY else normal.choose(view)


def _in_character(level: Level, view: SeatView, seed: int, character: Character) -> Move:
    if level is Level.EXPERT:
        from engine.players import expert

        sound, worth, *_rest = expert.weigh(view, seed, expert.SAMPLES // 2)
        least = worth[sound] - _EXPERTS_PRICE.get(character, _PRICE_OF_A_LEAD)
        return next((it for it in leanings(character, view, sound) if worth[it] >= least), sound)
    sound = choose(level, view, seed)
    # Its own luck, as the seed also decides when the easy computer lapses.
    is_indulged = random.Random(f"{character} {seed}").random() < _INDULGED.get(character, 1)
    return next(iter(leanings(character, view, sound)), sound) if is_indulged else sound


def warm_up(level: Level) -> None:
    if level is Level.EXPERT:
        from engine.players import expert

        expert.warm_up()
