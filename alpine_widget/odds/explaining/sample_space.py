"""`SampleSpace`: the outcomes of a small experiment, listed."""

from __future__ import annotations

from collections.abc import Hashable, Iterator, Mapping
from html import escape
from itertools import islice
from typing import Any

from ...pictures.cards import tiles_html
from ...pictures.sheets import framed
from ...stats.distribution_views import in_order, value_label
from ...stats.numbers import Probability
from ...support.checks import quoted
from ...support.extras import require
from ...support.wording import capitalised, numbered
from ..questions.drawn_cards import DrawnCards
from ..questions.drawn_values import Drawn
from ..questions.forms import Form
from ..questions.words import in_words
from .outcome_pictures import picture_of

_SHOWN = 120


class SampleSpace(Mapping[Any, Probability]):
    """A mapping from each outcome of an experiment, or of an event in it, to its `Probability`.

    >>> from alpine_widget import Draw
    >>> outcomes = Draw(count=2, unseen="AS 2H", replace=True).outcomes()
    >>> outcomes
    3 outcomes, which are not equally likely
    AS AS  1/4
    AS 2H  2/4
    2H 2H  1/4
    >>> outcomes["2H AS"]
    2/4 = 50.00%
    """

    _words = ""  # The title, for a picture.

    def __init__(self, ways: dict[Any, int], total: int, title: str, words: str) -> None:
        self._ways, self._total, self._title, self._words = ways, total, title, words

    def __getitem__(self, outcome: Any) -> Probability:
        key = outcome
        if isinstance(first := next(iter(self), None), DrawnCards):
            if not isinstance(outcome, str | tuple | list):
                raise KeyError(
                    f"An outcome is written like 'AS 2H', not {quoted(outcome)}. For a list of"
                    " them, write list(draw.outcomes())."
                )
            key = tuple(first._read_alike(outcome))
        elif isinstance(first, Drawn):
            key = outcome if isinstance(outcome, tuple | list) else [outcome]
            key = tuple(key if first._is_ordered else in_order(key))
        if not isinstance(key, Hashable) or key not in self._ways:
            raise KeyError(f"{quoted(outcome)} is not among these outcomes. list() shows them all.")
        return Probability(self._ways[key], self._total)

    def __iter__(self) -> Iterator[Any]:
        return iter(self._ways)

    def __len__(self) -> int:
        return len(self._ways)

    def to_frame(self) -> Any:
        """A pandas table with the columns outcome and probability."""
        rows = [(str(each), ways / self._total) for each, ways in self._ways.items()]
        return require("pandas").DataFrame(rows, columns=["outcome", "probability"])

    def _rows(self) -> tuple[list[tuple[Any, str]], list[str]]:
        """The outcomes to show, with their chances unless those are all the same, and a note."""
        are_even = all(ways == 1 for ways in self._ways.values())
        first = islice(self._ways.items(), _SHOWN)
        rows = [(each, "" if are_even else f"{ways}/{self._total}") for each, ways in first]
        return rows, [f"and {len(self) - _SHOWN:,} more"] if len(self) > _SHOWN else []

    def __repr__(self) -> str:
        rows, more = self._rows()
        return "\n".join([self._title, *(f"{c}  {chance}".strip() for c, chance in rows), *more])

    def _repr_html_(self) -> str:
        rows, more = self._rows()
        look = "display:inline-block;margin:.25em 1.1em .25em 0;text-align:center"
        outcomes = "".join(
            f'<div style="{look}">{_html_of(each)}<div>{chance}</div></div>'
            for each, chance in rows
        )
        return framed(self._words or self._title, outcomes, more, "max-width:60em")


def _html_of(outcome: Any) -> str:
    if isinstance(outcome, DrawnCards):
        return tiles_html([card.symbol for card in outcome])
    if isinstance(outcome, Drawn) and outcome:
        return picture_of([outcome], scale=0.62).html()
    return escape(value_label(outcome))


def sample_space(
    chosen: dict[Any, int], possible: list[int], event: Form | None, condition: Form | None
) -> SampleSpace:
    """From the ways to each outcome in the event, and to each one that meets the condition."""
    total, are_even = sum(possible), len(set(possible)) == 1

    def title(asked: str, given: str) -> str:
        many = numbered(len(possible), "outcome") + given
        if event:
            uneven = "" if are_even else ", which are not equally likely"
            chance = Probability(sum(chosen.values()), total)
            return f"{asked} in {len(chosen):,} of the {many}{uneven}: {chance}"
        return many + f", which are {'' if are_even else 'not '}equally likely" * (
            len(possible) > 1
        )

    code = title(f"{event and event.text} holds", f" given {condition.text}" if condition else "")
    words = title(
        capitalised(in_words(event, is_event=True)) if event else "",
        f" in which {in_words(condition, is_event=True)}" if condition else "",
    )
    return SampleSpace(chosen, total, code, words)
