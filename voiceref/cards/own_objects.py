"""What answers a card, with the host's word before the referee's."""

from collections.abc import Sequence

from voiceref.game.card import Card
from voiceref.knowledge.fit import Fit
from voiceref.knowledge.opinions import Answer, Knowledge
from voiceref.languages.folding import fold


class OwnObjects:
    def __init__(self, deck: Sequence[Card], knowledge: Knowledge) -> None:
        self._knowledge = knowledge
        self._answers = {fold(card.text): set(map(self._key, card.answers)) for card in deck}

    def answer(self, card: str, fit: Fit, name: str, *, is_reversed: bool) -> Answer:
        """An object that the deck lists for the card fits it. Any other goes by what is known, in `fit`."""
        if (listed := self._answers.get(fold(card))) and self._key(name) in listed:
            return Answer.NO if is_reversed else Answer.YES
        return self._knowledge.opinion_on(fit.reversed() if is_reversed else fit, name).answer

    def _key(self, name: str) -> str:
        """A host may list "the zebras" where a player says "zebra"."""
        language = self._knowledge.language
        words = language.spelling(name).split()
        return language.singular(" ".join(words[language.grammar.articles.opening(words) :] or words))
