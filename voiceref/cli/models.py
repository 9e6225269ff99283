"""`voiceref models`: list the models, or fetch one."""

from typing import Annotated

import typer

from voiceref import embedding
from voiceref.asr.engines.choosing import choose_model, choose_second, named_model, on_disk
from voiceref.asr.engines.store import ALL_OFFERS, VOSK_OFFERS, installed_models
from voiceref.cli import options
from voiceref.cli.output import Output
from voiceref.cli.progress import progress_bar
from voiceref.embedding import fetch_embedder
from voiceref.problem import Problem

commands = typer.Typer()

MEANING = "meaning"


@commands.command()
def models(
    name: Annotated[
        str | None,
        typer.Argument(
            help="Fetch tiny, base or small (Whisper), parakeet, vosk, meaning, or auto (what a game uses)."
        ),
    ] = None,
    language: options.LanguageCode = None,
) -> None:
    """List the installed models, or fetch one."""
    out = Output(language)
    if name == MEANING:
        _fetch_meaning(out)
        return
    defaults = choose_model("auto", None, out.language), choose_second("auto", None, out.language)
    if name:
        for wanted in filter(None, defaults if name == "auto" else [named_model(name, out.language)]):
            with progress_bar(out) as progress:
                ready = on_disk(wanted, progress)
            out.say("model_is_ready", name=ready.name, folder=ready.path.parent)
        if name == "auto":
            try:
                _fetch_meaning(out)
            except Problem as problem:
                out.aside("embedder_skipped", cause=problem)
        return
    installed = installed_models()
    marks = {True: out.text("model_is_default"), False: ""}
    for model in installed:
        out.say(
            "model_row",
            name=model.name,
            size=model.megabytes,
            folder=model.path.parent,
            mark=marks[model in defaults],
        )
    for offer in ALL_OFFERS:
        if all(model.name != offer.folder for model in installed):
            is_foreign = offer.name == "vosk" and offer != VOSK_OFFERS.get(out.language.code)
            out.say(
                "offer_row",
                name=offer.folder,
                short=offer.folder if is_foreign else offer.name,
                size=offer.download_mb,
                mark=marks[offer in defaults],
            )
    if embedding.is_installed():
        out.say("embedder_row", name=MEANING, folder=embedding.model_folder())
    else:
        out.say("offer_row", name=MEANING, short=MEANING, size=embedding.DOWNLOAD_MB, mark="")


def _fetch_meaning(out: Output) -> None:
    with progress_bar(out) as report:
        folder = fetch_embedder(report)
    out.say("model_is_ready", name=folder.name, folder=folder.parent)
