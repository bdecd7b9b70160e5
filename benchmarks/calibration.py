"""How near the coach's figures are to the truth: python -m benchmarks.calibration [parts]

The parts are bias, errors and luck. The second also draws the reliability plot in docs/images. A
fourth, scale, is run only if it is named: it fits the scale of an estimate's interval.
"""

import random
import sys
from itertools import chain
from math import sqrt
from statistics import fmean, quantiles, stdev

import matplotlib.pyplot as plt
from joblib import Parallel, delayed

from alpine_widget import Game, strategies
from alpine_widget.model.rules import CLIMBS
from alpine_widget.pictures import charts
from tests.helpers.calibration import (
    FACE_DOWN,
    SORTS,
    against_playouts,
    coverage,
    doubtful_positions,
    in_doubt,
    mean_error,
    network_alone,
    played_out,
    positions_of_a_game,
    positions_under,
    rules_of,
)
from tests.helpers.tools import ROOT
from tests.helpers.truth import steady_luck

DOUBT = 0.01  # Most positions are nearer than this to a certainty, and would tell little.
LEVELS = 0.8, 0.95, 0.99
FAR = 0.2
GAMES = 300  # From a position whose own error is wanted.
# The tests use the lowest seeds, and the coach's constants are chosen on those from FITTING_SEED.
FITTING_SEED, FIRST_SEED = 10_000, 40_000


def for_seeds(count, function, *arguments, first=FIRST_SEED):
    return Parallel(-1)(delayed(function)(seed, *arguments) for seed in range(first, first + count))


def in_points(values):
    """Their mean, and the half width of its 95% interval."""
    return f"{100 * fmean(values):+.1f} ± {196 * stdev(values) / sqrt(len(values)):.1f}"


def gap(check):
    return check.estimate.value - check.truth


def stated_less_true(seed, group, is_coached):
    """In one position of a game, taken whatever its figure. Also whether it is far out."""
    rng = random.Random(f"{group} {is_coached} {seed}")
    if group == "set-up positions":
        position = positions_of_a_game(group, rng)[0]
    else:
        position = rng.choice(positions_under(rules_of(group, rng), is_coached, rng))
    games = 24 if DOUBT < network_alone(position) < 1 - DOUBT else 4
    rough = gap(played_out(position, seed, games, with_spare=False))
    if abs(rough) < 0.7 * FAR:
        return rough, False
    return rough, abs(gap(played_out(position, -seed, GAMES // 2, with_spare=False))) > FAR


def bias(positions=720):
    plays = (("good play", True), ("weak play", False))
    groups = [(group, *play) for group in (*CLIMBS, "odd house rules", FACE_DOWN) for play in plays]
    for group, name, is_coached in *groups, ("set-up positions", "before any play", False):
        is_safe = is_coached and group in CLIMBS and not CLIMBS[group].set_aside
        found = for_seeds(
            positions // 6 if is_safe else positions, stated_less_true, group, is_coached
        )
        gaps, far = zip(*found, strict=True)
        print(f"{group}, {name}: {in_points(gaps)}; {sum(far)} of {len(far)} far out", flush=True)


def luck_in(seed, level, player):
    game = Game(seed, rules=CLIMBS[level])
    game.autoplay(getattr(strategies, player))
    return steady_luck(game, 20)


def luck(games=400):
    for level in CLIMBS:
        # On the first three levels the coach's luck hardly varies.
        coached = for_seeds(games if CLIMBS[level].set_aside else 40, luck_in, level, "coach")
        cautious = for_seeds(games, luck_in, level, "cautious")
        print(f"{level}: coach {in_points(coached)}, cautious {in_points(cautious)}", flush=True)


def estimated(checks):
    return [check for check in checks if check.estimate.basis == "estimated"]


def report(name, checks):
    estimates, middle = estimated(checks), in_doubt(estimated(checks))
    errors = [abs(gap(check)) for check in middle]
    alone = fmean(abs(check.unchecked - check.truth) for check in middle)
    cards = fmean(abs(check.estimate.expected_spare - check.spare) for check in estimates)
    covered = ", ".join(f"{coverage(checks, level):.1%} at {level:.0%}" for level in LEVELS)
    print(
        f"{name}: {len(checks)} positions, mean error {100 * mean_error(in_doubt(checks)):.1f},"
        f" {sum(abs(gap(check)) > FAR for check in checks)} far out. Of its {len(estimates)}"
        f" estimates, {len(middle)} lie between 5% and 95%: mean error {in_points(errors)}, the"
        f" network alone {100 * alone:.1f}, noise {100 * fmean(c.noise for c in middle):.1f};"
        f" bias {in_points([*map(gap, estimates)])}; covered {covered}; cards {cards:.2f}",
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


def doubtful(seed, sort):
    return played_out(next(doubtful_positions(sort, seed, DOUBT))[0], seed, GAMES)


def errors(positions=150):
    found = {}
    for sort in *SORTS, FACE_DOWN:
        found[sort] = for_seeds(positions, doubtful, sort)
        report(sort, found[sort])
    report("the first four", [check for sort in SORTS for check in found[sort]])

    figure, (left, right) = plt.subplots(1, 2, figsize=(9, 4.4), layout="constrained")
    checks = [estimated(each) for each in found.values()]
    reliability(left, "Estimates on the five levels", [*chain(*checks[:2])])
    reliability(right, "Under other rules, and in set-ups", [*chain(*checks[2:])])
    figure.legend(
        *left.get_legend_handles_labels(), loc="outside lower center", ncols=3, frameon=False
    )
    figure.savefig(ROOT / "docs/images/calibration.png", dpi=110)


def error_in_margins(seed, sort):
    check = against_playouts(sort, seed, GAMES, doubt=DOUBT)
    return abs(gap(check)) / check.estimate._margin * check.estimate._error_scale


def scale(positions=40):
    ratios = [
        ratio
        for sort in (*SORTS, FACE_DOWN)
        for ratio in for_seeds(positions, error_in_margins, sort, first=FITTING_SEED)
    ]
    print(f"95% intervals cover 95% with a scale of {quantiles(ratios, n=20)[-1]:.2f}")


if __name__ == "__main__":
    for part in sys.argv[1:] or ("bias", "errors", "luck"):
        {"bias": bias, "errors": errors, "luck": luck, "scale": scale}[part]()
