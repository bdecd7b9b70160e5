"""`Working`: the hypergeometric formula with a draw's own numbers in it."""

from __future__ import annotations

from dataclasses import dataclass
from math import comb
from typing import NamedTuple

from ..engine.cardsets import ALL_CARDS, of_suit, of_value
from ..errors import EventError
from ..model.notation import RANK_NAMES, SUIT_NAMES
from ..stats.numbers import Probability, percent, percent_is_rounded
from .forms import OPERATORS, Form
from .listing import Pool

_MIRRORED = {"<": ">", "<=": ">=", "==": "==", "!=": "!=", ">=": "<=", ">": "<"}
_SIGNS = {"<": "<", "<=": r"\le", "==": "=", "!=": r"\ne", ">=": r"\ge", ">": ">"}
_MAX_TERMS = 3  # More are written as a sum over k.


class Step(NamedTuple):
    """A piece of a formula."""

    text: str
    latex: str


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
        return f"{self.setting.replace(' X ', ' $X$ ')}\n\n$${self.latex}$$"


class _Urn(NamedTuple):
    good: int
    bad: int
    drawn: int

    @property
    def possible(self) -> range:
        return range(max(self.drawn - self.bad, 0), min(self.drawn, self.good) + 1)

    @property
    def total(self) -> int:
        return comb(self.good + self.bad, self.drawn)

    def ways(self, ks: list[int]) -> int:
        return sum(comb(self.good, k) * comb(self.bad, self.drawn - k) for k in ks)

    def term(self, k: int | None) -> Step:
        rest = f"{self.drawn} - k" if k is None else self.drawn - k
        first, second = _choose(self.good, "k" if k is None else k), _choose(self.bad, rest)
        return Step(f"{first.text} {second.text}", first.latex + second.latex)

    def over_total(self, top: Step) -> Step:
        bottom = _choose(self.good + self.bad, self.drawn)
        return Step(f"{top.text} / {bottom.text}", rf"\frac{{{top.latex}}}{{{bottom.latex}}}")

    def chance_of(self, ks: list[int]) -> Step:
        if len(ks) > _MAX_TERMS:  # A comparison's shorter side has no gap in it.
            each = self.over_total(self.term(None))
            text = f"sum of {each.text} for k from {ks[0]} to {ks[-1]}"
            return Step(text, rf"\sum_{{k={ks[0]}}}^{{{ks[-1]}}}{each.latex}")
        text, latex = _joined(" + ", [self.term(k) for k in ks])
        return self.over_total(Step(f"({text})" if len(ks) > 1 else text, latex))


def work_out(form: Form, pool: Pool) -> Working:
    cards, symbol, number = _read(form)
    good, kept = (cards & pool.unseen).bit_count(), (cards & pool.keep).bit_count()
    urn = _Urn(good, pool.unseen.bit_count() - good, pool.size)
    noun = _noun(cards)
    setting = (
        f"Among the {urn.good + urn.bad} unseen cards, the {noun} number {urn.good} and the others"
        f" {urn.bad}. Let X be the number of {noun} in your draw of {urn.drawn}."
    )
    if kept:
        setting += f" You keep {kept} already, so the hand will have X plus {kept}."
    if not symbol:
        law, ks = urn.over_total(urn.term(None)), urn.possible
        return Working(
            setting,
            f"P(X = k) = {law.text}, for k from {ks[0]} to {ks[-1]}",
            rf"P(X = k) = {law.latex}, \qquad {ks[0]} \le k \le {ks[-1]}",
        )
    if number < kept:
        verdict = int(OPERATORS[symbol][0](kept, number))
        setting += " The cards that you keep decide it, whatever you draw."
        return Working(setting, f"P = {verdict}", f"P = {verdict}")
    return Working(setting, *_chance(urn, symbol, number - kept))


def _chance(urn: _Urn, symbol: str, number: int) -> Step:
    ks = [k for k in urn.possible if OPERATORS[symbol][0](k, number)]
    others = [k for k in urn.possible if k not in ks]
    chance = Probability(urn.ways(ks), urn.total)
    sign = symbol.replace("==", "=")
    steps = [Step(f"P(X {sign} {number})", f"P(X {_SIGNS[symbol]} {number})")]
    if not (ks and others):
        steps.append(Step(*[str(int(chance))] * 2))
        return _joined(" = ", steps)
    # "At least one" is always one less the chance of none, as a textbook has it.
    if len(others) < len(ks) or others == [0]:
        for step in urn.chance_of(others), _ratio(urn.ways(others), urn.total):
            steps.append(Step(f"1 - {step.text}", f"1 - {step.latex}"))
    else:
        steps.append(urn.chance_of(ks))
    steps.append(_ratio(chance.favourable, chance.total))
    text, latex = _joined(" = ", steps)
    is_rounded, shown = percent_is_rounded(chance), percent(chance)
    return Step(
        f"{text} {'≈' if is_rounded else '='} {shown}",
        latex + (r" \approx " if is_rounded else " = ") + shown.replace("%", r"\%"),
    )


def _read(form: Form) -> tuple[int, str, int]:
    """The cards that are counted, and the comparison with a number if there is one."""
    if form.counts is not None:
        return form.counts, "", 0
    if form.symbol in _MIRRORED:
        left, right = form.parts
        for count, symbol, other in (
            (left, form.symbol, right),
            (right, _MIRRORED[form.symbol], left),
        ):
            if count.counts is not None and type(other.reader) is int:
                return count.counts, symbol, other.reader
    raise EventError(
        f"There is no short formula for {form.text}. working() takes a count of cards, or its"
        " comparison with a whole number: count_of(suit='H') >= 2, or, for at least one out,"
        " count_of(draw.outs(event)) >= 1."
    )


def _noun(cards: int) -> str:
    suits = {of_suit(ALL_CARDS, suit): name for suit, name in enumerate(SUIT_NAMES)}
    values = {of_value(ALL_CARDS, value): f"{name}s" for value, name in enumerate(RANK_NAMES, 1)}
    return (suits | values).get(cards, "listed cards")


def _joined(sign: str, steps: list[Step]) -> Step:
    return Step(sign.join(step.text for step in steps), sign.join(step.latex for step in steps))


def _choose(n: int, k: int | str) -> Step:
    return Step(f"C({n}, {k})", rf"\binom{{{n}}}{{{k}}}")


def _ratio(top: int, bottom: int) -> Step:
    spaced = [f"{number:,}".replace(",", "{,}") for number in (top, bottom)]
    return Step(f"{top}/{bottom}", rf"\frac{{{spaced[0]}}}{{{spaced[1]}}}")
