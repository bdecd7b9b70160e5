"""Positions that are set up, and stepped on without the real deck."""

import pickle
import random
import re
from collections import Counter
from fractions import Fraction
from math import comb

import numpy
import pytest
from scipy import stats

from alpine_widget import (
    REST,
    AlpineError,
    Cards,
    Game,
    IllegalMoveError,
    Position,
    Route,
    Rules,
    TooManyHandsError,
    load_class,
    longest_route,
)

from ..helpers.endgames import HOUSE_RULES, example
from ..helpers.games import SEED, random_moves, with_other_hidden_cards


def moments(games=16):
    """Each position of some real games, with the move made there and where that led."""
    rng = random.Random(2)
    for seed in range(games):
        game = Game(seed, rules=[*HOUSE_RULES, Rules.level("storm")][seed % 9])
        before = game.position
        for result in random_moves(game, rng):
            yield before, result, game.position
            before = game.position


def test_a_set_up_position_is_as_described():
    position = example()
    assert (position.hand, position.unseen) == (Cards("4D 6C KS"), Cards("AH 10D 10H QC"))
    assert (position.deck_size, position.fatigue_size, position.status) == (1, 3, "playing")
    assert (position.previous_route, position.rules) == (Route("5C"), Rules(goal=1))
    assert "unseen    AH 10D 10H QC" in str(position)
    assert pickle.loads(pickle.dumps(position)) == position


def test_by_default_every_other_card_is_unseen_and_one_more_milestone_wins():
    position = Position.set_up("AS 2S", previous="KD", milestones="9C 9H")
    assert (position.deck_size, position.fatigue_size, position.rules.goal) == (46, 1, 2)
    assert position.preview("AS 2S").wins


def test_any_position_of_a_real_game_can_be_set_up():
    for position, _, _ in moments():
        again = Position.set_up(
            position.hand,
            position.unseen,
            fatigue=position.fatigue_size,
            previous=position.previous_route,
            milestones=position.milestones,
            rules=position.rules,
        )
        assert (again, hash(again)) == (position, hash(position))


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"hand": ""}, "at least one card"),
        ({"hand": "AS AS"}, "A♠ is there twice"),
        ({"unseen": "AS 3C"}, "A♠ cannot be both in the hand and in the unseen cards"),
        ({"previous": "AS"}, "both in the hand and in the previous route"),
        ({"previous": "2C"}, "both in the previous route and in the unseen cards"),
        ({"previous": "KS", "milestones": ["KS"]}, "previous route and in milestone 1"),
        ({"previous": "KS 9H"}, "is no route"),
        ({"fatigue": 3}, "part of the two unseen cards, so fatigue must be .* 0 to 2, not 3"),
        ({"fatigue": -1}, "from 0 to 2"),
        ({"milestones": 2}, "routes that were milestones"),
        ({"milestones": iter(lambda: "KS", None)}, "at most 9 milestones"),
        ({"milestones": ["KS"], "rules": Rules(goal=1)}, "already won"),
        ({"milestones": ["KS", "QS"], "rules": Rules("higher")}, "not higher than Traverse K♠"),
        ({"milestones": ["QS", "KS"], "rules": Rules("longer")}, "not longer"),
        ({"unseen": None, "rules": Rules(set_aside=4)}, "four cards aside, but .* no cards out"),
        ({"rules": "longer"}, "rules must be a Rules"),
    ],
)
def test_an_impossible_position_is_refused_with_its_cause(arguments, message):
    with pytest.raises(AlpineError, match=message):
        Position.set_up(**{"hand": "AS", "unseen": "2C 3C"} | arguments)


def test_naming_the_cards_that_came_gives_the_position_that_came():
    steps = list(moments())
    for before, result, after in steps:
        assert before.after(result.move, drawn=result.drawn) == after
    assert {after.status for *_, after in steps} == {"playing", "won", "lost"}


def test_outcomes_lists_each_draw_once_and_agrees_with_the_odds():
    for before, result, after in moments(5):
        ways = comb(len(before.unseen), len(result.drawn))
        if ways <= 300:
            outcomes = before.outcomes(result.move)
            assert (len(outcomes), outcomes[after]) == (ways, Fraction(1, ways))
            if after.status == "playing":
                long = sum(p for each, p in outcomes.items() if longest_route(each.hand) >= 3)
                assert long == before.odds(result.move).probability(longest_route >= 3)


