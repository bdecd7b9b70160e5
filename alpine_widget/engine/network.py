"""The evaluator's network: its weights, and its sums in plain Python.

There are two hidden layers of rectified units, and three outputs. Each phase of the game has a
second layer and outputs of its own. All arithmetic is on integers, so every platform agrees.

The file of weights is little-endian 16-bit integers. First comes a row of `WIDE` for each card of
each set and for each slot of each reading. Then, for each phase, come `WIDE + 1` rows of `NARROW`,
and three rows of `NARROW + 1`. The extra row or entry is the bias.

Here a whole row is held in one long integer, so that one addition adds them all.
`network_compiled` does the same sums for numba.
"""

from collections.abc import Callable, Sequence
from functools import lru_cache, partial
from itertools import compress
from operator import getitem, mul
from struct import Struct
from typing import Any, NamedTuple

from .cardsets import DECK_SIZE, members
from .features import PHASES, READINGS, SETS, SLOTS, Features

WIDE, NARROW, OUTPUTS = 128, 32, 3
FIRST_READING = SETS * DECK_SIZE
ROWS = FIRST_READING + READINGS * SLOTS
FIRST_SCALE, SECOND_SCALE, OUTPUT_SCALE = 256, 1024, 1024  # What stands for 1 in each layer.
OUTPUTS_AT = (WIDE + 1) * NARROW  # Within a phase.
PHASE_SIZE = OUTPUTS_AT + OUTPUTS * (NARROW + 1)

_ROW, _SECOND_ROW, _OUTPUT_ROW = (Struct(f"<{size}h") for size in (WIDE, NARROW, NARROW + 1))
_SUMS = Struct(f"<{NARROW}i")
_WIDE_SIGNS = sum(1 << (16 * unit + 15) for unit in range(WIDE))
_NARROW_SIGNS = sum(1 << (32 * unit + 31) for unit in range(NARROW))
_FAR = 64  # No reading is this far outside its slots.


class _Phase(NamedTuple):
    rows: list[int]
    bias: int
    outputs: tuple[tuple[int, ...], ...]


class _Layers(NamedTuple):
    sets: list[Callable[[int], int]]  # Each gives the sum of the rows of some cards.
    readings: list[list[int]]
    phases: list[_Phase]


def packed(weights: bytes) -> Callable[[Features], tuple[int, int, int]]:
    """The network that `outputs` takes."""
    end = ROWS * _ROW.size
    rows = [_lanes(weights[at : at + _ROW.size], _WIDE_SIGNS) for at in range(0, end, _ROW.size)]
    sets = [rows[at : at + DECK_SIZE] for at in range(0, FIRST_READING, DECK_SIZE)]
    slots = [rows[at : at + SLOTS] for at in range(FIRST_READING, ROWS, SLOTS)]
    size = (len(weights) - end) // PHASES
    layers = _Layers(
        [lru_cache(maxsize=2_048)(partial(_sum_of_rows, each)) for each in sets],
        # Padded, so that a reading past either end finds that end's row.
        [each + [each[-1]] * 3 * _FAR + [each[0]] * _FAR for each in slots],
        [_phase(weights[at : at + size]) for at in range(end, len(weights), size)],
    )
    return partial(_outputs, layers)


def outputs(network: Any, features: Features) -> tuple[int, int, int]:
    """In units of 1 / `FIRST_SCALE`. `evaluation.estimate` says what they mean."""
    found: tuple[int, int, int] = network(features)
    return found


def _outputs(network: _Layers, features: Features) -> tuple[int, int, int]:
    phase, sets, readings = features
    rows, bias, (first, second, third) = network.phases[phase]
    total = sum(map(getitem, network.readings, readings))
    for sum_of_rows, cards in zip(network.sets, sets, strict=True):
        total += sum_of_rows(cards)
    wide = _ROW.unpack(_rectified(total, _WIDE_SIGNS, 15).to_bytes(_ROW.size, "little"))
    total = sum(map(mul, compress(wide, wide), compress(rows, wide)), bias)
    sums = _SUMS.unpack(_rectified(total, _NARROW_SIGNS, 31).to_bytes(_SUMS.size, "little"))
    narrow = (*sums, FIRST_SCALE * SECOND_SCALE)
    scale = SECOND_SCALE * OUTPUT_SCALE
    return (
        sum(map(mul, narrow, first)) // scale,
        sum(map(mul, narrow, second)) // scale,
        sum(map(mul, narrow, third)) // scale,
    )


def _rectified(lanes: int, signs: int, bits: int) -> int:
    """With each negative lane made 0."""
    lanes += signs  # No lane is negative now, and those that were have their top bit clear.
    kept = lanes & signs
    return lanes & (kept - (kept >> bits))


def _lanes(row: bytes, signs: int) -> int:
    """The sum of each signed number times its lane's place value."""
    return (int.from_bytes(row, "little") ^ signs) - signs


def _sum_of_rows(rows: Sequence[int], cards: int) -> int:
    return sum(rows[card] for card in members(cards))


def _phase(weights: bytes) -> _Phase:
    end = (WIDE + 1) * _SECOND_ROW.size
    *rows, bias = (
        _lanes(_SUMS.pack(*row), _NARROW_SIGNS) for row in _SECOND_ROW.iter_unpack(weights[:end])
    )
    return _Phase(rows, bias * FIRST_SCALE, tuple(_OUTPUT_ROW.iter_unpack(weights[end:])))
