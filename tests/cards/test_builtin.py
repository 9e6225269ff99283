from collections import Counter

import pytest

from voiceref.cards import builtin
from voiceref.cards.pictures import is_picture
from voiceref.judging.verdicts import Index, Verdict, judge
from voiceref.knowledge.fit import fit_table
from voiceref.languages import ENGLISH
from voiceref.languages.folding import fold
from voiceref.parsing.parser import Parser

DECKS = [
    ("qualifiers", 150),
    ("children", 50),
    ("challenges", 64),
    ("characters", 200),
]
TABLE = fit_table(ENGLISH)
QUALIFIERS = [card.text for card in builtin.deck("qualifiers", ENGLISH) + builtin.deck("children", ENGLISH)]


@pytest.mark.parametrize(("deck", "size"), DECKS)
def test_a_deck_is_full_tidy_and_has_no_card_twice(deck, size):
    texts = [card.text for card in builtin.deck(deck, ENGLISH)]
    assert len(texts) >= size
    assert [text for text in texts if not text[:1].isupper() or text != " ".join(text.split())] == []
    assert [text for text, count in Counter(map(fold, texts)).items() if count > 1] == []


def test_qualifiers_are_short_and_can_be_read_inside_a_sentence():
    assert [text for text in QUALIFIERS if len(text.split()) > 6 or not text[-1].isalpha()] == []


def test_no_qualifier_is_negative_since_any_may_be_reversed():
    negations = {"not", "no", "never", "without", "cant", "doesnt", "isnt"}
    assert [text for text in QUALIFIERS if negations.intersection(fold(text).split())] == []


def test_no_card_summons_the_referee_when_a_player_reads_it():
    assert [
        card for deck, _ in DECKS for card in builtin.deck(deck, ENGLISH) if "referee" in fold(card.text)
    ] == []


def test_each_childrens_card_has_a_picture_of_its_own():
    pictures = [card.picture for card in builtin.deck("children", ENGLISH)]
    assert all(map(is_picture, pictures))
    assert len(set(pictures)) == len(pictures)


def test_the_table_covers_the_qualifiers_of_both_decks():
    assert set(TABLE.qualifiers) >= set(QUALIFIERS)


def test_each_qualifier_has_answers_either_way_round():
    fits = TABLE.qualifiers.items()
    assert [text for text, fit in fits if min(fit.yes.bit_count(), fit.no.bit_count()) < 7] == []


def test_there_are_six_hundred_objects_and_no_two_are_the_same():
    objects, index = TABLE.objects, Index(TABLE.objects, ENGLISH)
    near = [(name, objects[i]) for name in objects for i in index.clashes(name) if objects[i] != name]
    twins = {max(pair) for pair in near if judge(*pair).verdict is Verdict.SAME}
    assert len(objects) - len(twins) >= 600


def test_a_player_who_says_one_of_our_objects_is_understood():
    assert [
        name for name in TABLE.objects if Parser(ENGLISH).object_in(ENGLISH.with_article(name)) != name
    ] == []


def test_any_object_that_the_app_names_fits_some_cards():
    counts = Counter(
        name for card in builtin.deck("qualifiers", ENGLISH) for name in TABLE.names(TABLE.of(card.text).yes)
    )
    assert [name for name in TABLE.objects if counts[name] < 2] == []


@pytest.mark.parametrize(
    ("narrow", "wide"),
    [
        ("Fits in a pocket", "Fits in a shoebox"),
        ("Fits in an envelope", "Fits in a suitcase"),
        ("Heavier than a piano", "Heavier than a brick"),
        ("Lighter than an apple", "Easy to lift with one hand"),
        ("Bigger than a person", "Bigger than a microwave"),
        ("Has a battery", "Uses electricity"),
        ("Plugs into the wall", "Uses electricity"),
        ("Has a motor", "Has moving parts"),
        ("Has four legs", "Has legs"),
        ("An animal", "Alive"),
        ("Rechargeable", "Uses electricity"),
    ],
)
def test_labels_respect_what_follows_from_what(narrow, wide):
    assert TABLE.names(TABLE.of(narrow).yes & TABLE.of(wide).no) == []


@pytest.mark.parametrize(
    ("one", "opposite"),
    [
        ("Floats on water", "Sinks in water"),
        ("Soft", "Hard as a rock"),
        ("Found in nature", "Made in a factory"),
        ("Lighter than an apple", "Heavier than a brick"),
        ("Fits in a suitcase", "Bigger than a person"),
        ("Costs less than a pizza", "Costs more than a bicycle"),
        ("Goes bad in a month", "Lasts for twenty years"),
        ("Stays in one place", "Faster than a runner"),
    ],
)
def test_nothing_fits_two_opposites(one, opposite):
    assert TABLE.names(TABLE.of(one).yes & TABLE.of(opposite).yes) == []
