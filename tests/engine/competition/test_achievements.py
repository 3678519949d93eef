import pytest

from engine.competition.achievements import Feat, feats_at
from engine.players.levels import Level
from engine.tables.state import Kind
from harness.tables import person, played

FOUR = [person(it) for it in (1, 2, 3, 4)]


def feats_of(table, user_id):
    return {feat for whose, feat in feats_at(table) if whose == user_id}


@pytest.mark.parametrize(
    ("seed", "feat", "user_id"),
    [
        (18, Feat.BID_OF_EIGHT, 4),  # Bid 8 and took 8,
        (18, Feat.LAST_GASP, 4),  # five of them at the end.
        (18, Feat.NO_ACES, 1),  # Bid 5 on six spades from the king.
        (48, Feat.TEN_TRICKS, 3),
        (4, Feat.NO_TRUMPS, 4),  # Bid 4, and took two aces and two kings.
        (102, Feat.SOLE_SURVIVOR, 1),  # 10 tricks, and the others had 1 of their 2.
        (10, Feat.EXACT, 1),  # 3, 3 and 2.
        (6, Feat.COMEBACK, 1),  # Last on 2.2, then won on 7.3.
        (27, Feat.RUNAWAY, 4),  # 14.2 to 6.3.
        (5, Feat.PHOTO_FINISH, 3),  # 9.3 to 9.2.
        (0, Feat.BEAT_PEOPLE, 1),
    ],
)
def test_a_feat_goes_to_whoever_did_it_and_nobody_else(seed, feat, user_id):
    table, _events = played(1, FOUR, seed, rounds=3)
    assert [whose for whose, it in feats_at(table) if it is feat] == [user_id]


def test_beating_experts_takes_three_of_them_and_three_rounds():
    experts, alone = (Level.EXPERT,) * 4, [person(1)]
    assert feats_of(played(1, alone, 0, 3, levels=experts)[0], 1) == {Feat.BEAT_EXPERTS}
    assert not feats_of(played(1, alone, 0, 3, levels=(*experts[:3], Level.NORMAL))[0], 1)
    assert not feats_of(played(1, alone, 0, 2, levels=experts)[0], 1)


def test_nothing_is_earned_with_undo_in_a_challenge_or_by_a_stand_in():
    table, _events = played(1, FOUR, 18, rounds=3)
    assert Feat.BID_OF_EIGHT in feats_of(table, 4)
    for change in (
        {"undone": True},
        {"voided": True},
        {"setup": table.setup._replace(kind=Kind.CHALLENGE)},
        {"stand_ins": frozenset({(1, 3, 8)})},
    ):
        assert not feats_of(table._replace(**change), 4)
