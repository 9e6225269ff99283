"""How fair the judge of repeats is, and what it costs beside one transcription.

python benchmarks/judge.py [--model small] [--language fr]
"""

import argparse
import csv
import random
import subprocess
import sys
import time
from collections import Counter
from collections.abc import Callable
from pathlib import Path
from statistics import median

import soxr

sys.path.insert(0, str(Path(__file__).resolve().parent.parent / "tests"))

from support.models import open_recognizer

from voiceref.asr.heard import Expectation
from voiceref.audio.recording import read_whole
from voiceref.audio.sound import RATE
from voiceref.audio.speech.segments import SPEECH_RATE
from voiceref.judging.judge import Heard, Judge
from voiceref.judging.verdicts import judge
from voiceref.knowledge.fit import fit_table
from voiceref.languages import ENGLISH, Language, find_language, language_codes
from voiceref.languages.language import THING_LISTS

HERE = Path(__file__).parent
ANSWER = HERE.parent / "tests/fixtures/audio/anna-a-kettle.flac"
NAMED = 2000
FIRST_VERDICT = """
import sys, time
start = time.perf_counter()
from voiceref.judging.judge import Judge
from voiceref.languages import find_language
imported = time.perf_counter()
Judge(find_language(sys.argv[1])).warm_up()
print(imported - start, time.perf_counter() - imported)
"""


def seconds(work: Callable[..., object], *arguments: object) -> float:
    start = time.perf_counter()
    work(*arguments)
    return time.perf_counter() - start


def fairness(path: Path, language: Language) -> None:
    with path.open(encoding="utf-8") as file:
        pairs = list(csv.DictReader(file, delimiter="\t"))
    verdicts = (judge(pair["earlier"], pair["later"], language).verdict for pair in pairs)
    given = Counter(zip((pair["verdict"] for pair in pairs), verdicts, strict=True))
    wanted = Counter(pair["verdict"] for pair in pairs)

    def share(label: str, *verdicts: str) -> str:
        return f"{sum(given[label, verdict] for verdict in verdicts) / wanted[label]:.1%}"

    print(f"{language.code}, {path.name}, {len(pairs)} pairs")
    print(f"  different: {given['different', 'same']} penalised, {share('different', 'unsure')} questioned")
    print(
        f"  repeats: {share('same', 'same')} called, {share('same', 'same', 'unsure')} called or questioned"
    )
    print(f"  arguable: {share('unsure', 'same')} penalised, {share('unsure', 'unsure')} questioned")


def pestering(rng: random.Random) -> None:
    objects = [Heard(name) for name in fit_table(ENGLISH).objects]
    evenings = [rng.sample(objects, 41) for _ in range(3000)]
    stopped = sum(Judge(ENGLISH).find_repeat(new, named) is not None for new, *named in evenings)
    print(f"new objects questioned after 40 everyday ones: {stopped / len(evenings):.1%}")


def loading(language: Language) -> None:
    command = [sys.executable, "-c", FIRST_VERDICT, language.code]
    runs = [subprocess.check_output(command).split() for _ in range(7)]
    imports, loads = (median(map(float, column)) for column in zip(*runs, strict=True))
    print(f"lexicon and lists, to the first verdict: {loads:.3f} s, after {imports:.3f} s of imports")


def transcription(model: str) -> float:
    recognizer = open_recognizer(model=model)
    answer = soxr.resample(read_whole(ANSWER, 10), RATE, SPEECH_RATE)
    return median(seconds(recognizer.transcribe, answer, Expectation()) for _ in range(7))


def cost(rng: random.Random, transcription_s: float) -> None:
    names = rng.sample(sorted(ENGLISH.written(*THING_LISTS)), NAMED + 200)
    old, new = names[:NAMED], names[NAMED:]
    print(f"one transcription: {transcription_s:.3f} s")
    print(
        f"looking up {NAMED:,} named objects, once on resuming: {seconds(Judge(ENGLISH).warm_up, old):.3f} s"
    )
    for label, rivals in (("clearly heard", 0), ("each with two rival readings", 2)):
        named, answers = ([Heard(n, 0.9, tuple(rng.sample(old, rivals))) for n in ns] for ns in (old, new))
        took = median(seconds(Judge(ENGLISH).find_repeat, answer, named) for answer in answers)
        print(
            f"against {NAMED:,} objects, {label}: {took * 1000:.1f} ms, {took / transcription_s:.1%} of that"
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--model", default="small", help="the speech model to compare with")
    parser.add_argument("--language", choices=language_codes(), default=ENGLISH.code)
    arguments, rng = parser.parse_args(), random.Random(1)
    language = find_language(arguments.language)
    loading(language)
    if language is ENGLISH:
        cost(rng, transcription(arguments.model))
        pestering(rng)
    for path in sorted((HERE / "pairs" / language.code).glob("*.tsv")):
        fairness(path, language)


if __name__ == "__main__":
    main()
