"""Weigh an engine's hypotheses by what makes sense at this table, and say how sure each is.

What has been named counts neither for a word, which would manufacture repeats, nor against it.
"""

import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from voiceref.asr.heard import Expectation, Hypothesis
from voiceref.judging.judge import CLEAR
from voiceref.parsing.parser import Parse
from voiceref.parsing.summons import mentions_referee
from voiceref.parsing.things import familiarity

# Logarithms of how much likelier each kind of text is than an unknown word.
NOUN = 1.0  # one that is not known as a thing
THING = 0.5
EVERYDAY = 1.5  # more, for a thing in the lists
PER_FAMILIARITY = 0.5
FAVOURED = 0.5
OBSCENE = -2.0
STRAY_WORD = 1.0
TALK = 2.5
SHOUT = 4.0  # "Me!" must not become meat.
NAMED = 2.5
REPLY = 5.5
UNLISTED_OBJECT = 2.3  # What the search dropped is a thing about as often as not.
UNLISTED_WITH_NAME = 1.7  # More of it is then the same words, spelt otherwise.

# Below these chances, an engine is making words out of a noise.
FAINTEST_TALK = 0.003
FAINTEST_OBJECT = 0.01
FAINTEST_LONE_NAME = 0.15
FAINTEST_OPENING_NAME = 0.02
NAME_SHARE = 0.3  # against the likeliest text

FAMILIAR = 4.0
PLAIN_NAME, LONGEST_NAME_S = 0.9, 1.4  # The second has the quiet around it.
LONGEST_ANSWER = 4  # words
SURE = 0.96  # enough to spare a second look
PLAIN_SUMMONS, PLAIN_OBJECT = 0.5, 0.15
SECOND_SHOUT = 0.2  # the trust in an object that may not have been the first
BREAK_SHARE = 0.15  # against the same words run together


@dataclass
class _Meaning:
    text: str
    proposal: Parse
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
    rival = NAMED + UNLISTED_WITH_NAME if _named(best) else UNLISTED_OBJECT * bool(best.object)
    total = sum(score for score, _ in scored) + unlisted * math.exp(rival)
    # The same object without the name is no rival, but another player or another object is.
    nameless = _key(Parse(None, best.object), expectation) if _named(best) else None
    kept = [(score, meaning) for score, meaning in scored if _key(meaning.proposal, expectation) != nameless]
    kept[0] = kept[0][0] + sum(score for score, _ in scored) - sum(score for score, _ in kept), kept[0][1]
    return tuple(Hypothesis(meaning.text, score / total, meaning.proposal) for score, meaning in kept)


def no_surer(
    ranked: Sequence[Hypothesis], heard: Sequence[Hypothesis], expectation: Expectation
) -> tuple[Hypothesis, ...]:
    """Each ranked meaning, with no more confidence than the engine gave to the texts that have it."""
    given = {meaning.text: meaning.chance for meaning in _meanings(heard, expectation)}
    return tuple(replace(each, confidence=min(each.confidence, given[each.text])) for each in ranked)


def sharpened(ranked: Sequence[Hypothesis], power: float) -> tuple[Hypothesis, ...]:
    """The same order, with more of the confidence given to the best if `power` is over 1."""
    chances = [each.confidence for each in ranked]
    total = sum(chance**power for chance in (*chances, max(0, 1 - sum(chances))))
    return tuple(replace(each, confidence=each.confidence**power / total) for each in ranked)


def is_doubtful(hypotheses: Sequence[Hypothesis], expectation: Expectation) -> bool:
    """Whether an object may have been said, and another search might find a better one."""
    if expectation.wants not in ("answer", "talk"):
        return False
    ranked = rank(hypotheses, expectation)
    if not ranked:
        return False
    if ranked[0].proposed(expectation.parser).object:
        return ranked[0].confidence < SURE
    return _is_stray_word(ranked[0].text, expectation)


def may_hide_answer(hypotheses: Sequence[Hypothesis], expectation: Expectation) -> bool:
    """Whether an answer is wanted, and this is neither a plain one nor surely something else."""
    if expectation.wants != "answer":
        return False
    ranked = rank(hypotheses, expectation)
    if ranked and (ranked[0].confidence >= SURE or mentions_referee(ranked[0].text, expectation.language)):
        return False
    meanings = _meanings(hypotheses, expectation)
    return not any(each.proposal.object and each.chance >= PLAIN_OBJECT for each in meanings)


def may_be_half_heard(hypotheses: Sequence[Hypothesis], expectation: Expectation, seconds: float) -> bool:
    """Whether an answer is wanted, and these few words are not surely a name and an object."""
    ranked = rank(hypotheses, expectation) if expectation.wants == "answer" else None
    if not ranked:
        return ranked is not None
    best, language = ranked[0], expectation.language
    if mentions_referee(best.text, language) or len(best.text.split()) > LONGEST_ANSWER:
        return False
    said = best.proposed(expectation.parser)
    if said.player and not said.object:  # Cut in two, "Sophie" would be "Sophie, coffee".
        return best.confidence < PLAIN_NAME and seconds > LONGEST_NAME_S
    if said.player and language.spelling(best.text).endswith(language.spelling(said.player)):
        return False  # The first half is not the name.
    return best.confidence < CLEAR or not said.player


