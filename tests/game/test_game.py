import copy
import pickle
import random

import numpy as np
import pytest
from hypothesis import given, strategies as st

from alpine_widget import REST, AlpineError, Game, IllegalMoveError, InvalidRouteError, Route, Rules

from ..helpers.games import HAND, SEED, SORTED_DECK, WINNING_MOVES, played, random_moves

any_rules = st.builds(
    Rules,
    milestones=st.sampled_from(["any", "higher", "longer"]),
    free_rest=st.booleans(),
    hand_size=st.integers(1, 20),
    goal=st.integers(1, 10),
)
any_game = st.builds(
    Game,
    st.integers(0, 2**63 - 1),
    rules=any_rules,
    deck=st.lists(st.sampled_from(SORTED_DECK), unique=True, max_size=52),
)
any_rng = st.integers(0, 2**32).map(random.Random)


@given(any_game, any_rng)
def test_every_game_ends_with_all_52_cards_accounted_for(game, rng):
    for _ in random_moves(game, rng):
        gone = [card for move in game.history if move is not REST for card in move]
        assert sorted([*gone, *game.hand, *game.position.unseen]) == list(SORTED_DECK)
        assert len(game.position.unseen) == game.deck_size + game.fatigue_size
    assert game.status != "playing"
    assert not game.legal_routes


@given(any_game, any_rng)
def test_undo_and_redo_invert_each_other(game, rng):
    positions = [game.position] + [game.position for _ in random_moves(game, rng)]
    history = game.history
    for position, move in zip(positions[-2::-1], history[::-1], strict=True):
        assert game.undo() == move
        assert game.position == position
    for position in positions[1:]:
        game.redo()
        assert game.position == position
    assert game.history == history


@given(any_game, any_rng, st.integers(0, 80))
def test_records_and_pickles_round_trip(game, rng, count):
    list(random_moves(game, rng, count))
    for twin in Game.from_record(game.record()), pickle.loads(pickle.dumps(game)):
        assert (twin.seed, twin.rules, twin.history) == (game.seed, game.rules, game.history)
        assert twin.record() == game.record()
        list(random_moves(twin, random.Random(0)))
        assert played(twin.history[game.turn :], game.copy()).position == twin.position


@given(any_game, any_rng)
def test_a_preview_foretells_the_move(game, rng):
    before = game.position
    for result in random_moves(game, rng):
        preview = before.preview(result.move)
        assert (preview.loses, preview.wins) == (game.status == "lost", game.status == "won")
        assert preview.clears == (result.move is not REST and len(result.move) == len(before.hand))
        assert set(result.drawn) == set(before.unseen) - set(game.position.unseen)
        if not (preview.loses or preview.clears):
            assert preview.draws == len(result.drawn)
        before = game.position


@pytest.mark.parametrize(
    ("move", "says"),
    [
        ("3C 4D 5H", "Ascend 3♣ 4♦ 5♥: drew 3, since four cards left are higher than the 5, but a"),
        ("3C", "Traverse 3♣: drew 1, since one card left is lower than the 3"),
        ("KD 4D", "Descend K♦ 4♦: drew 0, since no diamonds are left"),
        ("9C 9H 9S", "Traverse 9♣ 9♥ 9♠: drew 2, since the route has two suits besides spades"),
        ("rest", "Rest: took one fatigue card"),
    ],
)
def test_a_result_says_what_happened(move, says):
    assert repr(Game(0, deck=HAND).play(move)).startswith(says)


def test_a_milestone_draws_nothing_and_brings_a_fresh_hand():
    game = Game(0, deck="3C 4C", rules=Rules(hand_size=2))
    assert repr(game.preview("3C 4C")).endswith("A fresh hand of 2 will be dealt.")
    result = game.play("3C 4C")
    assert (result.draws, result.clears, result.milestone, len(result.drawn)) == (0, True, 1, 2)


