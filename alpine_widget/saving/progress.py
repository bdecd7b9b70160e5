"""`PracticeLog`: each round's first try, and the puzzles solved. They outlast their games' files.

Its files are numbered, so that they are found without listing the folder, which is slow in a
browser. docs/reference/formats.md specifies them.
"""

from collections.abc import Iterable, Iterator
from itertools import count
from typing import NamedTuple

from ..errors import AlpineError
from ..model.routes import Move
from .folder import Fields, decoded, encoded, read_file, unreadable, write_file
from .store import Store

VERSION = 1
_PER_FILE = 2000  # Rounds, which take about 200 bytes each.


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


class Practised(NamedTuple):
    tries: dict[tuple[str, int], FirstTry]  # By level and seed, oldest first.
    solved: set[int]
    problems: list[str]


class _Page(NamedTuple):
    tries: list[FirstTry]
    solved: set[int]
    problem: str = ""


class PracticeLog:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._unwritten = _Page([], set())

    def read(self, *, must_be_whole: bool = False) -> Practised:
        pages, problems = [self._unwritten], []
        try:
            pages.extend(_pages() if self._store.uses_disk else ())
        except OSError as error:
            if must_be_whole:
                raise unreadable(error) from None
            problems.append(str(unreadable(error)))
        return Practised(
            _firsts(each for page in pages for each in page.tries),
            {puzzle for page in pages for puzzle in page.solved},
            [*problems, *(page.problem for page in pages if page.problem)],
        )

    def note_try(self, first_try: FirstTry) -> None:
        self._unwritten.tries.append(first_try)
        self._store.write(self, self._write)

    def note_solved(self, puzzle: int) -> None:
        self._unwritten.solved.add(puzzle)
        self._store.write(self, self._write)

    def take_in(self, name: str, data: bytes) -> None:
        """A file from another folder."""
        page, here = decoded(name, data, VERSION, _from_fields), self.read().tries
        new = (each for each in page.tries if here.get((each.level, each.seed)) != each)
        self._unwritten.tries.extend(new)
        self._unwritten.solved.update(page.solved)
        self._write()

    def _write(self) -> None:
        pages, new = list(_pages()), self._unwritten
        if not pages or pages[-1].problem or len(pages[-1].tries) >= _PER_FILE:
            pages.append(_Page([], set()))
        rounds = [each._asdict() for each in _firsts(pages[-1].tries + new.tries).values()]
        puzzles = sorted(pages[-1].solved | new.solved)
        fields = {"version": VERSION, "rounds": rounds, "puzzles": puzzles}
        write_file(_file_name(len(pages)), encoded(fields))
        self._unwritten = _Page([], set())


def _firsts(tries: Iterable[FirstTry]) -> dict[tuple[str, int], FirstTry]:
    """A try is noted again each time that it goes on."""
    firsts: dict[tuple[str, int], FirstTry] = {}
    for each in sorted(tries, key=lambda each: (each.began_at, -len(each.moves))):
        firsts.setdefault((each.level, each.seed), each)
    return firsts


def _file_name(number: int) -> str:
    return f"progress-{number}.json"


def _pages() -> Iterator[_Page]:
    for number in count(1):
        name = _file_name(number)
        try:
            yield decoded(name, read_file(name), VERSION, _from_fields)
        except FileNotFoundError:
            return
        except AlpineError as error:
            yield _Page([], set(), str(error))


def _from_fields(fields: Fields) -> _Page:
    return _Page([FirstTry(**each) for each in fields["rounds"]], set(fields["puzzles"]))
