"""However a game stops, its moves are written or their loss is told."""

import errno
import os
import shutil
import signal
import subprocess
import time
from contextlib import closing

import pytest
from support.app import COMMAND, PLAYERS, TYPED, run
from support.typed_game import Played

from voiceref.game.moves import GivePoint
from voiceref.game.setup import Setup
from voiceref.phones.seats import Seats
from voiceref.problem import Problem
from voiceref.storage import home as storage
from voiceref.storage.journal import Journal, close_all, games_folder, last_unfinished

posix = pytest.mark.skipif(os.name == "nt", reason="needs signals, and deleting an open file")


def block_the_games_folder():
    """Stands for any disk that refuses, and works for root too."""
    shutil.rmtree(games_folder(), ignore_errors=True)
    games_folder().parent.mkdir(exist_ok=True)
    games_folder().touch()


def ctrl_c_after_an_answer(meanwhile):
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen([*COMMAND, "play", *PLAYERS, *TYPED, "--json"], text=True, **pipes) as app:
        print("ding\nAnna, a mop", file=app.stdin, flush=True)
        next(line for line in app.stdout if '"named": ["mop"]' in line)
        meanwhile()
        app.send_signal(signal.SIGTERM)
        return app.wait(60), app.stderr.read()


def assert_saved(status, said):
    assert (status, "The game is saved" in said) == (0, True)
    assert last_unfinished().game.state.cards == {"Anna": 1}


@posix
def test_ctrl_c_writes_the_moves_that_waited_for_room():
    block_the_games_folder()
    assert_saved(*ctrl_c_after_an_answer(games_folder().unlink))


@posix
def test_a_game_erased_while_it_is_played_is_written_again_whole(tmp_path, monkeypatch):
    monkeypatch.setenv("VOICEREF_CACHE", str(tmp_path / "cache"))
    assert_saved(*ctrl_c_after_an_answer(lambda: run("erase", "--yes")))


@posix
def test_ctrl_c_says_what_is_lost():
    status, said = ctrl_c_after_an_answer(block_the_games_folder)
    assert status == 1
    assert "The whole game is lost" in said
    assert "is saved" not in said


def test_a_normal_end_says_what_is_lost():
    block_the_games_folder()
    done = run("play", *PLAYERS, *TYPED, lines="ding | Anna, a mop")
    assert done.returncode == 1
    assert "The whole game is lost" in done.stderr


@posix
def test_the_moves_lost_to_a_full_disk_are_counted():
    import resource

    journal = Journal.reopen(Played("ding | Ida, a mop").table.journal.path)
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (journal.path.stat().st_size + 5, limits[1]))
    try:
        journal.append(GivePoint("Ida"))
        journal.append(GivePoint("Marco"))
        with pytest.raises(Problem, match="last 2 moves are lost"):
            close_all([journal])
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    close_all([journal])
    assert last_unfinished().game.state.cards == {"Ida": 2, "Marco": 1}


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_small_file_saved_again_by_notepad_opens(home, encoding):
    home.mkdir(exist_ok=True)
    (home / "names.json").write_text('{"version": 1,\r\n "data": ["Zoë", "Łucja"]}', encoding=encoding)
    assert storage.Stored("names.json", 1, list[str]).load() == ["Zoë", "Łucja"]


@pytest.mark.parametrize(("holds", "kept"), [(3, b"new"), (99, b"old")])
def test_a_file_is_replaced_once_a_virus_scanner_lets_go(tmp_path, monkeypatch, holds, kept):
    path, waits, replace = tmp_path / "file", [], os.replace
    path.write_bytes(b"old")

    def held(source, target):
        if len(waits) < holds:
            error = PermissionError(13, "in use by another process")
            error.winerror = 32
            raise error
        replace(source, target)

    monkeypatch.setattr(os, "replace", held)
    monkeypatch.setattr(storage.time, "sleep", waits.append)
    try:
        storage.write_whole(path, b"new")
    except PermissionError:
        assert kept == b"old"
    assert path.read_bytes() == kept
    assert not list(tmp_path.glob("*.draft"))


@posix
def test_a_full_disk_leaves_no_stub_and_is_told_to_free_space():
    import resource

    journal, limits = Journal.create(Setup(("Ida", "Marco"))), resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (20, limits[1]))
    try:
        journal.save()
        with pytest.raises(Problem, match=r"whole game is lost\. Free some space"):
            close_all([journal])
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    assert not [path for path in games_folder().iterdir() if path.suffix != ".lock"]


@pytest.mark.parametrize("cause", [errno.EROFS, errno.EACCES])
def test_a_home_that_cannot_be_written_is_not_told_to_free_space(cause, monkeypatch):
    def refuse(*_, **__):
        raise OSError(cause, os.strerror(cause))

    monkeypatch.setattr(storage.tempfile, "mkstemp", refuse)
    journal = Journal.create(Setup(("Ida", "Marco")))
    journal.save()
    for save in (lambda: close_all([journal]), lambda: storage.Stored("x.json", 1, int).save(1)):
        with pytest.raises(Problem, match=f"{os.strerror(cause)}.*Make that folder writable"):
            save()


def test_a_journal_past_the_limit_is_refused_and_left_whole(monkeypatch):
    path = Played("ding | Ida, a mop").table.journal.path
    whole = path.read_bytes()
    monkeypatch.setattr("voiceref.storage.journal.MAX_BYTES", len(whole) - 1)
    with pytest.raises(Problem, match="too large"):
        Journal.reopen(path)
    assert path.read_bytes() == whole


def test_the_later_game_is_resumed_though_the_clock_was_set_back():
    earlier = Played("ding | Ida, a mop").table.journal.path
    os.utime(earlier, (time.time() + 86_400,) * 2)
    later = Played("ding | Marco, a broom").table.journal.path
    assert last_unfinished().path == later
    Played("wait 3 | ding | Ida, a rake", Journal.reopen(earlier))
    assert last_unfinished().path == earlier


def test_two_copies_in_one_home_have_codes_and_seats_of_their_own():
    with closing(Seats()) as first, closing(Seats()) as second:
        token = first.take("Ida", ["Ida"])
        assert second.take("Ida", ["Ida"])
        assert not second.admits(first.seating.code)
        assert second.player_with(token) is None
    with closing(Seats()) as restarted:
        assert restarted.player_with(token) == "Ida"
