from random import Random

import pytest
from support.language_files import toml

from voiceref.cards import builtin
from voiceref.cards.meaning import Meanings
from voiceref.embedding import fetch_embedder
from voiceref.languages import ENGLISH

TABLE = builtin.fit_table(ENGLISH)
MEANINGS = Meanings(ENGLISH)
WORDING = toml(ENGLISH.decks, "meanings")


@pytest.fixture
def model():
    fetch_embedder()


@pytest.fixture
def no_model(tmp_path, monkeypatch):
    monkeypatch.setenv("VOICEREF_CACHE", str(tmp_path))


def test_every_listed_wording_means_its_own_card(no_model):
    listed = [(card, TABLE.of(card)) for card in TABLE.qualifiers if "," not in card]
    for section, turn in (("cards", lambda fit: fit), ("reversed", lambda fit: fit.reversed())):
        for card, texts in WORDING[section].items():
            listed += [(text, turn(TABLE.qualifiers[card])) for text in texts.split(",")]
    assert [text for text, fit in listed if MEANINGS.fit(text) != fit] == []


def test_every_step_of_a_scale_is_in_the_table():
    scales = WORDING["amounts"]["scales"].values()
    assert {card for scale in scales for card in scale["more_than"] | scale["less_than"]} <= {
        *TABLE.qualifiers
    }


@pytest.mark.parametrize(
    ("text", "card"),
    [
        ("Um, it's usually made out of steel", "Mostly metal"),
        ("My card says: can be recharged!", "Rechargeable"),
        ("Often found in kitchens", "Belongs in a kitchen"),
        ("Runs on batteries", "Has a battery"),
    ],
)
def test_plain_rewordings_need_no_model(no_model, text, card):
    assert MEANINGS.fit(text) == TABLE.of(card)


@pytest.mark.parametrize(
    ("text", "card"),
    [
        ("Isn't made of wood", "Often wooden"),
        ("Has no handle", "Has a handle"),
        ("Opaque", "Lets light through"),
    ],
)
def test_a_negation_or_an_opposite_is_the_card_reversed(no_model, text, card):
    assert MEANINGS.fit(text) == TABLE.of(card).reversed()


@pytest.mark.parametrize(
    ("text", "fits", "does_not", "arguable"),
    [
        ("Costs more than 5,000 €", "yacht", "kettle", "motorbike"),
        ("Worth over twenty five thousand dollars", "castle", "laptop", "taxi"),
        ("Costs less than £50", "pencil", "piano", "hammer"),
        ("Cheaper than 10 000 euros", "laptop", "yacht", "piano"),
        ("Weighs under 1.5 kg", "stamp", "piano", "hammer"),
        ("Weighs more than 100 pounds", "cow", "stamp", "chair"),
        ("Heavier than a cat", "horse", "spoon", "cat"),
        ("Lighter than a piano", "spoon", "elephant", "piano"),
        ("Longer than two metres", "bus", "key", "sofa"),
    ],
)
def test_an_amount_is_answered_only_by_what_is_clearly_on_one_side(no_model, text, fits, does_not, arguable):
    fit = MEANINGS.fit(text)
    assert fits in TABLE.names(fit.yes)
    assert does_not in TABLE.names(fit.no)
    assert arguable not in TABLE.names(fit.yes | fit.no)


@pytest.mark.parametrize(
    ("text", "card"),
    [
        ("Makes plenty of noise", "Could wake the neighbours"),
        ("Shatters easily", "Fragile"),
        ("Comes in a variety of colours", "Comes in many colours"),
    ],
)
def test_the_model_finds_what_is_not_listed(model, text, card, tmp_path, monkeypatch):
    assert MEANINGS.fit(text) == TABLE.of(card)
    monkeypatch.setenv("VOICEREF_CACHE", str(tmp_path))
    assert MEANINGS.fit(text) is None


@pytest.mark.parametrize(
    "text",
    [
        *("Made of copper", "Purple", "Found in a park", "Has a doorbell", "Has two wheels", "Tastes salty"),
        *(
            "Used every week",
            "Stops noise",
            "Odourless",
            "Hard to break",
            "Cuts wood",
            "Revolves",
            "Can be cut",
        ),
        *("Used for rinsing", "Has water in it"),
        *("No, round", "Not never red", "Doesn't cost more than 100 euros", "Costs exactly 100 euros"),
        *(
            "Costs more than 5 kg",
            "More than 100 pounds",
            "Costs more than 10 € and less than 20 €",
            "",
            "...",
        ),
    ],
)
def test_what_only_resembles_a_card_is_unknown(model, text):
    assert MEANINGS.fit(text) is None


def test_no_jumble_of_words_and_numbers_has_an_object_on_both_sides(no_model):
    rng = Random(2)
    scraps = [
        "costs more than",
        "weighs less than",
        "1.2.3",
        "0",
        "9" * 320,
        "7",
        "k",
        "€",
        "kg",
        "²",
        "٣",
        "\0",
    ]
    fits = [MEANINGS.fit(" ".join(rng.choices(scraps, k=rng.randint(1, 4)))) for _ in range(500)]
    assert any(fits)
    assert not any(fit.yes & fit.no for fit in fits if fit)
