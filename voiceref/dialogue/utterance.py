"""One utterance, parsed once for the commands and for the family's own talk."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Literal

import regex
from rapidfuzz import fuzz

from voiceref.dialogue.referee import Referee
from voiceref.dialogue.requests.wordings import Matcher, words_in
from voiceref.game.proposal import Novelty, Proposal
from voiceref.game.records import Named
from voiceref.judging.judge import RIVAL, Heard
from voiceref.languages import Language
from voiceref.languages.folding import fold
from voiceref.parsing.hypothesis import Hypothesis
from voiceref.parsing.parser import Parse, Parser
from voiceref.parsing.speech import Word, as_written, in_clauses, is_a_question

GARBLED, LONGEST_GARBLED = 0.5, 3  # So few words with less confidence may be an object, misheard.
LONGEST_THING = 4  # words, with an article and a name
_SIGN = regex.compile(r" ?[\p{Sc}%]")


@dataclass(frozen=True)
class ParsedUtterance:
    readings: tuple[Hypothesis, ...]  # best first
    players: tuple[str, ...]
    referee: Referee
    voice: str | None = None  # the player, if the voice is surely theirs
    is_framed: bool = False  # it is known to be meant as an object
    is_addressed: bool = False  # to the referee, by its name or by typing

    @property
    def text(self) -> str:
        return self.readings[0].text

    @property
    def language(self) -> Language:
        return self.referee.language

    @cached_property
    def parser(self) -> Parser:
        return Parser(self.language, self.players)

    @cached_property
    def words(self) -> tuple[Word, ...]:
        return words_in(self.text, self.language)

    @cached_property
    def _best(self) -> Parse:
        return self.readings[0].proposed(self.parser)

    @property
    def player(self) -> str | None:
        return self._best.player

    @property
    def others(self) -> tuple[tuple[str | None, str], ...]:
        return self._best.others

    @property
    def form(self) -> Literal["bare", "offered", "sentence", "question"]:
        opening = [word.spelt for clause in in_clauses(self.words)[:1] for word in clause][:-1]
        goes_on = self.language.around.continuations.opening(opening) and not self.player
        if self._best.form == "sentence" or (goes_on and not self.is_framed):
            return "sentence"
        if self.words and is_a_question(self.words) and self._best.form == "bare":
            return "question"
        articles = self.language.grammar.articles
        is_other_talk = not (self.player or self.thing) and articles.occurs_in([w.spelt for w in self.words])
        return "sentence" if is_other_talk else self._best.form

    @property
    def is_just_a_thing(self) -> bool:
        """Whether it is surely an object, and no request, even when said to the referee."""
        is_short = self.form == "bare" and self.names_a_thing and len(self.words) <= LONGEST_THING
        is_one_clause = len(in_clauses(self.words)) <= 1 + bool(self.player)
        return bool(self.framed and self.framed.thing) or (is_short and is_one_clause)

    @property
    def opens_with_name(self) -> bool:
        words = [word for word in self.words if word.spelt not in self.language.heard.padding]
        openings = (as_written(words[:length]) for length in (1, 2) if words)
        return any(self.parser.which_player(opening) for opening in openings)

    @property
    def is_garbled(self) -> bool:
        is_doubtful = self.readings[0].confidence < GARBLED and len(self.words) <= LONGEST_GARBLED
        return is_doubtful and not self.player and not self.is_shout(self.words)

    @cached_property
    def thing(self) -> Heard | None:
        """The object of the best reading, with its rivals from the others."""
        found = ((each.proposed(self.parser), each) for each in self.readings)
        return Heard.from_readings((proposal.object, each.confidence) for proposal, each in found)

    @property
    def names_a_thing(self) -> bool:
        return self.thing is not None and self.language.is_thing(self.thing.name)

    @cached_property
    def card(self) -> str | None:
        return self.referee.speaker.card_heard(self.text, self.players)

    @cached_property
    def framed(self) -> "ParsedUtterance | None":
        best, *rivals = (self._after_frame(each) for each in self.readings)
        return replace(self, readings=(best, *filter(None, rivals)), is_framed=True) if best else None

    def matcher(self, words: Sequence[Word] | None = None) -> Matcher:
        return Matcher(self.words if words is None else words, self.players, self.language)

    def part(self, text: str, confidence: float, *, named: bool = False) -> "ParsedUtterance":
        """Some text that is meant as an object; if `named`, a player's name may come with it."""
        proposal = Parser(self.language, self.players if named else ()).parse(text, framed=True)
        return replace(self, readings=(Hypothesis(text, confidence, proposal),), is_framed=True)

    def as_it_stands(self) -> "ParsedUtterance":
        """The whole text taken for an object, as a box meant for answers takes it."""
        words = self.language.grammar.articles.without_opening(
            tuple(self.language.spelling(self.text).split())
        )
        name = " ".join(words) or self.language.spelling(self.text)
        return replace(self, readings=(replace(self.readings[0], proposal=Parse(None, name or None)),))

    def proposal(self, named: Sequence[Named]) -> Proposal | None:
        if self.thing is None:
            return None
        wording = self.parser.wording(self.thing.name, self.text)
        judged = self.referee.judge(replace(self.thing, wording=wording), self.player, named)
        if judged.novelty is Novelty.REPEAT and (self._best.glossed or self._best.form == "sentence"):
            judged = replace(judged, novelty=Novelty.DOUBTFUL)  # Another meaning, or only a mention.
        return replace(judged, said=self.parser.read_back(self.thing.name, self.text), wording=wording)

    def is_worded_as(self, kind: str) -> bool:
        return self.matcher().is_any(getattr(self.language.heard, kind))

    def likeness(self, text: str | None, *, by_object: bool = True) -> float:
        own = self.thing.name if by_object and self.thing else self.text
        return fuzz.ratio(fold(own), fold(text or "")) / 100

    def qualifier(self) -> tuple[str | None, str | None]:
        player: str | None = None
        kept: list[str] = []
        for words in in_clauses(self.words):
            if self.is_shout(words):
                continue
            if not player and (player := self.parser.which_player(as_written(words))):
                continue
            if not player and not kept and len(words) > 1:
                player = next((p for p in self.players if self.language.spelling(p) == words[0].spelt), None)
                words = words[1:] if player else words
            kept.append(as_written(words) + self._trailing_sign(words[-1]))
        if not kept:
            return None, player and self.parser.which_player(self.text)
        texts = (", ".join(kept), *(each.text for each in self.readings[1:] if each.confidence >= RIVAL))
        cards = (self.referee.speaker.card_heard(text, self.players) for text in texts)
        return next(filter(None, cards), texts[0]), player

    def _trailing_sign(self, word: Word) -> str:
        """As the "€" of "10,000 €", which is no word."""
        found = _SIGN.match(self.text, word.end)
        return found[0] if found else ""

    def is_shout(self, words: Sequence[Word]) -> bool:
        spelt = [word.spelt for word in words if word.spelt not in self.language.heard.padding]
        chanted = spelt[:1] if len(set(spelt)) == 1 else spelt
        if chanted in self.language.talk.shouts or all(self.language.is_cry(w) for w in spelt):
            return True
        return self.matcher(words[:1] if chanted != spelt else words).is_any(self.language.heard.claims)

    def _after_frame(self, reading: Hypothesis) -> Hypothesis | None:
        """What a reading proposes after "My object is", which may follow a shout or another sentence."""
        words = words_in(reading.text, self.language)
        frames = {"object": tuple(f"[{{player}}] {f} {{text}}" for f in self.language.heard.object_frames)}
        found = (self.matcher(words[i:]).best(frames) for i, word in enumerate(words) if word.opens_clause)
        whole = {"text": reading.text} if self.is_framed else None
        slots = next((match.slots for match in found if match), whole)
        if slots is None:
            return None
        said = self.parser.parse(slots["text"], framed=True)
        return replace(reading, proposal=replace(said, player=slots.get("player", said.player)))
