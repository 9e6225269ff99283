"""What the referee understands and says in French and Polish."""

import re
from string import Formatter

import pytest
from support.meaning import move_meant
from support.typed_game import Played

from voiceref import Hypothesis, Setup, find_language, moves, new_table
from voiceref.dialogue.lines import reports
from voiceref.dialogue.lines.phrasing import Phrasing
from voiceref.dialogue.referee import referee_for
from voiceref.game.proposal import Proposal

pytestmark = pytest.mark.slow

PLAYERS = {"fr": ("Anne", "Luc", "Inès"), "pl": ("Ola", "Marek", "Paweł")}


def played(code, script, **setup):
    return Played(script, players=PLAYERS[code], language=code, seed=1, **setup)


def understood(code, text):
    setup = Setup(PLAYERS[code], language=code)
    table = new_table(setup)
    table.play(moves.Ring())
    table.play(moves.Answer(Proposal("yoyo", PLAYERS[code][2])))
    return move_meant(referee_for(setup), [Hypothesis(text, 1)], table.state)


@pytest.mark.parametrize(
    ("code", "script", "lines"),
    [
        (
            "fr",
            """ding | Anne, un arrosoir | wait 3 | ding | Luc, les arrosoirs | ding | Inès, une clé
            | Arbitre, je conteste | une pour, deux contre | ding | une tasse | c'est à Anne | wait 3""",
            ["Anne a une carte.", "On a eu arrosoir à la première manche.", "Anne gagne la partie !"],
        ),
        (
            "pl",
            """ding | Ola, konewka | wait 3 | ding | Marek, konewki | ding | Paweł, klucz
            | Sędzio, protestuję | jedna za, dwóch przeciw | ding | filiżanka | to Ola | wait 3""",
            ["Ola ma jedną kartę.", "Konewka: to już było w rundzie pierwszej.", "Ola wygrywa grę!"],
        ),
    ],
)
def test_a_game_of_objecto(code, script, lines):
    game = played(code, script, game="objecto", rounds=1, cards_to_win=2)
    first, second, _ = PLAYERS[code]
    assert (game.outcome["rounds_won"], game.outcome["penalties"]) == ({first: 1}, [f"{second} repeat"])
    assert [line for line in lines if line not in game.said] == []
    assert re.search(r"\d,\d", game.said)


@pytest.mark.parametrize(
    ("code", "script", "named", "lines"),
    [
        (
            "fr",
            """Une luge | ding | Glisse | Mon objet, c'est l'horloge | ding | Fait tic-tac | Des luges
            | Arbitre, Luc n'a plus qu'une carte | j'en ai deux | vingt et une | on joue à Kalifiko Moins""",
            ["luge", "horloge"],
            ["Pioche deux cartes", "Anne, deux; Inès, 21", "Deuxième manche : Kalifiko Moins."],
        ),
        (
            "pl",
            """Wiadro | ding | Ma ucho | Moim przedmiotem jest zegar | ding | Tyka | Wiadra
            | Sędzio, runda dla Marka | zostały mi dwie | dwadzieścia jeden | gramy w Kalifiko Minus""",
            ["wiadro", "zegar"],
            ["Dobierz dwie karty", "Ola, dwa; Paweł, 21", "Runda druga: Kalifiko Minus."],
        ),
    ],
)
def test_a_round_of_kalifiko_in_a_tournament(code, script, named, lines):
    game = played(code, script, game="kalifiko", tournament=True)
    assert ([entry.object for entry in game.state.named], len(game.state.penalties)) == (named, 1)
    assert [line for line in lines if line not in game.said] == []


@pytest.mark.parametrize(
    ("code", "script", "line"),
    [
        (
            "fr",
            """c'est Luc | Anne gagne, c'est sûr | Arbitre, c'était le personnage d'Anne | Arbitre, Luc sort
            | wait 90 | Arbitre, victoire d'Inès | oui""",
            "Deuxième manche sur deux.",
        ),
        (
            "pl",
            """chyba Marek | Ola wygrywa, na pewno | Sędzio, to była postać Oli | Sędzio, odpada Marek
            | wait 90 | Sędzio, zwycięstwo dla Pawła""",
            "Runda druga z dwóch.",
        ),
    ],
)
def test_a_game_of_kto_z_kim(code, script, line):
    game = played(code, script, game="kto-z-kim", rounds=2)
    assert game.outcome["rounds_won"] == {PLAYERS[code][2]: 2}
    assert line in game.said


