import json
import os
import shutil
import signal
import sys
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support.app import PLAYERS, TYPED, Running, reports, run
from support.typed_game import Played

from voiceref.game.moves import Draw, GivePoint, Move
from voiceref.game.setup import Setup
from voiceref.problem import Problem
from voiceref.storage.journal import (
    Journal,
    games_folder,
    last_unfinished,
    listed_games,
    past_games,
    read_game,
)
from voiceref.storage.summaries import INDEX_NAME

SAMPLE = Path(__file__).parent.parent / "fixtures" / "stored" / "game-v1.jsonl"
NAME = "2027-01-02-200000-abc123.jsonl"
TWO_ANSWERS = "ding | Ida, a mop | wait 3 | ding | Marco, a tent"


def resumed(script=""):
    return Played(script, Journal.reopen(last_unfinished().path))


def test_the_samples_hold_every_kind_of_move_that_is_saved():
    lines = (
        line for path in SAMPLE.parent.glob("game-*") for line in path.read_text("utf-8").splitlines()[1:]
    )
    kinds = {kind.__name__ for kind in Move.__subclasses__() if kind.__module__.startswith("voiceref.")}
    assert kinds - {json.loads(line)["move"] for line in lines} == {"Ask"}


def test_a_game_of_the_first_format_opens_whole():
    saved = read_game(SAMPLE)
    state = saved.game.state
    assert not saved.damaged
    assert [entry.object for entry in state.named] == ["map", "dog", "spaniel", "kite", "tent"]
    assert [penalty.reason for penalty in state.penalties] == ["lost_vote"]
    assert [result.winner for result in state.results] == ["Ida", "Zoë"]
    assert saved.is_finished


def test_a_game_of_the_second_format_opens_whole():
    saved = read_game(SAMPLE.with_name("game-v2.jsonl"))
    state = saved.game.state
    assert not saved.damaged
    assert [entry.said for entry in state.named] == ["Dr Pepper", "tent", "flute"]
    assert (len(state.penalties), state.results[0].winner, state.cards) == (1, "Wendy", {"Ida": 1})


def test_saved_hands_are_dealt_again_card_for_card():
    hands = read_game(SAMPLE.with_name("game-v2-hands.jsonl")).game.state.hands
    assert hands.of("Marco") == ("Rare", "Soft", "Loud")
    assert hands.of("Ida") == ("Tall", "Heavy", "Bright", "Old", "Shiny", "Flat", "Useful")


def test_a_game_of_the_third_format_replays_its_passes_its_leaver_and_its_discards():
    state = read_game(SAMPLE.with_name("game-v3-hands.jsonl")).game.state
    assert (state.round, state.phase, state.players) == (2, "naming", ("Ida", "Wendy"))
    assert state.hands.of("Wendy") == ("Card 12", "Card 17", "Card 11", "Card 6", "Card 2")


def test_a_saved_opinion_closes_its_vote_as_it_did():
    state = read_game(SAMPLE.with_name("game-v3-opinion.jsonl")).game.state
    assert [entry.object for entry in state.named] == ["cloud", "fork"]
    assert {player: count for player, count in state.cards.items() if count} == {"Wendy": 1}


def test_saved_corrections_replay():
    kalifiko, kto_z_kim = (read_game(SAMPLE.with_name(f"game-v2-{n}.jsonl")) for n in ("by-hand", "discards"))
    assert [result.winner for result in kalifiko.game.state.results] == ["Marco"]
    assert kto_z_kim.game.state.out == ("Wendy",)


def test_resume_says_where_the_game_stands_and_can_undo_across_the_break():
    Played(f"{TWO_ANSWERS} | wait 3 | Referee, pause", deck=["Squeaks", "Floats"])
    played = resumed("Referee, undo")
    assert "Round one of three: Objecto. Cards: Ida, one; Marco, one" in played.said
    assert "queaks" in played.said
    assert resumed().outcome["cards"] == {"Ida": 1}


