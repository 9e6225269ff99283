"""`voiceref models`: list the speech models, or fetch one."""

from typing import Annotated

import typer

from voiceref.cli import options
from voiceref.cli.output import Output

commands = typer.Typer()


@commands.command()
def models(
    name: Annotated[
        str | None,
        typer.Argument(help="Fetch tiny, base or small (Whisper), vosk, or auto (what a game would use)."),
    ] = None,
    language: options.LanguageCode = None,
) -> None:
    """List the installed speech models, or fetch one."""
    from voiceref.asr.engines import choose_model, get_model
    from voiceref.asr.store import OFFERS, installed_models

    out = Output(language)
    if name:
        ready = get_model(model=None if name == "auto" else name)
        out.say("model_is_ready", name=ready.name, folder=ready.path.parent)
        return
    installed, default = installed_models(), choose_model()
    marks = {True: out.text("model_is_default"), False: ""}
    for model in installed:
        out.say(
            "model_row",
            name=model.name,
            size=model.megabytes,
            folder=model.path.parent,
            mark=marks[model == default],
        )
    for offer in OFFERS.values():
        if all(model.name != offer.folder for model in installed):
            out.say(
                "offer_row",
                name=offer.folder,
                short=offer.name,
                size=offer.download_mb,
                mark=marks[offer == default],
            )