def name_in(hypotheses: Sequence[Hypothesis], expectation: Expectation) -> str | None:
    """The player whose name is all of this first half of an answer. None if it may as well be another."""
    chances: dict[str, float] = defaultdict(float)
    for each in hypotheses:
        said = each.proposed(expectation.parser)
        if said.player and not said.object:
            chances[said.player] += each.confidence
    (name, chance), (_, rival), *_ = sorted([*chances.items(), (None, 0), (None, 0)], key=lambda c: -c[1])
    least = max(FAINTEST_OPENING_NAME, NAME_SHARE * hypotheses[0].confidence) if hypotheses else 1
    return name if chance >= least and rival < NAME_SHARE * chance else None


def is_faint_summons(hypotheses: Sequence[Hypothesis], expectation: Expectation) -> bool:
    """Whether this would be taken as said to the referee, though the engine gave that little chance."""
    chances = [each.confidence for each in hypotheses if mentions_referee(each.text, expectation.language)]
    if not chances or sum(chances) >= PLAIN_SUMMONS:
        return False
    ranked = rank(hypotheses, expectation)
    return bool(ranked) and mentions_referee(ranked[0].text, expectation.language)


def pooled(*looks: Sequence[Hypothesis]) -> tuple[Hypothesis, ...]:
    """Several looks at one utterance as one, best first. A look that found nothing has no say."""
    count = sum(map(bool, looks))
    shares = (replace(each, confidence=each.confidence / count) for look in looks for each in look)
    return tuple(sorted(shares, key=lambda each: each.confidence, reverse=True))


def _is_stray_word(text: str, expectation: Expectation) -> bool:
    """One word, with or without a name, may be an object misheard. A sentence is talk."""
    language = expectation.language
    words = language.spelling(text).split()
    names = {word for player in expectation.players for word in language.spelling(player).split()}
    stray = [word for word in words if word not in names]
    idle = {*language.talk.no_objects, *language.ear.dangling}
    return len(stray) == 1 and stray[0] not in idle and not mentions_referee(words[0], language)


def _meanings(hypotheses: Sequence[Hypothesis], expectation: Expectation) -> Iterator[_Meaning]:
    found: dict[Parse | str, _Meaning] = {}
    for hypothesis in _apart(hypotheses, expectation):
        if words := expectation.language.spelling(hypothesis.text):
            proposal = hypothesis.proposed(expectation.parser)
            key = _key(proposal, expectation) if proposal.object or proposal.player else words
            found.setdefault(key, _Meaning(hypothesis.text, proposal, 0)).chance += hypothesis.confidence
    return (meaning for meaning in found.values() if meaning.chance >= _faintest(meaning.proposal))


def _key(proposal: Parse, expectation: Expectation) -> Parse:
    """The same for one thing and for several, which are no rivals."""
    language = expectation.language
    words = language.spelling(proposal.object or "").split()
    return Parse(proposal.player, "".join(map(language.singular, words)) or None)


def _apart(hypotheses: Sequence[Hypothesis], expectation: Expectation) -> Iterator[Hypothesis]:
    """Two shouts are never one name: "pig house" is "pig. house" if the engine heard a break there too."""
    language = expectation.language
    parsed = [each.parsed(expectation.parser) for each in hypotheses]
    for whole in parsed:
        name, words = whole.proposed(expectation.parser).object or "", language.spelling(whole.text)
        if " " not in name or language.is_known_thing(language.spelling(name)):
            yield (
                replace(whole, confidence=whole.confidence * SECOND_SHOUT)
                if _skips(whole, expectation)
                else whole
            )
            continue
        alike = (each for each in parsed if language.spelling(each.text) == words)
        broken = [each for each in alike if each.proposed(expectation.parser).object not in (name, None)]
        is_two = sum(each.confidence for each in broken) > BREAK_SHARE * whole.confidence
        yield replace(broken[0], confidence=whole.confidence) if is_two else whole


def _skips(hypothesis: Hypothesis, expectation: Expectation) -> bool:
    """Whether its object follows a lone word that makes no sense, and so may be the slower of two shouts."""
    first = hypothesis.text.partition(".")[0]
    said = hypothesis.proposed(expectation.parser)
    if said.player or not said.object or not _is_stray_word(first, expectation):
        return False
    return Hypothesis(first, 1).proposed(expectation.parser).object != said.object


def _faintest(proposal: Parse) -> float:
    return FAINTEST_OBJECT if proposal.object else FAINTEST_LONE_NAME if proposal.player else FAINTEST_TALK


def _welcome(meaning: _Meaning, expectation: Expectation) -> float:
    language = expectation.language
    words = language.spelling(meaning.text)
    if words in map(language.spelling, expectation.phrases):
        return REPLY
    if words in language.talk.shouts:
        return SHOUT
    name = meaning.proposal.object
    if not name:
        misheard = expectation.wants == "answer" and _is_stray_word(meaning.text, expectation)
        return STRAY_WORD if misheard else TALK
    welcome = _thing(name, expectation) + _named(meaning.proposal) + FAVOURED * (name in expectation.favoured)
    return welcome if expectation.wants in ("answer", "talk") else min(welcome, TALK)


def _thing(name: str, expectation: Expectation) -> float:
    """The engine has counted how common a word is already, so past FAMILIAR that adds nothing."""
    language = expectation.language
    spelt = language.spelling(name)
    if language.singular(spelt) in language.ear.obscene:
        return OBSCENE
    if known := familiarity(name, language):
        listed = language.is_listed(spelt) or language.is_listed(language.singular(spelt))
        return THING + PER_FAMILIARITY * min(known, FAMILIAR) + EVERYDAY * listed
    return NOUN * language.is_known_noun(spelt)


def _named(proposal: Parse) -> float:
    return NAMED if proposal.player and proposal.object else 0
