"""How to calculate the chance of a draw by hand, from the law that fits its question."""

from __future__ import annotations

from collections import Counter
from itertools import combinations
from math import perm, prod
from typing import Any

from ...engine.cardsets import ALL_CARDS, of_suit, of_value
from ...errors import EventError
from ...stats.numbers import Probability
from ...support.wording import counted, ordinal, plural
from ..counting.pool import Pool
from ..counting.readers import CardAt, Until
from ..questions.forms import MIRRORED, OPERATORS, Form
from ..questions.words import nouns_for, nouns_for_values
from .laws import (
    CountLaw,
    Split,
    Step,
    WaitingLaw,
    Working,
    equation,
    joined,
    one_less,
    ratio,
    ratios_of,
    same,
)

_SIGNS = {"<": "<", "<=": r"\le", "==": "=", "!=": r"\ne", ">=": r"\ge", ">": ">"}
_HANDS = "hand's cards"
_ALL_DIFFERENT = {("==", 1), ("<=", 1), ("<", 2)}
_SOME_ALIKE = {("!=", 1), (">", 1), (">=", 2)}


def work_out(form: Form, pool: Pool) -> Working:
    places = [_place_asked(part, pool) for part in (form.parts if form.symbol == "&" else [form])]
    if all(isinstance(each, CardAt) for each in places) and _can_multiply(places, pool):
        return _one_after_another(places, pool)
    statistic, symbol, number = _as_comparison(form)
    if statistic.counts is not None:
        return _of_count(statistic.counts, symbol, number, pool)
    if isinstance(statistic.reader, Until):
        return _of_waiting(statistic.reader, symbol, number, pool)
    is_set = statistic.asked is not None and statistic.asked.sort == "set"
    if (is_set or statistic.spelling == "suit") and symbol in ("==", ">=", ">"):
        least = number + 1 if symbol == ">" else number
        if 2 * least > pool.keep.bit_count() + pool.size:
            return _of_one_group("value" if is_set else "suit", least, pool, exactly=symbol == "==")
    are_alike = len(set(filter(None, pool.numbers))) == 1 and pool.size and not pool.keep
    if is_set and are_alike and (symbol, number) in _ALL_DIFFERENT | _SOME_ALIKE:
        return _of_birthdays(pool, all_differ=(symbol, number) in _ALL_DIFFERENT)
    raise EventError(
        f"working() cannot show the steps for {form.text}, though probability() or distribution()"
        " can count it. working() takes a count_of or a draws_until, alone or compared with a whole"
        " number, as in count_of(suit='H') >= 2. It also takes a longest_suit or a largest_set of"
        " more than half the hand, largest_set >= 2, card_is or value_at events joined by &, if"
        " their sorts are the same or share nothing, can_finish, and any event with given=. For"
        " at least one out, write count_of(draw.outs(event)) >= 1."
    )


def _place_asked(form: Form, pool: Pool) -> Any:
    """The form's reader, where `~card_is` asks for any of the other cards."""
    if form.symbol == "~" and isinstance(inner := form.parts[0].reader, CardAt):
        return CardAt(pool.unseen & ~inner.cards, inner.place)
    return form.reader


def _as_comparison(form: Form) -> tuple[Form, str, int]:
    """The statistic, and its comparison with a whole number if there is one."""
    if form.symbol in MIRRORED:
        left, right = form.parts
        if type(right.reader) is int:
            return left, form.symbol, right.reader
        if type(left.reader) is int:
            return right, MIRRORED[form.symbol], left.reader
    return form, "", 0


def _nouns(cards: int, pool: Pool) -> tuple[str, str]:
    stock = pool.stock
    return nouns_for_values(stock.values_of(cards), stock.noun) if stock else nouns_for(cards)


def _split(cards: int, pool: Pool) -> tuple[Split, str]:
    good, every = pool.number_of(cards), pool.number_of(pool.unseen)
    split, (noun, nouns) = Split(good, every - good, pool.replace), _nouns(cards, pool)
    if pool.stock and pool.replace:
        return split, f"The chance of one {noun} is {good}/{every} every time."
    things = "balls" if pool.stock else "unseen cards"
    return (
        split,
        f"Among the {every} {things}, the {nouns} number {good} and the others {split.bad}.",
    )


