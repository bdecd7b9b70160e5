"""What counting outs is worth, and how quick best play is, on the levels with cards face down.

python -m benchmarks.rounds [the names of some of its parts]
"""

import sys
from statistics import median

from alpine_widget import Comparison, Game, Rules, compare, simulate, strategies
from alpine_widget.model import finishing
from alpine_widget.model.rules import ROUNDS
from tests.helpers.endgames import manuals_strategies

from .coach import timed

SEED = 1
DEALS = {"last card": 2_000, "last two": 1_000}
BUILT_IN = "coach", "scout", "planner", "cautious", "greedy", "random"
MANUAL = manuals_strategies("last-card.md")


def seconds_of_best_play(rules, deals):
    """Each from nothing, as the first call in a kernel is."""
    seconds = []
    for seed in range(deals):
        for cache in finishing.finishes, finishing.pieces_of, finishing._piece:
            cache.cache_clear()
        seconds.append(timed(Game(seed, rules=rules).position.best_play)[1])
    return f"median {median(seconds):.2f} s, slowest {max(seconds):.2f} s"


def speed():
    for level, deals in ("last card", 1_000), ("last two", 300):
        print(f"{level}, {deals} deals: {seconds_of_best_play(ROUNDS[level], deals)}", flush=True)


def win_rates():
    players = {name: MANUAL[name] for name in ("guesser", "counter")}
    players |= {name: getattr(strategies, name) for name in BUILT_IN}
    for level, deals in DEALS.items():
        results = {}
        for name, player in players.items():
            results[name] = simulate(player, deals, SEED, ROUNDS[level], -1, progress=False)
            lead = Comparison(results[name], results["guesser"]).difference
            print(f"{level}, {name}: {results[name].win_rate}; {lead}", flush=True)


def hand_sizes():
    for size in range(5, 9):
        rules = Rules(hand_size=size, goal=1, set_aside=50 - size, face_down=True)
        pair = compare(MANUAL["counter"], MANUAL["guesser"], 600, SEED, rules, -1, progress=False)
        print(f"hand of {size}: {pair.difference}; {seconds_of_best_play(rules, 60)}", flush=True)


if __name__ == "__main__":
    for part in speed, win_rates, hand_sizes:
        if part.__name__ in sys.argv[1:] or not sys.argv[1:]:
            part()
