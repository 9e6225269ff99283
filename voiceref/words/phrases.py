"""Which object an utterance proposes."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import groupby

from voiceref.languages import ENGLISH, Language, Words
from voiceref.languages.lexicon import Role
from voiceref.words.nouns import Frame, is_cry, is_name
from voiceref.words.speech import NO_OBJECTS, clauses
from voiceref.words.things import is_known_thing, is_thing

LONGEST_COMPOUND = 5


@dataclass(frozen=True)
class _Mention:
    name: str
    frame: Frame
    may_be_shout: bool
    is_thing: bool

    @property
    def strength(self) -> tuple[bool, bool, bool]:
        return self.frame is Frame.ARTICLE, self.is_thing, not self.may_be_shout


def object_in(phrase: str, language: Language = ENGLISH) -> str | None:
    """The object, in lower case and without article or hyphens; None for talk that proposes none."""
    return object_among(clauses(phrase, language), language, framed=True)


def object_among(said: Iterable[Words], language: Language, *, framed: bool) -> str | None:
    """Unless something else has framed it as an answer, a lone "Rubbish!" is a shout."""
    best: _Mention | None = None
    corrected = withdrawn = False
    for part in (part for clause in _mended(said, language) for part in _parts(clause, language)):
        if part in language.wording("around.corrections"):
            corrected = True
            withdrawn |= part in language.wording("around.withdrawals")
        elif mention := _mention(part, language):
            if best is None or corrected or mention.strength > best.strength:
                best = mention
            corrected = withdrawn = False
        elif _bare(part, language)[0]:
            corrected = withdrawn = False  # "A knife. No, I was first!" takes nothing back.
    return best.name if best and not withdrawn and (framed or not best.may_be_shout) else None


def _mended(said: Iterable[Words], language: Language) -> list[Words]:
    """Without hesitations, and joined up where a pause fell inside a name: "a big, red, um, ball"."""
    mended: list[Words] = []
    for clause in said:
        words = tuple(word for word in clause if word not in language.wording("around.hesitations"))
        if words and mended and _runs_on(mended[-1], words, language):
            mended[-1] += words
        elif words:
            mended.append(words)
    return mended


def _runs_on(before: Words, after: Words, language: Language) -> bool:
    if language.wording("around.corrections").opening(after):
        return False
    if before[-1:] in language.wording("grammar.articles", "grammar.links"):
        return True
    if after[:1] in language.wording("grammar.articles") or before in language.wording(*NO_OBJECTS):
        return False
    describes = language.wording("dodges.colours", "dodges.sizes", "dodges.states").closing(before)
    if describes and not is_known_thing(before[-1], language):
        return is_name(after, Frame.BARE, language)
    return is_known_thing(" ".join(_bare(before, language)[0] + after), language) and bool(
        _bare(before, language)[0]
    )


def _parts(clause: Words, language: Language) -> Iterator[Words]:
    """A clause cut where a recogniser may have dropped a comma. Each correction is a part of its own."""
    start = i = 0
    while i < len(clause):
        rest = clause[i:]
        if length := _compound_opening(rest, language):
            i += length
        elif length := language.wording("around.corrections").opening(rest):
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
    if language.wording("around.asides").opening(rest):
        return _mention(before, language) is not None
    if rest[:1] not in language.wording("grammar.indefinite_articles") or language.wording(
        "grammar.links"
    ).closing(before):
        return False
    words, frame = _bare(before, language)
    if frame is Frame.ARTICLE:
        return is_name(words, frame, language)
    entry = language.look_up(words[0]) if words else None
    is_verb = entry is not None and entry.roles.startswith(Role.VERB)
    return len(words) == 1 and not is_verb and words not in language.wording("grammar.sentence_words")


def _bare(words: Words, language: Language) -> tuple[Words, Frame]:
    """Without all that leads up to a name."""
    frame, words = Frame.BARE, words[_musing(words, language) :]
    while words and not _compound_opening(words, language):
        if frame is Frame.ARTICLE and language.is_listed(words[0]):
            break  # "A well cover" and "a mine cart" begin with no filler.
        if length := language.wording("around.lead_ins", "around.fillers", "grammar.determiners").opening(
            words
        ):
            if words[:length] not in language.wording("around.fillers") and frame is Frame.BARE:
                frame = Frame.DOUBTFUL
        elif length := language.wording("grammar.articles").opening(words):
            if words in language.wording(*NO_OBJECTS):
                return (), frame
            frame = (
                Frame.ARTICLE if words[:1] in language.wording("grammar.indefinite_articles") else Frame.BARE
            )
        elif not (length := int(is_cry(words[0], language))):
            break
        words = words[length:]
    return words, frame


def _musing(words: Words, language: Language) -> int:
    """The length of an opening such as "could it be", if an article follows."""
    rest = language.wording("around.musings", "around.musing_words", "around.fillers").without_opening(words)
    opening = words[: len(words) - len(rest)]
    is_musing = rest[:1] in language.wording("grammar.articles") and language.wording(
        "around.musings"
    ).occurs_in(opening)
    return len(opening) if is_musing else 0


def _unframed(part: Words, language: Language) -> Words:
    start = language.wording("around.frame_openings").opening(part)
    end = language.wording("around.frame_closings").closing(part)
    return part[start:-end] if start and end else part


def _mention(part: Words, language: Language) -> _Mention | None:
    part = _unframed(part, language)
    while not is_known_thing(" ".join(part[-2:]), language) and (
        length := language.wording("around.tails").closing(part)
    ):
        part = part[:-length]
    if any(
        part[i:] in language.wording(*NO_OBJECTS)
        for i in range(len(part) - 1)
        if not _bare(part[:i], language)[0]
    ):
        return None
    words, frame = _bare(part, language)
    if not is_known_thing(" ".join(words), language):
        words = _without_stutter(words)
    name = " ".join(words)
    return (
        _Mention(name, frame, _may_be_shout(part, language), is_thing(name, language))
        if is_name(words, frame, language)
        else None
    )


def _may_be_shout(part: Words, language: Language) -> bool:
    rest = language.wording("around.fillers", *NO_OBJECTS, "talk.emphasis").without_opening(part)
    return not language.wording("talk.shouted_things").without_opening(rest) and bool(rest)


def _without_stutter(words: Words) -> Words:
    """ "Tree tree tree" is a tree, and "k knife" a knife."""
    if len(words) > 1 and len(words[0]) == 1 and words[1].startswith(words[0]):
        words = words[1:]
    half = len(words) // 2
    return words[:half] if words[:half] == words[half:] else tuple(word for word, _ in groupby(words))
