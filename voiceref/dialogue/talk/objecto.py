"""What the table's words mean in Objecto, and what the app offers as speaker."""

from dataclasses import replace

from voiceref.dialogue.speaker import AppSpeaker
from voiceref.dialogue.talk import chatter
from voiceref.dialogue.talk.base import MISHEARD, Talk
from voiceref.dialogue.talk.read_out import read_out
from voiceref.dialogue.utterance import LONGEST_THING, ParsedUtterance
from voiceref.game import moves as m
from voiceref.game.objecto.rules import awaits_late_answer
from voiceref.game.proposal import Evidence, Novelty, Proposal
from voiceref.game.records import Phase, Question

FAMILIAR = 5  # An example is one of this many best-known answers.


class ObjectoTalk(Talk):
    def understand(self, said: ParsedUtterance) -> m.Move | None:
        state = self.state
        if state.awaits_reading and (cards := read_out(said, state)):
            return cards
        if state.up and not state.doubt:
            return self._in_turn(said, state.up)
        if not (state.ring or state.question is Question.WHOSE):
            is_unrung = state.phase is Phase.OPEN and state.setup.bell and chatter.is_name_and_thing(said)
            return m.Unrung(said.player) if is_unrung and said.player else None
        proposal, rang = said.proposal(state.named), state.ring and state.ring.player
        if (
            state.ring
            and (state.ring.buzzed or not state.setup.bell)
            and rang
            and said.player not in (None, rang)
        ):
            return None  # The first name was the ring.
        if proposal is None and said.is_garbled:
            return m.Garbled()
        if proposal is None:
            return m.Claim(said.player) if said.player else m.Murmur()
        if proposal.novelty is not Novelty.NEW and said.is_worded_as("citing"):
            return m.Murmur()
        if _is_no_answer(said):
            return m.Murmur()
        if chatter.is_remark(said) and not _opens_with_own_name(said):
            return m.Answer(replace(proposal, player=None, evidence=Evidence.OVERHEARD))
        proposal = replace(proposal, evidence=Evidence.AFTER_A_RING)
        return m.Answer(proposal if rang or not state.ring else _credited(proposal, said))

    def _in_turn(self, said: ParsedUtterance, up: str) -> m.Move | None:
        """With no ring to mark the answer, only words that plainly offer a thing are one."""
        proposal = said.proposal(self.state.named)
        if said.player not in (None, up):
            return m.Answer(proposal) if proposal and chatter.is_name_and_thing(said) else None
        if not said.player and said.voice not in (None, up):
            return None
        if proposal is None:
            return m.Garbled() if said.is_garbled else None
        if not (said.is_addressed or self._offers(said)):
            return None
        evidence = Evidence.TOLD if said.is_addressed else Evidence.OVERHEARD
        return m.Answer(replace(proposal, evidence=evidence))

    def _offers(self, said: ParsedUtterance) -> bool:
        is_read_out = not self.state.app_speaks and chatter.holds_a_card(said)
        if said.card or is_read_out or said.is_worded_as("citing"):
            return False
        if chatter.is_said_to_someone(said) or chatter.is_call_or_cry(said):
            return False
        if _opens_with_own_name(said):
            return said.form != "sentence"
        if said.voice:  # It is surely theirs, so "I like tractors" will do.
            return said.names_a_thing
        is_a_query = "?" in said.text and len(said.words) > LONGEST_THING  # "Is it a cat?" is a shy answer.
        return said.names_a_thing and said.form != "sentence" and not (is_a_query or chatter.is_remark(said))

    def rings(self, said: ParsedUtterance) -> bool:
        proposal = said.proposal(self.state.named)
        if proposal and _is_no_answer(said):
            return False
        return said.form in ("bare", "offered") and (proposal is not None or said.player is not None)

    def early_answer(self, said: ParsedUtterance) -> Proposal | None:
        # Where a player reads the cards, the last words before a ring are mostly theirs.
        if (
            self.state.phase is not Phase.OPEN
            or said.form not in ("bare", "offered")
            or not (self.state.app_speaks or said.player)
        ):
            return None
        proposal = said.proposal(self.state.named)
        if not proposal or not (said.player or said.names_a_thing):
            return None
        if _is_no_answer(said) or chatter.is_remark(said):
            return None
        return _credited(replace(proposal, evidence=Evidence.AFTER_A_RING), said)

    def was_first(self, player: str, own: ParsedUtterance | None) -> m.Move:
        state = self.state
        if state.ring and not (state.ring.retry or state.ring.buzzed):
            return m.Claim(player)
        move = own and self._correction(state.turn, own, None)
        return m.Correct(replace(move.proposal, player=player)) if move else m.ThatWas(player)

    def written(self, said: ParsedUtterance, player: str | None) -> m.Move | None:
        proposal = said.proposal(self.state.named) if said.text or not player else Proposal(None)
        return m.Answer(replace(proposal, player=player or proposal.player), late=True) if proposal else None

    def corrected(self, said: ParsedUtterance, player: str | None) -> m.Move | None:
        """A correction of the last answer or, after a ring whose answer was missed, that answer."""
        state = self.state
        move, last = self._correction(state.turn, said, player), state.turn
        is_theirs = state.up and (player == state.up or not last or state.up in state.deal.prompted)
        if (state.ring and not state.ring.retry) or awaits_late_answer(state) or is_theirs:
            was_misheard = last is not None and said.likeness(last.proposal.object) >= MISHEARD
            if not (move and was_misheard and move.proposal.novelty is Novelty.NEW):
                return self.written(said, player)
        return move

    def examples(self, speaker: AppSpeaker) -> list[str]:
        cards = self.state.deal.cards
        is_whole = self.state.app_speaks or len(cards) == self.state.variant.cards_read
        return speaker.suggestions(self.state, cards, FAMILIAR) if cards and is_whole else []


def _is_no_answer(said: ParsedUtterance) -> bool:
    """Whether someone is only called, spoken to or exclaimed at. "Anna, honey" is Anna's answer."""
    if said.is_addressed:
        return False
    is_claimed = said.names_a_thing and said.player is not None and said.form == "bare"
    return chatter.is_said_to_someone(said) or (chatter.is_call_or_cry(said) and not is_claimed)


def _opens_with_own_name(said: ParsedUtterance) -> bool:
    """Whether the player is named first, and not merely by something like their name."""
    spelt = {word.spelt for word in said.words}
    is_exact = not spelt.isdisjoint(said.language.spelling(said.player or "").split())
    return is_exact and said.opens_with_name


def _credited(proposal: Proposal, said: ParsedUtterance) -> Proposal:
    """A voice is enough to win a card, but never to lose one."""
    return (
        replace(proposal, player=said.voice)
        if proposal.novelty is Novelty.NEW and not said.player
        else proposal
    )
