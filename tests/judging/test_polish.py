import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from voiceref.judging.verdicts import Verdict, judge
from voiceref.languages import find_language
from voiceref.languages.language import THING_LISTS
from voiceref.parsing.parser import Parse, Parser
from voiceref.parsing.things import familiarity

POLISH = find_language("pl")
PLAYERS = ["Ola", "Paweł", "Staś", "Marek", "Róża"]


def pairs(text):
    return [tuple(pair.strip().split(" / ")) for pair in text.replace("\n", ";").split(";") if pair.strip()]


SAME = """
    gęś / gęsi; osioł / osła; ręka / ręce; durszlak / durszlakiem; szczoteczka do zębów / szczoteczki do zębów
    świnka morska / świnkę morską; nóż kuchenny / kuchenny nóż; źdźbło / zdzblo; wąż / waz
    żaba / żabka; kaczka / kaczuszka; samochodzik / auto; ziemniak / pyry; kapcie / laczki
    szalik / długi zielony szalik; szalik / szalik w paski; hulajnoga / hulajnoga mojej siostry
    sanki / sanki Zosi
    cegła / pięć cegieł; mleko / kubek mleka; czerwone wino / kieliszek czerwonego wina
    beczka / pięć beczek; butelka dwulitrowa / butelka 2-litrowa
    linijka 30 cm / linijka trzydzieści centymetrów
"""
UNSURE = """
    ptak / sikorka; łyżka / drewniana łyżka; wino / białe wino; kubek / filiżanka; kubek / kubek termiczny
    kot / kod; szafa / szafka; klucz / kluczyk; mysz / myszka; grot / grota; szal / szala
    ryż / brązowy ryż; mur / Stary Mur; książę / mały książę
"""
DIFFERENT = """
    sad / sąd; lata / łata; cukier / cukierek; smok / smoczek; kanapa / kanapka; lód / lody; król / królik
    maszyna do szycia / maszyna do pisania; koń / konik polny; kura / góra; torba plażowa / plaża
"""


@pytest.mark.parametrize(
    ("verdict", "text"), [(Verdict.SAME, SAME), (Verdict.UNSURE, UNSURE), (Verdict.DIFFERENT, DIFFERENT)]
)
def test_pairs_are_judged_alike_in_either_order(verdict, text):
    both = [*pairs(text), *((later, earlier) for earlier, later in pairs(text))]
    assert [pair for pair in both if judge(*pair, POLISH).verdict is not verdict] == []


@pytest.mark.parametrize(
    ("said", "player", "thing"),
    [
        ("Ola, eee, znaczy, durszlak", "Ola", "durszlak"),
        ("niech będzie toster, Paweł", "Paweł", "toster"),
        ("Pawel lyzka", "Paweł", "łyżka"),
        ("Staś, kocham dinozaury", "Staś", "dinozaur"),
        ("Ola, stawiam na czerwoną piłkę", "Ola", "czerwona piłka"),
        ("Ola, wysokie drzewa", "Ola", "wysokie drzewo"),
        ("Ola, myślę o pralce automatycznej", "Ola", "pralka automatyczna"),
        ("Ola, szczoteczki do zębów", "Ola", "szczoteczka do zębów"),
        ("Ola, nożyczki", "Ola", "nożyczki"),
        ("Ola, żabka", "Ola", "żabka"),
        ("Ola, dwa krzesła", "Ola", "dwa krzesła"),
        ("Ola, lew, a raczej zebra", "Ola", "zebra"),
        ("Ola, samoloty mają skrzydła", "Ola", "samolot"),
        ("orzeł lata, Marek", "Marek", "orzeł"),
        ("Ola, świeczka, bo się pali", "Ola", "świeczka"),
        ("Ola, jak to się nazywa, lejek", "Ola", "lejek"),
        ("Ola, czy grabie się liczą?", "Ola", "grabie"),
        ("Róża, róża", "Róża", "róża"),
        ("Ola, wihajster", "Ola", None),
    ],
)
def test_an_answer_gives_its_player_and_the_dictionary_form(said, player, thing):
    assert Parser(POLISH, PLAYERS).parse(said) == Parse(player, thing)


def test_what_is_denied_is_not_proposed():
    parser = Parser(POLISH)
    for said in ("nie mam noża", "to nie jest kubek", "nie powiedziałam kot", "nie biorę piwa"):
        assert parser.object_in(said) is None, said
    assert parser.object_in("widelec, nie, mam nóż") == "nóż"


def test_talk_proposes_nothing():
    talk = """nie mam pojęcia; podaj orzeszki; kto zadzwonił?; byłem pierwszy; ała, moja ręka; o kurczę
        ale jaja
        dobra robota; kot śpi; zostało ciasto; twoja kolej; dobry pomysł; pizza jest gotowa; sekundę; mam
        zamknij drzwi; uważaj na szklankę; Weronika; lew, a nie; z plastiku; Dziękuję za oglądanie"""
    assert [said for (said,) in pairs(talk) if Parser(POLISH, PLAYERS).parse(said).object] == []


def test_a_second_meaning_and_a_second_answer_are_noticed():
    assert Parser(POLISH, PLAYERS).parse("Ola, zamek, w sensie budowla").glossed
    assert Parser(POLISH, PLAYERS).parse("Ola, kubek, Marek, talerz").others == (("Marek", "talerz"),)


def test_a_read_back_is_written_as_in_a_book():
    for said, written in pairs("zolw / żółw; stary rower mojej babci / rower; kostkę rubika / kostka Rubika"):
        assert Parser(POLISH).read_back(Parser(POLISH, PLAYERS).parse(said).object, said) == written


def test_names_are_understood_in_any_case():
    cases = """Ola / Oli / Olę / Olu; Paweł / Pawła / Pawłowi / Pawle; Staś / Stasia / Stasiem
        Maja / Mai / Maję
        Marek / Marka / Markiem; Agnieszka / Agnieszce / Agnieszką; Maciek / Maćka; Piotr / Piotrze / Piotra
        Jerzy / Jerzego; Kacper / Kacprowi; Babcia / Babci; Anna Maria / Anny Marii; Kevin / Kevinowi"""
    players = [name for name, *_ in pairs(cases)]
    for name, *forms in pairs(cases):
        assert {Parser(POLISH, players).which_player(form) for form in forms} == {name}


def test_a_players_own_name_beats_a_case_of_anothers():
    assert Parser(POLISH, ["Aleksander", "Aleksandra"]).which_player("Aleksandra") == "Aleksandra"


def test_everyday_things_are_the_more_familiar():
    assert familiarity("krzesła", POLISH) > familiarity("astrolabium", POLISH) > familiarity("często", POLISH)


def test_the_lists_are_stored_as_spelt_and_are_in_the_lexicon():
    names = POLISH.written(*THING_LISTS, "diminutives")
    assert [name for name in names if POLISH.spelling(name) != name or not POLISH.look_up(name)] == []


@settings(derandomize=True, max_examples=150, deadline=None)
@given(
    st.lists(st.sampled_from(["do", "mojej", "babci", "duży", "i", "psy", "kubek", "dwa", "Oli", "no", ","]))
)
def test_any_run_of_words_repeats_itself(words):
    text = " ".join(words)
    if thing := Parser(POLISH, PLAYERS).parse(text).object:
        assert Parser(POLISH).read_back(thing, text)
    assert judge(text, text, POLISH).verdict is Verdict.SAME
