"""The report on a class: its students, exercises, forecasts and problems."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Sequence

from ....forecasts.scores import calibration_sheet
from ....pictures.sheets import Cell, Sheet
from ....stats.numbers import short_percent
from ....support.wording import abridged, counted, plural, shortened
from ...exercises.answers import value_text
from .marks import Mark, numbers_in
from .submissions import FLAGS, Problems, is_trial
from .totals import GameTotals, Student, win_rate

_MAX_RULES, _MAX_NOTES, _MAX_WRONG = 12, 24, 3
_NO_RATE = "no fair deal was finished unaided"


def report(
    totals: GameTotals, students: Sequence[Student], problems: Problems, notes: Sequence[str]
) -> list[Sheet]:
    forecasts, numbers = totals.forecasts.played, numbers_in(each._work for each in students)
    has_games = bool(totals.games) or not numbers
    header = ["name", "flags"] if has_games else ["name"]
    counts = [counted(len(students), "student")]
    if numbers:
        header.append("right")
        counts.append(counted(len(numbers), "exercise"))
    if has_games:
        header += ["games", "won", "95% interval", "mean milestones"]
        counts.append(counted(len(totals.games), "game"))
    if totals._solved:
        header.append("solved")
    if forecasts:
        header += ["forecasts", "Brier"]
    rows = [[cells[heading] for heading in header] for cells in map(_cells, students)]
    more = [f"{len(notes) - _MAX_NOTES:,} more are in .notes."] if len(notes) > _MAX_NOTES else []
    below = [*(_findings(totals) if has_games else []), *notes[:_MAX_NOTES], *more]
    title, left = ", ".join(counts).capitalize(), 2 if has_games else 1
    sheets = [Sheet(title, header, rows, below, left=left, rest="in gradebook()")]
    if numbers:
        sheets.append(_exercise_sheet(numbers, students))
    if forecasts:
        sheets.append(calibration_sheet(forecasts))
    if problems:
        sheets.append(problems._sheet())
    return sheets


def short_name(name: str) -> str:
    return shortened(name, 50)


def _cells(student: Student) -> dict[str, str]:
    rate, forecasts = student.win_rate, student.forecasts.played
    milestones = student._mean_milestones
    return {
        "name": short_name(student.name),
        "flags": ", ".join(student.flags),
        "right": student._work.score,
        "games": str(len(student._counted)),
        "won": f"{rate.successes} of {rate.trials}" if rate else "–",
        "95% interval": (
            f"{short_percent(rate.low, 0)} to {short_percent(rate.high, 0)}" if rate else "–"
        ),
        "mean milestones": "–" if milestones is None else f"{milestones:.1f}",
        "solved": str(student._solved),
        "forecasts": str(len(forecasts)),
        "Brier": f"{forecasts.brier:.3f}" if forecasts else "–",
    }


def _findings(totals: GameTotals) -> list[str]:
    findings = [f"Pooled win rate: {totals.win_rate or _NO_RATE}."]
    by_rules = defaultdict(list)
    for game in filter(is_trial, totals._counted):
        by_rules[game.rules].append(game)
    mixed = list(by_rules.items()) if len(by_rules) > 1 else []
    for rules, games in mixed[:_MAX_RULES]:
        findings.append(f"Under {rules!r}: {win_rate(games) or _NO_RATE}.")
    for flag, rows in totals.flags.items():
        noun = plural("row", len(rows)) if isinstance(rows[0], int) else "in"
        where = f"{noun} {abridged(list(map(str, rows)))}"
        findings.append(f"{flag.capitalize()}, {where}: {FLAGS[flag]}.")
    return findings


def _exercise_sheet(numbers: Sequence[str], students: Sequence[Student]) -> Sheet:
    rows: list[list[Cell | str]] = []
    for number in numbers:
        asked = [each._work.marks[number] for each in students if number in each._work.marks]
        marks = [mark for mark in asked if mark]
        right = sum(mark.correct is True for mark in marks)
        wrong = [mark for mark in marks if mark.correct is False]
        bar = Cell(str(right), bar=right / len(students))
        rows.append([number, bar, str(len(wrong)), str(len(asked) - len(marks)), _commonest(wrong)])
    header = ["exercise", "right", "wrong", "unanswered", "commonest wrong answers"]
    return Sheet("Exercises", header, rows, left=5, wraps=True, rest="in gradebook()")


def _commonest(wrong: Sequence[Mark]) -> str:
    """One slip gives different values when students round it, or have their own numbers."""
    groups: dict[str, Counter[str]] = defaultdict(Counter)
    for mark in wrong:
        text = short_name(value_text(mark.value))
        groups[mark.slip or text][text] += 1
    slips, texts = {mark.slip for mark in wrong}, []
    for key, values in sorted(groups.items(), key=lambda each: -each[1].total())[:_MAX_WRONG]:
        value = values.most_common(1)[0][0] + (" or the like" if len(values) > 1 else "")
        slip = f": “{key}”" if key in slips else ""
        texts.append(f"{value} ({counted(values.total(), 'student')}){slip}")
    return "; ".join(texts)