def test_a_move_is_on_disk_before_it_is_announced():
    table = Played("ding").table
    on_disk = []
    table.watch(lambda report: on_disk.append(read_game(table.journal.path).game.state.cards))
    table.play(GivePoint("Ida"))
    assert on_disk[0] == {"Ida": 1}


def test_a_last_line_torn_anywhere_loses_only_that_move():
    path = Played(TWO_ANSWERS).table.journal.path
    whole = path.read_bytes()
    for length in range(whole.rindex(b"\n", 0, -1) + 1, len(whole), 17):
        path.write_bytes(whole[:length])
        resumed("Wendy, a rake")
        assert read_game(path).game.state.cards == {"Ida": 1, "Wendy": 1}
    assert not list(path.parent.glob("*damaged*"))


def test_a_damaged_journal_is_kept_and_goes_on_from_its_last_good_move(caplog):
    path = Played(f"{TWO_ANSWERS} | wait 3").table.journal.path
    damaged = path.read_bytes().replace(b'"tent"', b"\0\0\0")
    path.write_bytes(damaged)
    assert resumed().outcome["cards"] == {"Ida": 1}
    assert [kept.read_bytes() for kept in path.parent.glob("*damaged*")] == [damaged]
    assert "damaged" in caplog.text


def test_a_journal_without_a_header_is_set_aside(caplog):
    good = Played(TWO_ANSWERS).table.journal.path
    (games_folder() / NAME).write_text("not a game\n")
    assert last_unfinished().path == good
    assert (games_folder() / f"{NAME}.damaged-1").read_text() == "not a game\n"
    assert f"{NAME} is damaged" in caplog.text


def test_other_peoples_files_are_neither_read_nor_moved(caplog):
    good = Played(TWO_ANSWERS).table.journal.path
    (games_folder() / "diary.jsonl").write_text('{"version": 7, "day": "Monday"}\n')
    (games_folder() / "folder.jsonl").mkdir()
    before = set(games_folder().iterdir())
    assert last_unfinished().path == good
    assert len(list(past_games())) == 1
    assert set(games_folder().iterdir()) == before
    assert not caplog.text


@pytest.mark.skipif(os.name == "nt", reason="needs links")
def test_a_link_that_leads_nowhere_gets_one_message():
    Played(TWO_ANSWERS)
    (games_folder() / NAME).symlink_to("gone")
    for done in (run("history"), run("resume", *TYPED)):
        assert done.returncode == 0
        assert done.stderr.count(NAME) == 1


@pytest.mark.parametrize("game", ["objecto", "objecto-plus-minus", "objecto-kids", "kto-z-kim"])
def test_a_draw_of_no_cards_is_damage(game, caplog):
    journal = Journal.create(Setup(("Ida", "Marco", "Wendy"), game, speaker="app"))
    journal.append(Draw())
    journal.close()
    assert resumed("Referee, again").said
    assert "goes on from its last good move" in caplog.text


def test_a_list_replays_only_games_that_have_changed(monkeypatch):
    path = Played(TWO_ANSWERS).table.journal.path
    Played("ding")
    replayed = []
    monkeypatch.setattr(
        "voiceref.storage.journal.read_game", lambda path: replayed.append(path) or read_game(path)
    )
    assert [summary.is_finished for _, summary in listed_games()] == [False, False]
    assert replayed == []
    path.write_bytes(SAMPLE.read_bytes())
    listed = list(listed_games())
    assert listed == list(listed_games())
    assert sum(summary.is_finished for _, summary in listed) == 1
    assert replayed == [path]
    (games_folder() / INDEX_NAME).write_text("[1, {")
    assert list(listed_games()) == listed


def test_a_journal_from_a_newer_version_is_refused_by_name():
    games_folder().mkdir(parents=True)
    (games_folder() / NAME).write_text('{"version": 99}\n')
    with pytest.raises(Problem, match=f"{NAME} was saved by a newer voiceref"):
        last_unfinished()
    assert not list(past_games())
    assert (games_folder() / NAME).exists()


