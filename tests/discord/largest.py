"""Every layout at its largest, as functions from a reader to a screen."""

import random
from copy import deepcopy
from datetime import date, time
from functools import cache, partial

from msgspec.structs import replace

from cogs.screens.achievements import achievements_screen
from cogs.screens.challenge import issued_screen, offer_screen, post_screen
from cogs.screens.challenge_result import result_screen
from cogs.screens.champions import hall_screen, week_screen
from cogs.screens.contest import contest_screen, draw_screen
from cogs.screens.corrections import reopening_screen, void_screen
from cogs.screens.daily import bids_screen, morning_screen, ranking_screen, week_table_screen
from cogs.screens.entry import cards_screen
from cogs.screens.game_night import nights_screen
from cogs.screens.hand import HandState, hand_screen
from cogs.screens.home import home_screen, panel_screen
from cogs.screens.ladder import ladder_ending, ladder_screen, members_screen
from cogs.screens.leaderboard import leaderboard_screen, live_board_screen
from cogs.screens.notices import notice_screens
from cogs.screens.options import options_screen
from cogs.screens.parts import Display
from cogs.screens.preferences import preferences_screen
from cogs.screens.puzzle import own_mistake_screen
from cogs.screens.queue import queue_screen
from cogs.screens.review import review_screen
from cogs.screens.scorecard import scorecard_screen, sheet_screen
from cogs.screens.settings import place_settings_screen, settings_screen
from cogs.screens.table import scores_screen, table_screen
from engine.app.coach.puzzles import OwnMistake
from engine.app.coach.reviews import Reviewed
from engine.app.players.boards import HallOfFame, Leaderboard
from engine.app.servers.game_nights import Night
from engine.app.servers.outlet import Lobby, Morning, Panel, Queued
from engine.app.servers.panels import MOST_LOBBIES
from engine.app.solo.challenges import MOST_ROUNDS as LONGEST
from engine.app.solo.challenges import Deals, Issued, Listed, Offer, Stage, Unfit
from engine.app.solo.daily import DailyBids, DailyRanking, DailyWeek, Today
from engine.app.solo.home import Home
from engine.app.solo.ladder import MOST_TO_VOID, Members, OwnLadder
from engine.app.tables.invitations import Notified
from engine.app.tables.verdicts import VoidEffects
from engine.competition import progress
from engine.competition.achievements import Feat
from engine.competition.boards import PAGE_SIZE, Page, Standing
from engine.competition.challenge import (
    MOST_PLAYERS,
    Comparison,
    HeadToHead,
    Player,
    Role,
    Terms,
    attempt_at,
)
from engine.competition.contest import (
    MOST_ENTRANTS,
    Contest,
    Entrant,
    Need,
    News,
    Notice,
    Outcome,
    Slot,
    unplayed,
)
from engine.competition.corrections import Recount, Reopening, Unconfirmed
from engine.competition.daily import Played, Streak
from engine.competition.formats import FORMATS
from engine.competition.jobs import Stop
from engine.competition.ladder import FEET, TOP, Climb
from engine.competition.ladder import Outcome as Climbed
from engine.competition.ladder import Standing as Rank
from engine.competition.matchmaking import QUEUED_PRESETS, Ticket
from engine.competition.nights import GameNight
from engine.competition.players import Member
from engine.competition.scorecard import Ruling, Scorecard
from engine.competition.standings import Line
from engine.competition.trophies import Handover, Trophy, Winner
from engine.competition.waiting import Wait, still_wanted
from engine.players.coach.accuracy import Bidding, Form
from engine.players.coach.habits import Habit, Tendency
from engine.players.coach.ideas import Facts, Grounds, Idea
from engine.players.coach.review import Decision, Loss, Review, Verdict
from engine.players.levels import Level
from engine.rules import CHOICES, Rules, rewind, seat_view
from engine.store.deal_sets import Try
from engine.tables.choices import Preferences, ServerSettings, Title
from engine.tables.commands import MOST_INVITED
from engine.tables.results import Board
from engine.tables.seated import MOST_TABLES
from engine.tables.state import FixtureAddress, Person, Seat, Status
from engine.tables.views import table_view
from harness.tables import played
from words.contests import WANTED

