"""Every command, defined once: its keys, what it needs, what it is about, and the move that it makes."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from enum import IntEnum
from typing import Literal, TypeAlias, get_args

from voiceref.dialogue.opinions import asked_opinion, opinion
from voiceref.dialogue.referee import Referee
from voiceref.dialogue.talk import talk_of
from voiceref.dialogue.utterance import ParsedUtterance
from voiceref.game import moves as m
from voiceref.game import rules
from voiceref.game.hands import DiscardCard, KeepHand, PlayCard, SwapCard
from voiceref.game.records import Question
from voiceref.game.setup import TimeName
from voiceref.game.state import State
from voiceref.game.variants import VARIANTS
from voiceref.parsing.speech import MAX_CHARACTERS

SEAT_KEYS = "1234567890-="
TIME_STEP = 1.5  # of "more time" and "less time"
# A guess at one of these is made at once: it changes no score, list, card or player.
_HARMLESS = (m.Ask, m.Pause, m.Resume, m.Challenge, m.EndGame, m.Suggest, m.TakeTurns, m.ExtraTime, m.SetTime)


@dataclass(frozen=True)
class Command:
    """What someone asks of the referee: by voice, on the page, in the terminal or from a phone."""

    name: str  # in COMMANDS
    player: str = ""
    text: str = ""  # also a newcomer's name, a variant or a card
    count: int = 0
    against: int = 0
    game: str = ""  # the variant that a rules question names
    by: str | None = None  # the seat whose phone sent it
    at: str | None = None  # the table's stamp when it was begun
    t: float | None = None  # when it was said or pressed, if not just now
    confidence: float = 1  # that the text is right
    guessed: bool = False
    overheard: bool = False  # a spoken reply, with no summons
    follows: bool = False  # another that was said in the same breath, whose response it lets finish


@dataclass(frozen=True)
class Situation:
    """What a command is read against. `rivals` are what others shouted after the last ring, by player."""

    state: State
    referee: Referee
    rivals: Mapping[str | None, ParsedUtterance] = field(default_factory=dict)

    def as_object(self, command: Command, *, named: bool = False) -> ParsedUtterance:
        """The command's text, meant as an object; if `named`, a player's name may come with it."""
        nothing = ParsedUtterance((), self.state.players, self.referee)
        return nothing.part(command.text[:MAX_CHARACTERS], command.confidence, named=named)


class About(IntEnum):
    """What a command is about. It is stale once that, or anything wider, has changed."""

    GAME = 1
    ROUND = 2
    LAST_ANSWER = 3  # Typing a correction takes longer than the next deal does to come.
    MOMENT = 4


Slot: TypeAlias = Literal["player", "count", "text", "name", "variant"]
Meaning: TypeAlias = Callable[[Command, Situation], m.Move | None]


@dataclass(frozen=True)
class Kind:
    """A command is offered when the rules take what it `makes`. One that makes nothing always is."""

    makes: Callable[..., m.Move] | None
    needs: tuple[Slot, ...] = ()
    keys: str = ""  # the first is the one to show
    group: Literal["play", "correct", "ask"] | None = None  # on the sheet of keys
    about: About = About.MOMENT
    means: Meaning | None = None  # else its move is `makes`, given its `needs`
    action: str | None = None  # which a seat's view must allow, for its phone to send this


def _reply(command: Command, now: Situation) -> m.Move:
    yes = command.name == "yes"
    if now.state.vote and not now.state.question:
        return m.CloseVote(int(yes), int(not yes))
    return m.Reply(yes, command.overheard)


def _as_it_was(command: Command, now: Situation) -> m.Move:
    """A request was negated or taken back. It may be the one that the app is asking about."""
    return m.Reply(yes=False) if now.state.suggested or now.state.ending else m.Ask("play_on")


def _withdraw(command: Command, now: Situation) -> m.Move:
    is_about_a_guess = command.name == "never_mind" and now.state.question
    return m.Withdraw() if now.state.vote and not is_about_a_guess else _as_it_was(command, now)


def _ruling(command: Command, now: Situation) -> m.Move:
    is_repeat = command.name == "repeat"
    is_asked = now.state.question is Question.REPEAT
    return m.Reply(is_repeat, command.overheard) if is_asked else m.Rule(is_repeat)


def _verdict(command: Command, now: Situation) -> m.Move | None:
    stands = command.name == "stands"
    if command.by:
        return None if now.state.ballots.get(command.by) is stands else m.Ballot(stands, by=command.by)
    if not (stands or now.state.vote) and m.Challenge in rules.legal_moves(now.state):
        return m.Challenge()
    return m.CloseVote(int(stands), int(not stands))


def _raised_hand(command: Command, now: Situation) -> m.Move:
    return m.Ballot(command.name == "hand_for", by=command.player)


def _with_ballots(state: State, hands_for: int, hands_against: int) -> m.CloseVote:
    """Raised hands add to the phones' ballots, unless there are so many that they must include them."""
    ballots = list(state.ballots.values())
    if hands_for + hands_against + len(ballots) > len(state.players):
        return m.CloseVote(hands_for, hands_against)
    return m.CloseVote(hands_for + ballots.count(True), hands_against + ballots.count(False))


