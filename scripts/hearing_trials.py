"""What the engines make of labelled turns: answers in a crowd, and all else that is said at a table."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np
from hearing_scenes import Clip, Tables, synthesised

from voiceref.asr.engines.combined import Combined
from voiceref.asr.evidence import Evidence
from voiceref.asr.heard import Expectation
from voiceref.asr.nouns import nouns_of
from voiceref.asr.rehearing import HOPELESS, other_voices
from voiceref.asr.scoring import score
from voiceref.audio.sound import Samples
from voiceref.audio.speech.voicing import Voicing
from voiceref.judging.judge import CLEAR
from voiceref.languages import Language, find_language

SYNTHESISED = "synthesised"
# The weights learn these shares as what a table is like.
KINDS = {"thing": 42, "named": 32, "rare": 6, "hesitant": 3, "shout": 4, "command": 4, "reply": 4}
KINDS |= {"talk": 5, "noise": 12, "nobody": 12}
CARDS_KNOWN = 0.65
FITS = {"clearly": 0.7, "arguably": 0.14, "not": 0.16}  # as far as the app knows
MOST_ARGUABLE = 7  # for each thing that clearly fits
FEWEST_FITTING, MOST_FITTING = 5, 500
SOME_NAMES = ("Max", "Lea", "Hugo", "Eva", "Tom", "Nina", "Adam", "Maria")


@dataclass(frozen=True)
class Said:
    """With nothing in it, a murmur or talk whose words are not known."""

    player: str | None = None
    thing: str | None = None
    words: str | None = None  # of a shout, a command or a reply


@dataclass(frozen=True)
class Trial:
    code: str
    source: str
    crowd_db: float
    said: Said
    evidence: Evidence
    players: tuple[str, ...]
    wants: str
    phrases: tuple[str, ...]
    favoured: frozenset[str]
    possible: frozenset[str]
    again: tuple["Trial", ...] = ()  # a doubtful thing, as a second hearing would have it

    @property
    def expectation(self) -> Expectation:
        table = self.players, self.wants, self.phrases, self.favoured, find_language(self.code)
        return Expectation(*table, possible=self.possible)


class Trials:
    def __init__(self, engine: Combined, language: Language, clips: Sequence[Clip], tables: Tables) -> None:
        self._engine, self._language, self._clips, self._tables = engine, language, clips, tables
        self._voicing, weights = Voicing(), nouns_of(language).weights
        self._nouns = sorted(weights, key=lambda noun: (-weights[noun], noun))

    def turn(self, rng: np.random.Generator) -> Iterator[Trial]:
        self._rng = rng
        kind = rng.choice([*KINDS], p=np.array([*KINDS.values()]) / sum(KINDS.values()))
        source, parts = self._parts(kind)
        is_faint = source == SYNTHESISED or kind == "named"
        crowd_db = float(rng.choice([-35, -25, -25, -20] if is_faint else [-30, -20, -15, -15, -15]))
        expectation = self._expectation(kind, [said for said, _ in parts])
        for utterance, held in self._tables.turn([sound for _, sound in parts], crowd_db):
            if not self._voicing.is_speech(utterance.samples):
                continue
            known = {key: value for i in held for key, value in vars(parts[i][0]).items() if value}
            said, evidence = Said(**known), self._evidence(utterance.samples, expectation)
            table = expectation.players, expectation.wants, expectation.phrases
            cards = expectation.favoured, expectation.possible
            trial = Trial(self._language.code, source, crowd_db, said, evidence, *table, *cards)
            best = next(iter(score(evidence, expectation).hypotheses), None)
            if best and best.proposal.object and HOPELESS <= best.confidence < CLEAR:
                again = (self._evidence(each, expectation) for each in other_voices(utterance.samples))
                trial = replace(trial, again=tuple(replace(trial, evidence=each) for each in again))
            yield trial

    def _evidence(self, samples: Samples, expectation: Expectation) -> Evidence:
        return self._engine.widened(self._engine.search(samples, expectation), samples, expectation)

    def _parts(self, kind: str) -> tuple[str, list[tuple[Said, Samples]]]:
        language = self._language
        if kind == "talk":
            return "talk", [(Said(), self._clip("voice").sound())]
        if kind in ("noise", "nobody"):
            return "noise", [(Said(), self._tables.noise())] * (kind == "noise")
        if kind in ("thing", "named"):
            thing, name = self._clip("object"), self._clip("name")
            parts = [(Said(player=name.label), name.sound()), (Said(thing=thing.label), thing.sound())]
            both = parts if self._rng.random() < 0.85 else parts[::-1]
            return thing.source, both if kind == "named" else parts[1:]
        if kind == "rare":
            name, thing = self._any(SOME_NAMES), self._any(self._nouns[2_000:10_000])
            said, text = Said(name, thing), f"{name}, {language.with_article(thing)}"
        elif kind == "hesitant":
            thing = self._any(self._nouns[:1_000])
            said = Said(thing=thing)
            text = f"{self._any_phrase(language.around.hesitations)}, {language.with_article(thing)}"
        else:
            text = self._words(kind)
            said = Said(words=text)
        return SYNTHESISED, [(said, synthesised(text, language.code, self._rng))]

    def _words(self, kind: str) -> str:
        spoken = self._language.spoken
        if kind == "shout":
            return self._any_phrase(self._language.talk.shouts)
        if kind == "reply":
            return self._any([*spoken.yes_or_no * 2, *spoken.vote_results, spoken.same_again])
        return f"{self._language.heard.summons}, {self._any([*spoken.vote_results, spoken.same_again])}"

    def _expectation(self, kind: str, said: Sequence[Said]) -> Expectation:
        rng, spoken = self._rng, self._language.spoken
        recorded = [clip.label for clip in self._clips if clip.kind == "name"]
        others = recorded if kind == "named" else rng.choice([*recorded, *SOME_NAMES], 3, False).tolist()
        players = tuple(sorted({*others, *(each.player for each in said if each.player)}))
        table = Expectation(players, language=self._language)
        if kind == "reply":
            is_yes_or_no = said[0].words in spoken.yes_or_no
            phrases = spoken.yes_or_no if is_yes_or_no else (*spoken.vote_results, spoken.same_again)
            return replace(table, wants="reply", phrases=tuple(phrases))
        if kind == "thing" and rng.random() < 0.25:
            table = replace(table, wants="talk") if rng.random() < 0.5 else replace(table, players=())
        if rng.random() > CARDS_KNOWN:
            return table
        count = round(np.exp(rng.uniform(np.log(FEWEST_FITTING), np.log(MOST_FITTING))))
        drawn = rng.permutation(self._nouns[:3_000])[: round(count * rng.uniform(1, MOST_ARGUABLE))].tolist()
        things = {self._language.spelling(each.thing) for each in said if each.thing}
        fits = "not" if kind == "rare" else rng.choice([*FITS], p=[*FITS.values()])
        fitting = frozenset(drawn[:count]) - things | (things if fits == "clearly" else set())
        possible = frozenset(drawn) - things | (set() if fits == "not" else things)
        return replace(table, favoured=fitting, possible=possible)

    def _clip(self, kind: str) -> Clip:
        """A small source is drawn from more often than its size would give."""
        clips = [clip for clip in self._clips if clip.kind == kind]
        sizes = Counter(clip.source for clip in clips)
        shares = np.array([sizes[clip.source] ** -0.3 for clip in clips])
        return clips[self._rng.choice(len(clips), p=shares / shares.sum())]

    def _any(self, texts: Sequence[str]) -> str:
        return texts[self._rng.integers(len(texts))]

    def _any_phrase(self, phrases) -> str:
        return self._any(sorted(phrase for phrase in phrases if len(phrase.split()) < 3))
