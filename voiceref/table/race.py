"""Who was first: presses and the bell are ordered by when they happened, not by when they were known."""

import math
from typing import NamedTuple

from voiceref.dialogue.commands import Command
from voiceref.game.player_view import player_view
from voiceref.game.state import State

FURTHEST_BACK_S = 0.2  # that a press is believed
COLLECTING_S = FURTHEST_BACK_S + 0.02  # after a press, by when any earlier one has arrived
BELL_NOTICED_S = 0.2  # A strike is detected within this long.
BELL_DELIVERED_S = 3  # It reaches the table in its turn, after any words before it.


class Press(NamedTuple):
    at: float
    command: Command


def is_ring(command: Command, state: State) -> bool:
    """Whether it is a ring, or a card that is tapped in place of one."""
    return command.name == "ring" or (command.name == "play" and state.variant.uses_bell)


def may_race(state: State, player: str | None) -> bool:
    """Whether this player's buzzer is armed, or their cards are."""
    return state.variant.uses_bell and not player_view(state, player).actions.isdisjoint({"ring", "play"})


class Race:
    """It is told every time, in seconds by any one clock, and how late the microphone delivers a sound."""

    def __init__(self) -> None:
        self._deal: tuple[int, int] | None = None  # what is being raced for
        self._opened = math.inf
        self._presses: dict[str | None, Press] = {}
        self._bell = math.inf  # a strike that has yet to reach the table

    def follow(self, state: State, now: float) -> None:
        is_open = any(may_race(state, player) for player in state.players)
        deal = (state.round, state.deal.number) if is_open else None
        if deal != self._deal:
            self._deal, self._presses, self._bell = deal, {}, math.inf
            self._opened = now if is_open else math.inf

    def enter(self, command: Command, pressed: float, believed: float) -> bool:
        """Enter a player's ring or card, unless it came before the cards did, or is their second."""
        is_entered = pressed >= self._opened and command.by not in self._presses
        if is_entered:
            self._presses[command.by] = Press(believed, command)
        return is_entered

    def hear_bell(self, now: float, latency_s: float = 0) -> None:
        """A strike was detected just now, and will come to `before` in its turn."""
        if now > self._bell + BELL_DELIVERED_S or self._bell == math.inf:
            self._bell = now - latency_s - BELL_NOTICED_S

    def settled(self, now: float, latency_s: float = 0) -> list[Press]:
        """The presses, earliest first, once no earlier one and no earlier bell can be on its way."""
        first = min((press.at for press in self._presses.values()), default=math.inf)
        awaits_bell = self._bell < first and now < self._bell + BELL_DELIVERED_S
        return [] if now < first + latency_s + COLLECTING_S or awaits_bell else self.before(math.inf)

    def before(self, struck: float) -> list[Press]:
        """End the race, and return the presses that came before this strike, earliest first."""
        presses, self._presses, self._bell = self._presses.values(), {}, math.inf
        return sorted((press for press in presses if press.at < struck), key=lambda press: press.at)
