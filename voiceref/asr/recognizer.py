"""What every speech engine offers."""

from typing import TYPE_CHECKING, Protocol

from voiceref.asr.heard import Expectation, Hypothesis

if TYPE_CHECKING:
    from voiceref.audio.sound import Samples


class Recognizer(Protocol):
    """One that does not say `is_calibrated` is never taken to be surer of a meaning than it said."""

    def transcribe(self, samples: "Samples", expectation: Expectation) -> tuple[Hypothesis, ...]:
        """What one utterance at SPEECH_RATE may have said, best first; nothing for a mere noise.

        A confidence here is the engine's own chance for that exact text.
        """
