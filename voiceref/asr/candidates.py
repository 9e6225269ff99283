"""Answers that an engine did not think of, and that are worth scoring outright.

They are each player's name, and the things that sound most like what it heard: from those that fit the
cards, and from all that the language lists. What has been named plays no part.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from rapidfuzz.distance import Levenshtein

from voiceref.asr.heard import Expectation, Hypothesis
from voiceref.asr.nouns import fitting_nouns, nouns_of
from voiceref.languages import Language

MOST_TRIED = 8  # things from each list


@dataclass(frozen=True)
class _Shape:
    """A text, cut around the words that stand where a thing would."""

    before: str
    words: str  # with their article
    after: str
    thing: str  # as the parser found it; else all the words


class Candidates:
    def __init__(self, found: Sequence[Hypothesis], expectation: Expectation) -> None:
        """`found` is best first, and not empty."""
        self._expectation, self._language = expectation, expectation.language
        self._found = {self._language.spelling(each.text) for each in found}
        shapes = [(shape, each.confidence) for each in found if (shape := _shape(each, expectation))]
        self._best = shapes[0][0] if shapes else _Shape("", "", "", "")
        self._heard: dict[str, float] = defaultdict(float)
        for shape, chance in shapes:
            self._heard[shape.thing] += chance

    def alike(self, likeliest_player: str | None) -> list[str]:
        """Each name alone and with the words heard; and things like those words, in their place."""
        expectation, words = self._expectation, self._best.words
        lists = fitting_nouns(expectation.favoured, self._language), nouns_of(self._language)
        things = [thing for nouns in lists for thing in nouns.like(self._heard, MOST_TRIED)]
        players = expectation.players if expectation.wants == "answer" else ()
        named = (f"{player}, {words[0].lower()}{words[1:]}" for player in players if words)
        return self._new([*players, *named, *self._with(things, likeliest_player)])

    def seconded(self, chances: Mapping[str, float], likeliest_player: str | None) -> list[str]:
        """Another engine's likeliest things, in the place of the words heard."""
        things: dict[str, float] = defaultdict(float)
        for text, chance in chances.items():
            if thing := self._expectation.parser.parse(text).object:
                things[thing] += chance
        weights = nouns_of(self._language).weights
        listed = things.keys() & weights.keys()
        best = sorted(listed, key=lambda thing: (-things[thing] * weights[thing], thing))[:MOST_TRIED]
        fitting = self._expectation.favoured.intersection(things)
        return self._new(self._with([*best, *sorted(fitting)], likeliest_player))

    def _with(self, things: Iterable[str], player: str | None) -> list[str]:
        best = self._best
        said = [_as_said(thing, best, self._language) for thing in things]
        # The engine's chance for a text counts its capitals too.
        cased = (words[0].upper() + words[1:] if best.words[:1].isupper() else words for words in said)
        texts = [f"{best.before}{words}{best.after}" for words in cased]
        if player and player not in best.before + best.after:
            texts += (f"{player}, {words}" for words in said)
        return texts

    def _new(self, texts: Iterable[str]) -> list[str]:
        spelt = {self._language.spelling(text): text for text in texts}
        return [text for spelling, text in spelt.items() if spelling not in self._found]


def _shape(hypothesis: Hypothesis, expectation: Expectation) -> _Shape | None:
    """None if it is only a name."""
    said, spelling = hypothesis.proposed(expectation.parser), expectation.language.spelling
    text = hypothesis.text.strip("- ")
    if said.player:
        text = re.sub(rf"^({re.escape(said.player)}) ", r"\1, ", text)
    clauses = [
        clause
        for clause in re.finditer(r"\w[^,.]*", text)
        if not (said.player and expectation.parser.which_player(clause[0]))
    ]
    if not clauses:
        return None
    holding = (each for each in clauses if said.object and spelling(said.object) in spelling(each[0]))
    clause = next(holding, clauses[-1])
    return _Shape(text[: clause.start()], clause[0], text[clause.end() :], said.object or spelling(clause[0]))


def _as_said(thing: str, heard: _Shape, language: Language) -> str:
    """With an article if the words heard have one, or may have swallowed one."""
    written = language.writing.written(thing)
    words, usual = language.spelling(heard.words), language.with_article(written)
    article = words.partition(" ")[0]
    if " " in words and (article,) in language.grammar.articles:
        is_usual = usual[0] == article[0] or len(article) == 1
        return usual if is_usual else f"{article} {written}"
    return min(written, usual, key=lambda form: Levenshtein.distance(form.replace(" ", ""), words))
