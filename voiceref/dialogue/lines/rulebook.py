"""The answers of rulebook.toml, as they are true of one game and its options."""

from dataclasses import dataclass, replace
from functools import lru_cache

from voiceref.dialogue.lines.phrasing import Phrasing
from voiceref.game.records import Deal
from voiceref.game.setup import MOST_PLAYERS, Setup
from voiceref.game.state import State
from voiceref.game.variants import VARIANTS
from voiceref.languages import find_language
from voiceref.languages.wording import Rule

Facts = tuple[tuple[str, str], ...]


@dataclass(frozen=True)
class Entry:
    """A rule as it is looked up on a page."""

    question: str
    answer: str
    other_words: str  # that it may be searched by


def answer(say: Phrasing, topic: str, state: State, game: str | None = None) -> str:
    """For the game that is named, or else the one in play. Another game's rule is given as that game's."""
    book = say.language.rulebook
    rule, left = book.topics[topic], ("left", say.listed(_left(state)))
    for each in (game, *VARIANTS):
        playing = _playing(each, state)
        if text := _worded(say, rule, holding_in(playing), (*_facts(say, playing), left)):
            if each is None or each == game:
                return text
            return book.elsewhere.format(title=say.title(each), answer=say.in_mid_sentence(text))
    raise LookupError(f"No game has an answer for {topic}")


def topics_of(say: Phrasing, state: State, game: str | None = None) -> set[str]:
    """Those that the game which is named, or else the one in play, has an answer of its own for."""
    holding = holding_in(_playing(game, state))
    return {topic for topic, rule in say.language.rulebook.topics.items() if template(rule, holding)}


def entries(state: State) -> tuple[Entry, ...]:
    """Each rule of the game in play."""
    say = Phrasing(find_language(state.setup.language))
    return _entries(say, holding_in(state), _facts(say, state))


@lru_cache(maxsize=4)  # Every page asks again at every move.
def _entries(say: Phrasing, holding: frozenset[str], facts: Facts) -> tuple[Entry, ...]:
    answers = ((rule, _worded(say, rule, holding, facts)) for rule in say.language.rulebook.rules.values())
    return tuple(Entry(rule.questions[0], text, rule.other_words) for rule, text in answers if text)


def holding_in(state: State) -> frozenset[str]:
    """The conditions that an answer may depend on, as far as they hold."""
    variant, setup = state.variant, state.setup
    conditions = {
        "all": True,
        state.family: True,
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
        "extra": bool(_with_extra_time(state)),
        "free_repeats": not state.repeat_costs,
        "two": state.has_casting_vote,
        "opening": state.round == 1,
        "over": state.is_round_over,
    }
    return frozenset(name for name, holds in conditions.items() if holds)


def _facts(say: Phrasing, state: State) -> Facts:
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
    said = ((name, say.number(int(value) if value % 1 == 0 else value)) for name, value in numbers.items())
    return *said, ("target", say.cards(setup.cards_to_win)), ("slow", say.listed(_with_extra_time(state)))


def _worded(say: Phrasing, rule: Rule, holding: frozenset[str], facts: Facts) -> str:
    """Empty if the game has no such rule."""
    text, rules = template(rule, holding), say.language.rulebook.rules
    cited = {
        name: _worded(say, each, holding, facts) for name, each in rules.items() if f"{{{name}}}" in text
    }
    return text.format(**cited, **dict(facts))


def template(rule: Rule, holding: frozenset[str]) -> str:
    return next((text for when, text in rule.says.items() if holding.issuperset(when.split("-"))), "")


def _playing(game: str | None, state: State) -> State:
    """As if the table played this game: with its options, unless a round's winner couldn't choose it."""
    if not game:
        return state
    variant, setup = VARIANTS[game], state.setup
    if variant.uses_bell != state.variant.uses_bell:
        setup = Setup(tuple(map(str, range(variant.fewest_players))), game)
    return replace(state, variant=variant, setup=setup, deal=Deal())


def _with_extra_time(state: State) -> list[str]:
    return [player for player in state.players if player in state.setup.extra_time]


def _left(state: State) -> list[str]:
    """Who may still take what is on the table; everyone, if that is nobody."""
    deal = state.deal
    gone = () if state.is_round_over else (*state.out, *deal.proposed, *deal.passed, deal.sits_out)
    return [player for player in state.players if player not in gone] or list(state.players)
