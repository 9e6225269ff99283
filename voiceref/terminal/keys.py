"""What a key does in the terminal: the same as on the page."""

from dataclasses import replace

from voiceref.dialogue.commands import COMMANDS, SEAT_KEYS, Slots, move_for, offered
from voiceref.game.moves import Choose
from voiceref.game.setup import MOST_CARDS
from voiceref.game.state import Question
from voiceref.game.variants import CHOICES
from voiceref.table.table import Table

ENTER, ESCAPE, BACKSPACE = ("\r", "\n"), "\x1b", ("\b", "\x7f")
ARROW_STARTS = (ESCAPE, "\0", "\xe0")


class Keys:
    def __init__(self, table: Table) -> None:
        self._table, self._slots = table, Slots()
        self.asking: str | None = None  # the command that waits for a player, a line or Enter
        self.typed = ""
        self.sheet: str | None = None  # "help" or "show_named", until the next key

    @property
    def wants_player(self) -> bool:
        asking = self.asking
        return asking is not None and "player" in COMMANDS[asking].needs and not self._slots.player

    def press(self, key: str) -> None:
        """Act on a key. Several characters at once count only as text for an open prompt."""
        if self.asking and not (len(key) > 1 and key.startswith(ARROW_STARTS)):
            for character in key:
                self._reply(character)
        elif len(key) == 1:
            shown, self.sheet = self.sheet, None
            if key in SEAT_KEYS:
                self._press_number(key)
            elif (name := self._command_for(key)) and name != shown:
                self._begin(name, Slots())

    def _command_for(self, key: str) -> str | None:
        possible = offered(self._table.state)
        named = (name for name, command in COMMANDS.items() if key.lower() in command.keys)
        return (
            "type"
            if key in ENTER
            else next((n for n in named if n in possible or not COMMANDS[n].move), None)
        )

    def _player_at(self, key: str) -> str | None:
        return dict(zip(SEAT_KEYS, self._table.state.players, strict=False)).get(key)

    def _press_number(self, key: str) -> None:
        state = self._table.state
        if state.question is Question.COUNT and key.isdecimal():
            self._begin("set_count", Slots(state.uncounted[0]), typed=key)
        elif state.question is Question.VARIANT:
            if variant := dict(zip(SEAT_KEYS, CHOICES, strict=False)).get(key):
                self._table.play(Choose(variant))
        elif player := self._player_at(key):
            self._table.press_seat(player)

    def _begin(self, name: str, slots: Slots, typed: str = "") -> None:
        if name in ("help", "show_named"):
            self.sheet = name
        elif COMMANDS[name].needs or name == "put_away":
            self.asking, self._slots, self.typed = name, slots, typed
        else:
            self._carry_out(name, slots)

    def _reply(self, key: str) -> None:
        name = self.asking
        if not name or key == ESCAPE:
            self.asking = None
        elif self.wants_player:
            self._slots = replace(self._slots, player=self._player_at(key) or "")
            if self._slots.player and COMMANDS[name].needs == ("player",):
                self._carry_out(name, self._slots)
        elif key in BACKSPACE:
            self.typed = self.typed[:-1]
        elif "count" not in COMMANDS[name].needs:
            if key in ENTER:
                self._carry_out(name, Slots(text=self.typed.strip()))
            elif key.isprintable():
                self.typed += key
        elif key in ENTER and self.typed:
            self._carry_out(name, replace(self._slots, count=int(self.typed)))
        elif key.isdecimal() and int(self.typed + key) <= MOST_CARDS:
            self.typed += key

    def _carry_out(self, name: str, slots: Slots) -> None:
        self.asking, table = None, self._table
        if name == "ring":
            table.ring()
        elif name == "put_away":
            table.stop()
        elif name == "type" and slots.text:
            table.type(slots.text)
        elif name == "correct" and slots.text:
            table.correct(slots.text)
        elif move := move_for(name, slots, table.state):
            table.play(move)
