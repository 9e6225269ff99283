import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from voiceref.judging.verdicts import Verdict, judge
from voiceref.languages import find_language
from voiceref.languages.language import THING_LISTS
from voiceref.parsing.parser import Parse, Parser
from voiceref.parsing.things import familiarity

FRENCH = find_language("fr")
PLAYERS = ["Inès", "Benoît", "Jean-Luc", "Rose"]


def pairs(text):
    return [tuple(pair.strip().split(" / ")) for pair in text.replace("\n", ";").split(";") if pair.strip()]


SAME = """
    l'entonnoir / un entonnoir; de l'huile / l’huile; un bocal / des bocaux; un hibou / les hiboux
    une brosse à dents / des brosses à dents; un chou-fleur / des choux-fleurs; un œuf / des oeufs
    une théière / une theiere; un sac à dos / un sac a dos; une boîte / une boite; un zorglub / des zorglubs
    une pastèque / un melon d'eau; une serpillière / une wassingue; un jardin / un jardinet
    un tabouret / un tabouret bleu foncé; une écharpe / une vieille écharpe verte et blanche
    une luge / la luge de mon cousin; une luge / la luge de Mathilde; une bille / trois billes
    du cidre / une bouteille de cidre; du vin blanc / un verre de vin blanc; une tarte / une part de tarte
    un livre / des livres; du cake / une tranche de cake; un vélo / un vélo de couleur verte
    un billet de nonante francs / un billet de 90 francs; une ampoule de 60 W / une ampoule de soixante watts
    un fauteuil Louis XV / un fauteuil Louis quinze; une pièce d'un euro / une pièce de 1 euro
"""
UNSURE = """
    un oiseau / une mésange; une cuillère / une cuillère en bois; du vin / du vin blanc; une tasse / un mug
    un seau / un sceau; une chaîne / un chêne; un pate / du pâté; un sac / un sac de plage
    un lion / une lionne
    un manche / une manche; le petit tour / la grande tour; un bouquin / une livre; mon mousse / de la mousse
    un moulin / le Moulin Vert; une lentille / des lentilles blondes; du riz / du riz noir
    un bâton / un bâtonnet
"""
DIFFERENT = """
    une croûte / une route; un gène / un genêt; une lame / l'âme; une arme / une larme
    une table / une tablette; un casque / une casquette
    une plage / un sac de plage; un jus de pomme / un jus d'orange; une porte / un porte-savon
    un blanc d'œuf / un œuf
    une pomme / une pomme de pin; une machine à laver / une machine à coudre; un poisson / une boisson
"""


@pytest.mark.parametrize(
    ("verdict", "text"), [(Verdict.SAME, SAME), (Verdict.UNSURE, UNSURE), (Verdict.DIFFERENT, DIFFERENT)]
)
def test_pairs_are_judged_alike_in_either_order(verdict, text):
    both = [*pairs(text), *((later, earlier) for earlier, later in pairs(text))]
    assert [pair for pair in both if judge(*pair, FRENCH).verdict is not verdict] == []


@pytest.mark.parametrize(
    ("said", "player", "thing"),
    [
        ("Inès, heu, bah, une passoire", "Inès", "passoire"),
        ("ça serait un grille-pain, Benoît", "Benoît", "grille-pain"),
        ("Benoit une echelle", "Benoît", "échelle"),
        ("Jean-Luc, l'arrosoir", "Jean-Luc", "arrosoir"),
        ("Inès, un verre d’eau", "Inès", "verre d'eau"),
        ("Inès, des pommes de pin", "Inès", "pomme de pin"),
        ("Inès, des oeufs", "Inès", "œuf"),
        ("Inès, des chevaux blancs", "Inès", "cheval blanc"),
        ("Inès, des ciseaux", "Inès", "ciseaux"),
        ("Inès, deux chaises", "Inès", "deux chaises"),
        ("Inès, un ouvre-lettres", "Inès", "ouvre lettres"),
        ("Inès, une planche a voile", "Inès", "planche à voile"),
        ("Benoît, un lion, ou plutôt un zèbre", "Benoît", "zèbre"),
        ("Benoît, j'adore les dinosaures", "Benoît", "dinosaure"),
        ("Benoît, les avions ont des ailes", "Benoît", "avion"),
        ("Inès, une bougie parce que ça brûle", "Inès", "bougie"),
        ("Inès, comment ça s'appelle, un entonnoir", "Inès", "entonnoir"),
        ("Inès, est-ce qu'un râteau ça compte ?", "Inès", "râteau"),
        ("Rose, une rose", "Rose", "rose"),
        ("Inès, un machin", "Inès", None),
    ],
)
def test_an_answer_gives_its_player_and_the_dictionary_form(said, player, thing):
    assert Parser(FRENCH, PLAYERS).parse(said) == Parse(player, thing)


