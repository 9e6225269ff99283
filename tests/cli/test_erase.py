import pytest
from support.app import run
from support.typed_game import Played

from voiceref.cli.erase import STORED
from voiceref.embedding import NAME
from voiceref.storage.home import cache

VOICE = "piper/fr/fr_FR/some_one/low/fr_FR-some_one-low.onnx"


@pytest.fixture(autouse=True)
def own_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("VOICEREF_CACHE", str(tmp_path / "cache"))


def make(folder, *names):
    for name in names:
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text('{"version": 1}\n')
    return {folder / name for name in names}


def files_in(folder):
    return {path for path in folder.rglob("*") if path.is_file()}


def test_erase_deletes_all_that_was_stored_and_nothing_else(home, tmp_path):
    game = Played("ding | Ida, a mop").table.journal.path
    game.with_name("a copy.jsonl").write_bytes(game.read_bytes())
    make(home, *STORED, "bell.json.damaged-1", ".voices.json.a1b2c3d4.draft", f"games/{game.name}.damaged-2")
    make(cache(), f"speech/{'c0' * 16}.flac")
    downloads = make(cache(), "models/whisper-tiny/model.bin", "models/.whisper-base.download/x.part")
    downloads |= make(cache(), VOICE, f"{VOICE}.json", f"{VOICE}.part.lock")
    downloads |= make(cache(), f"embedding/{NAME}/kept/x.npy", f"embedding/.{NAME}.download/x.part")
    others = make(home, "thesis.txt", "voices.json.old", "rulings.json.d/x", ".bell.json.swp")
    others |= make(home / "games", "go.jsonl", "go.jsonl.lock", "go.jsonl.damaged-1", f"{game.name}.bak")
    others |= make(cache(), "speech/wedding.flac", "models/llama/x", "piper/mine.onnx", f"{VOICE}.txt")

    assert run("erase", "--yes").returncode == 0
    assert files_in(tmp_path) == others | downloads
    assert run("erase", "--yes", "--models").returncode == 0
    assert files_in(tmp_path) == others
    assert run("erase", "--models").stdout == "Nothing is stored.\n"


def test_the_question_names_every_folder_and_no_keeps_everything(home, tmp_path):
    Played("ding")
    make(home, "bell.json")
    make(cache(), f"speech/{'0' * 32}.flac", "models/whisper-small/model.bin", VOICE)
    before = files_in(tmp_path)
    asked = run("erase", "--models", lines="n")
    folders = (home, home / "games", cache() / "speech", cache() / "models", cache() / "piper")
    assert all(f"{folder}\n" in asked.stdout for folder in folders)
    assert asked.returncode == 1
    assert files_in(tmp_path) == before
