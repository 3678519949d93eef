"""Every layout at its largest, as functions from a reader to a screen."""

import random
from functools import cache, partial
from types import SimpleNamespace

from cogs import coach, options, preferences, settings
from cogs.contests.notices import notice_screens
from cogs.contests.scorecards import _card_screen
from cogs.contests.screens import contest_screen, draw_screen
from cogs.screens.hand import hand_screen
from cogs.screens.leaderboard import leaderboard_screen
from cogs.screens.queue import queue_screen
from cogs.screens.table import table_screen
from engine.competition import progress
from engine.competition.contest import (
    MOST_ENTRANTS,
    Contest,
    Entrant,
    Format,
    Member,
    News,
    Notice,
    Outcome,
)
from engine.competition.matchmaking import Ticket
from engine.competition.scorecard import Scorecard
from engine.players.coach.hint import grounds_for
from engine.players.coach.review import Review, Verdict
from engine.rules import CHOICES, Rules, rewind, seat_view
from engine.store.ranking import PAGE_SIZE, Page, Standing
from engine.store.settings import Preferences, ServerSettings
from engine.tables.commands import MOST_INVITED
from engine.tables.results import Board
from engine.tables.state import Person, Seat, Status
from engine.tables.views import table_view
from harness.tables import played

ID, NOW = 2**63 - 1000, 2_000_000_000
HOUSE = Rules(
    10, True, "counterclockwise", 2, 12, "any", "until_trumped", "if_winning", True, 8,
    "call_bridge", True,
)  # fmt: skip
assert len(HOUSE.differences(Rules())) == len(CHOICES)


def name(letter, n):
    """Alike until their ends, which is the worst for telling shortened names apart."""
    return f"{letter * 29}{n:03}"


@cache
def finished(letter):
    people = [Person(ID + n, name(letter, n), ID, ID) for n in range(4)]
    return played(10**9, people, rules=HOUSE, guided=True)[0]


def positions(letter):
    """Bidding, and the wordiest moments of play, in the last round."""
    table = finished(letter)
    for moves in (3, 4, 7, 8, 11, 15, 55):
        match = rewind(table.match, 9, moves)
        now = table._replace(match=match, status=Status.PLAYING, votes=frozenset({0}))
        yield table_view(now, match.turn, NOW), match


def tables(letter):
    table = finished(letter)
    yield partial(table_screen, view=table_view(table))
    yield partial(hand_screen, view=table_view(table), hand=None, user_id=ID)
    verdicts = []
    for view, match in positions(letter):
        hand = seat_view(match, match.turn)
        yield partial(table_screen, view=view)
        yield partial(hand_screen, view=view, hand=hand, user_id=ID + hand.seat, note="x" * 300)
        worse, better = hand.legal[0], hand.legal[-1]
        verdicts.append(Verdict(hand, worse, better, grounds_for(hand, better), 10.5, 9))
    review = Review(140, tuple(verdicts[3:6]), 10, 5, 5)
    yield partial(coach._review_screen, view=table_view(table), found=review)


def panels(letter):
    table = finished(letter)
    host = table.seats[0].sitter
    lobby = table_view(table, deadline=NOW)._replace(
        status=Status.LOBBY,
        setup=table.setup._replace(invite_only=True),
        seats=(Seat(host), *(Seat(held_for=it.sitter) for it in table.seats[1:])),
        invited=(host,) * MOST_INVITED,
    )
    server = ServerSettings(rules=HOUSE, channels=tuple(range(ID, ID + 25)))

    def asked(panel, *args):
        return lambda reader: panel(
            SimpleNamespace(reader=reader, settings=server, preferences=Preferences()), *args
        )

    yield partial(table_screen, view=lobby)
    yield partial(table_screen, view=lobby._replace(setup=lobby.setup._replace(fixture="1")))
    yield asked(preferences._panel)
    for option in CHOICES:
        yield asked(options._panel, lobby, option)
        yield asked(settings._panel, option)
    ticket = Ticket(host, True, NOW, NOW)
    yield partial(queue_screen, mine=ticket, waiting=[ticket] * 100, now=0)
    *top, mine = (
        Standing(10**6 + n, n, name(letter, n), -999_999, (99_999, 99_999))
        for n in range(PAGE_SIZE + 1)
    )
    page = Page(99_999, 100_000, tuple(top), mine, 10**6)
    for period in ("rating", "s9998"):
        yield partial(
            leaderboard_screen,
            scope="global",
            board=Board.COMPUTERS,
            period=period,
            page=page,
            season=9999,
        )
    players = [Member(ID + n, name(letter, n)) for n in range(4)]
    card = Scorecard(10**9, ID, ID, HOUSE, players, [([12] * 4, [3, 3, 3, 4])] * 10, contest_id=1)
    yield partial(_card_screen, card=card)


def contests(letter, style, pairs):
    size, chance = 1 + pairs, random.Random(0)
    entrants = [
        Entrant([Member(ID + at, name(letter, at)) for at in range(n * size, (n + 1) * size)])
        for n in range(MOST_ENTRANTS)
    ]
    rules = HOUSE.changed({"partners": pairs})
    contest = Contest(10**9, ID, ID, ID, letter * 60, style, rules, real_cards=True, length=2)
    contest.entrants, contest.division_size = entrants, 32
    yield partial(contest_screen, contest=contest)
    progress.start(contest, NOW, chance)
    while legs := [leg for _slot, leg in progress.unplayed(contest)]:
        for leg in legs:
            leg.outcome = Outcome([-1101, -1202, -1101, -1202] if pairs else [*range(-1204, -1200)])
        progress.advance(contest, NOW, chance)
    for page in (0, 1, None):
        yield partial(contest_screen, contest=contest, page=page, asker=ID + 20)
    yield partial(draw_screen, contest=contest, page=0)
    people = [it.members[0] for it in entrants[:2]]
    for news in News:
        many = range(MOST_ENTRANTS if news is News.WINNER else 4)
        notice = Notice(news, 0, 0, [*many], people, [-19999] * 4, [-19999] * 4)
        yield lambda reader, notice=notice: notice_screens(reader, contest, notice)[0]


def events(letter):
    for style in Format:
        for pairs in (False, True):
            yield from contests(letter, style, pairs)
