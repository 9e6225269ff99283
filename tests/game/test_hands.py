"""Both games with the app holding the cards: each printed rule, and that no card is lost or doubled."""

from collections import Counter
from random import Random

import pytest
from support.dealt import THINGS, Dealt
from support.typed_game import PLAYERS, Played

from voiceref import Problem, Setup, moves, new_table
from voiceref.cards import builtin
from voiceref.dialogue.commands import Command
from voiceref.game.card import Card
from voiceref.game.hands import DiscardCard, KeepHand, PlayCard, SwapCard
from voiceref.game.player_view import player_view
from voiceref.game.records import Phase
from voiceref.languages import ENGLISH
from voiceref.storage.journal import Journal, read_game

WAIT = (moves.Timeout(), moves.Timeout())  # an object's first seconds, and then the time to find a card


def test_everyone_is_dealt_five():
    assert Dealt().sizes == [5, 5, 5]


def test_an_accepted_qualifier_is_discarded_and_its_player_speaks():
    game = Dealt().turn("Marco").do("a tent")
    assert (game.sizes, game.state.speaker) == ([5, 4, 5], "Marco")


def test_only_the_first_card_on_an_object_counts():
    assert Dealt().turn("Marco").do((PlayCard, "Wendy")).sizes == [5, 4, 5]


def test_a_lost_vote_discards_and_draws_two_and_the_next_player_may_try():
    game = Dealt().turn("Marco").vote("Ida", False, True, False)
    assert game.sizes == [5, 6, 5]
    assert game.do((PlayCard, "Marco"), (SwapCard, "Marco"), (PlayCard, "Wendy")).sizes == [5, 6, 4]


def test_a_failed_challenge_draws_two_and_a_tie_is_for():
    assert Dealt().turn("Marco").vote("Wendy", True, True, False).sizes == [5, 4, 7]
    assert Dealt().turn("Marco").do(moves.Challenge("Ida"), moves.CloseVote(1, 1)).sizes == [7, 4, 5]


def test_a_challenge_needs_its_challenger():
    game = Dealt().turn("Marco").do("Referee, challenge")
    assert not game.state.vote
    assert "Who challenges?" in game.said[-1]


def test_the_speaker_plays_no_card():
    assert Dealt().do("a mop", (PlayCard, "Ida"), (SwapCard, "Ida"), (DiscardCard, "Ida")).sizes == [5, 5, 5]


def test_when_nobody_plays_the_speaker_discards_before_or_after_naming_another():
    first = Dealt().do("a mop", *WAIT, (DiscardCard, "Ida"), (DiscardCard, "Ida"), "a tent")
    later = Dealt().do("a mop", *WAIT, "a tent", (DiscardCard, "Ida"), (DiscardCard, "Ida"))
    assert first.sizes == later.sizes == [4, 5, 5]


def test_a_repeat_draws_two_which_go_back_if_it_was_none():
    game = Dealt().turn("Marco").turn("Wendy").do("a mop")
    assert game.sizes == [5, 4, 6]
    assert game.do("Referee, I said map").sizes == [5, 4, 4]


def test_a_hard_card_is_swapped_for_two_instead_of_a_proposal():
    assert Dealt().do("a mop", (SwapCard, "Marco"), (PlayCard, "Marco")).sizes == [5, 6, 5]


def test_the_first_down_to_one_card_wins_once_it_can_no_longer_be_challenged():
    game = Dealt()
    for player in ("Marco", "Wendy") * 3 + ("Marco",):
        game.turn(player)
    assert (game.sizes, game.state.results) == ([5, 1, 2], ())
    assert game.do(moves.Timeout()).state.results[0].winner == "Marco"


def test_between_rounds_players_keep_what_they_like_and_refill():
    game = Dealt().win_round().do((DiscardCard, "Ida"), (DiscardCard, "Ida"))
    kept = game.state.hands.of("Ida")
    game.do(KeepHand(by="Ida"), KeepHand(by="Wendy"), moves.Choose("kalifiko"))
    assert (game.sizes, game.state.hands.of("Ida")[:3]) == ([5, 5, 5], kept)


