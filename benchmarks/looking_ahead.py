"""Imagined moves, best play and the manual's two strategies.

python -m benchmarks.looking_ahead [the names of some of its parts]
"""

import random
import sys
import time
from statistics import median

from alpine_widget import Game, Position, TooManyHandsError, simulate, strategies
from alpine_widget.model.cards import BY_NUMBER
from tests.helpers.endgames import manuals_strategies

from .coach import timed

ROUNDS, GAMES = 7, 300
HEARTS = "AH 2H 3H 4H 5H 6H 7H 8H 9H 10H", "JH QH KH 3S 6S 9S"


def mine(position):
    return min(position.legal_routes, key=lambda r: (not r.clears, r.draws), default="rest")


def playouts():
    openings, rng = [Game(seed).position for seed in range(GAMES)], random.Random(1)
    for strategy in strategies.cautious, strategies.greedy, strategies.planner, mine:
        ratios = []
        for seed in range(ROUNDS):
            results, seconds = timed(
                simulate, strategy, GAMES, seed, compiled=False, progress=False
            )
            started, moves = time.process_time(), 0
            for position in openings:
                while position.status == "playing":
                    position = position.after(strategy(position), rng=rng)
                    moves += 1
            speed = moves / (time.process_time() - started)
            ratios.append(speed * seconds / (results.mean("turns").value * GAMES))
        print(f"{strategy.__name__}: after plays at {median(ratios):.2f} x simulate", flush=True)


def last_hands():
    rng, seconds = random.Random(1), []
    for _ in range(200):
        cards = rng.sample(BY_NUMBER, 17)
        previous, fatigue = rng.choice([None, cards[16]]), rng.randint(1, 6)
        position = Position.set_up(cards[:10], cards[10:16], fatigue=fatigue, previous=previous)
        seconds.append(timed(position.best_play)[1])
    print(f"10 held, 6 unseen: median {median(seconds):.2f} s, slowest {max(seconds):.2f} s")
    hardest = [timed(Position.set_up(*HEARTS, fatigue=1).best_play)[1] for _ in range(5)]
    print(f"all 13 hearts: median {median(hardest):.2f} s, slowest {max(hardest):.2f} s")


def refusals():
    for held, unseen in (1, 19), (10, 10), (3, 12), (6, 10), (9, 9), (10, 42):
        cards = random.Random(1).sample(BY_NUMBER, held + unseen)
        started = time.process_time()
        try:
            Position.set_up(cards[:held], cards[held:]).best_play()
        except TooManyHandsError:
            print(
                f"{held} held, {unseen} unseen: refused in {time.process_time() - started:.1f} s",
                flush=True,
            )


def win_rates():
    games = 1_000
    for name in "expectimax", "monte_carlo":
        started = time.perf_counter()
        results = simulate(manuals_strategies()[name], games, 1, workers=-1, progress=False)
        print(f"{name}: {results.win_rate}, in {time.perf_counter() - started:.0f} s")
    print(f"cautious there: {simulate(strategies.cautious, games, 1).win_rate}", flush=True)


if __name__ == "__main__":
    for part in playouts, last_hands, refusals, win_rates:
        if part.__name__ in sys.argv[1:] or not sys.argv[1:]:
            part()