ID, NOW = 2**63 - 1000, 2_000_000_000
# Every rule is changed, a new one included.
_CHANGED = {
    name: next(it for it in reversed(choices) if it != getattr(Rules(), name))
    for name, choices in CHOICES.items()
}
HOUSE = Rules(**_CHANGED | {"min_bid": 2, "min_total_bid": 8})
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
        match = rewind(table.match, len(table.match.rounds) - 1, moves)
        now = table._replace(match=match, status=Status.PLAYING, votes=frozenset({0}))
        yield table_view(now, match.turn, NOW), match


def tables(letter):
    table = finished(letter)
    yield partial(table_screen, view=table_view(table))
    yield partial(hand_screen, view=table_view(table), hand=None, user_id=ID)
    yield partial(scores_screen, view=table_view(table), until=20)
    verdicts = []
    for view, match in positions(letter):
        hand = seat_view(match, match.turn)
        yield partial(table_screen, view=view)
        yield partial(
            hand_screen,
            view=view,
            hand=hand,
            user_id=ID + hand.seat,
            state=HandState("x" * 300, tricks_seen=0),
        )
        worse, better = hand.legal[0], hand.legal[-1]
        grounds = Grounds(Idea.BREAK_LEADER, facts=Facts(number=10, seat=1))
        decision = Decision(hand, worse, table.match.rounds[0].tricks[0], table.match.sheet[0])
        losses = dict.fromkeys(hand.legal, Loss(10.5, 10.5, 0.5))
        verdicts.append(Verdict(decision, better, grounds, losses, 1))
    review = Review(140, tuple(verdicts), 100, Bidding(10, 5, 5))
    habit = Tendency(10, Habit.KEEPS_SHORT, 10, 100)
    reviewed = Reviewed(table_view(table), review, habit, Form((100,) * 10, Bidding(100, 60, 10)))
    for page in (0, 4, len(verdicts)):
        yield partial(review_screen, reviewed=reviewed, page=page)
    yield partial(review_screen, reviewed=reviewed, page=4, tried=str(verdicts[4].better))
    for tried in ("", "show"):
        own = OwnMistake(table_view(table), verdicts[4], back_at=2e9)
        yield partial(own_mistake_screen, own=own, tried=tried)


def challenges(letter):
    table = finished(letter)
    setup = table.setup._replace(closes_at=NOW, levels=(Level.EASY, *Level))
    terms = Terms("B" * 8, setup, True, ID, name(letter, 0))
    first = attempt_at(table, Player(ID, Role.CHALLENGER, name(letter, 0), table.id, 1, 1))
    first = first._replace(rounds=first.rounds[:LONGEST], sheet=first.sheet[:LONGEST])
    rounds = tuple(it._replace(bids=(12,) * 4) for it in first.rounds)
    others = [
        first._replace(table_id=table.id + n, user_id=ID + n, name=name(letter, n), rounds=rounds)
        for n in range(1, MOST_PLAYERS)
    ]
    ranked, ids = (first, *others), [it.user_id for it in others]
    record = HeadToHead(999, 999, 999)
    result = Comparison(terms, ID, ranked, (), ranked[:2], record, tuple(ids), True)
    yield partial(result_screen, result=result)
    listed = [Listed(f"{n:08}", Stage.NEWS, name(letter, n), False, 12) for n in range(25)]
    offer = Offer(Deals(10**9, 10, Level.EXPERT), setup, True, Unfit.ONE_ROUND)
    yield partial(offer_screen, offer=offer, listed=listed, has_company=True)
    issued = Issued(terms, True, True, True, Notified(ids, ids, ids, NOW), ids)
    yield partial(post_screen, issued=issued)
    yield partial(issued_screen, issued=issued, has_company=True)


