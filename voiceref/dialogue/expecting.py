"""What the ear should be ready for."""

from typing import Literal

from voiceref.game import rules
from voiceref.game.records import Phase, Question
from voiceref.game.state import State
from voiceref.game.variants import CHOICES
from voiceref.languages import Language


def wanted(state: State) -> Literal["answer", "reply", "talk", "command"]:
    if state.question and not (state.ring and state.awaited == "talk"):
        return "reply"
    if state.paused or state.vote or state.phase is Phase.OVER:
        return "command"
    return "talk" if state.awaited == "command" and state.awaits_reading else state.awaited


def answer_seconds(state: State) -> float:
    """For how long after a ring speech may be its answer."""
    times = state.setup.times
    usual = times.child_answer if state.variant.for_children else times.answer
    return max(usual, rules.deadline(state) or 0) if state.ring else usual


def replies(state: State, language: Language) -> tuple[str, ...]:
    """The likeliest replies to the open question."""
    match state.question:
        case Question.REPEAT | Question.END | Question.CONFIRM:
            return language.spoken.yes_or_no
        case Question.WHOSE | Question.FIRST:
            return state.players
        case Question.COUNT:
            return tuple(map(language.numbers.spelt, range(2, 9)))
        case Question.VARIANT:
            return (*(language.spoken.titles[name] for name in CHOICES), language.spoken.same_again)
    return language.spoken.vote_results if state.vote else ()
