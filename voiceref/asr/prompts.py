"""The prompts that a recogniser is given."""

from dataclasses import dataclass
from itertools import zip_longest
from typing import Literal

from voiceref.asr.heard import Expectation
from voiceref.languages.folding import fold

FEWEST_EXAMPLES = 3


@dataclass(frozen=True)
class Prompt:
    text: str
    examples: frozenset[str]  # the objects in it
    openings: tuple[str, ...] = ()  # how an answer in its style would begin, up to the object

    def is_echoed_by(self, text: str) -> bool:
        return not self.examples.isdisjoint(fold(text).split())


NO_PROMPT = Prompt("", frozenset())


def prompt_for(expectation: Expectation, search: Literal["quick", "wide"]) -> Prompt:
    forms = expectation.language.ear.quick if search == "quick" else expectation.language.ear.wide
    players, examples = expectation.players, forms.examples
    examples = examples[: max(FEWEST_EXAMPLES, len(players))] if players else examples
    answers = (", ".join(filter(None, pair)) + "." for pair in zip_longest(players, examples))
    answer = forms.answer if players else forms.nameless
    form = {"answer": answer, "talk": forms.talk, "reply": forms.reply, "command": forms.command}
    text = form[expectation.wants].format(
        answers=" ".join(answers),
        players=", ".join(players),
        first="".join(players[:1]),
        phrases=". ".join(phrase for phrase in expectation.phrases if phrase not in players),
        examples=", ".join(examples),
        example=examples[1],
    )
    nouns = (example.split()[-1] for example in examples if f" {example}" in text)
    articles = dict.fromkeys(example.rpartition(" ")[0] for example in examples)
    links = (".", *(f", {article}".rstrip() for article in articles))
    openings = tuple(player + link for player in players for link in links)
    return Prompt(text.replace(" .", ""), frozenset(nouns).difference(map(fold, players)), openings)
