"""One utterance, parsed once for the commands and for the family's own talk."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import regex
from rapidfuzz import fuzz

from voiceref.dialogue.referee import Referee
from voiceref.dialogue.wordings import Matcher
from voiceref.game.proposal import Proposal
from voiceref.game.state import Named
from voiceref.languages import Language
from voiceref.words import Heard, fold, is_thing, proposal_in, which_player
from voiceref.words.hypothesis import Hypothesis
from voiceref.words.nouns import is_cry
from voiceref.words.repeats import RIVAL
from voiceref.words.speech import Word, as_said, as_written, in_clauses, words_of

_SIGN = regex.compile(r" ?[\p{Sc}%]")


@dataclass(frozen=True)
class Utterance:
    """It is what `game.family.Said` describes."""

    readings: tuple[Hypothesis, ...]  # best first
    players: tuple[str, ...]
    referee: Referee
    voice: str | None = None  # the player, if the voice is surely theirs
    is_framed: bool = False  # it is known to be meant as an object

    @property
    def text(self) -> str:
        return self.readings[0].text

    @property
    def language(self) -> Language:
        return self.referee.language

    @cached_property
    def words(self) -> tuple[Word, ...]:
        return words_of(self.text, self.language, in_parts=True)

    @property
    def player(self) -> str | None:
        return self.readings[0].proposed(self.players, self.language).player

    @cached_property
    def thing(self) -> Heard | None:
        """The object of the best reading, with its rivals from the others."""
        found = ((each.proposed(self.players, self.language), each) for each in self.readings)
        return Heard.from_readings((proposal.object, each.confidence) for proposal, each in found)

    @property
    def names_a_thing(self) -> bool:
        return self.thing is not None and is_thing(self.thing.name, self.language)

    @cached_property
    def card(self) -> str | None:
        return self.referee.speaker.card_heard(self.text)

    @cached_property
    def framed(self) -> "Utterance | None":
        best, *rivals = (self._after_frame(each) for each in self.readings)
        return replace(self, readings=(best, *filter(None, rivals)), is_framed=True) if best else None

    def matcher(self, words: Sequence[Word] | None = None) -> Matcher:
        return Matcher(self.words if words is None else words, self.players, self.language)

    def part(self, text: str, confidence: float, *, named: bool = False) -> "Utterance":
        """Some text that is meant as an object; if `named`, a player's name may come with it."""
        proposal = proposal_in(text, self.players if named else (), self.language, framed=True)
        return replace(self, readings=(Hypothesis(text, confidence, proposal),), is_framed=True)

    def proposal(self, named: Sequence[Named]) -> Proposal | None:
        if self.thing is None:
            return None
        said = as_said(self.thing.name, self.text, self.language)
        return replace(self.referee.judge(self.thing, self.player, named), said=said)

    def is_worded_as(self, kind: str) -> bool:
        return self.matcher().is_any(getattr(self.language.heard, kind))

    def likeness(self, text: str | None, *, by_object: bool = True) -> float:
        own = self.thing.name if by_object and self.thing else self.text
        return fuzz.ratio(fold(own), fold(text or "")) / 100

    def qualifier(self) -> tuple[str | None, str | None]:
        player: str | None = None
        kept: list[str] = []
        for words in in_clauses(self.words):
            if self._is_shout(words):
                continue
            if not player and (player := which_player(as_written(words), self.players, self.language)):
                continue
            if not player and not kept and len(words) > 1:
                player = next((p for p in self.players if self.language.spelling(p) == words[0].spelt), None)
                words = words[1:] if player else words
            kept.append(as_written(words) + self._trailing_sign(words[-1]))
        if not kept:
            return None, player and which_player(self.text, self.players, self.language)
        texts = (", ".join(kept), *(each.text for each in self.readings[1:] if each.confidence >= RIVAL))
        cards = (self.referee.speaker.card_heard(text, self.players) for text in texts)
        return next(filter(None, cards), texts[0]), player

    def _trailing_sign(self, word: Word) -> str:
        """As the "€" of "10,000 €", which is no word."""
        found = _SIGN.match(self.text, word.end)
        return found[0] if found else ""

    def _is_shout(self, words: Sequence[Word]) -> bool:
        spelt = [word.spelt for word in words if word.spelt not in self.language.heard.padding]
        chanted = spelt[:1] if len(set(spelt)) == 1 else spelt
        if chanted in self.language.wording("talk.shouts") or all(is_cry(w, self.language) for w in spelt):
            return True
        return self.matcher(words[:1] if chanted != spelt else words).is_any(self.language.heard.claims)

    def _after_frame(self, reading: Hypothesis) -> Hypothesis | None:
        """What a reading proposes after "My object is", which may follow a shout or another sentence."""
        words = words_of(reading.text, self.language, in_parts=True)
        frames = {"object": tuple(f"[{{player}}] {f} {{text}}" for f in self.language.heard.object_frames)}
        found = (self.matcher(words[i:]).best(frames) for i, word in enumerate(words) if word.opens_clause)
        slots = next(
            (match.slots for match in found if match), {"text": reading.text} if self.is_framed else None
        )
        if slots is None:
            return None
        said = proposal_in(slots["text"], self.players, self.language, framed=True)
        return replace(reading, proposal=replace(said, player=slots.get("player", said.player)))
