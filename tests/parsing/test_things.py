import gzip

import pytest

from voiceref.languages import ENGLISH
from voiceref.languages.folding import fold
from voiceref.parsing.things import familiarity


@pytest.mark.parametrize(
    ("typed", "folded"),
    [("Zoë", "zoe"), ("ŁUKASZ", "lukasz"), (" Hot-air  balloon! ", "hot air balloon"), ("it’s", "its")],
)
def test_folding(typed, folded):
    assert fold(typed) == folded


def test_a_sound_key_ignores_spelling_but_not_script():
    assert ENGLISH.sound_key("cally fico") == ENGLISH.sound_key("Kalifiko")
    assert ENGLISH.sound_key("李明") != ENGLISH.sound_key("Анна")


@pytest.mark.parametrize(
    "name", ["kettle", "Knives", "air fryer", "cheese grater lid", "can of beans", "sextant"]
)
def test_things(name):
    assert ENGLISH.is_thing(name)


@pytest.mark.parametrize("name", ["", "quickly", "democracy", "Peter", "zorblax", "a corn of"])
def test_not_things(name):
    assert not ENGLISH.is_thing(name)
    assert familiarity(name, ENGLISH) == 0


def test_everyday_things_are_the_most_familiar():
    assert (
        5
        >= familiarity("car", ENGLISH)
        > familiarity("kettle", ENGLISH)
        > familiarity("astrolabe", ENGLISH)
        >= 1
    )
    assert familiarity("bread knife", ENGLISH) > familiarity("bread astrolabe", ENGLISH)


OFFERED = """
a kettle, an apple, an hourglass, a unicorn, a ukulele, an umbrella, a ewe, an x ray, an mp3 player,
a usb stick, milk, orange juice, a milk bottle, a glass of milk, scissors, pliers, teeth, roller skates,
a pair of socks, a bus, a cactus, a lens, a dress, the moon, an uzzlewump, a zorblax"""


@pytest.mark.parametrize("said", [said.strip() for said in OFFERED.split(",")])
def test_articles(said):
    name = said.removeprefix("a ").removeprefix("an ").removeprefix("the ")
    assert ENGLISH.with_article(name) == said


def test_the_lexicon_is_found_from_end_to_end():
    assert all(ENGLISH.look_up(name).senses for name in ("aardvark", "tea kettle", "zucchini"))
    assert ENGLISH.look_up("zzzzzz") is None


@pytest.mark.parametrize(
    "name", sorted(f.name[:-4] for f in (ENGLISH.folder / "lists").iterdir() if f.name.endswith(".txt"))
)
def test_lists_are_stored_folded(name):
    assert [item for line in ENGLISH.lines(name) for item in line if item != fold(item) or not item] == []


def test_the_first_and_last_rows_of_the_lexicon_are_found():
    rows = gzip.decompress(((ENGLISH.folder / "lists") / "lexicon.tsv.gz").read_bytes()).decode().split("\n")
    for row in (rows[0], *rows[1::5000], rows[-1]):
        assert ENGLISH.look_up(row.split("\t")[0]).name == row.split("\t")[1]
