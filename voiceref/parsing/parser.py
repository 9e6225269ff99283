"""Who proposes what: "Anna, a knife", in either order."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import combinations, pairwise

from voiceref.languages import Language, Words
from voiceref.languages.lexicon import Role
from voiceref.parsing.phrases import Form, Objects
from voiceref.parsing.players import EXACT, SHORTENED, SOUNDS_THE_SAME, Names
from voiceref.parsing.read_backs import ReadBacks
from voiceref.parsing.reader import Reader
from voiceref.parsing.speech import MAX_CHARACTERS, as_written, words_of

SPLIT_NAME_WORDS = 2  # A recogniser may make this many more words of a name: "Pete uh".


@dataclass(frozen=True)
class Parse:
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


class Parser(Reader):
    """Reads what is said in one language, at a table of these players."""

    def __init__(self, language: Language, players: Sequence[str] = ()) -> None:
        super().__init__(language)
        self.players = players
        self._objects, self._names = Objects(language), Names(language)

    def parse(self, text: str, *, framed: bool = False) -> Parse:
        """Who proposes what. A player comes without an object only if they said little but their name.

        A `framed` text is known to be an answer: it was typed as one, or followed "my object is".
        """
        names = self.language.spelling(" ".join(self.players)).split()
        first, *later = self._answers(self._objects.clauses(text, names), framed=framed)
        is_question = text.rstrip(" \n!.\"'”’»").endswith("?")
        if is_question and first.form == "sentence":
            return Parse(None, None, is_question=True)  # "A knife has wheels?" is a doubt.
        others = tuple((answer.player, answer.object) for answer in later if answer.object)
        glossed = first.glossed or any(
            (self.glosses.meanings | self.glosses.anywhere).occurs_in(self.language.spelling(aside).split())
            for aside in re.findall(r"\((.*?)\)", text[:MAX_CHARACTERS])
        )
        return replace(first, is_question=is_question, glossed=glossed, others=first.others + others)

    def which_player(self, text: str) -> str | None:
        """The player whose name this is; None if it is nobody's, or could as well be another's."""
        words = self.language.spelling(text).split()
        spoken = [word for word in words if word not in self.around.hesitations]
        player, _ = self._names.closest_player(" ".join(words), self.players)
        return player or self._names.closest_player(" ".join(spoken), self.players)[0]

    def likeliest_player(self, text: str) -> str | None:
        """As `which_player`, but one of them if the name fits several. Good only for a guess to ask about."""
        ranked = self._names.ranked(self.language.spelling(text), self.players)
        return next((player for likeness, player in ranked if likeness >= SHORTENED), self.which_player(text))

    def declined_as(self, player: str, words: Words) -> str | None:
        """Another player whose name looks like this one's in the case that a verb or a link calls for."""
        name, grammar = self.language.spelling(player), self.grammar
        for before, word in pairwise(words):
            entry = self.language.look_up(before)
            is_verb = entry is not None and entry.roles.startswith(Role.VERB)
            if word == name and (
                before in grammar.links or (is_verb and before not in grammar.sentence_words)
            ):
                others = (other for other in self.players if other != player)
                forms = self.language.name_forms
                return next((other for other in others if name in forms(self.language.spelling(other))), None)
        return None

    def names_alike(self) -> list[tuple[str, str]]:
        """The pairs of players whom a recogniser is likely to confuse."""
        pairs = combinations(self.players, 2)
        return [pair for pair in pairs if self._names.are_confusable(*map(self.language.spelling, pair))]

    def object_in(self, phrase: str) -> str | None:
        """The object, in lower case and without article or hyphens; None for talk that proposes none."""
        found = self._objects.mention_among(self._objects.clauses(phrase), framed=True)
        return self.language.as_listed(found.name) if found else None

    def read_back(self, name: str, text: str) -> str:
        """The name of an object as the referee says and shows it. `text` is what was said."""
        return ReadBacks(self.language).read_back(name, text)

    def wording(self, name: str, text: str) -> str:
        """The words of a text that name this object, as written and with their article; empty if none do."""
        words, length = (
            words_of(text[:MAX_CHARACTERS], self.language),
            len(self.language.spelling(name).split()),
        )
        pointers = self.grammar.articles | self.grammar.determiners
        for start in reversed(range(len(words) - length + 1)):
            span = words[start : start + length]
            if span and self.language.as_listed(" ".join(word.spelt for word in span)) == name:
                has_article = start > 0 and words[start - 1].spelt in pointers and not span[0].opens_clause
                return as_written(words[start - has_article : start + length])
        return ""

    def _answers(self, said: list[Words], *, framed: bool) -> list[Parse]:
        """One answer, or several that ran together, in the order said."""
        for before, name, after in self._around_names(said):
            # A name opens the second answer or else closes the first: "a cup, Anna, a kite, Peter".
            for first, rest in ((before, [name, *after]), ([*before, name], after)):
                answer = self._answer(first, framed=framed)
                if not (answer.player and answer.object):
                    continue
                later = self._answers(rest, framed=False)
                is_lone_thing = not later[0].object and self.language.is_known_noun(" ".join(name))
                if later[0].player not in (None, answer.player) and not is_lone_thing:
                    return [answer, *later]
        return [self._answer(said, framed=framed)]

    def _around_names(self, said: list[Words]) -> list[tuple[list[Words], Words, list[Words]]]:
        """What comes before, as and after each of the first players' names, if two players are named."""
        found, named = [], set()
        for i, clause in enumerate(said):
            for naming in self._namings(clause, anywhere=True):
                if naming.likeness >= SOUNDS_THE_SAME and self._stands_apart(naming):
                    named.add(naming.player)
                    found.append(([*said[:i], naming.before], naming.words, [naming.after, *said[i + 1 :]]))
        return found[:2] if len(named) > 1 else []

    def _answer(self, said: list[Words], *, framed: bool) -> Parse:
        readings = [
            reading
            for i, clause in enumerate(said)
            for naming in self._namings(clause)
            if self._stands_apart(naming)
            and (reading := self._reading(naming, [*said[:i], *self._remainder(naming), *said[i + 1 :]]))
        ]
        # Of equal readings the first is kept, so "Rose, Mark" is Rose's.
        proposal = max(readings, key=lambda reading: reading[0])[1] if readings else None
        proposal = proposal or self._proposal(None, said, framed=framed)
        name = self.language.spelling(proposal.object or "")
        # "Rose, sit down"
        is_addressed = not proposal.player and len(said) > 1 and name in map(" ".join, said)
        is_no_thing = is_addressed or not self.language.is_known_thing(name)
        if name and is_no_thing and self._names.closest_player(name, self.players)[1] == EXACT:
            return Parse(proposal.player, None)
        return proposal

    def _proposal(self, player: str | None, said: list[Words], *, framed: bool) -> Parse:
        found = self._objects.mention_among(said, framed=framed)
        if found is None:
            return Parse(player, None)
        others = tuple((None, self.language.as_listed(name)) for name in found.others)
        name = self.language.as_listed(found.name)
        return Parse(player, name, found.form, glossed=found.glossed, others=others)

    def _reading(self, naming: _Naming, rest: list[Words]) -> tuple[tuple[float, ...], Parse] | None:
        """What is proposed if that is the player, after how good a reading it makes."""
        found = self._proposal(naming.player, rest, framed=True)
        if found.object is None:
            stalling = self.around.hesitations | self.around.gropings | self.around.placeholders
            idle = stalling | self.around.fillers | self.around.lead_ins | self.grammar.articles
            if any(idle.without_opening(clause) for clause in rest):
                return None
            if naming.could_be_object and naming.likeness < EXACT:
                return None  # "Pita" alone is bread.
        elif naming.likeness < SHORTENED and not (
            found.form == "bare" and self.language.is_thing(found.object)
        ):
            return None  # A name that is only near needs a plain answer beside it.
        rank = (found.object is not None, not naming.could_be_object, naming.likeness, len(naming.words))
        return rank, found

    def _namings(self, clause: Words, *, anywhere: bool = False) -> Iterator[_Naming]:
        longest = max((len(self.language.spelling(player).split()) for player in self.players), default=0)
        longest += 0 if anywhere else SPLIT_NAME_WORDS
        for start in range(len(clause)):
            for end in range(start + 1, min(start + longest, len(clause)) + 1):
                before, words, after = clause[:start], clause[start:end], clause[end:]
                if anywhere or self._is_idle(before) or self._is_idle(after):
                    player, likeness = self._names.closest_player(" ".join(words), self.players)
                    if player:
                        could_be_object = self.language.is_known_noun(" ".join(words))
                        yield _Naming(player, likeness, before, words, after, could_be_object)

    def _is_idle(self, words: Words) -> bool:
        beside_names = self.language.names.before | self.language.names.after
        idle = beside_names | self.around.hesitations | self.around.fillers | self.talk.no_objects
        return not idle.without_opening(words)

    def _stands_apart(self, naming: _Naming) -> bool:
        """False where the name is part of the object: "a red rose", "question mark", "rose bush"."""
        before, words, after = naming.before, naming.words, naming.after
        if before[-1:] in self.grammar.articles | self.grammar.determiners:
            return False
        # "Anna a knife" is not "Annaa" and "knife".
        if len(words) > 1 and naming.likeness < EXACT and after and words[-1:] in self.grammar.articles:
            return False
        if any(self.language.is_known_noun(" ".join(before[i:] + words)) for i in range(len(before))):
            return False
        compounds = (" ".join(words + after[:n]) for n in range(1, len(after) + 1))
        if any(map(self._is_compound, compounds)) or self._describes(naming):
            return False
        if words in self.grammar.articles and after and after[:1] not in self.grammar.articles:
            return False  # "An egg", though An plays
        if not naming.could_be_object:
            return True
        describing = self.dodges.descriptions | self.dodges.materials | self.grammar.links
        if describing.closing(before) and before[-1:] not in self.language.names.before:
            return False
        return naming.likeness == EXACT or not after or after[:1] in self.grammar.articles

    def _is_compound(self, name: str) -> bool:
        entry = self.language.look_up(name)
        is_person = entry is not None and entry.name == name and entry.roles == Role.PERSON
        return is_person or self.language.is_known_noun(name)

    def _describes(self, naming: _Naming) -> bool:
        """Whether it follows a noun as its colour, stuff or owner: "mur de pierre", "kot Oli"."""
        before, words = naming.before, naming.words
        if not self.language.describes_after or self._is_idle(before):
            return False
        if before[-1:] in self.grammar.genitives:
            return naming.could_be_object
        name = self.language.spelling(naming.player)
        is_declined = " ".join(words) in self.language.name_forms(name) - {name}
        return (is_declined or words in self.dodges.descriptions) and not self.language.names.before.closing(
            before
        )

    def _remainder(self, naming: _Naming) -> list[Words]:
        before = naming.before[: len(naming.before) - self.language.names.before.closing(naming.before)]
        return [words for words in (before, self.language.names.after.without_opening(naming.after)) if words]
