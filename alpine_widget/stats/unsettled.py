"""`Unsettled`: a number that the draw stops too early to tell, like the place of a late card.

If three cards hold no ace, all that is known of the first ace is that it comes fourth or later. So
its place is a range, and arithmetic carries the range along. A comparison is answered if it comes
out the same over the whole range, and is refused if it does not.
"""

from __future__ import annotations

import operator
from collections.abc import Callable, Collection, Hashable
from functools import cache
from itertools import zip_longest
from math import inf
from numbers import Real
from typing import Any, NoReturn

from ..errors import AlpineError

Range = tuple[Any, Any]


def _refuse(*_: object) -> NoReturn:
    raise AlpineError(
        "Sometimes the card or value that you wait for never comes, and this answer depends on"
        " where it would have come after the draw. Give the draw a larger count: without"
        " replacement, count=52 draws a whole deck. Or keep to the draws where it comes, as in"
        " given=draws_until(value=1) <= 3 for a draw of three. For a wait with no limit, use Chain."
    )


def _arithmetic(function: Callable[..., Any], *, reflected: bool = False) -> Any:
    def calculate(self: Unsettled, *others: Any) -> Any:
        return on_ranges(function)(*((*others, self) if reflected else (self, *others)))

    return calculate


def _comparison(function: Callable[[Any, Any], bool]) -> Any:
    def compare(self: Unsettled, other: Any) -> Any:
        if not isinstance(other, Unsettled):
            if not isinstance(other, Real):
                return NotImplemented
            if other == inf:  # Which is how users ask whether the card came.
                return function(inf, other)
        return bool(on_ranges(function)(self, other))

    return compare


class Unsettled(float):
    """It lies from `low` to `high`. To users it is `math.inf`, which shows as 'never'.

    Two of them are known to be equal only if they have the same `name`.
    """

    __slots__ = ("high", "low", "name")
    low: Any
    high: Any
    name: Hashable

    def __new__(cls, low: Any, high: Any, name: Hashable) -> Unsettled:
        self = super().__new__(cls, inf)
        self.low, self.high, self.name = low, high, name
        return self

    def __reduce__(self) -> tuple[type[Unsettled], tuple[Any, Any, Hashable]]:
        return Unsettled, (self.low, self.high, self.name)

    def __bool__(self) -> bool:
        return bool(self.low > 0 or self.high < 0) or _refuse()

    def __truediv__(self, number: Any) -> Any:
        return self * (1 / number)

    refuse = _refuse
    __hash__ = float.__hash__
    __eq__, __ne__ = _comparison(operator.eq), _comparison(operator.ne)
    __lt__, __le__ = _comparison(operator.lt), _comparison(operator.le)
    __gt__, __ge__ = _comparison(operator.gt), _comparison(operator.ge)
    __add__ = __radd__ = _arithmetic(operator.add)
    __mul__ = __rmul__ = _arithmetic(operator.mul)
    __sub__, __rsub__ = _arithmetic(operator.sub), _arithmetic(operator.sub, reflected=True)
    __floordiv__, __mod__ = _arithmetic(operator.floordiv), _arithmetic(operator.mod)
    __abs__ = _arithmetic(abs)
    __neg__ = __pow__ = __rpow__ = __rtruediv__ = __rfloordiv__ = __rmod__ = _refuse


def tidied(answer: Any, place: int = 0) -> Any:
    """The answer as a distribution holds it. It may be 'never', but not otherwise unsettled."""
    if type(answer) is tuple:
        return tuple([tidied(part, place) for place, part in enumerate(answer)])
    if type(answer) is not Unsettled:
        return answer
    if answer.low == -inf or answer.high != inf:
        _refuse()
    return Unsettled(answer.low, inf, place)


def require_apart(values: Collection[Any]) -> None:
    """'Never' must lie beyond the other values, or some of their chance would be hidden in it."""
    rows = [value if type(value) is tuple else (value,) for value in values]
    for column in zip_longest(*rows):
        if lows := [each.low for each in column if type(each) is Unsettled]:
            settled = [float(each) for each in column if isinstance(each, Real) and each != inf]
            if max(settled, default=-inf) >= float(min(lows)):
                _refuse()


@cache
def on_ranges(function: Callable[..., Any]) -> Callable[..., Any]:
    """The same operator, for operands that may be unsettled. A truth lies from False to True."""
    of_ranges = _OF_RANGES[function]

    def calculate(*operands: Any) -> Any:
        if Unsettled not in map(type, operands):
            return function(*operands)
        names = [each.name if type(each) is Unsettled else (each,) for each in operands]
        if function in _BY_DIFFERENCE and names[0] == names[1] and _have_one_range(*operands):
            return function(0, 0)
        low, high = of_ranges(*map(_range_of, operands))
        return low if low == high else Unsettled(low, high, (function.__name__, *names))

    return calculate


def _range_of(number: Any) -> Range:
    return (number.low, number.high) if type(number) is Unsettled else (number, number)


def _have_one_range(first: Any, second: Any) -> bool:
    return _range_of(first) == _range_of(second)


def _product(a: Range, b: Range) -> Range:
    ends = [x * y if x and y else 0 for x in a for y in b]
    return min(ends), max(ends)


def _quotient(a: Range, b: Range) -> Range:
    if b[0] != b[1]:
        _refuse()
    ends = [end * b[0] if abs(end) == inf else end // b[0] for end in a]
    return min(ends), max(ends)


def _smaller(a: Range, b: Range) -> Range:
    return min(a[0], b[0]), min(a[1], b[1])


def _larger(a: Range, b: Range) -> Range:
    return max(a[0], b[0]), max(a[1], b[1])


def _below(a: Range, b: Range) -> Range:
    return a[1] < b[0], a[0] < b[1]


def _equal(a: Range, b: Range) -> Range:
    return False, a[0] <= b[1] and b[0] <= a[1]


def _opposite(truth: Range) -> Range:
    return not truth[1], not truth[0]


_OF_RANGES: dict[Callable[..., Any], Callable[..., Range]] = {
    operator.add: lambda a, b: (a[0] + b[0], a[1] + b[1]),
    operator.sub: lambda a, b: (a[0] - b[1], a[1] - b[0]),
    operator.mul: _product,
    operator.floordiv: _quotient,
    operator.mod: lambda _, b: (min(b[0], 0), max(b[1], 0)),
    abs: lambda a: (max(a[0], -a[1], 0), max(-a[0], a[1])),
    min: _smaller,
    max: _larger,
    operator.and_: _smaller,
    operator.or_: _larger,
    operator.not_: _opposite,
    operator.lt: _below,
    operator.gt: lambda a, b: _below(b, a),
    operator.le: lambda a, b: _opposite(_below(b, a)),
    operator.ge: lambda a, b: _opposite(_below(a, b)),
    operator.eq: _equal,
    operator.ne: lambda a, b: _opposite(_equal(a, b)),
}
_BY_DIFFERENCE = {getattr(operator, name) for name in ("sub", "lt", "gt", "le", "ge", "eq", "ne")}
