"""The app as speaker, and what it remembers from game to game."""

from dataclasses import replace

import pytest
from support.typed_game import Played

from voiceref.cards import builtin
from voiceref.cards.dealer import Dealer
from voiceref.dialogue.speaker import AppSpeaker
from voiceref.judging.judge import Judge
from voiceref.judging.rulings import Rulings
from voiceref.knowledge.fit import fit_table
from voiceref.knowledge.opinions import knowledge
from voiceref.languages import ENGLISH

DOUBT = "ding | Ida, a dog | wait 3 | ding | Marco, a spaniel"


def test_no_card_comes_twice_before_the_deck_is_empty():
    deck = [f"Card {letter}" for letter in "ABCDEFGHIJKL"]
    played = Played("Referee, skip |" * 5, deck=deck, seed=4)
    read = [card for report in played.only("state") for card in report["reading"]]
    assert sorted(read) == deck


def test_the_seed_decides_the_cards():
    first, again, other = (Played("Referee, skip", seed=seed).said for seed in (1, 1, 2))
    assert first == again != other


def test_the_app_never_repeats_an_object():
    played = Played("ding | Gets wet | wait 3 |" * 150, game="kalifiko", speaker="app")
    named = played.outcome["named"]
    assert len(set(named)) == len(named) == 151


@pytest.mark.parametrize("game", ["kalifiko-plus", "kalifiko-minus"])
def test_its_object_obeys_the_last_winning_qualifier(game):
    dealer = Dealer(builtin.deck("qualifiers", ENGLISH), fit_table(ENGLISH), Judge(ENGLISH))
    for card in builtin.deck("qualifiers", ENGLISH)[::20]:
        played = Played(f"ding | Wendy, {card.text} | wait 3", game=game, speaker="app")
        wanted = ([card.text], []) if game == "kalifiko-plus" else ([], [card.text])
        assert played.state.deal.number == 2
        assert played.state.deal.object in dealer.answers(*wanted, [])


@pytest.mark.parametrize(
    ("game", "card", "fitting", "not_fitting"),
    [
        ("kalifiko-plus", "It is metallic", ["Mostly metal"], []),
        ("kalifiko-minus", "It is metallic", [], ["Mostly metal"]),
        ("kalifiko-minus", "Silent", ["Makes a sound"], []),
        ("kalifiko-plus", "Worth over 1,000,000 €", ["Costs more than a bicycle"], []),
    ],
)
def test_it_knows_a_printed_card_by_its_meaning(game, card, fitting, not_fitting):
    played = Played(f"ding | Wendy, {card} | wait 3", game=game, speaker="app")
    (meant,) = fitting + not_fitting
    assert knowledge(ENGLISH).opinion(meant, played.state.deal.object).answer == ("yes" if fitting else "no")
    assert played.state.deal.object in fit_table(ENGLISH).objects
    assert AppSpeaker(Judge(ENGLISH)).card_heard(card) is None


def test_what_fits_the_pair_is_the_same_whatever_was_named():
    speaker, state = AppSpeaker(Judge(ENGLISH)), Played("wait 1", seed=3).state
    fitting = speaker.fitting(state)
    name = speaker.objects(state, state.deal.cards)[0]
    later = replace(Played(f"ding | Ida, {ENGLISH.with_article(name)}", seed=3).state, deal=state.deal)
    assert name not in speaker.objects(later, later.deal.cards)
    assert name in speaker.fitting(later) == fitting


@pytest.mark.parametrize(("reply", "penalties"), [("yes", ["Marco repeat"]), ("no", [])])
def test_a_ruling_given_to_the_referee_is_remembered_for_later_games(reply, penalties):
    Played(f"{DOUBT} | Referee, {reply}")
    later = Played(DOUBT).outcome
    assert (later["asks"], later["penalties"]) == ([], penalties)


@pytest.mark.parametrize(
    "ending",
    [
        "wait 9",
        "yes",
        "Referee, yes | Referee, undo",
        "wait 9 | Referee, skip | ding | Wendy, a dog | Referee, that's different",
    ],
)
def test_silence_a_bare_yes_an_undone_ruling_and_a_ruling_on_one_word_are_not(ending):
    Played(f"{DOUBT} | {ending}")
    assert not list(Rulings.load(ENGLISH))


def test_undoing_a_changed_ruling_brings_the_old_one_back():
    Played(f"{DOUBT} | Referee, yes")
    Played(f"{DOUBT} | Referee, that's different | Referee, undo")
    assert Rulings.load(ENGLISH).get("dog", "spaniel") is True
