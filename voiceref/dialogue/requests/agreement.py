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
    signals: list[bool | None] = []  # None is something else
    for clause in in_clauses(_after_second_thoughts(words, said)):
        found, rest = _replies_opening(clause, said, replies)
        signals += found
        is_other = rest and not (True in signals and _is_plain(rest, said) and restates(rest))
        if is_other or (True in found and "?" in with_marks(clause)):
            signals.append(None)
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
    clause: Words, said: ParsedUtterance, replies: dict[str, tuple[str, ...]]
) -> tuple[list[bool], Words]:
    """The replies that a clause opens with, one after another, and the words that are left."""
    matcher, signals, start = said.matcher(clause), [], 0
    while found := matcher.openings(replies, start):
        start = max(found)
        if found[start].meaning != "asides":
            signals.append(found[start].meaning in ("yes", "same"))
    rest = clause[start:]
    if (
        rest
        and signals == [False]
        and not rest[0].opens_clause
        and clause[start - 1].spelt in _negation(said)
    ):
        return [], clause  # "Nie wiem" is no no.
    return signals, () if said.language.heard.padding.issuperset(spelt(rest)) else rest


def _negation(said: ParsedUtterance) -> set[str]:
    return {*said.language.requests.cues.negation}


def _is_plain(words: Words, said: ParsedUtterance) -> bool:
    hedges = _negation(said) | said.language.requests.cues.hedge
    return hedges.isdisjoint(spelt(words)) and not is_question(words, said.language)
