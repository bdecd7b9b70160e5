"""The coach's speed beside that of an earlier release: python -m benchmarks.coach [commit]

Each of the two is measured in an interpreter of its own, on the same positions.
"""

import json
import os
import random
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import fmean, median, quantiles

from alpine_widget import Game, Rules, strategies

RELEASE = "e16c64c"
ROOT = Path(__file__).resolve().parents[1]
RULES = Rules(), Rules(milestones="higher"), Rules(milestones="longer")


def timed(function, *arguments, **named):
    started = time.process_time()
    return function(*arguments, **named), time.process_time() - started


def afresh(question):
    """The seconds in plain Python, with nothing remembered from earlier questions."""
    if kernels := getattr(sys.modules.get("alpine_widget.coaching.kernels"), "plain_kernels", None):
        kernels().network.cache_clear()
        coach = sys.modules["alpine_widget.coaching.coach"]
        coach._remembered.cache_clear()
        coach._exact_judge.cache_clear()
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


def compiled_moves():
    strategies.coach(Game(0).position, compiled=True)  # Loading is not thinking.
    for rules in RULES:
        seconds = []
        for game in (Game(seed, rules=rules) for seed in range(1, 21)):
            while game.status == "playing":
                move, taken = timed(strategies.coach, game.position, compiled=True)
                seconds.append(taken)
                game.play(move)
        yield f"a compiled move under {rules.milestones!r}, mean", fmean(seconds)


def measures(hard_deals):
    Game(99).hint(compiled=False)
    ordinary = [afresh(game.hint) for game in ordinary_positions()]
    yield f"a plain hint in {len(ordinary)} ordinary positions, median", median(ordinary)
    yield "the slowest of those", max(ordinary)
    reviews = [Game(seed) for seed in range(3)]
    for game in reviews:
        game.autoplay(strategies.cautious)
    yield "a plain review of a whole game, mean", fmean(afresh(game.review) for game in reviews)
    yield from compiled_moves()
    if hard := [afresh(game.hint) for game in hard_positions(hard_deals)]:
        yield f"a plain hint in {len(hard):,} hard positions, median", median(hard)
        yield "the 99th percentile of those", quantiles(hard, n=100)[-1]
        yield f"the slowest of those ({sum(each > 1.5 for each in hard)} over 1.5 s)", max(hard)


def measured(folder, hard_deals):
    command = [sys.executable, __file__, "--measure", str(hard_deals)]
    return json.loads(subprocess.check_output(command, env=os.environ | {"PYTHONPATH": folder}))


def main(commit=RELEASE):
    with tempfile.TemporaryDirectory() as folder:
        archive = Path(folder, "release.zip")
        subprocess.check_call(["git", "archive", "-o", archive, commit, "alpine_widget"], cwd=ROOT)
        shutil.unpack_archive(archive, folder)
        earlier = measured(folder, 0)
    for name, seconds in measured(str(ROOT), 12).items():
        then = earlier.get(name)
        beside = f", against {1000 * then:,.1f} ms: {then / seconds:.1f} x" if then else ""
        print(f"{name}: {1000 * seconds:,.2f} ms{beside}")


if __name__ == "__main__":
    if sys.argv[1:2] == ["--measure"]:
        print(json.dumps(dict(measures(int(sys.argv[2])))))
    else:
        main(*sys.argv[1:])