@pytest.mark.parametrize(
    ("move", "complaint"),
    [
        ("QC KD", "Q♣ is not in your hand"),
        ("JS QC KD", "J♠ and Q♣ are not in your hand"),
        ("KD", r"Traverse K♦ does not beat Ascend 4♦ 5♥: it has fewer cards \(1 against 2\)"),
        ("9C 9H", "the kind decides, and a Traverse ranks below an Ascend"),
        ("3C 4H", "the anchor decides, and the 4 is not higher than the 5"),
    ],
)
def test_illegal_moves_teach_and_change_nothing(move, complaint):
    game = played(["4D 5H", "rest"], Game(0, deck=f"{HAND} 2C 2D 2H"))
    game.undo()
    before = game.position, game.history
    for attempt in game.play, game.preview:
        with pytest.raises(IllegalMoveError, match=complaint):
            attempt(move)
    assert (game.position, game.history) == before
    assert game.redo().move is REST


def test_no_move_follows_the_end():
    game = played(WINNING_MOVES)
    for move in REST, "AC":
        with pytest.raises(IllegalMoveError, match="you have won"):
            game.play(move)


def test_a_free_rest_needs_a_route_to_discard():
    game = played(["rest"] * 9, Game(0, rules=Rules(free_rest=True)))
    with pytest.raises(IllegalMoveError, match="nothing to rest from"):
        game.rest()
    assert played(["AS", "rest"], game).previous_route is None


def test_a_method_for_each_kind():
    game = Game(0, deck=HAND)
    assert str(game.copy().ascend("5H 4H 3H").move) == "3H 4H 5H"
    assert str(game.copy().descend("3H 4H 5H").move) == "5H 4H 3H"
    assert game.copy().traverse("9C 9S 9H").move.anchor == "9H"
    assert game.copy().traverse("9C 9S 9H", anchor="9c").move == Route("9H 9S 9C")
    with pytest.raises(InvalidRouteError, match="anchor K♦ must be one of"):
        game.traverse("9C 9H", anchor="KD")


def test_restart_keeps_the_moves_until_a_new_one():
    game = played(WINNING_MOVES)
    game.restart()
    assert (game.position, game.history) == (Game(SEED).position, ())
    with pytest.raises(AlpineError, match="nothing to undo"):
        game.undo()
    game.go_to(len(WINNING_MOVES))
    assert game.status == "won"
    game.go_to(2)
    game.rest()
    with pytest.raises(AlpineError, match="nothing to redo"):
        game.redo()
    with pytest.raises(AlpineError, match="from 0 to 3"):
        game.go_to(4)


def test_a_new_game_keeps_the_rules_and_can_be_taken_back():
    rules = Rules(goal=2)
    game = played(["rest"], Game(1, deck=HAND, rules=rules))
    record = game.record()
    game.new_game(5)
    assert game.position == Game(5, rules=rules).position
    with pytest.raises(AlpineError):
        game.new_game(-1)
    game.new_game()
    game.previous_game()
    game.previous_game()
    assert game.record() == record
    with pytest.raises(AlpineError, match="no previous game"):
        game.previous_game()


@pytest.mark.parametrize("clone", [Game.copy, copy.copy, copy.deepcopy])
def test_a_copy_is_independent_and_can_redo(clone):
    game = played(WINNING_MOVES[:3])
    game.undo()
    twin = clone(game)
    twin.redo()
    assert (game.turn, twin.turn) == (2, 3)


def test_a_position_holds_nothing_hidden():
    one, other = (
        played(["3C"], Game(seed, deck=f"{HAND} {top} 2C")) for seed, top in [(1, "7C"), (2, "8D")]
    )
    assert one.position == other.position
    assert hash(one.position) == hash(other.position)
    assert pickle.dumps(one.position) == pickle.dumps(other.position)
    with pytest.raises(AttributeError):
        one.position.hand = ()


@pytest.mark.parametrize(
    "bad",
    [
        {"milestones": "hard"},
        {"milestones": ["any"]},
        {"free_rest": "no"},
        {"hand_size": 0},
        {"hand_size": 21},
        {"hand_size": 7.0},
        {"goal": 11},
        {"goal": True},
    ],
)
def test_bad_rules_name_the_field(bad):
    with pytest.raises(AlpineError, match=f"^{next(iter(bad))} must be"):
        Rules(**bad)


def test_rules_take_numpy_values_and_nothing_else_passes_for_rules():
    rules = Rules(np.str_("higher"), np.True_, np.int64(7))
    assert repr(rules) == "Rules(milestones='higher', free_rest=True, hand_size=7)"
    with pytest.raises(AlpineError, match="must be a Rules"):
        Game(rules="higher")
