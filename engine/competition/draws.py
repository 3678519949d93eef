"""Seating entrants at a stage's tables."""

import random
from collections.abc import Iterable, Sequence

from engine.competition import pairing
from engine.competition.contest import Contest, Fixture, Leg, Stage


def per_table(contest: Contest) -> int:
    return 2 if contest.pairs else 4


def active(contest: Contest, entrants: Iterable[int]) -> list[int]:
    return [entrant for entrant in entrants if not contest.entrants[entrant].withdrawn]


def available(contest: Contest, entrants: Iterable[int]) -> list[int]:
    return [entrant for entrant in entrants if not contest.entrants[entrant].sits_out]


def withdraw_erased(contest: Contest, entrants: Iterable[int]) -> None:
    """Those who were erased after the finish keep their places, until they would have to play."""
    for entrant in entrants:
        contest.entrants[entrant].withdrawn |= contest.entrants[entrant].erased


def history(contest: Contest) -> tuple[pairing.Meetings, pairing.Byes]:
    """Who has met whom, and who has had byes, in the stages drawn so far."""
    draws = [[it.legs[0].entrants for it in stage.fixtures] for stage in contest.stages]
    return pairing.meetings_at(table for draw in draws for table in draw), pairing.byes_in(draws)


def new_leg(contest: Contest, entrants: Sequence[int], chance: random.Random | None = None) -> Leg:
    seats: list[int | None] = [*entrants, *[None] * (per_table(contest) - len(entrants))]
    if chance:
        chance.shuffle(seats)
    return Leg(seats * 2 if contest.pairs else seats)


def add_stage(contest: Contest, tables: list[list[int]], chance: random.Random) -> Stage:
    fixtures = [Fixture([new_leg(contest, table, chance)]) for table in tables]
    contest.stages.append(Stage(fixtures, f"{chance.getrandbits(256):x}"))
    return contest.stages[-1]


def add_random_stage(contest: Contest, chance: random.Random) -> None:
    order = chance.sample(range(len(contest.entrants)), len(contest.entrants))
    add_stage(contest, pairing.spread(order, per_table(contest)), chance)
