"""How near the coach's figures are to the truth: python -m benchmarks.calibration [parts]

The parts are bias, errors and luck. The second also draws the reliability plot in docs/images.
"""

import random
import sys
from math import sqrt
from statistics import fmean, stdev

import matplotlib.pyplot as plt
from joblib import Parallel, delayed

from alpine_widget import Game, strategies
from alpine_widget.model.rules import CLIMBS
from alpine_widget.pictures import charts
from tests.helpers.calibration import (
    FACE_DOWN,
    SORTS,
    against_best_play,
    against_playouts,
    coverage,
    in_doubt,
    mean_error,
    network_alone,
    played_out,
    positions_of_a_game,
    positions_under,
    rules_of,
)
from tests.helpers.tools import ROOT

DOUBT = 0.01  # Most positions are nearer than this to a certainty, and would tell little.
LEVELS = 0.8, 0.95, 0.99
FAR = 0.2
FIRST_SEED = 30_000  # The tests, and the choice of the coach's constants, use lower ones.


def for_seeds(count, function, *arguments):
    seeds = range(FIRST_SEED, FIRST_SEED + count)
    return Parallel(-1)(delayed(function)(seed, *arguments) for seed in seeds)


def in_points(values):
    """Their mean, and the half width of its 95% interval."""
    return f"{100 * fmean(values):+.1f} ± {196 * stdev(values) / sqrt(len(values)):.1f}"


def stated_less_true(seed, group, is_coached):
    """In one position of a game, taken whatever its figure."""
    rng = random.Random(f"{group} {is_coached} {seed}")
    if group == "set-up positions":
        position = positions_of_a_game(group, rng)[0]
    else:
        position = rng.choice(positions_under(rules_of(group, rng), is_coached, rng))
    games = 40 if DOUBT < network_alone(position) < 1 - DOUBT else 4
    check = played_out(position, seed, games)
    return check.estimate.value - check.truth


def bias(positions=200):
    for group in *CLIMBS, "odd house rules", FACE_DOWN:
        count = 86 if group == FACE_DOWN else positions  # Those games are slow.
        good, weak = (for_seeds(count, stated_less_true, group, each) for each in (True, False))
        print(f"{group}: good play {in_points(good)}, weak play {in_points(weak)}", flush=True)
    gaps = for_seeds(86, stated_less_true, "set-up positions", False)
    print(f"set-up positions: {in_points(gaps)}", flush=True)


def luck_in(seed, level, player):
    game = Game(seed, rules=CLIMBS[level])
    game.autoplay(getattr(strategies, player))
    return game.review(compiled=True).draws


def luck(games=172):
    for level in CLIMBS:
        # On the first three levels the coach's luck hardly varies.
        coached = for_seeds(games if CLIMBS[level].set_aside else 43, luck_in, level, "coach")
        cautious = for_seeds(games, luck_in, level, "cautious")
        print(f"{level}: coach {in_points(coached)}, cautious {in_points(cautious)}", flush=True)


def report(name, checks):
    middle, gaps = in_doubt(checks), [check.estimate.value - check.truth for check in checks]
    alone = fmean(abs(check.unchecked - check.truth) for check in middle)
    cards = [abs(c.estimate.expected_spare - c.spare) for c in checks if c.spare is not None]
    estimated = [check for check in checks if check.estimate.basis == "estimated"]
    covered = [f"{coverage(checks, level):.1%} at {level:.0%}" for level in LEVELS if estimated]
    print(
        f"{name}: {len(checks)} positions, {len(estimated)} estimated, bias {in_points(gaps)},"
        f" {sum(abs(gap) > FAR for gap in gaps)} far out; {len(middle)} between 5% and 95%, mean"
        f" error {100 * mean_error(middle):.1f} points (the network alone: {100 * alone:.1f});"
        f" covered {', '.join(covered)}; cards {fmean(cards or [0]):.2f}",
        flush=True,
    )


def reliability(ax, title, checks):
    charts.chart(ax, title, "the coach's figure", "true chance")
    ax.plot([0, 1], [0, 1], color=charts.GREY, lw=1, label="perfect")
    points = [(check.estimate.value, check.truth) for check in checks]
    ax.plot(
        *zip(*points, strict=True), ".", ms=3, color=charts.BLUE, alpha=0.35, label="a position"
    )
    tenths = [[point for point in points if min(int(10 * point[0]), 9) == n] for n in range(10)]
    means = [[fmean(point[axis] for point in each) for each in tenths if each] for axis in (0, 1)]
    ax.plot(*means, "o", color=charts.ORANGE, mec="white", label="mean of each tenth")
    charts.in_percent(ax.xaxis, ax.yaxis)


def doubtful(seed, sort, games):
    return against_playouts(sort, seed, games, doubt=DOUBT)


def errors(positions=43, games=400):
    played = []
    for sort in SORTS:
        checks = for_seeds(positions, doubtful, sort, games)
        report(sort, checks)
        played += checks
    report("all four", played)
    report(FACE_DOWN, for_seeds(positions, doubtful, FACE_DOWN, games))
    exact = for_seeds(positions, against_best_play)
    report("endgames", exact)

    figure, (left, right) = plt.subplots(1, 2, figsize=(9, 4.4), layout="constrained")
    reliability(left, f"Against {games} of the coach's games", played)
    reliability(right, "Against exact best play, in endgames", exact)
    figure.legend(
        *left.get_legend_handles_labels(), loc="outside lower center", ncols=3, frameon=False
    )
    figure.savefig(ROOT / "docs/images/calibration.png", dpi=110)


if __name__ == "__main__":
    for part in sys.argv[1:] or ("bias", "errors", "luck"):
        {"bias": bias, "errors": errors, "luck": luck}[part]()
