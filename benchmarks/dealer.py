"""What a draw costs at the start of a game and after 2,000 named objects: python benchmarks/dealer.py"""

import time
from collections.abc import Callable, Sequence
from random import Random
from statistics import median

from voiceref.cards import builtin
from voiceref.cards.dealer import Dealer
from voiceref.judging.judge import Judge
from voiceref.knowledge.fit import fit_table
from voiceref.languages import ENGLISH

NAMED = 2_000
DODGES = ("big", "small", "old", "red", "wooden", "toy", "kitchen", "garden")


def milliseconds(job: Callable[..., object], *arguments: object) -> float:
    start = time.process_time()
    job(*arguments)
    return 1000 * (time.process_time() - start)


def draws(dealer: Dealer, named: Sequence[str]) -> list[float]:
    seen: set[str] = set()

    def draw(turn: int) -> None:
        drawn = dealer.draw(2, seen=seen, first_reversed=turn % 2 == 1, named=named, rng=Random(turn))
        if drawn.reshuffled:
            seen.clear()
        seen.update(card.text for card in drawn.cards)

    return [milliseconds(draw, turn) for turn in range(300)]


def main() -> None:
    objects, usual = fit_table(ENGLISH).objects, 0.0
    for spared in (len(objects), 200, 30, 0):
        taken = Random(1).sample(objects, len(objects) - spared)
        named = [f"{dodge} {name}" for dodge in DODGES for name in taken][:NAMED]
        dealer = Dealer(builtin.deck("qualifiers", ENGLISH), fit_table(ENGLISH), Judge(ENGLISH))
        warm_up, times = milliseconds(dealer.warm_up, named), draws(dealer, named)
        usual = usual or median(times)
        print(
            f"{len(named):5} named, {len(dealer.answers([], [], named)):3} objects left: "
            f"warm-up {warm_up:4.0f} ms, first draw {times[0]:.1f} ms, median {median(times):.1f} ms "
            f"({median(times) / usual:.1f} times that with none named), worst {max(times):.1f} ms"
        )


if __name__ == "__main__":
    main()
