"""What the banner under the cards calls for, from the same state as the voice and the seats."""

from voiceref.game import moves as m
from voiceref.game import rules
from voiceref.game.records import Phase
from voiceref.game.state import State


def banner(state: State) -> dict[str, str | None]:
    """Its kind, which is "verdict" or a label under `call`, and the player that it calls on."""
    kind, player = _call(state)
    return {"kind": kind, "player": player}


def _call(state: State) -> tuple[str, str | None]:
    ring, shown = state.ring, state.shown
    if state.up and not (state.call and state.call.turn.proposal.player == state.up):
        return "turn_of", state.up
    if state.phase is Phase.DISCARDING:
        return "discarding", None
    if state.call and not (ring and not ring.retry):
        return "verdict", None
    if ring:
        return f"{state.family}_{'answers' if ring.player else 'rung'}", ring.player
    if state.phase is Phase.OPEN and not state.variant.uses_bell:
        return "chooses", shown.speaker
    if (state.phase is Phase.OPEN or shown.guess) and m.Ring in rules.legal_moves(state):
        return f"{state.family}_open", None
    awaits_object = state.phase is Phase.NAMING or (state.phase is Phase.WON and not state.app_speaks)
    if awaits_object and state.awaited == "talk":
        return "next_object_by" if shown.speaker else "next_object", shown.speaker
    return "wait", None
