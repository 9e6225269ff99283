"""Each language's wait for a verdict against English's, and its memory.

    .venv/bin/python benchmarks/languages.py FOLDER

FOLDER has en/, fr/ and pl/. Each file in them is one spoken answer, with no silence after it, named for its
words: "Anne, un arrosoir.wav". It needs what speed.py needs.
"""

import argparse
import tempfile
from pathlib import Path

import numpy as np
from cost import peak_megabytes
from speed import LEAD_S, Scene, live_waits

from voiceref.audio.recording import read_whole

LONGEST_S = 4
TURN_S = 13  # On a slow processor, the verdict and the next card must still end before the next ring.


def measure(folder):
    """The median wait, the cards won, the answers given and the most memory."""
    clips, scene, memory = sorted(folder.iterdir(), key=lambda clip: clip.stem.partition(",")[2]), Scene(), []
    for turn, clip in enumerate(clips):
        scene.pause(LEAD_S + turn * TURN_S - scene.t).ring().pause(0.7).speak(read_whole(clip, LONGEST_S))
    players = ",".join(dict.fromkeys(clip.stem.partition(",")[0] for clip in clips))
    with tempfile.TemporaryDirectory() as home:
        waits, won = live_waits(
            ("--players", players, "--language", folder.name),
            scene.pause(4),
            home,
            at_end=lambda app: memory.append(peak_megabytes(app.process.pid)),
        )
    return np.median(waits), won, len(clips), memory[0]


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("folder", type=Path)
    root, english = parser.parse_args().folder, None
    for code in ("en", "fr", "pl"):
        wait, won, answers, megabytes = measure(root / code)
        english = english or wait
        print(f"{code}: {wait:.2f} s, {wait / english:.2f} times English's (at most 1.5)")
        print(f"  {won} of {answers} answers won a card; {megabytes:.0f} MB")
