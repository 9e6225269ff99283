"""Learning the table's bell from a few rings, at the microphone or in a recording."""

import threading
from collections import deque
from collections.abc import Callable, Iterator

from voiceref.audio.bell.detector import RINGS_TO_LEARN
from voiceref.audio.bell.partials import Bell, alike, common_bell, rings_out, sounds_like_a_desk_bell
from voiceref.audio.bell.strikes import Strike, StrikeFinder
from voiceref.audio.recording import Recording
from voiceref.audio.sound import RATE, Fault, Recovered, Samples, Source
from voiceref.problem import Problem

PATIENCE_S = 60  # at the microphone
APART_S = 0.4
LEAST_RATE = 16_000  # Below it, too few of a bell's partials are left to know it by.
REMEMBERED = 50  # strikes


def learn_bell(
    source: Source, on_ring: Callable[[int], object] | None = None, stop: threading.Event | None = None
) -> Bell | None:
    """The bell that rings three times, or None if `stop` is set first. The caller closes the source.

    `on_ring` is told each new count of rings. A recording may hold fewer than three.
    """
    if isinstance(source, Recording) and source.rate < LEAST_RATE:
        raise Problem("bell_rate_too_low", path=source.path, rate=source.rate)
    finder = StrikeFinder()
    heard: deque[Strike] = deque(maxlen=REMEMBERED)
    rings: list[Strike] = []
    for block in sound_from(source, PATIENCE_S):
        if stop and stop.is_set():
            break
        for strike in filter(rings_out, finder.feed(block)):
            if any(strike.t - earlier.t < APART_S for earlier in alike(heard, strike)):
                continue
            heard.append(strike)
            if len(same := alike(heard, strike)) > len(rings):
                rings = same
                if on_ring:
                    on_ring(len(rings))
            if len(rings) >= RINGS_TO_LEARN and (bell := common_bell(rings)):
                return bell
    if stop and stop.is_set():
        return None
    if not source.live and any(map(sounds_like_a_desk_bell, rings)) and (bell := common_bell(rings)):
        return bell
    problem = Problem("too_few_rings" if rings else "no_bell_heard")
    raise Problem("check_microphone", problem=problem) if source.live else problem


def sound_from(source: Source, patience_s: float) -> Iterator[Samples]:
    """All of a recording, or `patience_s` of a microphone. Raises Problem if the microphone fails."""
    seconds = 0.0
    for block in source.blocks():
        if isinstance(block, Fault) and block.kind in ("unplugged", "frozen"):
            raise Problem("microphone_stopped")
        if not isinstance(block, Fault | Recovered):
            yield block
            seconds += len(block) / RATE
            if source.live and seconds >= patience_s:
                return
