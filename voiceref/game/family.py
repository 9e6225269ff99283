"""What a family's package provides, besides variants.toml and the `RoundState` of its state.py."""

from collections.abc import Sequence
from functools import cache
from importlib import import_module
from typing import Any, Literal, Protocol, cast

from voiceref.game.moves import Draw, Move
from voiceref.game.proposal import Proposal
from voiceref.game.state import Named, Outcome, State


class Rules(Protocol):
    """Its rules.py and, for play with hands, its dealt.py. Each is given the family's own `RoundState`."""

    def first_deal(self, state: Any) -> Outcome:
        """Open a round that has just begun."""

    def apply(self, state: Any, move: Move) -> Outcome:
        """Any move that the shared rules have let through."""

    def legal_moves(self, state: Any) -> set[type[Move]]:
        """The kinds of move that `apply` would act on."""

    def deadline(self, state: Any) -> float | None:
        """Seconds until a Timeout, in an open round with no question."""


class Said(Protocol):
    """An utterance, already parsed."""

    @property
    def text(self) -> str: ...

    @property
    def player(self) -> str | None:
        """Who is named in it."""

    @property
    def voice(self) -> str | None:
        """Whose voice it surely is."""

    @property
    def framed(self) -> "Said | None":
        """What follows a frame such as "my object is"."""

    @property
    def card(self) -> str | None:
        """The card of the app's own that it is."""

    @property
    def names_a_thing(self) -> bool: ...

    @property
    def form(self) -> Literal["bare", "offered", "sentence", "question"]:
        """How its object came: alone, after a lead-in such as "how about", or inside other talk."""

    @property
    def is_garbled(self) -> bool:
        """Whether it is a few words that were heard too badly to tell."""

    def proposal(self, named: Sequence[Named]) -> Proposal | None:
        """Its object, judged against these."""

    def qualifier(self) -> tuple[str | None, str | None]:
        """Its card and its player, without the shouts around them."""

    def is_worded_as(self, kind: Literal["citing", "restating"]) -> bool: ...

    def likeness(self, text: str | None, *, by_object: bool = True) -> float:
        """How alike in spelling its object, or all of it, is to the text: 0 to 1."""


class Decks(Protocol):
    """The app's cards. What they give depends on the state alone, so an undone draw comes again."""

    def cards(self, state: State) -> Draw: ...

    def objects(self, state: State, cards: Sequence[str]) -> list[str]:
        """Unnamed objects that clearly answer the cards, the best known first; none if a card is unknown."""

    def any_object(self, state: State, cards: Sequence[str], among: int | None = None) -> str | None:
        """One of the first `among` of those."""


class Talk(Protocol):
    """Its talk.py: what the table's words mean, and what the app offers as speaker."""

    def understand(self, state: Any, said: Said) -> Move | None:
        """Speech that is no command and no reply."""

    def rings(self, state: Any, said: Said) -> bool:
        """Whether, with no bell, these words that open with a player's name are that player's ring."""

    def early_answer(self, state: Any, said: Said) -> Proposal | None:
        """What words that made no move would answer, if a ring followed at once."""

    def written(self, state: Any, said: Said, player: str | None) -> Move | None:
        """Text from a box meant for answers."""

    def corrected(self, state: Any, said: Said, player: str | None) -> Move | None:
        """What follows "I said"."""

    def was_first(self, state: Any, player: str, own: Said | None) -> Move:
        """The table gives the last ring to this player, who may have shouted something of their `own`."""

    def is_out(self, player: str) -> Move: ...

    def draw(self, state: Any, decks: Decks) -> Draw: ...

    def example(self, state: Any, decks: Decks) -> str | None:
        """An object for a hint."""


@cache
def _module(family: str, name: str) -> object:
    return import_module(f"voiceref.game.{family}.{name}")


def rules_of(state: State) -> Rules:
    return cast(Rules, _module(state.family, "dealt" if state.has_hands else "rules"))


def talk_of(state: State) -> Talk:
    return cast(Talk, _module(state.family, "talk"))
