"""What the referee answers when it is asked about the game."""

from collections.abc import Sequence

from voiceref.dialogue.lines import reports, rulebook
from voiceref.dialogue.lines.phrasing import Phrasing
from voiceref.dialogue.speaker import AppSpeaker
from voiceref.game import scoring
from voiceref.game.moves import Ask
from voiceref.game.records import Named, Phase
from voiceref.game.state import State
from voiceref.judging.judge import Heard, Judge
from voiceref.judging.verdicts import Verdict


def answer(say: Phrasing, asked: Ask, state: State, speaker: AppSpeaker) -> str:
    match asked.topic:
        case "score":
            return reports.score(say, state)
        case "named":
            return reports.named(say, state)
        case "hint":
            return reports.hint(say, state, speaker)
        case "rules":
            return reports.rules(say, state)
        case "rule" if asked.rule:
            return rulebook.answer(say, asked.rule, state, asked.game)
        case "object" | "first_card" | "second_card" | "last_answer":
            return _on_the_table(say, asked.topic, state)
        case "whose_turn":
            return _whose_turn(say, state)
        case "count":
            return _count(say, asked.player or "", state)
        case "had" | "who_said":
            return _had(say, asked.object or "", state.named)
        case "had_that" if state.turn and (last := state.turn.proposal.object):
            earlier = [entry for entry in state.named if entry.turn != state.turn.number]
            return _had(say, last, earlier, "had_not_before")
        case "had_that":
            return _on_the_table(say, "last_answer", state)
        case "which_round":
            return say.line("which_round", **reports.where(say, state))
        case "variants":
            return say.line("variants", choices=reports.choices(say))
    return say.line(asked.topic)


def _on_the_table(say: Phrasing, topic: str, state: State) -> str:
    cards, last = state.shown.cards, state.turn and state.turn.proposal
    if topic == "object" and state.deal.object:
        thing = say.language.with_article(state.as_said(state.deal.object))
        return say.line("object_read", thing=thing)
    if topic in ("first_card", "second_card"):
        laid = state.shown.qualifier
        governing = laid.text if laid and not laid.rejected else state.shown.governing
        cards = cards or tuple(filter(None, [governing]))
        if not cards:
            return say.line("no_card")
        card = cards[0 if topic == "first_card" else -1]
        is_reversed = state.variant.first_reversed and card == cards[0]
        return say.reversed_card(card) if is_reversed else say.line("one_card", first=card)
    if qualifier := state.shown.qualifier:
        if not qualifier.text:
            return say.line("card_missed")
        return say.line("card_shown", text=say.in_mid_sentence(qualifier.text))
    if last and last.object:
        line = "last_answer" if last.player else "last_answer_unnamed"
        return say.line(line, text=last.said or last.object, player=last.player)
    return say.line("named_none" if topic == "last_answer" else "no_object")


def _whose_turn(say: Phrasing, state: State) -> str:
    if state.phase is Phase.CHOOSING_FIRST:
        return say.line("turn_of_nobody")
    if state.takes_turns and state.phase is Phase.WON:
        return say.line("turn_of_next")
    if state.is_round_over:
        return say.line(
            "turn_of",
            player=state.uncounted[0] if state.uncounted and state.setup.tournament else state.speaker,
        )
    roles = {state.role(player): player for player in state.players}
    if player := state.up or roles.get("rang") or roles.get("speaker") or roles.get("chooses"):
        turn = say.line("turn_of", player=player)
        # A table that reports no discards may be past that player.
        is_unsure = state.seat_means == "discarded" and not (state.out or state.has_hands)
        return f"{turn} {rulebook.answer(say, 'order', state)}" if is_unsure else turn
    return say.line("turn_of_all" if state.app_speaks else "turn_of_unnamed")


def _count(say: Phrasing, player: str, state: State) -> str:
    if state.variant.counts_cards:
        return say.line("count_of", player=player, cards=say.cards(state.cards_of(player)))
    if state.setup.tournament:
        return reports.points_of(say, {player: scoring.points(state)[player]})
    return say.line("score_rounds", scores=reports.scores(say, {player: scoring.rounds_won(state)[player]}))


def _had(say: Phrasing, name: str, named: Sequence[Named], if_new: str = "had_not") -> str:
    repeat = Judge(say.language).find_repeat(Heard(name), [Heard(entry.object) for entry in named])
    if repeat is None:
        return say.line(if_new, text=name)
    entry = named[repeat.index]
    line = "had" if entry.player else "had_unnamed"
    had = say.line(line, earlier=entry.spelling, player=entry.player, round=say.number(entry.round))
    return had if repeat.verdict is Verdict.SAME else f"{say.line('had_nearly')} {had}"
