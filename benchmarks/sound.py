"""What the bell's detector costs, and how soon each synthesiser has a new word ready.

Run it with the `natural` extra installed: .venv/bin/python benchmarks/sound.py
"""

import time
from contextlib import closing
from pathlib import Path
from statistics import median

import voiceref
from voiceref.audio.bell.detector import BellDetector
from voiceref.audio.recording import read_whole
from voiceref.audio.sound import RATE, frames
from voiceref.tts.catalogue import open_synthesiser

BLOCK = RATE // 50  # as a microphone delivers it
WORDS = ("Knife.", "Umbrella.", "Piano.", "Kettle.", "Sofa.", "Motorbike.", "Lamp.")


def bell_share_of_a_core():
    sound = read_whole(Path(voiceref.__file__).parent / "demo" / "game.ogg", 600)
    detector, began = BellDetector(None), time.process_time()
    for block in frames(sound, BLOCK, BLOCK):
        detector.feed(block)
    return (time.process_time() - began) / (len(sound) / RATE)


def seconds(job):
    began = time.perf_counter()
    job()
    return time.perf_counter() - began


def standing_by(voice):
    with closing(open_synthesiser(voice)) as synthesiser:
        took = []
        for word in WORDS:
            time.sleep(1)
            took.append(seconds(lambda word=word: synthesiser.render(word)))
    return median(took)


def from_cold():
    with closing(open_synthesiser(None)) as synthesiser:
        synthesiser.render(WORDS[0])


if __name__ == "__main__":
    print(f"bell: {bell_share_of_a_core():.1%} of one core")
    system, natural = standing_by(None), standing_by("natural")
    cold = median(seconds(from_cold) for _ in WORDS)
    print(f"a new word, system voice standing by: {system * 1000:.0f} ms")
    print(f"  from a cold start: {cold / system:.1f} times as long")
    print(f"  natural voice: {natural / system:.1f} times as long")
