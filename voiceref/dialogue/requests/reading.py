"""What is said to the referee: commands after its summons, and replies to its questions."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from voiceref.dialogue.commands import Command, Situation, move_for
from voiceref.dialogue.requests.guessing import guess
from voiceref.dialogue.requests.wordings import Match
from voiceref.dialogue.utterance import ParsedUtterance
from voiceref.game import moves as m
from voiceref.game import rules
from voiceref.game.state import Question, State
from voiceref.languages import Language
from voiceref.parsing.likeness import SPLIT_WORDS
from voiceref.parsing.parser import Parser
from voiceref.parsing.speech import Word, in_clauses, is_a_question

SURE_YES = 0.5  # A yes can cost someone two cards, so it must have been heard well.

_REPLIES = {
    Question.REPEAT: ("yes", "no", "same", "different"),
    Question.END: ("yes", "no"),
    Question.CONFIRM: ("yes", "no"),
    Question.WHOSE: ("player",),
    Question.FIRST: ("player",),
    Question.COUNT: ("count", "set_count"),
    Question.VARIANT: ("choose", "same_again"),
}
_VOTE_RESULTS = ("stands", "rejected", "vote", "hands_for", "hands_against")
_ONLY_REPLIES = {"player", "count", "choose", "same_again", "stands", "rejected"}


@dataclass(frozen=True)
class Requests:
    """Reads one utterance as a request."""

    said: ParsedUtterance
    state: State

    def worded(self, words: Sequence[Word], confidence: float) -> Command | None:
        """The reply or command that has one of the known wordings."""
        for part in filter(None, (words, self._without_lead_in(words))):
            if command := self.reply(part, confidence) or self._command(part, confidence):
                return command
        return None

    def reply(self, words: Sequence[Word], confidence: float) -> Command | None:
        """The answer that some words give to what the app waits for."""
        replies = self.said.language.heard.replies
        wordings = {name: replies[name] for name in self._awaited}
        found = self.said.matcher(words).best(wordings) or self._yes_or_no(words)
        if found is None or (found.meaning in ("count", "set_count") and not int(found.slots["count"])):
            return None  # "Oh no" is not a hand.
        if found.meaning in ("yes", "same") and (confidence < SURE_YES or is_a_question(words)):
            return None
        return self._filled(found, confidence)

    def guessed(self, words: Sequence[Word], *, summoned: bool) -> Command | None:
        """The likeliest request. Unsummoned, only a reply."""
        awaited = [name for name in self._awaited if name not in ("yes", "no", "same", "different")]
        commands = (name for name in self.said.language.heard.commands if name not in _ONLY_REPLIES)
        among = [
            *awaited,
            *(name for name in commands if summoned and (name != "resume" or self.state.paused)),
        ]
        among = ["resume", "pause"] if self.state.is_paused else among
        if not among or (not summoned and self.state.vote and (is_a_question(words) or len(words) == 1)):
            return None
        sure = self.said.readings[0].confidence
        found = self._worded_clause(words) if summoned else None
        if not found or found.meaning == "again":  # "Where are we, with the score?"
            found = guess(self.said, words, self.state, among, summoned=summoned) or found
        if found and found.meaning == "repeat" and is_a_question(words):
            return None
        return self._filled(self._as_this_game_has_it(found), sure, guessed=True) if found else None

    @property
    def _awaited(self) -> tuple[str, ...]:
        if self.state.suggested and self.state.is_waiting:  # The table may put the guess right instead.
            return (*_REPLIES[Question.CONFIRM], *_replies(replace(self.state, suggested=None)))
        return _replies(self.state)

    def _command(self, words: Sequence[Word], confidence: float) -> Command | None:
        found = self.said.matcher(words).best(self.said.language.heard.commands)
        if found is None or (found.meaning == "repeat" and is_a_question(words)):
            return None
        return self._filled(found, confidence)

    def _worded_clause(self, words: Sequence[Word]) -> Match | None:
        """The command that the longest clause is, amid other words: "are you asleep? I said tent"."""
        clause = max(reversed(in_clauses(words)), key=len)
        found = self.said.matcher(self._without_lead_in(clause)).best(self.said.language.heard.commands)
        return (
            found if found and found.meaning not in ("pause", "repeat") and self._filled(found, 1) else None
        )

    def _yes_or_no(self, words: Sequence[Word]) -> Match | None:
        """A reply that goes on: "yeah, that's what I meant". A yes with a "no" or a "but" is none."""
        if "yes" not in self._awaited or not words:
            return None
        language = self.said.language
        opening = next((c for c in in_clauses(words) if {w.spelt for w in c} - language.heard.padding), words)
        replies = {name: language.heard.replies[name] for name in ("yes", "no")}
        found = self.said.matcher(opening).best(replies)
        # With no pause after it, "yes" must go on to say the same: "yes we need pizza" is talk.
        if not found and self.said.matcher(words[1:]).is_any(
            (*replies["yes"], *language.heard.replies["same"])
        ):
            found = self.said.matcher(words[:1]).best({"yes": replies["yes"]})
        cues = language.requests.cues
        is_hedged = any(word.spelt in (*cues.negation, *cues.hedge) for word in words)
        return None if found and found.meaning == "yes" and is_hedged else found

    def _as_this_game_has_it(self, found: Match) -> Match:
        """A card, a round and a challenge are all just "it" to the table."""
        legal = rules.legal_moves(replace(self.state, suggested=None))
        if found.meaning in ("give_point", "win_round"):
            return replace(found, meaning="give_point" if m.GivePoint in legal else "win_round")
        if found.meaning == "challenge" and self.state.vote:
            return replace(found, meaning="rejected")
        return found

    def _filled(self, found: Match, confidence: float, *, guessed: bool = False) -> Command | None:
        """The command, unless it lacks what it needs."""
        name, slots, language = found.meaning, found.slots, self.said.language
        text = next((slots[slot] for slot in ("text", "name", "variant") if slot in slots), "")
        if name in ("had", "who_said"):
            text = Parser(language).object_in(text) or ""
        elif name == "join":
            text = _newcomer(text, language)
        count, against = (int(slots.get(slot, 0)) for slot in ("count", "against"))
        command = Command(
            name, slots.get("player", ""), text, count, against, confidence=confidence, guessed=guessed
        )
        return command if move_for(command, Situation(self.state, self.said.referee)) else None

    def _without_lead_in(self, words: Sequence[Word]) -> Sequence[Word]:
        """As in "no, sorry, I said hat". A negation needs a pause after it: "nie cofaj" is no undo."""
        negations = self.said.language.requests.cues.negation
        for length in range(min(SPLIT_WORDS, len(words) - 1), 0, -1):
            if words[length - 1].spelt in negations and not words[length].opens_clause:
                continue
            if self.said.matcher(words[:length]).is_any(self.said.language.heard.lead_ins):
                return self._without_lead_in(words[length:])
        return words


def _replies(state: State) -> tuple[str, ...]:
    if state.question:
        return _REPLIES[state.question]
    return _VOTE_RESULTS if state.vote and not state.is_paused else ()


def _newcomer(said: str, language: Language) -> str:
    """The name to seat someone under: with a capital, and in the nominative ("dodaj Kasię")."""
    spelt, known = language.spelling(said), language.written("names")
    if spelt not in known and " " not in spelt:
        declined = sorted(name for name in known if spelt in language.name_forms(name))
        said = declined[0] if declined else _undeclined(said, language)
    return said.title() if said.islower() else said


def _undeclined(name: str, language: Language) -> str:
    for ending, nominative in language.heard.nominatives:
        name = re.sub(ending, nominative, name)
    return name
