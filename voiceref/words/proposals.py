"""Who proposes what: "Anna, a knife", in either order."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace

from voiceref.languages import ENGLISH, Language, Words
from voiceref.words.phrases import Form, mention_among
from voiceref.words.players import EXACT, SOUNDS_THE_SAME, closest_player
from voiceref.words.speech import MAX_CHARACTERS, clauses
from voiceref.words.things import is_known_noun, is_known_thing

SPLIT_NAME_WORDS = 2  # A recogniser may make this many more words of a name: "Pete uh".


@dataclass(frozen=True)
class Proposal:
    player: str | None
    object: str | None
    # "bare": only the thing; "offered": after a lead-in, such as "how about"; "sentence": found inside one.
    form: Form = field(default="bare", compare=False)
    is_question: bool = field(default=False, compare=False)
    glossed: bool = field(default=False, compare=False)  # said with a meaning: "a bat, the animal"
    others: tuple[tuple[str | None, str], ...] = field(default=(), compare=False)  # later (player, object)s


@dataclass(frozen=True)
class _Naming:
    """A place in a clause where a player may be named."""

    player: str
    likeness: float
    before: Words
    words: Words
    after: Words
    could_be_object: bool


def proposal_in(
    text: str, players: Sequence[str], language: Language = ENGLISH, *, framed: bool = False
) -> Proposal:
    """Who proposes what. A player comes without an object only if they said little but their name.

    A `framed` text is known to be an answer: it was typed as one, or followed "my object is".
    """
    first, *later = _answers(clauses(text, language), players, language, framed=framed)
    is_question = text.rstrip(" \n!.\"'”’»").endswith("?")
    if is_question and first.form == "sentence":
        return Proposal(None, None, is_question=True)  # "A knife has wheels?" is a doubt.
    others = tuple((answer.player, answer.object) for answer in later if answer.object)
    glossed = first.glossed or any(
        (language.glosses.meanings | language.glosses.anywhere).occurs_in(language.spelling(aside).split())
        for aside in re.findall(r"\((.*?)\)", text[:MAX_CHARACTERS])
    )
    return replace(first, is_question=is_question, glossed=glossed, others=first.others + others)


def _answers(
    said: list[Words], players: Sequence[str], language: Language, *, framed: bool
) -> list[Proposal]:
    """One answer, or several that ran together, in the order said."""
    for before, name, after in _around_names(said, players, language):
        # A name opens the second answer or else closes the first: "a cup, Anna, a kite, Peter".
        for first, rest in ((before, [name, *after]), ([*before, name], after)):
            answer = _answer(first, players, language, framed=framed)
            if not (answer.player and answer.object):
                continue
            later = _answers(rest, players, language, framed=False)
            is_lone_thing = not later[0].object and is_known_noun(" ".join(name), language)
            if later[0].player not in (None, answer.player) and not is_lone_thing:
                return [answer, *later]
    return [_answer(said, players, language, framed=framed)]


def _around_names(
    said: list[Words], players: Sequence[str], language: Language
) -> list[tuple[list[Words], Words, list[Words]]]:
    """What comes before, as and after each of the first players' names, if two players are named."""
    found, named = [], set()
    for i, clause in enumerate(said):
        for naming in _namings(clause, players, language, anywhere=True):
            if naming.likeness >= SOUNDS_THE_SAME and _stands_apart(naming, language):
                named.add(naming.player)
                found.append(([*said[:i], naming.before], naming.words, [naming.after, *said[i + 1 :]]))
    return found[:2] if len(named) > 1 else []


