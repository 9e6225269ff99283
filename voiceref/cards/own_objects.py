"""The objects of a host's deck, and which of them answer a card."""

from collections.abc import Sequence

from voiceref.game.card import Card
from voiceref.knowledge.fit import Fit
from voiceref.knowledge.opinions import Answer, Knowledge
from voiceref.languages.folding import fold


class OwnObjects:
    def __init__(self, deck: Sequence[Card], objects: Sequence[str], knowledge: Knowledge) -> None:
        self._objects, self._knowledge = objects, knowledge
        self._answers = {fold(card.text): set(map(fold, card.answers)) for card in deck}

    def is_answer(self, card: str, name: str) -> bool:
        return fold(name) in self._answers.get(fold(card), ())

    def answering(self, cards: Sequence[str], fits: Sequence[Fit], *, first_reversed: bool) -> list[str]:
        """Those that clearly do. The host's word comes before what is known of each card, in `fits`."""
        names = list(self._objects)
        for place, (card, fit) in enumerate(zip(cards, fits, strict=True)):
            wanted = Answer.NO if first_reversed and place == 0 else Answer.YES
            names = [name for name in names if self._answer(card, fit, name) is wanted]
        return names

    def _answer(self, card: str, fit: Fit, name: str) -> Answer:
        return Answer.YES if self.is_answer(card, name) else self._knowledge.opinion_on(fit, name).answer
