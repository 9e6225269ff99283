"""From an engine's guesses to what was meant, and how surely."""

from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from voiceref.asr.engines.whisper import said_once
from voiceref.asr.evidence import Evidence
from voiceref.asr.heard import Expectation, Hypothesis
from voiceref.asr.nouns import nouns_of
from voiceref.asr.prompts import prompt_for
from voiceref.asr.scoring import no_surer, score
from voiceref.judging.judge import CLEAR
from voiceref.languages import find_language

TABLE = Expectation(("Anna", "Peter"))
FRENCH = Expectation(("Léa", "Hugo"), language=find_language("fr"))
SHOUT_DB, MURMUR_DB = 25, 6
TEXTS = st.text(max_size=20) | st.sampled_from(["Anna", "a cup", "Peter, cups", "a cap"])


def evidence(chances, second=None, contrast_db=SHOUT_DB):
    """Of a sound as long as its best text takes to say."""
    found = tuple(Hypothesis(*pair) for pair in chances.items())
    return Evidence(0.6 + 0.07 * len(next(iter(chances), "")), contrast_db, found, second=second)


def best(chances, expectation=TABLE, second=None):
    return score(evidence(chances, second), expectation).hypotheses[0]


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


def test_what_fits_the_cards_wins_a_doubt_and_what_does_not_fit_is_still_heard():
    fitting = Expectation(favoured=frozenset({"pan", "kettle", "wok", "ladle"}))
    assert best({"pen": 0.4, "pan": 0.1}).text == "pen"
    assert best({"pen": 0.4, "pan": 0.1}, fitting).text == "pan"
    plain = replace(evidence({"pen": 0.9}), tried=(Hypothesis("pan", 1e-5),))
    assert score(plain, fitting).hypotheses[0].text == "pen"


def test_an_arguable_thing_is_likelier_than_one_that_the_cards_rule_out():
    cards = Expectation(favoured=frozenset({"kettle"}), possible=frozenset({"kettle", "pan"}))
    assert best({"pen": 0.4, "pan": 0.2}, cards).text == "pan"


def test_a_short_list_of_what_fits_says_more_than_a_long_one():
    things = [f"thing {i}" for i in range(400)]
    short, long = (Expectation(favoured=frozenset({"pan", *things[:count]})) for count in (4, 400))
    assert best({"pan": 0.2, "pen": 0.2}, short).confidence > best({"pan": 0.2, "pen": 0.2}, long).confidence


def test_a_reply_to_the_open_question_is_preferred_to_an_object():
    asking = Expectation(("Anna",), "reply", ("yes", "no"))
    reply = best({"nose": 0.4, "No": 0.3}, asking)
    assert (reply.text, reply.confidence > 0.5) == ("No", True)


def test_spellings_of_one_meaning_pool_their_chances():
    (only,) = score(evidence({"Anna, a lamp": 0.3, "Anna lamp": 0.3, "a lamp, Anna": 0.3}), TABLE).hypotheses
    assert only.confidence > CLEAR


@pytest.mark.parametrize("chances", [{"pen": 0.5, "pan": 0.3}, {"pen": 0.02}, {"Anna, a pen": 0.02}])
def test_a_close_rival_or_a_faint_word_is_never_clear(chances):
    assert all(each.confidence < CLEAR for each in score(evidence(chances), TABLE).hypotheses)


@pytest.mark.parametrize("chances", [{"a drum": 0.004}, {"Anna": 0.02}, {"...": 0.9}, {}])
def test_words_made_of_a_murmur_are_dropped(chances):
    assert score(evidence(chances, contrast_db=MURMUR_DB), TABLE).hypotheses == ()


def test_a_word_that_both_engines_are_sure_of_is_clear():
    heard = best({"Léa, une valise": 0.7}, FRENCH, {"léa une valise": 0.8})
    assert (heard.proposal.player, heard.proposal.object) == ("Léa", "valise")
    assert heard.confidence >= CLEAR


def test_the_word_that_both_find_likely_beats_the_best_of_each():
    whisper = {"bouchon": 0.4, "bouton": 0.3, "ballon": 1e-4}
    assert best(whisper, FRENCH, {"ballon": 0.4, "bouton": 0.3, "bouchon": 1e-4}).text == "bouton"


@pytest.mark.parametrize(
    ("whisper", "parakeet"),
    [
        ({"bouchon": 0.6, "ballon": 0.01}, {"ballon": 0.8, "bouchon": 0.01}),
        ({"bouchon": 0.003}, {"bouchon": 1e-4}),
    ],
    ids=["they disagree", "both only guess"],
)
def test_a_shaky_word_is_never_clear(whisper, parakeet):
    assert best(whisper, FRENCH, parakeet).confidence < CLEAR


@pytest.mark.parametrize(
    ("whisper", "parakeet"),
    [
        ({"Je ne sais pas": 0.5, "un sapin": 1e-4}, {"je ne sais pas": 0.5, "un sapin": 1e-3}),
        ({"un zorglub": 0.6, "un sorbet": 1e-7}, {"un zorglub": 0.6, "un sorbet": 1e-7}),
        ({"Hugo, valise": 0.2, "Valise": 0.2}, {"valise": 0.7}),
        ({"Valise": 0.6, "Hugo, valise": 1e-5}, {"valise": 0.7}),
    ],
    ids=["talk", "an unlisted word", "a name that Parakeet passes over", "no name"],
)
def test_what_was_plainly_said_is_kept(whisper, parakeet):
    assert best(whisper, FRENCH, parakeet).text == next(iter(whisper))


@given(st.dictionaries(TEXTS, st.floats(0, 0.25), max_size=4))
def test_an_engine_with_no_weights_is_never_surer_than_it_said(chances):
    fitting = Expectation(TABLE.players, favoured=frozenset({"cup"}))
    heard = no_surer(evidence(chances), fitting)
    assert sum(each.confidence for each in heard) <= sum(chances.values()) + 1e-9
    assert all(each.confidence <= chances[each.text] for each in heard if each.text == "a cap")


@given(st.dictionaries(TEXTS, st.floats(0, 1)), st.sampled_from(["answer", "reply", "talk", "command"]))
def test_confidences_are_shares_in_order(chances, wants):
    ranked = score(evidence(chances), Expectation(TABLE.players, wants, ("yes",))).hypotheses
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
