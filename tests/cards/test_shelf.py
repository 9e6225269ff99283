"""The host's own decks: kept, dealt, and hinted from."""

import json
import re
import shutil
from dataclasses import replace
from pathlib import Path

import pytest
from support.app import run
from support.typed_game import PLAYERS, Played

from voiceref.cards import shelf
from voiceref.cards.reading import parse_deck
from voiceref.evening.own_deck import new_game
from voiceref.game.setup import Setup
from voiceref.languages import ENGLISH
from voiceref.problem import Problem

ZOO = """Card,Answers
Has stripes,"zebra, tiger, okapi"
Lives in Africa,zebra; lion; okapi
Has a long neck,giraffe / swan / okapi
Roars,"lion, tiger"
"""
ANIMALS = {"zebra", "tiger", "okapi", "lion", "giraffe", "swan"}


def read(text):
    return parse_deck(text.encode(), "zoo.csv", ENGLISH)


def played(script, deck, **setup):
    return Played(script, new_game(Setup(PLAYERS, **setup), deck))


def test_a_themed_deck_is_played_from_the_shelf_once_its_file_is_gone(tmp_path):
    (file := tmp_path / "Zoo trip.csv").write_text(ZOO, encoding="utf-8")
    assert run("deck", "add", str(file)).returncode == 0
    file.unlink()
    flags = ("--players", "Ida,Marco", "--typed", "--mute", "--json", "--no-screen", "--deck", "zoo TRIP")
    done = run("play", "objecto-kids", *flags, lines="Referee, hint | Referee, hint")
    said = " ".join(event.get("text", "") for event in map(json.loads, done.stdout.splitlines()))
    hinted = re.findall(r"How about an? (\w+)", said)
    assert len(set(hinted)) == 2
    assert set(hinted) <= ANIMALS


def test_a_deck_stays_until_it_is_removed_or_erased():
    for name in ("b/../Zoo.csv", "farm: 1?.xlsx"):
        shelf.put(shelf.named_for(name, read(ZOO)))
    assert [deck.name for deck in shelf.shelf()] == ["farm: 1?", "Zoo"]
    shelf.remove("ZOO")
    with pytest.raises(Problem, match="deck list"):
        shelf.find("Zoo")
    assert run("erase", "--yes").returncode == 0
    assert shelf.shelf() == []


def test_the_first_stored_version_opens(home):
    (home / "decks").mkdir(parents=True)
    shutil.copy(Path(__file__).parents[1] / "fixtures/stored/deck-v1.json", shelf._file("zoo").path)
    deck = shelf.find("zoo").deck
    assert [card.text for card in deck.cards] == ["Has stripes", "Lives in Africa", "Roars"]
    assert (deck.cards[2].answers, set(deck.objects)) == (("lion", "tiger"), ANIMALS)


@pytest.mark.parametrize("seed", range(5))
def test_a_pair_shares_an_answer_and_the_app_names_only_the_hosts_objects(seed):
    first, second = (
        next(card for card in read(ZOO).cards if card.text == text)
        for text in played("", read(ZOO), seed=seed).state.deal.cards
    )
    assert set(first.answers) & set(second.answers)
    state = played("wait 40", read(ZOO), game="kalifiko", speaker="app", seed=seed).state
    assert len(state.named) > 1
    assert {entry.object for entry in state.named} <= ANIMALS


def test_a_list_of_objects_is_sorted_by_what_the_referee_knows():
    deck = read("Card,Objects\nCan fly,eagle\nCan fly!!,cow\nHas wings,bee\n,horse")
    game = played(["Referee, hint"] * 3, deck, game="objecto-kids")
    assert sorted(re.findall(r"How about an? (\w+)", game.said)) == ["bee", "eagle"]
    assert game.said.endswith("That was my last hint.")


@pytest.mark.parametrize(
    ("asked", "opinion"),
    [
        ("ding | Ida, a zebra | Referee, what do you think?", "I'd say yes."),
        ("Referee, does a lion fit?", "I'd say yes."),
        ("Referee, does a zebra live in Africa?", "I'd say yes."),
        ("Referee, does a camel live in Africa?", "I don't know that one."),
    ],
)
def test_what_the_host_lists_as_an_answer_fits_and_nothing_else_is_denied(asked, opinion):
    deck = read("Card,Answers\nLives in Africa,Zebras; the lion\nHunted by poachers,zebra; lion")
    assert played(asked, deck, game="objecto-kids").said.endswith(opinion)


def test_the_app_names_no_object_for_a_card_of_the_hosts_that_it_does_not_know():
    game = played("wait 1", read("Brings luck\nBrings bad luck"), game="kalifiko-minus", speaker="app")
    assert (game.state.governing[:6], game.state.named) == ("Brings", ())
    assert game.said.endswith("you name the object.")


def test_a_list_of_objects_alone_is_no_deck():
    with pytest.raises(Problem, match="no cards"):
        read("Objects\neagle\ncow")


def test_hints_do_not_repeat():
    hints = [report["text"] for report in Played(["Referee, hint"] * 4, seed=3).only("say")][-4:]
    assert len(set(hints)) == 4


@pytest.mark.parametrize("script", ["", "Referee, the card is Reminds you of Tuesdays"])
def test_no_hint_may_break_a_governing_card_that_is_unread_or_unknown(script):
    assert Played([script, "Referee, hint"], game="kalifiko-plus").said.endswith(
        "I have no hint for this one."
    )


@pytest.mark.parametrize("deck", [None, "Card\n" + "\n".join(f"Weighs {n} grams" for n in range(1, 13))])
def test_cards_of_recent_games_are_dealt_last(deck):
    deck = deck and read(deck)
    games = [played(["Referee, skip"], deck, seed=1).state.seen for _ in range(3)]
    cards = [card for seen in games for cards in seen.values() for card in cards]
    assert len(cards) == len(set(cards)) == 12


def test_a_game_deals_only_its_own_kind_of_card_and_says_so():
    deck = read("Type,Card\nqualifier,Soft\nchallenge,Bake a cake\nqualifier,Red\ncharacter,Zorro")
    cards, note = deck.played_as("qualifiers")
    assert [card.text for card in cards] == ["Soft", "Red"]
    assert str(note).endswith("left out: 2.")
    assert "will read them as challenges" in str(replace(deck, cards=cards).played_as("challenges")[1])
