"""Drawing cards that can be answered, and finding their answers."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from random import Random

from voiceref.game.card import Card
from voiceref.judging.judge import Heard, Judge
from voiceref.judging.verdicts import Index
from voiceref.knowledge.aloud import CardFinder
from voiceref.knowledge.fit import Fit, FitTable, fit_table
from voiceref.parsing.things import familiarity

ENOUGH_ANSWERS = 3
FAMILIAR_SHARE = 0.5  # of the table's objects: those that come to mind first
MIN_OBVIOUS_RULED_OUT = 0.25  # of the familiar objects that fit the second card, by a reversed first

_index_of, _finder_of = lru_cache(4)(Index), lru_cache(8)(CardFinder)  # Every deck and game shares them.


@dataclass(frozen=True)
class Drawn:
    cards: tuple[Card, ...]
    reshuffled: bool  # Of the cards seen so far, only these still count as seen.


class Dealer:
    """Knows nothing of the game under way, so that undo and resume need not tell it anything."""

    def __init__(self, cards: Sequence[Card], fit: FitTable | None, judge: Judge) -> None:
        self.language, self._judge = judge.language, judge
        self._cards = tuple(cards)
        # With a host's deck the app can still name objects, though it doesn't know what they fit.
        self._table = fit or FitTable(fit_table(self.language).objects, {})
        self._knows_deck = all(card.text in self._table.qualifiers for card in cards)
        self._clashes: dict[str, int] = {}

    def warm_up(self, named: Collection[str] = ()) -> None:
        """Look up now the words that would otherwise delay a draw, as after a resume."""
        self._unnamed((*self._table.names(self._familiar)[:1], *named))

    def draw(
        self,
        count: int,
        *,
        seen: Collection[str],
        first_reversed: bool,
        named: Collection[str],
        rng: Random,
        dealt_last: Sequence[str] = (),
    ) -> Drawn:
        """One card or two; a deck of one gives only that. `seen` holds the texts drawn since a reshuffle."""
        seen, shuffled = set(seen), rng.sample(self._cards, len(self._cards))
        lateness = {text: place for place, text in enumerate(dealt_last, 1)}
        shuffled.sort(key=lambda card: lateness.get(card.text, 0))
        left = [card for card in shuffled if card.text not in seen]
        deck = left + [card for card in shuffled if card.text in seen]  # A leftover card goes first.
        if self._knows_deck:
            # Once the table has named all our answers, a pair that had some is still the best bet.
            for objects in (self._unnamed(named), self._table.everything):
                if cards := self._good_cards(left, count, first_reversed, objects):
                    return Drawn(cards, reshuffled=False)
                if cards := self._good_cards(deck, count, first_reversed, objects):
                    return Drawn(cards, reshuffled=True)
        if (
            count > 1 and not first_reversed
        ):  # A host's card goes with one that shares an answer, if any does.
            shared = set(deck[0].answers)
            deck[1 : len(left)] = sorted(left[1:], key=lambda card: shared.isdisjoint(card.answers))
        cards = tuple(deck[:count])
        return Drawn(cards, reshuffled=len(left) < len(cards))

    def answers(
        self, fitting: Sequence[str], not_fitting: Sequence[str], named: Collection[str]
    ) -> list[str]:
        """Objects that clearly answer these qualifiers and repeat nothing, the most familiar first."""
        fits = [*map(self._table.of, fitting), *(self._table.of(text).reversed() for text in not_fitting)]
        return self.answers_to(fits, named)

    def answers_to(self, fits: Sequence[Fit], named: Collection[str]) -> list[str]:
        """As `answers`, for cards whose fits the caller has found."""
        objects = self._unnamed(named)
        for fit in fits:
            objects &= fit.yes
        names = [name for name in self._table.names(objects) if not self._is_ruled_a_repeat(name, named)]
        return sorted(names, key=self._familiarity.__getitem__, reverse=True)

    def card_heard(self, text: str, players: Sequence[str] = ()) -> Card | None:
        """The card of this deck that a player read aloud, if there is no doubt of it."""
        return self._finder.find(text, players)

    def _good_cards(
        self, deck: Sequence[Card], count: int, first_reversed: bool, objects: int
    ) -> tuple[Card, ...]:
        """The first card or pair with enough answers among these objects, if there is one."""
        fits = [(card, self._table.of(card.text)) for card in deck]
        seconds = [(card, fit) for card, fit in fits if (fit.yes & objects).bit_count() >= ENOUGH_ANSWERS]
        for first, printed in fits:
            fit = printed.reversed() if first_reversed else printed
            answers = fit.yes & objects
            if answers.bit_count() < ENOUGH_ANSWERS:
                continue
            if count == 1:
                return (first,)
            for second, other in seconds:
                if (answers & other.yes).bit_count() < ENOUGH_ANSWERS or fit.is_dull_with(other):
                    continue
                if not first_reversed or self._rules_out_the_obvious(printed, other):
                    return first, second
        return ()

    def _rules_out_the_obvious(self, forbidden: Fit, wanted: Fit) -> bool:
        obvious = wanted.yes & self._familiar
        return (obvious & forbidden.yes).bit_count() >= max(1, MIN_OBVIOUS_RULED_OUT * obvious.bit_count())

    def _unnamed(self, named: Collection[str]) -> int:
        """The objects that the judge would neither call nor question."""
        taken = 0
        for name in named:
            if name not in self._clashes:
                self._clashes[name] = sum(1 << bit for bit in self._index.clashes(name))
            taken |= self._clashes[name]
        return self._table.everything & ~taken

    def _is_ruled_a_repeat(self, name: str, named: Collection[str]) -> bool:
        if not self._judge.rulings.partners(name):
            return False
        return self._judge.find_repeat(Heard(name), [Heard(earlier) for earlier in named]) is not None

    @cached_property
    def _index(self) -> Index:
        return _index_of(self._table.objects, self.language)

    @cached_property
    def _familiarity(self) -> dict[str, float]:
        return {name: familiarity(name, self.language) for name in self._table.objects}

    @cached_property
    def _familiar(self) -> int:
        objects = self._table.objects
        bits = sorted(range(len(objects)), key=lambda bit: self._familiarity[objects[bit]], reverse=True)
        return sum(1 << bit for bit in bits[: round(FAMILIAR_SHARE * len(bits))])

    @cached_property
    def _finder(self) -> CardFinder:
        return _finder_of(self._cards, self.language)
