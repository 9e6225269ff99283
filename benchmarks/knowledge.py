"""What the referee knows of objects and cards, and how fast.

python benchmarks/knowledge.py [CODE]            coverage, loading and speed in one language
python benchmarks/knowledge.py CODE SEED COUNT   a sample of its opinions, half yes and half no, to be judged
"""

import gzip
import sys
import time
import tracemalloc
from collections.abc import Callable
from random import Random
from statistics import median

from voiceref.judging.judge import Judge
from voiceref.knowledge.opinions import Answer, Knowledge, knowledge
from voiceref.languages import Language, find_language
from voiceref.languages.lexicon import Role

COMMONEST = 3000
TRIALS = 500


def commonest_things(language: Language) -> list[str]:
    """The lexicon's words that are first of all things, in their dictionary form, by frequency."""
    text = gzip.decompress((language.folder / "lists" / "lexicon.tsv.gz").read_bytes()).decode()
    rows = [row.split("\t") for row in text.splitlines()]
    things = {
        row[1]: float(row[2]) for row in rows if row[6] and row[3].startswith(Role.THING) and not row[4]
    }
    by_frequency = sorted(things, key=lambda name: (-things[name], name))
    return [name for name in by_frequency if len(name) > 2 and language.singular(name) == name]


def milliseconds(work: Callable[[], object]) -> float:
    start = time.process_time()
    work()
    return 1000 * (time.process_time() - start)


def measure(language: Language) -> None:
    Judge(language).warm_up()  # The lexicon is loaded for repeats anyway.
    print(f"loading: {milliseconds(lambda: knowledge(language).warm_up()):.0f} ms")
    tracemalloc.start()
    second = Knowledge(language)
    second.warm_up()
    print(f"memory: {tracemalloc.get_traced_memory()[1] / 1e6:.0f} MB")
    tracemalloc.stop()

    known, rng, things = knowledge(language), Random(1), commonest_things(language)
    cards = list(known.cards)
    questions = [(rng.choice(cards).lower(), name) for name in rng.sample(things[:COMMONEST], TRIALS)]
    pairs = [[known.cards[card] for card in rng.sample(cards, 2)] for _ in range(TRIALS)]
    verdicts = sorted(milliseconds(lambda q=q: known.opinion(*q)) for q in questions)
    lists = sorted(milliseconds(lambda pair=pair: known.fitting(pair)) for pair in pairs)
    for title, times in (("a verdict", verdicts), ("a pair's list", lists)):
        print(f"{title}: median {median(times):.2f} ms, 99th percentile {times[-TRIALS // 100]:.2f} ms")

    found = [known.names.find(name) is not None for name in things]
    listed = sum(map(bool, known.names.words.values()))
    print(f"{len(cards)} cards, {len(known.things.bits)} things, {listed} listed names")
    print(f"known: {sum(found[:COMMONEST])} of the {COMMONEST} commonest, {sum(found)} of all {len(found)}")
    reached = [rank for rank, is_known in enumerate(found, 1) if is_known][COMMONEST - 1]
    print(f"{COMMONEST} known words are reached at rank {reached}")
    answers = (known.opinion(rng.choice(cards), name).answer for name in things[:COMMONEST] for _ in range(3))
    clear = [answer is not Answer.UNSURE for answer in answers]
    print(f"yes or no for one of the commonest and any card: {100 * sum(clear) / len(clear):.0f} %")


def sample(language: Language, seed: int, count: int) -> None:
    known, rng = knowledge(language), Random(seed)
    cards, names = list(known.cards), list(known.names.words)
    for wanted in (Answer.YES, Answer.NO):
        drawn = 0
        while drawn < count // 2:
            card, name = rng.choice(cards), rng.choice(names)
            if known.opinion(card, name).answer is wanted:
                drawn += 1
                print(f"{card}\t{name}\t{wanted}")


if __name__ == "__main__":
    code, *numbers = sys.argv[1:] or ["en"]
    (sample if numbers else measure)(find_language(code), *map(int, numbers))
