"""Clauses that lean on another: "point for Peter, sorry, Sophie", "Peter has two and Sophie three"."""

from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise

from voiceref.dialogue.requests.clauses import Clause, Joint, clauses_of, spelt, with_marks
from voiceref.dialogue.requests.mentions import Mention, mentions_in
from voiceref.dialogue.requests.wordings import as_name, words_in
from voiceref.dialogue.utterance import ParsedUtterance
from voiceref.languages import Language
from voiceref.parsing.speech import Word, as_written

RESTARTED = 3  # words that a speaker may go back over

Words = Sequence[Word]
IsRequest = Callable[[Words], bool]


def repaired(words: Words, said: ParsedUtterance, is_request: IsRequest) -> Words:
    """With each correction that is no request by itself put in the place of what it corrects."""
    for _ in clauses_of(words, said.language):  # Each repair uses one up.
        if not (text := next(_repairs(words, said, is_request), None)):
            break
        words = words_in(text, said.language)
    return words


def _repairs(words: Words, said: ParsedUtterance, is_request: IsRequest) -> Iterator[str]:
    """The text, with one repair made."""
    clauses = clauses_of(words, said.language)
    for i, (last, clause) in enumerate(pairwise(clauses), 1):
        earlier, later = [each for each in clauses[:i] if not each.joint], clauses[i + 1 :]
        if clause.joint or not earlier:
            continue
        before, repair = words[: earlier[-1].end], words[clause.start : clause.end]
        if is_request(repair) and all(each.kind != "player" for each in mentions_in(repair, said)):
            continue  # It stands by itself, as "it was Sophie" may not.
        rest = with_marks(words[clause.end :])
        if text := _fronted(before, earlier[-1], repair, said) or _contrasted(
            before, earlier[-1], repair, said
        ):
            yield f"{text}, {rest}"
        if not last.joint and _is_only_i_mean(later, words, said):
            rest = ""
        elif last.joint not in (Joint.CORRECTION, Joint.WITHDRAWAL):
            continue
        # "... no, one for, three against" says it all over again.
        is_restated = later and not later[0].joint and is_request(words[clause.start : later[0].end])
        is_marked = words[len(before)].opens_clause or _is_abrupt(before, repair, said)
        if is_marked and not is_restated and (text := _corrected(before, repair, said, is_request)):
            yield f"{text}, {rest}"


def _is_only_i_mean(later: Sequence[Clause], words: Words, said: ParsedUtterance) -> bool:
    """A correction may be marked after it: "For Peter. Sophie, I mean." A last "no" marks none."""
    if [each.joint for each in later] != [Joint.CORRECTION]:
        return False
    return not said.matcher(words[later[0].start :]).is_any(said.language.heard.replies["no"])


def _corrected(before: Words, repair: Words, said: ParsedUtterance, is_request: IsRequest) -> str | None:
    """It swaps a mention, or goes back a few words and carries on: "give Peter, no, Sophie a card"."""
    swapped = amended(before, repair, said)
    kept = () if is_request(repair) else range(len(before) - 1, max(0, len(before) - 1 - RESTARTED), -1)
    texts = (swapped, *(f"{as_written(before[:length])} {with_marks(repair)}" for length in kept))
    return next((text for text in texts if text and is_request(words_in(text, said.language))), swapped)


def _is_abrupt(before: Words, repair: Words, said: ParsedUtterance) -> bool:
    """With no pause, a correction must touch a mention: "Peter actually has two" corrects nothing."""
    new = mentions_in(repair, said)[:1]
    last = [old for old in mentions_in(before, said) if old.end == len(before)]
    return any(each.start == 0 or any(map(each.may_replace, last)) for each in new)


def _fronted(before: Words, last: Clause, clause: Words, said: ParsedUtterance) -> str | None:
    """ "A kettle, I said" is "I said a kettle"."""
    front = before[last.start :]
    if "?" in with_marks(front) or mentions_in(clause, said) or not fragment(front, said):
        return None
    text = f"{as_written(clause)} {as_written(front)}"
    found = said.matcher(words_in(text, said.language)).best(said.language.heard.commands)
    is_its_object = found and found.slots.keys() == {"text"} and found.slots["text"] in as_written(front)
    return f"{with_marks(before[: last.start])} {text}" if is_its_object else None


def _contrasted(before: Words, last: Clause, repair: Words, said: ParsedUtterance) -> str | None:
    """ "Peter didn't win, Sophie did" is "Peter win", amended."""
    plain = affirmed(before[last.start :], said.language)
    new = plain and fragment(repair, said, before)
    if not plain or not new or any(mention.kind == "thing" for mention in new):
        return None
    is_called = new[0].kind == "player" and len(repair) == 1 and repair[0].opens_clause
    if is_called and not fragment(words_in(plain, said.language), said):
        return None  # "Peter isn't playing, Sophie."
    return amended(words_in(f"{with_marks(before[: last.start])} {plain}", said.language), repair, said)


def affirmed(words: Words, language: Language) -> str | None:
    """A clause without its negation; None if it has none."""
    negation = language.requests.cues.negation
    plain = " ".join(negation.get(word.spelt, _written(word, words)) for word in words)
    return plain if any(word.spelt in negation for word in words) else None


def _written(word: Word, among: Words) -> str:
    """One part of a contraction is written as it is spelt."""
    is_part = sum(each.start == word.start for each in among) > 1
    return word.spelt if is_part else as_written([word])


def fragment(words: Words, said: ParsedUtterance, after: Words = ()) -> list[Mention]:
    """What a clause mentions, if its other words say nothing new `after` those: "no, for Sophie"."""
    mentions = mentions_in(words, said)
    idle = {*said.language.requests.cues.light, *said.language.heard.padding, *spelt(after)}
    idle -= said.language.requests.cues.negation.keys()
    inside = {i for mention in mentions for i in range(mention.start, mention.end)}
    is_fragment = all(i in inside or word.spelt in idle for i, word in enumerate(words))
    # "One for Sophie" and "that one" count nothing.
    counted = [each for each in mentions if each.kind != "count" or words[each.start].spelt not in idle]
    return (counted or mentions) if is_fragment else []


def amended(whole: Words, part: Words, said: ParsedUtterance) -> str | None:
    """The whole, with what a fragment mentions in place of its like; None if it has no like there."""
    olds = mentions_in(whole, said)
    swaps: dict[Mention, str] = {}
    news = fragment(part, said, whole)
    if any(old.kind == "count" for old in olds) and len(news) == 1 and news[0].kind == "player":
        news += [each for each in mentions_in(part, said) if each.kind == "count"]
    for new in reversed(news):
        likes = [old for old in reversed(olds) if new.may_replace(old) and old not in swaps]
        if not likes:
            return None
        follows = spelt(part[new.end : new.end + 1])  # "Three for, two against. No, four for."
        old = next((o for o in likes if follows and spelt(whole[o.end : o.end + 1]) == follows), likes[0])
        same = [each for each in likes if each.value == old.value and each.kind != "count"]
        swaps |= dict.fromkeys([old, *same], as_name(part[new.start : new.end], said.language))
    text = whole[0].source[: whole[-1].end]
    for old in sorted(swaps, key=lambda each: -each.start):
        at, name = whole[old.start].start, as_name(whole[old.start : old.end], said.language)
        text = text[:at] + text[at:].replace(name, swaps[old], 1)
    return text[whole[0].start :] if swaps else None
