"""What can cost a card. A penalty rests on the app's word alone, so each of its parts needs evidence."""

from collections.abc import Sequence
from dataclasses import replace

from voiceref.game.proposal import Evidence, Novelty, Proposal
from voiceref.game.records import Named


def may_penalise(proposal: Proposal, named: Sequence[Named]) -> bool:
    """Whether a penalty may be given unasked: the repeat is certain, and both objects were played."""
    earlier = proposal.likeness.earlier if proposal.likeness else proposal.object
    both_were_played = proposal.evidence is not Evidence.OVERHEARD and not was_only_overheard(earlier, named)
    return proposal.novelty is Novelty.REPEAT and both_were_played


def weighed(proposal: Proposal, named: Sequence[Named]) -> Proposal:
    """A repeat that may not be penalised unasked is a doubtful one."""
    if proposal.novelty is Novelty.REPEAT and not may_penalise(proposal, named):
        return replace(proposal, novelty=Novelty.DOUBTFUL)
    return proposal


def was_only_overheard(name: str | None, named: Sequence[Named]) -> bool:
    return {entry.evidence for entry in named if entry.object == name} == {Evidence.OVERHEARD}
