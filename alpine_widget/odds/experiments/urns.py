"""`Urn`, `Dice` and `Coins`: so many draws from a `Stock` of any values."""

from __future__ import annotations

from collections import Counter
from collections.abc import Hashable, Iterable, Iterator, Mapping
from html import escape
from itertools import islice
from typing import Any, SupportsIndex

from ...errors import AlpineError
from ...pictures.cards import Picture
from ...pictures.pieces import MOST_PIECES, Token, row_of, urn_of
from ...stats.distribution_views import in_order, value_label
from ...stats.numbers import as_written, share_of_one
from ...stats.weights import checked_value, whole_weights
from ...support.checks import quoted, whole_number
from ...support.wording import abridged, capitalised, counted, plural
from ..counting.pool import Pool
from ..counting.stock import Below, Stock
from ..questions.card_questions import MAX_PLACE, MAX_VALUES, value_at
from ..questions.drawn_values import drawn
from ..questions.forms import Form, Outcome
from ..questions.of_stock import of_stock
from .options import require_letters
from .pooled import Pooled

_MOST_LISTED = 1_000_000


class _FromStock(Pooled[tuple[Any, ...]]):
    _stock: Stock
    _are_counts = True  # Or else the stock's numbers stand for chances.

    def _fill(
        self, contents: Any, noun: str, count: SupportsIndex, ordered: bool, replace: bool
    ) -> None:
        for name, switch in {"ordered": ordered, "replace": replace}.items():
            if not isinstance(switch, bool):
                raise AlpineError(f"{name} must be True or False, not {quoted(switch)}.")
        given = _checked_contents(contents)
        values = in_order(given)
        copies, self._are_counts = whole_weights([given[value] for value in values], values)
        if not (self._are_counts or replace):
            raise AlpineError(
                "An urn holds a whole number of each ball. To draw with these chances every time,"
                " write replace=True."
            )
        most = MAX_PLACE if replace else min(sum(copies), MAX_PLACE)
        name = (
            "count"
            if most == MAX_PLACE
            else f"With {counted(most, noun)} and no replacement, count"
        )
        stock = self._stock = Stock(tuple(values), tuple(copies), noun)
        cards = stock.cards_for(value for value, n in zip(values, copies, strict=True) if n)
        self._pool = Pool(
            0, cards, whole_number(count, name, 0, most), ordered, replace, stock=stock
        )

    @property
    def _itself(self) -> Form:
        return self._statistic(value_at(1)) if self.count == 1 else super()._itself

    def _asked(self, form: Form) -> Form:
        return of_stock(form, self._stock, self.count)

    def _every_outcome(self) -> Iterator[tuple[Outcome, int]]:
        draws = self._stock.every_draw(self.count, self._pool.has_order, self.replace)
        return ((self._outcome_of(kinds), ways) for kinds, ways in draws)

    def _random_outcome(self, below: Below) -> Outcome:
        return self._outcome_of(self._stock.random_draw(self.count, self.replace, below))

    def _outcome_of(self, kinds: Iterable[int]) -> Outcome:
        pool, value_of = self._pool, self._stock.values.__getitem__
        seen = drawn(
            map(value_of, kinds if pool.ordered else sorted(kinds)), pool.noun, pool.ordered
        )
        is_hidden = pool.order_is_asked and not pool.ordered
        return Outcome(seen, drawn(map(value_of, kinds), pool.noun, True) if is_hidden else seen)

    def _shown(self, outcome: Outcome) -> Any:
        return outcome.stages

    def _picture_of(self, outcome: Outcome, form: Form | None) -> Picture:
        pieces = [Token(self._pool.noun, value_label(value)) for value in outcome.stages]
        return row_of(pieces, form.marked_places(outcome) if form else ())

    def _as_picture(self) -> Picture:
        return row_of([Token(self._pool.noun, "?")] * self.count)

    def _repr_html_(self) -> str:
        is_even = self._are_counts and (len(set(self._stock.copies)) == 1 or self._kind == "draw")
        headline = self._headline if is_even else capitalised(self._description)
        return f"<div>{escape(headline)}</div>{self._as_picture().html()}"

    @property
    def _contents(self) -> Any:
        """As they could be typed."""
        values, copies = self._stock.values, self._stock.copies
        if set(copies) != {1}:
            return dict(zip(values, copies, strict=True))
        if set(map(type, values)) == {int} and values[-1] - values[0] + 1 == len(values):
            return range(values[0], values[-1] + 1)
        return list(values)


