"""Players' names beside objects and in requests, through the real table."""

import pytest
from support.typed_game import Played

from voiceref.dialogue.commands import Command


def played(language, players, script):
    return Played(script, players=players.split(), language=language)


@pytest.mark.parametrize(
    ("language", "players", "said", "winner", "thing"),
    [
        ("en", "Amara Ida", "Amara, a whisk", "Amara", "whisk"),
        ("en", "Margaret Ida", "Maggie, a whisk", "Margaret", "whisk"),
        ("en", "Robin Ida", "Ida, Robin Hood", "Ida", "robin hood"),
        ("en", "An Ida", "an onion, Ida", "Ida", "onion"),
        ("en", "Marco Ida", "Ida, Rome", "Ida", "rome"),
        ("en", "Marco Ida", "Ida, my grandma", "Ida", "grandma"),
        ("fr", "Frédéric Inès", "Fredo, une louche", "Frédéric", "louche"),
        ("fr", "Violette Inès", "Inès, une jupe violette", "Inès", "jupe violette"),
        ("pl", "Joanna Jakub", "Asia, durszlak", "Joanna", "durszlak"),
        ("pl", "Joanna Jakub", "Kuba, tarta marchewka", "Jakub", "tarta marchewka"),
        ("pl", "Joanna Jakub", "Kuba, zestaw wierteł", "Jakub", "zestaw wierteł"),
        ("pl", "Joanna Jakub", "Kuba, świecąca się lampka", "Jakub", "świecąca się lampka"),
        ("pl", "Daniel Daniela", "Daniela, durszlak", "Daniela", "durszlak"),
    ],
)
def test_the_player_and_the_whole_object_are_found(language, players, said, winner, thing):
    outcome = played(language, players, f"ding | {said} | wait 4").outcome
    assert (outcome["cards"], outcome["named"]) == ({winner: 1}, [thing])


@pytest.mark.parametrize(
    ("language", "players", "said"),
    [
        ("en", "Robin Ida", "Robin Hood"),
        ("en", "An Ida", "an onion"),
        ("en", "Wendy Ida", "Bendie, I love trains"),
        ("fr", "Violette Inès", "une jupe violette"),
        ("fr", "Pierre Inès", "un banc de pierre"),
        ("pl", "Zosia Jakub", "sanki Zosi"),
        ("pl", "Aleksandra Olga", "Ola, durszlak"),
    ],
)
def test_a_name_that_may_be_no_claim_wins_nothing(language, players, said):
    assert played(language, players, f"ding | {said} | wait 8").outcome["cards"] == {}


@pytest.mark.parametrize(
    ("typed", "thing"),
    [("Marco Polo", "marco polo"), ("Wendy cake", "wendy cake"), ("the blues", "blues"), ("why", "why")],
)
def test_a_players_box_takes_the_whole_text(typed, thing):
    game = played("en", "Ida Marco Wendy", "ding")
    game.table.do(Command("answer", "Ida", typed))
    assert [(entry.player, entry.object) for entry in game.state.named] == [("Ida", thing)]


@pytest.mark.parametrize(("name", "seat"), [("Asi", "Joanna"), ("Kuby", "Jakub"), ("Zbyszka", "Zbigniew")])
def test_a_short_form_finds_its_seat_in_any_case(name, seat):
    assert played("pl", "Joanna Jakub Zbigniew", f"Sędzio, punkt dla {name}").outcome["cards"] == {seat: 1}


def test_a_name_that_is_also_anothers_case_is_asked_about():
    players, point = "Daniel Daniela Ewa", "Sędzio, punkt dla Daniela"
    assert played("pl", players, point).outcome["cards"] == {}
    assert played("pl", players, f"{point} | tak").outcome["cards"] == {"Daniel": 1}
    assert played("pl", players, "Sędzio, punkt dla Danieli").outcome["cards"] == {"Daniela": 1}
    assert played("pl", players, "Sędzio, usuń Daniela").outcome["players"] == players.split()
    assert played("pl", players, "Sędzio, usuń Daniela | tak").outcome["players"] == ["Daniela", "Ewa"]


@pytest.mark.slow
def test_a_short_form_of_two_names_is_asked_about():
    game = played("pl", "Aleksandra Olga Ewa", "Sędzio, punkt dla Oli")
    assert game.outcome["cards"] == {}
    assert game.state.suggested.player in ("Aleksandra", "Olga")


@pytest.mark.parametrize(
    ("language", "request_", "name"),
    [
        ("fr", "Arbitre, ajoute", "M'Barek"),
        ("fr", "Arbitre, ajoute", "N'Dèye"),
        ("en", "Referee, add", "D'Arcy"),
    ],
)
def test_a_newcomer_keeps_the_apostrophe(language, request_, name):
    assert played(language, "Ida Marco", f"{request_} {name}").outcome["players"] == ["Ida", "Marco", name]


@pytest.mark.parametrize(("later", "penalties"), [("une manche", []), ("le manche", ["Marco repeat"])])
def test_the_article_of_a_listed_object_is_remembered(later, penalties):
    script = f"ding | Ida, un manche | wait 4 | ding | Marco, {later} | wait 8"
    assert played("fr", "Ida Marco", script).outcome["penalties"] == penalties
