"""The one table of commands, whether they are spoken, clicked or pressed."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Literal, get_args

from voiceref.game import moves as m
from voiceref.game import rules
from voiceref.game.proposal import Proposal
from voiceref.game.state import State

SEAT_KEYS = "1234567890-="


@dataclass(frozen=True)
class Slots:
    """What a command may be told."""

    player: str = ""
    text: str = ""
    count: int = 0
    against: int = 0


@dataclass(frozen=True)
class Command:
    """It is offered when the rules take its kind of move. One with no move is for a view to carry out."""

    keys: str  # the first is the one to show
    group: Literal["play", "correct", "ask"] | None  # on the sheet of keys
    move: Callable[[Slots], m.Move] | None
    needs: tuple[Literal["player", "text", "count"], ...] = ()


def _ask(topic: m.Topic, slots: Slots) -> m.Move:
    return m.Ask(topic)


COMMANDS = {
    "ring": Command(" ", "play", lambda _: m.Ring()),
    "type": Command("t", "play", None, ("text",)),
    "give_point": Command("g", "play", lambda s: m.GivePoint(s.player), ("player",)),
    "win_round": Command("w", "play", lambda s: m.WinRound(s.player), ("player",)),
    "show_card": Command("m", "play", lambda s: m.ShowCard(s.text), ("text",)),
    "skip": Command(".", "play", lambda _: m.Skip()),
    "challenge": Command("c", "play", lambda s: m.Challenge(s.player or None)),
    "yes": Command("y", "play", lambda _: m.Reply(yes=True)),
    "no": Command("n", "play", lambda _: m.Reply(yes=False)),
    "undo": Command("u", "correct", lambda _: m.Undo()),
    "correct": Command("f", "correct", lambda s: m.Correct(Proposal(s.text)), ("text",)),
    "that_was": Command("o", "correct", lambda s: m.ThatWas(s.player), ("player",)),
    "different": Command("d", "correct", lambda _: m.Rule(repeat=False)),
    "repeat": Command("z", "correct", lambda _: m.Rule(repeat=True)),
    "set_count": Command("k", "correct", lambda s: m.SetCount(s.player, s.count), ("player", "count")),
    "join": Command("j", "correct", lambda s: m.Join(s.text), ("text",)),
    "leave": Command("x", "correct", lambda s: m.Leave(s.player), ("player",)),
    "pause": Command("p", "ask", lambda _: m.Pause()),
    "resume": Command("pr", "ask", lambda _: m.Resume()),
    "again": Command("a", "ask", lambda _: m.Ask("again")),
    "hint": Command("h", "ask", lambda _: m.Ask("hint")),
    "score": Command("sb", "ask", lambda _: m.Ask("score")),
    "rules": Command("i", "ask", lambda _: m.Ask("rules")),
    "show_named": Command("l", "ask", None),
    "named": Command("v", "ask", lambda _: m.Ask("named")),
    "end": Command("e", "ask", lambda _: m.EndGame()),
    "put_away": Command("q", "ask", None),
    "help": Command("?", None, None),
    # These have no key: the keys above, or a question's own buttons, do their work.
    "choose": Command("", None, lambda s: m.Choose(s.text), ("text",)),
    "starts": Command("", None, lambda s: m.Claim(s.player), ("player",)),
    "stands": Command("", None, lambda _: m.CloseVote(1, 0)),
    "rejected": Command("", None, lambda _: m.CloseVote(0, 1)),
    "vote": Command("", None, lambda s: m.CloseVote(s.count, s.against)),
    "set_minus": Command("", None, lambda s: m.SetCount(s.player, -s.count)),
    "commands": Command("", None, lambda _: m.Ask("help")),
    "count_of": Command("", None, lambda s: m.Ask("count", s.player), ("player",)),
    "had": Command("", None, lambda s: m.Ask("had", object=s.text), ("text",)),
    "who_said": Command("", None, lambda s: m.Ask("who_said", object=s.text), ("text",)),
}
_SPOKEN_TOPICS: tuple[m.Topic, ...] = (
    *("object", "first_card", "second_card", "last_answer", "whose_turn", "which_round", "variants"),
    *get_args(m.VoiceChange),
)
COMMANDS |= {topic: Command("", None, partial(_ask, topic)) for topic in _SPOKEN_TOPICS}


def move_for(name: str, slots: Slots, state: State) -> m.Move | None:
    """The move that a command makes now; None if there is no such command, or it lacks its text."""
    if state.vote and not state.question:
        name = {"yes": "stands", "no": "rejected"}.get(name, name)
    command = COMMANDS.get(name)
    if not command or not command.move or ("text" in command.needs and not slots.text):
        return None
    return command.move(slots)


def offered(state: State) -> list[str]:
    """The commands whose moves the rules would act on now."""
    legal = rules.legal_moves(state)
    return sorted(name for name in COMMANDS if type(move_for(name, Slots(text=name), state)) in legal)
