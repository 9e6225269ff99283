"""Whether anyone is playing. An object needs no bell in Kalifiko, so only the run of the talk can tell."""

from dataclasses import dataclass, replace

from voiceref.game.proposal import Proposal

# All in remarks: utterances that are no part of play.
PATIENCE = 8  # that one sign of play is good for
MOST_PATIENCE = 3 * PATIENCE
SOON = 4  # Fewer than this may come between a cue and what answers it.


@dataclass(frozen=True)
class Attention:
    patience: int = PATIENCE
    cue: int = SOON  # what is left of "just after an object fell due"
    held: Proposal | None = None  # unlisted, unless it soon draws a ring and a card
    held_for: int = 0
    is_after_qualifier: bool = False  # nothing has been said since

    @property
    def is_playing(self) -> bool:
        return self.patience > 0

    @property
    def is_sure(self) -> bool:
        """Whether talk has left a whole sign of play unspent. Chatter and a glass can give one by chance."""
        return self.patience >= PATIENCE

    def after_remark(self, thing: Proposal | None = None) -> "Attention":
        held_for = SOON if thing else max(0, self.held_for - 1)
        held = (thing or self.held) if held_for else None
        return Attention(max(0, self.patience - 1), max(0, self.cue - 1), held, held_for)

    def after_play(self) -> "Attention":
        """A card, a vote, or an object that is surely meant as one."""
        return Attention(min(MOST_PATIENCE, self.patience + PATIENCE))

    def after_object(self) -> "Attention":
        """If it is a repeat, another is due."""
        return Attention(self.patience)

    def after_qualifier(self, is_card: bool) -> "Attention":
        """Talk after a stray ring is no sign of play, and no cue for an object."""
        after = self.after_play() if is_card else Attention(self.after_remark().patience, cue=0)
        return replace(after, is_after_qualifier=True)
