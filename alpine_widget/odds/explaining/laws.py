"""`Working`, and the textbook laws as formulas with a draw's own numbers in them."""

from __future__ import annotations

import re
from dataclasses import dataclass
from math import comb
from typing import NamedTuple

from ...stats.numbers import Probability, is_readable, percent, percent_is_rounded

_MAX_TERMS = 3  # More are written as a sum over k.
_LONGEST_LINE = 200  # Characters of LaTeX. More would run off a laptop's notebook.


@dataclass(frozen=True, repr=False)
class Working:
    """A calculation: typeset in a notebook, and plain text elsewhere. `latex` is its source.

    >>> from alpine_widget import Draw, count_of
    >>> Draw(keep="3C 4D", count=2).working(count_of(value=5) >= 1)
    Among the 50 unseen cards, the 5s number 4 and the others 46. Let X be the number of 5s in
    your draw of 2.
    P(X >= 1) = 1 - C(4, 0) C(46, 2) / C(50, 2) = 1 - 1035/1225 = 190/1225 ≈ 15.51%
    """

    setting: str
    text: str
    latex: str

    def __repr__(self) -> str:
        return f"{self.setting}\n{self.text}"

    def _repr_markdown_(self) -> str:
        # Between backticks stand events as they are typed, and those stay as they are.
        pieces = self.setting.split("`")
        pieces[::2] = [re.sub(r"(?<= )([XAB])(?= )", r"$\1$", piece) for piece in pieces[::2]]
        return f"{'`'.join(pieces)}\n\n$${self.latex}$$"


class Step(NamedTuple):
    """A piece of a formula."""

    text: str
    latex: str


class Split(NamedTuple):
    """What can be drawn, as those that are wanted and the others."""

    good: int
    bad: int
    replace: bool

    @property
    def cards(self) -> int:
        return self.good + self.bad

    def powers(self, successes: int | str, failures: int | str) -> list[Step]:
        """The chance of one sequence with replacement. A factor that is 1 is left out."""
        factors = (self.good, successes), (self.bad, failures)
        return [_power(cards, self.cards, times) for cards, times in factors if times != 0]


class CountLaw(NamedTuple):
    """The number of wanted cards in a draw: hypergeometric or, with replacement, binomial."""

    split: Split
    drawn: int

    @property
    def name(self) -> str:
        return "binomial" if self.split.replace else "hypergeometric"

    @property
    def possible(self) -> list[int]:
        good, bad, replace = self.split
        most_good, most_bad = (self.drawn if n and replace else n for n in (good, bad))
        return list(range(max(self.drawn - most_bad, 0), min(self.drawn, most_good) + 1))

    def chance(self, ks: list[int]) -> Probability:
        (good, bad, replace), n = self.split, self.drawn
        if replace:
            ways = sum(comb(n, k) * good**k * bad ** (n - k) for k in ks)
            return Probability(ways, self.split.cards**n)
        return Probability(sum(comb(good, k) * comb(bad, n - k) for k in ks), comb(good + bad, n))

    def formula(self, k: int | None) -> Step:
        return self._over_total(self._term(k))

    def formula_for(self, ks: list[int]) -> Step:
        if len(ks) > _MAX_TERMS:  # A comparison's shorter side has no gap in it.
            each = self.formula(None)
            text = f"sum of {each.text} for k from {ks[0]} to {ks[-1]}"
            return Step(text, rf"\sum_{{k={ks[0]}}}^{{{ks[-1]}}}{each.latex}")
        text, latex = joined(" + ", [self._term(k) for k in ks])
        if len(ks) > 1 and self.split.replace:
            return Step(f"({text})", rf"\left({latex}\right)")
        return self._over_total(Step(f"({text})" if len(ks) > 1 else text, latex))

    def _term(self, k: int | None) -> Step:
        good: int | str = "k" if k is None else k
        bad: int | str = f"{self.drawn} - k" if k is None else self.drawn - k
        if not self.split.replace:
            return _product([_choose(self.split.good, good), _choose(self.split.bad, bad)])
        orders = [] if 0 in (good, bad) else [_choose(self.drawn, good)]
        return _product(orders + self.split.powers(good, bad))

    def _over_total(self, top: Step) -> Step:
        return top if self.split.replace else over(top, _choose(self.split.cards, self.drawn))


