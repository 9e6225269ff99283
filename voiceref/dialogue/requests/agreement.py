"""Whether words say yes or no to the referee's question."""

from collections.abc import Callable, Sequence

from voiceref.dialogue.requests.clauses import Joint, clauses_of, is_question, spelt, with_marks
from voiceref.dialogue.utterance import ParsedUtterance
from voiceref.parsing.speech import Word, in_clauses

Words = Sequence[Word]


def agreement(
    words: Words, said: ParsedUtterance, meanings: Sequence[str], restates: Callable[[Words], bool]
) -> bool | None:
    """True only if agreement is all that they say in the end; None for other talk and for mixed signals.

    `meanings` are the replies that are awaited. `restates` tells whether a clause says what was asked about.
    """
    replies = {name: said.language.heard.replies[name] for name in (*meanings, "asides")}
    words = _after_second_thoughts(words, said)
    signals: list[bool | None] = []  # None is something else
    while words:
        found, rest = _replies_opening(words, said, replies)
        signals += found
        other = in_clauses(rest)[0] if rest else ()
        is_idle = said.language.heard.padding.issuperset(spelt(other))
        is_restated = is_idle or (True in signals and _is_plain(other, said) and restates(other))
        if not is_restated or (True in found and "?" in with_marks(words[: len(words) - len(rest)])):
            signals.append(None)
        words = rest[len(other) :]
    if signals[:1] == [False] and True not in signals:
        return False  # A no hurts nobody, whatever follows it.
    return True if signals and all(signals) else None


def _after_second_thoughts(words: Words, said: ParsedUtterance) -> Words:
    """From the last "wait" or "I mean" that a reply follows. A plain "no" is a signal in itself."""
    language = said.language
    replies = {name: language.heard.replies[name] for name in ("yes", "no", "same", "different")}
    for clause in reversed(clauses_of(words, language)):
        for i in reversed(range(clause.start, clause.end)) if clause.joint is Joint.CORRECTION else ():
            is_idle = (
                words[i].spelt in language.heard.padding or words[i].spelt in language.heard.joints.additions
            )
            is_reply = is_idle or said.matcher(words[i : i + 1]).best(replies)
            if i and not is_reply and said.matcher(words).openings(replies, i + 1):
                return words[i + 1 :]
    return words


def _replies_opening(
    words: Words, said: ParsedUtterance, replies: dict[str, tuple[str, ...]]
) -> tuple[list[bool], Words]:
    """The replies that the words open with, one after another, and the words that are left."""
    matcher, signals, start = said.matcher(words), [], 0
    while found := matcher.openings(replies, start):
        start = max(found)
        if found[start].meaning != "asides":
            signals.append(found[start].meaning in ("yes", "same"))
    rest = words[start:]
    negates = rest and not rest[0].opens_clause and words[start - 1].spelt in _negation(said)
    return ([], words) if negates and signals == [False] else (signals, rest)  # "Nie wiem" is no no.


def _negation(said: ParsedUtterance) -> set[str]:
    return {*said.language.requests.cues.negation}


def _is_plain(words: Words, said: ParsedUtterance) -> bool:
    hedges = _negation(said) | said.language.requests.cues.hedge
    return hedges.isdisjoint(spelt(words)) and not is_question(words, said.language)
