"""How the referee asks, asks again, and gives its opinion."""

from dataclasses import fields

from voiceref.dialogue.lines import reports
from voiceref.dialogue.lines.phrasing import Phrasing
from voiceref.game import moves as m
from voiceref.game.proposal import Likeness
from voiceref.game.records import Question
from voiceref.game.state import State
from voiceref.judging.verdicts import Reason


def question(say: Phrasing, state: State) -> str:
    """The open question, as the app asks it."""
    if state.suggested:
        return _confirmation(say, state.suggested)
    said = state.in_doubt
    text = said and (said.said or said.object)
    if state.question is Question.REPEAT and said and said.likeness:
        line = _repeat_question(said.object, said.likeness, state)
        return say.line(line, text=text, earlier=state.as_said(said.likeness.earlier))
    player = state.uncounted[0] if state.question is Question.COUNT else state.speaker
    return say.line(f"ask_{state.question}", text=text, player=player)


def _repeat_question(name: str | None, likeness: Likeness, state: State) -> str:
    """The line that asks about the very thing that is in doubt: the likeness, the hearing or the meaning."""
    if likeness.earlier != name:
        return "ask_repeat"
    if state.shown.guess:
        return "ask_repeat_guess"
    is_unclear = likeness.reason in (Reason.SHAKY, Reason.NEARLY_HEARD)
    return "ask_repeat_unclear" if is_unclear else "ask_repeat_again"


def opinion(say: Phrasing, given: m.Opine, state: State) -> str:
    if given.fits is None:
        return say.line("opinion_unknown")
    text, card = state.as_said(given.object), say.in_mid_sentence(given.card)
    if given.fits or not card:
        return say.line("opinion_yes" if given.fits else "opinion_no")
    return say.line("opinion_matches" if given.is_reversed else "opinion_fails", text=text, card=card)


def reminder(say: Phrasing, state: State) -> str:
    """What the game waits for, with the choices."""
    if state.vote:
        return say.line("remind_vote")
    return f"{question(say, state)} {say.line(f'remind_{state.question}', choices=reports.choices(say))}"


def _confirmation(say: Phrasing, guess: m.Move) -> str:
    """Each kind of move has a line, such as confirm_GivePoint, that may use the move's fields."""
    line, facts = (
        f"confirm_{type(guess).__name__}",
        {each.name: getattr(guess, each.name) for each in fields(guess)},
    )
    match guess:
        case m.Answer(proposal) | m.Correct(proposal):
            line = "confirm_answer" if proposal.player else "confirm_answer_unnamed"
            facts = {"text": proposal.said or proposal.object, "player": proposal.player}
        case m.CloseVote():
            line = "confirm_stands" if guess.stands else "confirm_rejected"
        case m.Rule(repeat):
            line = "confirm_repeat" if repeat else "confirm_different"
        case m.SetCount(_, count):
            facts["count"] = say.number(count)
        case m.SetSpeaker(speaker):
            line = f"confirm_{speaker}_reads"
        case m.Choose(variant):
            facts["title"] = say.title(variant)
    return say.line(line, **facts)
