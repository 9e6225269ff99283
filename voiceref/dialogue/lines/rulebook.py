"""The answers of rulebook.toml, as they are true of one game and its options."""

from dataclasses import replace

from voiceref.dialogue.lines.phrasing import Phrasing
from voiceref.game.setup import MOST_PLAYERS, Setup
from voiceref.game.state import Deal, State
from voiceref.game.variants import VARIANTS
from voiceref.languages.wording import Rule


def answer(say: Phrasing, topic: str, state: State, game: str | None = None) -> str:
    """For the game that is named, or else the one in play. Another game's rule is given as that game's."""
    book = say.language.rulebook
    rule = book.topics[topic]
    if own := _worded(say, rule, _playing(game, state)):
        return own
    answers = ((other, _worded(say, rule, _playing(other, state))) for other in VARIANTS)
    other, text = next(each for each in answers if each[1])
    return book.elsewhere.format(title=say.title(other), answer=say.in_mid_sentence(text))


def has_rule(rule: Rule, state: State, game: str | None = None) -> bool:
    return bool(_template(rule, _playing(game, state)))


def entries(say: Phrasing, state: State) -> list[tuple[str, str, str]]:
    """Each rule of the game in play: a question, its answer, and other ways of asking it."""
    answers = ((rule, _worded(say, rule, state)) for rule in say.language.rulebook.rules.values())
    return [(rule.questions[0], text, " ".join(rule.questions[1:])) for rule, text in answers if text]


def conditions(state: State) -> dict[str, bool]:
    """What an answer may depend on, beside the name of the game's family."""
    variant, setup = state.variant, state.setup
    return {
        "all": True,
        "race": variant.uses_bell,
        "reversed": variant.first_reversed,
        "governed": variant.governed,
        "children": variant.for_children,
        "app": state.app_speaks,
        "hands": state.has_hands,
        "no_bell": not setup.bell,
        "sits_out": setup.winner_sits_out,
        "tournament": setup.tournament,
        "turns": state.takes_turns,
        "free_repeats": not state.repeat_costs,
        "two": len(state.players) == 2,
        "over": state.is_round_over,
    }


def facts(say: Phrasing, state: State) -> dict[str, str]:
    """What an answer may quote."""
    variant, setup, times = state.variant, state.setup, state.setup.times
    numbers = {
        "hand_size": variant.hand_size,
        "repeat_costs": state.repeat_costs,
        "vote_costs": variant.vote_costs,
        "swapped_for": variant.swapped_for,
        "last_round": setup.last_round,
        "fewest": variant.fewest_players,
        "most": MOST_PLAYERS,
        "answer": getattr(times, state.answer_time),
        **{name: getattr(times, name) for name in ("reply", "next_card", "idle", "no_ring")},
    }
    said = {name: say.number(int(value) if value % 1 == 0 else value) for name, value in numbers.items()}
    return {**said, "target": say.cards(setup.cards_to_win), "left": say.listed(_left(state))}


def _worded(say: Phrasing, rule: Rule, state: State) -> str:
    """Empty if the game has no such rule."""
    text, rules = _template(rule, state), say.language.rulebook.rules
    cited = {name: _worded(say, other, state) for name, other in rules.items() if f"{{{name}}}" in text}
    return text.format(**cited, **facts(say, state)) if text else ""


def _template(rule: Rule, state: State) -> str:
    holding = {state.family, *(name for name, holds in conditions(state).items() if holds)}
    return next((text for when, text in rule.says.items() if holding.issuperset(when.split("-"))), "")


def _playing(game: str | None, state: State) -> State:
    """As if the table played this game: with its options, unless a round's winner couldn't choose it."""
    if not game:
        return state
    variant, setup = VARIANTS[game], state.setup
    if variant.uses_bell != state.variant.uses_bell:
        setup = Setup(tuple(map(str, range(variant.fewest_players))), game)
    return replace(state, variant=variant, setup=setup, deal=Deal())


def _left(state: State) -> list[str]:
    """Who may still take what is on the table; everyone, if that is nobody."""
    deal = state.deal
    gone = () if state.is_round_over else (*state.out, *deal.proposed, *deal.passed, deal.sits_out)
    return [player for player in state.players if player not in gone] or list(state.players)
