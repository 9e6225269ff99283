import pytest
from hypothesis import given
from hypothesis import strategies as st

from voiceref.languages import ENGLISH
from voiceref.parsing.parser import Parse, Parser

TABLE = ("Anna", "Peter", "Sophie", "Rose", "Mark", "Mary Jane", "Zoë", "Łukasz")


@pytest.mark.parametrize(
    ("said", "player", "named"),
    [
        ("Anna, a knife", "Anna", "knife"),
        ("anna a knife", "Anna", "knife"),
        ("Anna knife", "Anna", "knife"),
        ("Anna an apple", "Anna", "apple"),
        ("um, a bicycle, Peter", "Peter", "bicycle"),
        ("a bicycle peter", "Peter", "bicycle"),
        ("A drum for Sophie", "Sophie", "drum"),
        ("Me! It's Anna, um, a drum", "Anna", "drum"),
        ("Sophie here, a drum", "Sophie", "drum"),
        ("Anna, cat, no, tiger", "Anna", "tiger"),
        ("cat, no, tiger, Anna", "Anna", "tiger"),
        ("Anna's knife", "Anna", "knife"),
        ("Pete uh a kettle", "Peter", "kettle"),
        ("Pita, a kettle", "Peter", "kettle"),
        ("Sofie, a sofa", "Sophie", "sofa"),
        ("So fee, a lamp", "Sophie", "lamp"),
        ("Ana banana", "Anna", "banana"),
        ("Peter heater", "Peter", "heater"),
        ("Peter pan", None, "peter pan"),
        ("Peter, pan", "Peter", "pan"),
        ("Zoey, a hot-air balloon", "Zoë", "hot air balloon"),
        ("Lucas, a saw", "Łukasz", "saw"),
        ("Mary-Jane, a watch", "Mary Jane", "watch"),
        ("a watch mary jane", "Mary Jane", "watch"),
        ("Mary, a watch", "Mary Jane", "watch"),
        ("Marc, a light", "Mark", "light"),
        ("Rose, a rose", "Rose", "rose"),
        ("rose a rose", "Rose", "rose"),
        ("a rose, Rose", "Rose", "rose"),
        ("Anna, a rose", "Anna", "rose"),
        ("Anna, rose", "Anna", "rose"),
        ("Rose, Anna", "Anna", "rose"),
        ("a knife Rose", "Rose", "knife"),
        ("Rose, a question mark", "Rose", "question mark"),
        ("a rose", None, "rose"),
        ("a red rose", None, "red rose"),
        ("a bunch of roses", None, "bunch of roses"),
        ("rose bush", None, "rose bush"),
        ("roses", None, "roses"),
        ("sofa", None, "sofa"),
        ("heater", None, "heater"),
        ("banana", None, "banana"),
        ("marker", None, "marker"),
        ("pita bread", None, "pita bread"),
        ("Priya a knife", None, "knife"),
        ("Heater, a knife", None, "knife"),
        ("Anna", "Anna", None),
        ("Rose.", "Rose", None),
        ("Anna, um, a...", "Anna", None),
        ("Come on, Peter!", None, None),
        ("Peter, you're cheating", None, None),
        ("Peter has a knife", None, None),
        ("Sophie likes cats", None, None),
        ("Rubbish!", None, None),
        ("Oh, nuts!", None, None),
        ("What a load of rubbish", None, None),
        ("Rats, rats!", None, None),
        ("Rubbish! Kettle", None, "kettle"),
        ("some rubbish", None, "rubbish"),
        ("a nut", None, "nut"),
        ("rubbish bin", None, "rubbish bin"),
        ("Anna, nuts", "Anna", "nuts"),
        ("Nuts! Anna, kettle", "Anna", "kettle"),
        ("Anna wins", None, None),
        ("Referee, Peter wins", None, None),
    ],
)
def test_who_proposes_what(said, player, named):
    assert Parser(ENGLISH, TABLE).parse(said) == Parse(player, named)


@pytest.mark.parametrize(
    ("heard", "player"),
    [("Anna", "Anna"), ("Ana", "Anna"), ("Hannah", "Hannah"), ("Hana", "Hannah"), ("um, Hanna", "Hannah")],
)
def test_anna_and_hannah_are_kept_apart(heard, player):
    assert Parser(ENGLISH, ["Anna", "Hannah"]).which_player(heard) == player


@pytest.mark.parametrize("heard", ["sofa", "heater", "banana", "Priya", "yes", "and", "", "park", "nose"])
def test_other_words_are_nobody(heard):
    assert Parser(ENGLISH, TABLE).which_player(heard) is None


def test_a_name_that_could_be_either_is_nobody():
    assert Parser(ENGLISH, ["Chris", "Criss"]).which_player("Kris") is None


@pytest.mark.parametrize(
    "player", ["Zbigniew", "李明", "Анна", "Player 2", "O'Neil", "Will", "May", "Al", "Jo"]
)
def test_any_name_can_answer(player):
    for said in (f"{player}, a knife", f"a knife, {player}", f"{player} a knife"):
        assert Parser(ENGLISH, [player, "Peter", "Player 1"]).parse(said) == Parse(player, "knife")


def test_a_shout_that_is_framed_as_an_answer_is_an_object():
    assert Parser(ENGLISH, TABLE).parse("rubbish", framed=True) == Parse(None, "rubbish")


def test_a_player_is_never_an_object():
    assert Parser(ENGLISH, ["Anna", "Zbigniew"]).parse("Anna, Zbigniew").object is None


def test_names_that_sound_alike_are_found():
    players = ["Anna", "Peter", "Hannah", "Tim", "Tom", "Sean", "Shawn", "Mary", "Mary Jane"]
    assert Parser(ENGLISH, players).names_alike() == [
        ("Anna", "Hannah"),
        ("Tim", "Tom"),
        ("Sean", "Shawn"),
        ("Mary", "Mary Jane"),
    ]
    assert Parser(ENGLISH, TABLE).names_alike() == []


@given(st.text(), st.lists(st.text(max_size=12), max_size=4))
def test_any_text_names_only_a_player_at_the_table(text, players):
    assert Parser(ENGLISH, players).parse(text).player in (None, *players)
    assert Parser(ENGLISH, players).which_player(text) in (None, *players)
