"""`Working`: how to calculate a chance by hand."""

from __future__ import annotations

import re
from collections import Counter
from dataclasses import dataclass
from itertools import combinations
from math import prod
from typing import Any

from ...engine.cardsets import ACE, ALL_CARDS, KING, of_suit, of_value
from ...errors import EventError
from ...stats.numbers import Probability, is_readable
from ...support.wording import ordinal
from ..counting.pool import Pool
from ..counting.readers import CardAt, Until
from ..questions.card_questions import nouns_for
from ..questions.forms import OPERATORS, Form
from .laws import (
    CountLaw,
    Step,
    Urn,
    WaitingLaw,
    equation,
    joined,
    one_less,
    over,
    ratio,
    ratios_of,
    same,
)

_MIRRORED = {"<": ">", "<=": ">=", "==": "==", "!=": "!=", ">=": "<=", ">": "<"}
_SIGNS = {"<": "<", "<=": r"\le", "==": "=", "!=": r"\ne", ">=": r"\ge", ">": ">"}
# By the spelling of the statistic that takes the largest of them.
_GROUPS = {
    "suit": [of_suit(ALL_CARDS, suit) for suit in range(4)],
    "set": [of_value(ALL_CARDS, value) for value in range(ACE, KING + 1)],
}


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


def work_out(form: Form, pool: Pool) -> Working:
    places = [_place_asked(part) for part in (form.parts if form.symbol == "&" else [form])]
    if all(isinstance(each, CardAt) for each in places) and _can_multiply(places, pool):
        return _one_after_another(places, pool)
    statistic, symbol, number = _as_comparison(form)
    if statistic.counts is not None:
        return _of_count(statistic.counts, symbol, number, pool)
    if isinstance(statistic.reader, Until):
        return _of_waiting(statistic.reader, symbol, number, pool)
    if statistic.spelling in _GROUPS and symbol in ("==", ">=", ">"):
        least = number + 1 if symbol == ">" else number
        if 2 * least > pool.keep.bit_count() + pool.size:
            return _of_one_group(statistic.spelling, least, pool, exactly=symbol == "==")
    raise EventError(
        f"working() cannot show the steps for {form.text}, though probability() or distribution()"
        " can count it. working() takes a count_of or a draws_until, alone or compared with a whole"
        " number, as in count_of(suit='H') >= 2. It also takes a longest_suit or a largest_set of"
        " more than half the hand, card_is events joined by &, if their sorts of card are the same"
        " or share no card, can_finish, and any event with given=. For at least one out, write"
        " count_of(draw.outs(event)) >= 1."
    )


def _place_asked(form: Form) -> Any:
    """The form's reader, where `~card_is` asks for any of the other cards."""
    if form.symbol == "~" and isinstance(inner := form.parts[0].reader, CardAt):
        return CardAt(ALL_CARDS & ~inner.cards, inner.place)
    return form.reader


def _as_comparison(form: Form) -> tuple[Form, str, int]:
    """The statistic, and its comparison with a whole number if there is one."""
    if form.symbol in _MIRRORED:
        left, right = form.parts
        if type(right.reader) is int:
            return left, form.symbol, right.reader
        if type(left.reader) is int:
            return right, _MIRRORED[form.symbol], left.reader
    return form, "", 0


def _urn(cards: int, pool: Pool) -> tuple[Urn, str]:
    good = (cards & pool.unseen).bit_count()
    urn = Urn(good, pool.unseen.bit_count() - good, pool.replace)
    return urn, (
        f"Among the {urn.cards} unseen cards, the {nouns_for(cards)[1]} number {urn.good} and the"
        f" others {urn.bad}."
    )


def _asked(symbol: str, number: int) -> Step:
    return Step(f"P(X {symbol.replace('==', '=')} {number})", f"P(X {_SIGNS[symbol]} {number})")


