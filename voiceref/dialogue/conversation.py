"""Which command or move an utterance is, if any. Most talk is none."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace

from voiceref.dialogue.commands import Command
from voiceref.dialogue.referee import Referee
from voiceref.dialogue.requests.clauses import Joint, clauses_of
from voiceref.dialogue.requests.reading import Reader
from voiceref.dialogue.requests.sequence import requests_in
from voiceref.dialogue.requests.wordings import words_in
from voiceref.dialogue.talk import talk_of
from voiceref.dialogue.utterance import ParsedUtterance
from voiceref.game import moves as m
from voiceref.game import rules
from voiceref.game.proposal import Proposal
from voiceref.game.state import Question, State
from voiceref.parsing.hypothesis import Hypothesis
from voiceref.parsing.speech import MAX_CHARACTERS
from voiceref.parsing.summons import Summons, summons_in

BREATH_S = 2.5  # "My object is ... a kettle"
EARLY_S = 1.5  # An object that ended this long before a ring may be its answer.
RIVAL_S = 4.0  # After an answer, in which another shout is a slower player's.
PLAIN_SUMMONS = 0.5  # A lone one that was heard worse may be a scrap of talk.
SECOND_THOUGHTS_S = 15.0  # After a request, in which "no, sorry, Sophie" corrects it.
PARDON = m.Ask("pardon")
_CORRECTABLE = (
    *("give_point", "win_round", "set_count", "that_was", "was_first", "correct", "show_card"),
    *("join", "leave", "is_out", "starts", "choose", "vote"),
)

Meant = Sequence[Command] | m.Move | None  # requests, to be done in turn, or a move of play


@dataclass
class _Request:
    """The last thing that the referee was asked to do."""

    text: str
    command: Command
    state: State  # that it met
    end: float
    steps: int = 0  # that undo would have to take, to be back there


class Conversation:
    """It remembers what the rules need not: who has the referee's ear, and shouts that made no move."""

    def __init__(self, referee: Referee) -> None:
        self._referee = referee
        self._summoned_until = self._framed_until = self._answered = -math.inf
        self._last: tuple[ParsedUtterance, float] | None = None  # idle words, and when they ended
        self._request: _Request | None = None
        self._passed_over = False  # Something else has been said since the app's question.
        self.rivals: dict[str | None, ParsedUtterance] = {}

    def understand(
        self,
        readings: Sequence[Hypothesis],
        state: State,
        voice: str | None = None,
        t: float = 0,
        end: float = 0,
        typed: bool = False,
    ) -> Meant:
        """The requests, or the move of play, that speech from `t` to `end` makes."""
        said, self._last = self._utterance(readings, state, voice, framed=t <= self._framed_until), None
        said = replace(said, is_addressed=typed)
        if len(said.text) > MAX_CHARACTERS:
            return None
        is_frame = said.matcher().is_any(said.language.heard.object_frames)
        self._framed_until = end + BREATH_S if is_frame else -math.inf
        if summons := summons_in(said.words, said.language):
            move = self._addressed(said, summons, state, t, end)
            listens = move == PARDON or not summons.parts
            self._summoned_until = end + state.setup.times.reply if listens else -math.inf
            is_plain = (
                not (summons.parts or summons.may_be_gossip) and readings[0].confidence >= PLAIN_SUMMONS
            )
            return m.Ask("listening") if is_plain else move
        if t <= self._summoned_until and (move := self._second_try(said, state)):
            self._summoned_until = -math.inf
            return move
        move = self._talk(said, state)
        self._passed_over |= not all(said.language.is_cry(word.spelt) for word in said.words)
        self._note_shouts(said, move, end)
        return move

    def asked(self) -> None:
        """The app has put a question, and the next thing said may be its yes."""
        self._passed_over = False

    def stepped(self) -> None:
        """Something has happened that undo would take back, or has been taken back."""
        if self._request:
            self._request.steps += 1

    def is_ring(self, readings: Sequence[Hypothesis], state: State) -> bool:
        """Whether, in a game with no bell, these words are a player's ring."""
        if state.setup.bell or state.ring or state.question or m.Ring not in rules.legal_moves(state):
            return False
        said = self._utterance(readings, state)
        is_call = said.opens_with_name and not summons_in(said.words, said.language)
        return is_call and talk_of(state).rings(said)

    def rang(self, t: float, state: State) -> Proposal | None:
        """Note a ring; returns the object that was said just before it, if any."""
        last, self._last, self._request = self._last, None, None
        self._summoned_until = self._framed_until = -math.inf
        if m.Ring in rules.legal_moves(state):
            self.rivals, self._answered = {}, -math.inf
        return talk_of(state).early_answer(last[0]) if last and t - last[1] <= EARLY_S else None

    def hold(self, now: float, state: State) -> None:
        """The time for a second try starts when the app stops speaking."""
        if now <= self._summoned_until:
            self._summoned_until = now + state.setup.times.reply

    def _utterance(
        self, readings: Sequence[Hypothesis], state: State, voice: str | None = None, framed: bool = False
    ) -> ParsedUtterance:
        return ParsedUtterance(
            tuple(readings), state.players, self._referee, voice if voice in state.players else None, framed
        )

    def _addressed(
        self, said: ParsedUtterance, summons: Summons, state: State, t: float, end: float
    ) -> Meant:
        """The last request, corrected; else known wordings, in any reading; an answer; a guess; "Sorry?"."""
        if not summons.parts:  # A rival reading adds nothing true to a lone summons.
            return None
        text = summons.parts[0]
        if corrected := self._corrected(text, said, t, end):
            return corrected
        meant = self._worded(said, state) or self._unworded(said, summons, state)
        if isinstance(meant, Sequence):
            self._request = _Request(text, meant[0], state, end) if len(meant) == 1 else None
        return meant

    def _corrected(self, text: str, said: ParsedUtterance, t: float, end: float) -> list[Command]:
        """ "Point for Peter." "No, sorry, Sophie." is read as if it had been said in one breath."""
        last, clauses = self._request, clauses_of(words_in(text, said.language), said.language)
        if (
            not last
            or t - last.end > SECOND_THOUGHTS_S
            or last.steps > 1
            or last.command.name not in _CORRECTABLE
        ):
            return []
        if not any(clause.joint in (Joint.CORRECTION, Joint.WITHDRAWAL) for clause in clauses):
            return []
        whole = f"{last.text}, {text}"[-MAX_CHARACTERS:]
        meant = requests_in(whole, Reader(said, last.state, summoned=True), guessing=True, sure=True)
        if [each.name for each in meant] != [last.command.name] or meant == [last.command]:
            return []
        self._request = _Request(whole, meant[0], last.state, end, -last.steps)
        return [Command("undo")] * last.steps + meant

    def _worded(self, said: ParsedUtterance, state: State) -> list[Command]:
        for reading in said.readings:
            own = summons_in(words_in(reading.text, said.language), said.language)
            reader = Reader(replace(said, readings=(reading,)), state, summoned=True)
            if own and own.parts and (meant := requests_in(own.parts[0], reader, guessing=False, sure=False)):
                return meant
        return []

    def _unworded(self, said: ParsedUtterance, summons: Summons, state: State) -> Meant:
        sure = not summons.may_be_gossip
        parts = [text for text in summons.parts if not said.is_shout(words_in(text, said.language))]
        for text in parts:
            reading = Hypothesis(text.strip(" ,"), said.readings[0].confidence)
            rest = replace(said, readings=(reading,), is_addressed=True)
            if sure and rest.is_just_a_thing and isinstance(answer := self._talk(rest, state), m.Answer):
                return answer
            if meant := requests_in(text, Reader(said, state, summoned=True), guessing=True, sure=sure):
                return meant
        return PARDON if sure and parts else None

    def _second_try(self, said: ParsedUtterance, state: State) -> Meant:
        is_play = state.ring or said.is_shout(said.words) or said.is_just_a_thing
        return requests_in(said.text, Reader(said, state, summoned=True), guessing=not is_play, sure=True)

    def _talk(self, said: ParsedUtterance, state: State) -> Meant:
        if state.is_paused or not said.words:
            return None
        guessing = (state.is_waiting or state.question is Question.FIRST) and not said.is_shout(said.words)
        replies = requests_in(said.text, Reader(said, state, summoned=False), guessing=guessing, sure=False)
        if replies and replies[0].name == "yes" and self._passed_over and not said.is_addressed:
            return None
        if replies or state.is_waiting:
            return [replace(reply, overheard=not said.is_addressed) for reply in replies] or None
        move = None if state.ending else talk_of(state).understand(said)
        # Only play itself sweeps a question aside.
        return move if not state.suggested or isinstance(move, m.Answer | m.Qualify) else None

    def _note_shouts(self, said: ParsedUtterance, move: Meant, end: float) -> None:
        if isinstance(move, m.Answer):
            self._answered = end
            for player, name in said.others:
                self.rivals.setdefault(player, said.part(name, said.readings[0].confidence))
        elif said.thing and said.form != "sentence":
            self._last = said, end
            if end - self._answered <= RIVAL_S and (said.player or said.form == "bare"):
                self.rivals.setdefault(said.player or said.voice, said)
