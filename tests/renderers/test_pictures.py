import gettext
import random
from concurrent.futures import ThreadPoolExecutor
from io import BytesIO
from itertools import combinations, islice

import pytest
from PIL import Image, ImageChops, ImageStat

from engine.rules.cards import DECK, Suit, card, cards, shuffled_hands
from engine.rules.options import STANDARD, Rules
from engine.rules.views import public_view, seat_view
from harness.positions import NAMES, after, dealt, finished, position, states
from renderers import (
    EXTENSION,
    BoardRow,
    Look,
    Plate,
    draw_board,
    draw_hand,
    draw_lobby,
    draw_sheet,
    draw_table,
    palette,
    warm_up,
)
from renderers.board import has_gap
from renderers.canvas import Canvas
from renderers.cards import card_sprite, small_card_sprite
from renderers.hand import compose_hand, rows_of
from renderers.progress import standing_of
from renderers.table import compose_table
from renderers.text import label
from words import translator

PLATES = tuple(map(Plate, NAMES))
BUSY = (Plate("🔥🎉" * 16), Plate("श्री" * 8, "away"), Plate("W" * 32, "computer"), Plate(""))
LOOK = Look()


def opened(picture):
    image = Image.open(BytesIO(picture))
    assert image.format.lower() == EXTENSION
    assert image.height <= image.width == 640
    return image.convert("RGB")


def find(image, one, dimmed=False):
    """Where the index of a full card shows in `image`, if it does."""
    index = card_sprite(one, LOOK, dimmed)[0].image.crop((4, 4, 50, 80))
    pixels, row = image.tobytes(), index.crop((0, 20, index.width, 21)).tobytes()
    at = pixels.find(row)
    while at >= 0:
        y, x = divmod(at // 3, image.width)
        if image.crop((x, y - 20, x + index.width, y - 20 + index.height)) == index:
            return x, y
        at = pixels.find(row, at + 1)
    return None


def showing(canvas, dimmed=False):
    return {one for one in DECK if find(canvas.image, one, dimmed)}


def gold_in(image):
    return dict(map(reversed, image.getcolors(1 << 16))).get(palette.GOLD, 0)


@pytest.mark.parametrize("rules", [Rules(rounds=2), Rules(rounds=2, partners=True)])
def test_every_stage_is_drawn_within_the_size_limit(rules):
    warm_up()
    every = list(states(rules, 1))
    for match in (*every[:10], *every[10::13], every[57], every[-1]):
        look = Look(four_colour=rules.partners)
        for picture in (
            draw_table(public_view(match), BUSY, look),
            draw_hand(seat_view(match, 1), BUSY, look),
        ):
            assert opened(picture).height > 500
            assert len(picture) <= 60_000


def test_the_table_shows_the_trick_and_no_other_card():
    view = public_view(after(dealt(), 2, 3, 3, 4, "8H 9H"))
    assert showing(compose_table(view, PLATES, LOOK)) == set(cards("8H 9H"))


def test_a_finished_trick_stays_with_its_winner_marked_until_the_next_lead():
    match = after(dealt(), 2, 3, 3, 4, "8H 9H JH 3H")
    table = compose_table(public_view(match), PLATES, LOOK)
    hand = compose_hand(seat_view(match, 0), PLATES, LOOK)
    for canvas in (table, hand):
        for one in cards("8H 9H JH 3H"):
            x, y = find(canvas.image, one)
            corner = canvas.image.crop((x + 55, y - 20, x + 85, y + 5))
            assert (gold_in(corner) > 100) == (one == card("JH"))
    led = public_view(after(match, "AD"))
    assert showing(compose_table(led, PLATES, LOOK)) == {card("AD")}


@pytest.mark.parametrize(("direction", "left"), [("clockwise", True), ("counterclockwise", False)])
def test_seats_follow_the_direction_of_play(direction, left):
    view = public_view(after(dealt(direction=direction), 2, 3, 3, 4, "8H 9H"))
    image = compose_table(view, PLATES, LOOK).image
    (x0, y0), (x1, y1) = find(image, card("8H")), find(image, card("9H"))
    assert (x1 < x0, y1 < y0) == (left, True)


def test_cards_are_dimmed_only_on_the_players_own_turn_to_play():
    match = after(dealt(), 2, 3, 3, 4, "8H")
    view = seat_view(match, 1)
    canvas = compose_hand(view, PLATES, LOOK)
    assert showing(canvas) == set(cards("8H 9H AH"))
    assert showing(canvas, dimmed=True) == set(view.hand) - set(cards("9H AH"))
    for other in (seat_view(match, 2), seat_view(dealt(), 0)):
        assert showing(compose_hand(other, PLATES, LOOK)) >= set(other.hand)


def test_rows_keep_the_order_and_leave_room_for_every_index():
    chance = random.Random(2)
    for hand in (DECK[:13], *(shuffled_hands(chance)[0] for _deal in range(30))):
        for count in range(1, 14):
            rows = rows_of(hand[:count])
            assert sum(rows, ()) == hand[:count]
            assert max(map(len, rows)) <= 8


@pytest.mark.parametrize(
    ("won", "played", "options", "standing"),
    [
        ((3, 0, 0, 0), 3, {}, "made"),
        ((1, 10, 0, 0), 11, {}, "open"),
        ((1, 11, 0, 0), 12, {}, "lost"),
        ((5, 0, 0, 0), 5, {"scoring": "call_bridge"}, "lost"),
        ((4, 0, 1, 0), 5, {"partners": True}, "open"),
        ((0, 0, 6, 0), 6, {"partners": True}, "made"),
    ],
)
def test_standing_of_a_bid_of_three(won, played, options, standing):
    gone = " ".join(map(str, DECK[: 4 * played]))
    assert standing_of(public_view(position("2D", gone=gone, won=won, **options)), 0) == standing


def test_no_two_cards_look_alike():
    for sprite in (card_sprite, small_card_sprite):
        assert len({sprite(one, LOOK)[0].image.tobytes() for one in DECK}) == 52


# Machado, Oliveira and Fernandes (2009), at full severity, on linear RGB.
COLOUR_BLINDNESS = {
    "protan": ((0.152, 1.053, -0.205), (0.115, 0.786, 0.099), (-0.004, -0.048, 1.052)),
    "deutan": ((0.367, 0.861, -0.228), (0.280, 0.673, 0.047), (-0.012, 0.043, 0.969)),
    "tritan": ((1.256, -0.077, -0.179), (-0.078, 0.931, 0.148), (0.005, 0.691, 0.304)),
}


@pytest.mark.parametrize("kind", COLOUR_BLINDNESS)
def test_the_four_colours_stay_apart_for_colour_blind_players(kind):
    def seen(colour):
        linear = [(level / 255) ** 2.2 for level in colour]
        mixed = (sum(map(float.__mul__, row, linear)) for row in COLOUR_BLINDNESS[kind])
        return [255 * max(0, level) ** (1 / 2.2) for level in mixed]

    for one, other in combinations((seen(palette.ink_of(suit, True)) for suit in Suit), 2):
        assert max(abs(a - b) for a, b in zip(one, other, strict=True)) > 40


def test_encoding_keeps_the_colours():
    view, look = seat_view(after(dealt(), 2, 3, 3, 4, "8H"), 1), Look(four_colour=True)
    exact = compose_hand(view, PLATES, look).image
    error = ImageChops.difference(opened(draw_hand(view, PLATES, look)), exact)
    assert max(ImageStat.Stat(error).rms) < 3


def test_threads_and_cold_caches_give_the_same_bytes():
    views = [seat_view(match, 0) for match in islice(states(STANDARD, 3), 24)]
    alone = [draw_hand(view, BUSY, LOOK) for view in views]
    label.cache_clear()
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(lambda view: draw_hand(view, BUSY, LOOK), views)) == alone


