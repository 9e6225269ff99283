from pathlib import Path
from random import Random

import pypdfium2
import pytest
from support.app import run
from typer.testing import CliRunner

from voiceref.cards import builtin
from voiceref.cards.dealer import Dealer
from voiceref.cards.reading import parse_deck
from voiceref.cli import app_for
from voiceref.judging.judge import Judge
from voiceref.judging.verdicts import Index, Verdict, judge
from voiceref.knowledge.fit import fit_table, parse_fit_table
from voiceref.knowledge.opinions import knowledge
from voiceref.languages import ENGLISH, find_language
from voiceref.languages.folding import fold
from voiceref.parsing.parser import Parser

FRENCH, POLISH = find_language("fr"), find_language("pl")
DECKS = ("qualifiers", "children", "challenges", "characters")
OBJECTS = "[groups]\nPETS: dog, cat\nTOOLS: saw"
FITS = "[Barks]\nyes: dog\nno: TOOLS, cat\n[Alive]\nyes: PETS\nno: saw"
NAMES = "[objects]\ndog =\ncat = chat\nsaw = scie\n[cards]\nBarks =\nAlive = Vit\n"

in_both = pytest.mark.parametrize("language", [FRENCH, POLISH], ids=["fr", "pl"])


@pytest.fixture
def no_model(tmp_path, monkeypatch):
    monkeypatch.setenv("VOICEREF_CACHE", str(tmp_path))


def qualifiers(language):
    return builtin.deck("qualifiers", language) + builtin.deck("children", language)


def test_names_rename_drop_and_add():
    table = parse_fit_table(OBJECTS, FITS, NAMES + "[Coupe]\nyes: TOOLS\nno: PETS")
    sides = {card: (table.names(fit.yes), table.names(fit.no)) for card, fit in table.qualifiers.items()}
    assert table.objects == ("chat", "scie")
    assert sides == {"Vit": (["chat"], ["scie"]), "Coupe": (["scie"], ["chat"])}


def test_a_missing_name_is_refused():
    with pytest.raises(ValueError, match="dog"):
        parse_fit_table(OBJECTS, FITS, NAMES.replace("dog =\n", ""))


@in_both
@pytest.mark.parametrize("name", DECKS)
def test_a_deck_is_as_full_as_the_english_one_and_has_no_card_twice(language, name):
    texts = [card.text for card in builtin.deck(name, language)]
    assert len({*map(fold, texts)}) == len(texts) >= len(builtin.deck(name, ENGLISH))
    assert [
        text for text in texts if not text[0].isupper() or {"arbitre", "sedzia"} & {*fold(text).split()}
    ] == []


@in_both
def test_qualifiers_are_short_positive_and_have_answers_either_way_round(language):
    table, texts = fit_table(language), [card.text for card in qualifiers(language)]
    negations = {"ne", "pas", "sans", "jamais", "nie", "bez", "nigdy"}
    assert [text for text in texts if len(text.split()) > 6 or negations & {*fold(text).split()}] == []
    fits = {text: table.of(text) for text in texts}
    assert [text for text, fit in fits.items() if min(fit.yes.bit_count(), fit.no.bit_count()) < 7] == []


@in_both
def test_the_judge_knows_each_object_by_its_name_and_none_repeats_another(language):
    objects = fit_table(language).objects
    heard = [Parser(language).object_in(language.with_article(name)) or "" for name in objects]
    assert [*map(fold, heard)] == [*map(fold, objects)]
    assert [name for name in objects if not language.is_thing(name)] == []
    index = Index(objects, language)
    near = [(name, objects[i]) for at, name in enumerate(objects) for i in index.clashes(name) if i > at]
    assert [pair for pair in near if judge(*pair, language=language).verdict is Verdict.SAME] == []
    assert len({*objects}) == len(objects) >= 600


@in_both
@pytest.mark.parametrize("first_reversed", [False, True])
def test_every_drawn_pair_has_hints(language, first_reversed):
    dealer = Dealer(builtin.deck("qualifiers", language), fit_table(language), Judge(language))
    seen, rng = set(), Random(1)
    for _ in range(30):
        draw = dealer.draw(2, seen=seen, first_reversed=first_reversed, named=(), rng=rng)
        first, second = (card.text for card in draw.cards)
        seen |= {first, second}
        sides = ([second], [first]) if first_reversed else ([first, second], [])
        assert len(dealer.answers(*sides, ())) >= 3


