"""Kto z Kim? when the app holds the hands: it takes each play face down, and alone knows whose it is."""

from dataclasses import replace
from random import Random

from voiceref.game import events as e
from voiceref.game import moves as m
from voiceref.game.hands import DiscardCard, Hands, PlayCard, Shuffle
from voiceref.game.kto_z_kim.rules import KtoZKim
from voiceref.game.kto_z_kim.state import CorrectDiscard, Discard, RoundState
from voiceref.game.records import Phase
from voiceref.game.state import Outcome, State, after, ignored, refused


class DealtKtoZKim(KtoZKim):
    def first_deal(self) -> Outcome:
        """Discard the last round's characters, and refill every hand to four."""
        return KtoZKim.first_deal(_refilled(self, self.hands) if self.hands else self)

    def apply(self, move: m.Move) -> Outcome:
        hands, player = self.hands, move.by or ""
        if hands is None:
            if isinstance(move, Shuffle):
                return _refilled(self, Hands.of_deck(move.cards, self.setup)), ()
            return ignored(self)
        match move:
            case PlayCard(card) if card in hands.of(player) and "play" in self.hand_actions(player):
                return _show_if_all_are_in(replace(self, hands=hands.play(player, card)))
            case DiscardCard(card) if "eliminate" in self.hand_actions(player):
                owner = dict(hands.shown).get(card)
                if owner not in self.players or owner in self.discarded:
                    return ignored(self)
                return after((e.CharacterDiscarded(owner, card),), super().apply(Discard(owner)))
            case Discard() | CorrectDiscard() | m.ThatWas() if self.phase is not Phase.CHOOSING_FIRST:
                return refused(self, e.Refusal.TAP_A_CARD)
            case m.Skip() if self.phase is Phase.OPEN:
                return KtoZKim.apply(
                    replace(self, hands=replace(hands.take_back(*self.players), shown=())), move
                )
            case m.Join() | m.Leave():
                return _reseated(self, move)
        return super().apply(move)

    def legal_moves(self) -> set[type[m.Move]]:
        return super().legal_moves() - {m.ThatWas}


def _refilled(state: KtoZKim, hands: Hands) -> KtoZKim:
    cleared = replace(hands, played={}, shown=(), discards=(*hands.discards, *hands.played.values()))
    return replace(state, hands=cleared.seated(state.players, state.variant.hand_size, refill=True))


def _show_if_all_are_in(state: State) -> Outcome:
    hands = state.hands
    if not hands or hands.shown or state.phase is not Phase.OPEN or set(hands.played) != set(state.players):
        return state, ()
    plays = sorted((card, player) for player, card in hands.played.items())
    shown = Random(f"{hands.seed} {state.deal.number}").sample(plays, len(plays))
    state = replace(state, hands=replace(hands, shown=tuple(shown)))
    return state, state.reading()


def _reseated(before: KtoZKim, move: m.Join | m.Leave) -> Outcome:
    state, events = KtoZKim.apply(before, move)
    if state is before or state.round != before.round or not isinstance(state, RoundState) or not state.hands:
        return state, events
    hands = state.hands.seated(state.players, state.variant.hand_size, refill=False)
    shown = tuple(play for play in hands.shown if play[1] in hands.played)
    return after(events, _show_if_all_are_in(replace(state, hands=replace(hands, shown=shown))))
