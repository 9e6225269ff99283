"""The worker that speaks with a Piper voice. Piper is GPL and optional, and is imported nowhere else."""

import os
import wave
from pathlib import Path

from voiceref.audio.worker import Parent, serve
from voiceref.problem import Problem


def work(parent: Parent, model: str) -> None:
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"  # onnxruntime reads it on import.
    from piper import PiperVoice, SynthesisConfig
    from piper.phonemize_espeak import ESPEAK_DATA_DIR

    model = str(Path(model).resolve())
    os.chdir(
        ESPEAK_DATA_DIR.parent
    )  # On Windows eSpeak opens only ASCII paths, which C:\Users\Łukasz is not.
    try:
        voice = PiperVoice.load(model, espeak_data_dir=ESPEAK_DATA_DIR.name)
    except Exception as error:  # onnxruntime's errors have no common base.
        raise Problem("not_a_piper_voice", model=model) from error
    parent.send(f"piper {Path(model).name} {Path(model).stat().st_size}")
    while True:
        text, rate, path = parent.inbox.get()
        with wave.open(path, "wb") as file:
            voice.synthesize_wav(text, file, SynthesisConfig(length_scale=voice.config.length_scale / rate))
        parent.send(None)


if __name__ == "__main__":
    serve(work)