class WaitingLaw(NamedTuple):
    """The place of the nth wanted card."""

    split: Split
    nth: int

    @property
    def name(self) -> str:
        if not self.split.replace:
            return "negative hypergeometric"
        return "geometric" if self.nth == 1 else "negative binomial"

    def chance(self, k: int) -> Probability:
        (good, bad, replace), nth = self.split, self.nth
        if replace:
            return Probability(
                comb(k - 1, nth - 1) * good**nth * bad ** (k - nth), self.split.cards**k
            )
        return Probability(
            comb(k - 1, nth - 1) * comb(self.split.cards - k, good - nth),
            comb(self.split.cards, good),
        )

    def formula(self, k: int | None) -> Step:
        split, nth = self.split, self.nth
        earlier = [_choose("k - 1" if k is None else k - 1, nth - 1)] if nth > 1 else []
        if split.replace:
            return _product(
                earlier + split.powers(nth, f"k - {nth}" if k is None else k - nth)[::-1]
            )
        later = _choose(f"{split.cards} - k" if k is None else split.cards - k, split.good - nth)
        return over(_product([*earlier, later]), _choose(split.cards, split.good))


def same(text: str) -> Step:
    return Step(text, text)


def joined(sign: str, steps: list[Step], latex: str | None = None) -> Step:
    texts, latexes = zip(*steps, strict=True)
    return Step(sign.join(texts), (sign if latex is None else latex).join(latexes))


def over(top: Step, bottom: Step) -> Step:
    return Step(f"{top.text} / {bottom.text}", rf"\frac{{{top.latex}}}{{{bottom.latex}}}")


def one_less(step: Step) -> Step:
    return Step(f"1 - {step.text}", f"1 - {step.latex}")


def ratio(top: int, bottom: int) -> Step:
    spaced = [f"{number:,}".replace(",", "{,}") for number in (top, bottom)]
    return Step(f"{top}/{bottom}", rf"\frac{{{spaced[0]}}}{{{spaced[1]}}}")


def ratios_of(chance: Probability) -> list[Step]:
    """Its counts, unless they are too long to read."""
    return [ratio(chance.favourable, chance.total)] if is_readable(chance.total) else []


def equation(steps: list[Step], chance: Probability) -> Step:
    """The steps, then the chance as a fraction and as a percentage."""
    steps = list(dict.fromkeys(steps + ratios_of(chance)))
    text, latex = joined(" = ", steps)
    is_rounded, shown = percent_is_rounded(chance), percent(chance)
    typeset = rf"\text{{{shown[:-1]}}}\%" if "e" in shown else shown.replace("%", r"\%")
    ending = (r" \approx " if is_rounded else " = ") + typeset
    if len(latex) > _LONGEST_LINE and len(steps) > 2:
        first, rest = joined(" &= ", steps[:2]).latex, joined(" = ", steps[2:]).latex
        latex, ending = rf"\begin{{aligned}}{first} \\ &= {rest}", rf"{ending}\end{{aligned}}"
    return Step(f"{text} {'≈' if is_rounded else '='} {shown}", latex + ending)


def _product(factors: list[Step]) -> Step:
    return joined(" ", factors, latex="") if factors else same("1")


def _choose(n: int | str, k: int | str) -> Step:
    return Step(f"C({n}, {k})", rf"\binom{{{n}}}{{{k}}}")


def _power(top: int, bottom: int, times: int | str) -> Step:
    text, latex = ratio(top, bottom)
    if times == 1:
        return Step(f"({text})", rf"\left({latex}\right)")
    exponent = f"({times})" if " " in str(times) else times
    return Step(f"({text})^{exponent}", rf"\left({latex}\right)^{{{times}}}")
