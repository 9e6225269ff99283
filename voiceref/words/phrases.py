"""Which object an utterance proposes."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import groupby
from typing import Literal

from voiceref.languages import ENGLISH, Language, Words
from voiceref.languages.lexicon import Role
from voiceref.words.nouns import Frame, is_cry, is_name
from voiceref.words.sentences import thing_offered
from voiceref.words.speech import clauses
from voiceref.words.things import is_known_thing, is_thing

LONGEST_COMPOUND = 5
Form = Literal["bare", "offered", "sentence"]


@dataclass(frozen=True)
class Mention:
    name: str
    frame: Frame
    may_be_shout: bool
    is_thing: bool
    form: Form
    glossed: bool = False
    others: tuple[str, ...] = ()  # the objects named after it

    @property
    def strength(self) -> tuple[bool, bool, bool]:
        return self.frame is Frame.ARTICLE, self.is_thing, not self.may_be_shout


def object_in(phrase: str, language: Language = ENGLISH) -> str | None:
    """The object, in lower case and without article or hyphens; None for talk that proposes none."""
    return object_among(clauses(phrase, language), language, framed=True)


def object_among(said: Iterable[Words], language: Language, *, framed: bool) -> str | None:
    """Unless something else has framed it as an answer, a lone "Rubbish!" is a shout."""
    found = mention_among(said, language, framed=framed)
    return language.as_listed(found.name) if found else None


def mention_among(said: Iterable[Words], language: Language, *, framed: bool) -> Mention | None:
    """The first object named, or the one that corrects it, and how it was put."""
    best: Mention | None = None
    corrected = withdrawn = talked = False
    for part in (part for clause in _mended(said, language) for part in _parts(clause, language)):
        if part in language.around.second_thoughts:
            corrected = True
            withdrawn |= part in language.around.withdrawals
        elif best and not withdrawn and _is_a_meaning(part, language):
            best, corrected = replace(best, glossed=True), False
        elif mention := _mention(part, language):
            if best is None or corrected or mention.strength > best.strength:
                best = mention
            elif mention.name.endswith(f" {best.name}"):
                best = replace(best, glossed=True)  # "A bat, a cricket bat"
            elif mention.name != best.name and mention.is_thing and mention.form == "bare":
                best = replace(best, others=(*best.others, mention.name))
            corrected = withdrawn = False
        elif best and withdrawn and " ".join(part).endswith(f" {best.name}"):
            continue  # "A fork, no, not a fork"
        elif _bare(part, language)[0]:
            withdrawn = False  # "A knife. No, I was first!" takes nothing back.
            talked |= bool((language.around.fillers | language.talk.no_objects).without_opening(part))
        if best and _explains(part, best, language):
            best = replace(best, glossed=True)
    if not best or withdrawn or (best.may_be_shout and not framed):
        return None
    return replace(best, form="offered") if talked and best.form == "bare" else best


def _is_a_meaning(part: Words, language: Language) -> bool:
    """As "the animal" is, after "a bat"."""
    return language.around.fillers.without_opening(part) in language.glosses.meanings


def _explains(part: Words, mention: Mention, language: Language) -> bool:
    """As in "the other kind of bat", or in "the one that flies" after "a bat"."""
    if language.glosses.anywhere.occurs_in(part):
        return True
    rest = language.around.fillers.without_opening(part)
    return mention.name not in " ".join(part) and bool(language.glosses.openings.opening(rest))


def _mended(said: Iterable[Words], language: Language) -> list[Words]:
    """Without hesitations, and joined up where a pause fell inside a name: "a big, red, um, ball"."""
    mended: list[Words] = []
    hesitations, hesitated = (language.around.hesitations | language.around.gropings), False
    for clause in said:
        words = hesitations.removed_from(clause)
        hesitated |= bool(hesitations.opening(clause))
        if words and mended and _runs_on(mended[-1], words, language, hesitated=hesitated):
            mended[-1] += words
        elif words:
            mended.append(words)
        hesitated = bool(hesitations.closing(clause))
    return mended


def _runs_on(before: Words, after: Words, language: Language, *, hesitated: bool) -> bool:
    if language.around.second_thoughts.opening(after):
        return False
    if before[-1:] in (language.grammar.articles | language.grammar.links):
        return True
    if after[:1] in language.grammar.articles or before in language.talk.no_objects:
        return False
    describes = language.dodges.descriptions.closing(before)
    if describes and not is_known_thing(before[-1], language):
        return is_name(after, Frame.BARE, language)
    first = _bare(before, language)[0]
    if not hesitated and all(is_known_thing(" ".join(half), language) for half in (first, after)):
        return False  # "Dog! House!" are two answers.
    return bool(first) and is_known_thing(" ".join(first + after), language)


def _parts(clause: Words, language: Language) -> Iterator[Words]:
    """A clause cut where a recogniser may have dropped a comma. Each correction is a part of its own."""
    start = i = 0
    while i < len(clause):
        rest = clause[i:]
        if length := _compound_opening(rest, language):
            i += length
        elif length := language.around.second_thoughts.opening(rest):
            yield from (clause[start:i], rest[:length])
            start = i = i + length
        elif _begins_anew(clause[start:i], rest, language):
            yield clause[start:i]
            start, i = i, i + 1
        else:
            i += 1
    yield clause[start:]


def _compound_opening(words: Words, language: Language) -> int:
    lengths = range(min(len(words), LONGEST_COMPOUND), 1, -1)
    return next((n for n in lengths if is_known_thing(" ".join(words[:n]), language)), 0)


def _begins_anew(before: Words, rest: Words, language: Language) -> bool:
    """As in "a knife because it cuts", or "Priya a knife", but not "buy a knife"."""
    if not before:
        return False
    if language.around.asides.opening(rest) or rest in language.glosses.meanings:
        return not language.grammar.links.closing(before) and _mention(before, language) is not None
    if rest[:1] in language.grammar.conjunctions and rest[1:2] in language.grammar.articles:
        return _mention(before, language) is not None  # "A cup and a spoon" are two.
    if rest[:1] not in language.grammar.indefinite_articles or language.grammar.links.closing(before):
        return False
    words, frame = _bare(before, language)
    if frame is Frame.ARTICLE:
        return is_name(words, frame, language)
    entry = language.look_up(words[0]) if words else None
    is_verb = entry is not None and entry.roles.startswith(Role.VERB)
    return len(words) == 1 and not is_verb and words not in language.grammar.sentence_words


def _bare(words: Words, language: Language) -> tuple[Words, Frame]:
    """Without all that leads up to a name."""
    frame, words = Frame.BARE, words[_musing(words, language) :]
    while words and not _compound_opening(words, language):
        if frame is Frame.ARTICLE and language.is_listed(words[0]):
            break  # "A well cover" and "a mine cart" begin with no filler.
        if length := (
            language.around.lead_ins | language.around.fillers | language.grammar.determiners
        ).opening(words):
            if words[:length] not in language.around.fillers and frame is Frame.BARE:
                frame = Frame.DOUBTFUL
        elif length := language.grammar.articles.opening(words):
            if words in language.talk.no_objects:
                return (), frame
            frame = Frame.ARTICLE if words[:1] in language.grammar.indefinite_articles else Frame.BARE
        elif not (length := int(is_cry(words[0], language))):
            break
        words = words[length:]
    return words, frame


def _musing(words: Words, language: Language) -> int:
    """The length of an opening such as "could it be", if an article follows."""
    rest = (language.around.musings | language.around.musing_words | language.around.fillers).without_opening(
        words
    )
    opening = words[: len(words) - len(rest)]
    is_musing = rest[:1] in language.grammar.articles and language.around.musings.occurs_in(opening)
    return len(opening) if is_musing else 0


def _unframed(part: Words, language: Language) -> Words:
    start = language.around.frame_openings.opening(part)
    end = language.around.frame_closings.closing(part)
    return part[start:-end] if start and end else part


def _mention(said: Words, language: Language) -> Mention | None:
    if thing := thing_offered(said, language):
        return Mention(" ".join(thing), Frame.BARE, may_be_shout=False, is_thing=True, form="sentence")
    part = _unframed(said, language)
    while not is_known_thing(" ".join(part[-2:]), language) and (
        length := language.around.tails.closing(part)
    ):
        part = part[:-length]
    if any(
        part[i:] in language.talk.no_objects for i in range(len(part) - 1) if not _bare(part[:i], language)[0]
    ):
        return None
    words, frame = _bare(part, language)
    opening = part[: len(part) - len(words)]
    if not is_known_thing(" ".join(words), language):
        words = _without_stutter(words)
    if not is_name(words, frame, language):
        return None
    lead_in = (
        language.around.fillers | language.grammar.articles | language.talk.no_objects
    ).without_opening(opening)
    form: Form = "offered" if lead_in or said[:1] != part[:1] else "bare"
    name = " ".join(words)
    return Mention(name, frame, _may_be_shout(part, language), is_thing(name, language), form)


def _may_be_shout(part: Words, language: Language) -> bool:
    rest = (language.around.fillers | language.talk.no_objects | language.talk.emphasis).without_opening(part)
    return not language.talk.shouted_things.without_opening(rest) and bool(rest)


def _without_stutter(words: Words) -> Words:
    """ "Tree tree tree" is a tree, and "k knife" a knife."""
    if len(words) > 1 and len(words[0]) == 1 and words[1].startswith(words[0]):
        words = words[1:]
    half = len(words) // 2
    return words[:half] if words[:half] == words[half:] else tuple(word for word, _ in groupby(words))
