"""The engine's count of an endgame, against brute force."""

import random
from collections import Counter
from fractions import Fraction

import pytest

from alpine_widget import Position, Rules
from alpine_widget.engine.endgames import UNKNOWN, nothing_known, orders_of, wins_after
from alpine_widget.engine.evaluation import is_doomed
from alpine_widget.model.rules import settings_of

from ..helpers.brute_force import chances_of_moves, plain_move
from ..helpers.endgames import example, random_set_up


def counted(position, move, known, floor=0, limit=10**7):
    settings = settings_of(position.rules)
    return wins_after(position._state, move._code, position._unseen, settings, known, floor, limit)


@pytest.mark.slow
@pytest.mark.parametrize("face_down", [0, 2])
def test_every_move_is_counted_as_brute_force_counts_it(face_down):
    rng, seen = random.Random(face_down), Counter()
    for _ in range(150):
        position = random_set_up(rng, rng.randint(2, 5), rng.randint(3, 5), face_down)
        truth, orders = chances_of_moves(position), orders_of(position._state, position._unseen)
        if is_doomed(position._state, position._unseen, settings_of(position.rules)):
            assert not any(truth.values())
            seen["doomed"] += 1
        known = nothing_known()  # Shared, so that a bound that is taken for a count would show.
        for move in [*position.legal_routes, *[position._move(0)] * position.can_rest]:
            chance, floor = truth[plain_move(move)], rng.randrange(orders)
            wins = counted(position, move, known, floor)[0]
            assert wins == chance * orders if wins > floor else chance * orders <= wins
            assert Fraction(counted(position, move, known)[0], orders) == chance
            seen[chance if chance in (0, 1) else "between"] += 1
    assert min(seen[kind] for kind in (0, 1, "between", "doomed")) >= 20


def test_a_count_stops_at_its_limit_and_claims_nothing():
    position = example()
    move = position.best_play().move
    wins, steps = counted(position, move, nothing_known())
    assert wins == 11
    assert counted(position, move, nothing_known(), limit=steps // 2)[0] == UNKNOWN


@pytest.mark.parametrize(("unseen", "doomed"), [("5H KS", False), ("6H KS", True)])
def test_a_game_is_doomed_once_no_cards_could_make_a_longer_milestone(unseen, doomed):
    rules = Rules("longer", goal=2)
    position = Position.set_up("3C 4D", unseen, fatigue=2, milestones=["9C 9D"], rules=rules)
    assert is_doomed(position._state, position._unseen, settings_of(rules)) is doomed
