"""Hints and analyses: what they may know, what they claim, and how well they play."""

import pickle
import random
import re
from collections import Counter
from functools import partial

import pytest

from alpine_widget import (
    REST,
    AlpineError,
    Game,
    IllegalMoveError,
    RecordError,
    Rules,
    compare,
    simulate,
    strategies,
)
from alpine_widget.game.game import timeline_of

from ..helpers.endgames import HOUSE_RULES, late_positions
from ..helpers.games import (
    SEED,
    WINNING_MOVES,
    can_win,
    played,
    random_moves,
    with_other_hidden_cards,
)
from ..helpers.tools import python


def positions(count, seed=0):
    """Games at all stages, under all house rules."""
    rng = random.Random(seed)
    for number in range(count):
        game = Game(number, rules=HOUSE_RULES[number % len(HOUSE_RULES)])
        game.autoplay(strategies.planner, rng.randrange(16))
        list(random_moves(game, rng, rng.randrange(3)))
        if game.status == "playing":
            yield game


@pytest.mark.slow
def test_games_that_differ_only_in_hidden_cards_get_the_same_advice():
    rng = random.Random(1)
    for game in positions(40):
        other = with_other_hidden_cards(game, rng)
        assert other.position == game.position
        assert timeline_of(other).deck != timeline_of(game).deck or len(game.position.unseen) < 4
        assert other.hint(effort=60) == game.hint(effort=60)
        assert other.analyse(effort=60) == game.analyse(effort=60)


@pytest.mark.slow
def test_the_same_effort_and_seed_give_the_same_answer_without_numba():
    for game in positions(16):
        asked = {"effort": 12, "seed": 2**63 - 1}
        assert game.analyse(**asked, compiled=False) == game.analyse(**asked, compiled=True)
        assert game.hint(**asked, compiled=False) == game.hint(**asked, compiled=True)
    assert list(Game(1).analyse(seed=1)) != list(Game(1).analyse(seed=2))


@pytest.mark.slow
def test_without_numba_a_hint_reports_its_lower_effort():
    done = python(
        "sys.modules['numba'] = None\n"
        "from alpine_widget import Game\n"
        "print(Game(7).hint())\n"
        "try: Game(7).solve(compiled=True)\n"
        "except ImportError as error: print(error)"
    )
    assert done.stdout.startswith(repr(Game(7).hint(effort=120)))
    assert "effort=120" in done.stdout
    assert "pip install numba" in done.stdout
    assert Game(7).hint().effort == 1_000


@pytest.mark.slow
def test_the_hint_the_strategy_and_the_top_of_the_analysis_agree():
    for game in positions(60, seed=3):
        hint, analysis = game.hint(effort=300), game.analyse(effort=300)
        assert (hint.move, hint.chance) == (analysis[0].move, analysis[0].chance)
        assert strategies.coach(game.position, effort=300) == hint.move
        chances = [row.chance.value for row in analysis]
        assert chances == sorted(chances, reverse=True)
        assert game.copy().play(hint).move == game.copy().play(analysis[0]).move == hint.move


def test_enough_effort_ranks_every_sensible_move_and_less_says_what_it_left_out():
    game = Game(SEED)
    moves, brief = game.position.candidate_moves, game.analyse(effort=50)
    assert Counter(row.move for row in game.analyse(effort=2_000)) == Counter(moves)
    assert len(brief) + brief.untried == len(moves)
    assert f"left out {brief.untried} less promising moves" in repr(brief)
    assert brief.assumes == "strategies.scout"
    assert brief.assumes in repr(brief)
    assert list(brief.to_frame().chance) == [row.chance.value for row in brief]


@pytest.mark.slow
def test_a_chance_is_the_scouts_win_rate_after_the_move():
    game = played(WINNING_MOVES[:4], Game(SEED, rules=Rules(milestones="longer")))
    rows = game.analyse(effort=12_000)
    assert rows[0].chance.low > rows[-1].chance.high
    for row in rows[0], rows[-1]:

        def then_the_scout(position, first=row.move):
            return first if position == game.position else strategies.scout(position)

        rate = simulate(then_the_scout, 300, seed=1, start=game, level=0.999).win_rate
        assert row.chance.low < rate.high
        assert rate.low < row.chance.high


@pytest.mark.slow
def test_the_intervals_cover_the_true_chance():
    game = played(WINNING_MOVES[:1], Game(SEED, rules=Rules(milestones="longer")))
    move = strategies.scout(game.position)
    truth = simulate(strategies.scout, 20_000, seed=1, start=game).win_rate.value
    analyses = (game.analyse(effort=150, seed=seed) for seed in range(200))
    covered = [truth in row.chance for analysis in analyses for row in analysis if row.move == move]
    assert len(covered) == 200
    assert 180 <= sum(covered) < 200


@pytest.mark.slow
def test_a_win_is_called_certain_exactly_when_the_hand_alone_wins():
    verdicts = Counter()
    for seed in range(70):
        game = Game(seed, rules=Rules(goal=1, hand_size=4 + seed % 5))
        for row in game.analyse(effort=800):
            after = game.copy()
            truth = not after.play(row).drawn and can_win(after, blind=True)
            assert row.certain is truth
            assert (repr(row.chance) == "100% (exact)") is truth
        verdicts[truth := can_win(game, blind=True)] += 1
        assert game.hint(effort=1, compiled=False).certain is truth
    assert min(verdicts.values()) >= 15


