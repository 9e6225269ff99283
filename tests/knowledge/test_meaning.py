from random import Random

import pytest
from support.language_files import toml

from voiceref.knowledge.opinions import knowledge
from voiceref.languages import ENGLISH, find_language

KNOWN = knowledge(ENGLISH)
CARDS, MEANINGS = KNOWN.cards, KNOWN.meanings


@pytest.mark.parametrize("code", ["en", "fr", "pl"])
def test_every_listed_wording_means_its_own_card(code):
    known = knowledge(find_language(code))
    cards, wording = known.cards, toml(known.language.decks, "meanings")
    listed = [*cards.items(), *((text, None) for text in wording["unknown"].split(","))]
    for section, turn in (("cards", lambda fit: fit), ("reversed", lambda fit: fit.reversed())):
        for card, texts in wording[section].items():
            listed += [(text, turn(cards[card])) for text in texts.split(",")]
    assert [text for text, fit in listed if known.meanings.fit(text) != fit] == []


@pytest.mark.parametrize(
    ("text", "card"),
    [
        ("Um, it's usually made out of steel", "Mostly metal"),
        ("My card says: can be recharged!", "Rechargeable"),
        ("Often found in kitchens", "Belongs in a kitchen"),
        ("Runs on batteries", "Has a battery"),
    ],
)
def test_plain_rewordings_need_no_model(text, card):
    assert MEANINGS.fit(text) == CARDS[card]


@pytest.mark.parametrize(
    ("text", "card"),
    [
        ("Isn't made of wood", "Often wooden"),
        ("Has no handle", "Has a handle"),
        ("Opaque", "Lets light through"),
    ],
)
def test_a_negation_or_an_opposite_is_the_card_reversed(text, card):
    assert MEANINGS.fit(text) == CARDS[card].reversed()


@pytest.mark.parametrize(
    ("text", "fits", "does_not", "arguable"),
    [
        ("Costs more than 5,000 €", "yacht", "kettle", "motorbike"),
        ("Worth over twenty five thousand dollars", "castle", "laptop", "taxi"),
        ("Costs less than £50", "pencil", "piano", "kettle"),
        ("Cheaper than 10 000 euros", "laptop", "yacht", "piano"),
        ("Weighs under 1.5 kg", "stamp", "piano", "hammer"),
        ("Weighs more than 100 pounds", "cow", "stamp", "sofa"),
        ("Heavier than a cat", "horse", "spoon", "cat"),
        ("Lighter than a piano", "spoon", "elephant", "piano"),
        ("Longer than two metres", "bus", "key", "sofa"),
        ("Fits inside a backpack", "apple", "bicycle", "towel"),
        ("Taller than you", "giraffe", "kettle", "bus"),
        ("Faster than a horse", "train", "snail", "tiger"),
        ("Slower than a runner", "tortoise", "cheetah", "willow"),
        ("Made of wood or glass", "vase", "cloud", "whistle"),
        ("Round and red", "tomato", "banana", "button"),
    ],
)
def test_an_amount_is_answered_only_by_what_is_clearly_on_one_side(text, fits, does_not, arguable):
    answers = [KNOWN.opinion(text, name).answer for name in (fits, does_not, arguable)]
    assert answers == ["yes", "no", "unsure"]


@pytest.mark.parametrize(
    ("text", "card"),
    [
        ("Makes plenty of noise", "Could wake the neighbours"),
        ("Comes in a variety of colours", "Comes in many colours"),
    ],
)
@pytest.mark.slow
def test_the_model_finds_what_is_not_listed(text, card, tmp_path, monkeypatch):
    assert MEANINGS.fit(text) == CARDS[card]
    monkeypatch.setenv("VOICEREF_CACHE", str(tmp_path))
    assert MEANINGS.fit(text) is None


@pytest.mark.parametrize(
    "text",
    [
        *("Made of copper", "Turquoise", "Found in an attic", "Has a doorbell", "Has six wheels"),
        *(
            "Used every week",
            "Stops noise",
            "Odourless",
            "Hard to break",
            "Cuts wood",
            "Wobbles",
            "Can be cut",
        ),
        *("Used for rinsing", "Has oil in it"),
        *("No, round", "Not never red", "Doesn't cost more than 100 goats", "Costs exactly 100 euros"),
        *(
            "Costs more than 5 kg",
            "More than 100 pounds",
            "Costs more than 10 € and less than 20 €",
            "",
            "...",
        ),
    ],
)
@pytest.mark.slow
def test_what_only_resembles_a_card_is_unknown(text):
    assert MEANINGS.fit(text) is None


def test_no_jumble_of_words_and_numbers_has_an_object_on_both_sides():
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
