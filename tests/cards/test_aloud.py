from random import Random

import pytest

from voiceref.cards import builtin
from voiceref.cards.dealer import Dealer
from voiceref.game.card import Card
from voiceref.judging.judge import Judge
from voiceref.knowledge.fit import fit_table
from voiceref.languages import ENGLISH

DECK = builtin.deck("qualifiers", ENGLISH)
DEALER = Dealer(DECK, fit_table(ENGLISH), Judge(ENGLISH))
PLAYERS = ["Rose", "Mark", "Mary Jane", "Łukasz", "Ngozi", "Anna"]


def heard(text, players=PLAYERS, dealer=DEALER):
    card = dealer.card_heard(text, players)
    return card and card.text


@pytest.mark.parametrize("frame", ["{}.", "Peter, {}!", "um it's {} ngozi", "My card says: {}, I think."])
def test_every_card_is_found_among_names_and_fillers(frame):
    assert [card.text for card in DECK if heard(frame.format(card.text.lower())) != card.text] == []


@pytest.mark.parametrize("frame", ["not {}", "Anna, never {}", "{}, not", "no {} mark", "{} when wet"])
def test_no_card_is_found_when_it_is_negated_or_goes_on(frame):
    assert [card.text for card in DECK if heard(frame.format(card.text.lower()))] == []


@pytest.mark.parametrize(
    ("text", "card"),
    [
        ("Comes in many colors.", "Comes in many colours"),
        ("could wake the neighbors", "Could wake the neighbours"),
        ("Lasts for 20 years", "Lasts for twenty years"),
        ("Easy to lift with 1 hand.", "Easy to lift with one hand"),
        ("fits in a shoe box", "Fits in a shoebox"),
        ("Has a tale.", "Has a tail"),
        ("comes in pears", "Comes in pairs"),
        ("Has a whole in it", "Has a hole in it"),
        ("would puzzle a medieval night", "Would puzzle a medieval knight"),
        ("a live", "Alive"),
        ("Use for fun.", "Used for fun"),
        ("It's got wheels", "Has wheels"),
        ("Belongs in the kitchen", "Belongs in a kitchen"),
        ("Found on the beach!", "Found at the beach"),
        ("Sold by the pocket", "Sold by the packet"),
        ("Bigger, uh, than a person", "Bigger than a person"),
        ("Soak some water.", "Soaks up water"),
        ("Peter used that breakfast.", "Used at breakfast"),
        ("You can squash it flat.", "You could squash it flat"),
        ("Heater survives a rainy night.", "Survives a rainy night"),
        ("mary jane has wheels", "Has wheels"),
        ("rose often red", "Often red"),
    ],
)
def test_a_card_is_found_as_a_recogniser_spells_it(text, card):
    assert heard(text) == card


@pytest.mark.parametrize("text", ["Rose, has wheels.", "Has wheels, Bartholomew!", "priya has wheels"])
def test_a_name_is_passed_over_even_if_the_players_are_not_given(text):
    assert heard(text, players=()) == "Has wheels"


@pytest.mark.parametrize(
    "text",
    [
        *("Has no wheels", "Doesn't have wheels", "You can't wear it", "It isn't round", "No, round"),
        *("Unsafe to put in your mouth", "Non-round", "Not. Round.", "Hardly, soft", "not anna round"),
        *("Smaller than a person", "Lighter than a piano", "Costs more than a pizza", "Belongs indoors"),
        *("Has two wheels", "Has a doorbell", "Has a face mask", "Fits in a bucket", "Has a dial"),
        *("Lasts for two years", "Often wed", "Gets hit", "Floats", "Made of metal", "Found in a park"),
        *("Taller than a dog", "Smaller than a leg", "Smaller than a door", "Sold in a tea shop"),
        *("Shrinks in water", "You can't get inside it", "You couldn't juggle with it", "Has no glass in it"),
        *("Nothing fits in a pocket", "Rarely found in a garden", "Belongs in a dining room"),
        *("Round and flat", "Round. Flat.", "Big, round", "Me!", "Anna", "a kettle", "um", "the", "", "..."),
    ],
)
def test_what_only_resembles_a_card_is_none(text):
    assert heard(text) is None


def test_a_hosts_close_cards_are_kept_apart():
    texts = ["Big", "So big", "Not big", "Has a tail", "Has a tale", "Costs 10,000 €", "Costs 100 €", "Żółty"]
    dealer = Dealer([Card(text) for text in texts], None, Judge(ENGLISH))
    assert [heard(text.upper(), dealer=dealer) for text in texts] == texts
    assert heard("Anna, not big", dealer=dealer) == "Not big"
    assert heard("has tails", dealer=dealer) == "Has a tail"
    assert heard("Costs 1,000 €", dealer=dealer) is None


def test_two_cards_that_sound_alike_are_neither():
    dealer = Dealer([Card("Holds flour"), Card("Holds flowers")], None, Judge(ENGLISH))
    assert heard("holds flower", dealer=dealer) is None


def test_talk_that_holds_no_card_never_gives_one():
    rng = Random(4)
    scraps = ["um", "it's", "Anna,", "the", "a", "not", "Rose.", "has", "\n", "\0", "€", "🎈", "İ", "my card"]
    for _ in range(200):
        assert heard(" ".join(rng.choices(scraps, k=rng.choice([1, 3, 8, 300])))) is None
