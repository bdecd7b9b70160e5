"""Hints and analyses: what they may know, what they claim, and how well they play."""

import pickle
import random
from collections import Counter
from functools import partial

import pytest

from alpine_widget import (
    REST,
    AlpineError,
    Game,
    IllegalMoveError,
    Position,
    RecordError,
    Rules,
    compare,
    simulate,
    strategies,
)

from ..helpers.brute_force import chances_of_moves
from ..helpers.calibration import forget_plans
from ..helpers.endgames import HOUSE_RULES, example, late_positions
from ..helpers.games import (
    SEED,
    WINNING_MOVES,
    can_win,
    played,
    random_moves,
    with_other_hidden_cards,
)
from ..helpers.tools import python

TOO_LARGE_TO_COUNT = {
    "hand": "AH 4S 6C QH QS",
    "unseen": "4H 5C 6D 8C JH JS QC",
    "fatigue": 7,
    "previous": "AC",
    "rules": Rules(hand_size=2, goal=2),
}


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
        assert other._timeline.deck != game._timeline.deck or len(game.position.unseen) < 4
        advice = game.hint(compiled=True), game.analyse(compiled=True)
        forget_plans()
        assert (other.hint(compiled=True), other.analyse(compiled=True)) == advice


@pytest.mark.slow
def test_the_answer_is_the_same_without_numba():
    for number, game in enumerate(positions(48)):
        if number < 8:
            assert game.analyse(compiled=False) == game.analyse(compiled=True)
        assert game.hint(compiled=False) == game.hint(compiled=True)


@pytest.mark.slow
def test_the_same_games_and_seed_give_the_same_hint_without_numba():
    game = Game(start=Position.set_up(**TOO_LARGE_TO_COUNT))
    asked = {"games": 60, "seed": 2**63 - 1}
    assert game.hint(**asked, compiled=False) == game.hint(**asked, compiled=True)
    assert len({game.chance(games=300, seed=seed) for seed in range(4)}) > 1


@pytest.mark.slow
def test_the_base_install_gives_the_same_hint():
    done = python(
        "sys.modules['numba'] = sys.modules['numpy'] = None\n"
        "from alpine_widget import Game\n"
        "print(Game(7).hint())\n"
        "try: Game(7).solve(compiled=True)\n"
        "except ImportError as error: print(error)"
    )
    assert done.stdout.startswith(repr(Game(7).hint(compiled=True)))
    assert "pip install numba" in done.stdout


@pytest.mark.slow
def test_no_question_without_games_loads_numba():
    done = python(
        "from alpine_widget import AlpineGame\n"
        "game = AlpineGame(7, show_chance=True)\n"
        "game.play(game.hint()), game.analyse(), game.chance(), game.review()\n"
        "print('numba' in sys.modules)"
    )
    assert done.stdout == "False\n"


@pytest.mark.slow
def test_the_chance_the_hint_the_strategy_and_the_top_of_the_analysis_agree():
    for game in positions(60, seed=3):
        hint, analysis = game.hint(compiled=True), game.analyse(compiled=True)
        assert (hint.move, hint.chance) == (analysis[0].move, analysis[0].chance)
        assert (strategies.coach(game.position), game.chance()) == (hint.move, hint.chance)
        chances = [row.chance.value for row in analysis]
        assert chances == sorted(chances, reverse=True)
        assert game.copy().play(hint).move == game.copy().play(analysis[0]).move == hint.move


@pytest.mark.slow
def test_an_analysis_gives_a_free_move_the_chance_that_follows_it():
    followed = 0
    for seed in range(12):
        game = Game(seed, rules=Rules("longer", set_aside=16))
        while free := [
            row for row in game.analyse(compiled=True) if not game.copy().play(row).drawn
        ]:
            game.play(free[-1])
            assert game.chance(compiled=True) == free[-1].chance
            followed += 0.05 < free[-1].chance.value < 0.95
    assert followed >= 12


def test_an_analysis_ranks_every_sensible_move():
    game = Game(SEED)
    analysis = game.analyse()
    assert Counter(row.move for row in analysis) == Counter(game.position.candidate_moves)
    assert analysis.untried == 0
    frame = analysis.to_frame()
    assert list(frame.chance) == [row.chance.value for row in analysis]
    assert list(frame.expected_spare) == [row.chance.expected_spare for row in analysis]


@pytest.mark.slow
def test_every_figure_says_how_it_was_found():
    late = Game(start=Position.set_up(**TOO_LARGE_TO_COUNT))
    figures = {
        "exact": Game(start=example()).chance(),
        "estimated": late.chance(),
        "simulated": late.chance(games=350),
    }
    for basis, chance in figures.items():
        assert chance.basis == basis
        assert f"({basis}" in repr(chance)
        assert f"({basis}" in chance._repr_html_()
    assert figures["exact"].value == 11 / 24


@pytest.mark.slow
def test_a_simulated_chance_is_the_coachs_win_rate_after_the_move():
    game = Game(173, rules=Rules("longer", set_aside=16))
    hint = game.hint(games=650)

    def then_the_coach(position):
        return hint.move if position == game.position else strategies.coach(position)

    games = simulate(then_the_coach, 500, seed=1, start=game, level=0.999)
    assert hint.chance.low < games.win_rate.high
    assert games.win_rate.low < hint.chance.high


