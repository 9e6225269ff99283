"""One guess at what was said. It is parsed once, and carries the result from the ear to the rules."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from voiceref.languages import Language
from voiceref.words.proposals import Proposal, proposal_in


@dataclass(frozen=True)
class Hypothesis:
    text: str
    confidence: float  # 0..1: the chance that what it means (its object, if it names one) was said
    proposal: Proposal | None = field(default=None, compare=False, repr=False)

    def proposed(self, players: Sequence[str], language: Language) -> Proposal:
        """Who proposes what in it; the text is parsed only if that was not done before."""
        return self.proposal or proposal_in(self.text, players, language)

    def parsed(self, players: Sequence[str], language: Language) -> "Hypothesis":
        """Itself, carrying its proposal."""
        return replace(self, proposal=self.proposed(players, language))
