"""`Pooled`: what cards, urns, dice and coins share, as so many draws from one `Pool`."""

from __future__ import annotations

from collections import Counter
from copy import copy
from decimal import Decimal
from typing import Any

from typing_extensions import Self

from ...errors import EventError
from ...stats.numbers import is_readable
from ...support.wording import capitalised, counted, plural
from ..counting.count import count_if_quicker
from ..counting.pool import Pool
from ..explaining.conditions import work_out_given
from ..explaining.draw_branches import draw_branching
from ..explaining.laws import Working
from ..explaining.probability_tree import Branching
from ..explaining.working import work_out
from ..questions.expressions import OutcomeFunction
from ..questions.forms import Form, jointly
from .experiment import Experiment, Sample


class Pooled(Experiment[Sample]):
    _pool: Pool

    @property
    def count(self) -> int:
        """How many are drawn."""
        return self._pool.size

    @property
    def ordered(self) -> bool:
        """Whether an outcome keeps the order of its draws."""
        return self._pool.ordered

    @property
    def replace(self) -> bool:
        """Whether each goes back before the next is drawn."""
        return self._pool.replace

    @property
    def total(self) -> int:
        """The number of equally likely outcomes. With order or replacement they are sequences."""
        return self._pool.total

    @property
    def _size(self) -> float:
        return self._pool.different_hands

    @property
    def _ways_of_drawing(self) -> str:
        ways = {"in order": self.ordered, "with replacement": self.replace}
        return "".join(f", {way}" for way, applies in ways.items() if applies)

    @property
    def _counted_in(self) -> str:
        return "sequences" if self._pool.has_order or self.replace else plural(self._noun, 2)

    def _quick_count(self, form: Form) -> Counter[Any] | None:
        return None if form.reader is None else count_if_quicker(form.reader, self._pool)

    def _fitted_to(self, form: Form) -> Self:
        """A question about order tells apart the orders of a hand, even in a sorted draw."""
        if form.last_place > self.count:
            noun = self._pool.noun
            raise EventError(
                f"This asks about {noun} {form.last_place}, but the {self._kind} has"
                f" {counted(self.count, noun)}. Places count the {plural(noun, 2)} that are drawn,"
                f" from 1, so it needs count={form.last_place} or more."
            )
        if not form.last_place:
            return self
        fitted = copy(self)
        fitted._pool = self._pool._replace(order_is_asked=True)
        return fitted

    def _branching(self, by: OutcomeFunction | str | None, conditions: list[Form]) -> Branching:
        asked = by if by is None or isinstance(by, str) else self._statistic(by)
        return draw_branching(self._pool, asked, conditions)

    def _work_out(self, form: Form, condition: Form | None) -> Working:
        self._fitted_to(form)  # It refuses a place beyond the draw.
        if condition is None:
            return work_out(form, self._pool)
        return work_out_given(form, condition, self._exact_counts(jointly((form, condition))))

    def __eq__(self, other: object) -> bool:
        return self._pool == other._pool if isinstance(other, Pooled) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._pool)

    @property
    def _headline(self) -> str:
        unit, total = self._counted_in, self.total
        many = f"{total:,}" if is_readable(total) else f"about {Decimal(total):.2e}"
        ways = f"1 possible {unit[:-1]}" if total == 1 else f"{many} equally likely {unit}"
        return f"{capitalised(self._description)}: {ways}"
