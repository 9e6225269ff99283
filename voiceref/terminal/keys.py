"""What a key does in the terminal: it makes the same commands as on the page."""

import math
import time
from collections.abc import Callable
from dataclasses import replace

from voiceref.dialogue.commands import COMMANDS, SEAT_KEYS, Command, offered
from voiceref.game.records import Phase, Question
from voiceref.game.setup import MOST_CARDS
from voiceref.game.variants import CHOICES
from voiceref.problem import Problem
from voiceref.table.table import Table

ENTER, ESCAPE, BACKSPACE = ("\r", "\n"), "\x1b", ("\b", "\x7f")
ARROW_STARTS = (ESCAPE, "\0", "\xe0")
HASTE_S = 0.25  # Nobody takes in a new view, or means a key twice, in less.


class Keys:
    def __init__(self, put_away: Callable[[], None], clock: Callable[[], float] = time.monotonic) -> None:
        self._put_away, self._clock = put_away, clock
        self._last_key = "", -math.inf
        self._stamps: list[
            tuple[str, float]
        ] = []  # the last that was seen, then newer ones; with their times
        self.asking: Command | None = None  # It waits for a player, or for its text and Enter.
        self.sheet: str | None = None  # "help" or "show_named", until the next key
        self.refusal: Problem | None = None  # of the last command, likewise

    def follow(self, stamp: str) -> None:
        """The board shows the game at this stamp from now on."""
        if not self._stamps or stamp != self._stamps[-1][0]:
            self._forget_old_stamps()
            self._stamps.append((stamp, self._clock()))

    def press(self, key: str, table: Table) -> None:
        """Act on a key, in the table's own thread. Several characters at once count only as typed text."""
        (last, then), self._last_key = self._last_key, (key, self._clock())
        if self.asking and not (len(key) > 1 and key.startswith(ARROW_STARTS)):
            for character in key:
                self._reply(character, table)
        elif len(key) == 1 and not (key == last and self._last_key[1] - then < HASTE_S):
            shown, self.sheet, self.refusal = self.sheet, None, None
            self._forget_old_stamps()
            seen = self._stamps[0][0] if self._stamps else table.stamp
            if key in SEAT_KEYS:
                self._press_number(key, seen, table)
            elif (name := _command_for(key, table)) and name != shown:
                self._begin(Command(name, at=seen), table)

    def _forget_old_stamps(self) -> None:
        while self._stamps[1:] and self._clock() - self._stamps[1][1] >= HASTE_S:
            del self._stamps[0]

    def _press_number(self, key: str, seen: str, table: Table) -> None:
        state = table.state
        if state.question is Question.COUNT and key.isdecimal():
            self.asking = Command("set_count", state.uncounted[0], key, at=seen)
        elif state.question is Question.VARIANT:
            self._carry_out(Command("choose", text=_at_key(key, CHOICES), at=seen), table)
        else:
            self._carry_out(Command("seat", _at_key(key, state.players), at=seen), table)

    def _begin(self, command: Command, table: Table) -> None:
        if command.name in ("help", "show_named"):
            self.sheet = command.name
        elif COMMANDS[command.name].needs or (
            command.name == "put_away" and table.state.phase is not Phase.OVER
        ):
            self.asking = command
        else:
            self._carry_out(command, table)

    def _reply(self, key: str, table: Table) -> None:
        command = self.asking
        if not command or key == ESCAPE:
            self.asking = None
            return
        needs, typed = COMMANDS[command.name].needs, command.text
        if wants_player(command):
            self.asking = command = replace(command, player=_at_key(key, table.state.players))
            if command.player and needs == ("player",):
                self._carry_out(command, table)
        elif key in BACKSPACE:
            self.asking = replace(command, text=typed[:-1])
        elif key in ENTER and "count" not in needs:
            self._carry_out(command, table)
        elif key in ENTER and typed:
            self._carry_out(replace(command, text="", count=int(typed)), table)
        elif key.isdecimal() and int(typed + key) <= MOST_CARDS if "count" in needs else key.isprintable():
            self.asking = replace(command, text=typed + key)

    def _carry_out(self, command: Command, table: Table) -> None:
        self.asking = None
        try:
            self._put_away() if command.name == "put_away" else table.do(command)
        except Problem as problem:
            self.refusal = problem


def wants_player(command: Command) -> bool:
    return "player" in COMMANDS[command.name].needs and not command.player


def _command_for(key: str, table: Table) -> str | None:
    possible = offered(table.state)
    named = (name for name, kind in COMMANDS.items() if key.lower() in kind.keys)
    return (
        "type" if key in ENTER else next((n for n in named if n in possible or not COMMANDS[n].makes), None)
    )


def _at_key(key: str, choices: tuple[str, ...]) -> str:
    return dict(zip(SEAT_KEYS, choices, strict=False)).get(key, "")
