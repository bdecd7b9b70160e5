"""Works out a number as people write it, like '60%', '0,6', '4 × 3' or 'C(4,2)/C(52,2)'.

It is a parser of its own, since Python's reads neither 5! nor 0,6. Nothing that is typed is run.
"""

from __future__ import annotations

import math
import re
import unicodedata
from collections.abc import Callable
from fractions import Fraction
from typing import Any, NoReturn, TypeAlias

from ...errors import AlpineError
from ...support.checks import quoted

MAX_TYPED = 300
_MAX_BITS, _MAX_COUNT = 100_000, 10_000

Number: TypeAlias = Fraction | float

_RAISED = "⁰¹²³⁴⁵⁶⁷⁸⁹⁻"
_SIGNS = str.maketrans("×·∙⋅⁄−–—[]{}", "****/---()()")
_REWRITES: list[tuple[str, Any]] = [
    (r"^.*[=≈~]|\bmath\.", ""),
    (r"(?:÷|\s/\s)\s*(\d+/\d+)(?![\d.,^!])", r"/(\1)"),  # One fraction by another.
    (r"÷", "/"),
    (r"\*\*", "^"),
    (r"\b(out of|in|over)\b", "/"),
    (r"\bper ?cent\b", "%"),
    (r"(?<=[\d)\s!])x(?=[\d(\s])|\btimes\b", "*"),
    (r"(?<![\d.,])(\d+) ?(?:choose|c) ?(\d+)", r"c(\1;\2)"),
    (r"(?<![\d.,])(\d+) ?p ?(\d+)", r"p(\1;\2)"),
    (r"\b(c|p|comb|perm|binom|choose) ?\(([^(),;]*),([^(),;]*)\)", r"\1(\2;\3)"),
    (r"(?<![\d.,/^])(\d+) (\d\d?/\d+)(?![\d.,])", r"(\1+\2)"),
    (r"(?<![\d.,])\d{1,3}([ '’_]\d{3})+(?!\d)", lambda found: re.sub(r"\D", "", found[0])),
]
_TOKEN = re.compile(r"(?:\d[\d.,]*|[.,]\d+)(?:e[-+]?\d+)?|[^\W\d_]+|\S")
_CONSTANTS = {"e": math.e, "pi": math.pi, "π": math.pi}


def typed_number(text: str, *, is_count: bool) -> int | float:
    """is_count: whether a whole number is asked for, so that 1,326 has one meaning."""
    if len(text) > MAX_TYPED:
        raise AlpineError(f"That is too long for a number: the limit is {MAX_TYPED} characters.")
    plain = re.sub(f"[{_RAISED}]+", r"^(\g<0>)", re.sub(r"(?<=\d)(?=[¼-¾⅐-⅞])", " ", text))
    plain = unicodedata.normalize("NFKC", plain).translate(_SIGNS).lower().strip().rstrip(".")
    for pattern, replacement in _REWRITES:
        plain = re.sub(pattern, replacement, plain)
    if not is_count and re.fullmatch(r"\s*-?[1-9]\d{0,2},\d{3}\s*%?", plain):
        both = f"{plain.replace(',', '')} or {plain.replace(',', '.')}"
        raise AlpineError(f"{quoted(text)} could mean {both}. Write the one that you mean.")
    if re.search(r"\d[.,]\d*\(\d+\)|/\s*[\d.,]+\s*%", plain):
        raise AlpineError(f"{quoted(text)} can be read in two ways. Write a fraction, like 1/6.")
    try:
        number = _Parser(_TOKEN.findall(plain), text).whole()
        is_whole = isinstance(number, Fraction) and number.denominator == 1
        if not math.isfinite(number):
            raise OverflowError
        return int(number) if is_whole else float(number)
    except ZeroDivisionError:
        raise AlpineError(f"{quoted(text)} divides by 0.") from None
    except (OverflowError, RecursionError):
        raise AlpineError(f"{quoted(text)} is too large to work out.") from None


