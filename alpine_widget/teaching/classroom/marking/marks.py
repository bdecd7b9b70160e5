"""Marks the answers in hand-ins again. They are plain data, so no student's code is run."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from ....errors import AlpineError
from ....support.checks import quoted
from ....support.wording import abridged
from ...exercises.answers import Answer, Value, in_order, set_of
from ...exercises.homework import Homework
from ...exercises.kinds import UnmarkedExercise
from ...exercises.strategy_exercise import StrategyExercise
from ...hand_in import HandedIn
from ...lessons.checking import EXERCISES
from ...names import are_unrelated, name_key, plain_words

MAX_EXERCISES = 2_000

_A_STRATEGY = "Taken on the student's word, since a student's code is never run"
_NO_QUESTION = "Taken on the student's word, since the question is unknown here (give homework=)"
_NO_ANSWER = "Not marked, since the answer is unknown here (give homework=)"
_OTHER_VERSION = "Not marked, since the student's copy of the homework asked something else"


class Mark(NamedTuple):
    correct: bool | None  # None if it could not be marked.
    value: Value | None
    slip: str = ""  # The reply to it, if it is a known slip.
    doubt: str = ""  # Why it was not marked again.
    student: str = ""  # In a homework, the name or id that chose the numbers.


@dataclass
class Work:
    """What is known of one student beside their games."""

    id: str = ""
    has_hand_in: bool = False
    marks: dict[str, Mark | None] = field(default_factory=dict)  # None if unanswered.
    remarks: list[str] = field(default_factory=list)

    @property
    def total(self) -> int:
        return sum(points(mark) or 0 for mark in self.marks.values())

    @property
    def score(self) -> str:
        return f"{self.total} of {len(self.marks)}"


def points(mark: Mark | None) -> int | None:
    if mark is None:
        return 0
    return None if mark.correct is None else int(mark.correct)


class Marker:
    def __init__(self, homework: Any) -> None:
        is_several = isinstance(homework, list | tuple)
        given = homework if is_several else [] if homework is None else [homework]
        for each in given:
            if not isinstance(each, Homework):
                raise AlpineError(
                    "homework= takes a Homework, or a list of them, as after `from week3 import"
                    f" homework`. This is {quoted(each)}."
                )
            first = [each._variant(number, "").exercise for number in each._numbers[:1]]
            if any(isinstance(exercise, UnmarkedExercise) for exercise in first):
                raise AlpineError(
                    f"This is the students' copy of {each.name}, which has no answers. Import your"
                    " own file."
                )
        self._homework = {number: each for each in given for number in each._numbers}
        self._senders: dict[str, str] = {}  # Who first sent each hand-in.

    def enter(self, work: Work, name: str, row: int, hand_in: HandedIn) -> None:
        """A later answer replaces an earlier one. Leaving it unanswered does not."""
        work.has_hand_in = True
        first = self._senders.setdefault(repr(hand_in), name)
        if first != name:
            work.remarks.append(f"The hand-in in row {row} is the very line of {quoted(first)}.")
        elif are_unrelated(hand_in.name, f"{name} {work.id}") and not _is_in(hand_in.name, work.id):
            work.remarks.append(f"The hand-in in row {row} was made for {quoted(hand_in.name)}.")
        replaced = []
        for number, answer in hand_in.answers.items():
            earlier = work.marks.setdefault(number, None)
            if answer:
                work.marks[number] = mark = self._mark(number, answer)
                replaced += [number] if earlier and repr(earlier) != repr(mark) else []
        if replaced:
            work.remarks.append(f"Row {row} replaces an earlier answer to {abridged(replaced)}.")

    def _mark(self, number: str, answer: Answer) -> Mark:
        mark = Mark(answer.correct, answer.value, student=answer.student)
        exercise = EXERCISES.get(number)
        if number in self._homework:
            _, exercise, digest = self._homework[number]._variant(number, answer.student)
            if digest != answer.variant:
                return mark._replace(correct=None, doubt=_OTHER_VERSION)
        if exercise is None:
            return mark._replace(doubt=_NO_ANSWER if answer.correct is None else _NO_QUESTION)
        if isinstance(exercise, StrategyExercise):
            return mark._replace(doubt=_A_STRATEGY)
        value = "" if answer.value is None else answer.value
        correct = exercise._is_right(value)
        return mark._replace(correct=correct, slip="" if correct else exercise._slip(value))

    def finish(self, works: Mapping[str, Work]) -> list[str]:
        """Give every student every exercise, and return notes on the marking and the students."""
        numbers = {*self._homework, *(n for work in works.values() for n in work.marks)}
        if len(numbers) > MAX_EXERCISES or len(numbers) * len(works) > 2_000_000:
            raise AlpineError(
                f"This gradebook is too large: the limits are {MAX_EXERCISES:,} exercises and"
                " 2,000,000 marks. Split the class."
            )
        for name, work in works.items():
            _remark_on_others_numbers(name, work)
        remarks = [f"{name}: {remark}" for name, work in works.items() for remark in work.remarks]
        ordered = sorted(numbers, key=in_order)
        for work in works.values():
            work.marks = {number: work.marks.get(number) for number in ordered}
            work.remarks += _doubts([work])
        return [*_doubts(works.values()), *remarks]


def _is_in(name: str, id: str) -> bool:
    return name_key(name).replace(" ", "") in name_key(id)


def _doubts(works: Iterable[Work]) -> list[str]:
    numbers: dict[str, set[str]] = defaultdict(set)
    for work in works:
        for number, mark in work.marks.items():
            if mark and mark.doubt:
                numbers[mark.doubt].add(number)
    return [f"{doubt}: {abridged(sorted(each, key=in_order))}." for doubt, each in numbers.items()]


def _remark_on_others_numbers(name: str, work: Work) -> None:
    """By trying names, a student can find one that gets a friend's numbers."""
    own = {*plain_words(name), *plain_words(work.id)}
    used = {(set_of(number), mark.student) for number, mark in work.marks.items() if mark}
    for homework, student in sorted(used):
        if not own.issuperset(plain_words(student)):
            work.remarks.append(f"In {homework}, the numbers are those of {quoted(student)}.")
