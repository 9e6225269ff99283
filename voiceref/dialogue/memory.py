"""Holding the judge to the table's rulings, in this game or for good, until they are undone."""

import logging

from voiceref.game.records import Ruling
from voiceref.judging.rulings import Rulings
from voiceref.problem import Problem

log = logging.getLogger(__name__)


class Memory:
    def __init__(self, rulings: Rulings, made: tuple[Ruling, ...]) -> None:
        """`made` are the game's rulings so far, of which the lasting ones are stored already."""
        self._rulings = rulings
        self._made: list[tuple[Ruling, bool | None]] = [  # each with what it replaced
            (ruling, None) for ruling in made if ruling.lasting
        ]
        self.follow(made)

    def follow(self, rulings: tuple[Ruling, ...]) -> None:
        """A move either adds rulings or, as an undo, drops the last ones."""
        lasting = [ruling for ruling in rulings if ruling.lasting]
        self._rulings.hold_for_now(())
        while len(self._made) > len(lasting):
            self._set(*self._made.pop())
        for ruling in lasting[len(self._made) :]:
            self._made.append((ruling, self._rulings.get(ruling.earlier, ruling.later)))
            self._set(ruling, ruling.same)
        self._rulings.hold_for_now((ruling.earlier, ruling.later, ruling.same) for ruling in rulings)

    def _set(self, pair: Ruling, same: bool | None) -> None:
        try:
            if same is None:
                self._rulings.forget(pair.earlier, pair.later)
            else:
                self._rulings.remember(pair.earlier, pair.later, same)
        except Problem as problem:
            log.warning("%s", problem)
