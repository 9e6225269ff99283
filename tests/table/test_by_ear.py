"""Whole games through the real recogniser: recorded, and live on a virtual table."""

import os
import signal
from contextlib import closing

import pytest
import soundfile
from support.app import PLAYERS, Running, reports, run
from support.models import get_model
from support.sounds import Scene, hiss
from support.virtual_table import VirtualTable, loud_seconds, wait_until

from voiceref.audio.sound import RATE
from voiceref.judging.judge import CLEAR
from voiceref.tts.catalogue import open_synthesiser
from voiceref.tts.synthesiser import sentences

pytestmark = pytest.mark.slow
MODEL = ("--model", "base")
# Python's own sockets; the process dies at the first attempt, so that no library can swallow the error.
NO_NETWORK = """
import os, sys

def forbid(event, arguments):
    if event in ("socket.connect", "socket.getaddrinfo", "socket.sendto"):
        print("network:", event, arguments, file=sys.stderr, flush=True)
        os._exit(3)
sys.addaudithook(forbid)
"""


@pytest.fixture(scope="module", autouse=True)
def model():
    get_model("whisper", "base")


def talk(*steps):
    """Each step is a pause in seconds, or "Speaker: words", with "ding" in front for an answer."""
    scene = Scene().pause(1)
    for step in steps:
        if isinstance(step, str):
            speaker, words = step.removeprefix("ding ").split(": ")
            (scene.answer if step.startswith("ding") else scene.say)(words, speaker).pause(1.8)
        else:
            scene.pause(step)
    return scene


def refereed(tmp_path, scene, *arguments, env=None):
    recording = scene.save(tmp_path / "game.flac")
    done = run("play", *arguments, *PLAYERS, *MODEL, "--recording", recording, "--mute", "--json", env=env)
    print([report["text"] for report in reports(done) if "text" in report])
    return reports(done, "state")


def test_objecto_with_a_vote_and_an_undo_and_no_network(tmp_path):
    (tmp_path / "sitecustomize.py").write_text(NO_NETWORK)
    scene = talk(
        "ding Peter: Peter, a bicycle.", "Anna: Referee, challenge.", "Anna: Referee, rejected.",
        "ding Sophie: Sophie, an umbrella.", 3, "ding Peter: Peter, a guitar.", "Anna: Referee, undo.",
        "Anna: Referee, point for Sophie.", 3,
    )  # fmt: skip
    offline = os.environ | {"PYTHONPATH": str(tmp_path)}
    states = refereed(tmp_path, scene, "--rounds", 1, "--cards-to-win", 2, env=offline)
    assert ["bicycle", "umbrella", "guitar"] in [state["named"] for state in states]
    assert states[-1]["named"] == ["bicycle", "umbrella"]
    assert states[-1]["cards"] == {"Anna": 0, "Peter": 0, "Sophie": 2}
    assert states[-1]["winners"] == ["Sophie"]


def test_objecto_in_turns_with_a_pass_and_no_bell(tmp_path):
    scene = talk(
        "Anna: A bicycle.",
        3,
        "Peter: I don't know.",
        "Sophie: An umbrella.",
        3,
        "Sophie: Pass.",
        "Anna: A guitar.",
        3,
    )
    states = refereed(tmp_path, scene, "--turns", "--extra-time", "peter")
    assert states[-1]["named"] == ["bicycle", "umbrella", "guitar"]
    assert states[-1]["cards"] == {"Anna": 2, "Peter": 0, "Sophie": 1}


def test_kalifiko_with_a_vote_an_undo_and_a_new_variant(tmp_path):
    scene = talk(
        "Anna: My object is a bicycle.", "ding Peter: Made of wood.", "Sophie: Referee, challenge.",
        "Sophie: Referee, one for, two against.", "Anna: My object is a guitar.",
        "Anna: Referee, undo.", "Anna: Referee, Peter wins.", "Peter: Kalifiko plus.",
        "Peter: My object is an umbrella.",
    )  # fmt: skip
    last = refereed(tmp_path, scene, "kalifiko")[-1]
    assert last["named"] == ["bicycle", "umbrella"]
    assert [penalty["reason"] for penalty in last["penalties"]] == ["lost_vote"]
    assert (last["variant"], last["rounds_won"]["Peter"]) == ("kalifiko-plus", 1)


def test_kalifiko_with_bare_objects_a_repeat_and_a_request_in_free_words(tmp_path):
    scene = talk(
        "Anna: A television.", "ding Peter: Made of plastic.", "Peter: An umbrella.",
        "ding Sophie: Keeps you dry.", "Sophie: A television.", "Sophie: An elephant.",
        "Anna: Referee, I think this round belongs to Peter.", "Peter: Yes, please.",
    )  # fmt: skip
    last = refereed(tmp_path, scene, "kalifiko")[-1]
    assert last["named"] == ["television", "umbrella", "elephant"]
    assert [penalty["reason"] for penalty in last["penalties"]] == ["repeat"]
    assert last["rounds_won"]["Peter"] == 1


def test_kto_z_kim_with_an_argument_and_an_undo(tmp_path):
    scene = talk(
        "Sophie: It was Sophie.", "Peter: Napoleon could never bake a cake.",
        "Anna: Referee, that was Peter.",
        "Anna: Referee, that was Anna.", "Anna: Referee, Peter wins.", "Peter: Referee, undo.",
        "Anna: Referee, Sophie wins.",
    )  # fmt: skip
    last = refereed(tmp_path, scene, "kto-z-kim", "--rounds", 2)[-1]
    assert (last["cards"], last["winners"]) == ({"Anna": 0, "Peter": 0, "Sophie": 2}, ["Sophie"])


