"""How near the evaluator is to the truth: python -m benchmarks.calibration [positions] [playouts]

It also draws the reliability plot in docs/images.
"""

import sys
from statistics import fmean

import matplotlib.pyplot as plt
from joblib import Parallel, delayed

from alpine_widget.pictures import charts
from tests.helpers.calibration import (
    FACE_DOWN,
    SORTS,
    against_best_play,
    against_playouts,
    coverage,
    in_doubt,
    mean_error,
)
from tests.helpers.tools import ROOT

DOUBT = 0.01  # Most positions are nearer than this to a certainty, and would tell little.
LEVELS = 0.8, 0.95, 0.99
FIRST_SEED = 20_000  # The tests use lower ones.


def report(name, checks):
    middle = in_doubt(checks)
    alone = fmean(abs(check.unchecked - check.truth) for check in middle)
    covered = ", ".join(f"{coverage(checks, level):.1%} at {level:.0%}" for level in LEVELS)
    cards = [abs(c.estimate.expected_spare - c.spare) for c in checks if c.spare is not None]
    print(
        f"{name}: {len(checks)} positions; {len(middle)} between 5% and 95%, mean error"
        f" {100 * mean_error(middle):.1f} points (the network alone: {100 * alone:.1f});"
        f" covered {covered}; cards {fmean(cards or [0]):.2f}",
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


def main(positions=250, games=800):
    run, seeds = Parallel(-1), range(FIRST_SEED, FIRST_SEED + positions)
    played = []
    for sort in SORTS:
        checks = run(delayed(against_playouts)(sort, seed, games, doubt=DOUBT) for seed in seeds)
        report(sort, checks)
        played += checks
    report("all four", played)
    hidden = (delayed(against_playouts)(FACE_DOWN, seed, games, doubt=DOUBT) for seed in seeds)
    report(FACE_DOWN, run(hidden))
    unselected = ((SORTS[seed % len(SORTS)], seed + positions) for seed in seeds)
    report("any chance", run(delayed(against_playouts)(*each, games) for each in unselected))
    exact = run(delayed(against_best_play)(FIRST_SEED + n) for n in range(positions))
    report("endgames", exact)
    report("those that are estimated", [c for c in exact if c.estimate.basis == "estimated"])

    figure, (left, right) = plt.subplots(1, 2, figsize=(9, 4.4), layout="constrained")
    reliability(left, f"Against {games} of the coach's games", played)
    reliability(right, "Against exact best play, in endgames", exact)
    figure.legend(
        *left.get_legend_handles_labels(), loc="outside lower center", ncols=3, frameon=False
    )
    figure.savefig(ROOT / "docs/images/calibration.png", dpi=110)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