def test_talk_proposes_nothing():
    talk = """j'en sais rien; passe-moi les cacahuètes; qui a sonné ?; c'est pas juste; aïe, ma main
        oh la vache
        punaise !; bien joué; le chat dort; il reste du gâteau; bonne idée; dépêche-toi; la pizza est prête
        une seconde; j'ai faim; ferme la porte; attention au verre; Mathilde; un lion, ah non; en plastique
        Sous-titres réalisés par la communauté d'Amara.org; Sous-titrage Société Radio-Canada"""
    assert [said for (said,) in pairs(talk) if Parser(FRENCH, PLAYERS).parse(said).object] == []


def test_a_second_meaning_and_a_second_answer_are_noticed():
    assert Parser(FRENCH, PLAYERS).parse("Inès, un avocat, le fruit").glossed
    assert Parser(FRENCH, PLAYERS).parse("Inès, une tasse, Benoît, un bol").others == (("Benoît", "bol"),)


@pytest.mark.parametrize(
    ("said", "written"),
    [
        ("l'huile d'olive", "huile d'olive"),
        ("un velo", "vélo"),
        ("la vieille luge de ma grand-mère", "luge"),
        ("une putain de tondeuse", "tondeuse"),
        ("la tour eiffel", "tour Eiffel"),
        ("des tire-bouchons", "tire-bouchon"),
    ],
)
def test_a_read_back_is_written_as_in_a_book(said, written):
    assert Parser(FRENCH).read_back(Parser(FRENCH, PLAYERS).parse(said).object, said) == written


def test_articles_agree():
    offered = """une pomme; un vélo; une orange; de l'eau; du lait; de la farine; des ciseaux; la lune
    une souris
        un porte-clés; une chauve-souris; une grande roue; de l'huile d'olive; un pain au chocolat"""
    for (phrase,) in pairs(offered):
        assert FRENCH.with_article(Parser(FRENCH, []).parse(phrase).object) == phrase


def test_names_need_no_accents():
    assert [Parser(FRENCH, PLAYERS).which_player(name) for name in ("Ines", "Benoit", "Jean Luc")] == PLAYERS[
        :3
    ]


def test_everyday_things_are_the_more_familiar():
    assert familiarity("chaises", FRENCH) > familiarity("astrolabe", FRENCH) > familiarity("souvent", FRENCH)


def test_the_lists_are_stored_as_spelt_and_are_in_the_lexicon():
    names = FRENCH.written(*THING_LISTS, "diminutives")
    assert [name for name in names if FRENCH.spelling(name) != name or not FRENCH.look_up(name)] == []


@settings(derandomize=True, max_examples=150, deadline=None)
@given(
    st.lists(
        st.sampled_from(["l'", "de", "la", "à", "a", "petit", "rouge", "et", "œuf", "deux", "Inès", ","])
    )
)
def test_any_run_of_words_repeats_itself(words):
    text = " ".join(words)
    if thing := Parser(FRENCH, PLAYERS).parse(text).object:
        assert Parser(FRENCH).read_back(thing, text)
    assert judge(text, text, FRENCH).verdict is Verdict.SAME