def test_the_demo_calls_its_repeat_and_stores_nothing(home):
    done = run("demo", *MODEL, "--mute", "--json")
    last = reports(done, "state")[-1]
    _, first, _, again, *_ = reports(done, "speech")
    assert min(first["confidence"], again["confidence"]) > (CLEAR + 1) / 2  # A margin for other processors.
    assert [penalty["reason"] for penalty in last["penalties"]] == ["repeat"]
    assert len(last["winners"]) == 1
    assert not home.exists()


def spoken_seconds(line, rate=1.0):
    with closing(open_synthesiser(None)) as synthesiser:
        return [loud_seconds(synthesiser.render(sentence, rate)) for sentence in sentences(line)]


def test_a_live_game_with_echo():
    animal = Scene().answer("Peter, an animal.", "Peter").pause(0.3).samples
    elephant = Scene().answer("Anna, an elephant.", "Anna").pause(0.3).samples
    yes = Scene().say("Yes, it is.", "Anna").pause(2).samples
    patient = ("--time", "idle=300", "--time", "reply=300", "--time", "next-card=1")
    with VirtualTable(echo=True) as table, table.record_speaker() as speaker:

        def hear_the_app(seconds):
            before = speaker.loud_seconds
            wait_until(lambda: speaker.loud_seconds > before + seconds, 60)

        table.play(hiss(240), wait=False)  # A room is never silent.
        with Running("play", *PLAYERS, *MODEL, "--no-screen", *patient, env=table.env) as app:
            hear_the_app(0.5)
            table.play(animal)  # into the reading, which the ring cuts short
            app.wait_for("state", lambda state: state["cards"]["Peter"] == 1 and state["phase"] == "open")
            hear_the_app(0.3)
            table.play(elephant, wait=False)
            wait_until(lambda: len(app.only("bell")) == 2)
            before = speaker.loud_seconds
            app.wait_for("ask", lambda ask: ask["kind"] == "repeat")
            question = app.wait_for("say", lambda say: "lephant" in say["text"])["text"]
            *opening, ending = spoken_seconds(question)
            wait_until(lambda: speaker.loud_seconds > before + sum(opening) + ending / 2, 60)
            speaker.wait_for_quiet(1)
            assert not app.only("state")[-1]["penalties"]
            table.play(yes)
            app.wait_for("state", lambda state: state["penalties"])
            app.process.send_signal(signal.SIGINT)
            assert app.process.wait(30) == 0
    last = app.only("state")[-1]
    assert last["named"] == ["animal"]
    assert last["penalties"] == [{"player": "Anna", "cards": 2, "reason": "repeat"}]
    assert len(app.only("bell")) == 2
    assert [speech["object"] for speech in app.only("speech") if speech["object"]] == ["animal", "elephant"]


def test_a_command_cuts_the_referee_short_and_its_recording_replays(tmp_path):
    rules = Scene().say("Referee, explain the rules.", "Anna").pause(0.3).samples
    point = Scene().say("Referee, point for Peter.", "Sophie", db=-18).pause(0.3).samples
    game = ("play", *PLAYERS, *MODEL, "--no-screen", "--seed", 1, "--time", "idle=300")
    tape = tmp_path / "evening.wav"
    slow = 0.5  # so that the rules outlast any wait for the recogniser

    def all_lines_s():
        return sum(sum(spoken_seconds(say["text"], slow)) for say in app.only("say"))

    with VirtualTable(echo=True, echo_ms=400) as table, table.record_speaker() as speaker:
        table.play(hiss(240), wait=False)
        with Running(*game, "--rate", slow, "--record", tape, env=table.env) as app:
            app.wait_for("state", lambda state: state["phase"] == "open")
            wait_until(lambda: speaker.loud_seconds > 2, 60)
            speaker.wait_for_quiet(1.5)
            before = speaker.loud_seconds
            table.play(rules)
            wait_until(lambda: speaker.loud_seconds > before + 2, 60)
            table.play(point)
            app.wait_for("state", lambda state: state["cards"]["Peter"] == 1)
            speaker.wait_for_quiet(1.5)
            assert speaker.loud_seconds < 0.8 * all_lines_s()
    assert len(app.only("speech")) == 2
    replayed = run(*game, "--recording", tape, "--mute", "--json")  # The app was killed.
    assert len(reports(replayed, "speech")) == 2
    assert reports(replayed, "state")[-1]["cards"]["Peter"] == 1


@pytest.mark.parametrize(("flags", "kept"), [((), False), (("--remember-voices",), True)])
def test_voices_learnt_in_play_are_saved_only_on_request(tmp_path, home, flags, kept):
    get_model("whisper", "base")
    soundfile.write(
        tmp_path / "game.wav", Scene().pause(1.5).answer("Peter, a bicycle.", "Peter").pause(1).samples, RATE
    )
    done = run("play", *PLAYERS, *MODEL, "--recording", tmp_path / "game.wav", "--mute", "--json", *flags)
    assert reports(done, "state")[-1]["cards"]["Peter"] == 1
    assert (home / "voices.json").exists() is kept
