import pytest

from voiceref.knowledge.fit import Fit, fit_table, parse_fit_table
from voiceref.languages import ENGLISH

OBJECTS = """
[groups]
BIRDS: robin, penguin,
  hen
BUGS: bee, ant
TOOLS: hammer, tin opener

[families]
ANIMALS: BIRDS, BUGS
FLIERS: ANIMALS, -penguin, -ant
"""


def labels(entry, qualifier="Card"):
    table = parse_fit_table(OBJECTS, entry)
    fit = table.of(qualifier)
    return table.names(fit.yes), table.names(fit.no)


def test_groups_and_families_stand_for_their_members():
    assert labels("[Card]\nyes: FLIERS\nno: TOOLS") == (["robin", "hen", "bee"], ["hammer", "tin opener"])


def test_a_minus_leaves_an_object_unlabelled():
    assert labels("[Card]\nyes: -hen, BIRDS\nno: hammer") == (["robin", "penguin"], ["hammer"])


def test_an_object_named_on_one_side_is_an_exception_to_its_group_on_the_other():
    assert labels("[Card]\nyes: BIRDS\nno: penguin") == (["robin", "hen"], ["penguin"])


def test_two_wordings_share_an_entry():
    entry = "[Has wings | Winged]\nyes: bee\nno: hammer"
    assert labels(entry, "Has wings") == labels(entry, "Winged") == (["bee"], ["hammer"])


def test_nothing_is_clear_about_an_unknown_qualifier():
    assert labels("[Card]\nyes: bee\nno: ant", "Another") == ([], [])


@pytest.mark.parametrize(
    ("entry", "complaint"),
    [
        ("[Card]\nyes: BIRDS\nno: FLIERS", "both fits and doesn't fit robin, hen"),
        ("[Card]\nyes: bee\nno: bee", "both fits and doesn't fit bee"),
        ("[Card]\nyes: wasp\nno: ant", "'wasp' is no object or group"),
    ],
)
def test_a_slip_in_the_table_is_named(entry, complaint):
    with pytest.raises(ValueError, match=complaint):
        parse_fit_table(OBJECTS, entry)


def test_an_object_in_two_groups_is_refused():
    with pytest.raises(ValueError, match="'bee' is in two groups"):
        parse_fit_table("[groups]\nA: bee, ant\nB: bee", "")


def test_reversing_swaps_the_sides_and_keeps_the_doubtful_out():
    assert Fit(yes=0b001, no=0b100).reversed() == Fit(yes=0b100, no=0b001, is_reversed=True)


@pytest.mark.parametrize(
    ("first", "is_reversed", "second", "is_dull"),
    [
        ("Has a battery", False, "Uses electricity", True),
        ("Fits in a shoebox", False, "Fits in a pocket", True),
        ("Smaller than an egg", False, "Lighter than an apple", True),
        ("Has wheels", False, "Made in a factory", True),
        ("Tastes sweet", False, "Good to eat", True),
        ("Round", False, "Round", True),
        ("Floats on water", True, "Sinks in water", True),
        ("Alive", True, "Has a motor", True),
        ("Fits in a pocket", True, "Bigger than a person", True),
        ("Round", False, "Good to eat", False),
        ("Mostly metal", False, "Makes a sound", False),
        ("Alive", True, "Has legs", False),
    ],
)
def test_a_pair_is_dull_when_one_card_goes_without_saying(first, is_reversed, second, is_dull):
    a, b = fit_table(ENGLISH).of(first), fit_table(ENGLISH).of(second)
    a = a.reversed() if is_reversed else a
    assert a.is_dull_with(b) == b.is_dull_with(a) == is_dull
