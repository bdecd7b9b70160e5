"""Each built-in strategy on each level: python -m benchmarks.levels [deals] [the coach's deals]

Further arguments name the levels to play. By default, it plays all five.
"""

import sys

from alpine_widget import simulate, strategies
from alpine_widget.model.rules import CLIMBS

SEED = 1
QUICK = "scout", "planner", "cautious", "greedy", "random"
COACHED = dict(zip(CLIMBS, (1_500, 1_500, 1_500, 3_000, 3_000), strict=True))


def main(deals=100_000, coached=None, *levels):
    for level in levels or CLIMBS:
        for name, games in [
            *((name, deals) for name in QUICK),
            ("coach", COACHED[level] if coached is None else coached),
        ]:
            if int(games):
                strategy = getattr(strategies, name)
                results = simulate(strategy, int(games), SEED, CLIMBS[level], -1, progress=False)
                spare = results.mean("cards_to_spare") if results.win_rate.successes else "none"
                print(f"{level}, {name}: {results.win_rate}; cards to spare {spare}", flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