def _independence(pool: Pool) -> str:
    if pool.noun in ("die", "coin"):
        return f"The {plural(pool.noun, 2)} are independent"
    return f"Each {pool.noun} {'goes back' if pool.replace else 'stays out'}"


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
    split, setting = _split(cards, pool)
    law, kept = CountLaw(split, pool.size), _held(cards, pool)
    drawn = (
        f"among {counted(pool.size, pool.noun)}" if pool.stock else f"in your draw of {pool.size}"
    )
    setting += f" Let X be the number of {_nouns(cards, pool)[1]} {drawn}."
    if pool.replace:
        setting += f" {_independence(pool)}, so X follows the {law.name} law."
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


def _of_one_group(noun: str, least: int, pool: Pool, *, exactly: bool) -> Working:
    """The addition rule, for a suit or a value that takes more than half of the hand."""
    suits, things = [of_suit(ALL_CARDS, suit) for suit in range(4)], plural(pool.noun, 2)
    every = pool.keep | pool.unseen
    alike: Counter[tuple[CountLaw, tuple[int, ...]]] = Counter()
    for cards in suits if noun == "suit" else (of_value(every, value) for value in pool.values):
        law, wanted = CountLaw(_split(cards, pool)[0], pool.size), least - _held(cards, pool)
        if ks := tuple(k for k in law.possible if k == wanted or (k > wanted and not exactly)):
            alike[law, ks] += 1
    if not alike:
        return Working(f"No {noun} can have that many {things}.", *_certain(same("P"), False))
    setting = (
        f"No two {noun}s can both have {least} of the {things if pool.stock else _HANDS}, so add up"
        f" the chances that each {noun} has {'exactly' if exactly else 'at least'} {least}."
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


def _of_birthdays(pool: Pool, *, all_differ: bool) -> Working:
    every, copies, size = pool.number_of(pool.unseen), max(pool.numbers), pool.size
    setting = (
        f"For all the values to differ, each {pool.noun} must miss the values before it."
        f" {_independence(pool)}."
    )
    factors = [
        ratio(max(every - copies * place, 0), every if pool.replace else every - place)
        for place in range(size)
    ]
    if size > 5:
        factors[3:-1] = [Step("…", r"\cdots")]
    product = joined(" × ", factors, latex=r" \times ")
    total = every**size if pool.replace else perm(every, size)
    ways = perm(every // copies, size) * copies**size
    chance = Probability(ways if all_differ else total - ways, total)
    return Working(
        setting, *equation([same("P"), product if all_differ else one_less(product)], chance)
    )


def _held(cards: int, pool: Pool) -> int:
    return (cards & pool.keep).bit_count()


def _of_waiting(wait: Until, symbol: str, number: int, pool: Pool) -> Working:
    split, setting = _split(wait.cards, pool)
    law, (noun, nouns) = WaitingLaw(split, wait.wanted), _nouns(wait.cards, pool)
    setting += (
        f" Let X be the place of the {ordinal(law.nth)} {noun}."
        f" {_independence(pool)}, so X follows the {law.name} law."
    )
    if not pool.replace and symbol in ("", "==", "!="):
        whole = "a row of all the balls" if pool.stock else "the deck"
        earlier = f" {law.nth - 1} must come earlier," if law.nth > 1 else ""
        setting += (
            f" Count the places that the {nouns} can take in {whole}. With one at that place,"
            f"{earlier}{' and' if earlier else ''} the other {max(split.good - law.nth, 0)} must"
            " come later."
        )
    last = pool.size if pool.replace else min(pool.size, split.bad + law.nth)
    can_come = law.nth <= (pool.size if pool.replace and split.good else min(split.good, pool.size))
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
    count = CountLaw(split, by)
    setting += (
        f" This asks that the number of {nouns} among the first {by} {plural(pool.noun, 2)} is"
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
        good = pool.number_of(each.cards) - sum(e.cards == each.cards for e in earlier)
        chances.append((max(good, 0), pool.number_of(pool.unseen) - len(earlier)))
    setting = f"Every place is as likely as the first to hold any one {pool.noun}."
    if len(places) > 1:
        setting = f"Multiply the chances of the {plural(pool.noun, 2)}, each given those before it."
        setting += f" {_independence(pool)}."
    product = joined(" × ", [ratio(*chance) for chance in chances], latex=r" \times ")
    chance = Probability(prod(top for top, _ in chances), prod(bottom for _, bottom in chances))
    return Working(setting, *equation([same("P"), product], chance))
