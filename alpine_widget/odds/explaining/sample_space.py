"""`SampleSpace`: the outcomes of a small experiment, listed."""

from __future__ import annotations

from collections.abc import Hashable, Iterator, Mapping
from html import escape
from itertools import islice
from typing import Any

from ...pictures.cards import tiles_html
from ...pictures.sheets import framed
from ...stats.numbers import Probability
from ...support.checks import quoted
from ...support.extras import require
from ...support.wording import numbered
from ..questions.drawn_cards import DrawnCards
from ..questions.forms import Form

_SHOWN = 120


class SampleSpace(Mapping[Any, Probability]):
    """A mapping from each outcome of a draw, or of an event in it, to its `Probability`.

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

    def __init__(self, ways: dict[Any, int], total: int, title: str) -> None:
        self._ways, self._total, self._title = ways, total, title

    def __getitem__(self, outcome: Any) -> Probability:
        key = outcome
        if isinstance(first := next(iter(self), None), DrawnCards):
            if not isinstance(outcome, str | tuple | list):
                raise KeyError(
                    f"An outcome is written like 'AS 2H', not {quoted(outcome)}. For a list of"
                    " them, write list(draw.outcomes())."
                )
            key = tuple(first._read_alike(outcome))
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
        return framed(self._title, outcomes, more, "max-width:60em")


def _html_of(outcome: Any) -> str:
    if isinstance(outcome, DrawnCards):
        return tiles_html([card.symbol for card in outcome])
    return escape(str(outcome))


def sample_space(
    chosen: dict[Any, int], possible: list[int], event: Form | None, condition: Form | None
) -> SampleSpace:
    """From the ways to each outcome in the event, and to each one that meets the condition."""
    total = sum(possible)
    title = numbered(len(possible), "outcome") + (f" given {condition.text}" if condition else "")
    are_even = len(set(possible)) == 1
    if event:
        uneven = "" if are_even else ", which are not equally likely"
        chance = Probability(sum(chosen.values()), total)
        title = f"{event.text} holds in {len(chosen):,} of the {title}{uneven}: {chance}"
    elif len(possible) > 1:
        title += f", which are {'' if are_even else 'not '}equally likely"
    return SampleSpace(chosen, total, title)