def panels(letter):
    yield from challenges(letter)
    table = finished(letter)
    host = table.seats[0].sitter
    lobby = table_view(table, deadline=NOW)._replace(
        status=Status.LOBBY,
        setup=table.setup._replace(invite_only=True),
        seats=(Seat(host), *(Seat(held_for=it.sitter) for it in table.seats[1:])),
        invited=(host,) * MOST_INVITED,
    )
    server = ServerSettings(rules=HOUSE, channels=tuple(range(ID, ID + 25)))

    yield partial(table_screen, view=lobby)
    doubting = (lobby.seats[0]._replace(agreed=False), *lobby.seats[1:])
    changed = lobby._replace(seats=doubting, changed=frozenset(lobby.setup.terms))
    yield partial(table_screen, view=changed)
    yield partial(
        table_screen,
        view=lobby._replace(setup=lobby.setup._replace(fixture=FixtureAddress(1, 0, 0, 0, ""))),
    )
    yield partial(preferences_screen, preferences=Preferences())
    for option in CHOICES:
        yield partial(options_screen, view=lobby, option=option)
        yield partial(settings_screen, now=server, option=option)
    waiting = [Listed(f"{n:08}", Stage.NEWS, name(letter, n), False, 12) for n in range(4)]
    seated = [lobby._replace(id=10**9 + n) for n in range(MOST_TABLES)]
    home = Home(
        seated, waiting, Rank(TOP), Today(999, 2, True, 999, 999), 20, False, True, True, True
    )
    yield partial(home_screen, home=home, user_id=ID)
    lobbies = tuple(Lobby(10**9 + n, ID, name(letter, n), 3) for n in range(MOST_LOBBIES))
    names = tuple(name(letter, n) for n in range(100))
    queues = tuple(Queued(names, pairs, it) for pairs in (False, True) for it in QUEUED_PRESETS)
    yield partial(panel_screen, panel=Panel(ID, lobbies, queues, 10**6, True))
    ticket = Ticket(host, True, NOW, NOW)
    yield partial(queue_screen, mine=ticket, waiting=[host] * 100, now=0)
    *top, mine = (
        Standing(10**6 + n, n, name(letter, n), -999_999, (99_999, 99_999))
        for n in range(PAGE_SIZE + 1)
    )
    page = Page(99_999, 100_000, tuple(top), mine, 10**6)
    for period in ("rating", "s9998"):
        shown = Leaderboard("global", Board.COMPUTERS, period, page, 9999)
        yield partial(leaderboard_screen, leaderboard=shown)
    yield partial(live_board_screen, leaderboard=shown)
    climbers = tuple(it._replace(score=TOP) for it in page.standings)
    climbs = [Climb(climbers[0].user_id, 10**9 + n, 5, 1) for n in range(MOST_TO_VOID)]
    yield partial(
        members_screen, members=Members(page._replace(standings=climbers, mine=None), climbs)
    )
    own = OwnLadder(Rank(FEET[-1], 10**6), gave_up_last=True)
    yield partial(ladder_screen, ladder=own, has_members=True)
    yield partial(achievements_screen, earned=tuple(Feat))
    promoted = Climbed(Rank(FEET[-1] - 1), own.standing, tuple(Feat))
    yield partial(ladder_ending, view=table_view(finished(letter))._replace(afterword=promoted))
    yield partial(morning_screen, morning=Morning(date(2026, 9, 30), page, 9999))
    winners = tuple(Winner(ID + n, name(letter, n)) for n in range(200))
    week = Trophy(Title.WEEK, "2026-W39", NOW, winners, -999_999)
    cups = (week._replace(title=Title.EVENT, event=letter * 60),) * PAGE_SIZE
    yield partial(week_screen, trophy=week)
    yield partial(hall_screen, hall=HallOfFame(None, cups, 2, 3))
    plan = GameNight(letter * 60, 2, time(20), "swiss", 2, HOUSE, server.pace)
    plan = replace(plan, clock=time(0), overnight=True)
    nights = [Night(replace(plan, weekday=n), ID + 30 + n, NOW, Stop.REFUSED) for n in range(7)]
    yield partial(settings_screen, now=server, option="target", nights=nights)
    yield partial(nights_screen, nights=nights, zone="America/Los_Angeles", organises=True)
    players = [Member(ID + n, name(letter, n)) for n in range(4)]
    card = Scorecard(10**9, ID, ID, HOUSE, players, [([12] * 4, [3, 3, 3, 4])] * 10, contest_id=1)
    yield partial(scorecard_screen, card=card, ruling=Ruling())
    yield partial(scorecard_screen, card=card, ruling=Ruling(Outcome([-19999] * 4)))
    five = [Member(ID + n, name(letter, 0)) for n in range(5)]
    rounds = [([10] * 5, [2] * 5)] * 29
    card = Scorecard(10**9, ID, ID, Rules(rounds=30), five, rounds, [10] * 5, claimed=[0])
    card.asking = {seat: ID + seat for seat in range(5)}
    yield partial(scorecard_screen, card=card, ruling=Ruling())
    yield partial(sheet_screen, card=card, ruling=Ruling())
    yield partial(place_settings_screen, now=server, option="min_bid")
    tries = [Try(10**9 + n, ID + n, name(letter, n), n < PAGE_SIZE, False) for n in range(200)]
    ranked = tuple(
        Standing(n + 1, it.user_id, it.name, -999, ()) for n, it in enumerate(tries[:10])
    )
    ranking = DailyRanking(
        date(2026, 9, 30), HOUSE, Page(2, 3, ranked, ranked[0], 30), tries, Streak(9999, 2), NOW
    )
    yield partial(ranking_screen, ranking=ranking, moderates=True, sets_up=True)
    rounds = (Played(13, 12, -130),) * 3
    page = Page(2, 3, ranked, ranked[0]._replace(place=99999), 10**5)
    everyone_bid = tuple((it, rounds) for it in (*ranked, page.mine))
    hands = finished(letter).match.rounds[0].dealt[:3]
    yield partial(
        bids_screen, bids=DailyBids(10**9, ranking.day, page, everyone_bid, rounds, hands)
    )
    page = Page(2, 3, tuple(it._replace(details=(7,)) for it in ranked), None, 30)
    yield partial(week_table_screen, week=DailyWeek(ranking.day, page, True, True))
    cup = Contest(10**9, ID, ID, ID, letter * 60, "knockout")
    cup.entrants = [Entrant([Member(ID + n, name(letter, n))]) for n in range(MOST_ENTRANTS)]
    everyone, tables = [*range(MOST_ENTRANTS)], tuple((5, n) for n in range(63))
    moved = tuple(
        (Line(n, 255, -19999, -19999, 0, 0, 0), Line(n, 256, -19998, -19998, 0, 0, 0))
        for n in everyone
    )
    reopening = Reopening(tables, tables[:30], Recount(moved, (everyone, everyone[1:])))
    handovers = [Handover(it, winners, winners) for it in (week, week, cups[0])]
    effects = VoidEffects(True, True, cup, reopening, handovers, True)
    yield partial(void_screen, view=table_view(finished(letter)), effects=effects)
    question = Unconfirmed(cup, reopening)
    action = ("event_result", 10**9, 11, 63, "_".join(["-1999.9"] * 4))
    yield lambda display: reopening_screen(display, question, *action)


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
    signing_up = deepcopy(contest)
    progress.start(contest, NOW, chance)
    # A call is dropped once its moment has passed.
    moments = (contest, deepcopy(contest), signing_up)
    while legs := [leg for _slot, leg in unplayed(contest)]:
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
        if due := next((it for it in moments if notice_screens(Display(), it, notice)), None):
            yield lambda display, notice=notice, due=due: notice_screens(display, due, notice)[0]
    yield from waiting(moments[1])


def waiting(dealt):
    """Many lines of whom it waits for; and, as no format words them its own way, one's calls."""
    everyone = [member for it in dealt.entrants for member in it.members]
    called = [it.id for it in everyone]
    waits = [Wait(need, everyone, called, Slot(0, 0, 0)) for need in Need]
    yield partial(contest_screen, contest=dealt, waits=waits[5:11])
    if dealt.format != "knockout" or not dealt.pairs:
        return
    for wait in (it for it in waits if it.need in WANTED and it.need is not Need.ACCEPT):
        notice = Notice(News.STAGE, need=wait.need, called=called)
        notice.is_stage_wide = not still_wanted(notice, [wait])
        yield lambda display, it=notice: notice_screens(display, dealt, it, waits=waits)[0]
    yield partial(cards_screen, contest=dealt, slots=[slot for slot, _leg in unplayed(dealt)])


def events(letter):
    for style in FORMATS:
        for pairs in (False, True):
            yield from contests(letter, style, pairs)
