"""The engine stays in numba's subset of Python, and gives the same games compiled."""

import inspect
import subprocess
import sys

import pytest

from alpine_widget import Rules
from alpine_widget.engine import cardsets, counting, routes, shuffle, turns


def fingerprint(deck, seed, settings):
    """Play one game through every part of the engine, and boil it down to a number."""
    shuffle.shuffle(deck, seed)
    state = turns.opening(deck, settings)
    generator = shuffle.seeded(seed)
    digest = 0
    while state.status == turns.PLAYING:
        pick, generator = shuffle.next_below(generator, state.hand.bit_count())
        anchor = cardsets.nth_lowest(state.hand, pick)
        best = routes.highest_route_with(state.hand, 1 << anchor)
        size, kind, anchor = routes.size_of(best), routes.kind_of(best), routes.anchor_of(best)
        count = counting.group_size(state.hand, size, kind, anchor)
        index, generator = shuffle.next_below(generator, count)
        move = counting.group_member(state.hand, size, kind, anchor, index)
        if not turns.may_play(state, move) and turns.may_rest(state, settings):
            move = turns.REST
        digest = (digest * 31 + move % 1_000_003 + turns.cards_owed(state, move)) % 1_000_000_007
        state = turns.advance(state, move, deck, settings)
    return digest, state


def test_compiled_and_interpreted_games_agree():
    numba = pytest.importorskip("numba")
    import numpy as np
    from numba.cpython.unsafe.numbers import leading_zeros
    from numba.extending import overload_method, register_jitable

    def bit_count(bits):
        count = 0
        while bits:
            bits &= bits - 1
            count += 1
        return count

    overload_method(numba.types.Integer, "bit_count")(lambda bits: bit_count)
    overload_method(numba.types.Integer, "bit_length")(
        lambda bits: lambda bits: 64 - leading_zeros(bits)
    )
    for module in cardsets, counting, routes, shuffle, turns:
        for _, function in inspect.getmembers(module, inspect.isfunction):
            if function.__module__ == module.__name__:
                register_jitable(function)
    compiled = numba.njit(fingerprint)

    endings = set()
    for rules in Rules(), Rules("higher", True, 3, 2), Rules("longer", False, 2, 2):
        for seed in [*range(100), 2**63 - 1]:
            plain = fingerprint(list(range(52)), seed, rules._settings)
            assert compiled(np.arange(52), seed, rules._settings) == plain
            endings.add(plain[1].status)
    assert endings == {turns.WON, turns.LOST}


def test_playing_imports_nothing_heavy():
    code = (
        "import sys, alpine_widget; alpine_widget.AlpineGame().rest();"
        "print([m for m in ('numba', 'pandas', 'matplotlib') if m in sys.modules])"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "[]"