@pytest.mark.parametrize("last", [KeepHand(by="Wendy"), moves.Leave("Wendy"), moves.Timeout(), moves.Skip()])
def test_the_winners_choice_lets_the_others_finish_discarding(last):
    game = Dealt().win_round().do(moves.Choose("kalifiko"), (DiscardCard, "Ida"), KeepHand(by="Ida"))
    assert game.do((DiscardCard, "Ida"), (DiscardCard, "Wendy"), "a harp").sizes == [4, 1, 1]
    assert (set(game.do(last).sizes), game.state.phase) == ({5}, Phase.NAMING)


def test_points_stand_when_the_winner_is_corrected():
    game = Dealt(tournament=True).win_round().do((DiscardCard, "Ida"), moves.ThatWas("Wendy"))
    result = game.state.results[0]
    assert (result.winner, result.points) == ("Wendy", {"Ida": 5, "Marco": 1, "Wendy": 2})


def test_the_speaker_discards_only_when_everyone_has_passed_or_the_wait_is_over():
    discard = (DiscardCard, "Ida")
    assert Dealt().do("a mop", moves.Timeout(), KeepHand(by="Marco"), discard).sizes == [5, 5, 5]
    assert Dealt().do("a mop", KeepHand(by="Marco"), KeepHand(by="Wendy"), discard).sizes == [4, 5, 5]
    voted_down = Dealt().do("a mop", *WAIT, (PlayCard, "Marco")).vote("Ida", False, True, False)
    assert voted_down.do(discard).sizes == [5, 6, 5]
    assert voted_down.do(moves.Timeout(), discard).sizes == [4, 6, 5]


def test_the_next_seat_speaks_for_a_guest_who_played_a_card_and_left():
    game = Dealt().turn("Marco").do(moves.Leave("Marco"))
    assert game.said[-2:] == ["Wendy, name an object.", ""]
    assert game.do("a tent", (PlayCard, "Ida"), "a rake", (PlayCard, "Wendy"), "a mop").sizes == [4, 6]


@pytest.mark.parametrize("variant", ["kalifiko-plus", "kalifiko-minus"])
def test_whoever_names_the_object_for_the_app_draws_for_a_repeat(variant):
    game = Dealt(variant, cards=30, speaker="app").turn("Marco").do(moves.Timeout(), "My object is a mop")
    assert game.sizes == [5, 6, 5]
    assert "Marco draws two" in "".join(game.said)
    assert game.do(moves.Skip()).state.governing == game.state.hands.discards[-1]


def test_an_empty_pile_deals_no_short_hand_and_swaps_nothing():
    game = Dealt(cards=16).do(moves.Join("Tom"), "a mop", (SwapCard, "Marco"))
    assert game.sizes == [5, 5, 5]
    assert game.said.count("There aren't enough cards left for that.") == 2


def test_a_penalty_is_what_the_pile_can_give():
    game = Dealt(cards=15).turn("Marco").vote("Ida", False, True, False)
    assert (game.sizes, game.state.penalties[0].cards) == ([5, 5, 5], 1)
    assert "The pile has run out.Rejected. Marco draws one." in "".join(game.said)


def test_a_short_pile_still_refills_every_hand():
    game = Dealt(cards=17).do("a harp", (PlayCard, "Marco")).vote("Ida", True, True, True)
    game.do(moves.WinRound("Marco"), *[(DiscardCard, "Wendy")] * 5, moves.Choose("kalifiko"), moves.Skip())
    assert game.sizes == [5, 5, 5]


def test_a_hosts_deck_limits_the_latecomers_in_every_round():
    deck = [f"Card {n}" for n in range(21)]
    played = Played("Referee, add Tom | Referee, add Zoe", hands=True, deck=deck)
    assert played.state.players == (*PLAYERS, "Tom")


