"""How many rules questions get the right answer, and how soon it starts.

    python benchmarks/questions.py [LANGUAGE] [fresh|tuned]... [--no-model]

Each line of benchmarks/questions/LANGUAGE-SET.tsv is a game, the rule that is asked about with any game
that is named, and what is said. The examples were tuned on `tuned`, and never on `fresh`. Both are
model-labelled.
"""

import os
import statistics
import sys
import tempfile
import time
from pathlib import Path

from voiceref import Setup, new_table
from voiceref.dialogue.lines import rulebook
from voiceref.dialogue.lines.phrasing import Phrasing
from voiceref.dialogue.requests import meaning
from voiceref.embedding import fetch_embedder
from voiceref.game import moves
from voiceref.languages import find_language

PLAYERS = ("Ida", "Marco", "Wendy", "Tom")
LONGEST_MS = 150


def ask(code, game, text):
    """What is said, the state before and after, and the processor time."""
    table, reports = new_table(Setup(PLAYERS, game, language=code)), []
    if table.state.question:
        table.play(moves.Claim("Ida"))
    before = table.state
    table.watch(reports.append)
    began = time.process_time()
    table.type(text)
    took = time.process_time() - began
    return " ".join(each["text"] for each in reports if each["event"] == "say"), before, table.state, took


def measure(code, which):
    lines = (Path(__file__).parent / "questions" / f"{code}-{which}.tsv").read_text("utf-8").splitlines()
    say, right, moved, times = Phrasing(find_language(code)), 0, 0, []
    for game, wanted, text in (line.split("\t") for line in lines):
        said, before, after, took = ask(code, game, text)
        topic, _, named = wanted.partition(" ")
        is_right = rulebook.answer(say, topic, before, named) in said
        right, moved = right + is_right, moved + (after != before)
        times.append(1000 * took)
        if not is_right:
            print(f"  {text} ({wanted}): {said}")
    print(f"{code}-{which}: {right} of {len(lines)} answered rightly; {moved} taken for a move")
    slow = statistics.quantiles(times, n=20)[-1]
    print(f"processor time: median {statistics.median(times):.0f} ms, 95th percentile {slow:.0f} ms")
    return slow <= LONGEST_MS


def main(code="en", *sets):
    language = find_language(code)
    meaning.examples(language) or meaning.wordings(language)
    are_quick = [measure(code, which) for which in sets or ["fresh"]]
    return all(are_quick)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as empty:
        if "--no-model" in sys.argv:
            sys.argv.remove("--no-model")
            os.environ["VOICEREF_CACHE"] = empty
        else:
            fetch_embedder()
        sys.exit(0 if main(*sys.argv[1:]) else f"An answer should start within {LONGEST_MS} ms.")
