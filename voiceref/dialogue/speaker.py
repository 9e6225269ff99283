"""The app as speaker: what it draws, and which objects it would suggest."""

from collections.abc import Iterable, Sequence
from functools import cached_property, lru_cache
from random import Random

from voiceref.cards import builtin
from voiceref.cards.dealer import Dealer
from voiceref.cards.own_objects import OwnObjects
from voiceref.game.card import Card
from voiceref.game.hands import Shuffle
from voiceref.game.moves import Draw
from voiceref.game.state import State
from voiceref.judging.judge import Heard, Judge
from voiceref.knowledge.fit import Fit, fit_table
from voiceref.knowledge.opinions import Answer, Knowledge, knowledge

_HOSTS_DECK = "host"


class AppSpeaker:
    def __init__(self, judge: Judge, deck: Sequence[Card] = ()) -> None:
        """A host's deck stands in for every built-in one."""
        self.judge, self.language, self._hosts_deck = judge, judge.language, deck
        self._dealers = {_HOSTS_DECK: Dealer(deck, None, judge)} if deck else {}
        self._fits: dict[str, Fit] = {}
        self._hinted: set[tuple[tuple[str, ...], str]] = set()  # each hint given, with its cards

    @property
    def knowledge(self) -> Knowledge:
        return knowledge(self.language)

    @cached_property
    def _own(self) -> OwnObjects:
        return OwnObjects(self._hosts_deck, self.knowledge)

    def warm_up(self, state: State) -> None:
        """Do the slow look-ups before play, which would otherwise delay the first verdict."""
        self.judge.warm_up(_named(state))
        self._dealer(self._deck(state)).warm_up(_named(state))
        self.card_heard(self.language.writing.sample)
        self.knowledge.warm_up()
        if self._hosts_deck or (state.variant.governed and state.setup.speaker == "app"):
            self.knowledge.meanings.warm_up()

    def hand_cards(self, state: State) -> Shuffle:
        """The deck that hands are dealt from."""
        own = not state.variant.hand_deck and self._hosts_deck
        cards = own or builtin.deck(state.variant.hand_deck or state.variant.deck, self.language)
        return Shuffle(tuple(card.text for card in cards))

    def cards(self, state: State) -> Draw:
        deck, variant = self._deck(state), state.variant
        drawn = self._dealer(deck).draw(
            variant.cards_read,
            seen=state.seen.get(deck, ()),
            first_reversed=variant.first_reversed,
            named=_named(state),
            rng=_chance(state),
            dealt_last=state.setup.dealt_last,
        )
        picture = drawn.cards[0].picture if variant.for_children else ""
        return Draw(tuple(card.text for card in drawn.cards), picture, deck, drawn.reshuffled)

    def objects(self, state: State, cards: Sequence[str]) -> list[str]:
        """The unnamed objects that answer cards in any wording, the most familiar first; none if in doubt."""
        if state.setup.objects:
            named = [Heard(name) for name in _named(state)]
            return [n for n in self._own_answers(state, cards) if not self.judge.find_repeat(Heard(n), named)]
        labelled = fit_table(self.language).qualifiers  # surer than what follows from rules
        fits = _as_played(state, [labelled.get(text) or self._fit(text) for text in cards])
        dealer = self._dealer(self._deck(state) if state.deal.cards else "qualifiers")
        return dealer.answers_to(fits, _named(state))

    def fitting(self, state: State) -> tuple[str, ...]:
        """The objects that answer the cards in play, as far as it knows them, the commonest first.

        Named or not, so that hearing owes nothing to the list.
        """
        return self._objects_of(state, self._known_fits(state))

    def possible(self, state: State) -> tuple[str, ...]:
        """Those, and the objects that are arguable. None if it knows no card in play."""
        return self._objects_of(state, tuple(Fit(~fit.no) for fit in self._known_fits(state)))

    def _known_fits(self, state: State) -> tuple[Fit, ...]:
        fits = _as_played(state, [self._fit(text) for text in state.shown.cards])
        return tuple(fit for fit in fits if fit.yes)

    def _objects_of(self, state: State, fits: tuple[Fit, ...]) -> tuple[str, ...]:
        own = self._own_answers(state, state.shown.cards) if state.shown.cards else []
        return tuple(dict.fromkeys([*own, *(_fitting(self.knowledge, fits) if fits else ())]))

    def answer(self, card: str, name: str, *, is_reversed: bool) -> Answer:
        """Whether an object meets a card. What the host's deck lists for the card fits it."""
        return self._own.answer(card, self._fit(card), name, is_reversed=is_reversed)

    def suggestions(self, state: State, cards: Sequence[str], familiar: int | None = None) -> list[str]:
        """`objects` in the order in which to offer them: so many `familiar` ones first, in any order."""
        objects = self.objects(state, cards)
        first = objects[:familiar]
        return [*_chance(state).sample(first, len(first)), *objects[len(first) :]]

    def new_hint(self, state: State, hints: Iterable[str]) -> str | None:
        """The first that has not been given for these cards, which it now has."""
        cards = state.shown.cards
        hint = next((hint for hint in hints if (cards, hint) not in self._hinted), None)
        self._hinted |= {(cards, hint)} if hint else set()
        return hint

    def card_heard(self, text: str, players: Sequence[str] = ()) -> str | None:
        """The card of the app's own that these words were."""
        decks = dict.fromkeys([*self._dealers.keys() & {_HOSTS_DECK}, "qualifiers"])
        cards = (self._dealer(deck).card_heard(text, players) for deck in decks)
        return next((card.text for card in cards if card), None)

    def hosts_card(self, text: str) -> str | None:
        """The card of the host's deck that these words were."""
        card = self._dealers[_HOSTS_DECK].card_heard(text) if self._hosts_deck else None
        return card.text if card else None

    def _own_answers(self, state: State, cards: Sequence[str]) -> list[str]:
        names = list(state.setup.objects)
        for place, text in enumerate(cards if names else ()):
            card, is_reversed = self.card_heard(text) or text, state.variant.first_reversed and place == 0
            names = [name for name in names if self.answer(card, name, is_reversed=is_reversed) is Answer.YES]
        return names

    def _fit(self, text: str) -> Fit:
        """Of a card as it was printed, or as it was heard."""
        if text not in self._fits:
            heard = None if text in self.knowledge.cards else self._dealer("qualifiers").card_heard(text)
            self._fits[text] = self.knowledge.fit(heard.text if heard else text) or Fit()
        return self._fits[text]

    def _deck(self, state: State) -> str:
        return _HOSTS_DECK if _HOSTS_DECK in self._dealers else state.variant.deck

    def _dealer(self, deck: str) -> Dealer:
        if deck not in self._dealers:
            cards, table = builtin.deck(deck, self.language), fit_table(self.language)
            self._dealers[deck] = Dealer(cards, table, self.judge)
        return self._dealers[deck]


@lru_cache(maxsize=2)
def _fitting(known: Knowledge, fits: tuple[Fit, ...]) -> list[str]:
    """The table asks again at every tick."""
    return known.fitting(fits)


def _as_played(state: State, fits: list[Fit]) -> list[Fit]:
    return [fits[0].reversed(), *fits[1:]] if fits and state.variant.first_reversed else fits


def _named(state: State) -> list[str]:
    return [entry.object for entry in state.named]


def _chance(state: State) -> Random:
    return Random(f"{state.setup.seed} {state.deal.number}")