def test_a_journal_saved_again_by_notepad_still_opens(tmp_path):
    path = tmp_path / "game.jsonl"
    path.write_bytes(b"\xef\xbb\xbf" + SAMPLE.read_bytes().replace(b"\n", b"\r\n") + b"\r\n")
    assert read_game(path).game == read_game(SAMPLE).game


@given(st.data())
def test_no_damage_crashes_the_reader(tmp_path, data):
    lines = SAMPLE.read_bytes().splitlines(keepends=True)
    lines[1:] = data.draw(st.just(lines[1:]) | st.permutations(lines[1:]))
    whole = b"".join(lines)
    at = data.draw(st.integers(0, len(whole)))
    junk = data.draw(st.binary(max_size=4) | st.sampled_from([b"null", b"-1", b"[" * 5000, b'"', b"\n"]))
    (tmp_path / "game.jsonl").write_bytes(whole[:at] + junk + whole[at + data.draw(st.integers(0, 9)) :])
    try:
        saved = read_game(tmp_path / "game.jsonl")
    except Problem as problem:
        assert "game.jsonl" in str(problem)
    else:
        assert Played("Referee, again | wait 9", Journal(None, saved.game, (), resumed=True)).said


@pytest.mark.skipif(os.name == "nt", reason="needs a limit on file size")
def test_a_full_disk_warns_once_and_nothing_is_lost_when_there_is_room_again(caplog):
    import resource

    journal = Journal.create(Setup(("Ida", "Marco")))
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)

    def script():
        resource.setrlimit(resource.RLIMIT_FSIZE, (journal.path.stat().st_size + 50, limits[1]))
        try:
            yield TWO_ANSWERS
        finally:
            resource.setrlimit(resource.RLIMIT_FSIZE, limits)
        yield "wait 3"

    played = Played(script(), journal)
    assert played.outcome["cards"] == {"Ida": 1, "Marco": 1}
    assert caplog.text.count("Can't save the game") == 1
    assert read_game(journal.path).game.state == played.state


@pytest.mark.parametrize("death", ["kill"] if sys.platform == "win32" else ["kill", "SIGINT", "SIGTERM"])
def test_a_running_game_is_nobody_elses_and_outlives_its_process(death):
    with Running("play", *PLAYERS, *TYPED) as app:
        app.type("ding", "Anna, a mop")
        app.wait_for("say", lambda say: "Mop" in say["text"])
        second = run("resume", *TYPED)
        assert second.returncode == 1
        assert "another window" in second.stderr
        if death == "kill":
            app.process.kill()
        else:
            app.process.send_signal(getattr(signal, death))
        killed = 1 if sys.platform == "win32" else -9
        assert app.process.wait(30) == (killed if death == "kill" else 0)
    assert reports(run("resume", *TYPED, "--json"), "state")[-1]["named"] == ["mop"]


def test_games_begun_in_the_same_second_have_their_own_journals():
    assert Played("").table.journal.path != Played("").table.journal.path


def test_history_lists_games_and_shows_one():
    Played(TWO_ANSWERS)
    shutil.copy(SAMPLE, games_folder())
    listing = run("history").stdout.splitlines()
    assert "won by" in listing[0]
    assert "Ida, Marco, Wendy; unfinished" in listing[1]
    assert "  tent (Marco)" in run("history", 2).stdout
    assert "There is no game 3" in run("history", 3).stderr


def test_a_game_of_the_third_format_opens_with_its_turns_and_changed_settings():
    saved = read_game(SAMPLE.with_name("game-v3-turns.jsonl"))
    state, setup = saved.game.state, saved.game.state.setup
    assert not saved.damaged
    assert [(entry.object, entry.player) for entry in state.named] == [("mop", "Ida"), ("tent", "Wendy")]
    assert (setup.turns, setup.speaker, setup.times.turn) == (False, "table", 20)
    assert setup.extra_time == ("Ida", "Wendy")
