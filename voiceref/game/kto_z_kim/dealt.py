"""Kto z Kim? when the app holds the hands: it takes each play face down, and alone knows whose it is."""

from dataclasses import replace
from random import Random

from voiceref.game import moves as m
from voiceref.game.events import AboutCard, Happened, Refusal
from voiceref.game.hands import DiscardCard, Hands, PlayCard, Shuffle
from voiceref.game.kto_z_kim import rules
from voiceref.game.kto_z_kim.state import CorrectDiscard, Discard, RoundState
from voiceref.game.state import Outcome, Phase, State, after, ignored, refused

deadline = rules.deadline


def first_deal(state: RoundState) -> Outcome:
    """Discard the last round's characters, and refill every hand to four."""
    return rules.first_deal(_refilled(state, state.hands) if state.hands else state)


def apply(state: RoundState, move: m.Move) -> Outcome:
    hands, player = state.hands, move.by or ""
    if hands is None:
        return (
            (_refilled(state, Hands(state.setup.seed, move.cards)), ())
            if isinstance(move, Shuffle)
            else ignored(state)
        )
    match move:
        case PlayCard(card) if card in hands.of(player) and "play" in state.hand_actions(player):
            return _show_if_all_are_in(replace(state, hands=hands.play(player, card)))
        case DiscardCard(card) if "eliminate" in state.hand_actions(player):
            owner = dict(hands.shown).get(card)
            if owner not in state.players or owner in state.discarded:
                return ignored(state)
            return after(
                (AboutCard(Happened.CHARACTER_DISCARDED, card, owner),), rules.apply(state, Discard(owner))
            )
        case Discard() | CorrectDiscard() | m.ThatWas() if state.phase is not Phase.CHOOSING_FIRST:
            return refused(state, Refusal.TAP_A_CARD)
        case m.Skip() if state.phase is Phase.OPEN:
            return rules.apply(replace(state, hands=replace(hands.take_back(*state.players), shown=())), move)
        case m.Join() | m.Leave():
            return _reseated(state, move)
    return rules.apply(state, move)


def legal_moves(state: RoundState) -> set[type[m.Move]]:
    return rules.legal_moves(state) - {m.ThatWas}


def _refilled(state: RoundState, hands: Hands) -> RoundState:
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


def _reseated(before: RoundState, move: m.Join | m.Leave) -> Outcome:
    state, events = rules.apply(before, move)
    if state is before or state.round != before.round or not isinstance(state, RoundState) or not state.hands:
        return state, events
    hands = state.hands.seated(state.players, state.variant.hand_size, refill=False)
    if hands.shown and isinstance(move, m.Join) and move.player not in state.discarded:
        state = replace(state, discarded=(*state.discarded, move.player))  # They have no character in.
    shown = tuple(play for play in hands.shown if play[1] in hands.played)
    return after(events, _show_if_all_are_in(replace(state, hands=replace(hands, shown=shown))))
