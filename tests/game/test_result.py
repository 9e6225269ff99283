"""The end screen, Past games, `voiceref history` and the CSV show one result."""

import csv

import pytest
from support.app import run

from voiceref.game import moves as m
from voiceref.game.proposal import Proposal
from voiceref.game.setup import Setup
from voiceref.languages import ENGLISH, find_language
from voiceref.screen import results
from voiceref.screen.game_view import game_view
from voiceref.storage.journal import Journal, listed_games, past_games

END = (m.EndGame(), m.Reply(yes=True))
NAMED = (m.Answer(Proposal("creme brulee", said="crème brûlée")), m.Answer(Proposal("tv", "Bo", said="TV")))
GAMES = {
    "a leaver, and a change of variant": (
        (*NAMED, m.WinRound("Cy"), m.Choose("kalifiko-plus"), m.Leave("Cy"), m.WinRound("Bo")),
        {"Bo": 1, "Al": 2, "Di": 2, "Cy": None},
        "Al, Bo, Di, Cy (left); won by Bo",
    ),
    "a draw": (
        (*NAMED, m.WinRound("Cy"), m.Choose("kalifiko"), m.Leave("Cy"), *END),
        {"Al": 1, "Bo": 1, "Di": 1, "Cy": None},
        "Al, Bo, Di, Cy (left); a draw",
    ),
    "no result": ((*NAMED, *END), dict.fromkeys(("Al", "Bo", "Cy", "Di")), "Al, Bo, Cy, Di; nobody scored"),
}


def save(moves):
    journal = Journal.create(Setup(("Al", "Bo", "Cy", "Di"), "kalifiko", rounds=2))
    for move in moves:
        journal.game = journal.game.play(move)[0]
        journal.append(move)
    journal.close()
    return journal.game.state


def sheet(language, separator):
    data = results.as_csv(((saved.started, saved.game.state) for saved in past_games()), language)
    return list(csv.reader(data.decode("utf-8-sig").splitlines(), delimiter=separator))


@pytest.mark.parametrize(("moves", "places", "told"), GAMES.values(), ids=GAMES)
def test_the_four_agree(moves, places, told):
    screen = game_view(save(moves))
    (past,) = results.history([summary for _, summary in listed_games()])["games"]
    _, *rows, unclaimed = sheet(ENGLISH, ",")
    heading, *details = run("history", 1).stdout.splitlines()
    winners = ["Bo"] if "won by" in told else []

    for shown in (screen["end"], past):
        assert [(line["name"], line["place"]) for line in shown["standings"]] == list(places.items())
        assert (shown["game"], list(shown["winners"])) == ("kalifiko", winners)
    assert screen["end"]["outcome"] == past["outcome"]
    assert [row[1:4] for row in rows] == [["Kalifiko", name, str(n or "")] for name, n in places.items()]
    assert [row[2] for row in rows if row[4] == "1"] == winners
    assert heading.endswith(f"  Kalifiko: {told}")
    assert [line for line in details if line[0].isdigit()] == [f"{n}. {p}" for p, n in places.items() if n]

    assert screen["named"] == ["crème brûlée", "TV"]
    assert {row[2]: row[-1] for row in (*rows, unclaimed) if row[-1]} == {"": "crème brûlée", "Bo": "TV"}
    assert [line for line in details if line.startswith(" ")] == ["  crème brûlée", "  TV (Bo)"]


@pytest.mark.parametrize("code", ["fr", "pl"])
def test_the_export_has_semicolons_where_excel_expects_them(code):
    save(NAMED)
    assert [len(row) for row in sheet(find_language(code), ";")] == [9] * 6
