"""How many objects an engine and model hear right, through the whole ear.

    .venv/bin/python benchmarks/accuracy.py [FOLDER] [--model NAME|DIR ...] [--noise-db -42]

FOLDER holds one spoken object a file, named for it: kettle.wav, washing machine_2.flac. Without one, the
clips are synthesised (the `natural` extra). Each follows a modelled bell.
The default is every installed model.
"""

import argparse
import sys
import time
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parent.parent / "tests"))

from support.models import open_recognizer
from support.sounds import HISS_DB, SPEECH_DB, VOICES, Played, Scene, gain, speech

from voiceref.asr.ear import Ear
from voiceref.asr.engines.store import installed_models
from voiceref.asr.heard import Speech
from voiceref.audio.recording import read_whole
from voiceref.audio.sound import RATE
from voiceref.judging.judge import CLEAR
from voiceref.judging.verdicts import Reason, Verdict, judge
from voiceref.languages import ENGLISH
from voiceref.parsing.parser import Parser
from voiceref.problem import Problem

THINGS = """
accordion, backpack, balloon, banjo, barrel, battery, blanket, bucket, button, cactus, candle, carpet, chair,
compass, crayon, desk, dolphin, drum, envelope, feather, glove, hammer, helmet, igloo, jar, kettle, ladder,
magnet, mop, needle, oven, pillow, plug, razor, rug, saucepan, sock, sponge, teapot, washing machine
"""
SOUND_FILES = (".wav", ".flac", ".ogg", ".mp3")
LONGEST_CLIP_S = 10
SAME_WORD = (Reason.IDENTICAL, Reason.PLURAL, Reason.SPELLING, Reason.HOMOPHONE)


def synthesised():
    for thing in map(str.strip, THINGS.split(",")):
        for voice in VOICES:
            yield thing, speech(f"{ENGLISH.with_article(thing).capitalize()}.", voice)


def labelled(folder):
    paths = sorted(path for path in folder.glob("*") if path.suffix.lower() in SOUND_FILES)
    if not paths:
        raise Problem("just", text=f"{folder} holds no WAV, FLAC, OGG or MP3 file.")
    for path in paths:
        samples = read_whole(path, LONGEST_CLIP_S)
        yield path.stem.partition("_")[0], samples * gain(SPEECH_DB) / (samples.std() + 1e-9)


def hear(recognizer, samples, noise_db):
    """The first object proposed, and its confidence."""
    scene = Scene(noise_db).pause(1.5).ring().pause(0.7).add(samples).pause(len(samples) / RATE + 1)
    for noticed in Ear(Played(scene.samples), recognizer):
        if isinstance(noticed, Speech) and (name := Parser(ENGLISH).object_in(noticed.text)):
            return name, noticed.hypotheses[0].confidence
    return None, 0


def is_right(said, heard):
    judgement = heard and judge(said, heard)
    return bool(judgement) and judgement.verdict is not Verdict.DIFFERENT and judgement.reason in SAME_WORD


def measure(model, clips, noise_db):
    recognizer, began = open_recognizer(model=model), time.perf_counter()
    results = [(said, *hear(recognizer, samples, noise_db)) for said, samples in clips]
    seconds = (time.perf_counter() - began) / len(clips)
    wrong = [(said, heard, sure) for said, heard, sure in results if not is_right(said, heard)]
    clear, clearly_wrong = (sum(sure >= CLEAR for *_, sure in some) for some in (results, wrong))
    print(
        f"{Path(model).name}: {1 - len(wrong) / len(clips):.1%} of {len(clips)} right, {seconds:.2f} s a clip"
    )
    print(f"  clear enough to penalise: {clear}, of which wrong: {clearly_wrong}")
    print("  misheard:", ", ".join(f"{said} > {heard}" for said, heard, _ in wrong) or "none")


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("folder", nargs="?", type=Path)
    parser.add_argument("--model", action="append")
    parser.add_argument("--noise-db", type=float, default=HISS_DB, help=f"white noise; speech is {SPEECH_DB}")
    arguments = parser.parse_args()
    clips = list(labelled(arguments.folder) if arguments.folder else synthesised())
    for model in arguments.model or [str(model.path) for model in installed_models()] or ["small"]:
        measure(model, clips, arguments.noise_db)


if __name__ == "__main__":
    try:
        main()
    except Problem as problem:
        sys.exit(str(problem))
