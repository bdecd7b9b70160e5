"""The network in floating point, its gradient, and its rounding to the file of weights."""

import math
from typing import Any

import numba
import numpy
from numpy import float32, uint64

from alpine_widget.engine import network as shape
from alpine_widget.engine.cardsets import DECK_SIZE, lowest
from alpine_widget.engine.evaluation import CARDS_PER_OUTPUT
from alpine_widget.engine.features import PHASES, READINGS, SETS, SLOTS, features_of
from alpine_widget.engine.network import (
    FIRST_READING,
    NARROW,
    OUTPUTS,
    OUTPUTS_AT,
    PHASE_SIZE,
    ROWS,
    WIDE,
)
from alpine_widget.engine.turns import Settings, State, spare_cards

BATCH = 2_048
DECAY = 0.08  # Of the weights, for each unit of the learning rate.
CARDS_WEIGHT = 0.7  # Of their error, which would otherwise outweigh that of the chance.
_SECOND = ROWS * WIDE
SIZE = _SECOND + PHASES * PHASE_SIZE
_LARGEST = 1.0  # Of a weight in the first layer, so that no sum leaves 16 bits.

_compiled: Any = numba.njit(nogil=True, fastmath=True)
_inlined: Any = numba.njit(fastmath=True, forceinline=True)


def weights_from(saved: bytes) -> Any:
    return (numpy.frombuffer(saved, "<i2") / _scales()).astype(float32)


def rounded(weights: Any) -> Any:
    return numpy.rint(weights * _scales()).astype("<i2")


def _scales() -> Any:
    scales = numpy.full(SIZE, shape.FIRST_SCALE)
    phases = scales[_SECOND:].reshape(PHASES, PHASE_SIZE)
    phases[:, :OUTPUTS_AT], phases[:, OUTPUTS_AT:] = shape.SECOND_SCALE, shape.OUTPUT_SCALE
    return scales


def _add(to: Any, at: int, source: Any, start: int, count: int, times: Any) -> None:
    for unit in range(count):
        to[uint64(at + unit)] += times * source[uint64(start + unit)]


def _dot(first: Any, second: Any, start: int, count: int) -> Any:
    total = float32(0)
    for unit in range(count):
        total += first[unit] * second[uint64(start + unit)]
    return total


def _rows(example: Any, rows: Any) -> tuple[int, int, int]:
    """Writes the first layer's rows in use. Gives their count, the phase and the spare cards."""
    e = example
    state = State(e[0], e[1], e[2], e[3], e[4], e[5], e[6])
    settings = Settings(e[7], e[8], e[9], e[10], e[11], e[12])
    phase, sets, readings = features_of(state, e[13], e[14], settings)
    for number in range(READINGS):
        rows[number] = FIRST_READING + number * SLOTS + min(max(readings[number], 0), SLOTS - 1)
    count = READINGS
    for number in range(SETS):
        cards = sets[number]
        while cards:
            rows[count] = number * DECK_SIZE + lowest(cards)
            cards, count = cards & (cards - 1), count + 1
    return count, phase, spare_cards(state, settings)


def _chance(doublings: float) -> float:
    whole = math.floor(min(max(doublings, -30.0), 30.0))
    odds = (1 + doublings - whole) * 2.0**whole if abs(doublings) < 30 else 2.0**whole
    return float(odds / (1 + odds))