class _Parser:
    def __init__(self, tokens: list[str], text: str) -> None:
        self._left, self._text = tokens[::-1], text

    def whole(self) -> Number:
        number = self._sum()
        if self._left:
            self._refuse()
        return number

    def _next(self) -> str:
        return self._left[-1] if self._left else ""

    def _takes(self, *signs: str) -> str:
        return self._left.pop() if self._next() in signs else ""

    def _sum(self) -> Number:
        total = self._product()
        while sign := self._takes("+", "-"):
            total += self._product() * (1 if sign == "+" else -1)
        return total

    def _product(self) -> Number:
        result, sign = self._signed(), ""
        while self._next() in ("*", "/", "(", "√") or self._next().isalpha() or self._is_count():
            if sign == "/" and self._next() not in ("*", "/"):
                self._refuse("It is unclear where the division ends, so add brackets or a ×.")
            sign = self._takes("*", "/")
            factor = self._signed()
            result = _bounded(result / factor if sign == "/" else result * factor)
        return result

    def _is_count(self) -> bool:
        """As in 2!3!, which needs no sign."""
        return self._next().isdigit() and self._left[-2:-1] == ["!"]

    def _signed(self) -> Number:
        if sign := self._takes("-", "+"):
            return self._signed() * (1 if sign == "+" else -1)
        base = self._atom()
        if self._takes("!"):
            base = Fraction(math.factorial(self._count(base)))
        if self._takes("%"):
            base /= 100
        return self._power(base, self._signed()) if self._takes("^") else base

    def _power(self, base: Number, exponent: Number) -> Number:
        times = int(exponent)
        if (
            isinstance(base, Fraction)
            and times == exponent
            and _bits(base) * abs(times) < _MAX_BITS
        ):
            return base**times
        return self._in_floats(math.pow, base, exponent)

    def _atom(self) -> Number:
        token = self._left.pop() if self._left else self._refuse()
        if token == "(":
            [inner] = self._arguments(1)
            return inner
        if token in ("√", "sqrt", "exp", "ln"):
            function = {"exp": math.exp, "ln": math.log}.get(token, math.sqrt)
            return self._in_floats(function, self._atom())
        if token == "factorial":
            return Fraction(math.factorial(self._count(self._atom())))
        if token in ("c", "comb", "binom", "choose", "p", "perm") and self._takes("("):
            ways = math.perm if token[0] == "p" else math.comb
            n, k = self._arguments(2)
            return Fraction(ways(self._count(n, 10**9), self._count(k)))
        if token in _CONSTANTS:
            return _CONSTANTS[token]
        return self._number(token)

    def _arguments(self, count: int) -> list[Number]:
        found = [self._sum()]
        while self._takes(";"):
            found.append(self._sum())
        return found if len(found) == count and self._takes(")") else self._refuse()

    def _number(self, token: str) -> Fraction:
        digits, _, power = token.partition("e")
        if re.fullmatch(r"[1-9]\d{0,2}(,\d{3})+(\.\d+)?", digits):
            digits = digits.replace(",", "")
        elif re.fullmatch(r"[1-9]\d{0,2}(\.\d{3})+,\d+|[1-9]\d{0,2}(\.\d{3}){2,}", digits):
            digits = digits.replace(".", "")
        if not re.fullmatch(r"[0-9]*[.,]?[0-9]+", digits):
            self._left.append(token)
            self._refuse()
        if abs(int(power or 0)) > _MAX_COUNT:
            raise OverflowError
        return Fraction(digits.replace(",", ".")) * Fraction(10) ** int(power or 0)

    def _count(self, number: Number, most: int = _MAX_COUNT) -> int:
        if number > most:
            raise OverflowError
        if number < 0 or number != int(number):
            self._refuse("!, C and P take whole numbers from 0.")
        return int(number)

    def _in_floats(self, function: Callable[..., float], *numbers: Any) -> float:
        try:
            return function(*numbers)
        except ValueError:
            self._refuse("A root, a power or a logarithm in it has no value.")

    def _refuse(self, reason: str = "") -> NoReturn:
        reason = reason or {
            ":": "A colon could mean odds or a division, so write a fraction like 3/5.",
            "log": "For the natural logarithm, write ln.",
        }.get(self._next(), "Write it like 0.6, 60%, 3/5, 2^10, 5! or C(4,2)/C(52,2).")
        raise AlpineError(f"{quoted(self._text)} cannot be read as one number. {reason}")


def _bits(number: Fraction) -> int:
    return max(number.numerator.bit_length(), number.denominator.bit_length())


def _bounded(number: Number) -> Number:
    if isinstance(number, Fraction) and _bits(number) > 4 * _MAX_BITS:
        raise OverflowError
    return number
