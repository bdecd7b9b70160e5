"""`ClassResults`: a class's games, by student and pooled."""

from __future__ import annotations

import os
from collections import defaultdict
from collections.abc import Iterable, Sequence
from statistics import fmean
from typing import Any

from ...errors import AlpineError
from ...forecasts.scores import calibration_sheet
from ...pictures import charts
from ...pictures.sheets import Cell, Sheet, sheet_of
from ...stats.numbers import percent, short_percent
from ...support.checks import quoted
from ...support.extras import require
from ...support.wording import counted, listed, plural
from .saving import save_table
from .submissions import FLAGS, Problem, Problems, Submission
from .totals import GameTotals, Student, counted_games, win_rate

_COLUMNS = (
    *("name", "games", "finished", "won", "win_rate", "low", "high", "milestones"),
    *("forecasts", "brier", "exact_brier", "flags"),
)
_MAX_LISTED, _MAX_LABELLED = 12, 60


class ClassResults(GameTotals):
    """What `load_class` gives. It shows as a report.

    games: every game that was read, each with a `name`, a `row` and `flags`.
    problems: the rows that gave no game, each with its `row`, `cause` and `name`.
    students: by name, each with the `games`, `win_rate`, `forecasts` and `flags` of one student.
    notes: how the export was read.

    >>> from alpine_widget import Game, load_class
    >>> results = load_class({"Ada": Game(1).record(), "Ben": "I lost it"})
    >>> results.games, results.problems[0].row, results.flags
    ([<row 1, 'Ada': deal 1, playing (unfinished)>], 2, {'unfinished': [1]})
    """

    def __init__(
        self, games: Iterable[Submission], problems: Iterable[Problem], notes: Sequence[str]
    ) -> None:
        super().__init__(games)
        self.problems, self.notes = Problems(problems), tuple(notes)
        by_name = defaultdict(list)
        for game in self.games:
            by_name[game.name.casefold()].append(game)
        self.students = {games[0].name: Student(games) for games in by_name.values()}

    def without(self, *flags: str) -> ClassResults:
        """The same class, less the games that have any of these flags."""
        for flag in flags:
            if not isinstance(flag, str) or flag not in FLAGS:
                known = listed([repr(each) for each in FLAGS])
                raise AlpineError(f"There is no flag {quoted(flag)}. There are {known}.")
        kept = [game for game in self.games if set(flags).isdisjoint(game.flags)]
        note = f"Left out: {counted(len(self.games) - len(kept), 'game')} ({', '.join(flags)})."
        return ClassResults(kept, self.problems, [*self.notes, note] if flags else self.notes)

    def to_frame(self) -> Any:
        """A pandas table with a row for each student. For a spreadsheet, use `save`."""
        frame = require("pandas").DataFrame(self._table(), columns=_COLUMNS)
        return frame.astype(
            dict.fromkeys(["win_rate", "low", "high", "brier", "exact_brier"], float)
        )

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write that table as .xlsx or .csv. No name can become a formula."""
        save_table([_COLUMNS, *self._table()], path)

    def plot(self, ax: Any = None) -> Any:
        """Each student's win rate with its interval, against the pooled rate."""
        pooled = self.win_rate
        if pooled is None:
            raise AlpineError("There is no finished game to plot: see .problems and .flags.")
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
        names = [f"{_short(name)} ({r.successes}/{r.trials})" for name, r in shown]
        is_legible = len(shown) <= _MAX_LABELLED
        ax.set_yticks(
            places if is_legible else [], names if is_legible else [], parse_math=False, size=9
        )
        ax.set(xlim=(-0.03, 1.03), ylim=(-0.7, len(shown) - 0.3))
        ax.grid(visible=False)
        charts.in_percent(ax.xaxis)
        charts.legend(ax, loc="lower right", bbox_to_anchor=(1, 1), borderaxespad=0)
        return ax

    def _table(self) -> list[list[object]]:
        return [_figures(student) for student in self.students.values()]

    def _findings(self) -> list[str]:
        findings = [f"Pooled win rate: {self.win_rate or 'no game is finished'}."]
        by_rules = defaultdict(list)
        for game in counted_games(self):
            by_rules[game.rules].append(game)
        mixed = list(by_rules.items()) if len(by_rules) > 1 else []
        for rules, games in mixed[:_MAX_LISTED]:
            findings.append(f"Under {rules!r}: {win_rate(games) or 'no game is finished'}.")
        for flag, rows in self.flags.items():
            more = [f"{len(rows) - _MAX_LISTED:,} more"] if len(rows) > _MAX_LISTED else []
            where = listed([*map(str, rows[:_MAX_LISTED]), *more])
            findings.append(
                f"{flag.capitalize()}, {plural('row', len(rows))} {where}: {FLAGS[flag]}."
            )
        return [*findings, *self.notes]

    def _sheets(self) -> list[Sheet]:
        forecasts = self.forecasts.played
        header = ["name", "flags", "games", "won", "95% interval", "mean milestones"]
        if forecasts:
            header += ["forecasts", "Brier"]
        rows = [_row(student)[: len(header)] for student in self.students.values()]
        title = f"{counted(len(self.students), 'student')}, {counted(len(self.games), 'game')}"
        sheets = [Sheet(title.capitalize(), header, rows, self._findings(), left=2)]
        if forecasts:
            sheets.append(calibration_sheet(forecasts))
        if self.problems:
            sheets.append(sheet_of(self.problems))
        return sheets

    def __repr__(self) -> str:
        return "\n".join(sheet.text() for sheet in self._sheets())

    def _repr_html_(self) -> str:
        return "<br>".join(sheet.html() for sheet in self._sheets())


def _figures(student: Student) -> list[object]:
    rate, forecasts = student.win_rate, student.forecasts.played
    return [
        student.name,
        len(counted_games(student)),
        *((rate.trials, rate.successes) if rate else (0, 0)),
        *((rate.value, rate.low, rate.high) if rate else (None, None, None)),
        _milestones(student),
        *(len(forecasts), forecasts.brier, forecasts.exact_brier),
        ", ".join(student.flags),
    ]


def _row(student: Student) -> list[Cell | str]:
    rate, forecasts = student.win_rate, student.forecasts.played
    return [
        _short(student.name),
        ", ".join(student.flags),
        str(len(counted_games(student))),
        f"{rate.successes} of {rate.trials}" if rate else "–",
        f"{short_percent(rate.low, 0)} to {short_percent(rate.high, 0)}" if rate else "–",
        f"{_milestones(student):.1f}",
        str(len(forecasts)),
        f"{forecasts.brier:.3f}" if forecasts else "–",
    ]


def _milestones(student: Student) -> float:
    return fmean(len(game.milestones) for game in counted_games(student))


def _short(name: str) -> str:
    return name if len(name) <= 50 else name[:49] + "…"
