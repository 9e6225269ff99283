"""The speaker's object: naming it, guessing at it, and repeats."""

from dataclasses import replace

from voiceref.game import deals, turns
from voiceref.game import events as e
from voiceref.game import moves as m
from voiceref.game.kalifiko import qualifiers
from voiceref.game.kalifiko.state import Played, RoundState
from voiceref.game.proposal import Evidence, Novelty, Proposal
from voiceref.game.records import Deal, Phase, Question, Ringing, Turn
from voiceref.game.state import Outcome, ignored, refused


def takes_objects(state: RoundState) -> bool:
    return not state.is_round_over and (not state.app_speaks or state.phase is Phase.NAMING)


def is_just_named(state: RoundState) -> bool:
    return state.phase is Phase.OPEN and not (state.deal.idle or state.deal.touched)


def is_said_over(state: RoundState, proposal: Proposal) -> bool:
    """There is no read-back, so the open object is said again for whoever missed it. That is no repeat."""
    deal = state.deal
    return (
        state.phase is Phase.OPEN and proposal.object == deal.object and (state.talked_over or deal.touched)
    )


def murmur(state: RoundState, thing: Proposal | None = None) -> Outcome:
    is_over_object = state.phase is Phase.OPEN and not (state.guess or state.doubt)
    talked = replace(
        state, talked_over=state.talked_over or is_over_object, attention=state.attention.after_remark(thing)
    )
    return ignored(state) if talked == state else (talked, ())


def hear_card(state: RoundState, text: str, player: str | None, *, is_card: bool = True) -> Played:
    """A ring and a card show that the table is playing, and that the object before them was played."""
    held = state.attention.held if is_card else None
    state = _take_up(state, held) if held else state
    state = replace(state, attention=state.attention.after_qualifier(is_card))
    state, events = qualifiers.qualify(_drew_a_card(state) if is_card else state, text, player)
    if held and held.novelty is not Novelty.NEW:
        return replace(state, doubt=Question.REPEAT), (*events, e.Asked())
    return state, events


def _drew_a_card(state: RoundState) -> RoundState:
    named = tuple(
        replace(entry, evidence=Evidence.DREW_A_CARD)
        if (entry.object, entry.evidence) == (state.deal.object, Evidence.OVERHEARD)
        else entry
        for entry in state.named
    )
    turn = state.turn
    if turn and turn.proposal.evidence is Evidence.OVERHEARD:
        turn = replace(turn, proposal=replace(turn.proposal, evidence=Evidence.DREW_A_CARD))
    return replace(state, named=named, turn=turn)


def _take_up(state: RoundState, guess: Proposal) -> RoundState:
    """Make a bare thing the open object. A repeat is not listed, nor penalised until the table says so."""
    if guess.novelty is not Novelty.REPEAT:
        return name_object(state, guess)[0]
    state, turn = turns.begin(qualifiers.accept(state), replace(guess, novelty=Novelty.DOUBTFUL))
    deal = Deal(state.deal.number + 1, object=guess.object)
    return replace(state, turn=turn, deal=deal, phase=Phase.OPEN, guess=None, talked_over=False)


def name_object(state: RoundState, proposal: Proposal) -> Played:
    is_told = proposal.evidence is Evidence.TOLD
    attention = state.attention.after_play() if is_told else state.attention.after_object()
    state = replace(state, guess=None, asked=frozenset(), attention=attention)
    state, turn = turns.begin(qualifiers.accept(state), proposal)
    return _judge(
        replace(state, deal=Deal(state.deal.number + 1), phase=Phase.NAMING, talked_over=False), turn
    )


def _judge(state: RoundState, turn: Turn) -> Played:
    """A repeat costs the speaker two cards. Any other object is listed at once: the race has begun."""
    state, said = replace(turns.erase(state, turn), turn=turn), turn.proposal
    if said.novelty is Novelty.REPEAT:
        deal = replace(state.deal, object=None)
        state = replace(turns.penalise_repeat(state, turn), deal=deal, phase=Phase.NAMING, ring=None)
        return state, (e.SpeakerRepeated(said.player, state.variant.repeat_costs, said),)
    phase = Phase.OPEN if state.phase is Phase.NAMING else state.phase
    state = replace(turns.list_object(state, turn), deal=replace(state.deal, object=said.object), phase=phase)
    if said.novelty is Novelty.DOUBTFUL:
        return replace(state, doubt=Question.REPEAT), (e.Asked(),)
    return state, (e.ObjectListed(said.player, said.object),)


