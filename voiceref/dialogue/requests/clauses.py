"""An utterance as clauses: how each joins the one before, and whether it asks, denies or only reports."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from functools import cache

from voiceref.languages import Language
from voiceref.languages.phrases import Phrases
from voiceref.parsing.speech import Word

REACH = 4  # words, from a negation to what it negates


class Joint(Enum):
    """Words that say how the next clause stands to the last. The later of these prevails."""

    ADDITION = auto()  # "and also"
    CORRECTION = auto()  # "no wait"
    WITHDRAWAL = auto()  # "never mind"


@dataclass(frozen=True)
class Clause:
    start: int  # among the words
    end: int
    joint: Joint | None = None  # if it is nothing but that


def clauses_of(words: Sequence[Word], language: Language) -> list[Clause]:
    """Cut at every pause and around every joint, since a recogniser may write no commas."""
    clauses: list[Clause] = []
    start = 0
    while start < len(words):
        joint, length = _joint_at(words, start, language)
        last = clauses[-1] if clauses else None
        if last and last.joint and (joint or words[start].spelt in language.heard.padding):
            joint = max(last.joint, joint or last.joint, key=lambda each: each.value)
            clauses[-1] = Clause(last.start, start + length, joint)
        elif last and not (last.joint or joint or _opens_clause(words[start:], language)):
            clauses[-1] = Clause(last.start, start + length)
        else:
            clauses.append(Clause(start, start + length, joint))
        start += length
    return clauses


def _opens_clause(words: Sequence[Word], language: Language) -> bool:
    joints = language.heard.joints
    openings = phrases(joints.reasons, language) | phrases(joints.openings, language)
    return words[0].opens_clause or bool(openings.opening(spelt(words)))


def without_reason(words: Sequence[Word], language: Language) -> Sequence[Word]:
    """Up to a "because" or a "while"."""
    reasons = phrases(language.heard.joints.reasons, language)
    return words[: next((i for i in range(1, len(words)) if reasons.opening(spelt(words[i:]))), len(words))]


def _joint_at(words: Sequence[Word], start: int, language: Language) -> tuple[Joint | None, int]:
    joints, cues = language.heard.joints, language.requests.cues
    pause = next((i for i in range(start + 1, len(words)) if words[i].opens_clause), len(words))
    rest = spelt(words[start:pause])
    lists = zip(Joint, (joints.additions, joints.corrections, joints.withdrawals), strict=True)
    length, _, joint = max((phrases(each, language).opening(rest), j.value, j) for j, each in lists)
    after = rest[length:]
    goes_on = after and not phrases(joints.corrections | joints.withdrawals, language).opening(after)
    # "Nie cofaj" and "no hint" negate, and "forget it" is no joint in "forget it was said".
    negates = goes_on and (rest[length - 1] in cues.negation or (length == 1 and _denies(rest, language)))
    is_unfinished = joint is Joint.WITHDRAWAL and goes_on and after[0] not in language.heard.padding
    return (joint, length) if length and not (negates or is_unfinished) else (None, 1)


def _denies(words: Sequence[str], language: Language) -> bool:
    return bool(phrases(language.requests.cues.denials, language).opening(words))


def is_polite(words: Sequence[Word], language: Language) -> bool:
    """Whether a request is only put as a question: "could you skip it?"."""
    return phrases(language.requests.cues.polite, language).occurs_in(spelt(words))


def is_question(words: Sequence[Word], language: Language) -> bool:
    """By its question mark or, as there may be none, by its words. A polite request is none."""
    said = [word for word in spelt(words) if word not in language.heard.padding]
    if not said or is_polite(words, language):
        return False
    cues = language.requests.cues
    opens_so = phrases(cues.asking, language).opening(said) > 0
    asks = opens_so or phrases(cues.asking_within, language).occurs_in(spelt(words))
    return "?" in _marks_after(words[-1]) or (asks and len(said) > 2)


def is_wondering(words: Sequence[Word], language: Language) -> bool:
    """Whether the words ask what the rules would say: "what if Peter wins?"."""
    return phrases(language.requests.cues.wondering, language).occurs_in(spelt(words))


def is_doubt(words: Sequence[Word], language: Language) -> bool:
    """Whether a question wants no answer: "since when is a mop sharp?"."""
    return phrases(language.requests.cues.doubting, language).occurs_in(spelt(words))


def is_unasked(words: Sequence[Word], language: Language) -> bool:
    """Whether a clause names a request only to negate, report or suppose it: "no need to skip"."""
    cues, said = language.requests.cues, spelt(words)
    if is_polite(words, language):
        return False
    for i in _acts(said, language):
        reach = said[max(0, i - REACH) : i]
        subject = max((n for n, word in enumerate(reach) if word in cues.subjects), default=0)
        is_negated = any(word in cues.negation for word in reach[subject:])
        is_negated |= any(word in cues.negation_after for word in said[i + 1 : i + 3])
        if is_negated or words[i].is_quoted or not cues.supposing.isdisjoint(said[:i]):
            return True
    return _denies(said, language)


def _acts(said: Sequence[str], language: Language) -> Iterator[int]:
    stems = tuple(language.requests.cues.acts)
    return (i for i, word in enumerate(said) if word.startswith(stems))


def _marks_after(word: Word) -> str:
    """The punctuation up to the next word."""
    rest = word.source[word.end :]
    return rest[: next((i for i, letter in enumerate(rest) if letter.isalnum()), len(rest))]


def with_marks(words: Sequence[Word]) -> str:
    """As written, with the punctuation that ends them."""
    return words[0].source[words[0].start : words[-1].end] + _marks_after(words[-1]) if words else ""


def spelt(words: Sequence[Word]) -> tuple[str, ...]:
    return tuple(word.spelt for word in words)


@cache
def phrases(written: Collection[str], language: Language) -> Phrases:
    """A list of a language file, spelt as heard words are."""
    parts = ([part for word in each.split() for part in language.word_parts(word)] for each in written)
    return Phrases(map(" ".join, parts))
