"""Which command or move an utterance is, if any. Most talk is none."""

import math
from collections.abc import Sequence
from dataclasses import replace

from voiceref.dialogue.commands import Command
from voiceref.dialogue.referee import Referee
from voiceref.dialogue.requests.clauses import is_polite, is_question
from voiceref.dialogue.requests.reading import Reader
from voiceref.dialogue.requests.second_thoughts import LastRequest
from voiceref.dialogue.requests.sequence import requests_in
from voiceref.dialogue.requests.wordings import words_in
from voiceref.dialogue.talk import talk_of
from voiceref.dialogue.utterance import ParsedUtterance
from voiceref.game import moves as m
from voiceref.game import rules
from voiceref.game.proposal import Proposal
from voiceref.game.records import Question
from voiceref.game.state import State
from voiceref.parsing.hypothesis import Hypothesis
from voiceref.parsing.speech import MAX_CHARACTERS
from voiceref.parsing.summons import Summons, summons_in

BREATH_S = 2.5  # "My object is ... a kettle"
EARLY_S = 1.5  # An object that ended this long before a ring may be its answer.
RIVAL_S = 4.0  # After an answer, in which another shout is a slower player's.
PLAIN_SUMMONS = 0.5  # A lone one that was heard worse may be a scrap of talk.
SHORTEST_QUESTION = 3  # words
PARDON = m.Ask("pardon")
DONT_KNOW, CANNOT = m.Ask("rule", rule="unknown"), m.Ask("rule", rule="cannot")

Meant = Sequence[Command] | m.Move | None  # requests, to be done in turn, or a move of play


class Conversation:
    """It remembers what the rules need not: who has the referee's ear, and shouts that made no move."""

    def __init__(self, referee: Referee) -> None:
        self._referee = referee
        self._summoned_until = self._framed_until = self._answered = -math.inf
        self._last: tuple[ParsedUtterance, float] | None = None  # idle words, and when they ended
        self._request: LastRequest | None = None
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
        summons = summons_in(said.words, said.language)
        text = next(iter(summons.parts), "") if summons else said.text
        # With no summons, only the reply to a question is corrected, or the guess that it asks about.
        may_correct = summons or (state.question and (state.suggested or state.is_waiting))
        if self._request and may_correct and (corrected := self._request.corrected(text, said, t, end)):
            return corrected
        meant = self._summoned(said, summons, state, end) if summons else self._overheard(said, state, t, end)
        if isinstance(meant, Sequence) and meant[0].name != "yes":
            self._request = LastRequest(text, meant[0], state, end) if len(meant) == 1 else None
        return meant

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

    def plays_a_card(self, line: str, state: State) -> bool:
        """Whether a typed line is a player's name and their card, and so needs no ring."""
        if state.ring or state.question or m.Ring not in rules.legal_moves(state):
            return False
        said = self._utterance([Hypothesis(line, 1)], state)
        is_call = said.opens_with_name and not summons_in(said.words, said.language)
        return is_call and talk_of(state).is_a_play(said)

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

    def _summoned(self, said: ParsedUtterance, summons: Summons, state: State, end: float) -> Meant:
        """Known wordings, in any reading; else an answer; else a guess; else "Sorry?"."""
        meant: Meant = None
        if summons.parts:  # A rival reading adds nothing true to a lone summons.
            meant = self._worded(said, state) or self._unworded(said, summons, state)
        wants_a_name = isinstance(meant, Sequence) and (meant[0].name, meant[0].text) == ("rule", "i_won")
        listens = meant in (PARDON, DONT_KNOW, CANNOT) or wants_a_name or not summons.parts
        self._summoned_until = end + state.setup.times.reply if listens else -math.inf
        is_plain = (
            not (summons.parts or summons.may_be_gossip) and said.readings[0].confidence >= PLAIN_SUMMONS
        )
        return m.Ask("listening") if is_plain else meant

    def _overheard(self, said: ParsedUtterance, state: State, t: float, end: float) -> Meant:
        if t <= self._summoned_until and (meant := self._second_try(said, state)):
            self._summoned_until = -math.inf
            return meant
        meant = self._talk(said, state)
        self._passed_over |= not all(said.language.is_cry(word.spelt) for word in said.words)
        self._note_shouts(said, meant, end)
        return meant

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
        if sure and not parts:  # A shout is never a request, but a rule may answer it: "I was first!"
            words = words_in(summons.parts[0], said.language)
            question = Reader(said, state, summoned=True).asked(words, alone=True)
            return [question] if question else None
        return _no_to(parts[0], said) if sure else None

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


def _no_to(text: str, said: ParsedUtterance) -> m.Move:
    """For words that are no request it knows."""
    words = words_in(text, said.language)
    if len(words) < SHORTEST_QUESTION:
        return PARDON
    if is_question(words, said.language):
        return DONT_KNOW
    return CANNOT if is_polite(words, said.language) else PARDON
