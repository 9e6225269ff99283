"""From an engine's guesses to what was meant, and how surely."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from voiceref.asr.engines.nouns import nouns_of
from voiceref.asr.engines.whisper import said_once
from voiceref.asr.heard import Expectation, Hypothesis
from voiceref.asr.prompts import prompt_for
from voiceref.asr.ranking import is_doubtful, may_be_half_heard, name_in, rank
from voiceref.judging.judge import CLEAR
from voiceref.languages import find_language

TABLE = Expectation(("Anna", "Peter"))


def guesses(chances):
    return [Hypothesis(text, chance) for text, chance in chances.items()]


def best(chances, expectation=TABLE):
    return rank(guesses(chances), expectation)[0]


@pytest.mark.parametrize(
    ("chances", "meant"),
    [
        ({"Kettel": 0.3, "kettle": 0.1}, "kettle"),
        ({"And a kettle": 0.4, "Anna, kettle": 0.1}, "Anna, kettle"),
        ({"Me": 0.6, "meat": 0.05}, "Me"),
        ({"Referee, undo": 0.3, "refrigerator": 0.01}, "Referee, undo"),
        ({"Anna, a zorblax": 0.7, "Anna, an axe": 0.011}, "Anna, a zorblax"),
    ],
)
def test_sense_outweighs_a_small_difference_in_sound(chances, meant):
    assert best(chances).text == meant


@pytest.mark.parametrize(
    ("language", "obscene", "plain"),
    [("en", "a slut", "a slot"), ("fr", "une bite", "une bille"), ("pl", "dupa", "lupa")],
)
def test_an_obscenity_is_never_guessed_at_but_is_heard_when_plainly_said(language, obscene, plain):
    table = Expectation(("Anna", "Peter"), language=find_language(language))
    assert best({obscene: 0.6, plain: 0.1}, table).text == plain
    assert best({obscene: 0.9}, table).text == obscene
    assert obscene.split()[-1] not in nouns_of(table.language).weights


def test_a_name_is_not_sought_at_the_start_of_an_answer_that_ends_with_one():
    assert may_be_half_heard(guesses({"Peter, an anchor": 0.05}), TABLE, 2)
    assert not may_be_half_heard(guesses({"An anchor, Peter": 0.05}), TABLE, 2)
    assert name_in(guesses({"Anna": 0.1}), TABLE) == "Anna"
    assert name_in(guesses({"An anchor": 0.1, "Anna anchor": 0.1}), TABLE) is None


def test_a_plural_is_no_rival_of_its_singular():
    assert best({"Anna, a ladder": 0.5, "Anna, ladders": 0.45}).confidence >= CLEAR


@pytest.mark.parametrize(
    ("chances", "meant"),
    [
        ({"lamp goat": 0.5, "lamp. goat": 0.15}, "lamp. goat"),
        ({"toy tractor": 0.7, "toy. tractor": 0.02}, "toy tractor"),
        ({"fire engine": 0.5, "fire. engine": 0.15}, "fire engine"),
    ],
)
def test_two_things_are_one_name_only_if_known_or_said_without_a_break(chances, meant):
    assert best(chances).text == meant


def test_an_object_after_a_word_that_made_no_sense_is_not_clear():
    assert best({"Blick. Kettle": 0.8}).confidence < CLEAR < best({"Me. Kettle": 0.8}).confidence


def test_the_same_object_without_the_name_is_no_rival_but_another_players_is():
    assert best({"Anna, a lamp": 0.3, "a lamp": 0.65}).confidence > 0.98
    assert best({"Anna, a lamp": 0.5, "Peter, a lamp": 0.45}).confidence < CLEAR


def test_what_fits_the_pair_breaks_a_tie_and_no_more():
    fitting = Expectation(favoured=frozenset({"pan"}))
    assert best({"pen": 0.3, "pan": 0.3}, fitting).text == "pan"
    assert best({"pen": 0.6, "pan": 0.2}, fitting).text == "pen"


def test_a_reply_to_the_open_question_is_preferred_to_an_object():
    asking = Expectation(("Anna",), "reply", ("yes", "no"))
    reply = best({"nose": 0.4, "No": 0.3}, asking)
    assert (reply.text, reply.confidence > 0.5) == ("No", True)


def test_spellings_of_one_meaning_pool_their_chances():
    (only,) = rank(guesses({"Anna, a lamp": 0.3, "Anna lamp": 0.3, "a lamp, Anna": 0.3}), TABLE)
    assert only.confidence > CLEAR


@pytest.mark.parametrize("chances", [{"pen": 0.5, "pan": 0.3}, {"pen": 0.02}, {"Anna, a pen": 0.02}])
def test_a_close_rival_or_a_faint_word_is_never_clear(chances):
    assert best(chances).confidence < CLEAR
    assert is_doubtful(guesses(chances), TABLE)


@pytest.mark.parametrize("chances", [{"a drum": 0.004}, {"Anna": 0.05}, {"...": 0.9}, {}])
def test_words_made_of_a_noise_are_dropped(chances):
    assert rank(guesses(chances), TABLE) == ()


def test_no_wider_search_is_spent_on_a_clear_answer_or_on_chatter():
    assert not is_doubtful(guesses({"Anna, a kettle": 0.8}), TABLE)
    assert not is_doubtful(guesses({"I was first": 0.1, "I was not": 0.1}), TABLE)


@given(
    st.dictionaries(
        st.text(max_size=20) | st.sampled_from(["Anna", "a cup", "Peter, cups"]), st.floats(0, 1)
    ),
    st.sampled_from(["answer", "reply", "talk", "command"]),
)
def test_confidences_are_shares_in_order(chances, wants):
    ranked = rank(guesses(chances), Expectation(TABLE.players, wants, ("yes",)))
    confidences = [hypothesis.confidence for hypothesis in ranked]
    assert confidences == sorted(confidences, reverse=True)
    assert 0 <= sum(confidences) <= 1.0001
    assert {hypothesis.text for hypothesis in ranked} <= set(chances)


@pytest.mark.parametrize(
    ("text", "once"),
    [
        ("tree tree tree", "tree"),
        ("Anna, a spoon, Anna, a spoon, Anna, a sp", "Anna, a spoon"),
        ("a yo-yo", "a yo-yo"),
        ("can candle", "can candle"),
        ("no, no, a tiger", "no, no, a tiger"),
    ],
)
def test_a_loop_is_said_once_and_trusted_less(text, once):
    heard = said_once(Hypothesis(text, 0.5))
    assert (heard.text, heard.confidence < 0.5) == (once, text != once)


def test_the_prompt_holds_every_name_and_no_favoured_object():
    players = ("Łukasz", "{answers}", "Mary Jane", "Bo", "Zoë")
    text = prompt_for(Expectation(players, favoured=frozenset({"kettle"})), "quick").text
    assert all(player in text for player in players)
    assert "kettle" not in text


def test_an_example_of_one_pass_can_be_heard_in_the_other():
    first, second = prompt_for(TABLE, "quick"), prompt_for(TABLE, "wide")
    assert first.is_echoed_by("Anna, a Trombone")
    assert first.examples.isdisjoint(second.examples)
