"""The table's events as `--json` prints them and the views follow them."""

from collections.abc import Sequence
from typing import Literal, TypedDict

from voiceref.asr.heard import Speech
from voiceref.game import scoring
from voiceref.game.state import State
from voiceref.languages import ENGLISH, Language
from voiceref.parsing.parser import Parser


class SpeechFields(TypedDict):
    end: float
    text: str
    object: str | None
    player: str | None
    confidence: float
    alternatives: list[str]


class Timed(TypedDict):
    t: float


class SpeechReport(Timed, SpeechFields):
    event: Literal["speech"]


class RingReport(Timed):
    event: Literal["bell", "flash"]


class TextReport(Timed):
    event: Literal["say"]
    text: str


class KindReport(Timed):
    event: Literal["ask", "trouble"]
    kind: str | None


class StateReport(Timed):
    """It also has the keys of `state_fields`, for programs; a view asks the table for its state."""

    event: Literal["state"]


Report = SpeechReport | RingReport | TextReport | KindReport | StateReport


def speech_fields(speech: Speech, players: Sequence[str], language: Language = ENGLISH) -> SpeechFields:
    proposal = speech.hypotheses[0].proposed(Parser(language, players))
    return {
        "end": round(speech.end, 3),
        "text": speech.text,
        "object": proposal.object,
        "player": proposal.player or speech.voice,
        "confidence": round(speech.hypotheses[0].confidence, 3),
        "alternatives": [hypothesis.text for hypothesis in speech.hypotheses[1:]],
    }


def state_fields(state: State) -> dict[str, object]:
    return {
        "round": state.round,
        "variant": state.variant.name,
        "cards": {player: state.cards_of(player) for player in state.players},
        "rounds_won": scoring.rounds_won(state),
        "points": scoring.points(state),
        "named": [entry.object for entry in state.named],
        "penalties": [{"player": p.player, "cards": p.cards, "reason": p.reason} for p in state.penalties],
        "winners": scoring.winners(state),
        "phase": state.phase.value,
        "paused": state.paused is not None,
        "reading": list(state.deal.cards),
    }
