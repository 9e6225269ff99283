"""The texts that mean the same, as one: who proposes what, or else their words."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import TypeAlias

from voiceref.asr.heard import Expectation, Hypothesis
from voiceref.languages import Language
from voiceref.parsing.parser import Parse

BREAK_SHARE = 0.15  # against the same words run together

Key: TypeAlias = tuple[str | None, str]  # the player; and the thing, or all the words


@dataclass
class Meaning:
    text: str  # the likeliest way to write it
    said: Parse
    chance: float  # the engine's, for every text that means this


def meanings(hypotheses: Sequence[Hypothesis], expectation: Expectation) -> dict[Key, Meaning]:
    language, found = expectation.language, dict[Key, Meaning]()
    worded = (each for each in hypotheses if each.confidence > 0 and language.spelling(each.text))
    parsed = sorted((each.parsed(expectation.parser) for each in worded), key=lambda each: -each.confidence)
    for each, chance in _apart(parsed, expectation):
        said = each.proposed(expectation.parser)
        found.setdefault(key_of(each.text, said, language), Meaning(each.text, said, 0)).chance += chance
    return found


def key_of(text: str, said: Parse, language: Language) -> Key:
    """The same for one thing and for several, which are no rivals."""
    if said.object:
        return said.player, language.singular(language.spelling(said.object)).replace(" ", "")
    return said.player, "" if said.player else f"{language.spelling(text)}."


def may_be_second(meaning: Meaning, expectation: Expectation) -> bool:
    """Whether its object follows a lone word that makes no sense, and so may be the slower of two shouts."""
    language, (first, stop, _) = expectation.language, meaning.text.partition(".")
    word = language.spelling(first)
    if not (stop and meaning.said.object) or meaning.said.player or len(word.split()) != 1:
        return False
    is_idle = word in language.talk.no_objects or word in language.ear.dangling
    return not is_idle and expectation.parser.parse(first).object != meaning.said.object


def _apart(parsed: Sequence[Hypothesis], expectation: Expectation) -> Iterator[tuple[Hypothesis, float]]:
    """Two shouts are never one name: "pig house" is "pig. house" if the engine heard a break there too."""
    language, parser = expectation.language, expectation.parser
    for whole in parsed:
        name, broken = whole.proposed(parser).object or "", []
        if " " in name and not language.is_known_thing(language.spelling(name)):
            alike = (each for each in parsed if language.spelling(each.text) == language.spelling(whole.text))
            broken = [each for each in alike if each.proposed(parser).object not in (name, None)]
        is_two = sum(each.confidence for each in broken) > BREAK_SHARE * whole.confidence
        yield broken[0] if is_two else whole, whole.confidence