@pytest.mark.slow
def test_a_certain_win_is_played_out_whatever_is_hidden():
    games = (Game(seed, rules=Rules(goal=1, hand_size=14)) for seed in range(40))
    certain = [game for game in games if game.hint().certain]
    assert len(certain) >= 10
    for game in certain:
        while game.status == "playing":
            hint = game.hint()
            assert hint.certain
            assert not game.play(hint).drawn
        assert game.status == "won"


@pytest.mark.slow
def test_an_exact_figure_late_in_a_game_is_true():
    seen = Counter()
    for game, truth in late_positions():
        best = game.analyse(effort=20)[0]
        exact = best.chance.low == best.chance.high
        assert exact or len(game.position.unseen) > 1
        if exact:
            assert best.chance.value == truth
            seen[truth] += 1
    assert min(seen[True], seen[False]) >= 10


@pytest.mark.slow
def test_a_plan_in_a_reason_can_be_played():
    plans = 0
    for game in positions(150, seed=4):
        hint = game.hint(effort=20)
        draws = game.play(hint).draws
        assert ("It draws nothing" in hint.reason) <= (draws == 0)
        plan = re.search(r"Next, (.*?) would (leave|empty)", hint.reason)
        if plan and "more move" not in plan[1]:
            plans += 1
            for cards in plan[1].split(" then "):
                assert game.play(cards).draws == 0
            assert (game.previous_route is None) == (plan[2] == "empty")
    assert plans >= 10


@pytest.mark.parametrize("rests", [6, 8, 9])
@pytest.mark.slow
def test_a_huge_hand_gets_advice(rests):
    lost = played(["rest"] * rests)
    assert (lost.hint().chance.high == 0) == (rests > 6)
    game = played(["rest"] * rests, Game(SEED, rules=Rules(goal=1)))
    hint = game.hint()
    assert hint.move is REST or hint.move in game.legal_routes
    assert len(game.analyse()) <= 202


@pytest.mark.slow
def test_the_coach_beats_the_scout_where_the_game_is_hard():
    coach = partial(strategies.coach, effort=150)
    both = compare(coach, strategies.scout, 50, seed=2, rules=Rules(milestones="longer"))
    assert both.difference.low > 0
    assert both.first.win_rate > 0.85


@pytest.mark.slow
def test_the_scout_minds_the_milestone_rule():
    for rule in "higher", "longer":
        both = compare(strategies.scout, strategies.planner, 500, 1, Rules(milestones=rule))
        assert both.difference.low > 0.4


@pytest.mark.parametrize("rules", HOUSE_RULES, ids=repr)
@pytest.mark.slow
def test_the_scout_plays_legal_moves_and_the_same_ones_compiled(rules):
    checked = simulate(lambda position: strategies.scout(position), 12, 1, rules)
    assert list(checked) == list(simulate(strategies.scout, 12, 1, rules, compiled=True))


@pytest.mark.parametrize(
    ("asked", "reason"),
    [
        ({"effort": 0}, "effort must be a whole number from 1 to 1000000"),
        ({"effort": 10**7}, "effort must be"),
        ({"effort": "high"}, "effort must be"),
        ({"seed": -1}, "A seed must be"),
        ({"compiled": "yes"}, "compiled must be"),
    ],
)
def test_bad_arguments_are_refused_and_leave_no_mark(asked, reason):
    game = played(WINNING_MOVES[:2])
    for method in game.hint, game.analyse, game.review:
        with pytest.raises(AlpineError, match=reason):
            method(**asked)
    assert timeline_of(game).used == frozenset()


def test_there_is_no_advice_after_the_end():
    game = played(WINNING_MOVES)
    for ask in game.hint, game.analyse, partial(strategies.coach, game.position):
        with pytest.raises(IllegalMoveError, match="The game is over"):
            ask()


ASSISTED = "alpine v3 deal 48213 moves 5C AC used hints solver end 12135"
WITH_FORECAST = (
    "alpine v3 deal 48213 moves 5C AC used hints solver"
    " forecast 0.5 at 1 on 8H 9S that beat(8H 9S) end 37493"
)


def test_the_record_notes_hints_and_the_solver():
    game = played(["5C AC"])
    assert game.record().startswith("alpine v1")
    game.solve(), game.hint(effort=1)
    assert game.record() == ASSISTED
    game.predict(0.5, "8H 9S")
    assert game.record() == WITH_FORECAST
    for record in ASSISTED, WITH_FORECAST:
        again = Game.from_record(record.upper().replace(" ", "\n"))
        assert (again.assistance, again.record()) == (("hints", "solver"), record)
    assert pickle.loads(pickle.dumps(game)).record() == WITH_FORECAST
    assert WITH_FORECAST in game.to_python()
    for altered in ASSISTED.replace(" solver", ""), ASSISTED.replace("v3", "v1"):
        with pytest.raises(RecordError):
            Game.from_record(altered)


@pytest.mark.parametrize("deck", ["", "AS 2D"])
def test_assistance_is_recorded_before_the_first_move(deck):
    game = Game(SEED, rules=Rules(goal=2), deck=deck)
    game.analyse(effort=1)
    again = Game.from_record(game.record())
    assert (again.assistance, again.position) == (("hints",), game.position)


def test_the_mark_stays_with_the_deal():
    game = Game(SEED)
    game.autoplay(partial(strategies.coach, effort=1), 1)
    game.restart()
    game.new_game(1)
    assert game.assistance == ()
    game.new_game(SEED)
    assert game.assistance == ("hints",)


def test_a_review_is_help_only_to_one_who_plays_on():
    game = played(WINNING_MOVES)
    record = game.record()
    game.review(effort=4)
    game.undo(), game.redo()
    assert game.record() == record
    game.play(game.undo())
    assert game.assistance == ("hints",)
