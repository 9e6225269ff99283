"""Kalifiko when the app holds the hands, and so keeps the rules that the table otherwise would."""

from dataclasses import replace

from voiceref.game import events as e
from voiceref.game import moves as m
from voiceref.game import rounds
from voiceref.game.hands import DiscardCard, Hands, PlayCard, Shuffle, SwapCard
from voiceref.game.kalifiko import objects, qualifiers
from voiceref.game.kalifiko.rules import Kalifiko
from voiceref.game.kalifiko.state import WINNING_HAND, RoundState
from voiceref.game.state import Outcome, Phase, State, after, ignored, refused

SWAPPED_FOR = 2  # cards


class DealtKalifiko(Kalifiko):
    def first_deal(self) -> Outcome:
        """Refill every hand to five. In Plus and Minus, turn over a card for the first object."""
        if self.hands is None:
            return qualifiers.next_object(self)[0], ()  # The deck is yet to come.
        hands = self.hands.seated(self.players, self.variant.hand_size, refill=True)
        turned: tuple[str, ...] = ()
        if self.variant.governed:
            hands, turned = hands.turn_over()
        dealt = replace(self, hands=hands, accepted=next(iter(turned), None))
        return after(tuple(e.CardShown(card) for card in turned), qualifiers.next_object(dealt))

    def apply(self, move: m.Move) -> Outcome:
        if self.hands is None:
            if isinstance(move, Shuffle):
                return replace(self, hands=Hands.of_deck(move.cards, self.setup)).first_deal()
            return ignored(self)
        match move:
            case PlayCard() | SwapCard() | DiscardCard():
                return _with_card(self, self.hands, move)
            case m.Ring() if self.phase is Phase.WON:
                return self.too_late()
            case m.Ring() if not self.is_round_over:
                return refused(
                    self, e.Refusal.TAP_A_CARD if self.phase is Phase.OPEN else e.Refusal.TOO_EARLY
                )
            case m.Challenge(player) if player not in self.players and m.Challenge in self.legal_moves():
                return refused(self, e.Refusal.NAME_THE_CHALLENGER)
            case m.ShowCard() | m.ThatWas() if self.qualifier or isinstance(move, m.ShowCard):
                return refused(self, e.Refusal.NOT_IN_THIS_GAME)  # It knows the card, and whose it was.
            case m.Timeout() | m.Answer() | m.Guess() | m.Skip() if winner := _winner(self):
                return super().apply(m.WinRound(winner))
            case m.Answer(proposal) | m.Guess(proposal) if not self.app_speaks:
                move = replace(move, proposal=replace(proposal, player=self.next_speaker))
        played, events = super().apply(move)
        assert isinstance(played, RoundState)
        if played is self:
            return self, events
        if self.is_passed_over and self.speaker and played.deal.number > self.deal.number:
            played = replace(played, owing=(*played.owing, self.speaker))
            events += (e.SpeakerDiscards(self.speaker),)
        return _settled(self, played), events

    def legal_moves(self) -> set[type[m.Move]]:
        return super().legal_moves() - {m.Ring, m.ShowCard, *([m.ThatWas] if self.qualifier else [])}

    def deadline(self) -> float | None:
        """A player's last card but one can be challenged for as long as a question waits."""
        return self.setup.times.reply if _winner(self) else super().deadline()


def _winner(state: RoundState) -> str | None:
    player = state.qualifier.player if state.qualifier and state.phase is Phase.WON else None
    return (
        player
        if state.hands and player in state.players and len(state.hands.of(player)) <= WINNING_HAND
        else None
    )


def _with_card(state: RoundState, hands: Hands, move: PlayCard | SwapCard | DiscardCard) -> Outcome:
    player, action = move.by or "", {PlayCard: "play", SwapCard: "swap", DiscardCard: "discard"}[type(move)]
    if move.card not in hands.of(player) or action not in state.hand_actions(player):
        return ignored(state)
    hands = hands.discard(player, [move.card])
    if isinstance(move, DiscardCard):
        return _discarded(replace(state, hands=hands), player, len(hands.of(player)))
    state = replace(
        state, hands=hands, deal=replace(state.deal, proposed=state.deal.proposed | {player}), guess=None
    )
    if isinstance(move, SwapCard):
        return replace(state, hands=hands.draw(player, SWAPPED_FOR)), (e.CardSwapped(player),)
    return objects.hear_card(state, move.card, player)[0], (e.CardPlayed(player, move.card),)


def _discarded(state: RoundState, player: str, left: int) -> Outcome:
    if state.is_round_over:
        return state, ()
    if left <= WINNING_HAND:
        return rounds.end(replace(qualifiers.accept(state), turn=None), player)
    if player not in state.owing:
        return qualifiers.next_object(state)
    paid = state.owing.index(player)
    return replace(state, owing=state.owing[:paid] + state.owing[paid + 1 :]), ()


def _settled(before: State, state: State) -> State:
    """Draw for each new penalty, give back what was drawn for one that is lifted, and follow the seats."""
    assert state.hands
    hands = state.hands.seated(state.players, state.variant.hand_size, refill=False)
    due = {(p.turn, str(p.reason), p.player): p.cards for p in state.penalties if p.player}
    owed_before = {(p.turn, p.reason, p.player) for p in before.penalties}
    fines = {fine: cards for fine, cards in hands.fines.items() if fine in due}
    for (_, _, player), cards in (item for item in hands.fines.items() if item[0] not in due):
        hands = hands.discard(player, cards) if player in state.players else hands
    for fine, count in due.items():
        if fine not in fines and fine not in owed_before and fine[2] in state.players:
            held, hands = len(hands.of(fine[2])), hands.draw(fine[2], count)
            fines[fine] = hands.of(fine[2])[held:]
    return replace(state, hands=replace(hands, fines=fines))
