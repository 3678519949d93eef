"""What a live message sends next, decided with no Discord and no clock."""

import pytest

from cogs.delivery.discord_insides import Attachment
from cogs.delivery.frames import Budget, Kept, Shown, Upload, after_sending, is_shown, next_frame
from cogs.screens.parts import Need, Picture, screen

FILE = Attachment(7, "picture0.png")


def hand(moves, need=Need.TURN):
    return Picture(bytes, (moves, "hand"), f"cards {moves}", need=need)


def table(moves):
    return Picture(bytes, (moves, "en"), f"table {moves}")


def wanting(picture, text="Your turn"):
    return lambda _pictured: screen(picture, text)


def showing(picture, text="Wait"):
    return Shown(screen(picture, text), (Kept(FILE, picture),))


def test_a_change_of_text_keeps_the_picture_and_no_change_sends_nothing():
    frame = next_frame(showing(table(1)), wanting(table(1)), Budget())
    assert frame.kept == (Kept(FILE, table(1)),) and frame.whole and not frame.uploads
    assert not is_shown(frame, showing(table(1)))
    assert is_shown(frame, after_sending(frame, ()))


def test_an_upload_is_remembered_by_its_attachment():
    frame = next_frame(Shown(), wanting(table(2)), Budget())
    assert frame.uploads
    assert after_sending(frame, (FILE,)).pictures == (Kept(FILE, table(2)),)


@pytest.mark.parametrize("upload", [Upload.LATER, Upload.AFTER_BUTTONS])
def test_buttons_go_ahead_without_the_old_picture_and_the_new_one_follows(upload):
    ahead = next_frame(showing(hand(1)), wanting(hand(2)), Budget(upload))
    assert not (ahead.screen.pictures or ahead.whole) and "Your turn" in ahead.screen.blocks
    then = next_frame(after_sending(ahead, ()), wanting(hand(2)), Budget(Upload.AFTER_BUTTONS))
    assert then.uploads and then.whole


@pytest.mark.parametrize(
    ("wanted", "budget", "uploads"),
    [
        (hand(2), Budget(sparing=True), True),
        (hand(2, Need.BETWEEN_TURNS), Budget(), True),
        (hand(2, Need.BETWEEN_TURNS), Budget(sparing=True), False),
        (hand(1), Budget(keeps=False), True),
    ],
)
def test_a_changed_hand_is_drawn_again_or_told_in_words(wanted, budget, uploads):
    frame = next_frame(showing(hand(1)), wanting(wanted), budget)
    assert frame.uploads == bool(frame.screen.pictures) == uploads


def test_a_full_bot_gives_up_the_tables_picture_before_the_hands():
    full = Budget(extras=False)
    assert next_frame(Shown(), wanting(table(1)), full).screen.blocks == ("table 1", "Your turn")
    assert next_frame(Shown(), wanting(hand(1)), full).uploads
    assert not next_frame(Shown(), wanting(hand(1)), Budget(pictures=False)).screen.pictures
