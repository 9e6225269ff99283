from dataclasses import fields

import pytest
from support.typed_game import Played

from voiceref.cards import builtin
from voiceref.dialogue.lines import reports
from voiceref.dialogue.lines.announcing import lines
from voiceref.dialogue.lines.phrasing import Phrasing
from voiceref.dialogue.referee import referee_for
from voiceref.dialogue.speaker import AppSpeaker
from voiceref.game.events import OfCount, OfPlayer, Refusal
from voiceref.game.moves import Answer
from voiceref.game.proposal import Likeness, Novelty, Proposal
from voiceref.game.rules import prompt
from voiceref.game.setup import Setup
from voiceref.game.variants import VARIANTS
from voiceref.judging.judge import Judge
from voiceref.languages import ENGLISH, find_language

phrasing = Phrasing(ENGLISH)


@pytest.mark.parametrize("variant", VARIANTS)
def test_the_rules_take_well_under_a_minute(variant):
    assert 35 <= len(reports.rules(phrasing, Played("", game=variant).state).split()) <= 120
    assert phrasing.title(variant)
    assert ENGLISH.spoken.summaries[variant]


def test_every_refusal_has_its_line():
    assert {refusal.value for refusal in Refusal} <= ENGLISH.spoken.lines.keys()


@pytest.mark.parametrize("code", ["en", "fr", "pl"])
def test_every_event_about_a_player_has_its_line(code):
    state, speaker = Played("").state, referee_for(Setup(("Ann", "Bob"), language=code), ()).speaker
    told = [kind("Ida") for kind in OfPlayer.__subclasses__() if len(fields(kind)) == 1]
    told += [kind("Ida", 2) for kind in OfCount.__subclasses__() if len(fields(kind)) == 2]
    assert len(told) > 20
    assert all("Ida" in line.text for line in lines(told, state, speaker))


def test_numbers_and_plurals():
    assert [phrasing.cards(n) for n in (0, 1, 2, 30)] == ["no cards", "one card", "two cards", "30 cards"]
    assert phrasing.number(-2) == "minus two"
    assert [phrasing.listed(list("abc")[:n]) for n in (1, 2, 3)] == ["a", "a and b", "a, b and c"]


def test_verdicts_vary():
    played = Played("|".join(f"ding | Ida, a {thing} | wait 3" for thing in ("mop", "tent", "flute")))
    assert "Ida has one" in played.said
    assert "three for Ida" in played.said


def test_names_and_cards_stay_text():
    played = Played(
        "Referee, score", players=["{player}", "deWitt %s"], deck=["{0} Costs 10,000 €", "USB powered?"]
    )
    assert "{player}, none; deWitt %s, none" in played.said
    assert "{0} Costs 10,000 € … and USB powered?" in played.said


def test_a_childs_card_is_read_slowly_and_has_a_picture():
    played = Played("", game="objecto-kids")
    assert played.state.deal.picture
    (line,) = lines(prompt(played.state), played.state, AppSpeaker(Judge(ENGLISH)))
    assert line.slow


@pytest.mark.parametrize("code", ["en", "fr", "pl"])
def test_every_built_in_qualifier_can_be_said_and_denied(code):
    language = find_language(code)
    said = builtin.sentences(language)
    decks = (builtin.deck(name, language) for name in ("qualifiers", "children"))
    assert set(said) == {card.text for deck in decks for card in deck}
    assert len({text for both in said.values() for text in both}) == 2 * len(said)


def test_a_reversed_pair_is_a_sentence():
    assert phrasing.reversed_pair("Has wheels", "Has a battery") == "It has no wheels … but it has a battery."
    french, polish = Phrasing(find_language("fr")), Phrasing(find_language("pl"))
    assert french.reversed_pair("A des roues", "Fragile") == "Ça n'a pas de roues … mais c'est fragile."
    assert polish.reversed_pair("Ma koła", "Ma baterię") == "Nie ma kół … ale ma baterię."
    assert phrasing.reversed_pair("Squeaks", "Has wheels") == "No to “squeaks” … and yes to “has wheels”."


def test_french_cards_are_read_as_sentences_unless_they_are_the_hosts():
    french = Phrasing(find_language("fr"))
    assert french.cards_read(["A des roues", "Fragile"]) == "Ça a des roues … et c'est fragile."
    assert french.cards_read(["Grince", "Fragile"]) == "Grince … et fragile."


def test_what_is_said_for_every_deal_varies():
    played = Played("wait 35", game="kalifiko", speaker="app")
    assert len(played.only("say")) == 5
    assert played.said.count("The object is") == 2


def test_french_rounds_are_ordinals():
    assert "Première manche : Objecto." in Played("", language="fr").said


@pytest.mark.parametrize(
    ("reason", "asked"), [("shaky", "Did you say mop?"), ("identical", "We've had mop. Is that a repeat?")]
)
def test_a_word_is_never_asked_about_after_itself(reason, asked):
    played = Played("ding | Ida, a mop | wait 3 | ding")
    played.table.play(Answer(Proposal("mop", "Marco", Novelty.DOUBTFUL, Likeness("mop", 1, reason))))
    assert played.said.endswith(asked)
