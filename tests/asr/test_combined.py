"""Which texts the built-in recogniser scores outright, and when."""

import numpy as np
import pytest

from voiceref.asr.candidates import Candidates
from voiceref.asr.engines.combined import Combined
from voiceref.asr.evidence import Evidence
from voiceref.asr.heard import Expectation, Hypothesis
from voiceref.asr.nouns import nouns_of
from voiceref.languages import ENGLISH, find_language

FRENCH, POLISH = find_language("fr"), find_language("pl")
TABLE = Expectation(("Léa", "Hugo"), language=FRENCH)
SOUND = np.zeros(24_000, np.float32)


def guesses(chances):
    return tuple(Hypothesis(*pair) for pair in chances.items())


class Scripted:
    """In Whisper's place."""

    def __init__(self, heard, others, player=None, summons=True):
        self.heard, self.others, self.asked = guesses(heard), others, []
        self.likeliest_player, self.hears_summons = lambda *_: player, lambda *_: summons

    def search(self, samples, expectation):
        return Evidence(1.5, 25, self.heard)

    def scored(self, samples, expectation, texts):
        self.asked.append(texts)
        return tuple(Hypothesis(text, self.others.get(text, 1e-9)) for text in texts)


def heard(whisper, expectation=TABLE):
    return Combined(whisper, expectation.language).transcribe(SOUND, expectation)


def test_the_list_holds_things_by_how_common_they_are():
    weights = nouns_of(POLISH).weights
    assert 1 >= weights["walizka"] > weights["sekstant"] > 0
    assert {"walizkami", "wczoraj"}.isdisjoint(weights)
    assert nouns_of(POLISH).like({"waliska": 0.3}, 1) == ["walizka"]


def test_every_everyday_thing_can_be_found_by_its_sound():
    assert nouns_of(ENGLISH).like({"tar pollen": 1, "tarpolin": 1}, 1) == ["tarpaulin"]


def test_a_misspelling_leads_to_the_listed_word_in_one_step():
    whisper = Scripted({"Hugo, une valiche": 0.3}, {"Hugo, une valise": 0.02})
    assert heard(whisper)[0].text == "Hugo, une valise"
    assert len(whisper.asked) == 1


def test_of_a_long_list_of_fitting_things_those_that_sound_alike_are_scored():
    fitting = frozenset({"mangosteen", *sorted(nouns_of(ENGLISH).weights)[:900]})
    whisper = Scripted({"Anna, a mangostine": 0.05}, {"Anna, a mangosteen": 0.002})
    assert heard(whisper, Expectation(("Anna",), favoured=fitting))[0].proposal.object == "mangosteen"
    assert len(whisper.asked[0]) < 20


def test_a_blurred_name_is_scored_with_the_object():
    whisper = Scripted({"Oh, une valise": 0.1}, {"Hugo, une valise": 0.03}, player="Hugo")
    assert heard(whisper)[0].text == "Hugo, une valise"


@pytest.mark.parametrize(
    ("found", "table", "tried"),
    [
        ("Anna. A nonion", Expectation(("Anna",)), "Anna. An onion"),
        ("Kettel, Anna", Expectation(("Anna",)), "Kettle, Anna"),
        ("Hugo, une chapo", TABLE, "Hugo, un chapeau"),
        ("la valiche", TABLE, "la valise"),
    ],
)
def test_a_candidate_is_written_as_the_engine_wrote_what_it_heard(found, table, tried):
    assert tried in Candidates(guesses({found: 0.2}), table).alike(None)


@pytest.mark.parametrize(
    ("text", "chance", "wants"),
    [
        ("Arbitre, annule", 0.2, "answer"),
        ("Il reste du thé dans la cuisine", 0.2, "answer"),
        ("Ouip", 0.2, "reply"),
        ("Hugo, une valise", 0.95, "answer"),
    ],
)
def test_commands_sentences_replies_and_sure_answers_need_only_the_search(text, chance, wants):
    whisper = Scripted({text: chance}, {})
    assert heard(whisper, Expectation(("Hugo",), wants, language=FRENCH))[0].text == text
    assert not whisper.asked


@pytest.mark.parametrize("is_real", [True, False])
def test_a_faint_summons_must_be_heard_with_no_prompt_too(is_real):
    found = heard(Scripted({"Arbitre, annule": 0.1}, {}, summons=is_real))
    assert [each.text for each in found] == ["Arbitre, annule"] * is_real