class Urn(_FromStock):
    """The experiment: draw `count` balls. Its outcome is a tuple of their values.

    contents: a dict of how many balls have each value, or a list, a range or a text of them all.
    ordered, replace: as for `Draw`. With replacement, the dict may hold probabilities.

    >>> from alpine_widget import count_of, largest_set
    >>> Urn({"red": 3, "blue": 5}, count=2).probability(count_of(value="red") == 2)
    3/28 ≈ 10.71%
    >>> Urn(range(365), count=23, replace=True).probability(largest_set >= 2)
    ≈ 50.73%
    """

    _kind, _noun, _verb = "draw", "draw", "draw"

    def __init__(
        self,
        contents: Mapping[Any, Any] | Iterable[Any],
        count: SupportsIndex = 1,
        *,
        ordered: bool = False,
        replace: bool = False,
    ) -> None:
        self._fill(contents, "ball", count, ordered, replace)

    @property
    def _description(self) -> str:
        if not self._are_counts:
            return f"draw {counted(self.count, 'ball')}{self._ways_of_drawing}"
        balls = sum(self._stock.copies)
        return f"draw {self.count:,} of {balls:,} {plural('ball', balls)}{self._ways_of_drawing}"

    def _as_picture(self) -> Picture:
        stock, total = self._stock, sum(self._stock.copies)
        kinds = list(zip(map(value_label, stock.values), stock.copies, strict=True))
        if self._are_counts and total <= MOST_PIECES:
            balls = [Token("ball", label) for label, copies in kinds for _ in range(copies)]
            return urn_of(balls, abridged([f"{copies} of {label}" for label, copies in kinds]))
        numbers = [f"× {n:,}" if self._are_counts else f"{n / total:.4g}" for n in stock.copies]
        names = [""] * len(kinds) if set(stock.copies) == {1} else numbers
        return row_of([Token("ball", label, n) for (label, _), n in zip(kinds, names, strict=True)])

    def __repr__(self) -> str:
        how = "".join(f", {name}=True" for name in ("ordered", "replace") if getattr(self, name))
        return f"Urn({self._contents!r}, count={self.count}{how})"


class Dice(_FromStock):
    """The experiment: roll `count` dice. Its outcome is a tuple of their values, in order.

    sides: their number, a list of the faces, or a dict of each face's weight or probability.
    ordered: whether the dice are told apart. A function has fewer outcomes to try if they are not.

    >>> from alpine_widget import total_value
    >>> Dice(3).probability(total_value == 10)
    27/216 = 12.50%
    """

    _kind, _noun, _verb = "roll", "roll", "roll"

    def __init__(
        self,
        count: SupportsIndex = 1,
        sides: SupportsIndex | Mapping[Any, Any] | Iterable[Any] = 6,
        *,
        ordered: bool = True,
    ) -> None:
        if not isinstance(sides, Iterable):
            sides = range(1, whole_number(sides, "sides", 1, MAX_VALUES) + 1)
        self._fill(sides, "die", count, ordered, replace=True)

    @property
    def _sides(self) -> Any:
        faces = self._contents
        return len(faces) if isinstance(faces, range) and faces[0] == 1 else faces

    @property
    def _description(self) -> str:
        dice, sides = counted(self.count, "die"), self._sides
        if isinstance(sides, int):
            return f"roll {dice}" + ("" if sides == 6 else f" with {sides:,} sides")
        faces = abridged(list(map(value_label, self._stock.values)), 8)
        uneven = "" if len(set(self._stock.copies)) == 1 else ", not equally likely"
        return f"roll {dice} with the faces {faces}{uneven}"

    @property
    def _counted_in(self) -> str:
        return "rolls" if self._are_counts else "ways"

    def __repr__(self) -> str:
        sides = "" if self._sides == 6 else f", sides={self._sides!r}"
        return f"Dice({self.count}{sides}{'' if self.ordered else ', ordered=False'})"


class Coins(_FromStock):
    """The experiment: toss `count` coins. Its outcome is a tuple of 'heads' and 'tails', in order.

    heads: the chance of heads. It is taken as typed, so 0.6 is 3/5.
    ordered: as for `Dice`.

    >>> from alpine_widget import count_of
    >>> Coins(10).probability(count_of(value="heads") == 5)
    252/1024 ≈ 24.61%
    """

    _kind, _noun, _verb = "toss", "toss", "toss"

    def __init__(self, count: SupportsIndex = 1, heads: Any = 0.5, *, ordered: bool = True) -> None:
        share_of_one(heads, "heads", "0.6")
        top, bottom = as_written(heads).as_integer_ratio()
        self._fill({"heads": top, "tails": bottom - top}, "coin", count, ordered, replace=True)

    @property
    def _heads(self) -> str:
        """Empty for a fair coin."""
        heads, tails = self._stock.copies
        decimal = f"{heads / (heads + tails):.6g}"
        is_short = as_written(float(decimal)) * (heads + tails) == heads
        return "" if heads == tails else decimal if is_short else f"{heads}/{heads + tails}"

    @property
    def _description(self) -> str:
        bias = f" with a chance of {self._heads} for heads" if self._heads else ""
        return f"toss {counted(self.count, 'coin')}{bias}"

    @property
    def _counted_in(self) -> str:
        return "ways" if self._heads else "sequences"

    def __repr__(self) -> str:
        heads = f", heads={self._heads}" if self._heads else ""
        return f"Coins({self.count}{heads}{'' if self.ordered else ', ordered=False'})"


def _checked_contents(contents: Any) -> Mapping[Any, Any]:
    if not isinstance(contents, Iterable):
        raise AlpineError(
            "Give what there is to draw, like {'red': 3, 'blue': 5} or range(1, 50), not"
            f" {quoted(contents)}."
        )
    require_letters(contents)
    pairs = getattr(contents, "items", None)
    items = list(islice(pairs() if pairs else ((each, 1) for each in contents), _MOST_LISTED + 1))
    given: Counter[Any] = Counter()
    for value, weight in items:
        if value is None or not isinstance(value, Hashable):
            raise AlpineError(f"A value must be a number, a text or a tuple, not {quoted(value)}.")
        value = checked_value(value)
        given[value] = weight if pairs else given[value] + 1
    if not 0 < len(given) <= MAX_VALUES or len(items) > _MOST_LISTED:
        raise AlpineError(
            f"There must be from 1 to {MAX_VALUES:,} different values to draw. For many of one"
            " value, give its number, as in {'good': 9_000_000, 'faulty': 1_000_000}."
        )
    return given
