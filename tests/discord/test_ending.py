"""The podium, and the other pictures of results."""

from io import BytesIO

import pytest
from PIL import Image

from cogs.screens.contest import contest_screen, draw_screen
from cogs.screens.ending import deciding_moment, podium_picture
from cogs.screens.parts import Display
from engine.competition.contest import Outcome, unplayed
from engine.competition.progress import advance
from engine.rules import STANDARD, totals_of
from engine.rules.scoring import leaders, score_round
from engine.tables.results import Board, RatingChange
from engine.tables.state import Tally
from engine.tables.views import table_view
from harness.tables import person, played
from tests.engine.competition.test_contests import begun, play_stage
from words import translator
from words.contests import stage_name
from words.translator import LANGUAGES

FOUR, NAMES, ENGLISH = [person(n) for n in range(1, 5)], list("ABCD"), translator("en")
PARTNERS = STANDARD.changed({"partners": True})


@pytest.fixture(scope="module")
def table():
    return played(1, FOUR, rounds=5)[0]


def scored(table, *rounds, rules=STANDARD):
    """The table's view, had these been its rounds' bids and tricks."""
    view, sheet = table_view(table), tuple(score_round(*it, rules) for it in rounds)
    totals = totals_of(sheet)
    game = view.game._replace(rules=rules, sheet=sheet, totals=totals, winners=leaders(totals))
    return view._replace(game=game)


A_LEADS, B_LEADS = ((4, 3, 3, 3),) * 2, ((2, 6, 2, 3),) * 2
A_MISSES = ((5, 3, 2, 2), (4, 4, 3, 2))


@pytest.mark.parametrize(
    ("rounds", "told"),
    [
        ([A_LEADS], "A won it by making a bid of 4."),
        ([A_LEADS, A_LEADS], "A led from the first round to the last."),
        ([A_LEADS, B_LEADS, A_LEADS], "B took the lead for good in round 2, by making a bid of 6."),
        ([A_LEADS, A_MISSES], "B took the lead for good in round 2, when A missed a bid of 5."),
        (
            [B_LEADS, ((7, 2, 2, 2),) * 2, B_LEADS],
            "B took the lead for good in round 3, by making a bid of 6.",
        ),
        ([((4, 4, 3, 2),) * 2], ""),
    ],
)
def test_the_moment_is_the_last_change_of_lead(table, rounds, told):
    assert deciding_moment(ENGLISH, scored(table, *rounds), NAMES) == told


def test_partners_bid_together(table):
    view = scored(table, A_LEADS, B_LEADS, rules=PARTNERS)
    told = "B and D took the lead for good in round 2, by making a bid of 9."
    assert deciding_moment(ENGLISH, view, NAMES) == told


def test_nobody_is_blamed_for_a_round_that_they_missed(table):
    view = scored(table._replace(absences=frozenset({(1, 0)})), A_LEADS, A_MISSES)
    assert "missed" not in deciding_moment(ENGLISH, view, NAMES)


def test_no_moment_is_told_of_shared_deals_or_of_a_result_that_was_changed(table):
    assert deciding_moment(ENGLISH, table_view(table), NAMES)
    for other in (
        table._replace(setup=table.setup._replace(deal_key="secret")),
        table._replace(voided=True),
        table._replace(corrected=table.match.totals),
    ):
        assert not deciding_moment(ENGLISH, table_view(other), NAMES)


def steps_of(table):
    podium = podium_picture(Display(), table_view(table)).args[0]
    return [(it.place, it.won, [each.seat for each in it.finishers]) for it in podium.steps]


def test_the_steps_follow_the_verdict(table):
    tied = [(1, True, [0]), (1, True, [3]), (3, False, [2]), (4, False, [1])]
    assert steps_of(table._replace(corrected=(50, None, -10, 50))) == tied
    assert {it[:2] for it in steps_of(table._replace(voided=True))} == {(None, False)}

    pairs = played(1, FOUR, rules=PARTNERS)[0]
    winner, partner = pairs.match.winners
    assert steps_of(pairs)[0] == (1, True, [winner, partner])
    seats = tuple(
        it._replace(sitter=None) if n == winner else it for n, it in enumerate(pairs.seats)
    )
    parted = steps_of(pairs._replace(seats=seats))
    assert parted[0] == (1, True, [partner]) and (2, False, [winner]) in parted


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_fullest_podium_is_small_and_can_be_told_in_words(table, language):
    people = [person(n)._replace(name="श्रेष्ठ W" * 4) for n in range(1, 9)]
    table = table._replace(
        setup=table.setup._replace(rematch_of=9),
        tally=tuple(Tally(it, 9, 3, -999) for it in people),
    )
    view = table_view(table)._replace(ratings=tuple(RatingChange(n, 1000, -104) for n in range(4)))
    shown = podium_picture(Display(language), view)
    drawn = shown.draw(*shown.args)
    assert len(drawn) < 32_000 and Image.open(BytesIO(drawn)).height <= 640
    assert podium_picture(Display(language, text_only=True), view).count("1000, -104") == 4


async def test_the_table_and_each_hand_get_the_ratings_and_the_sheet_is_a_tap_away(world):
    asha, bikram = people = world.people(2)
    await world.bot.app.preferences.change(bikram.id, text_only=True)
    table = await world.table(*people)
    await world.play(*people)
    ending = asha.again(table)
    for each in people:
        skill = await world.bot.app._ratings.of(each.id, world.guild.id, Board.PEOPLE)
        told = f"{each.actor.name} (Rating {skill.rating}, {skill.rating - 1000:+})"
        assert told in ending.alt and told in asha.newest("Rematch").alt
        assert told in bikram.newest("Rematch").text
    assert "Score sheet." in (await asha.tap("Scores", ending)).alt
    assert (await asha.slash("leaderboard")).alt.startswith("Kathmandu. ")
    assert "Provisional rating: " in (await asha.slash("profile")).alt


@pytest.mark.parametrize("pairs", [False, True])
@pytest.mark.parametrize("count", [4, 5, 9, 13, 17, 40])
def test_a_knockout_ends_with_its_final_and_can_always_be_drawn(count, pairs):
    contest, chance = begun(count, "knockout", pairs)
    while True:
        (shown,) = contest_screen(Display(), contest).pictures
        assert Image.open(BytesIO(shown.draw(*shown.args))).height <= 640
        if contest.over:
            break
        play_stage(contest, chance)
    names = [stage_name(ENGLISH, contest, at) for at in reversed(range(len(contest.stages)))]
    assert names[:3] == ["Final", "Semi-finals", "Quarter-finals"][: len(names)]
    assert all(it.startswith("Round ") for it in names[3:])
    assert f"Round {len(names)}" in draw_screen(Display(), contest, 9999).blocks[0]


@pytest.mark.parametrize(
    ("outcome", "told"),
    [
        (Outcome([60, 50, 50, 0]), None),
        (Outcome([50, 50, 0, 0], made=[4, 5, 0, 0]), "Tie: more bids made"),
        (Outcome([50, 50, 0, 0], tricks=[9, 8, 0, 0]), "Tie: more tricks"),
        (Outcome([50, 50, 0, 0]), "Tie: extra round"),
    ],
)
def test_the_bracket_says_how_a_tie_was_broken(outcome, told):
    contest, chance = begun(4, "knockout")
    ((_slot, leg),) = unplayed(contest)
    leg.outcome = outcome
    advance(contest, 0, chance)
    alt = contest_screen(Display(), contest).pictures[0].alt
    assert told in alt if told else "Tie" not in alt