@pytest.mark.slow
def test_simulated_intervals_cover_the_true_chance_and_narrow_with_more_games():
    hand, unseen = "3C 10C 9D", "QD 7H JD AC 4D 5H 6H 8C KH 9H 5D"  # Its games are quick.
    game = Game(start=Position.set_up(hand, unseen, fatigue=1, previous="JH", rules=Rules(goal=2)))
    truth = {row.move: row.chance for row in game.analyse(games=20_000, seed=1_000)}
    hints = [game.hint(games=300, seed=seed) for seed in range(200)]
    assert 182 <= sum(truth[hint.move].value in hint.chance for hint in hints) < 200
    top = game.analyse(games=300)[0]
    assert (top.move, top.chance) == (hints[0].move, hints[0].chance)
    rough, fine = hints[0].chance, truth[hints[0].move]
    assert fine.high - fine.low < (rough.high - rough.low) / 5


@pytest.mark.slow
def test_a_win_is_called_certain_exactly_when_the_hand_alone_wins():
    verdicts = Counter()
    for seed in range(70):
        game = Game(seed, rules=Rules(goal=1, hand_size=4 + seed % 5))
        for row in game.analyse():
            after = game.copy()
            truth = not after.play(row).drawn and can_win(after, blind=True)
            assert row.certain is truth
            assert (repr(row.chance) == "100% (exact)") is truth
        verdicts[truth := can_win(game, blind=True)] += 1
        assert game.hint(compiled=False).certain is truth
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
    for game in [*(game for game, _ in late_positions()), Game(start=example())]:
        if (chance := game.chance()).basis == "exact":
            assert chance.value == float(max(chances_of_moves(game.position).values()))
            seen[chance.value if chance.value in (0, 1) else "between"] += 1
        else:
            assert len(game.position.unseen) > 1
    assert min(seen[0], seen[1]) >= 10
    assert seen["between"]


@pytest.mark.slow
def test_a_small_position_that_is_slow_to_count_gets_an_estimate():
    start = Position.set_up(
        "6C 6S 9C JH QC QS KD",
        "5H 5S 8D 9S 10C JC",
        fatigue=5,
        previous="6H",
        milestones=["10S"],
        rules=Rules("longer", hand_size=1, goal=4),
    )
    assert Game(start=start).chance().basis == "estimated"


@pytest.mark.slow
def test_a_hints_plan_is_what_the_coach_goes_on_to_play():
    plans = 0
    for game in positions(150, seed=4):
        hint = game.hint()
        assert not any(word in repr(hint) for word in ("scout", "games=", "interval", "% to "))
        plans += bool(hint.plan)
        result = game.play(hint)
        for move in hint.plan:
            assert not result.drawn
            assert move is REST or move.cards.symbols in hint.reason
            assert (strategies.coach(game.position), game.chance()) == (move, hint.chance)
            result = game.play(move)
        assert hint.lost or result.drawn or game.status == "won"
    assert plans >= 30


def test_in_a_lost_position_a_hint_says_so_and_suggests_nothing():
    hint = played(["rest"] * 8).hint()
    assert (hint.lost, hint.plan, hint.chance.basis) == (True, (), "exact")
    assert repr(hint) == (
        "This game can no longer be won. You need 20 cards for two more fresh hands, and the deck"
        " and the fatigue pile hold only 6."
    )
    start = Position.set_up("2C 5D 9H KS", unseen="7C", previous="QC QD")
    assert repr(Game(start=start).hint()) == (
        "This game can no longer be won. No move wins from here, whatever the unseen cards are."
    )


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
    both = compare(strategies.coach, strategies.scout, 130, 2, Rules("longer", set_aside=12))
    assert both.difference.low > 0.4
    assert both.first.win_rate.low > 0.88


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
        ({"games": 0}, "games must be a whole number from 1 to 1000000"),
        ({"games": 10**7}, "games must be"),
        ({"games": "high"}, "games must be"),
        ({"seed": -1}, "A seed must be"),
        ({"compiled": "yes"}, "compiled must be"),
    ],
)
def test_bad_arguments_are_refused_and_leave_no_mark(asked, reason):
    game = played(WINNING_MOVES[:2])
    for method in game.chance, game.hint, game.analyse, game.review:
        with pytest.raises(AlpineError, match=reason):
            method(**asked)
    assert game._timeline.help == frozenset()


def test_there_is_no_advice_after_the_end():
    game = played(WINNING_MOVES)
    for ask in game.hint, game.analyse, partial(strategies.coach, game.position):
        with pytest.raises(IllegalMoveError, match="The game is over"):
            ask(compiled=False)


ASSISTED = "alpine v3 deal 48213 moves 5C AC used hints solver end 12135"
WITH_FORECAST = (
    "alpine v3 deal 48213 moves 5C AC used hints solver"
    " forecast 0.5 at 1 on 8H 9S that beat(8H 9S) end 37493"
)


def test_the_record_notes_hints_and_the_solver():
    game = played(["5C AC"])
    assert game.record().startswith("alpine v1")
    game.solve(compiled=False), game.hint()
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
    game.analyse()
    again = Game.from_record(game.record())
    assert (again.assistance, again.position) == (("hints",), game.position)


def test_the_mark_stays_with_the_deal():
    game = Game(SEED)
    game.autoplay(partial(strategies.coach, compiled=False), 1)
    game.restart()
    game.new_game(1)
    assert game.assistance == ()
    game.new_game(SEED)
    assert game.assistance == ("hints", "autoplay")


def test_a_review_is_help_only_to_one_who_plays_on():
    game = played(WINNING_MOVES)
    record = game.record()
    game.review()
    game.undo(), game.redo()
    assert game.record() == record
    game.play(game.undo())
    assert game.assistance == ("hints",)
