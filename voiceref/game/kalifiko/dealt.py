"""Kalifiko when the app holds the hands, and so keeps the rules that the table otherwise would."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Self

from voiceref.game import events as e
from voiceref.game import moves as m
from voiceref.game import rounds, seats
from voiceref.game.hands import DiscardCard, Hands, KeepHand, PlayCard, Shuffle, SwapCard
from voiceref.game.kalifiko import objects, qualifiers
from voiceref.game.kalifiko.fines import settle
from voiceref.game.kalifiko.rules import Kalifiko
from voiceref.game.kalifiko.state import WINNING_HAND, CorrectWinner, RoundState
from voiceref.game.records import Phase
from voiceref.game.state import Outcome, after, ignored, refused

_ACTIONS = {PlayCard: "play", SwapCard: "swap", DiscardCard: "discard", KeepHand: "keep"}


@dataclass(frozen=True)
class DealtKalifiko(Kalifiko):
    owing: tuple[str, ...] = ()  # speakers whose object nobody took, and who have yet to discard
    lapsed: int | None = None  # `turns` when the wait for a card last ran out

    def first_deal(self) -> Outcome:
        """Wait for whoever is still discarding. The player who picked the game has finished."""
        if self.hands is None:
            return qualifiers.next_object(self)[0], ()  # The deck is yet to come.
        hands = replace(self.hands, ready=self.hands.ready | {self.speaker or ""})
        state, events = _refill_if_ready(replace(self, hands=hands, phase=Phase.DISCARDING))
        return state, state.reading() if state.phase is Phase.DISCARDING else events

    def apply(self, move: m.Move) -> Outcome:
        hands = self.hands
        if hands is None:
            if isinstance(move, Shuffle):
                return replace(self, hands=Hands.of_deck(move.cards, self.setup)).first_deal()
            return ignored(self)
        match move:
            case PlayCard() | SwapCard() | DiscardCard() | KeepHand():
                return _from_a_hand(self, hands, move)
            case m.Ring() if self.phase is Phase.WON:
                return self.too_late()
            case m.Ring() if not self.is_round_over:
                return refused(
                    self, e.Refusal.TAP_A_CARD if self.phase is Phase.OPEN else e.Refusal.TOO_EARLY
                )
            case _ if self.phase is Phase.DISCARDING:
                return _while_discarding(self, hands, move)
            case m.Challenge(player) if player not in self.players and m.Challenge in self.legal_moves():
                return refused(self, e.Refusal.NAME_THE_CHALLENGER)
            case m.ShowCard() | m.ThatWas() if self.qualifier or isinstance(move, m.ShowCard):
                return refused(self, e.Refusal.NOT_IN_THIS_GAME)  # It knows the card, and whose it was.
            case m.Timeout() | m.Answer() | m.Guess() | m.Skip() if winner := _winner(self):
                return super().apply(m.WinRound(winner))
            case m.Timeout() if _awaits_a_card(self) and super().deadline() is None:
                return replace(self, lapsed=self.turns), ()
            case m.Answer(proposal) | m.Guess(proposal) if self.setup.is_revised or not self.app_speaks:
                move = replace(move, proposal=replace(proposal, player=self.next_speaker))
            case m.Murmur(thing) if thing:
                move = replace(move, thing=replace(thing, player=self.next_speaker))
        return _by_revised_rules(self, hands, move) if self.setup.is_revised else _as_printed(self, move)

    def legal_moves(self) -> set[type[m.Move]]:
        if self.phase is Phase.DISCARDING:
            return {m.Skip}
        return super().legal_moves() - {m.Ring, m.ShowCard, *([m.ThatWas] if self.qualifier else [])}

    def deadline(self) -> float | None:
        """A player's last card but one can be challenged for as long as a question waits."""
        times = self.setup.times
        if self.phase is Phase.DISCARDING:
            return times.idle
        if _winner(self):
            return times.reply
        return super().deadline() or (times.no_ring if _awaits_a_card(self) else None)

    def reading(self) -> tuple[e.Event, ...]:
        return (e.NewHands(),) if self.phase is Phase.DISCARDING else super().reading()

    def round_points(self, winner: str) -> Mapping[str, int]:
        return {player: len(self.hands.of(player)) for player in self.players} if self.hands else {}

    def without(self, player: str) -> Self:
        return replace(super().without(player), owing=tuple(p for p in self.owing if p != player))

    def hand_actions(self, player: str) -> set[str]:
        if self.phase in (Phase.CHOOSING_VARIANT, Phase.DISCARDING):
            return set() if self.hands and player in self.hands.ready else {"discard", "keep"}
        if self.is_round_over:
            return set()
        speaks = player == self.next_speaker and not self.app_speaks
        may_discard = player in self.owing or (speaks and _is_passed_over(self))
        actions = {"discard"} if may_discard else set()
        if self.phase is Phase.OPEN and not speaks and player not in self.deal.proposed:
            return actions | {"play", "swap"} | ({"keep"} if _awaits_a_card(self) else set())
        return actions | ({"play"} if self.attention.held and not (speaks or _winner(self)) else set())


def _as_printed(state: DealtKalifiko, move: m.Move) -> Outcome:
    """Make the move as with real cards, and then move the cards."""
    played, events = Kalifiko.apply(state, move)
    assert isinstance(played, DealtKalifiko)
    if played is state:
        return state, events
    if _is_passed_over(state) and state.speaker and played.deal.number > state.deal.number:
        played = replace(played, owing=(*played.owing, state.speaker))
        events += (e.SpeakerDiscards(state.speaker),)
    return settle(state, played, events)


