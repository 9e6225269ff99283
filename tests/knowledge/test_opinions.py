from random import Random

import pytest
from support.app import run

from voiceref.knowledge.fit import Fit, fit_table, sections
from voiceref.knowledge.opinions import knowledge
from voiceref.knowledge.things import parse_things
from voiceref.knowledge.traits import by_likeness, by_rule, imply
from voiceref.languages import ENGLISH, find_language

THINGS = """
[Birds: bird]
robin, wren: .15 .02 - @40
penguin: .4-1.1 3-35 - -fly
hen: .45 2.5 15 fly?

[Tools: steel]
spade: 1.2 2 20 long
tool: - - - vague
"""
IMPLIES = {"bird": "fly legs", "fly": "air", "steel": "hard rust?"}


def ruled(rule):
    things = parse_things(THINGS, ())
    imply(things, IMPLIES)
    found = by_rule(things, rule)
    return [
        " ".join(name for name, bit in things.bits.items() if bit & side) for side in (found.yes, found.no)
    ]


@pytest.mark.parametrize(
    ("rule", "yes", "no"),
    [
        ("fly / *", "robin wren", "penguin spade"),
        ("air / *", "robin wren", "penguin spade"),
        ("fly", "robin wren", "penguin"),
        ("rust / legs", "", "robin wren penguin hen"),
        ("weight>1", "penguin hen", "robin wren"),
        ("weight>3 / weight<.01", "", ""),
        ("length<.5", "robin wren", ""),
        ("speed>20", "robin wren", ""),
    ],
)
def test_a_rule_goes_by_what_is_stated_then_by_what_follows(rule, yes, no):
    assert ruled(rule) == [yes, no]


def test_a_thing_that_is_listed_twice_is_refused():
    with pytest.raises(ValueError, match="wren"):
        parse_things(THINGS + "wren: - - -", ())


@pytest.mark.parametrize(
    ("labels", "taken"),
    [
        (Fit(0b011), Fit(0b100)),
        (Fit(no=0b011), Fit(no=0b100)),
        (Fit(0b001), Fit()),
        (Fit(0b001, 0b010), Fit()),
    ],
)
def test_a_group_takes_only_a_label_that_its_familiar_things_share(labels, taken):
    assert by_likeness([(0b111, 0b011)], labels) == taken


def test_every_trait_is_had_and_used_and_every_familiar_object_is_in_a_group():
    known = knowledge(ENGLISH)
    rules = sections((ENGLISH.decks / "traits.ini").read_text(encoding="utf-8"))
    implied = rules.pop("implies")
    terms = {term for section in rules.values() for rule in section.values() for term in rule.split()}
    used = {*implied, *filter(str.isalnum, terms), "vague", "limp", "upright", "squat"}
    assert {name for name, trait in known.things.traits.items() if trait.yes} == used
    assert set(known.things.traits) == used
    assert fit_table(ENGLISH).everything & ~sum(known.things.groups) == 0


@pytest.mark.parametrize("code", ["en", "fr", "pl"])
def test_a_language_names_every_card_and_spells_its_words_as_they_are_heard(code):
    language = find_language(code)
    known, names = knowledge(language), fit_table(language).card_names
    assert code == "en" or names.keys() == knowledge(ENGLISH).cards.keys()
    assert [word for word in known.names.words if language.spelling(word) != word] == []
    assert [card for card, fit in known.cards.items() if fit.yes & fit.no or not (fit.yes and fit.no)] == []


@pytest.mark.parametrize(
    ("code", "card", "name", "answer", "reason"),
    [
        ("en", "Made of wood", "the mandolins", "yes", "known"),
        ("en", "Has feathers", "a cormorant", "yes", "kind"),
        ("en", "Has wheels", "a cormorant", "no", "kind"),
        ("en", "Has a handle", "a grapefruit knife", "yes", "kind"),
        ("en", "Often black", "a schnauzer", "unsure", "arguable"),
        ("en", "Used for sport", "bat", "yes", "known"),
        ("en", "Can fly", "bat", "yes", "known"),
        ("en", "Has a motor", "a wooden lorry", "unsure", "unknown_object"),
        ("en", "Tastes sweet", "washing soda", "unsure", "arguable"),
        ("en", "Alive", "zzyzx", "unsure", "unknown_object"),
        ("en", "Brings luck", "horseshoe", "unsure", "unknown_card"),
        ("en", "No bigger than a loaf of bread", "wardrobe", "no", "known"),
        ("en", "Doesn't cost more than £2.50", "bicycle", "no", "known"),
        ("en", "Under 5 cm", "ant", "yes", "known"),
        ("en", "Over 5 pounds", "piano", "unsure", "unknown_card"),
        ("en", "Lives in water", "canoe", "no", "known"),
        ("fr", "Mange de la viande", "un steak", "no", "known"),
        ("en", "Made of glass", "a bottle of wine", "yes", "kind"),
        ("en", "Drinkable", "a glass of water", "yes", "kind"),
        ("fr", "En plastique", "une assiette en plastique", "unsure", "unknown_object"),
        ("pl", "Ma koła", "łóżko na kółkach", "unsure", "unknown_object"),
        ("pl", "Jest z metalu", "kubek z metalu", "unsure", "unknown_object"),
        ("fr", "A des plumes", "les cigognes", "yes", "known"),
        ("fr", "Se mange", "une enclume", "no", "known"),
        ("pl", "Ma koła", "hulajnogę", "yes", "known"),
        ("pl", "Cięższe od konia", "łyżeczka", "no", "known"),
    ],
)
def test_an_opinion_and_its_reason(code, card, name, answer, reason):
    opinion = knowledge(find_language(code)).opinion(card, name)
    assert (opinion.answer, opinion.reason) == (answer, reason)


def test_a_pairs_list_is_what_fits_both_the_commonest_first():
    known, rng = knowledge(ENGLISH), Random(1)
    for _ in range(20):
        fits = [known.cards[card] for card in rng.sample(list(known.cards), 2)]
        assert {known.opinion_on(fit, name).answer for fit in fits for name in known.fitting(fits)} <= {"yes"}
    wheeled = known.fitting([known.fit("Has wheels"), known.fit("Has an engine")])
    assert wheeled.index("car") < wheeled.index("tractor") < wheeled.index("hearse")


def test_the_command_takes_a_card_and_an_object_or_a_file_of_them(tmp_path):
    (pairs := tmp_path / "pairs.tsv").write_text("Edible\tplum\n\nEdible\tanvil\nEdible\tzzyzx\n")
    assert run("fits", "--pairs", pairs).stdout.split() == ["yes", "no", "unsure"]
    assert run("fits", "Se boit", "du lait", "--why", "--language", "fr").stdout == "yes\tknown\n"
    pairs.write_text("Edible\tplum\nEdible\n")
    refused = run("fits", "--pairs", pairs)
    assert (refused.returncode > 0, refused.stdout) == (True, "")
    assert "Line 2" in refused.stderr
    assert "Give either a card and an object" in run("fits", "Edible").stderr
