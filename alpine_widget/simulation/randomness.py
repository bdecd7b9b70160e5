"""The random numbers that a strategy gets."""

import random
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from ..engine.shuffle import Generator, next_below, next_word, seeded
from ..support.checks import MAX_SEED, whole_number


class EngineRandom(random.Random):
    """A `random.Random` on the engine's generator, so that compiled games make the same choices."""

    def __init__(self, generator: Generator) -> None:
        self._generator = generator
        self.gauss_next = None

    def seed(self, a: Any = None, version: int = 2) -> None:
        self._generator = seeded(whole_number(a, "A seed", 0, MAX_SEED))

    def __reduce__(self) -> tuple[Any, ...]:
        return EngineRandom, (self._generator,)

    def getstate(self) -> Generator:
        return self._generator

    def setstate(self, state: Any) -> None:
        self._generator = state

    def getrandbits(self, k: int, /) -> int:
        bits = 0
        for _ in range(0, k, 32):
            word, self._generator = next_word(self._generator)
            bits = (bits << 32) | word
        return bits >> (-k % 32)

    def random(self) -> float:
        return self.getrandbits(53) / 2**53

    def _randbelow(self, bound: int) -> int:
        """`choice`, `randrange`, `sample` and `shuffle` all come here."""
        if bound <= 2**32:
            number, self._generator = next_below(self._generator, bound)
            return number
        while (number := self.getrandbits(bound.bit_length())) >= bound:
            pass
        return number


def module_seed(seed: int, turn: int) -> int:
    """For the `random` module, which students reach for before they find `rng`."""
    return (seed << 8) | turn


@contextmanager
def borrowed_random_module() -> Iterator[None]:
    """Let games seed the `random` module, and leave it as it was."""
    state = random.getstate()
    try:
        yield
    finally:
        random.setstate(state)
