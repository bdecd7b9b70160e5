"""Finds the puzzles among random endgames: python -m tools.mine_puzzles

It gives the same ones every time. Teachers cite them by number, so add new ones only at the end.
"""

import json
from collections import Counter
from collections.abc import Iterator
from fractions import Fraction
from pathlib import Path
from typing import NamedTuple

from alpine_widget import REST, Move, Position, strategies
from alpine_widget.coaching.exact.explanation import different_moves
from alpine_widget.engine.shuffle import seeded
from alpine_widget.game.start_records import write_start
from alpine_widget.model.cards import BY_NUMBER
from alpine_widget.simulation.player import EngineRandom

FILE = Path(__file__).parent.parent / "alpine_widget/static/puzzles.json"
LEAST_MARGIN = Fraction(1, 10)


class Sort(NamedTuple):
    """Of a puzzle's best move."""

    is_obvious: bool
    is_a_route_that_draws: bool


# For each grade. With some of every sort, no rule of thumb solves them all.
QUOTAS = {Sort(False, True): 7, Sort(False, False): 1, Sort(True, True): 1, Sort(True, False): 1}


class Grade(NamedTuple):
    draws: int
    hand_sizes: range
    unseen_sizes: range


GRADES = (
    Grade(1, range(2, 5), range(3, 6)),
    Grade(2, range(3, 5), range(4, 6)),
    Grade(3, range(3, 6), range(5, 7)),
)


def random_endgames(grade: Grade) -> Iterator[Position]:
    rng = EngineRandom(seeded(grade.draws))
    while True:
        cards = list(BY_NUMBER)
        rng.shuffle(cards)
        held, unseen = rng.choice(grade.hand_sizes), rng.choice(grade.unseen_sizes)
        yield Position.set_up(
            cards[:held],
            cards[held : held + unseen],
            fatigue=rng.randint(unseen - 2, unseen),
            previous=cards[-1] if rng.random() < 0.8 else None,
        )


def draws_that_matter(position: Position) -> int:
    """The most draws that best play can meet in a row while the result is still open."""
    best = position.best_play()
    if best.chance in (0, 1):
        return 0
    outcomes = position.outcomes(best.move)
    return (len(outcomes) > 1) + max(map(draws_that_matter, outcomes))


def only_best_move(position: Position) -> Move | None:
    """If one move stands out, is no sure thing, and has a rival that can win too."""
    ranked = different_moves(position, position.best_play().moves)
    if len(ranked) < 3:
        return None
    first, second, *_ = ranked.values()
    stands_out = Fraction(1, 4) <= first < 1 and 0 < second <= first - LEAST_MARGIN
    return next(iter(ranked)) if stands_out else None


def mine(grade: Grade) -> list[Position]:
    """Those with fewer cards first. The obvious moves are those of `cautious` and `planner`."""
    found: list[Position] = []
    wanted = Counter(QUOTAS)
    for position in random_endgames(grade):
        if not (move := only_best_move(position)):
            continue
        chances = position.best_play().moves
        tried = [chances[each(position)] for each in (strategies.cautious, strategies.planner)]
        sort = Sort(chances[move] in tried, move is not REST and position.preview(move).draws > 0)
        if wanted[sort] and draws_that_matter(position) == grade.draws:
            found.append(position)
            wanted[sort] -= 1
            print(f"grade {grade.draws}, {sort}: {write_start(position)}", flush=True)
            if not wanted.total():
                break
    return sorted(found, key=lambda each: (len(each.hand), len(each.unseen)))


def main() -> None:
    rows = [
        json.dumps({"start": write_start(position), "draws": grade.draws})
        for grade in GRADES
        for position in mine(grade)
    ]
    FILE.write_text("[\n  " + ",\n  ".join(rows) + "\n]\n", encoding="utf-8")


if __name__ == "__main__":
    main()
