import pytest

from voiceref.dialogue.overtalk import is_lone_summons, is_piece_of
from voiceref.languages import ENGLISH

SAID = ["That was a ladder, for Anna.", "Something that floats, and is found in a garden."]


@pytest.mark.parametrize("heard", ["A ladder.", "for Anna, something", "It's found in a garden"])
def test_a_piece_of_the_apps_own_lines(heard):
    assert is_piece_of(heard, SAID, ENGLISH)


@pytest.mark.parametrize("heard", ["Hat", "An adder.", "Anna, a garden hose.", "Referee, that was Peter."])
def test_a_players_words_are_no_piece(heard):
    assert not is_piece_of(heard, SAID, ENGLISH)


def test_nothing_is_a_piece_of_silence():
    assert not is_piece_of("Anna, a ladder.", [], ENGLISH)


def test_a_lone_summons():
    assert is_lone_summons("Referee!", ENGLISH)
    assert not is_lone_summons("The referee is slow.", ENGLISH)
