import os
import subprocess

import pytest
from support.app import COMMAND, PLAYERS, TYPED, reports, run


def test_json_is_the_only_output_and_holds_the_promised_events():
    lines = "ding | a mop | Anna | wait 3 | ding | Peter, mops | ding"
    found = reports(run("play", *PLAYERS, *TYPED, "--json", lines=lines))
    assert [report["t"] for report in found] == sorted(report["t"] for report in found)
    by_event = {report["event"]: report for report in found}
    assert by_event["bell"]["t"] == 8
    assert by_event["ask"]["kind"] == "whose"
    assert by_event["speech"].items() >= {"t": 7, "end": 7, "object": "mops", "player": "Peter"}.items()
    assert by_event["state"].items() >= {
        "round": 1, "variant": "objecto", "cards": {"Anna": 1, "Peter": 0, "Sophie": 0}, "named": ["mop"],
        "penalties": [{"player": "Peter", "cards": 2, "reason": "repeat"}], "winners": [],
    }.items()  # fmt: skip


def test_a_script_as_notepad_saves_it_with_a_spreadsheets_deck(tmp_path):
    (tmp_path / "deck.csv").write_bytes('Card\r\n"Costs 10,000 €"\r\nSqueaks\r\nsqueaks\r\n'.encode("cp1252"))
    script = (
        b"\xef\xbb\xbfDing!\r\n\r\n" + "Zoë, a mop\r\n".encode() + b"x" * 100_000 + b"\r\n\xff\x00\x1b[2J\r\n"
    )
    command = [*COMMAND, "play", "--players", " Zoë , Peter,", "--deck", tmp_path / "deck.csv", *TYPED]
    done = subprocess.run(command, input=script, capture_output=True, check=True)
    assert "10,000 €" in done.stdout.decode()
    assert "Mop. Zoë has one." in done.stdout.decode()
    assert b"\x1b" not in done.stdout
    assert b"queaks" in done.stderr


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("play --players Anna", "2 to 12 players, not 1"),
        ("play --players Anna,anna", "Two players are called anna"),
        ("play kto-z-kim --players Anna,Peter", "3 to 12 players"),
        (f"play --players Anna,{'x' * 41}", "up to 40 characters"),
        ("play chess --players A,B", "no game called 'chess'"),
        ("play --players A,B --rounds 65", "Give 1 to 64"),
        ("play --players A,B --time answer=soon", "Write it as answer=10"),
        ("play --players A,B --time answer=nan", "Give 1 to 3600 seconds"),
        ("play --players A,B --deck missing.txt", "There is no file missing.txt"),
        ("play --players A,B --recording missing.wav", "missing.wav"),
        ("play --players A,B --recording pyproject.toml", "pyproject.toml"),
        ("play --players A,B --typed --recording x.wav", "only one of"),
        ("play --typed", "Who is playing?"),
        ("play --players A,B --language tlh", "no language 'tlh'"),
        ("resume", "no unfinished game"),
    ],
)
def test_bad_input_gets_one_message_and_leaves_nothing_behind(arguments, message, home):
    done = run(*arguments.split(), "--mute", "--no-screen")
    assert (done.returncode, done.stdout) == (1, "")
    assert message in done.stderr
    assert len(done.stderr.splitlines()) == 1
    assert not home.exists()


def test_with_no_speaker_the_game_goes_on_in_text(tmp_path):
    (tmp_path / "empty.conf").touch()
    env = os.environ | {"ALSA_CONFIG_PATH": str(tmp_path / "empty.conf")}
    done = run("play", *PLAYERS, "--typed", "--no-screen", lines="ding | Anna, a mop", env=env)
    assert "goes on in text" in done.stderr
    assert "Anna has one" in done.stdout


def test_version_and_completion():
    assert run("--version").stdout.startswith("voiceref 0.")
    asking = {"_VOICEREF_COMPLETE": "complete_bash", "COMP_WORDS": "voiceref res", "COMP_CWORD": "1"}
    assert run(env=os.environ | asking).stdout.split() == ["resume"]


@pytest.mark.parametrize(
    "command", ["voices forget --all", "rulings forget --all", "learn bell none.wav", "deck check none.txt"]
)
def test_a_language_given_first_reaches_a_command_in_a_group(command):
    plain, first = run(*command.split()), run("--language", "pl", *command.split())
    last = run(*command.split(), "--language", "pl")
    assert first.stdout + first.stderr == last.stdout + last.stderr != plain.stdout + plain.stderr
