"""The longer things that the referee tells: standings, the list, the rules, the finale."""

from collections.abc import Mapping

from voiceref.dialogue.lines import rulebook
from voiceref.dialogue.lines.phrasing import Phrasing
from voiceref.dialogue.speaker import AppSpeaker
from voiceref.dialogue.talk import talk_of
from voiceref.game import scoring
from voiceref.game.state import State
from voiceref.game.variants import CHOICES
from voiceref.parsing.parser import Parser

LONGEST_LIST = 60  # objects read aloud


def rules(say: Phrasing, state: State) -> str:
    """How a round is played, how it is played at this table, and how the game is won."""
    texts, variant, setup = say.language.spoken.rules, state.variant, state.setup
    parts = [(state.app_speaks and texts.get(f"{variant.family}-app")) or texts[variant.name]]
    if state.takes_turns:
        parts = [rulebook.answer(say, rule, state) for rule in ("about", "nobody", "repeat", "win_round")]
    elif variant.uses_bell and not setup.bell:
        parts.append(say.line("rules_no_bell"))
    if variant.swapped_for:
        parts.append(rulebook.answer(say, "swap", state))
    if variant.uses_bell and not variant.for_children:
        parts.append(rulebook.answer(say, "tie_vote", state))
    if setup.last_round > 1 or setup.tournament:
        parts.append(rulebook.answer(say, "win_game", state))
    return " ".join(" ".join(parts).format(target=say.cards(setup.cards_to_win)).split())


def score(say: Phrasing, state: State) -> str:
    parts = []
    if state.variant.counts_cards:
        parts.append(
            say.line("score_cards", scores=scores(say, {p: state.cards_of(p) for p in state.players}))
        )
    if state.setup.tournament and state.results:
        parts.append(points(say, state))
    elif not state.variant.counts_cards or (state.results and not state.variant.keeps_cards):
        parts.append(say.line("score_rounds", scores=scores(say, scoring.rounds_won(state))))
    return " ".join(parts)


def points(say: Phrasing, state: State) -> str:
    return points_of(say, scoring.points(state))


def points_of(say: Phrasing, counts: Mapping[str, int]) -> str:
    """The lowest first, since it wins."""
    zero = say.language.spoken.zero
    each = (
        say.line("points_of", player=player, count=say.number(counts[player]) if counts[player] else zero)
        for player in sorted(counts, key=counts.__getitem__)
    )
    return say.line("score_points", scores="; ".join(each))


def scores(say: Phrasing, counts: Mapping[str, int]) -> str:
    """Of cards or rounds, the most first."""
    order = sorted(counts, key=counts.__getitem__, reverse=True)
    return "; ".join(
        say.line("score_of", player=player, count=say.number(counts[player])) for player in order
    )


def named(say: Phrasing, state: State) -> str:
    objects = [entry.spelling for entry in state.named]
    line = "named_latest" if len(objects) > LONGEST_LIST else "named" if objects else "named_none"
    return say.line(line, count=say.number(len(objects)), objects=say.listed(objects[-LONGEST_LIST:]))


def hint(say: Phrasing, state: State, speaker: AppSpeaker) -> str:
    """A whole object for a child or a speaker; else its first letter and its length."""
    examples = talk_of(state).examples(speaker)
    is_whole = state.variant.for_children or not state.deal.cards
    clues = (
        name if is_whole else name[0].upper() + "_" * len(name[1:].replace(" ", "")) for name in examples
    )
    if not (clue := speaker.new_hint(state, clues)):
        return say.line("hint_none_left" if examples else "hint_none_known")
    if is_whole:
        key = "hint_children" if state.variant.for_children else "hint_object"
        return say.line(key, example=say.language.with_article(clue))
    return say.line("hint", letter=clue[0], count=say.number(len(clue)))


def finale(say: Phrasing, state: State) -> str:
    winners = scoring.winners(state)
    line = (
        "game_won" if len(winners) == 1 else "game_drawn" if winners == list(state.players) else "game_shared"
    )
    parts = [say.line(line, players=say.listed(winners))]
    if quickest := scoring.quickest(state):
        seconds = say.number(float(quickest.seconds or 0))
        parts.append(say.line("quickest", player=quickest.player, text=quickest.spelling, seconds=seconds))
    if repeats := scoring.most_repeats(state):
        parts.append(say.line("most_repeats", player=repeats[0], count=say.number(repeats[1])))
    return " ".join(parts)


def where(say: Phrasing, state: State) -> dict[str, str]:
    rounds, title = say.number(state.setup.last_round), say.title(state.variant.name)
    return {"round": say.number(state.round), "rounds": rounds, "title": title}


def choices(say: Phrasing) -> str:
    return ", ".join(map(say.title, CHOICES))


def welcome_back(say: Phrasing, state: State) -> str:
    greeting = say.line("welcome_back", **where(say, state))
    return f"{greeting} {score(say, state)}" if state.results or any(state.cards.values()) else greeting


def name_warnings(say: Phrasing, players: tuple[str, ...], newcomer: str | None = None) -> list[str]:
    """At most one line, however many names are alike."""
    confusable = Parser(say.language, players).names_alike()
    pairs = [pair for pair in confusable if newcomer is None or newcomer in pair]
    alike = list(dict.fromkeys(name for pair in pairs for name in pair))
    return [say.line("names_alike", first=", ".join(alike[:-1]), second=alike[-1])] if alike else []
