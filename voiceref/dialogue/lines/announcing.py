"""What the referee says about each event."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace

from voiceref.dialogue.lines import reports
from voiceref.dialogue.lines.answers import answer
from voiceref.dialogue.lines.phrasing import Phrasing
from voiceref.dialogue.lines.questions import opinion, question, reminder
from voiceref.dialogue.speaker import AppSpeaker
from voiceref.dialogue.talk import talk_of
from voiceref.game import events as e
from voiceref.game.proposal import Proposal
from voiceref.game.records import Deal, Phase, Question
from voiceref.game.state import State
from voiceref.judging.verdicts import Reason

_OF_EACH_DEAL = e.YourTurn | e.NextTurn | e.ObjectRead | e.SpeakerReads | e.ReadTheChallenge | e.Refill
_WORD_START = re.compile("(?<=.)(?=[A-Z])")


@dataclass(frozen=True)
class Line:
    text: str  # empty for a soft tick
    asks: Question | None = None
    slow: bool = False


def lines(
    events: Iterable[e.Event], state: State, speaker: AppSpeaker, has_phones: bool = False
) -> list[Line]:
    """What is said for the events that led to this state."""
    say = Phrasing(speaker.language)
    return [
        Line(
            _text(say, event, state, speaker, has_phones),
            state.question if isinstance(event, e.Asked | e.Reminded) else None,
            slow=isinstance(event, e.CardsRead) and state.variant.for_children,
        )
        for event in events
        if not (isinstance(event, e.RoundWon) and state.round == 1 and state.phase is Phase.OVER)
    ]


def _text(say: Phrasing, event: e.Event, state: State, speaker: AppSpeaker, has_phones: bool) -> str:
    match event:
        case e.ObjectListed() | e.QualifierHeard():
            return ""  # In Kalifiko the race has begun, and words would be in its way.
        case e.Asked():
            return question(say, state)
        case e.CardsRead():
            return _reading(say, state)
        case e.Stumped(number, cards):
            if examples := talk_of(replace(state, deal=Deal(number, cards))).examples(speaker):
                return _line(say, event, state, example=say.language.with_article(examples[0]))
            return _line(say, event, state, "stumped_no_example")
        case e.Opined(given):
            return opinion(say, given, state)
        case e.VoteOpened() if has_phones or state.has_hands:
            return _line(say, event, state, "ballot_opened")
        case e.Reminded():
            return reminder(say, state)
        case e.Told(asked):
            return answer(say, asked, state, speaker)
        case e.Undone(step, player, said, changes):
            undone = say.line("undone" if said else f"undone_{step}", text=said, player=player)
            return " ".join([undone, *(_line(say, change, state) for change in changes)])
        case e.Refused(reason=reason):
            return _line(say, event, state, reason)
        case e.Paused(cause):
            return say.line(f"paused_{cause}")
        case e.TimeSet(name, seconds):
            return say.line(f"time_{name}", seconds=say.number(round(seconds)))
        case e.PointsCounted():
            return reports.points(say, state)
        case e.GameWon():
            return reports.finale(say, state)
        case e.Joined(player):
            return " ".join([_line(say, event, state), *reports.name_warnings(say, state.players, player)])
    return _line(say, event, state, **_facts(say, event, state))


def _facts(say: Phrasing, event: e.Event, state: State) -> Mapping[str, str | None]:
    match event:
        case e.RoundBegan():
            return reports.where(say, state)
        case e.Repeat(proposal=proposal) | e.SpeakerRepeated(proposal=proposal):
            return {"evidence": _evidence(say, state, proposal)}
        case e.TryAnother(_, thing, likeness):
            return {"earlier": state.as_said(likeness.earlier) if likeness else thing}
        case e.ObjectRead(thing):
            return {"thing": say.language.with_article(state.as_said(thing))}
        case e.ChallengeRead():
            return {"first": state.deal.cards[0]}
        case e.CharactersShown(_, cards):
            return {"text": "; ".join(map(_character_name, cards))}
        case e.CharacterDiscarded(_, card) | e.LastOneLeft(_, str(card)):
            return {"text": _character_name(card)}
    return {}


def _character_name(card: str) -> str:
    return card.partition(", ")[0]


def _line(say: Phrasing, event: e.Event, state: State, name: str = "", /, **facts: object) -> str:
    """The line of that name, or else of the event's, in the first flavour that applies and exists."""
    name = name or _WORD_START.sub("_", type(event).__name__).lower()
    player, count, thing, card = map(vars(event).get, ("player", "count", "object", "card"))
    text = state.as_said(say.in_mid_sentence(thing)) if thing else say.in_mid_sentence(card or "")
    flavours = {
        "hands": state.has_hands,
        state.family: True,
        "no_bell": not state.setup.bell,
        "unheard": not text,
        "casting": state.has_casting_vote,
        "unnamed": not player,
        "children": state.variant.for_children,
        "none": count == 0,
    }
    fitting = (f"{name}_{flavour}" for flavour, applies in flavours.items() if applies)
    name = next((flavoured for flavoured in fitting if flavoured in say.language.spoken.lines), name)
    told = {"player": player, "text": text, "count": say.number(count or 0), "cards": say.cards(count or 0)}
    return say.line(name, _variety(event, state), **told | facts)


def _variety(event: e.Event, state: State) -> int:
    """Which of a line's wordings is due."""
    if isinstance(event, _OF_EACH_DEAL):
        return state.deal.number - 1 + max(0, len(state.deal.passed) - 1)
    return state.turns - 1 + len(state.results) + state.untouched


def _reading(say: Phrasing, state: State) -> str:
    cards = state.deal.cards
    is_reversed = state.variant.first_reversed and len(cards) > 1
    return say.reversed_pair(*cards[:2]) if is_reversed else say.cards_read(cards)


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


def likely_next(say: Phrasing, state: State) -> list[str]:
    """Lines worth rendering before they are needed."""
    if state.is_round_over or not (state.variant.uses_bell and state.variant.counts_cards):
        return []
    wins = (e.CardWon(player, state.cards_of(player) + 1, "") for player in state.players)
    ahead = replace(state, turns=state.turns + 1)
    return [
        say.line("repeat", evidence="", player="", count="", cards="").partition("!")[0] + "!",
        *(_line(say, win, ahead) for win in wins),
    ]
