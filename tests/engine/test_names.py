import pytest

from engine.names import name_key


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("Ram", "ram\u200b"),
        ("Ram  Thapa", "ＲＡＭ\u00a0Thapa "),
        ("জ\u09df", "জ\u09af\u09bc"),
        ("সত্\u200d", "সৎ"),
        ("ओम", "अ\u093e\u0947म"),
        ("सोनु", "स\u093e\u0947नु"),
        ("आचा\u0931्य", "आचार्\u200dय"),
        ("Asha", "\u0410sh\u0430"),
        ("Zoe\u0308", "Zo\u200dë"),
        ("D’Souza 2", "d'souza २"),
        ("عل\u064a", "عل\u06cc"),
        ("दुःख", "दु:ख"),
        ("चाँद", "च\u0901\u093eद"),
        ("ज़ाकिर", "ज\u093e\u093cकिर"),
        ("केशव", "क\u0947\u0947शव"),
        ("खड्का", "ख\u094d\u093eड्का"),
        ("İpek", "ipek"),
        ("", "\u0301\x07"),
        ("", "\u3164\u2800"),
    ],
)
def test_names_that_look_or_are_typed_alike_are_one(one, other):
    assert name_key(one) == name_key(other)


@pytest.mark.parametrize(
    ("one", "other"),
    [("Ram", "Rama"), ("राम", "रमा"), ("Ram", "राम"), ("Zoë", "Zoe"), ("Ram 1", "Ram 2")],
)
def test_names_that_can_be_told_apart_are_two(one, other):
    assert name_key(one) != name_key(other)
