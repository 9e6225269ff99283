"""The name of an object as the referee says and shows it."""

import re
from collections.abc import Sequence

from voiceref.languages import Language, Words
from voiceref.parsing.nouns import Nouns
from voiceref.parsing.reader import Reader
from voiceref.parsing.speech import Word, words_of


class ReadBacks(Reader):
    """Writes names, in one language."""

    def __init__(self, language: Language) -> None:
        super().__init__(language)
        self._nouns = Nouns(language)

    def read_back(self, name: str, text: str) -> str:
        """A listed name as a book would write it, without swearing or owners. `text` is what was said."""
        spelt = self.language.spelling(name).split()
        if self.language.describes_after and not self.language.is_known_thing(" ".join(spelt)):
            spelt = self._without_asides(tuple(spelt))
        said = self._as_said(spelt, text)
        kept = self._worth_saying(spelt)
        pieces = []
        while kept:
            length, piece = self._from_the_book([spelt[i] for i in kept])
            if said and (not piece or (length == 1 and not said[kept[0]].isalnum())):
                length, piece = 1, said[kept[0]]
            lacks_accents = length == 1 and piece.isascii() and not spelt[kept[0]].isascii()
            pieces.append(spelt[kept[0]] if lacks_accents or not piece else piece)
            kept = kept[length:]
        written = re.sub(r"(?<=[-/]) ", "", " ".join(pieces)).rstrip("-/")
        return self.language.writing.written(written) or name

    def _without_asides(self, words: Words) -> list[str]:
        """Without an owner that follows, its "old", or swearing of several words."""
        plain = self._nouns.without_closing_owner(words)
        if plain != words:
            plain = self.dodges.fond.without_opening(plain)
        return list(self.talk.swearing.removed_from(plain) or words)

    def _worth_saying(self, words: list[str]) -> list[int]:
        """The positions of the words that are neither swearing, nor an owner, nor an owner's "old"."""
        kept: list[int] = []
        owned = False
        for i, word in enumerate(words[:-1]):
            compounds = (" ".join(words[i:end]) for end in range(i + 2, len(words) + 1))
            if any(map(self.language.is_known_thing, compounds)):
                return [*kept, *range(i, len(words))]  # "A Bloody Mary", "a father's day card"
            owner = self.language.writing.possessive(word)
            is_person = owner in self.language.listed("names") or owner in self.dodges.owners
            if owner != word and is_person and not self.grammar.links.occurs_in(words[:i]):
                kept, owned = [], True
            elif word not in self.talk.swearing and not (owned and word in self.dodges.fond):
                kept.append(i)
        return [*kept, len(words) - 1] if words else []

    def _from_the_book(self, words: list[str]) -> tuple[int, str]:
        """How many words the longest opening has that the lists or the lexicon write specially, and how."""
        for length in range(len(words), 0, -1):
            name = " ".join(words[:length])
            if written := self.language.proper_names.get(name):
                return length, written
            entry = self.language.look_up(name)
            # WordNet knows some everyday things only as people or places: a wellington.
            if entry and self.language.spelling(entry.written) == name and (length > 1 or entry.senses):
                return length, entry.written
        return 1, ""

    def _as_said(self, spelt: list[str], text: str) -> list[str]:
        """Each word as the text has it, with the hyphen or stop that follows; empty if they are not there."""
        words = words_of(text.lower() if text.isupper() else text, self.language)
        spans = (words[i : i + len(spelt)] for i in reversed(range(len(words))))
        span = next((span for span in spans if [word.spelt for word in span] == spelt), ())
        return [self._written(word, span[i + 1 :]) for i, word in enumerate(span)]

    def _written(self, word: Word, following: Sequence[Word]) -> str:
        written = word.source[word.start : word.end]
        opens_title = bool(following) and word.source[following[0].start].isupper()
        is_name = word.spelt in self.language.listed("names")
        if word.opens_clause and written[1:].islower() and not opens_title and not is_name:
            written = written.lower()
        gap = word.source[word.end : following[0].start].strip() if following else ""
        is_kept = gap in ("-", "/", "'", "’") or (gap == "." and word.spelt in self.language.writing.titles)
        return written + gap if is_kept else written
