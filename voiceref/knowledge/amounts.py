"""Cards that compare with an amount or a thing: "Costs more than 50 €", "Lighter than a cat"."""

import re
from collections.abc import Mapping

from msgspec import Struct

from voiceref.knowledge.fit import Fit
from voiceref.knowledge.names import Names
from voiceref.knowledge.things import Things
from voiceref.languages import Language
from voiceref.languages.folding import fold

_TOKEN = re.compile(r"\d+(?:[.,]\d+|\s\d{3}\b)*|[^\W\d_]+|[€$£]")


class Scale(Struct):
    words: str
    measures: dict[str, float]


class Amounts(Struct):
    """The [amounts] of meanings.toml."""

    more: str
    less: str
    within: str
    spare: str
    people: str
    decimal_mark: str
    numbers: dict[str, float]
    scales: dict[str, Scale]

    def fit(self, text: str, light: str, things: Things, names: Names) -> Fit | None:
        """None unless every word is accounted for, with one direction, on one scale."""
        spelling = names.language.spelling
        tokens = [spelling(t) if t.isalpha() else "".join(t.split()) for t in _TOKEN.findall(text)]
        said = f" {' '.join(tokens)} "
        if (holder := _without(said, self.within)) != said:
            length = self._of_thing(
                _span(holder, _without(holder, self.spare, light)), "length", things, names
            )
            return things.below("length", length) if length else None
        directions = _any_of(self.more, self.less).findall(said)  # "Plus léger" holds no "plus" of its own.
        is_more, is_less = (not _phrases(words).isdisjoint(directions) for words in (self.more, self.less))
        if is_more == is_less:
            return None
        named = [name for name, scale in self.scales.items() if _without(said, scale.words) != said]
        fits = {}
        for name in named or self.scales:
            rest = _without(said, self.scales[name].words, self.more, self.less, self.spare, light)
            amount = self._in_figures(rest, self.scales[name], names.language)
            if named and not amount:
                amount = self._of_thing(_span(said, rest), name, things, names)
            if amount:
                fits[name] = things.above(name, amount) if is_more else things.below(name, amount)
        # A bare "over 2 metres" is a size, but "over 2 pounds" may be a price or a weight.
        return next(iter(fits.values())) if len(fits) == 1 else fits.get("size")

    def compares(self, spelt: str) -> bool:
        return _without(f" {spelt} ", self.more, self.less) != f" {spelt} "

    def _of_thing(self, rest: str, scale: str, things: Things, names: Names) -> float | None:
        if rest.strip() in _phrases(self.people):
            return things.typical(scale, things.bits["person"])
        return things.typical(scale, names.listed(rest))

    def _in_figures(self, rest: str, scale: Scale, language: Language) -> float | None:
        measures = _listed(scale.measures)
        units = {measures[word] for word in rest.split() if word in measures}
        number = self._number([word for word in rest.split() if word not in measures], language)
        return number * units.pop() if number and len(units) == 1 else None

    def _number(self, words: list[str], language: Language) -> float | None:
        """1 if there are no words, as in "a kilo"; None if one of them is no number."""
        total = group = 0.0
        values = {**language.numbers.values, **{fold(word): value for word, value in self.numbers.items()}}
        while words:
            length = max((n for n in range(len(words) + 1) if fold(" ".join(words[:n])) in values), default=1)
            word, words = " ".join(words[:length]), words[length:]
            digits = re.sub(rf"[^\d{self.decimal_mark}]", "", word).replace(self.decimal_mark, ".")
            if fold(word) in values:
                value = values[fold(word)]
            elif re.fullmatch(r"\d+(\.\d\d?)?", digits):
                value = float(digits)
            else:
                return None
            if value == 0:
                return None
            if digits or value < 100:
                group += value
            elif value == 100:
                group = (group or 1) * value
            else:
                total, group = total + (group or 1) * value, 0
        return total + group or 1


def _listed(values: Mapping[str, float]) -> dict[str, float]:
    return {name.strip(): value for names, value in values.items() for name in names.split(",")}


def _span(said: str, rest: str) -> str:
    """The words from the first that is left to the last, since a name may hold small ones: "can of beans"."""
    words, left = said.split(), rest.split()
    places = [place for place, word in enumerate(words) if word in left]
    return " ".join(words[places[0] : places[-1] + 1]) if places else ""


def _without(said: str, *lists: str) -> str:
    return _any_of(*lists).sub("", said)


def _any_of(*lists: str) -> re.Pattern[str]:
    """Finds the listed phrases in a text with a space at each end, the longest first."""
    phrases = sorted(_phrases(*lists), key=len, reverse=True)
    return re.compile(rf" ({'|'.join(map(re.escape, phrases))})(?= )")


def _phrases(*lists: str) -> set[str]:
    return {phrase.strip() for words in lists for phrase in words.split(",")}