@pytest.mark.parametrize(
    ("language", "said", "card"),
    [
        (FRENCH, "Euh, ça tient dans une poche", "Tient dans une poche"),
        (FRENCH, "à des roues", "A des roues"),
        (FRENCH, "Ça ne tient pas dans une poche", None),
        (POLISH, "Moja karta to: zmieści się w kieszeni", "Mieści się w kieszeni"),
        (POLISH, "Nie mieści się w kieszeni", None),
    ],
)
def test_a_card_read_aloud_is_found(language, said, card):
    heard = Dealer(builtin.deck("qualifiers", language), None, Judge(language)).card_heard(said)
    assert (heard and heard.text) == card


@pytest.mark.parametrize(
    ("language", "card", "fitting", "unfitting"),
    [
        (FRENCH, "Il est généralement fait de bois", "chaise", "casserole"),
        (FRENCH, "N'a pas de roues", "pomme", "vélo"),
        (FRENCH, "Ça ne se mange pas", "marteau", "pomme"),
        (FRENCH, "Coûte plus de 5 000 €", "avion", "crayon"),
        (FRENCH, "Coûte moins de cinquante euros", "crayon", "avion"),
        (FRENCH, "Plus léger qu'un chat", "plume", "camion"),
        (FRENCH, "Plus grand qu'une voiture", "église", "fourmi"),
        (FRENCH, "Pèse plus de 2,5 kg", "camion", "plume"),
        (POLISH, "Zwykle jest wykonane z drewna", "krzesło", "garnek"),
        (POLISH, "Nie ma kół", "jabłko", "rower"),
        (POLISH, "Kosztuje ponad 20 000 zł", "samolot", "ołówek"),
        (POLISH, "Lżejsze od kota", "piórko", "ciężarówka"),
        (POLISH, "Jest większy niż samochód", "kościół", "mrówka"),
    ],
)
def test_a_printed_card_is_known_by_its_meaning(language, card, fitting, unfitting, no_model):
    assert [knowledge(language).opinion(card, name).answer for name in (fitting, unfitting)] == ["yes", "no"]


@pytest.mark.parametrize(
    ("text", "encoding", "card"),
    [
        ("N°;Défi;Icône\n1;Dresser un zèbre;\nSomme;1;", "cp1252", "Dresser un zèbre"),
        ("Nom;QUALIFICATIF\nLéa;Très léger", "utf-8", "Très léger"),
        ("Lp.;Postać;Uwagi\n1;Książę Żółwiński;śmieszny\nRazem;1;", "cp1250", "Książę Żółwiński"),
        ("Okreslenia\nMa koła", "utf-8", "Ma koła"),
    ],
)
def test_a_deck_with_a_french_or_polish_header_reads(text, encoding, card):
    language = find_language("pl" if encoding == "cp1250" else "fr")
    assert [card.text for card in parse_deck(text.encode(encoding), "deck.csv", language).cards] == [card]


@pytest.mark.parametrize(
    ("code", "note", "error"),
    [("fr", "doublon (ligne 1)", "aucune carte"), ("pl", "duplikat (wiersz 1)", "żadnych kart")],
)
def test_notes_and_errors_on_a_deck_come_in_the_chosen_language(code, note, error, tmp_path):
    path = tmp_path / "deck.txt"
    path.write_text("Rond\nrond")
    assert note in run("deck", "check", path, "--language", code).stderr
    path.write_text("")
    assert error in run("--language", code, "deck", "check", path).stderr


@pytest.mark.parametrize(
    ("code", "which", "words"),
    [
        ("fr", "children", "œuf"),
        ("pl", "challenges", "Świnoujścia"),
        ("fr", "guide", "poêle"),
        ("pl", "guide", "Łyżka"),
    ],
)
def test_cards_and_the_guide_print_with_their_accents(code, which, words, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    arguments = ["deck", "print", which, "-o", "out.pdf", "--language", code]
    CliRunner().invoke(app_for(arguments), arguments, catch_exceptions=False)
    pages = [page.get_textpage().get_text_range() for page in pypdfium2.PdfDocument(Path("out.pdf"))]
    assert words in "".join(pages)
    assert which != "guide" or len(pages) == 1


def test_a_game_words_the_notes_on_its_deck_in_its_language(tmp_path):
    (path := tmp_path / "deck.txt").write_text("Rond\nMou\nrond")
    done = run("play", "--language", "fr", "--players", "Anne,Paul", "--deck", path, "--typed", "--mute")
    assert "doublon (ligne 1)" in done.stderr