def _opinion(command: Command, now: Situation) -> m.Opine | None:
    """Of the last answer or, with a text, of that object for the cards on the table."""
    thing = now.as_object(command) if command.text else None
    if thing and not thing.names_a_thing:
        return None
    stake = now.state.stake(thing.thing.name if thing and thing.thing else None)
    if stake.object == now.state.stake().object and now.state.vote:
        stake = now.state.stake()
    given = opinion(stake, now.referee.speaker)
    return replace(given, is_at_stake=stake == now.state.stake(), decides=command.name == "decide")


def _fits(command: Command, now: Situation) -> m.Move | None:
    last = now.state.stake().object
    given = asked_opinion(command.text[:MAX_CHARACTERS], last, now.referee.speaker)
    return given and replace(given, is_at_stake=given.object == last)


def _with_casting_vote(move: m.Move | None, now: Situation) -> m.Move | None:
    """Between two players, a tie is the referee's to settle."""
    state = now.state
    match move:
        case m.Suggest(guess):
            return m.Suggest(_with_casting_vote(guess, now) or guess)
        case m.CloseVote(hands_for, hands_against):
            is_tie = hands_for == hands_against
        case m.Ballot(stands):
            is_tie = any(cast != stands for seat, cast in state.ballots.items() if seat != move.by)
        case _:
            return move
    return _opinion(Command("decide"), now) if is_tie and state.vote and state.has_casting_vote else move


def _half_a_count(command: Command, now: Situation) -> m.Move:
    """The other hands are taken to be on the other side, which is asked about if there are any."""
    state, count = now.state, command.count
    raisers = len(state.players) - len(state.ballots)
    hands = count, max(0, (raisers if count <= raisers else len(state.players)) - count)
    result = _with_ballots(state, *(hands if command.name == "hands_for" else reversed(hands)))
    return result if state.ballots and count == raisers else m.Suggest(result)


def _challenge(command: Command, now: Situation) -> m.Move:
    return m.Challenge(command.by or command.player or None, by=command.by)


def _answer(command: Command, now: Situation) -> m.Move | None:
    if command.by and not command.text:  # Only the host may give a card for no word.
        return None
    player = command.by or command.player or None
    said = now.as_object(command, named=True)
    # In a player's own box another's name is part of the object: "Peter Rabbit", or just "rose".
    if player and (said.player != player or not said.thing):
        said = now.as_object(command)
    return talk_of(now.state).written(said if said.thing or said.player else said.as_it_stands(), player)


def _correct(command: Command, now: Situation) -> m.Move | None:
    if command.at and card_to_fix(now.state) is not None:  # A view's box held the card.
        return _show_card(command, now)
    return talk_of(now.state).corrected(now.as_object(command), command.player or None)


def _was_first(command: Command, now: Situation) -> m.Move:
    own = now.rivals.get(command.player) or now.rivals.get(None)
    return talk_of(now.state).was_first(command.player, own)


def _show_card(command: Command, now: Situation) -> m.Move:
    return m.ShowCard(now.referee.speaker.card_heard(command.text) or command.text)


def _count(command: Command, now: Situation) -> m.Move | None:
    is_asked = now.state.question is Question.COUNT or (now.state.suggested and now.state.is_round_over)
    return m.SetCount(now.state.uncounted[0], command.count) if is_asked and now.state.uncounted else None


def _seat(command: Command, now: Situation) -> m.Move | None:
    meaning = rules.seat_means(now.state)
    if meaning == "answers":
        return m.Ask("whose_turn") if command.player != now.state.up else None
    if meaning == "rang":
        return m.Claim(command.player)
    return now.state.seat_move(command.player) if meaning else None


def _option(move: Callable[[Command, State], m.Move | None], makes: type[m.Move], *needs: Slot) -> Kind:
    return Kind(makes, needs, about=About.GAME, means=lambda command, now: move(command, now.state))


def _set_time(command: Command, state: State) -> m.Move | None:
    names: tuple[TimeName, ...] = get_args(TimeName)
    return next((m.SetTime(name, command.count) for name in names if name == command.text), None)