@pytest.mark.parametrize(
    ("code", "text", "move"),
    [
        ("fr", "S'il vous plaît, monsieur l'arbitre, annulez", moves.Undo()),
        ("fr", "arbitre cest different", moves.Rule(repeat=False)),
        ("fr", "Arbitre, Luc a soixante-dix-sept points", moves.SetCount("Luc", 77)),
        ("fr", "Arbitre, c'était quoi, les règles ?", moves.Ask("rules")),
        ("fr", "Arbre, annule", None),
        ("fr", "Il faut le dire à l'arbitre", None),
        ("pl", "sedzio daj Pawlowi punkt", moves.GivePoint("Paweł")),
        ("pl", "Sędzio, wypisz Olę", moves.Leave("Ola")),
        ("pl", "Sędzio, od dziś gramy bez Marka", moves.Suggest(moves.Leave("Marek"))),
        ("pl", "Sędzio, dopisz Jacka", moves.Join("Jacek")),
        ("pl", "Sędzio, dodaj Zuzię", moves.Join("Zuzia")),
        ("pl", "Sędzio nie słychać cię", moves.Ask("louder")),
        ("pl", "Sędzio, nie, cofnij", moves.Undo()),
        ("pl", "Sędzia nie ma racji", None),
        ("pl", "Trzeba zawołać sędziego", None),
    ],
)
def test_requests(code, text, move):
    assert understood(code, text) == move


@pytest.mark.parametrize(("code", "text"), [("pl", "Sędzio, nie pomijaj"), ("fr", "Arbitre, ne passe pas")])
def test_a_negated_command_is_not_obeyed(code, text):
    assert understood(code, text) != moves.Skip()


@pytest.mark.parametrize(
    ("code", "value", "form", "said"),
    [
        ("pl", 1, "objects", "jeden przedmiot"),
        ("pl", 12, "objects", "dwanaście przedmiotów"),
        ("pl", 22, "objects", "22 przedmioty"),
        ("pl", 112, "objects", "112 przedmiotów"),
        ("pl", -2, "objects", "minus dwa przedmioty"),
        ("pl", 0, "cards", "zero kart"),
        ("pl", 21, "cards", "21 kart"),
        ("pl", 32, "cards", "trzydzieści dwie karty"),
        ("pl", 42, "ordinal_locative", "czterdziestej drugiej"),
        ("pl", 64, "genitive", "sześćdziesięciu czterech"),
        ("fr", 0, "cards", "zéro carte"),
        ("fr", 21, "cards", "vingt-et-une cartes"),
        ("fr", 1.5, "seconds", "1,5 seconde"),
        ("fr", 2.0, "seconds", "2,0 secondes"),
    ],
)
def test_a_number_agrees(code, value, form, said):
    assert format(Phrasing(find_language(code)).number(value), form) == said


@pytest.mark.parametrize(
    ("code", "cards", "points"),
    [
        ("fr", "Anne, deux; Luc, une", "Points : Luc, un; Anne, deux."),
        ("pl", "Ola, dwie; Marek, jedna", "Punkty: Marek, jeden; Ola, dwa."),
    ],
)
def test_a_score_agrees_with_what_it_counts(code, cards, points):
    say, counts = Phrasing(find_language(code)), dict(zip(PLAYERS[code], (2, 1), strict=False))
    assert reports.scores(say, counts) == cards
    assert reports.points_of(say, counts) == points


def texts(code):
    spoken = find_language(code).spoken
    lines = ([line] if isinstance(line, str) else line for line in spoken.lines.values())
    return [" ".join(text.split()) for each in (*lines, spoken.rules.values()) for text in each]


@pytest.mark.parametrize("code", PLAYERS)
def test_a_line_asks_only_for_forms_that_exist(code):
    spoken = find_language(code).spoken
    forms = {form for text in texts(code) for _, _, form, _ in Formatter().parse(text) if form}
    assert forms <= {*spoken.rulesets, *spoken.forms, *spoken.counted}
    assert {len(wordings) for wordings in spoken.counted.values()} == {len(spoken.plurals)}


@pytest.mark.parametrize(
    ("code", "pattern"),
    [
        ("fr", r"(?i)\b(de|que|le|la) \{(player|text|earlier|example)|\{player\} (n')?(est|était) \w+é\b"),
        ("pl", r"(?i)\b(dla|do|od|na|z|o|po) \{(player|text|earlier|example)|\{player\} (\w+ )?\w+ła?\b"),
    ],
)
def test_no_line_elides_declines_or_genders_what_is_filled_in(code, pattern):
    assert [text for text in texts(code) if re.search(pattern, text)] == []


@pytest.mark.parametrize("code", PLAYERS)
def test_what_it_tells_the_table_to_say_is_obeyed(code):
    taught = {said for text in texts(code) for said in re.findall(r": ((?:Arbitre|Sędzio), [^.]+)", text)}
    kinds = {type(understood(code, said)) for said in taught}
    assert kinds == {moves.Challenge, moves.Skip, moves.Resume, moves.Rule, moves.Undo, moves.Opine}
