"""Answers as people give them, and how they are read back."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from voiceref.languages import ENGLISH
from voiceref.parsing.parser import Parse, Parser

TABLE = ("Anna", "Peter", "Mum", "Rose")
CHATTER = """
my wrist hurts | the pizza is here | pizza is ready | my tea is cold | I like your hat | I love this game
a knife is not soft | a knife has wheels? | pour wine | pick up cards | a taxi is coming | we have a winner
you can have a biscuit | coffee would be nice | a doohickey | a metal thing | a cup, no, we had that
a cup, no, not a cup | Anna is a cheat"""


@pytest.mark.parametrize(
    ("said", "named", "form"),
    [
        ("OK then, um, a harp", "harp", "bare"),
        ("how about a harp", "harp", "offered"),
        ("would a harp count", "harp", "offered"),
        ("windows are made of glass", "windows", "sentence"),
        ("a dog barks", "dog", "sentence"),
        ("I love dinosaurs", "dinosaurs", "sentence"),
        ("you can sit on a chair", "chair", "sentence"),
        ("we have a trampoline at home", "trampoline", "sentence"),
        ("a tin can with holes", "tin can with holes", "bare"),
        ("the, what do you call it, sieve", "sieve", "bare"),
        ("a cup, no, hang on, that's too soft, um, a nail", "nail", "offered"),
        ("cup, we've had that, jug", "jug", "bare"),
        ("a St. Bernard", "st bernard", "bare"),
        ("a No. 2 pencil", "number 2 pencil", "bare"),
        ("Oscar the Octopus", "oscar the octopus", "bare"),
        ("zip-up top", "zip up top", "bare"),
        ("squeak toy", "squeak toy", "bare"),
    ],
)
def test_the_object_and_its_form(said, named, form):
    found = Parser(ENGLISH, TABLE).parse(f"Anna, {said}")
    assert (found.player, found.object, found.form, found.glossed) == ("Anna", named, form, False)


@pytest.mark.parametrize("said", [s.strip() for s in CHATTER.strip().replace("\n", "|").split("|")])
def test_chatter_proposes_nothing(said):
    assert Parser(ENGLISH, TABLE).parse(said).object is None


@pytest.mark.parametrize(
    ("said", "player", "others"),
    [
        ("anna a drum peter a flute", "Anna", (("Peter", "flute"),)),
        ("a drum, Anna, a flute, Peter", "Anna", (("Peter", "flute"),)),
        ("Anna, drum, Peter, flute, Mum, harp", "Anna", (("Peter", "flute"), ("Mum", "harp"))),
        ("Anna, a drum Peter", "Anna", ()),
        ("a drum and a flute", None, ((None, "flute"),)),
        ("Drum! Stick!", None, ((None, "stick"),)),
        ("a drum, it's metal", None, ()),
    ],
)
def test_of_two_answers_the_first_counts(said, player, others):
    found = Parser(ENGLISH, TABLE).parse(said)
    assert (found.player, found.object, found.others) == (player, "drum", others)


@pytest.mark.parametrize(
    "said",
    [
        "a crane the bird",
        "a crane (the bird)",
        "a crane, I mean the bird",
        "the other kind of crane",
        "a crane as in building sites",
        "a crane, the one that flies",
        "a crane, not the bird",
        "a crane, a tower crane",
    ],
)
def test_another_meaning_is_noticed(said):
    found = Parser(ENGLISH, TABLE).parse(said)
    assert (found.object, found.glossed, found.others) == ("crane", True, ())


def test_a_question_is_noticed():
    assert Parser(ENGLISH, TABLE).parse("A harp?").is_question
    assert not Parser(ENGLISH, TABLE).parse("What? A harp.").is_question


@pytest.mark.parametrize("sound", ["um", "umm", "mm", "erm", "hmm", "ah"])
def test_a_hesitation_is_nobody(sound):
    players = ["Mum", "Irma", "Ada"]
    assert Parser(ENGLISH, players).which_player(sound) is None
    assert Parser(ENGLISH, players).parse(f"{sound}, a harp") == Parse(None, "harp")


@pytest.mark.parametrize(
    ("said", "written"),
    [
        ("Anna, Kettle.", "kettle"),
        ("A KETTLE", "kettle"),
        ("creme brulee", "crème brûlée"),
        ("a french horn", "French horn"),
        ("a jack in the box", "jack-in-the-box"),
        ("an iphone", "iPhone"),
        ("A Ford Fiesta", "Ford Fiesta"),
        ("a Mrs. Beeton cookbook", "Mrs. Beeton cookbook"),
        ("a dog's bowl", "dog's bowl"),
        ("a china cup", "china cup"),
        ("a bloody big spade", "big spade"),
        ("a bloody mary", "Bloody Mary"),
        ("my uncle's old tractor", "tractor"),
        ("an old tractor", "old tractor"),
    ],
)
def test_read_back(said, written):
    assert Parser(ENGLISH).read_back(Parser(ENGLISH, TABLE).parse(said).object, said) == written


@given(st.text())
def test_whatever_is_proposed_can_be_read_back(text):
    name = Parser(ENGLISH, TABLE).parse(text).object or "harp"
    assert Parser(ENGLISH).read_back(name, text).strip()
