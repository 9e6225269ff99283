"""`voiceref fits`: the referee's opinion of an object for a card."""

from typing import Annotated

import typer

from voiceref.cli import options
from voiceref.cli.output import Output
from voiceref.cli.pairs import File, Why, checked, read_pairs
from voiceref.problem import Message, Problem

commands = typer.Typer()


@commands.command()
def fits(
    card: Annotated[str | None, typer.Argument(help="The card, in any wording.")] = None,
    thing: Annotated[str | None, typer.Argument(metavar="[OBJECT]", help="The object.")] = None,
    pairs: File = None,
    why: Why = False,
    language: options.LanguageCode = None,
) -> None:
    """Say whether an object fits a card: yes, no or unsure."""
    from voiceref.knowledge.opinions import knowledge

    out = Output(language)
    if pairs is not None and card is None:
        questions = read_pairs(pairs, out.language, "not_a_card_and_object")
    elif pairs is None and card is not None and thing is not None:
        questions = [checked([card, thing], Message("the_command"), "not_a_card_and_object")]
    else:
        raise Problem("card_and_object_or_pairs")
    for question in questions:
        opinion = knowledge(out.language).opinion(*question)
        print(f"{opinion.answer}\t{opinion.reason}" if why else opinion.answer)