def test_a_tournament_counts_the_hands():
    game = Dealt(tournament=True).win_round()
    assert (game.state.results[0].points, game.state.phase) == (
        {"Ida": 5, "Marco": 1, "Wendy": 2},
        "choosing_variant",
    )


@pytest.mark.parametrize("game", ["kalifiko-plus", "kalifiko-minus"])
def test_plus_and_minus_begin_with_a_card_from_the_deck(game):
    state = Dealt(game).state
    assert state.hands.discards == (state.governing,)


def test_a_deck_too_small_for_the_table_is_refused():
    with pytest.raises(Problem, match="has 20 cards, and hands for this table take 21"):
        Journal.create(Setup(PLAYERS, "kalifiko", hands=True), [Card(f"Card {n}") for n in range(20)])


def characters_in():
    game = Dealt("kto-z-kim", rounds=2).do("Ida")
    plays = {player: game.state.hands.of(player)[0] for player in PLAYERS}
    return game.do(*((PlayCard, player) for player in PLAYERS)), plays


def test_four_characters_each_are_played_face_down_until_all_are_in():
    game = Dealt("kto-z-kim").do("Ida", (PlayCard, "Marco"), (PlayCard, "Marco"))
    view = player_view(game.state, "Ida")
    assert (game.sizes, view.played, view.table) == ([4, 3, 4], ("Marco",), ())
    assert game.state.deal.cards


def test_they_are_shown_without_owners_and_the_first_player_chooses():
    game, plays = characters_in()
    assert dict(player_view(game.state, "Marco").table) == dict.fromkeys(plays.values())
    assert not game.do(DiscardCard(plays["Wendy"], by="Marco")).state.out


def test_a_discarded_characters_owner_is_revealed_and_chooses_next():
    game, plays = characters_in()
    game.do(DiscardCard(plays["Wendy"], by="Ida"))
    assert [owner for _, owner in player_view(game.state, "Ida").table if owner] == ["Wendy"]
    assert player_view(game.state, "Wendy").actions == {"eliminate"}


def test_the_last_character_takes_the_challenge_and_hands_are_refilled():
    game, plays = characters_in()
    game.do(DiscardCard(plays["Ida"], by="Ida"), DiscardCard(plays["Wendy"], by="Ida"))
    assert (game.state.cards, game.state.speaker, game.sizes) == ({"Marco": 1}, "Marco", [4, 4, 4])
    assert set(game.state.hands.discards) == set(plays.values())


def test_the_winner_and_the_character_are_announced_and_kept():
    game, plays = characters_in()
    game.do(DiscardCard(plays["Ida"], by="Ida"), DiscardCard(plays["Wendy"], by="Ida"))
    told = f"{plays['Marco'].partition(', ')[0]} is the last one left. Marco wins the round!"
    assert told.casefold() in "".join(game.said).casefold()
    assert game.state.results[0].character == plays["Marco"]


def test_a_latecomer_neither_chooses_nor_wins_until_the_next_round():
    game, plays = characters_in()
    game.do(moves.Join("Tom"), DiscardCard(plays["Wendy"], by="Ida"), moves.WinRound("Tom"))
    assert (game.state.out, game.state.role("Tom"), game.state.cards) == (("Wendy",), "waits", {})
    assert game.do(moves.Leave("Wendy")).state.speaker == "Ida"
    game.do(DiscardCard(plays["Ida"], by="Ida"))
    assert player_view(game.state, "Tom").actions == {"play"}


def test_the_order_of_the_shown_characters_says_nothing_of_the_seats():
    orders = set()
    for seed in range(12):
        game = Dealt("kto-z-kim", seed=seed).do("Ida", *((PlayCard, player) for player in PLAYERS))
        orders.add(tuple(owner for _, owner in game.state.hands.shown))
    assert len(orders) > 3


