"""Trains the evaluator from nothing, and writes its weights: python -m tools.training

In each round the coach plays new games with the weights so far, while they learn from recent ones.
"""

import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

import numpy

from alpine_widget.engine.compiling import register_engine

from .learning import BATCH, SIZE, first_weights, learn, rounded
from .self_play import FIELDS, fill_with_examples

FILE = Path(__file__).parents[2] / "alpine_widget/static/evaluator.bin"
SEED = 1
ROUNDS = 800
SHARES, SHARE = 16, 1_024  # A round's new examples come in shares, so that two cores stay busy.
STEPS = 64  # Of learning, in each round.
RATE = 0.002


def train(rounds: int) -> Any:
    register_engine()
    rng, started = numpy.random.default_rng(SEED), time.perf_counter()
    weights, moments = first_weights(rng), numpy.zeros((2, SIZE), numpy.float32)
    moments[1] = 1
    examples = numpy.empty((rounds * SHARES, SHARE, FIELDS), numpy.int64)
    targets = numpy.empty((rounds * SHARES, SHARE, 2), numpy.float32)
    flat = examples.reshape(-1, FIELDS), targets.reshape(-1, 2)
    with ThreadPoolExecutor(2) as cores:
        for number in range(rounds):
            network, done = rounded(weights), number * SHARES * SHARE
            picks = rng.integers(2 * done // 3, done or 1, (STEPS if number else 0, BATCH))
            rate = RATE * (0.01 + 0.99 * (1 - number / rounds))
            learning = cores.submit(learn, weights, moments, *flat, picks, rate)
            playing = [
                cores.submit(
                    fill_with_examples,
                    network,
                    int(rng.integers(1 << 31)),
                    examples[at],
                    targets[at],
                )
                for at in range(number * SHARES, (number + 1) * SHARES)
            ]
            for share in playing:
                share.result()
            chance, cards = learning.result()
            if number % 20 == 19:
                print(
                    f"Round {number + 1} of {rounds}, {time.perf_counter() - started:.0f} s:"
                    f" {100 * chance:.2f} points and {cards:.3f} cards from the targets",
                    flush=True,
                )
    return rounded(weights)


if __name__ == "__main__":
    FILE.write_bytes(train(ROUNDS).tobytes())
