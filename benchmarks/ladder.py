"""Where players of each strength settle on the ladder, and how its opponents' characters show.

Real matches give each player's chance of each place in each league. Long climbs are drawn from
those chances, by the ladder's own rule.
"""

import argparse
import json
import math
import random
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path
from statistics import fmean, median

from benchmarks.arena import figure
from benchmarks.contestants import Player, player
from benchmarks.duplicate import Tally, play_match
from engine.competition.ladder import FEET, LEAGUES, RULES, Standing, climbed, league_at
from engine.players import levels
from engine.players.characters import EARLY_TRICKS, Character
from engine.rules import JACK, Match, Move, Phase, SeatView, Suit, places
from engine.tables.choices import Preferences

PLAYERS = ("beginner", "easy", "normal", "expert")
CLIMBS, LENGTHS = 1000, (20, 100, 1000)
Places = dict[str, list[list[int]]]
"""By player and league, how often they took each place."""
Habits = dict[str, dict[str, list[float]]]


def beginner(view: SeatView, seed: int) -> Move:
    """Bids as the easy computer does, and plays any legal card."""
    if view.public.phase is Phase.BIDDING:
        return levels.choose(levels.Level.EASY, view, seed)
    return random.Random(seed).choice(view.legal)


def in_character(level: levels.Level, character: Character) -> Player:
    return lambda view, seed: levels.choose(level, view, seed, character)


def habits_of(match: Match, seat: int) -> Iterator[tuple[str, float]]:
    for line, played in zip(match.sheet, match.rounds, strict=True):
        yield "mean bid", line.bids[seat]
        yield "bids made, %", 100 * (line.won[seat] >= line.bids[seat])
        for lead in (it.cards[0] for it in played.tricks[:EARLY_TRICKS] if it.leader == seat):
            yield "early leads: trumps, %", 100 * (lead.suit == Suit.SPADES)
            yield "early leads: J or higher, %", 100 * (lead.rank >= JACK)


def measure(matches: int, seed: int) -> tuple[Places, Habits]:
    """Every player gets the same deals. In half of the matches one must trump."""
    taken = {name: [[0] * 4 for _league in LEAGUES] for name in PLAYERS}
    habits: Habits = defaultdict(lambda: defaultdict(list))
    for league, foot in enumerate(FEET):
        for number in range(matches):
            rules = Preferences(must_trump=number % 8 >= 4).applied_to(RULES)
            opponents = Standing(foot, number).opponents
            for name in PLAYERS:
                seated = [beginner if name == "beginner" else player(name)]
                seated += [in_character(*it) for it in opponents]
                deals = f"{seed}/{league}/{number}"
                match = play_match([(it, Tally()) for it in seated], rules, deals, math.inf)
                taken[name][league][places(match.totals, rules)[0] - 1] += 1
                for seat, who in enumerate([f"{name} plain", *map(" ".join, opponents)]):
                    for habit, value in habits_of(match, seat):
                        habits[who][habit].append(value)
    return taken, habits


def climb(chances: list[list[int]], luck: random.Random) -> list[int]:
    """The league after each match."""
    height, leagues = 0, []
    for _match in range(max(LENGTHS)):
        league = league_at(height)
        (place,) = luck.choices((1, 2, 3, 4), chances[league])
        height = climbed(height, league, place)
        leagues.append(league_at(height))
    return leagues


def report(taken: Places, habits: Habits, seed: int) -> Iterator[str]:
    yield "Mean place, in leagues 1 to 6"
    for name, leagues in taken.items():
        each = ([place for place, n in enumerate(it, 1) for _ in range(n)] for it in leagues)
        yield f"  {name:<10}" + "".join(f"{figure(it):>13}" for it in each)
    yield f"Per cent of {CLIMBS} climbers in leagues 1 to 6"
    for name, chances in taken.items():
        luck = random.Random(f"{seed} {name}")
        climbs = [climb(chances, luck) for _ in range(CLIMBS)]
        for length in LENGTHS:
            now = Counter(it[length - 1] for it in climbs)
            shares = "".join(f"{100 * now[it] / CLIMBS:>5.0f}" for it in range(len(LEAGUES)))
            yield f"  {name:<10}after {length:<5}{shares}"
        first = [it.index(1) + 1 for it in climbs]
        topped = fmean(len(LEAGUES) - 1 in it for it in climbs)
        yield (
            f"    first promoted after {median(first):.0f} matches at the median,"
            f" {fmean(it <= 5 for it in first):.0%} within 5; {topped:.1%} ever in the top league"
        )
    for who, own in sorted(habits.items()):
        yield f"{who:<16}" + "; ".join(f"{it} {figure(own[it], 1)}" for it in sorted(own))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--matches", type=int, default=120, help="for each player in each league")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--keep", type=Path, help="a file for the matches' figures, used if there")
    args = parser.parse_args()
    if args.matches < 2:
        parser.error("--matches must be at least 2")
    if args.keep and args.keep.exists():
        taken, habits = json.loads(args.keep.read_text())
    else:
        taken, habits = measure(args.matches, args.seed)
        if args.keep:
            args.keep.write_text(json.dumps([taken, habits]))
    print(*report(taken, habits, args.seed), sep="\n")


if __name__ == "__main__":
    main()
