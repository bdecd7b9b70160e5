"""Trains the evaluator further, and writes its weights: python -m tools.training [weights]

It starts from that file of weights, or else from the package's own. In each round the coach plays
new games with the weights so far, while they learn from recent ones.
"""

import sys
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

import numpy

from alpine_widget.engine.compiling import register_engine
from alpine_widget.engine.network_compiled import aligned

from .learning import BATCH, SIZE, learn, rounded, weights_from
from .self_play import FIELDS, TARGETS, fill_with_examples

FILE = Path(__file__).parents[2] / "alpine_widget/static/evaluator.bin"
SEED = 2
ROUNDS = 400
SHARES, SHARE = 16, 1_024  # A round's new examples come in shares, so that two cores stay busy.
STEPS = 80  # Of learning, in each round.
RATE, WARMING = 0.0007, 0.1  # The highest rate of learning, and the share of rounds before it.
FOLLOWING = 0.15  # The coach plays by a running mean of the weights, which moves so far each round.


def rates(rounds: int) -> Iterator[float]:
    for number in range(rounds):
        done = (number + 0.5) / rounds
        yield RATE * min(done / WARMING, (1 - done) / (1 - WARMING))


def train(start: bytes, rounds: int) -> Any:
    register_engine()
    rng, started = numpy.random.default_rng(SEED), time.perf_counter()
    weights, moments = weights_from(start), numpy.zeros((2, SIZE), numpy.float32)
    moments[1], mean = 1, weights.copy()
    examples = numpy.empty((rounds * SHARES, SHARE, FIELDS), numpy.int64)
    targets = numpy.empty((rounds * SHARES, SHARE, TARGETS), numpy.float32)
    flat = examples.reshape(-1, FIELDS), targets.reshape(-1, TARGETS)

    with ThreadPoolExecutor(2) as cores:
        for number, rate in enumerate(rates(rounds)):
            network, done = aligned(rounded(mean).tobytes()), number * SHARES * SHARE
            # While the examples are few, more steps would only learn them by heart.
            picks = rng.integers(done // 5, done or 1, (min(2 * number, STEPS), BATCH))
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
            mean += FOLLOWING * (weights - mean)
            if number % 20 == 19:
                print(
                    f"Round {number + 1} of {rounds}, {time.perf_counter() - started:.0f} s:"
                    f" {100 * chance:.2f} points and {cards:.3f} cards from the targets",
                    flush=True,
                )
    return rounded(mean)


if __name__ == "__main__":
    saved = Path(sys.argv[1]) if sys.argv[1:] else FILE
    FILE.write_bytes(train(saved.read_bytes(), ROUNDS).tobytes())
