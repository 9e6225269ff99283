"""What the referee knows besides the game: its language and decks, and the rulings of earlier games."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from voiceref.dialogue.speaker import AppSpeaker
from voiceref.game.card import Card
from voiceref.game.proposal import Likeness, Novelty, Proposal
from voiceref.game.records import Named
from voiceref.game.setup import Setup
from voiceref.judging.judge import Heard, Judge
from voiceref.judging.rulings import Rulings
from voiceref.judging.verdicts import Verdict
from voiceref.languages import Language, find_language


@dataclass(frozen=True)
class Referee:
    speaker: AppSpeaker
    # How sure a second hearing made a named object, by that object and its confidence in the list.
    reheard: dict[tuple[str, float], float] = field(default_factory=dict, compare=False)

    @property
    def rulings(self) -> Rulings:
        return self.speaker.judge.rulings

    @property
    def language(self) -> Language:
        return self.speaker.language

    def judge(self, thing: Heard, player: str | None, named: Sequence[Named]) -> Proposal:
        """The thing as a proposal: new, doubtful or a repeat of one that is named."""
        earlier = [self._as_heard(entry) for entry in named]
        novelty, likeness = Novelty.NEW, None
        if repeat := self.speaker.judge.find_repeat(thing, earlier):
            novelty = Novelty.REPEAT if repeat.verdict is Verdict.SAME else Novelty.DOUBTFUL
            entry = named[repeat.index]
            likeness = Likeness(entry.object, entry.round, repeat.reason.value, repeat.rememberable)
        return Proposal(thing.name, player, novelty, likeness, round(thing.confidence, 3), thing.alternatives)

    def _as_heard(self, entry: Named) -> Heard:
        confidence = self.reheard.get((entry.object, entry.confidence), entry.confidence)
        return Heard(entry.object, confidence, entry.alternatives, entry.wording)


def referee_for(setup: Setup, deck: Sequence[Card] = ()) -> Referee:
    """A referee in the game's language, with the table's stored rulings. Raises Problem."""
    rulings = Rulings.load(find_language(setup.language))
    return Referee(AppSpeaker(Judge(rulings.language, rulings), deck))
