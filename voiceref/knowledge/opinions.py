"""Whether an object fits a card, and which objects fit a pair."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum
from functools import cache, lru_cache

from voiceref.knowledge.aloud import MAX_CHARACTERS
from voiceref.knowledge.fit import Fit, FitTable, fit_table, sections
from voiceref.knowledge.meaning import Meanings, MeaningWording
from voiceref.knowledge.names import Names
from voiceref.knowledge.things import Things, parse_things
from voiceref.knowledge.traits import by_likeness, by_rule, imply
from voiceref.languages import ENGLISH, Language
from voiceref.languages.folding import fold


class Answer(StrEnum):
    YES = "yes"
    NO = "no"
    UNSURE = "unsure"


class Reason(StrEnum):
    KNOWN = "known"
    KIND = "kind"  # The object is a kind of something that is known.
    ARGUABLE = "arguable"
    UNKNOWN_CARD = "unknown_card"
    UNKNOWN_OBJECT = "unknown_object"


@dataclass(frozen=True)
class Opinion:
    answer: Answer
    reason: Reason


class Knowledge:
    """What fits each card, in one language. Get one from `knowledge`."""

    def __init__(self, language: Language) -> None:
        self.language, table = language, fit_table(language)
        rules = sections(_shared("traits.ini"))
        # The table's objects get the lowest bits, so that its sets are sets of things too.
        self.things = parse_things(_shared("things.txt"), table.keys)
        imply(self.things, rules["implies"])
        self.cards = _cards(self.things, table, rules["cards"], rules["particular cards"])
        self._particular = {
            self.cards[table.card_names.get(card, card)] for card in rules["particular cards"]
        }
        wording = language.load(MeaningWording, language.decks / "meanings.toml")
        self.names = Names(language, table, self.things, wording.changers)
        self.meanings = Meanings(wording, self.cards, self.things, self.names)

    def warm_up(self) -> None:
        """Do now the sorting and looking up that would otherwise delay the first question."""
        self.fitting([Fit()])
        self.meanings.listed("")

    @lru_cache(maxsize=1024)  # noqa: B019 (there is one for each language)
    def fit(self, card: str) -> Fit | None:
        """What clearly fits a card in any wording, and what clearly doesn't; None if it is unknown."""
        return self.cards.get(card) or self.meanings.fit(card)

    def opinion(self, card: str, name: str) -> Opinion:
        return self.opinion_on(self.fit(card), name)

    def opinion_on(self, fit: Fit | None, name: str) -> Opinion:
        """A word with several meanings fits if one of them does, and fails only if all do."""
        if fit is None:
            return Opinion(Answer.UNSURE, Reason.UNKNOWN_CARD)
        named = self.names.find(name) if len(name) <= MAX_CHARACTERS and fold(name) else None
        if named is None:
            return Opinion(Answer.UNSURE, Reason.UNKNOWN_OBJECT)
        if not (named.is_kind and self._particular.intersection((fit, fit.reversed()))):
            reason = Reason.KIND if named.is_kind else Reason.KNOWN
            if named.things & fit.yes:
                return Opinion(Answer.YES, reason)
            if not named.things & ~fit.no:
                return Opinion(Answer.NO, reason)
        return Opinion(Answer.UNSURE, Reason.ARGUABLE)

    def fitting(self, fits: Sequence[Fit]) -> list[str]:
        """Every listed word that has a meaning which clearly fits all these cards, the commonest first."""
        wanted = self.things.everything
        for fit in fits:
            wanted &= fit.yes
        return [word for word, things in self.names.commonest_first if things & wanted]


def _cards(
    things: Things, table: FitTable, usual: Mapping[str, str], particular: Mapping[str, str]
) -> dict[str, Fit]:
    """For each card, a thing's own label comes first, then the card's rule, then the labels of its group."""
    rules = {table.card_names.get(card, card): rule for card, rule in {**usual, **particular}.items()}
    unshared = {table.card_names.get(card, card) for card in particular}
    groups = [(group, models) for group in things.groups if (models := group & table.everything)]
    cards = {}
    for card, rule in (dict.fromkeys(table.qualifiers, "") | rules).items():
        own, ruled = table.of(card), by_rule(things, rule)
        alike = Fit() if card in unshared else by_likeness(groups, own)
        yes, no = ruled.yes | alike.yes & ~ruled.stated, ruled.no | alike.no & ~ruled.stated
        cards[card] = Fit(own.yes | yes & ~own.no, own.no | no & ~own.yes)
    return cards


def _shared(name: str) -> str:
    return (ENGLISH.decks / name).read_text(encoding="utf-8")


@cache
def knowledge(language: Language) -> Knowledge:
    return Knowledge(language)