def test_a_buzzer_says_who_rang_and_the_first_press_holds():
    table = new_table(Setup(PLAYERS))
    for move in (moves.Ring(by="Wendy"), moves.Ring(by="Ida"), moves.Ring()):
        table.play(move)
    table.do(Command("answer", text="a mop"))
    table.do(Command("answer", text="a tent"))
    assert table.state.cards == {"Wendy": 1}


def any_move(rng, state):
    player = rng.choice(state.players)
    view = player_view(state, player)
    card = rng.choice([*view.hand, *(card for card, _ in view.table), "no such card"])
    with_cards = [
        kind(card, by=player) for kind in (PlayCard, PlayCard, PlayCard, SwapCard, DiscardCard, DiscardCard)
    ]
    others = [
        moves.Timeout(), moves.Challenge(player), moves.Ballot(rng.random() < 0.5, by=player),
        moves.CloseVote(0, 1), KeepHand(by=player), moves.Pause(), moves.Resume(), moves.WinRound(player),
        moves.Undo(), moves.Skip(), moves.Leave(player), moves.Resume(), moves.Reply(True),
        *(moves.Join(rng.choice([*PLAYERS, "Tom", "Zoe"])) for _ in range(2)),
        moves.Rule(rng.random() < 0.5), moves.ThatWas(player), moves.Claim(player), moves.GivePoint(player),
        moves.Choose(rng.choice(["objecto", "kalifiko", "kalifiko-plus"])),
    ]  # fmt: skip
    return rng.choice([*with_cards * 4, *others, *[f"My object is {rng.choice(THINGS)}"] * 5, *THINGS[:2]])


def check_roles_and_penalties(before, move, state):
    """Each role is a seated player's who is in the round, and each new penalty is drawn in full."""
    in_the_round = set(state.players) - set(state.latecomers)
    laid = state.shown.qualifier
    roles = [
        state.speaker,
        state.shown.speaker,
        state.vote and state.vote.player,
        *getattr(state, "owing", ()),
    ]
    roles += [state.turn and state.turn.proposal.player, laid and not laid.rejected and laid.player]
    assert set(filter(None, roles)) <= in_the_round
    if state.has_hands and move != moves.Undo():
        for penalty in (p for p in state.penalties if p not in before.penalties):
            drawn = state.hands.fines[penalty.turn, penalty.reason, penalty.player]
            assert len(drawn) == penalty.cards
            assert set(drawn) <= set(state.hands.of(penalty.player))
    if state.family == "kalifiko" and state.phase in (Phase.NAMING, Phase.OPEN):
        assert state.shown.speaker or state.app_speaks
        assert all(len(state.hands.of(player)) > 1 for player in state.players)


@pytest.mark.parametrize("game", ["kalifiko", "kalifiko-minus", "kto-z-kim"])
@pytest.mark.parametrize("seed", range(8))
def test_roles_penalties_and_cards_hold_whoever_comes_and_goes_and_the_game_resumes(game, seed):
    rng, deck = Random(seed), [f"Card {n}" for n in range(21)] if seed % 2 else ()
    speaker = "app" if seed % 4 > 1 else None
    table = Played("", game=game, hands=True, rounds=20, seed=seed, deck=deck, speaker=speaker).table
    whole = (
        builtin.deck("characters", ENGLISH)
        if game == "kto-z-kim"
        else table.journal.deck or builtin.deck("qualifiers", ENGLISH)
    )
    for _ in range(300):
        before, move = table.state, any_move(rng, table.state)
        (table.type if isinstance(move, str) else table.play)(move)
        check_roles_and_penalties(before, move, table.state)
        hands = table.state.hands
        held = [card for cards in hands.held.values() for card in cards]
        assert Counter([*hands.deck, *hands.discards, *held, *hands.played.values()]) == Counter(
            c.text for c in whole
        )
        view = player_view(table.state, table.state.players[0])
        seen = {*view.hand, view.own_play, *(card for card, _ in view.table)}
        assert seen.isdisjoint(set(held) - set(hands.of(table.state.players[0])))
        if table.state.phase is Phase.OVER:
            break
    assert read_game(table.journal.path).game.state == table.state
