"""Where a game stands. Nothing in here is ever changed in place."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Literal, Self, TypeVar

from voiceref.game.events import Event, GotThereFirst, Refusal, Refused
from voiceref.game.hands import Hands
from voiceref.game.moves import Challenge, Claim, Move, Opine, PauseCause, ThatWas
from voiceref.game.proposal import Proposal
from voiceref.game.records import (
    Call,
    Deal,
    Named,
    Penalty,
    Phase,
    Question,
    Ringing,
    RoundResult,
    Ruling,
    Shown,
    Stake,
    Turn,
)
from voiceref.game.setup import Setup, TimeName
from voiceref.game.variants import Family, Variant

SeatMeaning = Literal["claims", "rang", "answers", "that_was", "discarded"]


_PHASE_QUESTIONS = {
    Phase.CHOOSING_FIRST: Question.FIRST,
    Phase.COUNTING: Question.COUNT,
    Phase.CHOOSING_VARIANT: Question.VARIANT,
}


@dataclass(frozen=True)
class State(ABC):
    """What every game has. A family of game is a subclass, with its own fields and rules."""

    setup: Setup
    players: tuple[str, ...]
    variant: Variant
    phase: Phase
    round: int = 1
    speaker: str | None = None  # in Kto z Kim?, who reads or chooses next
    cards: Mapping[str, int] = field(default_factory=dict)
    named: tuple[Named, ...] = ()
    penalties: tuple[Penalty, ...] = ()
    results: tuple[RoundResult, ...] = ()
    rulings: tuple[Ruling, ...] = ()
    seen: Mapping[str, frozenset[str]] = field(default_factory=dict)  # by deck, since its last shuffle
    deal: Deal = field(default_factory=Deal)
    untouched: int = 0  # deals in a row that nobody rang for
    turns: int = 0
    turn: Turn | None = None
    first_tries: tuple[str, ...] = ()  # who is owed one, in order

    # Interruptions: play goes on from `phase` when they are over.
    ring: Ringing | None = None
    doubt: Literal[Question.WHOSE, Question.REPEAT] | None = None
    vote: Challenge | None = None
    ending: bool = False
    paused: PauseCause | None = None
    suggested: Move | None = None  # it awaits a yes
    reminders: int = 0  # of the vote, count or variant that the game waits for
    ballots: Mapping[str, bool] = field(default_factory=dict)  # cast in the open vote
    opinion: Opine | None = None  # the referee's on the open vote, once it has been asked for
    hands: Hands | None = None  # when the app holds the cards

    @property
    def family(self) -> Family:
        return self.variant.family

    @property
    def app_speaks(self) -> bool:
        if self.has_hands and not self.variant.uses_bell:
            return True  # There is no box, and so no card to read from.
        return self.setup.speaker == "app" or (self.setup.speaker is None and self.variant.app_speaks)

    @property
    def has_hands(self) -> bool:
        """Whether the app holds the players' cards in this round."""
        return self.setup.hands and self.variant.hand_size > 0

    @property
    def is_round_over(self) -> bool:
        return self.phase in (Phase.COUNTING, Phase.CHOOSING_VARIANT, Phase.OVER)

    @property
    def is_paused(self) -> bool:
        """Whether only "resume" is obeyed. A pause for want of a reply takes that reply too."""
        return self.paused not in (None, "unanswered")

    @property
    def is_waiting(self) -> bool:
        """Whether the game can't go on until it is told a vote's result, a count or a variant."""
        return self.vote is not None or self.phase in (Phase.COUNTING, Phase.CHOOSING_VARIANT)

    @property
    def question(self) -> Question | None:
        if self.ending:
            return Question.END
        if self.suggested:
            return Question.CONFIRM
        if self.is_paused or self.vote:
            return None
        return self.doubt or _PHASE_QUESTIONS.get(self.phase)

    @property
    def in_doubt(self) -> Proposal | None:
        """The object that the app is asking about."""
        return self.turn.proposal if self.doubt and self.turn else None

    @property
    def at_stake(self) -> str | None:
        """The qualifier or the answer that a vote is about."""
        return self.turn.proposal.object if self.turn else None

    @property
    def has_casting_vote(self) -> bool:
        """Whether the referee settles a tie, as it must where every disputed vote is one."""
        return len(self.players) == 2 and self.variant.uses_bell and self.setup.is_revised

    def stake(self, name: str | None = None) -> Stake:
        """What the last answer claims; or with a `name`, what that object would claim now."""
        deal = self.turn.deal if self.turn and not name else self.deal
        name = name or (self.turn.proposal.object if self.turn else None)
        is_complete = self.app_speaks or len(deal.cards) == self.variant.cards_read
        return Stake(name, deal.cards, self.variant.first_reversed, is_complete)

    @property
    def awaits_reading(self) -> bool:
        """Whether a player may be about to read printed cards aloud."""
        return False

    @property
    def uncounted(self) -> tuple[str, ...]:
        """Who has yet to give a hand count, in seating order."""
        last = self.results[-1]
        return tuple(p for p in self.players if p in last.seats and p not in last.points)

    @property
    def fresh_turn(self) -> Turn | None:
        """The last answer, until the next ring."""
        rung = self.ring is not None and not self.ring.retry
        return self.turn if self.turn and not self.turn.rung_over and not rung else None

    @property
    def takes_turns(self) -> bool:
        """Whether this round is played in turns."""
        return self.setup.turns and self.variant.has_turns

    @property
    def up(self) -> str | None:
        """Whose turn it is to answer, if the open cards are played in turns."""
        deal = self.deal
        done = {deal.sits_out, *deal.proposed, *deal.passed}
        waiting = (player for player in deal.order if player in self.players and player not in done)
        return next(waiting, None) if self.phase is Phase.OPEN else None

    @property
    def repeat_costs(self) -> int:
        """Cards. In turns no ring shows that the words were the player's, so a repeat is free."""
        return 0 if (self.deal.order or self.takes_turns) else self.variant.repeat_costs

    @property
    def answer_time(self) -> TimeName:
        """Which of the times a player has to answer in."""
        return "child_answer" if self.variant.for_children else "turn" if self.takes_turns else "answer"

    def time_for(self, player: str | None, seconds: float) -> float:
        """A wait for this player, doubled if they have extra time. An unknown player may be one who has."""
        who = self.players if player is None else (player,)
        return seconds if set(who).isdisjoint(self.setup.extra_time) else 2 * seconds

    def cards_of(self, player: str) -> int:
        return self.cards.get(player, 0)

    def as_said(self, name: str) -> str:
        """An object as it was said, if the game still knows that."""
        known = (self.turn and self.turn.proposal, self.in_doubt, *reversed(self.named))
        return next((each.said for each in known if each and each.object == name and each.said), name)

    # A family's rules. Only game/rules.py calls them, after what holds in every game.

    @abstractmethod
    def first_deal(self) -> "Outcome":
        """Open a round that has just begun."""

    @abstractmethod
    def apply(self, move: Move) -> "Outcome":
        """Any move that the shared rules have let through."""

    @abstractmethod
    def legal_moves(self) -> set[type[Move]]:
        """The kinds of move that `apply` would act on."""

    def deadline(self) -> float | None:
        """Seconds until a Timeout, in an open round with no question."""
        return None

    # What a family may tell otherwise.

    def reading(self) -> tuple[Event, ...]:
        """What tells the table of the deal as it stands."""
        return ()

    def too_late(self) -> "Outcome":
        """For a ring just after the deal was taken."""
        taken = self.shown.qualifier or (self.call and self.call.kind == "won" and self.call.turn.proposal)
        return self, (GotThereFirst(taken.player if taken else None),)

    def at_rest(self) -> Self:
        """Without the ring or question that led up to a step: undo goes back to before those."""
        return replace(self, ring=None, ending=False, suggested=None, reminders=0, ballots={}, opinion=None)

    def round_points(self, winner: str) -> Mapping[str, int]:
        """The tournament points that are known when the round ends. The table is asked for the rest."""
        return {}

    @property
    def awaited(self) -> Literal["answer", "talk", "command"]:
        """What the table will say next, when no question is open."""
        return "command"

    @property
    def shown(self) -> Shown:
        """What lies on the table."""
        return Shown(self.deal.cards, self.speaker)

    @property
    def shown_deal(self) -> Deal:
        """The deal that the table needs to see."""
        return self.deal

    @property
    def latecomers(self) -> tuple[str, ...]:
        """Who is seated, but has no part in this round."""
        return ()

    def without(self, player: str) -> Self:
        """With nothing left open that could cost a leaver cards, or give them a role."""
        return replace(self, turn=None) if self.turn and self.turn.proposal.player == player else self

    @property
    def call(self) -> Call | None:
        """The referee's call on the last answer, while it is news."""
        return None

    @property
    def out(self) -> tuple[str, ...]:
        """Who can no longer win the round, in the order in which they went."""
        return ()

    @property
    def times_in_use(self) -> tuple[TimeName, ...]:
        """The times that this round's clocks run by."""
        return ("reply",)

    def hand_actions(self, player: str) -> set[str]:
        """What a player may do with cards, when nothing holds the game up."""
        return set()

    def fix_move(self, player: str) -> Move:
        """The last thing was credited to the wrong player, and was this one's."""
        return ThatWas(player)

    def role(self, player: str) -> str | None:
        """What a player is doing in an open round."""
        return None

    @property
    def seat_means(self) -> SeatMeaning | None:
        """What pointing at a player says, in an open round with no question."""
        return None

    def seat_move(self, player: str) -> Move:
        return ThatWas(player) if self.seat_means == "that_was" and not self.question else Claim(player)


S = TypeVar("S", bound=State)
Outcome = tuple[State, tuple[Event, ...]]


def ignored(state: State) -> Outcome:
    return state, ()


def refused(state: State, why: Refusal, player: str | None = None) -> Outcome:
    return state, (Refused(player, why),)


def after(events: tuple[Event, ...], outcome: Outcome) -> Outcome:
    """The outcome, with `events` coming before its own."""
    return outcome[0], events + outcome[1]
