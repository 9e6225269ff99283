"""How Whisper's chances, Parakeet's and the list of nouns are weighed together."""

import numpy as np
import pytest

from voiceref.asr.engines.combined import Combined, combine
from voiceref.asr.engines.nouns import nouns_of
from voiceref.asr.heard import Expectation, Hypothesis
from voiceref.asr.ranking import rank
from voiceref.judging.judge import CLEAR
from voiceref.languages import find_language

FRENCH, POLISH = find_language("fr"), find_language("pl")
TABLE = Expectation(("Léa", "Hugo"), language=FRENCH)
SECOND = np.zeros(16_000, np.float32)


def guesses(chances):
    return tuple(Hypothesis(*pair) for pair in chances.items())


def best(whisper, parakeet, expectation=TABLE):
    return rank(combine(guesses(whisper), parakeet, expectation), expectation)[0]


def test_a_word_that_both_engines_are_sure_of_is_clear():
    heard = best({"Léa, une valise": 0.7}, {"léa une valise": 0.8})
    assert (heard.proposal.player, heard.proposal.object) == ("Léa", "valise")
    assert heard.confidence >= CLEAR


def test_the_word_that_both_find_likely_beats_the_best_of_each():
    whisper = {"bouchon": 0.4, "boulon": 0.3, "ballon": 1e-4}
    assert best(whisper, {"ballon": 0.4, "boulon": 0.3, "bouchon": 1e-4}).text == "boulon"


@pytest.mark.parametrize(
    ("whisper", "parakeet"),
    [
        ({"bouchon": 0.8, "ballon": 0.01}, {"ballon": 0.8, "bouchon": 0.01}),
        ({"bouchon": 0.01}, {"bouchon": 1e-4}),
        ({"bouchon": 0.02}, None),
    ],
    ids=["they disagree", "both only guess", "one alone only guesses"],
)
def test_a_shaky_word_is_never_clear(whisper, parakeet):
    assert best(whisper, parakeet).confidence < CLEAR


def test_talk_stays_talk():
    whisper = {"Je ne sais pas": 0.5, "un sapin": 1e-4}
    assert best(whisper, {"je ne sais pas": 0.5, "un sapin": 1e-3}).proposal.object is None


def test_an_unlisted_word_that_both_hear_is_kept():
    whisper = {"un zorglub": 0.6, "un sorbet": 1e-7}
    assert best(whisper, {"un zorglub": 0.6, "un sorbet": 1e-7}).text == "un zorglub"


def test_the_list_holds_things_by_how_common_they_are():
    weights = nouns_of(POLISH).weights
    assert 1 >= weights["walizka"] > weights["sekstant"] > 0
    assert {"walizkami", "wczoraj"}.isdisjoint(weights)
    assert nouns_of(POLISH).near("waliska")[0] == "walizka"


class Scripted:
    """In Whisper's place."""

    def __init__(self, heard, others):
        self.heard, self.others = guesses(heard), others

    def transcribe(self, samples, expectation):
        return self.heard

    def scored(self, samples, expectation, texts):
        return [Hypothesis(text, self.others.get(text, 1e-9)) for text in texts]


def test_without_parakeet_a_misspelling_lends_to_the_listed_word():
    whisper = Scripted({"Hugo, une valiche": 0.3}, {"Hugo, une valise": 0.02})
    assert rank(Combined(whisper, FRENCH).transcribe(SECOND, TABLE), TABLE)[0].text == "Hugo, une valise"


@pytest.mark.parametrize(
    ("text", "wants"),
    [
        ("Arbitre, annule", "answer"),
        ("Il reste du thé dans la cuisine", "answer"),
        ("Ouip", "reply"),
        ("Hugo", "answer"),
        ("Hugo, une", "answer"),
    ],
)
def test_commands_sentences_replies_and_lone_names_are_left_to_whisper(text, wants):
    whisper = Scripted({text: 0.2}, {})
    expectation = Expectation(("Hugo",), wants, language=FRENCH)
    assert Combined(whisper, FRENCH).transcribe(SECOND, expectation) == whisper.heard


def test_a_name_that_parakeet_passes_over_is_kept():
    assert best({"Hugo, valise": 0.2, "Valise": 0.2}, {"valise": 0.7}).proposal.player == "Hugo"


def test_no_name_is_made_up():
    assert best({"Valise": 0.6, "Hugo, valise": 1e-5}, {"valise": 0.7}).proposal.player is None