def _answer(said: list[Words], players: Sequence[str], language: Language, *, framed: bool) -> Proposal:
    readings = [
        reading
        for i, clause in enumerate(said)
        for naming in _namings(clause, players, language)
        if _stands_apart(naming, language)
        and (
            reading := _reading(naming, [*said[:i], *_remainder(naming, language), *said[i + 1 :]], language)
        )
    ]
    # Of equal readings the first is kept, so "Rose, Mark" is Rose's.
    proposal = max(readings, key=lambda reading: reading[0])[1] if readings else None
    proposal = proposal or _proposal(None, said, language, framed=framed)
    name = language.spelling(proposal.object or "")
    is_addressed = not proposal.player and len(said) > 1 and name in map(" ".join, said)  # "Rose, sit down"
    is_no_thing = is_addressed or not is_known_thing(name, language)
    if name and is_no_thing and closest_player(name, players, language)[1] == EXACT:
        return Proposal(proposal.player, None)
    return proposal


def _proposal(player: str | None, said: list[Words], language: Language, *, framed: bool) -> Proposal:
    found = mention_among(said, language, framed=framed)
    if found is None:
        return Proposal(player, None)
    others = tuple((None, language.as_listed(name)) for name in found.others)
    return Proposal(player, language.as_listed(found.name), found.form, glossed=found.glossed, others=others)


def _reading(
    naming: _Naming, rest: list[Words], language: Language
) -> tuple[tuple[float, ...], Proposal] | None:
    """What is proposed if that is the player, after how good a reading it makes."""
    found = _proposal(naming.player, rest, language, framed=True)
    if found.object is None:
        idle = (
            language.around.hesitations
            | language.around.gropings
            | language.around.placeholders
            | language.around.fillers
            | language.around.lead_ins
            | language.grammar.articles
        )
        if any(idle.without_opening(clause) for clause in rest):
            return None
        if naming.could_be_object and naming.likeness < EXACT:
            return None  # "Pita" alone is bread.
    rank = (found.object is not None, not naming.could_be_object, naming.likeness, len(naming.words))
    return rank, found


def _namings(
    clause: Words, players: Sequence[str], language: Language, *, anywhere: bool = False
) -> Iterator[_Naming]:
    longest = max((len(language.spelling(player).split()) for player in players), default=0) + (
        0 if anywhere else SPLIT_NAME_WORDS
    )
    for start in range(len(clause)):
        for end in range(start + 1, min(start + longest, len(clause)) + 1):
            before, words, after = clause[:start], clause[start:end], clause[end:]
            if anywhere or _is_idle(before, language) or _is_idle(after, language):
                player, likeness = closest_player(" ".join(words), players, language)
                if player:
                    yield _Naming(
                        player, likeness, before, words, after, is_known_noun(" ".join(words), language)
                    )


def _is_idle(words: Words, language: Language) -> bool:
    idle = (
        language.around.hesitations
        | language.around.fillers
        | language.names.before
        | language.names.after
        | language.talk.no_objects
    )
    return not idle.without_opening(words)


def _stands_apart(naming: _Naming, language: Language) -> bool:
    """False where the name is part of the object: "a rose", "a red rose", "question mark", "rose bush"."""
    before, words, after = naming.before, naming.words, naming.after
    if before[-1:] in (language.grammar.articles | language.grammar.determiners):
        return False
    # "Anna a knife" is not "Annaa" and "knife".
    if len(words) > 1 and naming.likeness < EXACT and after and words[-1:] in language.grammar.articles:
        return False
    if any(is_known_noun(" ".join(before[i:] + words), language) for i in range(len(before))):
        return False
    if not naming.could_be_object:
        return True
    describing = language.dodges.descriptions | language.dodges.materials | language.grammar.links
    if describing.closing(before) and before[-1:] not in language.names.before:
        return False
    if naming.likeness < EXACT and after and after[:1] not in language.grammar.articles:
        return False
    return not any(is_known_noun(" ".join(words + after[:n]), language) for n in range(1, len(after) + 1))


def _remainder(naming: _Naming, language: Language) -> list[Words]:
    before = naming.before[: len(naming.before) - language.names.before.closing(naming.before)]
    return [words for words in (before, language.names.after.without_opening(naming.after)) if words]
