"""The talk of a game in which only commands mean anything. A family overrides what differs."""

from dataclasses import dataclass, replace

from voiceref.dialogue.speaker import AppSpeaker
from voiceref.dialogue.utterance import ParsedUtterance
from voiceref.game import moves as m
from voiceref.game.proposal import Proposal
from voiceref.game.records import Turn
from voiceref.game.state import State

MISHEARD = 0.6  # How alike in spelling a word and its mishearing are.


@dataclass(frozen=True)
class Talk:
    state: State

    def understand(self, said: ParsedUtterance) -> m.Move | None:
        """Speech that is no command and no reply."""
        return None

    def rings(self, said: ParsedUtterance) -> bool:
        """Whether, with no bell, these words that open with a player's name are that player's ring."""
        return False

    def is_a_play(self, said: ParsedUtterance) -> bool:
        """Whether these typed words, which open with a player's name, are that player's card."""
        return False

    def early_answer(self, said: ParsedUtterance) -> Proposal | None:
        """What words that made no move would answer, if a ring followed at once."""
        return None

    def written(self, said: ParsedUtterance, player: str | None) -> m.Move | None:
        """Text from a box meant for answers."""
        return None

    def corrected(self, said: ParsedUtterance, player: str | None) -> m.Move | None:
        """What follows "I said"."""
        return m.Correct(Proposal(None))  # which the rules refuse, with a word

    def was_first(self, player: str, own: ParsedUtterance | None) -> m.Move:
        """The table gives the last ring to this player, who may have shouted something of their `own`."""
        return m.Claim(player)

    def is_out(self, player: str) -> m.Move:
        return m.Leave(player)

    def draw(self, speaker: AppSpeaker) -> m.Draw:
        """The app's turn as speaker. It depends on the state alone, so an undone draw comes again."""
        return speaker.cards(self.state)

    def examples(self, speaker: AppSpeaker) -> list[str]:
        """Objects that could be named now, in the order in which to hint at them."""
        return []

    def _correction(self, last: Turn | None, said: ParsedUtterance, player: str | None) -> m.Correct | None:
        """The move that puts what was said in place of the last answer, if it can be meant so."""
        proposal = said.proposal([each for each in self.state.named if not last or each.turn != last.number])
        # "Sophie said lamp", about Peter's answer, is more likely an accusation than a correction.
        is_anothers = last and player and last.proposal.player not in (None, player)
        return m.Correct(replace(proposal, player=player)) if proposal and not is_anothers else None
