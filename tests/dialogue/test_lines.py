from dataclasses import fields

import pytest
from support.typed_game import Played

from voiceref.dialogue.lines import reports
from voiceref.dialogue.lines.announcing import lines
from voiceref.dialogue.lines.phrasing import Phrasing
from voiceref.dialogue.referee import referee_for
from voiceref.dialogue.speaker import AppSpeaker
from voiceref.game.events import OfCount, OfPlayer, Refusal
from voiceref.game.rules import prompt
from voiceref.game.setup import Setup
from voiceref.game.variants import VARIANTS
from voiceref.judging.judge import Judge
from voiceref.languages import ENGLISH

phrasing = Phrasing(ENGLISH)


@pytest.mark.parametrize("variant", VARIANTS)
def test_the_rules_take_about_twenty_seconds(variant):
    assert 35 <= len(reports.rules(phrasing, variant).split()) <= 65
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