def _law(setting: str, formula: Step, first: int, last: int) -> Working:
    return Working(
        setting,
        f"P(X = k) = {formula.text}, for k from {first} to {last}",
        rf"P(X = k) = {formula.latex}, \qquad {first} \le k \le {last}",
    )


def _certain(asked: Step, holds: bool) -> Step:
    return joined(" = ", [asked, same(str(int(holds)))])


def _of_count(cards: int, symbol: str, number: int, pool: Pool) -> Working:
    urn, setting = _urn(cards, pool)
    law, kept = CountLaw(urn, pool.size), _held(cards, pool)
    setting += f" Let X be the number of {nouns_for(cards)[1]} in your draw of {pool.size}."
    if pool.replace:
        setting += f" Each card goes back, so X follows the {law.name} law."
    if kept:
        setting += f" You keep {kept} already, so the hand will have X plus {kept}."
    if not symbol:
        return _law(setting, law.formula(None), law.possible[0], law.possible[-1])
    compare = OPERATORS[symbol][0]
    if number < kept:
        setting += " The cards that you keep decide it, whatever you draw."
        return Working(setting, *_certain(same("P"), compare(kept, number)))
    ks = [k for k in law.possible if compare(k, number - kept)]
    return Working(setting, *_sum_over(law, ks, _asked(symbol, number - kept)))


def _sum_over(law: CountLaw, ks: list[int], asked: Step) -> Step:
    others = sorted(set(law.possible) - set(ks))
    if not (ks and others):
        return _certain(asked, bool(ks))
    steps = [law.formula_for(ks)]
    # "At least one" is always one less the chance of none, as a textbook has it.
    if len(others) < len(ks) or others == [0]:
        steps = [*map(one_less, [law.formula_for(others), *ratios_of(law.chance(others))])]
    return equation([asked, *steps], law.chance(ks))


def _of_one_group(spelling: str, least: int, pool: Pool, *, exactly: bool) -> Working:
    """The addition rule, for a suit or a value that takes more than half of the hand."""
    noun = "suit" if spelling == "suit" else "value"
    alike: Counter[tuple[CountLaw, tuple[int, ...]]] = Counter()
    for cards in _GROUPS[spelling]:
        law, wanted = CountLaw(_urn(cards, pool)[0], pool.size), least - _held(cards, pool)
        if ks := tuple(k for k in law.possible if k == wanted or (k > wanted and not exactly)):
            alike[law, ks] += 1
    if not alike:
        return Working(f"No {noun} can have that many cards.", *_certain(same("P"), False))
    setting = (
        f"No two {noun}s can both have {least} of the hand's cards, so add up the chances that each"
        f" {noun} has {'exactly' if exactly else 'at least'} {least}."
    )
    terms, ways = [], 0
    for (law, ks), times in alike.items():
        factors = [same(str(times))] if times > 1 else []
        term = law.formula_for(list(ks))
        if term.text.startswith("sum of"):
            term = Step(f"[{term.text}]", rf"\left[{term.latex}\right]")
        terms.append(joined(" × ", [*factors, term], latex=r" \times "))
        ways += times * law.chance(list(ks)).favourable
    chance = Probability(ways, law.chance([]).total)
    return Working(setting, *equation([same("P"), joined(" + ", terms)], chance))


def _held(cards: int, pool: Pool) -> int:
    return (cards & pool.keep).bit_count()


