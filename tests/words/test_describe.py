from cogs.screens.tricks import short_names, trick_line
from engine.players import normal
from engine.rules import STANDARD, seat_view
from harness.positions import states
from words.describe import describe_hand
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
