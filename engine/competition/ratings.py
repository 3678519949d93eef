"""Skill from finishing places, by the openskill library's Plackett-Luce model."""

from collections.abc import Callable, Sequence
from statistics import fmean
from typing import NamedTuple

from openskill.models import PlackettLuce

NEW_RATING = 1000
PROVISIONAL_MATCHES = 10
ABSENCE = 60 * 24 * 3600
RECENT = 30 * 24 * 3600
# After three recent meetings each further one counts this much less than the one before.
_FREE_MEETINGS, _FADE = 3, 0.7
_POINTS_PER_UNIT = 20
_LAST = 5
# The cards decide much of a match, so a result is far noisier than the library's default assumes.
_MODEL = PlackettLuce(beta=25 / 2)


class Skill(NamedTuple):
    mu: float = 25.0
    sigma: float = 25 / 3
    weight: float = 0.0
    """Matches, with repeats against the same people counting for less."""
    matches: int = 0

    @property
    def rating(self) -> int:
        """One standard deviation below the estimate, so that a lucky start is not a high rating."""
        new = Skill()
        return round(NEW_RATING + _POINTS_PER_UNIT * (self.mu - self.sigma - new.mu + new.sigma))


def is_provisional(weight: float) -> bool:
    return weight < PROVISIONAL_MATCHES


class Finish(NamedTuple):
    skill: Skill
    side: int
    place: int
    left: bool = False
    meetings: tuple[int, ...] = (0, 0, 0, 0)
    """Recent rated matches with each person of this one, in the same order."""
    share: float = 1
    """How much of the match they played. Beating someone who has gone proves little."""
    removed: bool = False
    played: bool = True


def rate(finishes: Sequence[Finish]) -> list[Skill]:
    """Each person's new skill. A leaver comes last, without taking their partner down too."""
    return [_skill_after(finishes, at) for at in range(len(finishes))]


def _skill_after(finishes: Sequence[Finish], at: int) -> Skill:
    own = finishes[at]
    # A side on which nobody played is no rival.
    sides = {own.side, *(it.side for it in finishes if it.played)}
    if any(it.side not in sides for it in finishes):
        return _skill_among(finishes, at, lambda it: it.side in sides)
    skill = _rated(finishes, blame=own.side if own.left else None)[at]
    if own.removed:
        # Nobody takes rating from a rival by removing them while they are behind...
        return skill if skill.mu > own.skill.mu else own.skill
    if not any(it.removed and it.side != own.side for it in finishes):
        return skill
    # ...nor escapes a defeat by removing them while they are ahead.
    without = _skill_among(finishes, at, lambda it: it.side == own.side or not it.removed)
    return min(skill, without, key=lambda it: it.mu)


def _skill_among(finishes: Sequence[Finish], at: int, counts: Callable[[Finish], bool]) -> Skill:
    kept = [n for n, it in enumerate(finishes) if counts(it)]
    others = [
        finishes[n]._replace(meetings=tuple(finishes[n].meetings[other] for other in kept))
        for n in kept
    ]
    return _skill_after(others, kept.index(at))


def _rated(finishes: Sequence[Finish], blame: int | None) -> list[Skill]:
    sides = sorted({finish.side for finish in finishes})
    if len(sides) < 2:
        return [it.skill._replace(matches=it.skill.matches + 1) for it in finishes]
    teams = [[it for it in finishes if it.side == side] for side in sides]
    ranks = [
        float(
            _LAST
            if team[0].side == blame or all(it.left for it in team)
            else min(it.place for it in team)
        )
        for team in teams
    ]
    before = [[_MODEL.rating(it.skill.mu, it.skill.sigma) for it in team] for team in teams]
    after = [iter(team) for team in _MODEL.rate(before, ranks=ranks)]
    skills = []
    for finish in finishes:
        old, new = finish.skill, next(after[sides.index(finish.side)])
        weight = fmean(
            _FADE ** max(0, meetings + 1 - _FREE_MEETINGS)
            * (rival.share if rival.left and not finish.left else 1)
            * (finish.share if finish.removed else 1)
            for meetings, rival in zip(finish.meetings, finishes, strict=False)
            if rival.side != finish.side
        )
        mu, sigma = (
            old.mu + weight * (new.mu - old.mu),
            old.sigma + weight * (new.sigma - old.sigma),
        )
        skills.append(Skill(mu, sigma, old.weight + weight, old.matches + 1))
    return skills
