"""Whether an action from the page was meant for the game as it stands."""

import hmac
import secrets
from enum import IntEnum

from voiceref.game import rules
from voiceref.game.state import State


class About(IntEnum):
    """What an action is about, as the number of a stamp's parts that must still hold."""

    GAME = 1
    ROUND = 2
    LAST_ANSWER = 3
    MOMENT = 4


_KEY = secrets.token_bytes()  # Every hand follows from the seed, so that never leaves the server.
_ASKS = ("again", "hint", "score", "rules", "named")
# Typing a correction takes longer than the next deal does to come.
_ABOUT = {
    **dict.fromkeys(("pause", "resume", "join", "leave", "end", *_ASKS), About.GAME),
    **dict.fromkeys(("win_round", "set_count"), About.ROUND),
    **dict.fromkeys(
        ("undo", "correct", "that_was", "different", "repeat", "challenge", "request"), About.LAST_ANSWER
    ),
}


def stamp(state: State) -> str:
    """What the page sends back with each action: the game, the round, the last answer and the moment."""
    game = hmac.new(_KEY, str(state.setup.seed).encode(), "sha256").hexdigest()[:8]
    return f"{game}/{state.round}/{state.turns}/{rules.moment(state)}"


def is_stale(action: str, at: str, state: State) -> bool:
    """Whether what this command or message is about has changed since the stamp `at`."""
    parts = _ABOUT.get(action, About.MOMENT)
    then, now = (text.split("/", About.LAST_ANSWER)[:parts] for text in (at, stamp(state)))
    return then != now
