"""The coach's speed: python -m benchmarks.coach [hard deals] [compiled games]

Each CPU time is also given in moves of `strategies.scout`, which is timed in the same run, so that
figures from different machines can be compared.
"""

import random
import sys
import time
from statistics import fmean, median, quantiles

from alpine_widget import Game, Rules, strategies
from tests.helpers.calibration import forget_plans

RULES = Rules(), Rules(milestones="higher"), Rules(milestones="longer")


def timed(function, *arguments, **named):
    started = time.process_time()
    return function(*arguments, **named), time.process_time() - started


def afresh(question):
    """The seconds in plain Python, with nothing remembered from earlier questions."""
    forget_plans()
    return timed(question, compiled=False)[1]


def turns_of(game, player):
    while game.status == "playing":
        yield game
        game.play(player(game.position))


def ordinary_positions():
    for seed, rules in enumerate(RULES):
        yield from turns_of(Game(seed, rules=rules), strategies.scout)


def hard_positions(deals):
    """Huge hands that can still win, long runs of moves that draw nothing, and exact endgames."""
    rng = random.Random(1)
    for seed in range(deals):
        game = Game(seed, rules=Rules(goal=rng.choice([1, 2]), hand_size=rng.randint(8, 20)))
        for _ in range(rng.randrange(8)):
            game.rest()
        yield from turns_of(game, strategies.cautious)
        yield from turns_of(Game(seed, rules=RULES[seed % 3]), strategies.cautious)


def doubtful_positions(deals):
    """Where a figure needs glimpses or a long count, with cards face down and without."""
    for seed in range(deals // 2):
        yield from turns_of(Game(seed, rules=Rules.level("storm")), strategies.scout)
        for aside in 38, 39, 40:
            rules = Rules(goal=1, set_aside=aside, face_down=True)
            yield from turns_of(Game(3 * seed + aside, rules=rules), strategies.scout)


def mean_move(strategy, games):
    """In seconds. Each game is played once, so no move can be remembered."""
    seconds, moves = 0.0, 0
    for game in games:
        while game.status == "playing":
            started = time.process_time()
            move = strategy(game.position)
            seconds, moves = seconds + time.process_time() - started, moves + 1
            game.play(move)
    return seconds / moves


def measures(hard_deals, games):
    Game(99).hint(compiled=False)  # Loading is not thinking.
    ordinary = [afresh(game.hint) for game in ordinary_positions()]
    yield f"a plain hint in {len(ordinary)} ordinary positions, median", median(ordinary)
    yield "the slowest of those", max(ordinary)

    for sort, positions in ("hard", hard_positions), ("doubtful", doubtful_positions):
        if times := [afresh(game.hint) for game in positions(hard_deals)]:
            yield f"a plain hint in {len(times):,} {sort} positions, median", median(times)
            yield "the 95th percentile of those", quantiles(times, n=20)[-1]
            yield "the slowest of those", max(times)

    finished = [Game(seed) for seed in range(3)]
    for game in finished:
        game.autoplay(strategies.cautious)
    yield "a plain review of a whole game, mean", fmean(afresh(game.review) for game in finished)

    strategies.coach(Game(0).position, compiled=True)
    for rules in RULES:
        seconds = mean_move(strategies.coach, (Game(1 + n, rules=rules) for n in range(games)))
        yield f"a compiled move under {rules.milestones!r}, mean", seconds


def main(hard_deals=6, games=20):
    deals = (Game(seed, rules=rules) for rules in RULES for seed in range(20))
    scout = mean_move(strategies.scout, deals)
    print(f"a move of the scout in plain Python, mean: {1000 * scout:,.2f} ms")
    for name, seconds in measures(hard_deals, games):
        print(f"{name}: {1000 * seconds:,.2f} ms, {seconds / scout:,.2f} scout moves", flush=True)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
