"""`ClassResults`: a class's marks and games, by student and pooled."""

from __future__ import annotations

import os
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from types import MappingProxyType
from typing import Any

from ....errors import AlpineError
from ....pictures import charts
from ....pictures.sheets import Sheet
from ....stats.numbers import percent
from ....support.checks import quoted
from ....support.wording import counted, listed
from ..reading.roster_files import RosterLayout
from .feedback import save_pages
from .gradebook import as_frame, game_table, gradebook_table, save_table, totals_table
from .marks import Work
from .report import report, short_name
from .submissions import FLAGS, Problem, Problems, Submission
from .totals import GameTotals, Student
from .upload import save_upload

_MAX_LABELLED = 60


class ClassResults(GameTotals):
    """What `load_class` gives. It shows as a report.

    games: every game that was read, each with a `name`, a `row` and `flags`.
    problems: what could not be read, each with its `row`, `cause`, `name` and `file`.
    students: by name, a `Student` for everyone who has a game or a hand-in.
    notes: how the export was read and marked.

    >>> from alpine_widget import Game, load_class
    >>> results = load_class({"Ada": Game(1).record(), "Ben": "I lost it"})
    >>> results.games, results.problems[0].row, results.flags
    ([<row 1, 'Ada': deal 1, playing (unfinished)>], 2, {'unfinished': [1]})
    """

    _works: Mapping[str, Work] = MappingProxyType({})  # For a pickle from before hand-ins.
    _layout: RosterLayout | None = None

    def __init__(
        self,
        games: Iterable[Submission],
        problems: Iterable[Problem],
        notes: Sequence[str],
        works: Mapping[str, Work] | None = None,
        layout: RosterLayout | None = None,
    ) -> None:
        super().__init__(games)
        self.problems, self.notes = Problems(problems), tuple(notes)
        self._works, self._layout = dict(works or {}), layout
        games_of = defaultdict(list)
        for game in self.games:
            games_of[game.name.casefold()].append(game)
        self.students = {
            name: Student(games_of[name.casefold()], name, self._works.get(name))
            for name in list(self._works) or [each[0].name for each in games_of.values()]
            if games_of[name.casefold()] or self._works[name].has_hand_in
        }

    def without(self, *flags: str) -> ClassResults:
        """The same class, less the games that have any of these flags."""
        for flag in flags:
            if not isinstance(flag, str) or flag not in FLAGS:
                known = listed([repr(each) for each in FLAGS])
                raise AlpineError(f"There is no flag {quoted(flag)}. There are {known}.")
        kept = [game for game in self.games if set(flags).isdisjoint(game.flags)]
        note = f"Left out: {counted(len(self.games) - len(kept), 'game')} ({', '.join(flags)})."
        notes = [*self.notes, note] if flags else self.notes
        return ClassResults(kept, self.problems, notes, self._works, self._layout)

    def gradebook(self) -> Any:
        """A pandas table of marks, with a row for everyone on the roster, or who sent anything.

        After `name` it has 1 or 0 under each exercise's number, `total` and `unanswered`; then, if
        there are games, the columns of `to_frame`; and last `id`, `remarks` and `problems`.
        """
        return as_frame(gradebook_table(self._everyone(), self.problems))

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write the gradebook as .xlsx or .csv. No name or answer can become a formula."""
        save_table(gradebook_table(self._everyone(), self.problems), path)

    def totals(self) -> Any:
        """A pandas table: `name`, and the marks for each lesson or homework, as '1' or 'week3'.

        Where answers came late, a column like '1 late' has what the total would be with them.
        """
        return as_frame(totals_table(self._everyone()))

    def save_for_upload(self, path: str | os.PathLike[str]) -> None:
        """Write the totals as a CSV file that the gradebook of the roster's system imports."""
        if self._layout is None:
            raise AlpineError(
                "An upload needs the system's own ids. Export its gradebook, and give that file to"
                " load_class as roster=."
            )
        save_upload(self._layout, list(self._works.values()), path)

    def save_feedback(self, folder: str | os.PathLike[str]) -> None:
        """Write a web page for each student, with their own answers, marks and hints."""
        save_pages(self._everyone(), self.problems, folder)

    def to_frame(self) -> Any:
        """A pandas table of the games, with a row for each of `students`."""
        return as_frame(game_table(self.students.values()))

    def plot(self, ax: Any = None) -> Any:
        """Each student's win rate with its interval, against the pooled rate."""
        pooled = self.win_rate
        if pooled is None:
            raise AlpineError(
                "There is no finished game in the win rate to plot: see .problems and .flags."
            )
        rates = [(name, each.win_rate) for name, each in self.students.items()]
        shown = sorted(((n, r) for n, r in rates if r is not None), key=lambda each: each[1].value)
        size = 6.4, 1.7 + 0.21 * min(len(shown), _MAX_LABELLED)
        ax = charts.chart(ax, "Win rates, with 95% intervals", "win rate", "", size=size)
        label = f"pooled: {percent(pooled.value, 1)}"
        ax.axvspan(pooled.low, pooled.high, color=charts.PALE_BLUE, lw=0, label=label)
        ax.axvline(pooled.value, color=charts.BLUE, lw=1)
        places = range(len(shown))
        ax.hlines(places, [r.low for _, r in shown], [r.high for _, r in shown], charts.ORANGE)
        ax.plot([r.value for _, r in shown], places, "o", color=charts.ORANGE, markersize=4)
        names = [f"{short_name(name)} ({r.successes}/{r.trials})" for name, r in shown]
        is_legible = len(shown) <= _MAX_LABELLED
        ax.set_yticks(
            places if is_legible else [], names if is_legible else [], parse_math=False, size=9
        )
        ax.set(xlim=(-0.03, 1.03), ylim=(-0.7, len(shown) - 0.3))
        ax.grid(visible=False)
        charts.in_percent(ax.xaxis)
        charts.legend(ax, loc="lower right", bbox_to_anchor=(1, 1), borderaxespad=0)
        return ax

    def _everyone(self) -> list[Student]:
        """With those of whom nothing could be read."""
        names = [
            *self._works,
            *self.students,
            *(() if self._layout else (p.name for p in self.problems)),
        ]
        return [
            self.students.get(name) or Student([], name, self._works.get(name))
            for name in dict.fromkeys(names)
        ]

    def _sheets(self) -> list[Sheet]:
        students = self._everyone() if self._layout else list(self.students.values())
        return report(self, students, self.problems, self.notes)

    def __repr__(self) -> str:
        return "\n".join(sheet.text() for sheet in self._sheets())

    def _repr_html_(self) -> str:
        return "<br>".join(sheet.html() for sheet in self._sheets())
