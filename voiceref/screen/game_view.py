"""A game's state as the page draws it."""

from dataclasses import replace
from typing import Any

from voiceref.dialogue.commands import card_to_fix, offered
from voiceref.dialogue.lines import questions
from voiceref.dialogue.lines.phrasing import Phrasing
from voiceref.game import moves as m
from voiceref.game import rules, scoring
from voiceref.game.player_view import player_view
from voiceref.game.proposal import Proposal
from voiceref.game.records import Phase, Question
from voiceref.game.state import State
from voiceref.game.variants import CHOICES, Variant
from voiceref.languages import find_language
from voiceref.screen import results
from voiceref.screen.banner import banner

View = dict[str, Any]


def offers(variant: Variant) -> dict[str, bool]:
    """What a page asks before it draws a part. The family's name is only a key to wording, hue and stage."""
    return {
        "race": variant.uses_bell,  # to name objects or play on them, with challenges
        "cards": variant.counts_cards,
        "rounds": not variant.keeps_cards,  # won, as a score
        "target": variant.counts_cards and not variant.keeps_cards,  # a number of cards wins a round
        "turns": variant.has_turns,
    }


def game_view(state: State) -> View:
    question, won, points = _question(state), scoring.rounds_won(state), scoring.points(state)
    is_open, shown = not state.is_round_over and state.phase is not Phase.CHOOSING_FIRST, state.shown
    seen = player_view(state, None)
    return {
        "bell": state.setup.bell,
        "banner": None if question else banner(state),
        "variant": state.variant.name,
        "family": state.family,
        "offers": offers(state.variant),
        "reversed": state.variant.first_reversed,
        "up": state.up,
        "settings": {
            "open": m.SetSpeaker in rules.legal_moves(state) or state.paused == "unanswered",
            "turns": state.setup.turns,
            "extra_time": state.setup.extra_time,
            "times": {name: getattr(state.setup.times, name) for name in state.times_in_use},
        },
        "governed": state.variant.governed,
        "app_speaks": state.app_speaks,
        "tournament": state.setup.tournament,
        "cards_to_win": state.setup.cards_to_win,
        "round": state.round,
        "rounds": state.setup.last_round,
        "phase": state.phase,
        "players": [
            {
                "name": player,
                "cards": state.cards_of(player),
                "rounds_won": won[player],
                "points": points[player],
                "role": state.role(player) if is_open else None,
                "out": player in state.out,
            }
            for player in state.players
        ],
        "discarded": [player for player in state.out if player in state.players],
        "speaker": shown.speaker,
        "deal": {
            **{name: getattr(state.shown_deal, name) for name in ("number", "cards", "picture")},
            "object": state.deal.object and state.as_said(state.deal.object),
        },
        "guess": shown.guess and state.as_said(shown.guess),
        "qualifier": shown.qualifier,
        "governing": shown.governing,
        "ring": state.ring,
        "wait_s": None
        if state.is_waiting and not (state.ending or state.suggested)
        else rules.deadline(state),
        "verdict": _verdict(state),
        "question": question,
        "last_word": _last_word(state),
        "last_round": _last_round(state),
        "named": [entry.spelling for entry in state.named],
        "possible": offered(state),
        "hands": {"held": seen.held, "played": seen.played, "table": seen.table} if state.has_hands else None,
        "voted": seen.voted,
        "seat_means": rules.seat_means(state),
        "end": results.finale(state) if state.phase is Phase.OVER and not question else None,
    }


def _as_said(proposal: Proposal) -> str | None:
    return proposal.said or proposal.object


def _last_word(state: State) -> str | None:
    card = card_to_fix(state)
    return _as_said(state.turn.proposal) if card is None and state.turn else card


def _last_round(state: State) -> View | None:
    if not state.results:
        return None
    last = state.results[-1]
    return {"round": len(state.results), "player": last.winner, "character": last.character}


def _verdict(state: State) -> View | None:
    if not (call := state.call):
        return None
    said = call.turn.proposal
    verdict = {"kind": call.kind, "number": call.turn.number, "player": said.player, **_twins(state, said)}
    return verdict | {"cards": call.cards} if call.kind == "repeat" else verdict


def _twins(state: State, said: Proposal) -> View:
    if not said.likeness:
        return {"object": _as_said(said), "earlier": None}
    earlier = said.likeness.earlier
    player = next((entry.player for entry in state.named if entry.object == earlier), None)
    return {
        "object": _as_said(said),
        "earlier": {"object": state.as_said(earlier), "round": said.likeness.round, "player": player},
    }


def _question(state: State) -> View | None:
    """Whatever holds the game up."""
    kind = state.question
    if state.paused:
        awaited = _question(replace(state, paused=None)) if state.paused == "unanswered" else None
        return {"kind": "paused", "cause": state.paused, "awaited": awaited}
    if kind is None:
        about = state.at_stake and state.as_said(state.at_stake)
        ballots = list(state.ballots.values())
        count = {"for": ballots.count(True), "against": ballots.count(False)}
        say = Phrasing(find_language(state.setup.language))
        opinion = state.opinion and questions.opinion(say, state.opinion, state)
        referee = {"opinion": opinion, "casting": state.has_casting_vote}
        return {"kind": "vote", "about": about, "count": count, **referee} if state.vote else None
    if kind in (Question.WHOSE, Question.REPEAT) and (said := state.in_doubt):
        return {"kind": kind, **_twins(state, said)}
    if kind is Question.CONFIRM:
        return {
            "kind": kind,
            "text": questions.question(Phrasing(find_language(state.setup.language)), state),
        }
    if kind is Question.COUNT:
        return {"kind": kind, "player": state.uncounted[0]}
    if kind is Question.VARIANT:
        return {"kind": kind, "winner": state.results[-1].winner, "player": state.speaker, "choices": CHOICES}
    return {"kind": kind}
