"""What every speech engine offers."""

from typing import TYPE_CHECKING, Protocol

from voiceref.asr.heard import Expectation, Hypothesis

if TYPE_CHECKING:
    from voiceref.audio.sound import Samples


class Recognizer(Protocol):
    """An engine that has been measured has a `trust`, which scales its ranked confidences.

    One without is never taken to be surer of a meaning than it said.

    One that takes a second look by itself has `looks_twice` set, and is not tried at other speeds.
    One that is too modest has a `sharpness` over 1, the power to which its ranked confidences are raised.
    """

    def transcribe(self, samples: "Samples", expectation: Expectation) -> tuple[Hypothesis, ...]:
        """What one utterance at SPEECH_RATE may have said, best first; nothing for a mere noise.

        A confidence here is the engine's own chance for that exact text. `ranking` calibrates it.
        """