def test_the_lobby_shows_who_sits_where_the_host_and_the_sides():
    free = Plate("", "empty")
    pictures = {
        opened(draw_lobby(plates, Rules(partners=partners), host, LOOK)).tobytes()
        for plates in (PLATES, (*PLATES[:3], free), BUSY)
        for partners in (False, True)
        for host in (None, 0, 1)
    }
    assert len(pictures) == 18


@pytest.mark.parametrize("rules", [Rules(rounds=1), Rules(rounds=10, partners=True)])
def test_the_sheet_marks_winners(rules):
    match = finished(rules)
    final, running = (
        opened(draw_sheet(match.sheet, rules, PLATES, winners, LOOK))
        for winners in (match.winners, ())
    )
    assert gold_in(final) > 4000 > gold_in(running)


def test_long_translations_stay_in_the_picture(monkeypatch):
    class Wordy(gettext.NullTranslations):
        def gettext(self, message):
            return "প্রতিযোগিতা " * 4 + message

    def checked(canvas, text, x, y, size, colour, room, align="left"):
        width = write(canvas, text, x, y, size, colour, room, align)
        left = x - {"left": 0, "centre": width // 2, "right": width}[align]
        assert 0 <= left <= left + width <= 640
        written.append(text)
        return width

    write, written, look = Canvas.text, [], Look("wordy")
    monkeypatch.setattr(translator("wordy"), "_catalogue", Wordy())
    monkeypatch.setattr(Canvas, "text", checked)
    match = finished(Rules(rounds=1, partners=True))
    draw_table(public_view(match), BUSY, look)
    draw_hand(seat_view(match, 0), BUSY, look)
    draw_lobby(BUSY, match.rules, 1, look)
    draw_sheet(match.sheet, match.rules, BUSY, match.winners, look)
    assert not {"Dealer", "Led", "Host", "Total", "Last trick"} & set(written)


def ranked(*places):
    return tuple(BoardRow(place, "Asha", ("1",), place == places[-1]) for place in places)


@pytest.mark.parametrize(
    ("places", "gap"),
    [((1, 2, 3), False), ((1, 1, 3), False), ((1, 2, 9), True), ((11, 12, 3), True), ((5,), False)],
)
def test_a_gap_comes_before_the_askers_row_from_another_page(places, gap):
    assert has_gap(ranked(*places)) is gap


def test_a_board_holds_from_no_rows_to_seventeen_and_refuses_more():
    heights = [
        opened(draw_board("Top", "", ("Points",), rows, LOOK)).height
        for rows in ((), ranked(1, 2, 3), ranked(*range(1, 17), 99999))
    ]
    assert heights == sorted(set(heights))
    with pytest.raises(ValueError, match="up to 17 rows"):
        draw_board("Top", "", ("Points",), ranked(*range(1, 19)), LOOK)
    with pytest.raises(ValueError, match="one cell for each heading"):
        draw_board("Top", "", ("Points", "Wins"), ranked(1), LOOK)
