"""`ProbabilityTree`: an experiment as branches."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from itertools import count
from typing import Any, NamedTuple

from ...errors import AlpineError, TooManyHandsError
from ...pictures.cards import Picture
from ...pictures.sheets import framed
from ...pictures.tree import Branch, diagram, every_branch, tree_text
from ...stats.distribution_views import in_order, value_label
from ...stats.numbers import Probability, plainest_roundings
from ..questions.forms import UNNAMED, Form
from ..questions.words import given_in_words, in_words

MAX_PATHS = 256
_MAX_DEPTH = 60
_MOST_TERMS = 4


@dataclass(frozen=True, repr=False)
class ProbabilityTree:
    """What `draw.tree()` gives. A notebook draws it, and elsewhere it prints as text.

    paths: for each path, as a tuple of its labels, its probability.
    probability: of the event whose paths are marked, or None.

    >>> from alpine_widget import Draw, count_of
    >>> Draw(count=2).tree(count_of(value=1) == 1)
    Draw 2 of 52 unseen
    ├─ 4/52 ace
    │  ├─ 3/51 ace: 12/2652
    │  └─ 48/51 not ace: 192/2652 ✓
    └─ 48/52 not ace
       ├─ 4/51 ace: 192/2652 ✓
       └─ 47/51 not ace: 2256/2652
    On the marked paths, count_of(value=1) == 1 holds: 384/2652 ≈ 14.48%
    """

    paths: dict[tuple[str, ...], Probability]
    probability: Probability | None
    _forks: list[Branch]
    _title: str
    _note: str
    _words: tuple[str, str] | None = None  # The title and the note, for a picture.

    def __repr__(self) -> str:
        return "\n".join([self._title, tree_text(self._forks), self._note]).strip()

    def _repr_html_(self) -> str:
        title, note = self._words or (self._title, self._note)
        drawing = f'<div style="overflow-x:auto">{diagram(self._forks).html()}</div>'
        return framed(title, drawing, [note] if note else [], "")

    def _as_picture(self) -> Picture:
        title, note = self._words or (self._title, self._note)
        return diagram(self._forks).on_paper(title, [note])


class Branching(NamedTuple):
    """What the branches of a tree stand for."""

    path: Form  # Its answer is a tuple, of the branch that an outcome takes at each stage.
    label: Callable[[Any], str] = value_label
    choices: Callable[[int], int] = lambda _: 1  # At a depth, what a chance is written out of.
    note: str = ""
    too_large: str = f"This tree is too large to draw: the limit is {MAX_PATHS} paths."
    keeps_prior: bool = False  # Whether a condition only rules paths out, as for Bayes' rule.


def probability_tree(
    counts: Counter[Any],
    branching: Branching,
    event: Form | None,
    condition: Form | None,
    title: str,
) -> ProbabilityTree:
    """From the ways to each path and answer of the event, which is None if it is ruled out."""
    counts = _with_roundings_merged(counts)
    every_path = {path for path, _ in counts}
    if len(every_path) > MAX_PATHS or max(map(len, every_path)) > _MAX_DEPTH:
        raise TooManyHandsError(branching.too_large)
    total, label_of = counts.total(), _distinct_labels(list(every_path), branching)
    possible, paths = _possible(counts), dict[tuple[str, ...], Probability]()

    def branches(rows: Counter[Any], labels: tuple[str, ...]) -> list[Branch]:
        depth, groups = len(labels), defaultdict[Any, Counter[Any]](Counter)
        for (path, holds), ways in rows.items():
            if len(path) > depth:
                groups[path[depth]][path, holds] = ways
        found = []
        for key in list(groups) if branching.keeps_prior else in_order(groups):
            label, ways, left = label_of[depth, key], groups[key].total(), _possible(groups[key])
            chance = _out_of(Probability(ways, rows.total()), branching.choices(depth))
            children = branches(groups[key], (*labels, label))
            branch = Branch("draw", label, "", 0, "", children, True, chance, not left)
            if not children:
                if left:
                    paths[(*labels, label)] = Probability(left, possible)
                marked = _in_event(groups[key])
                branch.figure, branch.share = f"{ways}/{total}", marked / ways
                branch.note = "✓" if marked == ways else f"({marked}/{total} ✓)" if marked else ""
            found.append(branch)
        return found

    forks = branches(counts, ())
    if not forks:
        raise AlpineError("This experiment makes no pick, so it has no tree.")
    chance = Probability(_in_event(counts), possible) if event else None
    result = f"{_bayes(forks)} = {chance}" if possible < total else chance

    def labels_of(rows: Iterable[Any]) -> list[set[str]]:
        return [{label_of[each] for each in enumerate(path)} for path, _ in rows]

    def name(form: Form, answers: list[Any], others: list[Any], *, is_code: bool) -> str:
        """A function with no name goes by that of the branch that it picks out, if there is one."""
        if form.text == UNNAMED and branching.keeps_prior:
            holding, rest = (labels_of(r for r in counts if r[1] in a) for a in (answers, others))
            if shared := holding and set.intersection(*holding).difference(*rest):
                label = next(label for label in label_of.values() if label in shared)
                return f"“{label}” holds" if form is event else f"“{label}”"
        if is_code:
            return f"{form.text} holds" if form is event else form.text
        return (
            in_words(form, is_event=True)
            if form is event
            else given_in_words(form).removeprefix("given ")
        )

    def title_and_note(*, is_code: bool) -> tuple[str, str]:
        given = (
            f", given {name(condition, [True, False], [None], is_code=is_code)}"
            if condition
            else ""
        )
        marked = event and f"On the marked paths, {name(event, [True], [False], is_code=is_code)}"
        return title + given + branching.note, f"{marked}: {result}" if event else ""

    return ProbabilityTree(
        paths, chance, forks, *title_and_note(is_code=True), title_and_note(is_code=False)
    )


def _bayes(forks: list[Branch]) -> str:
    """The marked paths, over all those that are not ruled out."""
    ends = [end for end in every_branch(forks) if not (end.children or end.is_ruled_out)]

    def sum_of(branches: list[Branch]) -> str:
        figures = [branch.figure for branch in branches]
        if len(figures) > _MOST_TERMS:
            tops, bottoms = zip(*(figure.split("/") for figure in figures), strict=True)
            figures = [f"{sum(map(int, tops))}/{bottoms[0]}"]
        return f"({' + '.join(figures)})" if figures else "0"

    return f"{sum_of([end for end in ends if end.share])} ÷ {sum_of(ends)}"


def _possible(rows: Counter[Any]) -> int:
    return sum(ways for (_, holds), ways in rows.items() if holds is not None)


def _with_roundings_merged(counts: Counter[Any]) -> Counter[Any]:
    """0.3 and 0.30000000000000004 are one branch."""
    plainest = plainest_roundings(key for path, _ in counts for key in path)
    merged: Counter[Any] = Counter()
    for (path, holds), ways in counts.items():
        merged[tuple(plainest.get(key, key) for key in path), holds] += ways
    return merged


def _distinct_labels(paths: list[Any], branching: Branching) -> dict[tuple[int, Any], str]:
    """For each depth and branch. A path is known by its labels, so a repeated one gets a number."""
    labels: dict[tuple[int, Any], str] = {}
    for depth in range(max(map(len, paths))):
        taken = set()
        for key in in_order({path[depth] for path in paths if len(path) > depth}):
            label = plain = branching.label(key)
            numbers = count(2)
            while label in taken:
                label = f"{plain} ({next(numbers)})"
            taken.add(label)
            labels[depth, key] = label
    return labels


def _in_event(rows: Counter[Any]) -> int:
    return sum(ways for (_, holds), ways in rows.items() if holds)


def _out_of(chance: Probability, choices: int) -> str:
    """As so many of the choices, such as the cards left, where it is that."""
    chosen = chance * choices
    if choices > 1 and chosen.denominator == 1:
        return f"{chosen}/{choices}"
    return f"{chance.numerator}/{chance.denominator}"
