"""How many printed cards the app knows by their meaning: python benchmarks/printed_cards.py"""

import os
import tempfile
import time
from collections import Counter
from pathlib import Path
from statistics import median

from voiceref.cards import builtin
from voiceref.cards.fit import Fit
from voiceref.cards.meaning import Meanings
from voiceref.embedding import fetch_embedder
from voiceref.languages import ENGLISH

TABLE = builtin.fit_table(ENGLISH)


def is_right(fit: Fit, label: str) -> bool:
    if " / " in label:
        fitting, other = label.split(" / ")
        return fitting in TABLE.names(fit.yes) and other in TABLE.names(fit.no)
    return any(
        fit == (TABLE.of(card[4:]).reversed() if card.startswith("not ") else TABLE.of(card))
        for card in label.split(" | ")
    )


def measure(title: str) -> None:
    meanings, counts, times = Meanings(ENGLISH), Counter[str](), []
    meanings.warm_up()
    for line in Path(__file__).with_suffix(".txt").read_text(encoding="utf-8").splitlines():
        if line.startswith("#"):
            continue
        text, label = map(str.strip, line.split(":"))
        start = time.perf_counter()
        fit = meanings.fit(text)
        times.append(1000 * (time.perf_counter() - start))
        if not fit:
            counts["unknown" if label else "rightly unknown"] += 1
        elif is_right(fit, label):
            counts["right"] += 1
        else:
            counts["wrong"] += 1
            print(f"  wrong: {text}")
    outcomes = ", ".join(
        f"{counts[kind]} {kind}" for kind in ("right", "unknown", "rightly unknown", "wrong")
    )
    print(
        f"{title}: of {counts.total()}, {outcomes}; median {median(times):.1f} ms, worst {max(times):.0f} ms"
    )


def main() -> None:
    fetch_embedder()
    measure("with the model")
    with tempfile.TemporaryDirectory() as empty:
        os.environ["VOICEREF_CACHE"] = empty
        measure("without it")


if __name__ == "__main__":
    main()
