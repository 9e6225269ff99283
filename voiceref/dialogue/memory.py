"""Carrying the table's rulings over to later games, and taking them back when they are undone."""

import logging

from voiceref.game.state import Ruling
from voiceref.judging.rulings import Rulings
from voiceref.problem import Problem

log = logging.getLogger(__name__)


class Memory:
    def __init__(self, rulings: Rulings, made: tuple[Ruling, ...]) -> None:
        """`made` are the game's rulings so far, which are remembered already."""
        self._rulings = rulings
        self._made: list[tuple[Ruling, bool | None]] = [
            (ruling, None) for ruling in made
        ]  # and what it replaced

    def follow(self, rulings: tuple[Ruling, ...]) -> None:
        """A move either adds rulings or, as an undo, drops the last ones."""
        while len(self._made) > len(rulings):
            self._set(*self._made.pop())
        for ruling in rulings[len(self._made) :]:
            self._made.append((ruling, self._rulings.get(ruling.earlier, ruling.later)))
            self._set(ruling, ruling.same)

    def _set(self, pair: Ruling, same: bool | None) -> None:
        try:
            if same is None:
                self._rulings.forget(pair.earlier, pair.later)
            else:
                self._rulings.remember(pair.earlier, pair.later, same)
        except Problem as problem:
            log.warning("%s", problem)