def _by_revised_rules(state: DealtKalifiko, hands: Hands, move: m.Move) -> Outcome:
    match move:
        case m.Join() if hands.spare < state.variant.hand_size:
            return refused(state, e.Refusal.TOO_FEW_CARDS)
        case m.Draw():
            move = m.Draw(object=move.object)  # Only the pile has a card to turn over.
        case m.Skip() if state.app_speaks and state.phase is Phase.NAMING:
            return _turn_over(qualifiers.accept(state), hands)
        case m.ThatWas() | CorrectWinner() if state.is_round_over:
            corrected, events = _as_printed(state, move)
            if corrected is state:
                return state, events
            *earlier, last = state.results  # Its points stand, though hands have changed since.
            result = replace(last, winner=corrected.results[-1].winner)
            return replace(corrected, results=(*earlier, result)), events
    return _as_printed(state, move)


def _while_discarding(state: DealtKalifiko, hands: Hands, move: m.Move) -> Outcome:
    match move:
        case m.Timeout() | m.Skip():
            return _refill(state, hands)
        case m.Join() | m.Leave():
            seated, events = seats.apply(state, move)
            assert isinstance(seated, DealtKalifiko)
            return (state, events) if seated is state else after(events, _refill_if_ready(seated))
        case m.Murmur() | m.Guess() | m.Garbled():
            return ignored(state)
    return state, (e.Refused(None, e.Refusal.STILL_DISCARDING),)


def _refill_if_ready(state: DealtKalifiko) -> Outcome:
    hands = state.hands
    assert hands
    is_discarding = any(hands.of(player) and player not in hands.ready for player in state.players)
    if state.phase is not Phase.DISCARDING or (is_discarding and state.setup.is_revised):
        return state, ()
    return _refill(state, hands)


def _refill(state: DealtKalifiko, hands: Hands) -> Outcome:
    """Refill every hand to five. If the pile is too short for that, the larger hands give cards back."""
    players, size = state.players, state.variant.hand_size
    hands = replace(hands.without(*(p for p in hands.held if p not in players)), ready=frozenset())
    is_short = state.setup.is_revised and not hands.can_refill(players, size)
    hands = (hands.cut_to(size) if is_short else hands).seated(players, size, refill=True)
    return after((e.SparesReturned(),) if is_short else (), _turn_over(state, hands))


def _turn_over(state: RoundState, hands: Hands) -> Outcome:
    """Call for an object: in Plus and Minus, under a card from the pile."""
    hands, turned = hands.turn_over() if state.variant.governed else (hands, ())
    dealt = replace(state, hands=hands, accepted=next(iter(turned), None))
    return after(tuple(e.CardShown(card) for card in turned), qualifiers.next_object(dealt))


def _is_speakers_object_open(state: DealtKalifiko) -> bool:
    return state.phase is Phase.OPEN and not state.app_speaks and state.deal.object is not None


def _is_passed_over(state: DealtKalifiko) -> bool:
    """Whether the speaker's object has had its chance: everyone has passed, or the wait is over."""
    if state.setup.is_revised:
        has_had_it = state.lapsed == state.turns or {*state.players} <= {*state.deal.proposed, state.speaker}
    else:
        has_had_it = state.deal.idle or state.deal.touched
    return _is_speakers_object_open(state) and has_had_it


def _awaits_a_card(state: DealtKalifiko) -> bool:
    return state.setup.is_revised and _is_speakers_object_open(state) and not _is_passed_over(state)


def _winner(state: RoundState) -> str | None:
    player = state.qualifier.player if state.qualifier and state.phase is Phase.WON else None
    return (
        player
        if state.hands and player in state.players and len(state.hands.of(player)) <= WINNING_HAND
        else None
    )


def _from_a_hand(
    state: DealtKalifiko, hands: Hands, move: PlayCard | SwapCard | DiscardCard | KeepHand
) -> Outcome:
    player = move.by or ""
    if _ACTIONS[type(move)] not in state.hand_actions(player):
        return ignored(state)
    if isinstance(move, KeepHand):
        if state.phase is Phase.OPEN:
            return _having_tried(state, player), ()
        return _refill_if_ready(replace(state, hands=replace(hands, ready=hands.ready | {player})))
    if move.card not in hands.of(player):
        return ignored(state)
    if isinstance(move, SwapCard) and state.setup.is_revised and hands.spare < state.variant.swapped_for:
        return refused(state, e.Refusal.TOO_FEW_CARDS)
    hands = hands.discard(player, [move.card])
    if isinstance(move, DiscardCard):
        return _discarded(replace(state, hands=hands), player, len(hands.of(player)))
    state = replace(state, hands=hands, guess=None)
    if isinstance(move, SwapCard):
        swapped = replace(state, hands=hands.draw(player, state.variant.swapped_for))
        return _having_tried(swapped, player), (e.CardSwapped(player),)
    played, (_, *asked) = objects.hear_card(state, move.card, player)
    return _having_tried(played, player), (e.CardPlayed(player, move.card), *asked)


def _having_tried(state: RoundState, player: str) -> RoundState:
    return replace(state, deal=replace(state.deal, proposed=state.deal.proposed | {player}))


def _discarded(state: DealtKalifiko, player: str, left: int) -> Outcome:
    if state.is_round_over or state.phase is Phase.DISCARDING:
        return state, ()
    if left <= WINNING_HAND:
        return rounds.end(replace(qualifiers.accept(state), turn=None), player)
    if player not in state.owing:
        return qualifiers.next_object(state)
    paid = state.owing.index(player)
    return replace(state, owing=state.owing[:paid] + state.owing[paid + 1 :]), ()
