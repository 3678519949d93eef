import gettext
import random
from concurrent.futures import ThreadPoolExecutor
from io import BytesIO
from itertools import combinations, islice, pairwise
from statistics import mean

import pytest
from PIL import Image, ImageChops, ImageStat

from benchmarks.pictures import PLATES as PHOTOGRAPHS
from benchmarks.plain_canvas import plainly
from engine.rules.cards import DECK, Suit, card, cards, shuffled_hands, sort_hand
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
    draw_verdict,
    palette,
    repacked,
    warm_up,
)
from renderers.board import has_gap
from renderers.canvas import Canvas
from renderers.cards import CARD_WIDTH, card_sprite, slim_card_sprite, small_card_sprite
from renderers.encoding import coloured, indexed
from renderers.hand import compose_hand, row_of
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


def picture_of(canvas):
    return coloured(canvas.indices)


def find(image, one, dimmed=False):
    """Where the index of a full card shows in `image`, if it does."""
    return locate(image, card_sprite(one, LOOK, dimmed)[0].image.crop((4, 4, 48, 84)))


def find_slim(image, one, dimmed=False):
    return locate(image, slim_card_sprite(one, LOOK, CARD_WIDTH, dimmed)[-1].image)


def find_small(image, one):
    return locate(image, small_card_sprite(one, LOOK)[0].image.crop((4, 2, 38, 62)))


