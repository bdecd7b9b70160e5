"""The coach's strength and speed: python -m benchmarks.coach [deals per rule]"""

import os
import subprocess
import sys
import tempfile
import time
import tracemalloc
from statistics import median

from joblib import Parallel, delayed

from alpine_widget import Estimate, Game, Rules, strategies
from alpine_widget.simulation.series import GameSeries

SEED = 1  # The deals of the winnability figures. The coach was tuned on others.
RULES = Rules(), Rules(milestones="higher"), Rules(milestones="longer")
FIRST_HINT = (
    "import time, alpine_widget as aw; started = time.perf_counter(); aw.Game(1).hint();"
    " print(time.perf_counter() - started)"
)


def timed(function, *arguments, **named):
    started = time.process_time()
    return function(*arguments, **named), time.process_time() - started


def coached(seed, rules):
    """Whether the coach won, its seconds for each move, and the planner's in plain Python."""
    game, seconds, yardstick = Game(seed, rules=rules), [], 0.0
    Game(0).solve(compiled=True)  # Loading is not thinking.
    while game.status == "playing":
        move, taken = timed(strategies.coach, game.position, compiled=True)
        yardstick += timed(strategies.planner, game.position)[1]
        seconds.append(taken)
        game.play(move)
    return game.status == "won", seconds, yardstick


def strength(rules, deals):
    first = GameSeries.checked(SEED, rules, None).first_seed
    games = Parallel(-1)(delayed(coached)(first + row, rules) for row in range(deals))
    won, seconds, yardstick = zip(*games, strict=True)
    moves = [taken for game in seconds for taken in game]
    print(
        f"{rules!r}: {Estimate(sum(won), deals)}\n  mean {1000 * sum(moves) / len(moves):.1f} ms a"
        f" move, {sum(moves) / sum(yardstick):.0f} x planner; slowest {1000 * max(moves):.0f} ms",
        flush=True,
    )


def ordinary_games():
    for rules in RULES:
        for seed in range(4):
            game = Game(seed, rules=rules)
            while game.status == "playing":
                yield game
                game.play(strategies.scout(game.position))


def large_hands():
    """With one milestone to win, since under the default rules most of these are lost already."""
    for seed in range(4):
        game = Game(seed, rules=Rules(goal=1))
        for _ in range(9):
            game.rest()
            yield game


def hints():
    for games in ordinary_games, large_hands:
        for compiled in True, False:
            seconds = [timed(game.hint, compiled=compiled)[1] for game in games()]
            print(
                f"hint, {games.__name__}, {compiled=}: {len(seconds)} positions, median"
                f" {median(seconds):.3f} s, slowest {max(seconds):.3f} s",
                flush=True,
            )
    *_, whole_deck = large_hands()
    tracemalloc.start()
    whole_deck.hint(compiled=False)
    print(f"peak memory of a hint on 52 cards: {tracemalloc.get_traced_memory()[1] / 1e6:.1f} MB")
    tracemalloc.stop()


def reviews():
    games = [Game(seed) for seed in range(5)]
    for game in games:
        game.autoplay(strategies.cautious)
    for compiled in True, False:
        seconds = [timed(game.review, compiled=compiled)[1] for game in games]
        print(f"review, {compiled=}: {min(seconds):.1f} to {max(seconds):.1f} s", flush=True)


def first_hints():
    with tempfile.TemporaryDirectory() as cache:
        for name in "compiling", "loading":
            environment = os.environ | {"NUMBA_CACHE_DIR": cache}
            output = subprocess.check_output([sys.executable, "-c", FIRST_HINT], env=environment)
            print(f"first hint, {name}: {float(output):.1f} s", flush=True)


def main(deals=2_000):
    first_hints()
    Game(0).solve(compiled=True)
    hints()
    reviews()
    for rules in RULES:
        strength(rules, deals)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
