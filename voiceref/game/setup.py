"""What the host settles before a game, and its limits."""

import re
import secrets
import unicodedata
from collections.abc import Iterable
from dataclasses import asdict, dataclass, field
from typing import Literal

from voiceref.game.variants import VARIANTS
from voiceref.problem import Problem

MOST_PLAYERS = 12
LONGEST_NAME = 40
MOST_ROUNDS = 64
MOST_CARDS = 9_999
LONGEST_WAIT_S = 3_600
EDITION = 2  # of the rules. docs/formats.md lists what the first did otherwise.
_GAPS = re.compile(r"[\s\x00-\x1f\x7f-\x9f]+")
_DIRECTION_MARKS = re.compile("[\u061c\u200e\u200f\u202a-\u202e\u2066-\u2069]")

TimeName = Literal["answer", "child_answer", "turn", "reply", "next_card", "idle", "guess", "no_ring"]


@dataclass(frozen=True)
class Times:
    """Seconds, counted from when the app stops speaking."""

    answer: float = 6
    child_answer: float = 15
    turn: float = 15  # to think and answer, when the players take turns; a child has `child_answer`
    reply: float = 5
    next_card: float = 3
    idle: float = 20  # until a pair is reread, again until it is replaced, and between reminders
    guess: float = 4  # after an object in Kalifiko, in which a bare word is only talk
    no_ring: float = 10  # until the app, as Kalifiko's speaker, names another object

    def __post_init__(self) -> None:
        for name, seconds in asdict(self).items():
            if not 1 <= seconds <= LONGEST_WAIT_S:
                raise Problem("time_out_of_range", name=name, seconds=seconds, most=LONGEST_WAIT_S)


@dataclass(frozen=True)
class Setup:
    players: tuple[str, ...]
    game: str = "objecto"
    speaker: Literal["app", "table"] | None = None  # None: the app in Objecto, a player in the others
    rounds: int | None = None  # None: the game's usual number
    cards_to_win: int = 4
    tournament: bool = False
    winner_sits_out: bool = False
    seed: int = 0
    times: Times = field(default_factory=Times)
    language: str = "en"
    bell: bool = True  # else a player's name is the ring
    hands: bool = False  # the app deals and holds them
    objects: tuple[str, ...] = ()  # the host's, which are then all that the app hints at or names
    dealt_last: tuple[str, ...] = ()  # the cards of recent games, the most recent last
    turns: bool = False  # in place of the race, in the variants that have them
    extra_time: tuple[str, ...] = ()  # players whose waits are doubled
    by_hand: bool = False  # It was begun with no microphone.
    most_players: int = MOST_PLAYERS  # Fewer, if a host's deck can't give that many a hand.
    edition: int = EDITION

    def __post_init__(self) -> None:
        if self.game not in VARIANTS:
            raise Problem("unknown_game", game=self.game, choices=", ".join(VARIANTS))
        if self.rounds is not None and not 1 <= self.rounds <= MOST_ROUNDS:
            raise Problem("rounds_out_of_range", rounds=self.rounds, most=MOST_ROUNDS)
        if not 1 <= self.cards_to_win <= MOST_CARDS:
            raise Problem("cards_out_of_range", cards=self.cards_to_win, most=MOST_CARDS)
        if self.tournament and not VARIANTS[self.game].uses_bell:
            raise Problem("no_tournament")
        if self.turns and not VARIANTS[self.game].uses_bell:
            raise Problem("no_turns")
        self._check_players()

    @property
    def last_round(self) -> int:
        return self.rounds or VARIANTS[self.game].rounds

    def fresh_first(self, cards: Iterable[str]) -> list[str]:
        """In the same order, but for those of recent games."""
        lateness = {card: place for place, card in enumerate(self.dealt_last, 1)}
        return sorted(cards, key=lambda card: lateness.get(card, 0))

    @property
    def is_revised(self) -> bool:
        """False for a game that was begun under the first edition, which its moves must replay by."""
        return self.edition > 1

    def _check_players(self) -> None:
        fewest, count = VARIANTS[self.game].fewest_players, len(self.players)
        if not fewest <= count <= MOST_PLAYERS:
            raise Problem("player_count", fewest=fewest, most=MOST_PLAYERS, count=count)
        for seat, name in enumerate(self.players):
            if not is_name(name):
                raise Problem("unfit_name", name=name[:LONGEST_NAME], longest=LONGEST_NAME)
            if any(same_name(name, other) for other in self.players[:seat]):
                raise Problem("name_twice", name=name)


def new_seed() -> int:
    """Too long to be found by trying, from the one hand that a guest sees."""
    return secrets.randbits(63)


def tidy(typed: str) -> str:
    """On one line, with composed accents, and nothing that steers a terminal or turns the text around."""
    text = _DIRECTION_MARKS.sub("", unicodedata.normalize("NFC", typed))
    return _GAPS.sub(" ", text).strip()


def names_in(typed: str, conjunction: str = "") -> list[str]:
    """The names in a list, a row or a column, tidied. A `conjunction`, or "&" for it, parts them too."""
    joiners = rf"|\s(?:{re.escape(conjunction)}|&)\s" if conjunction else ""
    parts = re.split(rf"[,;\t\r\n]{joiners}", typed, flags=re.IGNORECASE)
    return [name for part in parts if (name := tidy(part))]


def is_name(name: str) -> bool:
    on_one_line = not any(unicodedata.category(c) in ("Cc", "Cs", "Zl", "Zp") for c in name)
    return len(name) <= LONGEST_NAME and on_one_line and any(c.isalnum() for c in name)


def same_name(one: str, other: str) -> bool:
    return unicodedata.normalize("NFKC", one).casefold() == unicodedata.normalize("NFKC", other).casefold()
