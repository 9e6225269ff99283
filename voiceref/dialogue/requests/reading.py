"""What is said to the referee: commands after its summons, and replies to its questions."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from voiceref.dialogue.commands import COMMANDS, Command, Situation, move_for
from voiceref.dialogue.requests.agreement import agreement
from voiceref.dialogue.requests.asking import rules_question
from voiceref.dialogue.requests.clauses import is_doubt, is_polite, is_question, is_unasked, is_wondering
from voiceref.dialogue.requests.guessing import guess, tally
from voiceref.dialogue.requests.repairs import affirmed
from voiceref.dialogue.requests.wordings import Match, words_in
from voiceref.dialogue.utterance import ParsedUtterance
from voiceref.game import moves as m
from voiceref.game import rules
from voiceref.game.records import Question
from voiceref.game.state import State
from voiceref.game.undo import Game
from voiceref.languages import Language
from voiceref.parsing.parser import Parser
from voiceref.parsing.speech import Word

SURE_YES = 0.5  # A yes can cost someone two cards, so it must have been heard well.
CLEAR_QUESTION = 0.4
AS_IT_WAS = Command("as_it_was")  # in the place of a request that is negated or taken back

_YES_OR_NO = {
    Question.REPEAT: ("yes", "no", "same", "different"),
    Question.END: ("yes", "no"),
    Question.CONFIRM: ("yes", "no"),
}
_REPLIES = {
    Question.WHOSE: ("player",),
    Question.FIRST: ("player",),
    Question.COUNT: ("count", "set_count"),
    Question.VARIANT: ("choose", "same_again"),
}
_VOTE_RESULTS = ("stands", "rejected", "tie", "vote", "hands_for", "hands_against")
_ONLY_REPLIES = {"player", "count", "choose", "same_again", "stands", "rejected", "withdraw"}
_STATEMENTS = {"repeat", "different", "same_again", *_VOTE_RESULTS}  # and whatever names a player

Words = Sequence[Word]


@dataclass(frozen=True)
class Reader:
    """Reads one clause as one request. Unless the referee was `summoned`, that can only be a reply."""

    said: ParsedUtterance
    state: State
    summoned: bool

    @cached_property
    def awaited(self) -> tuple[str, ...]:
        """The replies, other than yes and no. The table may give one instead of confirming a guess."""
        state = replace(self.state, suggested=None) if self.state.is_waiting else self.state
        if state.question:
            return _REPLIES.get(state.question, ())
        if state.is_paused:
            return ()
        if state.vote:
            return _VOTE_RESULTS
        return ("pass",) if state.up and (self.summoned or self.said.voice in (None, state.up)) else ()

    @cached_property
    def wordings(self) -> Mapping[str, tuple[str, ...]]:
        heard = self.said.language.heard
        wordings = {name: heard.replies[name] for name in self.awaited}
        for name, templates in heard.commands.items() if self.summoned else ():
            wordings[name] = (*wordings.get(name, ()), *templates)
        return wordings

    def is_worded(self, words: Words) -> bool:
        return self.said.matcher(words).best(self.wordings) is not None

    def worded(self, found: Match, words: Words) -> Command | None:
        """The command that a known wording makes. "Peter wins?" makes none, and "Undo?" only a guess."""
        if found.meaning == "withdraw" and not self.state.vote:
            return AS_IT_WAS  # "Nobody is challenging"
        if "count" in self.awaited and found.slots.get("count") == "0":
            return None  # "Oh no" is not a hand.
        if found.meaning == "fits" and not any(
            asks(words, self.said.language) for asks in (is_question, is_polite)
        ):
            return None  # "A cloud is no metal" is a challenge.
        if _is_an_ask(found.meaning) or not is_question(words, self.said.language):
            return self._filled(found)
        if found.meaning in self.awaited and found.meaning not in _VOTE_RESULTS:
            return self._filled(found)  # "Kalifiko?" is a shy reply.
        if found.meaning in ("repeat", "different"):
            return Command("had_that")
        is_statement = found.meaning in _STATEMENTS or found.slots
        return None if is_statement else self._filled(found, guessed=True)

    def is_declined(self, words: Words) -> bool:
        """Whether a clause names a request only to negate, report or suppose it."""
        if self.state.vote and self.summoned and self._is_guessed_as("withdraw", words):
            return False
        plain = affirmed(words, self.said.language)
        found = plain and self.said.matcher(words_in(plain, self.said.language)).best(self.wordings)
        is_negated = found and found.meaning not in _STATEMENTS and not is_polite(words, self.said.language)
        return bool(found and is_negated and self._filled(found)) or is_unasked(words, self.said.language)

    def guessed(self, words: Words, *, sure: bool) -> tuple[float, Command] | None:
        """The likeliest request, and its score."""
        language, state = self.said.language, self.state
        commands = (name for name in language.heard.commands if name not in _ONLY_REPLIES)
        among = [*self.awaited, *(name for name in commands if self.summoned)]
        among += ["withdraw"] if self.summoned and state.vote else []
        among = [name for name in among if name != "resume" or state.paused]
        among = ["resume", "pause"] if state.is_paused else among
        if not self.summoned and state.vote and len(words) == 1:
            return None
        found = guess(self.said, words, state, among, self._allowed(among, words), summoned=sure)
        command = found and self._filled(self._as_this_game_has_it(found), guessed=True)
        return (found.score, command) if found and command else None

    def tallied(self, words: Words) -> Command | None:
        """The result of the open vote, if the words give both its numbers."""
        may_be = "vote" in self.awaited and not is_question(words, self.said.language)
        found = may_be and tally(self.said, words)
        return self._filled(found) if found else None

    def asked(self, words: Words, *, alone: bool = False, over_a_wording: bool = False) -> Command | None:
        """The rules question that the words are, if they are more like that than any request.

        It must be clearly so, to be taken `over_a_wording` that some of them have.
        """
        if not self.summoned:
            return None
        language = self.said.language
        among = [*self.awaited, *(name for name in language.heard.commands if name not in _ONLY_REPLIES)]
        found = rules_question(self.said, words, self.state, self._allowed(among, words), alone=alone)
        if not found or (found.text == "i_won" and self.said.voice):
            return None
        is_clear = found.text in language.rulebook.rules and found.confidence >= CLEAR_QUESTION
        return found if is_clear or not over_a_wording or is_wondering(words, language) else None

    def _allowed(self, among: list[str], words: Words) -> list[str]:
        """A question is no move, unless it only voices a doubt."""
        if not is_question(words, self.said.language):
            return among
        doubts = is_doubt(words, self.said.language) and not self.state.vote
        return [name for name in among if _is_an_ask(name) or (doubts and name == "challenge")]

    def after(self, command: Command) -> "Reader":
        """For what follows a command in the same breath."""
        move = self.move_of(command)
        return replace(self, state=Game(self.state).play(move)[0].state) if move else self

    def _is_guessed_as(self, name: str, words: Words) -> bool:
        found = is_unasked(words, self.said.language) and self.guessed(words, sure=False)
        return bool(found and found[1].name == name)

    def yes_or_no(self, words: Words) -> Command | None:
        """The reply to a question that wants one."""
        meanings = _YES_OR_NO.get(self.state.question) if self.state.question else None
        agrees = agreement(words, self.said, meanings, self._restates) if meanings else None
        # "Okay" will do for "Undo?", but doesn't say that two things are the same.
        if self.state.suggested and self.said.matcher(words).is_any(self.said.language.heard.replies["okay"]):
            agrees = "?" not in self.said.text or None
        if agrees is None or (agrees and self.said.readings[0].confidence < SURE_YES):
            return None
        return self._filled(Match("yes" if agrees else "no", {}, 1))

    def move_of(self, command: Command) -> m.Move | None:
        """What it would do, leaving aside that a guess is asked about first."""
        move = move_for(command, Situation(self.state, self.said.referee))
        return move.guess if isinstance(move, m.Suggest) else move

    def _restates(self, words: Words) -> bool:
        """Whether the words that follow a yes say it again: "yes, take it back"."""
        state = self.state
        doubt = state.in_doubt if state.question is Question.REPEAT else None
        if doubt and doubt.likeness:  # "Yes, a poodle is a dog"
            heard = f" {' '.join(self.said.language.singular(word.spelt) for word in words)} "
            if all(f" {thing} " in heard for thing in (doubt.object, doubt.likeness.earlier)):
                return doubt.object != doubt.likeness.earlier
        asked = state.suggested or (m.EndGame() if state.ending else m.Reply(yes=True))
        unasked = Reader(self.said, replace(state, suggested=None, ending=False), summoned=True)
        found = self.said.matcher(words).best(unasked.wordings)
        among = ("yes", *self.said.language.heard.commands)
        found = found or guess(self.said, words, state, among, among, summoned=False)
        command = found and unasked._filled(unasked._as_this_game_has_it(found))
        return bool(command and (command.name == "yes" or unasked.move_of(command) == asked))

    def _as_this_game_has_it(self, found: Match) -> Match:
        """A card, a round and a challenge are all just "it" to the table."""
        legal = rules.legal_moves(replace(self.state, suggested=None))
        if found.meaning in ("give_point", "win_round"):
            return replace(found, meaning="give_point" if m.GivePoint in legal else "win_round")
        if found.meaning == "challenge" and self.state.vote:
            return replace(found, meaning="rejected")
        return found

    def _filled(self, found: Match, *, guessed: bool = False) -> Command | None:
        """The command, unless it lacks what it needs."""
        name, slots, language = found.meaning, found.slots, self.said.language
        text = next((slots[slot] for slot in ("text", "name", "variant") if slot in slots), "")
        if name in ("had", "who_said"):
            text = Parser(language).object_in(text) or ""
        elif name == "fits":
            text = f"{text} {slots.get('other', '')}"
        elif name == "join":
            text = _newcomer(text, language)
        count, against = (int(slots.get(slot, 0)) for slot in ("count", "against"))
        sure = self.said.readings[0].confidence
        player = slots.get("player", "")
        if other := self.said.parser.declined_as(player, tuple(word.spelt for word in self.said.words)):
            player, guessed = other, True  # "Dla Kamila" is for Kamil, but a Kamila plays too.
        command = Command(name, player, text, count, against, confidence=sure, guessed=guessed)
        return command if self.move_of(command) else None


def _is_an_ask(name: str) -> bool:
    return COMMANDS[name].makes is m.Ask


def _newcomer(said: str, language: Language) -> str:
    """The name to seat someone under: with a capital, and in the nominative ("dodaj Kasię")."""
    spelt, known = language.spelling(said), language.written("names", "nicknames")
    if spelt not in known and " " not in spelt:
        declined = sorted(name for name in known if spelt in language.name_forms(name))
        said = declined[0] if declined else _undeclined(said, language)
    return said.title() if said.islower() else said


def _undeclined(name: str, language: Language) -> str:
    for ending, nominative in language.heard.nominatives:
        name = re.sub(ending, nominative, name)
    return name
