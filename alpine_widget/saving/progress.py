"""`PracticeLog`: each round's first try, and the puzzles solved. They outlast their games' files.

A table writes only files of its own, so two kernels never write one.
docs/reference/formats.md specifies them.
"""

import re
from collections.abc import Iterable
from typing import NamedTuple

from ..errors import AlpineError
from ..model.routes import Move
from .store import Fields, Store, decoded, encoded, new_file_name

VERSION = 1
_FILE = re.compile(r"progress-[0-9a-f]{12}\.json")
_PER_FILE = 200  # Entries, which take under 400 bytes each.


class FirstTry(NamedTuple):
    """Of a round. It begins with the first card drawn, so that giving up counts as a loss."""

    level: str
    seed: int
    began_at: str
    moves: list[str]
    chance: str  # A fraction, like `best`.
    best: str
    unaided: bool
    result: str  # 'playing', 'won', 'lost', or 'missed' if the last card was an out.

    def leads_to(self, history: Iterable[Move]) -> bool:
        return [str(move) for move in history][: len(self.moves)] == self.moves


class Entries(NamedTuple):
    tries: dict[tuple[str, int], FirstTry]  # By level and seed, oldest first.
    solved: set[int]
    problems: list[str]


class PracticeLog:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._start_a_file()

    def read(self) -> Entries:
        tries, solved, problems = list[FirstTry](), set[int](), list[str]()
        for name in self._store.names(_FILE):
            try:
                found = decoded(self._store, name, VERSION, _from_fields)
            except AlpineError as error:
                problems.append(str(error))
            else:
                tries += found[0]
                solved.update(found[1])
        firsts: dict[tuple[str, int], FirstTry] = {}
        # A try that was finished on another table is in two files.
        for each in sorted(tries, key=lambda each: (each.began_at, -len(each.moves))):
            firsts.setdefault((each.level, each.seed), each)
        return Entries(firsts, solved, problems)

    def note_try(self, first_try: FirstTry) -> None:
        self._tries[first_try.level, first_try.seed] = first_try
        self._write()

    def note_solved(self, puzzle: int) -> None:
        self._solved.add(puzzle)
        self._write()

    def _write(self) -> None:
        rounds = [each._asdict() for each in self._tries.values()]
        fields = {"version": VERSION, "rounds": rounds, "puzzles": sorted(self._solved)}
        self._store.write(self._name, encoded(fields))
        if len(rounds) >= _PER_FILE:
            self._start_a_file()

    def _start_a_file(self) -> None:
        self._name = new_file_name("progress")
        self._tries: dict[tuple[str, int], FirstTry] = {}
        self._solved: set[int] = set()


def _from_fields(fields: Fields) -> tuple[list[FirstTry], list[int]]:
    return [FirstTry(**each) for each in fields["rounds"]], fields["puzzles"]