def test_too_many_outcomes_are_refused_at_once():
    position = Position.set_up("AS", rules=Rules(goal=2))
    with pytest.raises(TooManyHandsError, match=r"12,777,711,870 positions.*at most 150,000"):
        position.outcomes("AS")


def test_after_knows_nothing_of_the_real_deck():
    game = Game(SEED)
    twin = with_other_hidden_cards(game, random.Random(1))
    imagined = [each.position.after("2H 3H", rng=random.Random(4)) for each in (game, twin)]
    assert imagined[0] == imagined[1]
    assert game.turn == 0
    assert game.copy().play("2H 3H").drawn == game.play("2H 3H").drawn != twin.play("2H 3H").drawn


@pytest.mark.parametrize("rng", [random.Random(1), numpy.random.default_rng(1), None])
def test_each_draw_is_equally_likely(rng):
    random.seed(1)
    position = Position.set_up("4D", "AH 10D 10H QC KS", fatigue=2)
    counts = Counter(position.after(REST, rng=rng) for _ in range(3_000))
    assert counts.keys() == position.outcomes(REST).keys()
    assert stats.chisquare(list(counts.values())).pvalue > 0.01


@pytest.mark.parametrize(
    ("move", "arguments", "message"),
    [
        ("4D", {}, "does not beat"),
        ("6C", {"drawn": "KS"}, "K♠ cannot be drawn"),
        ("6C", {"drawn": "AH QC"}, "brings one card to the hand, but drawn= names two cards"),
        ("KS", {"drawn": "QC"}, "brings no cards"),
        ("6C", {"drawn": "QC", "rng": random}, "not both"),
        ("6C", {"rng": 1}, r"like random.Random\(1\)"),
    ],
)
def test_a_bad_step_is_refused(move, arguments, message):
    with pytest.raises(AlpineError, match=message):
        example().after(move, **arguments)


def test_the_candidate_moves_leave_out_repeats_and_losses():
    position = Position.set_up("2C 9C 9D", "")
    assert [str(move) for move in position.candidate_moves] == ["2C", "9D", "9C 2C", "9C 9D"]
    assert [route.draws for route in position.candidate_moves] == [0] * 4
    assert len(Position.set_up("9C 9H", "AS").candidate_moves) == 4
    lost = position.after(REST)
    assert lost.candidate_moves == ()
    with pytest.raises(IllegalMoveError, match="game is over"):
        lost.outcomes(REST)


LAST_HAND = {"hand": "4D 6C KS", "unseen": "AH 10D 10H QC", "fatigue": 3, "previous": "5C"}


@pytest.mark.parametrize("rules", [Rules(), Rules(free_rest=True), Rules.level("steep")])
def test_rules_that_name_no_goal_never_change_it_in_silence(rules):
    with pytest.raises(AlpineError, match="do not say how many milestones win") as error:
        Position.set_up(**LAST_HAND, rules=rules)
    offered = map(eval, re.findall(r"rules=(Rules\(.*?\))", str(error.value)))
    one_more, whole = (Position.set_up(**LAST_HAND, rules=each) for each in offered)
    assert one_more.best_play().chance >= Fraction(11, 24)
    assert (one_more.rules.goal, whole.rules) == (1, rules)
    assert Position.set_up(**LAST_HAND, rules=Game(1, rules=rules).rules) == whole
    assert Position.set_up("4D", milestones=["2C", "3C"], rules=rules).rules == rules


def test_a_set_up_with_a_goal_of_three_opens_from_all_that_stores_it():
    start = Position.set_up(**LAST_HAND, rules=Rules(free_rest=True, goal=3))
    game = Game(1, start=start)
    game.play("6C")
    assert Game.from_record(game.record()).position == game.position
    code, names = game.to_python(), {}
    exec(code.replace("AlpineGame", "Game"), names)
    assert names["game"].position == game.position
    for pasted in code, code.replace(", goal=3", ""):
        assert load_class({"Ada": pasted}).to_frame().games.tolist() == [1]
