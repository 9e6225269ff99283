"""The app as speaker: what it draws, and which objects it would suggest."""

from collections.abc import Sequence
from random import Random

from voiceref.cards import builtin
from voiceref.cards.card import Card
from voiceref.cards.dealer import Dealer
from voiceref.game.moves import Draw
from voiceref.game.state import State
from voiceref.languages import ENGLISH, Language
from voiceref.words import Rulings

_HOSTS_DECK = "host"


class Speaker:
    """It is what `game.family.Decks` describes."""

    def __init__(
        self, deck: Sequence[Card] = (), rulings: Rulings | None = None, language: Language = ENGLISH
    ) -> None:
        """A host's deck stands in for every built-in one."""
        self.language, self._rulings = language, rulings
        self._dealers = {_HOSTS_DECK: Dealer(deck, None, None, language)} if deck else {}

    def warm_up(self, state: State) -> None:
        """Do the slow look-ups before play, which would otherwise delay the first verdict."""
        self._dealer(self._deck(state)).warm_up(_named(state))

    def cards(self, state: State) -> Draw:
        deck, variant = self._deck(state), state.variant
        drawn = self._dealer(deck).draw(
            variant.cards_read,
            seen=state.seen.get(deck, ()),
            first_reversed=variant.first_reversed,
            named=_named(state),
            rng=_chance(state),
        )
        picture = drawn.cards[0].picture if variant.for_children else ""
        return Draw(tuple(card.text for card in drawn.cards), picture, deck, drawn.reshuffled)

    def objects(self, state: State, cards: Sequence[str]) -> list[str]:
        dealer = self._dealer(self._deck(state) if state.deal.cards else "qualifiers")
        if not state.deal.cards:  # Then these were read aloud.
            cards = [card.text if (card := dealer.card_heard(text)) else text for text in cards]
        turned = state.variant.first_reversed
        return dealer.answers(cards[turned:], cards[:turned], _named(state))

    def any_object(self, state: State, cards: Sequence[str], among: int | None = None) -> str | None:
        objects = self.objects(state, cards)[:among]
        return _chance(state).choice(objects) if objects else None

    def card_heard(self, text: str, players: Sequence[str] = ()) -> str | None:
        """The card of the app's own that these words were."""
        decks = dict.fromkeys([*self._dealers.keys() & {_HOSTS_DECK}, "qualifiers"])
        cards = (self._dealer(deck).card_heard(text, players) for deck in decks)
        return next((card.text for card in cards if card), None)

    def _deck(self, state: State) -> str:
        return _HOSTS_DECK if _HOSTS_DECK in self._dealers else state.variant.deck

    def _dealer(self, deck: str) -> Dealer:
        if deck not in self._dealers:
            cards, table = builtin.deck(deck, self.language), builtin.fit_table(self.language)
            self._dealers[deck] = Dealer(cards, table, self._rulings, self.language)
        return self._dealers[deck]


def _named(state: State) -> list[str]:
    return [entry.object for entry in state.named]


def _chance(state: State) -> Random:
    return Random(f"{state.setup.seed} {state.deal.number}")
