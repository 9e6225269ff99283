"""What the referee says about each event."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from voiceref.dialogue.lines import reports
from voiceref.dialogue.lines.answers import answer
from voiceref.dialogue.lines.phrasing import Phrasing
from voiceref.dialogue.lines.questions import question, reminder
from voiceref.dialogue.speaker import AppSpeaker
from voiceref.dialogue.talk import talk_of
from voiceref.game.events import AboutObject, Event, Happened, Told
from voiceref.game.proposal import Proposal
from voiceref.game.state import Phase, Question, State
from voiceref.judging.verdicts import Reason

# In Kalifiko the race has begun, and words would be in its way.
_TICKED = (Happened.OBJECT_LISTED, Happened.QUALIFIER_HEARD)


@dataclass(frozen=True)
class Line:
    text: str  # empty for a soft tick
    asks: Question | None = None
    slow: bool = False


def lines(events: Iterable[Event], before: State, state: State, speaker: AppSpeaker) -> list[Line]:
    """What is said for the events that led from one state to the next."""
    say = Phrasing(speaker.language)
    return [
        Line(
            "" if event.what in _TICKED else _text(say, event, before, state, speaker),
            state.question if event.what in (Happened.ASKED, Happened.REMINDED) else None,
            slow=event.what is Happened.CARDS_READ and state.variant.for_children,
        )
        for event in events
        if not (event.what is Happened.ROUND_WON and state.round == 1 and state.phase is Phase.OVER)
    ]


def _text(say: Phrasing, event: Event, before: State, state: State, speaker: AppSpeaker) -> str:
    match event.what:
        case Happened.ASKED:
            return question(say, state)
        case Happened.CARDS_READ:
            return _reading(say, state)
        case Happened.STUMPED:
            example = talk_of(before).example(speaker)
            line = "stumped" if example else "stumped_no_example"
            return _line(say, line, event, state, example=example and say.language.with_article(example))
        case Happened.REMINDED:
            return reminder(say, state)
        case Happened.TOLD if isinstance(event, Told):
            return answer(say, event.asked, state, speaker)
        case Happened.UNDONE:
            return _undone(say, event, before, state)
        case Happened.REFUSED:
            return _line(say, str(event.text), event, state)
        case Happened.PAUSED:
            return say.line(f"paused_{event.text}")
        case Happened.POINTS_COUNTED:
            return reports.points(say, state)
        case Happened.GAME_WON:
            return reports.finale(say, state)
        case Happened.JOINED:
            return " ".join(
                [_line(say, "joined", event, state), *reports.name_warnings(say, state.players, event.player)]
            )
    return _line(say, event.what.value, event, state, **_facts(say, event, state))


def _facts(say: Phrasing, event: Event, state: State) -> dict[str, object]:
    match event.what:
        case Happened.ROUND_BEGAN:
            return {"title": say.title(state.variant.name), "rounds": say.number(state.setup.last_round)}
        case Happened.REPEAT | Happened.SPEAKER_REPEATED if state.turn:
            return {"evidence": _evidence(say, state, state.turn.proposal)}
        case Happened.TRY_ANOTHER if state.turn:
            likeness = state.turn.proposal.likeness
            return {"earlier": state.as_said(likeness.earlier) if likeness else event.text}
        case Happened.OBJECT_READ:
            return {"thing": say.language.with_article(state.as_said(str(event.text)))}
        case Happened.CHALLENGE_READ:
            return {"first": state.deal.cards[0]}
    return {}


def _line(say: Phrasing, name: str, event: Event, state: State, **facts: object) -> str:
    flavours = {
        "hands": state.has_hands,
        state.family: True,
        "no_bell": not state.setup.bell,
        "unheard": not event.text,
        "unnamed": not event.player,
        "children": state.variant.for_children,
        "none": event.count == 0,
    }
    fitting = (f"{name}_{flavour}" for flavour, applies in flavours.items() if applies)
    name = next((flavoured for flavoured in fitting if flavoured in say.language.spoken.lines), name)
    count = event.count or 0
    text = event.text and say.in_mid_sentence(event.text)
    if event.text and isinstance(event, AboutObject):
        text = state.as_said(text or "")
    if event.what in (Happened.CHARACTERS_SHOWN, Happened.CHARACTER_DISCARDED):
        text = "; ".join(card.partition(", ")[0] for card in str(event.text).split("; "))  # Only their names.
    told = {"player": event.player, "text": text, "count": say.number(count), "cards": say.cards(count)}
    return say.line(name, state.turns - 1 + len(state.results) + state.untouched, **told, **facts)


def _reading(say: Phrasing, state: State) -> str:
    first, *others = state.deal.cards
    if state.variant.first_reversed and others:
        return say.line(
            "reversed_pair", first=say.in_mid_sentence(first), second=say.in_mid_sentence(others[0])
        )
    return (
        say.line("pair", first=first, second=say.in_mid_sentence(others[0]))
        if others
        else say.line("one_card", first=first)
    )


def _evidence(say: Phrasing, state: State, proposal: Proposal) -> str:
    likeness = proposal.likeness
    if likeness is None:
        return say.line("evidence_table")
    line = "evidence" if likeness.earlier == proposal.object else "evidence_other_word"
    line = "evidence_ruling" if likeness.reason == Reason.RULING else line
    earlier = state.as_said(likeness.earlier)
    return say.line(
        line, text=proposal.said or proposal.object, earlier=earlier, round=say.number(likeness.round)
    )


def _undone(say: Phrasing, event: Event, before: State, state: State) -> str:
    """Says what was taken back, then each count that changed with it."""
    changed = (p for p in state.players if before.cards_of(p) != state.cards_of(p))
    parts = [_taken_back(say, event, before, state)]
    parts += (
        say.line("count_set", player=player, count=say.number(state.cards_of(player))) for player in changed
    )
    lifted = () if state.variant.counts_cards else before.penalties[len(state.penalties) :]
    parts += (_line(say, "penalty_withdrawn", Event(event.what, penalty.player), state) for penalty in lifted)
    return " ".join(parts)


def _taken_back(say: Phrasing, event: Event, before: State, state: State) -> str:
    if event.text:
        return say.line("undone", text=before.as_said(event.text))
    for player in set(before.players) ^ set(state.players):
        return say.line("undone_leave" if player in state.players else "undone_join", player=player)
    if bool(before.vote) != bool(state.vote):
        return say.line("undone_close_vote" if state.vote else "undone_challenge")
    if len(before.results) > len(state.results):
        return say.line("undone_win_round", player=before.results[-1].winner)
    return say.line("undone_end" if before.phase is Phase.OVER is not state.phase else "undone_other")


def likely_next(say: Phrasing, state: State) -> list[str]:
    """Lines worth rendering before they are needed."""
    if state.is_round_over or not (state.variant.uses_bell and state.variant.counts_cards):
        return []
    wins = (
        AboutObject(Happened.CARD_WON, "", player, state.cards_of(player) + 1) for player in state.players
    )
    ahead = replace(state, turns=state.turns + 1)
    return [
        say.line("repeat", evidence="", player="", count="", cards="").partition("!")[0] + "!",
        *(_line(say, "card_won", e, ahead) for e in wins),
    ]
