from cogs.screens.tricks import short_names, trick_line
from engine.players import normal
from engine.rules import STANDARD, card, seat_view
from harness.positions import after, dealt, states
from words.cards import spoken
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


def test_alt_text_and_text_mode_say_which_card_is_winning():
    view, _ = seat_view(after(dealt(), 2, 3, 3, 4, "8H 9H"), 2), translator("en")
    said = f"Winning so far: {spoken(_, card('9H'))}."
    assert said in describe_hand(_, view, NAMES)
    assert trick_line(_, "1", view.public.trick, NAMES, in_full=True).endswith(said)