def _scaled_time(command: Command, state: State) -> m.Move:
    seconds = getattr(state.setup.times, state.answer_time)
    scaled = seconds * TIME_STEP if command.name == "more_time" else seconds / TIME_STEP
    return m.SetTime(state.answer_time, round(scaled))


def _rule(command: Command, now: Situation) -> m.Move | None:
    is_known = command.text in now.referee.language.rulebook.topics and command.game in ("", *VARIANTS)
    return m.Ask("rule", rule=command.text, game=command.game or None) if is_known else None


def _ask(topic: m.Topic, keys: str = "", needs: tuple[Slot, ...] = ()) -> Kind:
    def means(command: Command, now: Situation) -> m.Move:
        return m.Ask(topic, command.player or None, command.text or None)

    return Kind(m.Ask, needs, keys, "ask" if keys else None, About.GAME, means)


_PLAYER: tuple[Slot, ...] = ("player",)
_TEXT: tuple[Slot, ...] = ("text",)
_SPOKEN_TOPICS: tuple[m.Topic, ...] = (
    *("object", "first_card", "second_card", "last_answer", "whose_turn", "which_round", "variants"),
    "had_that",
    *get_args(m.VoiceChange),
)
COMMANDS: dict[str, Kind] = {
    "ring": Kind(m.Ring, (), " ", "play", action="ring"),
    "type": Kind(None, _TEXT, "t", "play"),
    "give_point": Kind(m.GivePoint, _PLAYER, "g", "play"),
    "win_round": Kind(m.WinRound, _PLAYER, "w", "play", About.ROUND),
    "show_card": Kind(m.ShowCard, _TEXT, "m", "play", means=_show_card),
    "skip": Kind(m.Skip, (), ".", "play"),
    "pass": Kind(m.Pass, (), "/", "play", action="pass"),
    "challenge": Kind(m.Challenge, (), "c", "play", About.LAST_ANSWER, _challenge, "challenge"),
    "yes": Kind(m.Reply, (), "y", "play", means=_reply),
    "no": Kind(m.Reply, (), "n", "play", means=_reply),
    "decide": Kind(m.Opine, (), ",", "play", means=_opinion),
    "undo": Kind(m.Undo, (), "u", "correct", About.LAST_ANSWER),
    "correct": Kind(m.Correct, _TEXT, "f", "correct", About.LAST_ANSWER, _correct),
    "fix_player": Kind(
        m.ThatWas, _PLAYER, "o", "correct", About.LAST_ANSWER, lambda c, now: now.state.fix_move(c.player)
    ),
    "different": Kind(m.Rule, (), "d", "correct", About.LAST_ANSWER, _ruling),
    "repeat": Kind(m.Rule, (), "z", "correct", About.LAST_ANSWER, _ruling),
    "set_count": Kind(m.SetCount, ("player", "count"), "k", "correct", About.ROUND),
    "join": Kind(m.Join, ("name",), "j", "correct", About.GAME),
    "leave": Kind(m.Leave, _PLAYER, "x", "correct", About.GAME),
    "pause": Kind(m.Pause, (), "p", "ask", About.GAME),
    "resume": Kind(m.Resume, (), "pr", "ask", About.GAME),
    "again": _ask("again", "a"),
    "hint": _ask("hint", "h"),
    "score": _ask("score", "sb"),
    "rules": _ask("rules", "i"),
    "show_named": Kind(None, (), "l", "ask"),
    "named": _ask("named", "v"),
    "end": Kind(m.EndGame, (), "e", "ask", About.GAME),
    "put_away": Kind(None, (), "q", "ask"),
    "help": Kind(None, (), "?"),
    # A player's own key, the box for answers, and a question's buttons.
    "seat": Kind(m.Claim, _PLAYER, means=_seat),
    "cancel_ring": Kind(m.CancelRing),
    "answer": Kind(m.Answer, means=_answer, action="answer"),
    "choose": Kind(m.Choose, ("variant",), action="choose"),
    "stands": Kind(m.CloseVote, means=_verdict, action="vote"),
    "rejected": Kind(m.CloseVote, means=_verdict, action="vote"),
    # The settings, by voice or on the page.
    "take_turns": _option(lambda *_: m.TakeTurns(on=True), m.TakeTurns),
    "race": _option(lambda *_: m.TakeTurns(on=False), m.TakeTurns),
    "extra_time": _option(lambda c, _: m.ExtraTime(c.player, on=True), m.ExtraTime, "player"),
    "usual_time": _option(lambda c, _: m.ExtraTime(c.player, on=False), m.ExtraTime, "player"),
    "app_reads": _option(lambda *_: m.SetSpeaker("app"), m.SetSpeaker),
    "table_reads": _option(lambda *_: m.SetSpeaker("table"), m.SetSpeaker),
    "set_time": _option(_set_time, m.SetTime, "text", "count"),
    "answer_time": _option(lambda c, state: m.SetTime(state.answer_time, c.count), m.SetTime, "count"),
    "next_card_time": _option(lambda c, _: m.SetTime("next_card", c.count), m.SetTime, "count"),
    "reply_time": _option(lambda c, _: m.SetTime("reply", c.count), m.SetTime, "count"),
    "idle_time": _option(lambda c, _: m.SetTime("idle", c.count), m.SetTime, "count"),
    "more_time": _option(_scaled_time, m.SetTime),
    "less_time": _option(_scaled_time, m.SetTime),
    "hand_for": Kind(m.Ballot, _PLAYER, means=_raised_hand),
    "hand_against": Kind(m.Ballot, _PLAYER, means=_raised_hand),
    # Only from a phone.
    "play": Kind(PlayCard, _TEXT, action="play"),
    "swap": Kind(SwapCard, _TEXT, action="swap"),
    "discard": Kind(DiscardCard, _TEXT, action="discard"),
    "keep": Kind(KeepHand, action="keep"),
    "eliminate": Kind(DiscardCard, _TEXT, action="eliminate"),
    # Only spoken.
    "as_it_was": Kind(m.Reply, means=_as_it_was),
    "never_mind": Kind(m.Withdraw, means=_withdraw),
    "withdraw": Kind(m.Withdraw, means=_withdraw),
    "player": Kind(m.Claim, _PLAYER),
    "starts": Kind(m.Claim, _PLAYER),
    "that_was": Kind(m.ThatWas, _PLAYER),
    "was_first": Kind(m.ThatWas, _PLAYER, means=_was_first),
    "is_out": Kind(m.Leave, _PLAYER, means=lambda c, now: talk_of(now.state).is_out(c.player)),
    "same_again": Kind(m.Choose, means=lambda _, now: m.Choose(now.state.variant.name)),
    "count": Kind(m.SetCount, ("count",), means=_count),
    "set_minus": Kind(m.SetCount, ("player", "count"), means=lambda c, _: m.SetCount(c.player, -c.count)),
    "vote": Kind(m.CloseVote, means=lambda c, now: _with_ballots(now.state, c.count, c.against)),
    "tie": Kind(m.CloseVote, means=lambda *_: m.CloseVote(1, 1)),
    "opinion": Kind(m.Ask, means=_opinion),
    "fits": Kind(m.Ask, _TEXT, means=_fits),
    "hands_for": Kind(m.CloseVote, means=_half_a_count),
    "hands_against": Kind(m.CloseVote, means=_half_a_count),
    "commands": _ask("help"),
    "rule": Kind(m.Ask, _TEXT, about=About.GAME, means=_rule),
    "count_of": _ask("count", needs=_PLAYER),
    "had": _ask("had", needs=_TEXT),
    "who_said": _ask("who_said", needs=_TEXT),
    **{str(topic): _ask(topic) for topic in _SPOKEN_TOPICS},
}


