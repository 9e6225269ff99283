"""The built-in recogniser: Whisper, the candidates that it scores and, in some languages, Parakeet.

The two engines err differently, so the text that both find likely is right more often than either's best.
"""

from collections.abc import Sequence
from dataclasses import replace

from voiceref.asr.candidates import Candidates
from voiceref.asr.engines.parakeet import Parakeet
from voiceref.asr.engines.whisper import Whisper
from voiceref.asr.evidence import Evidence
from voiceref.asr.heard import Expectation, Hypothesis
from voiceref.asr.nouns import nouns_of
from voiceref.asr.scoring import score
from voiceref.audio.sound import Samples
from voiceref.audio.speech.pauses import after_first_word
from voiceref.languages import Language
from voiceref.parsing.summons import mentions_referee

LONGEST_ANSWER_S, LONGEST_ANSWER = 3.5, 5  # The second is in words.
PLAIN_SUMMONS = 0.5


class Combined:
    is_calibrated = True

    def __init__(self, whisper: Whisper, language: Language) -> None:
        """Parakeet serves this language only."""
        self._whisper, self._language = whisper, language
        self._parakeet: Parakeet | None = None
        nouns_of(language)

    def join(self, parakeet: Parakeet) -> None:
        """From the next utterance on, hear with both. Any thread may call this."""
        self._parakeet = parakeet

    def transcribe(self, samples: Samples, expectation: Expectation) -> tuple[Hypothesis, ...]:
        evidence = self.search(samples, expectation)
        scored = score(evidence, expectation)
        if not scored.is_settled and _may_be_answer(evidence, expectation):
            evidence = self.widened(evidence, samples, expectation)
            scored = score(evidence, expectation)
        if self._is_false_summons(scored.hypotheses, evidence, samples, expectation.language):
            rest = (each for each in evidence.found if not mentions_referee(each.text, expectation.language))
            scored = score(replace(evidence, found=tuple(rest)), expectation)
        return scored.hypotheses

    def search(self, samples: Samples, expectation: Expectation) -> Evidence:
        evidence = self._whisper.search(samples, expectation)
        return replace(evidence, found=tuple(each.parsed(expectation.parser) for each in evidence.found))

    def widened(self, evidence: Evidence, samples: Samples, expectation: Expectation) -> Evidence:
        """With the candidates scored too, if it may be an answer. Right after `search`."""
        if not _may_be_answer(evidence, expectation):
            return evidence
        candidates, spelling = Candidates(evidence.found, expectation), expectation.language.spelling
        player = self._whisper.likeliest_player(samples, expectation)
        player = player if expectation.wants == "answer" else None
        alike, second, seconded = candidates.alike(player), None, []
        if self._parakeet and expectation.language is self._language:
            texts = {*map(spelling, alike), *(spelling(each.text) for each in evidence.found)}
            # It makes little of a name, nor then of the word after one.
            best = evidence.found[0]
            name = best.proposed(expectation.parser).player
            is_named = name and best.text.lstrip("- ").startswith(name)
            encoded = self._parakeet.encode(after_first_word(samples) if is_named else samples)
            second = self._parakeet.chances(encoded, expectation, texts | _without_names(texts, expectation))
            seconded = [text for text in candidates.seconded(second, player) if text not in alike]
        scored = self._whisper.scored(samples, expectation, [*alike, *seconded])
        tried = tuple(each for each in scored if each.text in alike)
        suggested = tuple(each for each in scored if each.text in seconded)
        return replace(evidence, tried=tried, second=second, suggested=suggested)

    def _is_false_summons(
        self, heard: Sequence[Hypothesis], evidence: Evidence, samples: Samples, language: Language
    ) -> bool:
        """Whether it would be taken as said to the referee, though only the prompt made Whisper think so."""
        if not (heard and mentions_referee(heard[0].text, language)):
            return False
        chance = sum(each.confidence for each in evidence.found if mentions_referee(each.text, language))
        return chance < PLAIN_SUMMONS and not self._whisper.hears_summons(samples, language)


def _without_names(texts: set[str], expectation: Expectation) -> set[str]:
    names = [f"{expectation.language.spelling(player)} " for player in expectation.players]
    return {text.removeprefix(name) for text in texts for name in names}


def _may_be_answer(evidence: Evidence, expectation: Expectation) -> bool:
    """Whether an object is wanted, and this is no command or sentence."""
    if expectation.wants not in ("answer", "talk") or not evidence.found:
        return False
    best = evidence.found[0].text
    is_short = evidence.seconds <= LONGEST_ANSWER_S and len(best.split()) <= LONGEST_ANSWER
    return is_short and not mentions_referee(best, expectation.language)
