from cogs.screens.tricks import short_names, trick_line
from engine.players import normal
from engine.rules import STANDARD, Match, Rules, card, public_view, score_round, seat_view
from harness.positions import after, dealt, states
from words.cards import spoken
from words.describe import describe_hand, describe_sheet
from words.translator import translator

NAMES = ["Asha", "Bikram", "Chandra", "Dipa"]


def test_whoever_took_a_trick_is_told_so_in_the_second_person():
    match = next(
        it for it in states(STANDARD, 0, normal.choose) if it.rounds and it.rounds[0].tricks
    )
    [trick], _ = match.rounds[0].tricks, translator("en")
    for seat in range(4):
        picture = describe_hand(_, seat_view(match, seat), NAMES)
        line = trick_line(_, "1", trick, short_names(_, NAMES, seat), in_full=True)
        if seat == trick.winner:
            assert "You took the last trick (" in picture and line.endswith("You took it.")
        else:
            taker = NAMES[trick.winner]
            assert f"taken by {taker} (" in picture and line.endswith(f"Taken by {taker}.")


def test_alt_text_and_text_mode_say_which_card_is_winning():
    view, _ = seat_view(after(dealt(), 2, 3, 3, 4, "8H 9H"), 2), translator("en")
    said = f"Winning so far: {spoken(_, card('9H'))}."
    assert said in describe_hand(_, view, NAMES)
    assert trick_line(_, "1", view.public.trick, NAMES, in_full=True).endswith(said)


def test_a_long_sheet_gives_its_last_ten_rounds_after_the_sum_of_the_rest():
    line = score_round((3, 3, 3, 3), (4, 3, 3, 3), Rules())
    view = public_view(Match(Rules()))._replace(sheet=(line,) * 30, totals=(930, 900, 900, 900))
    told = describe_sheet(translator("en"), view, "ABCD").splitlines()[1]
    assert told == f"A: 62 after round 20, {', '.join(['3.1'] * 10)}. Total 93."