def move_for(command: Command, now: Situation) -> m.Move | None:
    """The move that a command makes now; None if it lacks something. A guess that matters is asked about."""
    kind = COMMANDS[command.name]
    numbers_and_players = {"player": command.player, "count": command.count}
    given = [numbers_and_players.get(slot, command.text) for slot in kind.needs]
    if not kind.makes or "" in given:
        return None
    move = kind.means(command, now) if kind.means else kind.makes(*given, by=command.by)
    move = _with_casting_vote(move, now)
    only_tells = isinstance(move, m.Opine) and not (move.decides and now.state.vote)
    only_starts = isinstance(move, m.Claim) and now.state.question is Question.FIRST
    is_harmless = isinstance(move, _HARMLESS) or only_starts or only_tells
    return m.Suggest(move) if move and command.guessed and not is_harmless else move


def card_to_fix(state: State) -> str | None:
    """The card that was read out since the last object: it is then the word that a view offers to fix."""
    laid = state.shown.qualifier
    return laid.text if laid and not laid.rejected and m.ShowCard in rules.legal_moves(state) else None


def offered(state: State) -> list[str]:
    """The commands with a key whose moves the rules would act on now."""
    legal = rules.legal_moves(state) | (set() if card_to_fix(state) is None else {m.Correct})
    if state.vote and not state.question and not state.is_paused:  # A pause for want of a reply takes it too.
        legal = legal | {m.Reply}
    return sorted(name for name, kind in COMMANDS.items() if kind.keys and kind.makes in legal)
