import json

import pytest

from engine.players import normal
from engine.players.protocol import BadRequest, read_move, read_request, write_request
from engine.rules import PRESETS, Phase, card, seat_view
from harness.positions import after, dealt, states

NEPAL = PRESETS["nepal"]


def request(*moves):
    match = after(dealt(rules=NEPAL), *moves)
    return write_request(seat_view(match, match.turn), 1000)


def read(body):
    phase = Phase.PLAYING if "played" in body else Phase.BIDDING
    return read_request(json.dumps(body).encode(), phase, NEPAL)


def playing():
    return request(2, 3, 3, 4, "KH AH 4H 3H", "5H")


@pytest.mark.parametrize("preset", PRESETS)
def test_a_request_gives_back_the_view_that_it_was_written_from(preset):
    rules = PRESETS[preset]
    for match in states(rules, 1, normal.choose):
        if match.turn is not None:
            view = seat_view(match, match.turn)
            public = view.public._replace(sheet=(), thrown_in=None, earlier=())
            if not public.tricks:
                public = public._replace(last_trick=None)
            legal = tuple(move for move in view.legal if not isinstance(move, int) or move <= 8)
            data = json.dumps(write_request(view, 1000)).encode()
            assert read_request(data, public.phase, rules) == (public, view.seat, view.hand, legal)


def test_the_ace_is_written_as_one():
    assert playing()["history"] == [[0, ["KH", "1H", "4H", "3H"], 1]]
    assert [read_move(v) for v in ("1S", 3, "AS", True, [])] == [card("AS"), 3, None, None, None]


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"playerId": "nobody"}, "one of playerIds"),
        ({"playerIds": ["P2"] * 4}, "four different"),
        ({"cards": ["QS"]}, "must hold 12, not 1"),
        ({"cards": ["ZZ"]}, "not a card"),
        ({"played": ["QS"]}, "QS appears twice"),
        ({"played": []}, "turn to play"),
        ({"history": [[0, ["KH", "1H", "4H", "3H"], 0]]}, "won by seat 1"),
        ({"history": [[0, ["KH", "1H", "2D", "3H"], 1]]}, "2D in history was against the rules"),
        ({"history": [[0, ["KH", "2D", "4H", "3H"], 0]] * 13}, "at most 12"),
        ({"history": [[0, ["KH", "3S", "4H", "3H"], 1]]}, "seat 1 played 5H after not following"),
    ],
)
def test_an_impossible_play_is_refused_with_its_cause(change, cause):
    with pytest.raises(BadRequest, match=cause):
        read(playing() | change)


def test_a_suit_that_nobody_can_hold_is_refused():
    body = request(2, 3, 3, 4)
    body["cards"].remove("KH")
    body["history"] = [[0, ["KH", "2D", "4D", "5D"], 0]]
    body["context"]["players"]["P0"]["won"] = 1
    with pytest.raises(BadRequest, match="no deal fits"):
        read(body)


@pytest.mark.parametrize(("seat", "cause"), [("P0", "already bid"), ("P2", "turn to bid")])
def test_a_bid_out_of_turn_is_refused(seat, cause):
    with pytest.raises(BadRequest, match=cause):
        read(request(2) | {"playerId": seat})


def test_low_bids_and_unknown_fields_are_accepted():
    body = playing() | {"matchId": "M1", "timeBudget": -5}
    for each in body["context"]["players"].values():
        each["bid"] = 1
    assert read(body).public.bids == (1, 1, 1, 1)


def test_a_wrong_value_anywhere_is_a_bad_request():
    def spoil(node):
        for key in list(node) if isinstance(node, dict) else range(len(node)):
            kept = node[key]
            for node[key] in (None, True, "x", 10**400, float("nan"), [[]], {}):
                with pytest.raises(BadRequest):
                    read(body)
            node[key] = kept
            if isinstance(kept, dict | list):
                spoil(kept)

    body = playing()
    del body["timeBudget"]
    spoil(body)