def app_names(state: RoundState, draw: m.Draw) -> Outcome:
    shown = [e.CardShown(card) for card in draw.cards[:1]]
    if draw.object is None:
        state = replace(state, phase=Phase.NAMING)
    else:
        named, _ = name_object(state, Proposal(draw.object))
        state = replace(named, turn=None, untouched=state.untouched)
    if draw.cards:
        state = replace(deals.take_from_deck(state, draw), accepted=draw.cards[0])
    return state, (*shown, *(state.reading() if draw.object else [e.UnknownCard(state.next_speaker)]))


def hear_guess(state: RoundState, proposal: Proposal) -> Outcome:
    """A bare object waits for the bell. If it may be a repeat the app asks, and never penalises unasked."""
    if is_just_named(state) and proposal.object == state.deal.object:
        return murmur(state)
    # Too soon for another object: if the bell lists it, it is no proof of a later repeat.
    if is_just_named(state):
        proposal = replace(proposal, confidence=0)
    if proposal.novelty is Novelty.NEW:
        return ignored(state) if state.doubt else (replace(state, guess=proposal), ())
    asked = state.asked | {proposal.object or ""}
    return replace(state, guess=proposal, asked=asked, doubt=Question.REPEAT), (e.Asked(),)


def ring(state: RoundState, player: str | None) -> Outcome:
    """The bell confirms a guess. It cuts a question short, so one about a guess is put again."""
    guess, doubt = state.guess, state.doubt
    if guess and guess.novelty is not Novelty.REPEAT:
        state = _take_up(state, guess)
    elif guess and not (state.phase is Phase.OPEN and guess.object == state.deal.object):
        state = replace(_take_up(state, guess), doubt=doubt)
    else:
        state = replace(state, guess=None, doubt=None)
    state = replace(state, ring=Ringing(player=player, buzzed=player is not None))
    return state, (e.Asked(),) if state.doubt else ()


def reply(state: RoundState, repeat: bool, lasting: bool = True) -> Outcome:
    said = state.in_doubt
    assert said
    if not repeat and said.likeness and said.likeness.earlier == said.object and not _is_listed(state):
        return replace(state, guess=None, doubt=None), ()  # It was only talk.
    if state.guess and not repeat:
        ruled, guess = turns.rule(state, said, repeat, lasting)
        # To a certain repeat, "no" only means that it was not the speaker's object.
        return replace(ruled if said.novelty is Novelty.DOUBTFUL else state, guess=guess, doubt=None), ()
    state, said = turns.rule(state, said, repeat, lasting)
    if state.turn and not state.guess:
        return _judge(state, replace(state.turn, proposal=said))
    return name_object(state, said)


def _is_listed(state: RoundState) -> bool:
    return bool(not state.guess and state.turn and state.named and state.named[-1].turn == state.turn.number)


def corrects_guess(state: RoundState) -> bool:
    """A correction is about the bare object, unless the speaker's own is still unplayed."""
    return state.guess is not None and (state.turn is None or state.turn.rung_over)


def correct(state: RoundState, move: m.Correct | m.ThatWas | m.Rule) -> Outcome:
    before, turn = state, state.fresh_turn if isinstance(move, m.Rule) else state.turn
    if isinstance(move, m.Rule) and state.doubt:
        return reply(state, move.repeat)
    if state.guess and corrects_guess(state):
        state, _ = name_object(state, replace(state.guess, novelty=Novelty.NEW))
        turn = state.turn
    if not turn:
        return refused(state, e.Refusal.NOTHING_TO_CORRECT)
    match move:
        case m.Correct(proposal):
            said = replace(proposal, player=proposal.player or turn.proposal.player)
            told: e.Event = e.ObjectCorrected(said.object)
        case m.ThatWas(player):
            said, told = replace(turn.proposal, player=player), e.PlayerCorrected(player)
        case m.Rule(repeat):
            state, said = turns.rule(state, turn.proposal, repeat)
            told = e.Corrected() if repeat else e.RuledDifferent(said.object)
    state, events = _judge(replace(state, guess=None), replace(turn, proposal=said))
    state = replace(state, vote=None if state.doubt else state.vote)
    return state, (told, *turns.withdrawn(before, state), *events)
