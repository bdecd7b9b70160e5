"""The built-in strategies, what a strategy is given, and autoplay."""

import asyncio
import pickle
import random
from collections import Counter

import pytest
from scipy import stats

from alpine_widget import (
    REST,
    AlpineError,
    AlpineGame,
    Game,
    Route,
    Rules,
    StrategyError,
    simulate,
    strategies,
)
from alpine_widget.engine.bulk_play import own_generator
from alpine_widget.simulation.player import EngineRandom

from .helpers.games import BUILT_IN, HAND, ODDS_HAND, SEED, WINNING_MOVES, played, random_moves
from .helpers.wire import Wire


def positions(seeds):
    for seed in seeds:
        game = Game(seed, rules=Rules(hand_size=[3, 10, 10, 15][seed % 4]))
        yield game.position
        for _ in random_moves(game, random.Random(seed)):
            if game.status == "playing" and len(game.legal_routes) < 3_000:
                yield game.position


def test_a_route_without_a_position_says_where_to_ask():
    for route in Route("9S"), pickle.loads(pickle.dumps(Game(SEED).legal_routes[0])):
        with pytest.raises(AttributeError, match=r"preview\(route\).draws"):
            _ = route.draws


def test_greedy_and_cautious_are_their_one_liners():
    for position in positions(range(60)):
        routes = position.legal_routes
        most = max(routes, key=lambda r: len(r) - r.draws, default=REST)
        fewest = min(routes, key=lambda r: (not r.clears, r.draws), default=REST)
        assert (strategies.greedy(position), strategies.cautious(position)) == (most, fewest)


def test_the_planner_finds_a_climb_that_cautious_misses():
    game = Game(1, rules=Rules(hand_size=5, goal=1), deck="AC 5D 5H 8C 10C")
    other = game.copy()
    game.autoplay(strategies.planner)
    other.autoplay(strategies.cautious)
    assert ([str(move) for move in game.history], game.status) == (["5H 5D", "10C 8C AC"], "won")
    assert other.deck_size < game.deck_size == 46


def test_random_picks_every_route_equally():
    position, rng = Game(deck=HAND).position, EngineRandom(own_generator(1, 0))
    picks = Counter(strategies.random(position, rng) for _ in range(5_000))
    assert set(picks) == set(position.legal_routes)
    assert stats.chisquare(list(picks.values())).pvalue > 0.01


def test_the_rng_is_a_whole_random_generator():
    rng = EngineRandom(own_generator(1, 0))
    assert stats.kstest([rng.random() for _ in range(2_000)], "uniform").pvalue > 0.01
    assert (
        stats.kstest([rng.randrange(10**30) / 10**30 for _ in range(20_000)], "uniform").pvalue
        > 0.01
    )
    assert stats.kstest([rng.gauss(0, 1) for _ in range(500)], "norm").pvalue > 0.01
    assert pickle.loads(pickle.dumps(rng)).random() == rng.random()
    assert sorted(rng.sample(range(9), 9)) == list(range(9))


@pytest.mark.parametrize("strategy", BUILT_IN)
def test_every_size_of_hand_gets_a_legal_move(strategy):
    for rests in range(10):
        game = played([REST] * rests)
        game.autoplay(strategy)
        assert game.status != "playing"
    with pytest.raises(AlpineError, match="game is over"):
        strategies.cautious(game.position)


@pytest.mark.slow
def test_the_win_rates_are_the_known_ones():
    rates = [simulate(each, 3_000, seed=1).win_rate for each in BUILT_IN]
    assert rates[0].successes == 0
    assert 0.002 in rates[1]
    assert 0.29 in rates[2]
    assert rates[3].low > 0.85


def test_a_position_holds_nothing_hidden():
    """Two games that differ only in hidden cards and seed give the very same bytes."""
    games = [
        played(["AS 2D 3H"], Game(seed, deck=f"{ODDS_HAND} {pile} 5C 8D KC"))
        for seed, pile in [(1, "JS"), (2, "AH")]
    ]
    assert pickle.dumps(games[0].position) == pickle.dumps(games[1].position)


def test_autoplay_makes_some_moves_or_all():
    game = AlpineGame(SEED)
    turns = []
    game.observe(lambda change: turns.append(change.new), "turn")
    game.autoplay(lambda position: WINNING_MOVES[game.turn], moves=3)
    assert turns == [1, 2, 3]
    game.autoplay(lambda position: WINNING_MOVES[game.turn], delay=0.001)
    assert game.status == "won"
    with pytest.raises(AlpineError, match="game is over"):
        game.autoplay(strategies.cautious)


def test_autoplay_ends_with_its_game():
    game = AlpineGame(SEED)
    game.observe(lambda change: change.new == "playing" or game.new_game(1), "status")
    game.autoplay(strategies.cautious)
    assert (game.seed, game.turn) == (1, 0)


@pytest.mark.parametrize(
    ("arguments", "reason"),
    [
        ({"strategy": "cautious"}, "strategies.cautious, and not its name"),
        ({"strategy": REST}, "without calling it"),
        ({"strategy": lambda: REST}, "takes a position"),
        ({"strategy": strategies.cautious, "moves": -1}, "moves must be"),
        ({"strategy": strategies.cautious, "moves": 0.8}, "delay=0.8"),
        ({"strategy": strategies.cautious, "delay": 500}, "seconds"),
    ],
)
def test_bad_autoplay_changes_nothing(arguments, reason):
    game = AlpineGame(SEED)
    with pytest.raises(AlpineError, match=reason):
        game.autoplay(**arguments)
    assert game.turn == 0


def test_a_failing_strategy_leaves_the_game_where_it_failed():
    game = Game(SEED)
    with pytest.raises(StrategyError, match=r"turn 1 .* not in your hand") as caught:
        game.autoplay(lambda position: "AC")
    assert caught.value.position == game.position


async def until(condition):
    async def wait():
        while not condition():
            await asyncio.sleep(0.001)

    await asyncio.wait_for(wait(), 20)


@pytest.mark.parametrize("taker", ["click", "stale click", "code", "close"])
def test_slow_autoplay_goes_on_by_itself_until_it_is_taken_over(taker):
    async def watch():
        wire = Wire(AlpineGame(SEED))
        game, stale = wire.game, wire.message("rest")
        game.autoplay(strategies.planner, delay=0.02)
        assert (game.turn, wire.table["autoplayer"]) == (0, "planner")
        await until(lambda: game.turn >= 2)
        assert wire.table["autoplayer"] == "planner"
        {
            "click": lambda: wire.click("clear"),
            "stale click": lambda: wire.deliver("custom", content=stale),
            "code": game.undo,
            "close": game.close,
        }[taker]()
        turn = game.turn
        await asyncio.sleep(0.1)
        assert (game.turn, wire.table["autoplayer"]) == (turn, None)
        assert "changed before" not in wire.says

    asyncio.run(watch())


def test_a_failure_in_slow_autoplay_shows_on_the_table():
    async def watch():
        wire = Wire(AlpineGame(SEED))
        wire.game.autoplay(lambda position: 1 / 0, delay=0.001)
        await until(lambda: wire.table["printed"])
        assert "turn 0" in wire.table["printed"]
        assert "ZeroDivisionError" in wire.table["printed"]
        assert wire.table["autoplayer"] is None

    asyncio.run(watch())
