"""A language as a value: its files, read when first needed, and the grammar that it may override."""

import re
import tomllib
import unicodedata
from collections.abc import Iterable, Sequence
from functools import cache, cached_property, lru_cache
from pathlib import Path
from typing import Any, TypeVar

import msgspec

from voiceref.languages import vocabulary, wording
from voiceref.languages.folding import fold, joined
from voiceref.languages.lexicon import Entry, Lexicon, Role
from voiceref.languages.numbers import Numbers, with_plain_digits
from voiceref.languages.phrases import Adjectives, Phrases, Rewrites

THING_LISTS = ("things", "same", "close", "kinds", "apart", "mass", "plurals", "proper")


_PACKAGE = Path(__file__).parents[1]
_DECKS = _PACKAGE / "decks" if (_PACKAGE / "decks").is_dir() else _PACKAGE.parent / "decks"  # wheel, checkout

T = TypeVar("T")


def from_file(shape: type[T], name: str, section: str = "") -> "cached_property[T]":
    """An attribute of a language that holds one of its files, or a section of one."""
    return cached_property(lambda language: language.load(shape, language.folder / name, section))


@cache
def _toml(path: Path) -> dict[str, Any]:
    return tomllib.loads(path.read_text(encoding="utf-8"))


class Language:
    """One of these exists for each language, and lives as long as the process."""

    heard = from_file(wording.HeardWording, "heard.toml")
    spoken = from_file(wording.SpokenWording, "spoken.toml")
    requests = from_file(wording.RequestWording, "requests.toml")
    rulebook = from_file(wording.Rulebook, "rulebook.toml")
    ear = from_file(wording.EarWording, "ear.toml")
    voices = from_file(wording.VoiceNames, "voice.toml")

    around = from_file(vocabulary.AroundWords, "words.toml", "around")
    glosses = from_file(vocabulary.GlossWords, "words.toml", "glosses")
    sentences = from_file(vocabulary.SentenceWords, "words.toml", "sentences")
    names = from_file(vocabulary.NameWords, "words.toml", "names")
    grammar = from_file(vocabulary.GrammarWords, "words.toml", "grammar")
    talk = from_file(vocabulary.TalkWords, "words.toml", "talk")
    cards = from_file(vocabulary.CardWords, "words.toml", "cards")
    dodges = from_file(vocabulary.DodgeWords, "words.toml", "dodges")
    writing = from_file(vocabulary.Writing, "words.toml", "writing")

    screen_labels = from_file(dict[str, Any], "screen.toml")
    phone_labels = from_file(dict[str, Any], "phones.toml")
    terminal_labels = from_file(dict[str, str], "terminal.toml")
    guide = from_file(dict[str, Any], "guide.toml")

    def __init__(self, folder: Path, decks: Path = _DECKS) -> None:
        self.folder, self.code, self.decks = folder, folder.name, decks / folder.name

    def load(self, shape: type[T], path: Path, section: str = "") -> T:
        """A TOML file in this language, or a section of it, in that shape."""
        table = _toml(path)[section] if section else _toml(path)
        return msgspec.convert(table, shape, str_keys=True, dec_hook=self._decoded)

    def _decoded(self, kind: type, value: Any) -> object:
        if kind is Rewrites:
            return Rewrites(value)
        if kind not in (Phrases, Adjectives):
            return re.compile(value, re.VERBOSE)
        listed = [self.spelling(phrase) for phrase in value.split(",")]
        if kind is Adjectives:
            listed += [form for adjective in listed if adjective for form in self.adjective_forms(adjective)]
        return kind(form for phrase in listed for form in self.phrase_forms(phrase))

    @cached_property
    def numbers(self) -> Numbers:
        return Numbers(self.writing.number_locale)

    @cache
    def lines(self, name: str, respelt: bool = False) -> list[list[str]]:
        """The names on each line of a word list, which stores them as `spelling` gives them."""
        text = "\n".join(self.proper_names) if name == "proper" else self._list(name)
        text = self.respelt(text) if respelt else text
        return [re.split("[,:] ", line) for line in text.splitlines()]

    def _list(self, name: str) -> str:
        lines = (self.folder / "lists" / f"{name}.txt").read_text(encoding="utf-8").splitlines()
        return "\n".join(line for line in lines if line and not line.startswith("#"))

    @cached_property
    def proper_names(self) -> dict[str, str]:
        """How each product, character or borrowed word is written, by its `spelling`."""
        return {self.spelling(name): name for name in re.split(", |\n", self._list("proper")) if name}

    @cache
    def written(self, *names: str) -> frozenset[str]:
        """Every name in these word lists, as it is spaced there."""
        return frozenset(item for name in names for line in self.lines(name) for item in line)

    @cache
    def listed(self, *names: str) -> frozenset[str]:
        """Every name in these word lists, without its spaces."""
        return frozenset(map(joined, self.written(*names)))

    def is_listed(self, name: str) -> bool:
        """Whether any list of things holds the name."""
        return joined(name) in self.listed(*THING_LISTS)

    @cached_property
    def _lexicon(self) -> Lexicon:
        return Lexicon(self.folder / "lists" / "lexicon.tsv.gz")

    @lru_cache(maxsize=16384)
    def look_up(self, name: str) -> Entry | None:
        return self._lexicon.look_up(name)

    def pronounced(self, name: str) -> str:
        """The phonemes of a name, or nothing if one of its words is not in the lexicon."""
        if (whole := self.look_up(name)) and whole.sound:
            return whole.sound
        sounds = [entry.sound if (entry := self.look_up(word)) else "" for word in name.split()]
        return "".join(sounds) if all(sounds) else ""

    def singular(self, name: str) -> str:
        """Every word of a name in its dictionary form, since "dog's bowls" is "dog bowl"."""
        return " ".join(map(self.dictionary_form, name.split()))

    def is_thing(self, name: str) -> bool:
        """Whether this names something that one could point at."""
        name = self.spelling(name)
        return self.is_known_thing(name) or self.is_known_thing(self.head(name))

    def is_known_thing(self, name: str) -> bool:
        """Whether a folded name is, as a whole, in the lexicon as a thing."""
        return self._is_known(name, Role.THING)

    def is_known_noun(self, name: str) -> bool:
        return self._is_known(name, Role.THING + Role.NOUN + Role.IDEA)

    @lru_cache(maxsize=8192)
    def _is_known(self, name: str, roles: str) -> bool:
        *first, last = name.split() or [""]
        for form in (name, " ".join((*first, self.dictionary_form(last))), self.base_form(name)):
            entry = self.look_up(form)
            if form in self.listed("names"):
                return False
            if (self.is_listed(form) or (entry and set(roles) & set(entry.roles))) and not self._is_accident(
                form
            ):
                return True
        return False

    def _is_accident(self, name: str) -> bool:
        """Spaces may be missing or added, but "a corn" is no acorn."""
        words, entry = name.split(), self.look_up(name)
        small = (
            self.grammar.articles | self.grammar.sentence_words | self.grammar.links | self.around.hesitations
        )
        if len(words) < 2 or name in self.written(*THING_LISTS):
            return False
        if entry and entry.name == name:
            return words[0] in self.grammar.articles  # "A-bomb"
        # "See-saw" and "i pad" are no accidents, but "was her" is.
        allowed = self.is_listed(name) and words[0] not in (self.grammar.articles | self.around.hesitations)
        return sum(word in small for word in words) > allowed

    def is_cry(self, word: str) -> bool:
        return bool(self.talk.cries.fullmatch(word)) and not self.is_listed(word)

    # Grammar. These defaults suit a language with no articles or endings, whose accents tell words apart.

    describes_after = False  # Whether an adjective or an owner may follow its noun.

    def separated(self, text: str) -> str:
        """The text as it is cut into words. Every letter keeps its position."""
        return text

    def spelling(self, text: str) -> str:
        """The form by which words are told apart: in lower case, singly spaced, without punctuation."""
        return " ".join(re.findall(r"[^\W_]+", unicodedata.normalize("NFKC", text).lower()))

    def respelt(self, text: str) -> str:
        """Text as `spelling` gives it, in one form for all the ways of writing the same spoken words."""
        text = self.writing.shorthand(with_plain_digits(text))
        return self.writing.regional(re.sub("[0-9]{1,6}", lambda found: self.in_words(found[0]), text))

    def in_words(self, digits: str) -> str:
        """A number as it is said in a name."""
        return self.spelling(self.numbers.spelt(int(digits)))

    def adjective_forms(self, masculine: str) -> Iterable[str]:
        """The other genders, numbers and cases of an adjective."""
        return ()

    def phrase_forms(self, phrase: str) -> Iterable[str]:
        """A listed wording, and whatever it becomes beside other words."""
        return (phrase,)

    def word_parts(self, word: str) -> list[str]:
        """The words that one written word stands for in a command."""
        spelt = self.spelling(word)
        return self.heard.contractions.get(spelt, spelt).split()

    def sound_key(self, text: str) -> str:
        """A rough key, shared by most spellings of one sound."""
        return joined(fold(text))

    def dictionary_form(self, word: str) -> str:
        return word

    def stemmed(self, word: str) -> str:
        """The dictionary form, or a guess at one for a word that the lexicon lacks."""
        return self.dictionary_form(word)

    def is_plural(self, noun: str) -> bool:
        return False

    def is_homograph(self, word: str) -> bool:
        """Whether a word that looks like a form of another is also a noun of its own."""
        return False

    def gender(self, noun: str) -> str:
        """Of a dictionary form: "m", "f", "n", "p" for one that is only plural, or nothing."""
        return ""

    def head(self, name: str) -> str:
        """The word of a name that says what sort of thing it is."""
        return name.partition(" ")[0]

    def is_kind_of_head(self, name: str) -> bool:
        """Whether a compound is a kind of its `head`, as far as its form shows."""
        return True

    def is_content(self, words: Sequence[str]) -> bool:
        """Whether these words, after a helping such as "a glass of", say what it holds."""
        return True

    def base_form(self, name: str) -> str:
        """A whole name in the number and case in which it is listed."""
        return name

    def in_usual_order(self, name: str) -> str:
        """One order for the words of a name, where several mean the same."""
        return name

    def name_forms(self, name: str) -> frozenset[str]:
        """A person's name in every case."""
        return frozenset((name,))

    def as_listed(self, name: str) -> str:
        """A name as `spelling` gives it, in the form that the list of named objects holds."""
        return name

    def with_article(self, name: str) -> str:
        """The name as it is offered at a table."""
        return name