def _of_waiting(wait: Until, symbol: str, number: int, pool: Pool) -> Working:
    urn, setting = _urn(wait.cards, pool)
    law, (noun, nouns) = WaitingLaw(urn, wait.wanted), nouns_for(wait.cards)
    setting += (
        f" Let X be the place of the {ordinal(law.nth)} {noun}. Each card"
        f" {'goes back' if pool.replace else 'stays out'}, so X follows the {law.name} law."
    )
    if not pool.replace and symbol in ("", "==", "!="):
        earlier = f" {law.nth - 1} must come earlier," if law.nth > 1 else ""
        setting += (
            f" Count the places that the {nouns} can take in the deck. With one at that place,"
            f"{earlier}{' and' if earlier else ''} the other {max(urn.good - law.nth, 0)} must come"
            " later."
        )
    last = pool.size if pool.replace else min(pool.size, urn.bad + law.nth)
    can_come = law.nth <= (pool.size if pool.replace and urn.good else min(urn.good, pool.size))
    if not symbol:
        if not can_come:
            raise EventError(f"The {ordinal(law.nth)} {noun} cannot come in this draw.")
        return _law(setting, law.formula(None), law.nth, last)
    asked = _asked(symbol, number)
    if symbol in ("==", "!="):
        if not (can_come and law.nth <= number <= last):
            return Working(setting, *_certain(asked, symbol == "!="))
        formula, chance = law.formula(number), law.chance(number)
        if symbol == "!=":
            formula = one_less(formula)
            chance = Probability(chance.total - chance.favourable, chance.total)
        return Working(setting, *equation([asked, formula], chance))
    # It comes by some place just when the cards up to there hold enough.
    comes = symbol in ("<", "<=")
    by = min(max(number - 1 if symbol in ("<", ">=") else number, 0), pool.size)
    count = CountLaw(urn, by)
    setting += (
        f" This asks that the number of {nouns} among the first {by} cards is"
        f" {'at least' if comes else 'below'} {law.nth}."
    )
    ks = [k for k in count.possible if (k >= law.nth) == comes]
    return Working(setting, *_sum_over(count, ks, asked))


def _can_multiply(places: list[CardAt], pool: Pool) -> bool:
    """Whether each card's chance, given the others, is one fraction."""
    return all(
        one.place != other.place
        and (pool.replace or one.cards == other.cards or not one.cards & other.cards & pool.unseen)
        for one, other in combinations(places, 2)
    )


def _one_after_another(places: list[CardAt], pool: Pool) -> Working:
    places = sorted(places, key=lambda each: each.place)
    chances = []
    for number, each in enumerate(places):
        earlier = [] if pool.replace else places[:number]
        good = (each.cards & pool.unseen).bit_count() - sum(e.cards == each.cards for e in earlier)
        chances.append((max(good, 0), pool.unseen.bit_count() - len(earlier)))
    setting = "Every place is as likely as the first to hold any one card."
    if len(places) > 1:
        setting = "Multiply the chances of the cards, each given those before it."
        setting += f" Each card {'goes back' if pool.replace else 'stays out'}."
    product = joined(" × ", [ratio(*chance) for chance in chances], latex=r" \times ")
    chance = Probability(prod(top for top, _ in chances), prod(bottom for _, bottom in chances))
    return Working(setting, *equation([same("P"), product], chance))


def work_out_given(event: Form, condition: Form, counts: Counter[Any]) -> Working:
    """From the outcomes for each pair of answers, the event's and the condition's."""
    both, met, total = counts[True, True], counts[True, True] + counts[False, True], counts.total()
    if not met:
        raise EventError(
            f"The condition {condition.text} is impossible in this draw, so there is no"
            " probability given it."
        )
    first, second = (re.sub(r"[`\s]+", " ", form.text) for form in (event, condition))
    setting = f"Let A be `{first}`, and let B be `{second}`."
    steps = [
        Step("P(A | B)", r"P(A \mid B)"),
        over(Step("P(A and B)", r"P(A \cap B)"), same("P(B)")),
    ]
    if is_readable(total):
        setting += (
            f" Of the {total:,} equally likely outcomes, {met:,} are in B and {both:,} are in both."
        )
        steps.append(over(*(Step(f"({n}/{total})", f"{n}/{total}") for n in (both, met))))
    else:
        shares = (f"{float(Probability(n, total)):.6g}" for n in (both, met))
        steps.append(over(*map(same, shares)))
    return Working(setting, *equation(steps, Probability(both, met)))
