"""Weigh an engine's hypotheses by what makes sense at this table, and say how sure each is.

Nothing here knows what has been named: that would manufacture repeats.
"""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from voiceref.asr.heard import Expectation, Hypothesis
from voiceref.asr.prompts import summons_in
from voiceref.words import Proposal, familiarity

# Logarithms of how much likelier each kind of text is than an unknown word.
THING = 1.5
PER_FAMILIARITY = 0.5
FAVOURED = 0.5
TALK = 2.5
SHOUT = 4.5  # "Me!" must not become meat.
NAMED = 2.5
REPLY = 5.5
UNLISTED_OBJECT = 0.8

# Below these chances, an engine is making words out of a noise.
FAINTEST_TALK = 0.003
FAINTEST_OBJECT = 0.01
FAINTEST_LONE_NAME = 0.15

SURE = 0.7  # enough to spare the wider search
PLAIN_SUMMONS = 0.5


@dataclass
class _Meaning:
    text: str
    proposal: Proposal
    chance: float  # the engine's, for every text that means this


def rank(hypotheses: Sequence[Hypothesis], expectation: Expectation) -> tuple[Hypothesis, ...]:
    """One hypothesis for each meaning, best first; none for a mere noise."""
    meanings = list(_meanings(hypotheses, expectation))
    scored = [(meaning.chance * math.exp(_welcome(meaning, expectation)), meaning) for meaning in meanings]
    scored.sort(key=lambda pair: pair[0], reverse=True)
    if not scored:
        return ()
    # What the engine left for texts that it didn't list is a rival too, and may hold the same name.
    unlisted = max(0, 1 - sum(meaning.chance for meaning in meanings))
    best = scored[0][1].proposal
    rival = _named(best) + UNLISTED_OBJECT * bool(best.object)
    total = sum(score for score, _ in scored) + unlisted * math.exp(rival)
    return tuple(Hypothesis(meaning.text, score / total, meaning.proposal) for score, meaning in scored)


def is_doubtful(hypotheses: Sequence[Hypothesis], expectation: Expectation) -> bool:
    """Whether an object may have been said, and a wider search might find a better one."""
    if expectation.wants not in ("answer", "talk"):
        return False
    ranked = rank(hypotheses, expectation)
    if not ranked:
        return False
    best = ranked[0].proposed(expectation.players, expectation.language)
    if best.object:
        return ranked[0].confidence < SURE
    # One stray word, with or without a name, may be an object misheard. A sentence is talk.
    words = expectation.language.spelling(ranked[0].text).split()
    names = {word for player in expectation.players for word in expectation.language.spelling(player).split()}
    stray = [word for word in words if word not in names]
    language = expectation.language
    idle = {*language.wording("talk.shouts"), *language.toml("ear")["dangling"]}
    return len(stray) == 1 and stray[0] not in idle and words[0] != language.heard.summons


def is_faint_summons(hypotheses: Sequence[Hypothesis], expectation: Expectation) -> bool:
    """Whether this would be taken as said to the referee, though the engine gave that little chance."""
    chances = [each.confidence for each in hypotheses if summons_in(each.text, expectation.language)]
    if not chances or sum(chances) >= PLAIN_SUMMONS:
        return False
    ranked = rank(hypotheses, expectation)
    return bool(ranked) and summons_in(ranked[0].text, expectation.language)


def _meanings(hypotheses: Sequence[Hypothesis], expectation: Expectation) -> Iterator[_Meaning]:
    found: dict[Proposal | str, _Meaning] = {}
    for hypothesis in hypotheses:
        if words := expectation.language.spelling(hypothesis.text):
            proposal = hypothesis.proposed(expectation.players, expectation.language)
            key = proposal if proposal.object or proposal.player else words
            found.setdefault(key, _Meaning(hypothesis.text, proposal, 0)).chance += hypothesis.confidence
    return (meaning for meaning in found.values() if meaning.chance >= _faintest(meaning.proposal))


def _faintest(proposal: Proposal) -> float:
    return FAINTEST_OBJECT if proposal.object else FAINTEST_LONE_NAME if proposal.player else FAINTEST_TALK


def _welcome(meaning: _Meaning, expectation: Expectation) -> float:
    words = expectation.language.spelling(meaning.text)
    if words in map(expectation.language.spelling, expectation.phrases):
        return REPLY
    if words in expectation.language.wording("talk.shouts"):
        return SHOUT
    name = meaning.proposal.object
    if not name:
        return TALK
    known = familiarity(name, expectation.language)
    thing = THING + PER_FAMILIARITY * known if known else 0
    welcome = thing + _named(meaning.proposal) + FAVOURED * (name in expectation.favoured)
    return welcome if expectation.wants in ("answer", "talk") else min(welcome, TALK)


def _named(proposal: Proposal) -> float:
    return NAMED if proposal.player and proposal.object else 0
