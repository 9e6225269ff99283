"""A language is a value: games in different ones share a process, and each keeps its own."""

import pytest
from support import zorbish
from support.typed_game import Played

from voiceref import Setup, Verdict, find_language, judge, languages, moves, new_table
from voiceref.judging.rulings import Rulings
from voiceref.languages import ENGLISH
from voiceref.problem import Problem
from voiceref.storage.journal import Journal, last_unfinished


@pytest.fixture(scope="module", autouse=True)
def installed(tmp_path_factory):
    folder = tmp_path_factory.mktemp("languages")
    zorbish.install(folder)
    languages.__path__.append(str(folder))
    yield
    languages.__path__.remove(str(folder))


def test_two_games_take_turns_in_one_process():
    tables = [new_table(Setup(("Ida", "Marco"), language=code)) for code in ("en", "zo")]
    said = [[], []]
    for table, reports in zip(tables, said, strict=True):
        table.watch(lambda report, reports=reports: reports.append(report.get("text", "")))
    for lines in (("Ida, a sofa", "Ida, nng, ul wug"), ("Marco, couches", "Marco, daxok")):
        for table, line in zip(tables, lines, strict=True):
            table.play(moves.Ring())
            table.type(line)
            table.play(moves.Timeout())
    for table in tables:
        assert [penalty.player for penalty in table.state.penalties] == ["Marco"]
        table.type("Zorba, vek")

    assert {"Wug! Ida zib un.", "Vek: daxok."} <= set(said[1])
    assert "Sofa. Ida has one." in said[0]
    assert [len(table.state.penalties) for table in tables] == [1, 0]
    assert set(tables[1].state.deal.cards) == {"Glimmy", "Frabby"}


def test_each_language_judges_by_its_own_words_and_grammar():
    zo = find_language("zo")
    assert judge("blim", "blimok", zo).verdict is Verdict.SAME is not judge("blim", "blimok").verdict
    assert judge("sofa", "couch", zo).verdict is Verdict.DIFFERENT
    assert judge("trog", "tróg", zo).verdict is Verdict.DIFFERENT
    assert judge("blím", "blim", zo).verdict is Verdict.UNSURE
    assert judge("trog", "tróg").verdict is Verdict.SAME


def test_a_saved_game_keeps_its_language_and_its_rulings():
    Played("ding | Ida, blim | wait 3 | ding | Marco, wug | wait 3", language="zo")
    assert "Ko blim." in Played("ding | Ida, blimok", Journal.reopen(last_unfinished().path)).said
    Rulings.load(find_language("zo")).remember("blim", "snarf", True)
    assert (len(list(Rulings.load(find_language("zo")))), list(Rulings.load(ENGLISH))) == (1, [])


def test_an_unknown_language_is_refused():
    with pytest.raises(Problem, match="no language 'xx'"):
        new_table(Setup(("Ida", "Marco"), language="xx"))
