"""Who plays whom: tables as even as can be, and repeat opponents as rare as can be found.

A *bye* here is a seat at one of a stage's smaller tables. Nobody is given one while somebody at a
larger table has had fewer, even if that costs a repeat.
"""

import random
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import combinations

Meetings = Counter[tuple[int, int]]
Byes = Counter[int]
Draw = list[list[int]]
"""The entrants at each table of a stage."""
_SCHEDULE_TRIES, _SCHEDULE_PASSES = 12, 4


def table_sizes(entrants: int, per_table: int) -> list[int]:
    """13 players sit as 4, 3, 3, 3, and not as 4, 4, 4, 1."""
    tables = -(-entrants // per_table)
    return [entrants // tables + (n < entrants % tables) for n in range(tables)]


def meetings_at(tables: Iterable[Sequence[int]]) -> Meetings:
    return Counter(
        pair for table in tables for a, b in combinations(table, 2) for pair in ((a, b), (b, a))
    )


def byes_in(draws: Iterable[Draw]) -> Byes:
    return Counter(entrant for tables in draws for table in _smaller(tables) for entrant in table)


def _smaller(tables: Draw) -> Draw:
    most = max(map(len, tables))
    return [table for table in tables if len(table) < most]


def share_byes(tables: Draw, met: Meetings, byes: Byes) -> None:
    """Exchange seats until the smaller tables hold those who have had the fewest byes."""
    smaller = _smaller(tables)
    # From the last table up, so that in a Swiss the bye goes to the lowest in the standings.
    larger = [table for table in reversed(tables) if table not in smaller]
    for table in smaller:
        for seat, one in enumerate(table):
            rest = [it for it in table if it != one]
            there, other = min(
                ((there, other) for there in larger for other in reversed(there)),
                key=lambda found: (byes[found[1]], _repeats(found[1], rest, met)),
            )
            if byes[other] < byes[one]:
                table[seat], there[there.index(other)] = other, one


def spread(order: Sequence[int], per_table: int) -> Draw:
    """Deal entrants round the tables, which parts those who come from the same table."""
    tables = len(table_sizes(len(order), per_table))
    return [list(order[n::tables]) for n in range(tables)]


def by_standing(order: Sequence[int], per_table: int, met: Meetings, byes: Byes) -> Draw:
    """Neighbours in `order` play each other, unless someone further off makes fewer repeats."""
    waiting, tables = list(order), []
    for size in table_sizes(len(order), per_table):
        table = [waiting.pop(0)]
        while len(table) < size:
            stranger = next((it for it in waiting if not _repeats(it, table, met)), None)
            table.append(
                min(waiting, key=lambda it: _repeats(it, table, met))
                if stranger is None
                else stranger
            )
            waiting.remove(table[-1])
        tables.append(table)
    share_byes(tables, met, byes)
    while _swap_once(tables, met, byes):
        pass
    return tables


def _repeats(entrant: int, table: Iterable[int], met: Meetings) -> int:
    # Squared, so that a third meeting is worse than two second ones.
    return sum(met.get((entrant, other), 0) ** 2 for other in table)


def _swap_once(tables: Draw, met: Meetings, byes: Byes) -> bool:
    """Make one exchange that lowers the repeats, with the nearest table that offers one."""
    for here, table in enumerate(tables):
        for one in table:
            mine = [it for it in table if it != one]
            if not (cost := _repeats(one, mine, met)):
                continue
            for there in sorted(range(len(tables)), key=lambda n: abs(n - here))[1:]:
                for other in tables[there]:
                    if len(tables[there]) != len(table) and byes[one] != byes[other]:
                        continue
                    theirs = [it for it in tables[there] if it != other]
                    after = _repeats(other, mine, met) + _repeats(one, theirs, met)
                    if after < cost + _repeats(other, theirs, met):
                        tables[here], tables[there] = [*mine, other], [*theirs, one]
                        return True
    return False


def schedule(
    entrants: Sequence[int], per_table: int, weeks: int, chance: random.Random
) -> list[Draw]:
    """Each week's tables, with everyone meeting everyone as evenly as a short search can find."""
    if per_table == 2:
        return _round_robin(chance.sample(entrants, len(entrants)), weeks)
    seasons = (_season(entrants, per_table, weeks, chance) for _try in range(_SCHEDULE_TRIES))
    return min(seasons, key=lambda season: sum(n * n for n in _meetings_in(season).values()))


def _round_robin(order: list[int], weeks: int) -> list[Draw]:
    """The circle method. Each meets each, and has one bye if the count is odd, before any twice."""
    circle, centre = (order, []) if len(order) % 2 else (order[1:], order[:1])
    size = len(circle)
    return [
        [
            *(
                [circle[(week + n) % size], circle[(week - n) % size]]
                for n in range(1, size // 2 + 1)
            ),
            [circle[week % size], *centre],
        ]
        for week in range(weeks)
    ]


def _meetings_in(weeks: Iterable[Draw]) -> Meetings:
    return meetings_at(table for week in weeks for table in week)


def _season(
    entrants: Sequence[int], per_table: int, weeks: int, chance: random.Random
) -> list[Draw]:
    season: list[Draw] = []
    for _week in range(weeks):
        order = chance.sample(entrants, len(entrants))
        season.append(by_standing(order, per_table, _meetings_in(season), byes_in(season)))
    for week in season * _SCHEDULE_PASSES:
        others = [it for it in season if it is not week]
        met, byes = _meetings_in(others), byes_in(others)
        while _swap_once(week, met, byes):
            pass
    return season
