import pytest

from voiceref.dialogue.overtalk import is_lone_summons, is_piece_of
from voiceref.languages import ENGLISH, find_language, language_codes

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


def test_a_reply_that_says_the_question_back_is_no_piece():
    assert is_piece_of("after dog same thing", ["Poodle, after dog. Same thing?"], ENGLISH)
    assert not is_piece_of("Yes, same thing.", ["Poodle, after dog. Same thing?"], ENGLISH)


@pytest.mark.parametrize("code", language_codes())
def test_no_question_holds_its_own_yes_or_no_so_neither_is_taken_for_its_echo(code):
    spoken = find_language(code).spoken
    questions = [
        line for key, line in spoken.lines.items() if key.startswith(("ask_", "confirm_", "remind_"))
    ]
    assert questions
    assert not any(is_piece_of(reply, questions, find_language(code)) for reply in spoken.yes_or_no)