def _gradient(weights: Any, gradient: Any, examples: Any, targets: Any) -> tuple[float, float]:
    """Adds that of these examples' losses. Gives their squared errors in chance and in cards."""
    rows = numpy.empty(READINGS + SETS * DECK_SIZE, numpy.int64)
    wide, wide_error = numpy.empty(WIDE, float32), numpy.empty(WIDE, float32)
    narrow, narrow_error = numpy.empty(NARROW, float32), numpy.empty(NARROW, float32)
    active = numpy.empty(WIDE, numpy.int64)
    one, missed_chance, missed_cards = float32(1), 0.0, 0.0
    for index in range(len(examples)):
        count, phase, spare = _rows(examples[index], rows)
        second = _SECOND + phase * PHASE_SIZE
        at = second + OUTPUTS_AT, second + OUTPUTS_AT + NARROW + 1, second + PHASE_SIZE - NARROW - 1

        wide[:], narrow[:], wide_error[:], narrow_error[:] = 0, 0, 0, 0
        for row in range(count):
            _add(wide, 0, weights, rows[row] * WIDE, WIDE, one)
        firing = 0
        for unit in range(WIDE):
            active[firing] = unit
            firing += wide[unit] > 0
        _add(narrow, 0, weights, second + WIDE * NARROW, NARROW, one)
        for place in range(firing):
            _add(narrow, 0, weights, second + active[place] * NARROW, NARROW, wide[active[place]])
        for unit in range(NARROW):
            narrow[unit] = max(narrow[unit], float32(0))
        doublings = _dot(narrow, weights, at[0], NARROW) + weights[at[0] + NARROW]
        used = _dot(narrow, weights, at[1], NARROW) + weights[at[1] + NARROW]
        judged = _dot(narrow, weights, at[2], NARROW) + weights[at[2] + NARROW]

        chance, cards, verdict = targets[index, 0], targets[index, 1], targets[index, 2]
        chance_error = _chance(doublings) - chance
        # The cards that are used count only in the games that are won.
        cards_error = chance * used - (chance * spare - cards) / CARDS_PER_OUTPUT
        verdict_error = _chance(judged) - verdict if verdict >= 0 else 0.0
        missed_chance += chance_error**2
        missed_cards += (CARDS_PER_OUTPUT * cards_error) ** 2
        errors = chance_error, CARDS_WEIGHT * cards_error, verdict_error
        for number in range(OUTPUTS):
            output, error = at[number], float32(errors[number])
            _add(gradient, output, narrow, 0, NARROW, error)
            gradient[output + NARROW] += error
            _add(narrow_error, 0, weights, output, NARROW, error)
        for unit in range(NARROW):
            narrow_error[unit] *= float32(narrow[unit] > 0)
        _add(gradient, second + WIDE * NARROW, narrow_error, 0, NARROW, one)
        for place in range(firing):
            unit = active[place]
            wide_error[unit] = _dot(narrow_error, weights, second + unit * NARROW, NARROW)
            _add(gradient, second + unit * NARROW, narrow_error, 0, NARROW, wide[unit])
        for row in range(count):
            _add(gradient, rows[row] * WIDE, wide_error, 0, WIDE, one)
    return missed_chance, missed_cards


def _learn(
    weights: Any, moments: Any, examples: Any, targets: Any, picks: Any, rate: float
) -> tuple[float, float]:
    """A step of Adam for each row of `picks`. Gives the root mean square errors."""
    gradient, means, squares = numpy.zeros(SIZE, float32), moments[0], moments[1]
    missed_chance = missed_cards = 0.0
    step, decay = float32(rate), float32(1 - DECAY * rate)
    for batch in picks:
        chance, cards = _gradient(weights, gradient, examples[batch], targets[batch])
        missed_chance, missed_cards = missed_chance + chance, missed_cards + cards
        for at in range(SIZE):
            slope = gradient[at] + float32(1e-12)  # Keeps the moments from becoming subnormal.
            means[at] += float32(0.1) * (slope - means[at])
            squares[at] += float32(0.002) * (slope * slope - squares[at])
            move = step * means[at] / (numpy.sqrt(squares[at]) + float32(0.01))
            weights[at] = decay * weights[at] - move
            gradient[at] = 0
        for at in range(_SECOND):
            weights[at] = min(max(weights[at], float32(-_LARGEST)), float32(_LARGEST))
    count = max(picks.size, 1)
    return math.sqrt(missed_chance / count), math.sqrt(missed_cards / count)


_add, _dot, _rows, _chance = map(_inlined, (_add, _dot, _rows, _chance))
_gradient = _compiled(_gradient)
learn = numba.njit(nogil=True, fastmath=True, error_model="numpy")(_learn)
