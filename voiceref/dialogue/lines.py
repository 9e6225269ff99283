"""What the referee says about each event."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from voiceref.dialogue import reports
from voiceref.dialogue.language import spoken
from voiceref.dialogue.phrasing import cards, in_mid_sentence, number, phrase
from voiceref.dialogue.speaker import Speaker
from voiceref.game.events import Event, Happened
from voiceref.game.proposal import Proposal
from voiceref.game.state import Phase, Question, State
from voiceref.game.variants import Family
from voiceref.words import Reason, with_article

# In Kalifiko the race has begun, and words would be in its way.
_TICKED = (Happened.OBJECT_LISTED, Happened.QUALIFIER_HEARD)


@dataclass(frozen=True)
class Line:
    text: str  # empty for a soft tick
    asks: Question | None = None
    slow: bool = False


def lines(events: Iterable[Event], before: State, state: State, speaker: Speaker) -> list[Line]:
    return [
        Line(
            "" if event.what in _TICKED else _text(event, before, state, speaker),
            state.question if event.what is Happened.ASKED else None,
            slow=event.what is Happened.CARDS_READ and state.variant.for_children,
        )
        for event in events
        if not (event.what is Happened.ROUND_WON and state.round == 1 and state.phase is Phase.OVER)
    ]


def _text(event: Event, before: State, state: State, speaker: Speaker) -> str:
    match event.what:
        case Happened.ASKED:
            return question(state)
        case Happened.CARDS_READ:
            return _reading(state)
        case Happened.STUMPED:
            example = speaker.example(before)
            line = "stumped" if example else "stumped_no_example"
            return _line(line, event, state, example=example and with_article(example))
        case Happened.TOLD:
            return _told(str(event.text), state, speaker)
        case Happened.UNDONE:
            return _undone(event, before, state)
        case Happened.REFUSED:
            return _line(str(event.text), event, state)
        case Happened.PAUSED:
            return phrase(f"paused_{event.text}")
        case Happened.POINTS_COUNTED:
            return reports.points(state)
        case Happened.GAME_WON:
            return reports.finale(state)
        case Happened.JOINED:
            return " ".join(
                [_line("joined", event, state), *reports.name_warnings(state.players, event.player)]
            )
    return _line(_line_name(event, state), event, state, **_facts(event, state))


def _line_name(event: Event, state: State) -> str:
    if event.what is Happened.ROUND_BEGAN and state.family is Family.KTO_Z_KIM:
        return "challenge_round"
    if event.what is Happened.TRY_ANOTHER and not event.text:
        return "try_another_unheard"
    return (
        "vote_opened_unheard" if event.what is Happened.VOTE_OPENED and not event.text else event.what.value
    )


def _facts(event: Event, state: State) -> dict[str, object]:
    match event.what:
        case Happened.ROUND_BEGAN:
            return {"title": reports.title(state.variant.name), "rounds": number(state.setup.last_round)}
        case Happened.REPEAT | Happened.SPEAKER_REPEATED if state.turn:
            return {"evidence": _evidence(state.turn.proposal)}
        case Happened.TRY_ANOTHER if state.turn:
            likeness = state.turn.proposal.likeness
            return {"earlier": likeness.earlier if likeness else event.text}
        case Happened.OBJECT_READ:
            return {"thing": with_article(str(event.text))}
        case Happened.CHALLENGE_READ:
            return {"first": state.deal.cards[0]}
    return {}


def _line(name: str, event: Event, state: State, **facts: object) -> str:
    flavours = {"unnamed": not event.player, "children": state.variant.for_children, "none": event.count == 0}
    fitting = (f"{name}_{flavour}" for flavour, applies in flavours.items() if applies)
    name = next((flavoured for flavoured in fitting if flavoured in spoken().lines), name)
    count = event.count or 0
    text = event.text and in_mid_sentence(event.text)
    told = {"player": event.player, "text": text, "count": number(count), "cards": cards(count)}
    return phrase(name, state.turns - 1 + len(state.results) + state.untouched, **told, **facts)


def _reading(state: State) -> str:
    first, *others = state.deal.cards
    if state.variant.first_reversed and others:
        return phrase("reversed_pair", first=in_mid_sentence(first), second=in_mid_sentence(others[0]))
    return (
        phrase("pair", first=first, second=in_mid_sentence(others[0]))
        if others
        else phrase("one_card", first=first)
    )


def _evidence(proposal: Proposal) -> str:
    likeness = proposal.likeness
    if likeness is None:
        return phrase("evidence_table")
    line = "evidence" if likeness.earlier == proposal.object else "evidence_other_word"
    line = "evidence_ruling" if likeness.reason == Reason.RULING else line
    return phrase(line, text=proposal.object, earlier=likeness.earlier, round=number(likeness.round))


def question(state: State) -> str:
    """The open question, as the app asks it."""
    said = state.in_doubt
    if state.question is Question.REPEAT and said and said.likeness:
        unclear = (
            said.likeness.reason in (Reason.SHAKY, Reason.NEARLY_HEARD)
            and said.likeness.earlier == said.object
        )
        guessed = state.guess is not None and said.likeness.earlier == said.object
        line = "ask_repeat_guess" if guessed else "ask_repeat_unclear" if unclear else "ask_repeat"
        return phrase(line, text=said.object, earlier=said.likeness.earlier)
    player = state.uncounted[0] if state.question is Question.COUNT else state.speaker
    return phrase(f"ask_{state.question}", text=said and said.object, player=player)


def _told(topic: str, state: State, speaker: Speaker) -> str:
    match topic:
        case "score":
            return reports.score(state)
        case "named":
            return reports.named(state)
        case "hint":
            return reports.hint(state, speaker)
        case "rules":
            return reports.rules(state.variant.name, state.setup.cards_to_win, state.app_speaks)
    return phrase(topic)


def _undone(event: Event, before: State, state: State) -> str:
    """Says what was taken back, then each count that changed with it."""
    changed = (p for p in state.players if before.cards_of(p) != state.cards_of(p))
    parts = [_taken_back(event, before, state)]
    parts += (phrase("count_set", player=player, count=number(state.cards_of(player))) for player in changed)
    lifted = before.penalties[len(state.penalties) :] if state.family is Family.KALIFIKO else ()
    parts += (_line("penalty_withdrawn", Event(event.what, penalty.player), state) for penalty in lifted)
    return " ".join(parts)


def _taken_back(event: Event, before: State, state: State) -> str:
    if event.text:
        return phrase("undone", text=event.text)
    for player in set(before.players) ^ set(state.players):
        return phrase("undone_leave" if player in state.players else "undone_join", player=player)
    if bool(before.vote) != bool(state.vote):
        return phrase("undone_close_vote" if state.vote else "undone_challenge")
    if len(before.results) > len(state.results):
        return phrase("undone_win_round", player=before.results[-1].winner)
    return phrase("undone_end" if before.phase is Phase.OVER is not state.phase else "undone_other")


def likely_next(state: State) -> list[str]:
    """Lines worth rendering before they are needed."""
    if state.family is not Family.OBJECTO or state.is_round_over:
        return []
    wins = (Event(Happened.CARD_WON, player, "", state.cards_of(player) + 1) for player in state.players)
    ahead = replace(state, turns=state.turns + 1)
    return [
        phrase("repeat", evidence="", player="", count="").split()[0],
        *(_line("card_won", e, ahead) for e in wins),
    ]
