import json
import shutil
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support.sounds import Scene, hiss

from voiceref.asr.voices import Voices
from voiceref.asr.voices.voiceprint import FEATURES, MOST_MOMENTS, SPEECH_RATE
from voiceref.audio.sound import RATE, resample, silence

pytestmark = pytest.mark.slow
SAMPLE = Path(__file__).parent.parent / "fixtures" / "stored" / "voices-v1.json"
PLAYERS = ("Anna", "Peter", "Sophie")
TAUGHT = ("a kettle", "a sofa", "a banana", "a motorbike")
NEW = ("An umbrella.", "A washing machine.")


def said(text, speaker, **manner):
    return resample(Scene().pause(0.1).say(text, speaker, **manner).pause(0.1).samples, RATE, SPEECH_RATE)


def taught(players):
    voices = Voices()
    for player in players:
        for thing in TAUGHT:
            voices.teach(player, said(f"{player}, {thing}.", player))
    return voices


@pytest.mark.parametrize("db", [-20, -32])
def test_a_few_named_answers_teach_every_voice(db):
    voices = taught(PLAYERS)
    for player in PLAYERS:
        assert {voices.who(said(text, player, db=db), PLAYERS) for text in NEW} - {None} == {player}


@pytest.mark.parametrize("stranger", PLAYERS)
def test_a_player_not_yet_learnt_is_taken_for_nobody(stranger):
    voices = taught(player for player in PLAYERS if player != stranger)
    assert [voices.who(said(text, stranger), PLAYERS) for text in NEW] == [None, None]


def test_a_learnt_voice_that_is_not_playing_is_never_named():
    assert taught(PLAYERS).who(said(NEW[0], "Peter"), ("Anna", "Sophie")) is None


def test_twins_are_not_guessed_at():
    voices = taught(["Anna"])
    for thing in reversed(TAUGHT):
        voices.teach("Hannah", said(f"Anna, {thing}.", "Anna"))
    assert voices.who(said(NEW[0], "Anna"), ("Anna", "Hannah")) is None


def test_what_is_no_speech_is_nobodys_and_breaks_nothing():
    voices = taught(PLAYERS)
    tone = np.sin(np.arange(SPEECH_RATE, dtype=np.float32))
    for sound in (silence(0), silence(0.01), silence(1), hiss(1, db=-20), tone, silence(1) + 1):
        assert voices.who(sound, PLAYERS) is None
        voices.teach("Noise", sound)
    assert voices.who(said(NEW[0], "Peter"), (*PLAYERS, "Noise")) in ("Peter", None)


def test_a_name_is_the_same_in_any_case():
    voices = taught(PLAYERS)
    assert voices.who(said(NEW[0], "Peter"), ("anna", "PETER", "sophie")) == "PETER"


def test_what_is_stored_does_not_grow_with_the_speech(home):
    voices, sound = Voices(), said("Anna, a kettle.", "Anna")
    for _ in range(50):
        voices.teach("Anna", sound)
    voices.save()
    stored = json.loads((home / "voices.json").read_text())["data"]["Anna"]
    assert (stored["moments"], np.shape(stored["covariance"])) == (MOST_MOMENTS, (FEATURES, FEATURES))


def test_a_voice_deleted_during_a_game_stays_deleted():
    game = taught(PLAYERS)
    game.save()
    command = Voices.load()
    command.forget("peter")
    command.save()
    game.teach("Anna", said(NEW[0], "Anna"))
    game.save()
    assert Voices.load().names == ["Anna", "Sophie"]


def test_voices_stored_in_version_1_are_still_known(home):
    home.mkdir()
    shutil.copy(SAMPLE, home / "voices.json")
    assert Voices.load().who(said(NEW[0], "Peter"), ("Anna", "Peter")) == "Peter"


@settings(max_examples=30)
@given(
    field=st.sampled_from(["moments", "mean", "covariance"]),
    cell=st.tuples(st.integers(0, FEATURES - 1), st.integers(0, FEATURES - 1)),
    value=st.one_of(st.integers(), st.floats(), st.just([])),
)
def test_a_tampered_print_is_set_aside_or_harmless(home, field, cell, value):
    stored = json.loads(SAMPLE.read_text())
    place, *keys, last = (
        stored["data"]["Anna"],
        field,
        *cell[: ["moments", "mean", "covariance"].index(field)],
    )
    for key in keys:
        place = place[key]
    place[last] = value
    home.mkdir(exist_ok=True)
    (home / "voices.json").write_text(json.dumps(stored))
    assert Voices.load().who(said(NEW[0], "Peter"), ("Anna", "Peter")) in ("Peter", None)
