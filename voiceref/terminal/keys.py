"""What a key does in the terminal: it makes the same commands as on the page."""

from collections.abc import Callable
from dataclasses import replace

from voiceref.dialogue.commands import COMMANDS, SEAT_KEYS, Command, offered
from voiceref.game.setup import MOST_CARDS
from voiceref.game.state import Question
from voiceref.game.variants import CHOICES
from voiceref.problem import Problem
from voiceref.table.table import Table

ENTER, ESCAPE, BACKSPACE = ("\r", "\n"), "\x1b", ("\b", "\x7f")
ARROW_STARTS = (ESCAPE, "\0", "\xe0")


class Keys:
    def __init__(self, put_away: Callable[[], None]) -> None:
        self._put_away = put_away
        self.asking: Command | None = None  # It waits for a player, or for its text and Enter.
        self.sheet: str | None = None  # "help" or "show_named", until the next key
        self.refusal: Problem | None = None  # of the last command, likewise

    def press(self, key: str, table: Table) -> None:
        """Act on a key, in the table's own thread. Several characters at once count only as typed text."""
        if self.asking and not (len(key) > 1 and key.startswith(ARROW_STARTS)):
            for character in key:
                self._reply(character, table)
        elif len(key) == 1:
            shown, self.sheet, self.refusal = self.sheet, None, None
            if key in SEAT_KEYS:
                self._press_number(key, table)
            elif (name := _command_for(key, table)) and name != shown:
                self._begin(Command(name, at=table.stamp), table)

    def _press_number(self, key: str, table: Table) -> None:
        state = table.state
        if state.question is Question.COUNT and key.isdecimal():
            self.asking = Command("set_count", state.uncounted[0], key, at=table.stamp)
        elif state.question is Question.VARIANT:
            table.do(Command("choose", text=_at_key(key, CHOICES)))
        else:
            table.do(Command("seat", _at_key(key, state.players)))

    def _begin(self, command: Command, table: Table) -> None:
        if command.name in ("help", "show_named"):
            self.sheet = command.name
        elif COMMANDS[command.name].needs or command.name == "put_away":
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