def locate(image, index):
    index = coloured(indexed(index.convert("RGB")))
    pixels, row = image.tobytes(), index.crop((0, 20, index.width, 21)).tobytes()
    at = pixels.find(row)
    while at >= 0:
        y, x = divmod(at // 3, image.width)
        if image.crop((x, y - 20, x + index.width, y - 20 + index.height)) == index:
            return x, y
        at = pixels.find(row, at + 1)
    return None


def showing(canvas, dimmed=False):
    image = picture_of(canvas)
    return {one for one in DECK if find(image, one, dimmed) or find_slim(image, one, dimmed)}


def gold_in(image):
    return dict(map(reversed, image.getcolors(1 << 16))).get(palette.GOLD, 0)


@pytest.mark.parametrize("rules", [Rules(rounds=2), Rules(rounds=2, partners=True)])
def test_every_stage_is_drawn_within_the_size_limit(rules):
    warm_up()
    every = list(states(rules, 1))
    for match in (*every[:10], *every[10::13], every[57], every[-1]):
        look = Look(four_colour=rules.partners)
        table = draw_table(public_view(match), BUSY, look)
        hand = draw_hand(seat_view(match, 1), BUSY, None, look)
        assert (opened(table).height, opened(hand).height) == (402, 520)
        assert max(len(table), len(hand)) <= 32_000


def test_the_mean_hand_and_table_are_light_even_with_four_photographs():
    every = list(states(Rules(rounds=2), 1))[::3]
    hands = [draw_hand(seat_view(each, 0), PHOTOGRAPHS, None, LOOK) for each in every]
    tables = [draw_table(public_view(each), PHOTOGRAPHS, LOOK) for each in every]
    assert mean(len(repacked(each)) for each in hands) <= 15_500
    assert mean(len(repacked(each)) for each in tables) <= 13_000
    assert (
        Image.open(BytesIO(repacked(hands[5]))).tobytes()
        == opened(hands[5]).convert("RGB").tobytes()
    )


def test_the_table_shows_the_trick_and_no_other_card():
    view = public_view(after(dealt(), 2, 3, 3, 4, "8H 9H"))
    assert showing(compose_table(view, PLATES, LOOK)) == set(cards("8H 9H"))


def crowned(canvas, played):
    image = picture_of(canvas)
    places = {one: find(image, one) for one in cards(played)}
    return [
        str(one)
        for one, (x, y) in places.items()
        if gold_in(image.crop((x + 48, y - 20, x + 78, y + 10))) > 200
    ]


@pytest.mark.parametrize(
    ("played", "best"), [("8H", "8H"), ("8H 9H", "9H"), ("8H 9H JH", "JH"), ("8H 9H JH 3H", "JH")]
)
def test_the_card_that_is_winning_is_crowned(played, best):
    match = after(dealt(), 2, 3, 3, 4, played)
    assert crowned(compose_table(public_view(match), PLATES, LOOK), played) == [best]
    assert crowned(compose_hand(seat_view(match, 0), PLATES, LOOK), played) == [best]


def test_a_finished_trick_is_cleared_for_whoever_leads_and_by_their_lead():
    match = after(dealt(), 2, 3, 3, 4, "8H 9H JH 3H")
    leader = compose_hand(seat_view(match, match.turn), PLATES, LOOK)
    assert not showing(leader) & set(cards("8H 9H JH 3H"))
    led = public_view(after(match, "AD"))
    assert showing(compose_table(led, PLATES, LOOK)) == {card("AD")}


@pytest.mark.parametrize("seat", range(4))
def test_the_hand_shows_the_last_trick_in_order_with_its_taker_marked(seat):
    view = seat_view(after(dealt(), 2, 3, 3, 4, "8H 9H JH 3H AD"), seat)
    image = picture_of(compose_hand(view, PLATES, LOOK))
    assert find(image, card("AD"))
    places = {one: place for one in DECK if (place := find_small(image, one))}
    assert tuple(sorted(places, key=places.get)) == view.public.tricks[-1].cards
    for one, (x, y) in places.items():
        assert (gold_in(image.crop((x, y + 44, x + 34, y + 76))) > 100) == (one == card("JH"))


@pytest.mark.parametrize("direction", ["clockwise", "counterclockwise"])
@pytest.mark.parametrize("seat", range(4))
def test_a_player_sits_at_the_bottom_opposite_their_partner(direction, seat):
    match = after(dealt(direction=direction), 2, 3, 3, 4, "8H 9H JH 3H")
    image = picture_of(compose_hand(seat_view(match, seat)._replace(legal=()), PLATES, LOOK))
    played = dict(public_view(match).tricks[-1].plays)
    own, following, partner, before = (find(image, played[(seat + n) % 4]) for n in range(4))
    assert own[0] == partner[0] and own[1] > following[1] == before[1] > partner[1]
    assert (following[0] < before[0]) == (direction == "clockwise")


def test_a_card_chosen_ahead_is_raised_and_no_other_moves():
    view = seat_view(after(dealt(), 2, 3, 3, 4), 2)
    chosen, other = view.hand[0], view.hand[5]
    plain, marked = (opened(draw_hand(view, PLATES, it, LOOK)) for it in (None, chosen))
    assert find_slim(marked, chosen)[1] < find_slim(plain, chosen)[1]
    assert find_slim(marked, other) == find_slim(plain, other)


def test_the_hand_names_the_taker_and_forgets_the_round_before(monkeypatch):
    def noted(canvas, text, *place):
        written.append(text)
        return write(canvas, text, *place)

    write, written = Canvas.text, []
    monkeypatch.setattr(Canvas, "text", noted)
    compose_hand(seat_view(after(dealt(), 2, 3, 3, 4, "8H 9H JH 3H AD"), 0), PLATES, LOOK)
    assert written[written.index("Last trick") + 1] == NAMES[2]

    written.clear()
    views = (seat_view(match, 0) for match in states(Rules(rounds=2), 1))
    view = next(each for each in views if each.public.round_number == 2 and each.public.trick.cards)
    image = picture_of(compose_hand(view, PLATES, LOOK))
    assert view.public.last_trick
    assert "Last trick" not in written
    assert not any(find_small(image, one) for one in DECK)


def test_a_verdict_hides_no_rank_and_tags_both_of_any_two_neighbours():
    view = seat_view(after(dealt(), 2, 3, 3, 4), 0)
    view = view._replace(legal=view.hand)
    lefts, width = row_of(view.hand)
    for played, better in pairwise(lefts):
        image = opened(draw_verdict(view, played, better, PLATES, LOOK))
        for one, colour in ((played, palette.LOST), (better, palette.MADE)):
            assert find_slim(image, one)
            foot = image.crop((lefts[one], 500, lefts[one] + width, image.height))
            assert dict(map(reversed, foot.getcolors()))[colour] > 300


@pytest.mark.parametrize(("direction", "left"), [("clockwise", True), ("counterclockwise", False)])
def test_seats_follow_the_direction_of_play(direction, left):
    view = public_view(after(dealt(direction=direction), 2, 3, 3, 4, "8H 9H"))
    image = picture_of(compose_table(view, PLATES, LOOK))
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


def test_suits_stand_apart():
    lefts, width = row_of(cards("AS KS AH"))
    ace, king, heart = lefts.values()
    assert heart - king - width > 3 * (king - ace - width)


def test_the_row_is_sorted_and_no_card_covers_another():
    hand = shuffled_hands(random.Random(2))[0]
    for count in range(1, 14):
        lefts, width = row_of(hand[:count])
        assert tuple(lefts) == sort_hand(hand[:count])
        assert width >= 44
        assert all(left + width < right for left, right in pairwise([-width, *lefts.values(), 640]))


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
    assert len({slim_card_sprite(one, LOOK, 45)[-1].image.tobytes() for one in DECK}) == 52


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
    draw_hand(view, PLATES, None, look)
    with plainly():
        exact = compose_hand(view, PLATES, look).image
    error = ImageChops.difference(opened(draw_hand(view, PLATES, None, look)), exact)
    assert max(ImageStat.Stat(error).rms) < 3


def test_threads_and_cold_caches_give_the_same_bytes():
    views = [seat_view(match, 0) for match in islice(states(STANDARD, 3), 24)]
    alone = [draw_hand(view, BUSY, None, LOOK) for view in views]
    label.cache_clear()
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(lambda view: draw_hand(view, BUSY, None, LOOK), views)) == alone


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
    monkeypatch.setattr(translator("wordy"), "_look_up", Wordy().gettext)
    monkeypatch.setattr(Canvas, "text", checked)
    match = finished(Rules(rounds=1, partners=True))
    draw_table(public_view(match), BUSY, look)
    draw_hand(seat_view(match, 0), BUSY, None, look)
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
