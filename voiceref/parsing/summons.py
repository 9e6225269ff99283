"""Whether words were said to the referee, and which of them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from voiceref.languages import Language
from voiceref.parsing.likeness import LISTED, SPLIT_WORDS, likeness
from voiceref.parsing.speech import Word, in_clauses, is_a_question, words_of

NOUN_PHRASE = 3  # words before its noun: "that silly old referee"


@dataclass(frozen=True)
class Summons:
    parts: tuple[str, ...]  # What may be the request, the likelier first. None, if it is a lone summons.
    may_be_gossip: bool  # as in "Referee is drunk": it gets no "Sorry?"


def summons_in(words: Sequence[Word], language: Language) -> Summons | None:
    """The word calls the referee wherever it stands, unless it is quoted or in a sentence about them."""
    spans = list(mentions(words, language))
    calls = [(start, end) for start, end in spans if not _is_talked_of(words, start, end, language)]
    if not calls:
        return None
    start, end = calls[0]
    text = words[0].source
    for first, last in reversed(calls):  # Blanked, so that every word keeps its place.
        left, right = words[first].start, words[last - 1].end
        text = text[:left] + ",".ljust(right - left) + text[right:]
    called = {i for first, last in calls for i in range(first, last)}
    asked = [w for i, w in enumerate(words) if i not in called and w.spelt not in language.heard.padding]
    is_thanked = start > 0 and words[start - 1].spelt in language.heard.thanks
    if is_thanked and words[end:] and words[end].opens_sentence:  # "Thanks, referee. Next!"
        text = text[: words[end].start]
    sentence = max((word.start for word in words[: start + 1] if word.opens_sentence), default=0)
    # Earlier sentences were said to the table, unless the referee's own asks for nothing.
    parts = [text[at:] for at in (sentence, 0) if any(at <= word.start < len(text) for word in asked)]
    return Summons(tuple(dict.fromkeys(parts)), is_thanked or _may_be_gossip(words, start, end, language))


def _is_talked_of(words: Sequence[Word], start: int, end: int, language: Language) -> bool:
    heard, word = language.heard, words[start]
    before = [each.spelt for each in words[:start] if each.spelt not in heard.padding]
    stands_alone = end == len(words) or words[end].opens_clause
    if word.is_quoted and not words[0].is_quoted:
        return True
    if not stands_alone and words[end].spelt in heard.reporting and words[end].spelt in heard.talked_about:
        return words[end - 1].spelt not in heard.vocatives  # "Ref said skip"
    if word.opens_clause or not before or words[start - 1].spelt in heard.padding:
        is_reported = bool(before) and before[-1] in heard.reporting and not word.opens_sentence
        return is_reported and end < len(words)
    if before[-1] in heard.calling_articles and stands_alone:
        return not (len(before) == 1 or words[start - 1].opens_clause)
    if before[-1] in heard.describing and not stands_alone and words[end].spelt in heard.talked_about:
        return words[end - 1].spelt not in heard.vocatives  # "That ref is useless"
    is_misspelt = 0 < _likeness(" ".join(each.spelt for each in words[start:end]), language) < LISTED
    return before[-1] in heard.not_before_summons | heard.reporting or (is_misspelt and not stands_alone)


def _may_be_gossip(words: Sequence[Word], start: int, end: int, language: Language) -> bool:
    heard = language.heard
    if words[end - 1].spelt in heard.vocatives:
        return False
    lead = [word.spelt for word in in_clauses(words[: start + 1])[-1][:-1] if word.spelt not in heard.padding]
    goes_on = end < len(words) and not words[end].opens_clause
    if goes_on and words[end].spelt in heard.talked_about and not is_a_question(words):
        return True
    is_described = not (heard.not_before_summons | heard.describing).isdisjoint(lead[-NOUN_PHRASE:])
    return is_described or (goes_on and bool(lead and heard.vocatives))  # Its vocative would call them.


def mentions_referee(text: str, language: Language) -> bool:
    """Whether the summons is anywhere in the text, in any spelling."""
    return any(mentions(words_of(text, language, in_parts=True), language))


def mentions(words: Sequence[Word], language: Language) -> Iterator[tuple[int, int]]:
    """Where each spelling of the summons starts and ends."""
    for start, word in enumerate(words):
        ends = range(start + 1, start + 1 + len(in_clauses(words[start : start + SPLIT_WORDS - 1])[0]))
        spans = {end: " ".join(each.spelt for each in words[start:end]) for end in ends}
        sure, end = max((_likeness(span, language), -end) for end, span in spans.items())
        if sure or word.spelt in language.heard.other_summons:
            yield start, -end if sure else start + 1


def _likeness(said: str, language: Language) -> float:
    """A word of the dictionary is taken at its face: "arbre" is not a misspelt "arbitre"."""
    sure = likeness(said, language.heard.summons, language)
    return 0.0 if 0 < sure < LISTED and language.look_up(said) else sure
