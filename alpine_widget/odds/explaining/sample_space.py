"""`SampleSpace`: the outcomes of a small draw, listed."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from html import escape
from typing import Any

from ...errors import AlpineError, TooManyHandsError
from ...model.cards import Cards
from ...pictures.cards import tiles_html
from ...stats.numbers import Probability
from ...support.checks import quoted
from ...support.extras import require
from ...support.wording import numbered
from ..dealt import as_cards, read_with_repeats
from ..experiments.asking import pool_for, with_condition
from ..experiments.listing import Pool
from ..questions.expressions import HandFunction, as_event
from ..questions.forms import Form

MAX_OUTCOMES = 200_000  # Three cards of a whole deck, in order.
_SHOWN = 120
_EVERY_OUTCOME = Form("", lambda _: True)


class SampleSpace(Mapping[Cards, Probability]):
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

    def __init__(self, ways: dict[Cards, int], total: int, title: str, *, ordered: bool) -> None:
        self._ways, self._total, self._title, self._ordered = ways, total, title, ordered

    def __getitem__(self, outcome: Any) -> Probability:
        if not isinstance(outcome, str | tuple | list):
            raise KeyError(
                f"An outcome is written like 'AS 2H', not {quoted(outcome)}. For a list of them,"
                " write list(draw.outcomes())."
            )
        cards = read_with_repeats(outcome)
        key: Any = tuple(cards if self._ordered else sorted(cards))
        if key not in self._ways:
            raise KeyError(f"{quoted(outcome)} is not among these outcomes. list() shows them all.")
        return Probability(self._ways[key], self._total)

    def __iter__(self) -> Iterator[Cards]:
        return iter(self._ways)

    def __len__(self) -> int:
        return len(self._ways)

    def to_frame(self) -> Any:
        """A pandas table with the columns outcome and probability."""
        rows = [(str(cards), ways / self._total) for cards, ways in self._ways.items()]
        return require("pandas").DataFrame(rows, columns=["outcome", "probability"])

    def _rows(self) -> tuple[list[tuple[Cards, str]], list[str]]:
        """The outcomes to show, with their chances unless those are all the same, and a note."""
        are_even = all(ways == 1 for ways in self._ways.values())
        first = zip(range(_SHOWN), self._ways.items(), strict=False)
        rows = [(cards, "" if are_even else f"{ways}/{self._total}") for _, (cards, ways) in first]
        return rows, [f"and {len(self) - _SHOWN:,} more"] if len(self) > _SHOWN else []

    def __repr__(self) -> str:
        rows, more = self._rows()
        return "\n".join([self._title, *(f"{c}  {chance}".strip() for c, chance in rows), *more])

    def _repr_html_(self) -> str:
        rows, more = self._rows()
        look = "display:inline-block;margin:.25em 1.1em .25em 0;text-align:center"
        outcomes = "".join(
            f'<div style="{look}">{tiles_html([card.symbol for card in cards])}'
            f"<div>{chance}</div></div>"
            for cards, chance in rows
        )
        return (
            '<div class="tex2jax_ignore mathjax_ignore" style="max-width:60em">'
            f'<div style="font-weight:600;margin:.3em 0">{escape(self._title)}</div>{outcomes}'
            f"<div>{''.join(more)}</div></div>"
        )


def sample_space(pool: Pool, event: HandFunction | None, given: HandFunction | None) -> SampleSpace:
    form = with_condition(_EVERY_OUTCOME if event is None else as_event(event)._form, given)
    pool = pool_for(form, pool)
    if pool.different_hands > MAX_OUTCOMES:
        raise TooManyHandsError(
            f"This draw has too many outcomes to list: the limit is {MAX_OUTCOMES:,}. Use a small"
            " deck, like unseen='AS 2S 3H 4H', or see a few with sample() or examples(event)."
        )
    possible = [
        (hand, ways, holds)
        for hand, ways in pool.every_hand()
        if (holds := form.measure(hand)) is not None
    ]
    if not possible:
        raise AlpineError(f"The condition {as_event(given)} is impossible in this draw.")
    total = sum(ways for _, ways, _ in possible)
    chosen: dict[Cards, int] = {
        as_cards(hand, in_order=pool.has_order): ways for hand, ways, holds in possible if holds
    }
    title = numbered(len(possible), "outcome") + (
        f" given {as_event(given)}" if given is not None else ""
    )
    if event is not None:
        uneven = "" if total == len(possible) else ", which are not equally likely"
        chance = Probability(sum(chosen.values()), total)
        title = f"{as_event(event)} holds in {len(chosen):,} of the {title}{uneven}: {chance}"
    elif len(possible) > 1:
        title += f", which are {'' if total == len(possible) else 'not '}equally likely"
    return SampleSpace(chosen, total, title, ordered=pool.has_order)
