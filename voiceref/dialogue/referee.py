"""What the referee knows besides the game: its language and decks, and the rulings of earlier games."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any

from voiceref.dialogue.speaker import Speaker
from voiceref.game.card import Card
from voiceref.game.proposal import Likeness, Novelty, Proposal
from voiceref.game.setup import Setup
from voiceref.game.state import Named
from voiceref.languages import Language, find_language
from voiceref.words import Heard, Rulings, Verdict, find_repeat


@dataclass(frozen=True)
class Referee:
    speaker: Speaker = field(default_factory=Speaker)
    rulings: Rulings = field(default_factory=Rulings)

    @property
    def language(self) -> Language:
        return self.speaker.language

    def judge(self, thing: Heard, player: str | None, named: Sequence[Named]) -> Proposal:
        """The thing as a proposal: new, doubtful or a repeat of one that is named."""
        earlier = [Heard(entry.object, entry.confidence, entry.alternatives) for entry in named]
        novelty, likeness = Novelty.NEW, None
        if repeat := find_repeat(thing, earlier, self.rulings, self.language):
            novelty = Novelty.REPEAT if repeat.verdict is Verdict.SAME else Novelty.DOUBTFUL
            entry = named[repeat.index]
            likeness = Likeness(entry.object, entry.round, repeat.reason.value, repeat.rememberable)
        return Proposal(thing.name, player, novelty, likeness, round(thing.confidence, 3), thing.alternatives)


def thing_in(utterance: Any, object_of: Callable[[str], str | None]) -> Heard | None:
    """The object of the best of an utterance's `readings`, with its rivals from the others."""
    return Heard.from_readings(
        (object_of(reading.text), reading.confidence) for reading in utterance.readings
    )


def referee_for(setup: Setup, deck: Sequence[Card] = ()) -> Referee:
    """A referee in the game's language, with the table's stored rulings. Raises Problem."""
    rulings = Rulings.load(find_language(setup.language))
    return Referee(Speaker(deck, rulings, rulings.language), rulings)
