"""`ProbabilityTree`: a draw as branches, one card after another."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from html import escape
from math import comb
from typing import Any, NamedTuple

from ...engine.cardsets import ALL_CARDS, members, of_suit
from ...errors import AlpineError, TooManyHandsError
from ...model.cards import BY_NUMBER, Card
from ...pictures.tree import Fork, branches_html, branches_text
from ...stats.distribution import in_order
from ...stats.distribution_views import value_label
from ...stats.numbers import Probability
from ...support.checks import quoted
from ..counting.readers import (
    Among,
    CardAt,
    SuitLength,
    Until,
    classes_of,
    combined,
    different_leaves,
)
from ..dealt import Dealt
from ..experiments.asking import exact_counts
from ..experiments.listing import Pool
from ..questions.choosing import nouns_for
from ..questions.expressions import HandFunction, Statistic, as_event, as_statistic
from ..questions.forms import Form, jointly

MAX_PATHS = 256
_MAX_DEPTH = 13
_MAX_LISTED = 200_000
_FIELDS = {
    "card": "symbol",
    "suit": "suit",
    "value": "value",
    "colour": "colour",
    "color": "colour",
}
_NO_EVENT = Form("", lambda _: False, False)


@dataclass(frozen=True, repr=False)
class ProbabilityTree:
    """What `draw.tree()` gives. A notebook draws it, and elsewhere it prints as text.

    paths: for each path, as a tuple of its labels, its probability.
    probability: of the event whose paths are marked, or None.

    >>> from alpine_widget import Draw, count_of
    >>> Draw(count=2).tree(count_of(value=1) == 1)
    Draw 2 of 52 unseen
    ├─ 4/52 ace
    │  ├─ 3/51 ace: 12/2652
    │  └─ 48/51 not ace: 192/2652 ✓
    └─ 48/52 not ace
       ├─ 4/51 ace: 192/2652 ✓
       └─ 47/51 not ace: 2256/2652
    On the marked paths, count_of(value=1) == 1 holds: 384/2652 ≈ 14.48%
    """

    paths: dict[tuple[str, ...], Probability]
    probability: Probability | None
    _forks: list[Fork]
    _title: str
    _note: str

    def __repr__(self) -> str:
        return "\n".join([self._title, branches_text(self._forks), self._note]).strip()

    def _repr_html_(self) -> str:
        return (
            '<div class="tex2jax_ignore mathjax_ignore">'
            f'<div style="font-weight:600;margin:.3em 0">{escape(self._title)}</div>'
            f"{branches_html(self._forks)}<div>{escape(self._note)}</div></div>"
        )


class _Grouping(NamedTuple):
    step: Callable[[int], Form]  # Which branch is taken at a place.
    label: Callable[[Any], str]
    note: str = ""


def probability_tree(
    pool: Pool,
    event: HandFunction | None,
    by: HandFunction | str | None,
    given: HandFunction | None,
    description: str,
) -> ProbabilityTree:
    if isinstance(event, Statistic | str) and by is None:
        event, by = None, event
    if not pool.size:
        raise AlpineError("This draw takes no card, so it has no tree.")
    asked = _NO_EVENT if event is None else as_event(event)._form
    conditions = [as_event(each)._form for each in (event, given) if each is not None]
    grouping = _grouping(pool, by, conditions)
    steps = [grouping.step(place) for place in range(1, pool.size + 1)]
    counts = exact_counts(jointly((*steps, asked)), pool, given)
    if len({row[:-1] for row in counts}) > MAX_PATHS:
        raise _too_large()

    total = counts.total()
    paths: dict[tuple[str, ...], Probability] = {}

    def forks(rows: Counter[Any], labels: tuple[str, ...]) -> list[Fork]:
        depth, groups = len(labels), defaultdict[Any, Counter[Any]](Counter)
        for row, ways in rows.items():
            groups[row[depth]][row] = ways
        left = pool.unseen.bit_count() - (0 if pool.replace else depth)
        found = []
        for key in in_order(groups):
            label, ways = grouping.label(key), groups[key].total()
            fork = Fork(label, _out_of(Probability(ways, rows.total()), left))
            if depth + 1 < pool.size:
                fork.children = forks(groups[key], (*labels, label))
            else:
                paths[(*labels, label)] = Probability(ways, total)
                fork.result = f"{ways}/{total}"
                in_event = sum(count for row, count in groups[key].items() if row[-1])
                fork.is_marked = in_event == ways
                fork.part = f"{in_event}/{total}" if 0 < in_event < ways else ""
            found.append(fork)
        return found

    root = forks(counts, ())
    chance = Probability(sum(ways for row, ways in counts.items() if row[-1]), total)
    note = "" if event is None else f"On the marked paths, {asked.text} holds: {chance}"
    title = description + ("" if given is None else f", given {as_event(given)}") + grouping.note
    return ProbabilityTree(paths, None if event is None else chance, root, title, note)


def _out_of(chance: Probability, cards: int) -> str:
    """As so many of the cards left, where it is that."""
    chosen = chance * cards
    return (
        f"{chosen}/{cards}"
        if chosen.denominator == 1
        else "/".join(map(str, chance.as_integer_ratio()))
    )


def _grouping(pool: Pool, by: HandFunction | str | None, conditions: list[Form]) -> _Grouping:
    if isinstance(by, str):
        return _by_field(pool, by)
    if by is not None:
        form = as_statistic(by)._form
        return _by_lists(pool, [form.counts]) if form.counts else _by_hand_so_far(pool, form)
    if pool._replace(order_is_asked=True).total <= MAX_PATHS:
        return _by_field(pool, "card")
    # Too many for a branch to each card, so it tells apart only the cards that the event does.
    leaves = [leaf for form in conditions for leaf in different_leaves(form.reader)]
    lists = [_cards_of(leaf) for leaf in leaves]
    if not lists or None in lists:
        raise _too_large()
    return _by_lists(pool, list(dict.fromkeys(filter(None, lists))))


def _cards_of(leaf: Any) -> int | None:
    if isinstance(leaf, Among | CardAt | Until):
        return leaf.cards
    if isinstance(leaf, SuitLength) and leaf.suit is not None:
        return of_suit(ALL_CARDS, leaf.suit)
    return None


def _by_field(pool: Pool, name: str) -> _Grouping:
    if name not in _FIELDS:
        raise AlpineError(
            f"by takes 'card', 'suit', 'value', 'colour' or a statistic, not {quoted(name)}."
        )
    classes: dict[str, int] = defaultdict(int)
    for number in members(pool.unseen):
        classes[_label_of(BY_NUMBER[number], _FIELDS[name])] |= 1 << number
    return _by_classes(pool, list(classes.items()))


def _label_of(card: Card, field: str) -> str:
    return {"suit": card.symbol[-1], "value": card.symbol[:-1]}.get(field) or getattr(card, field)


def _by_lists(pool: Pool, lists: list[int]) -> _Grouping:
    nouns = {cards: nouns_for(cards)[0] for cards in lists}

    def label(cards: int) -> str:
        inside = [noun for listed, noun in nouns.items() if cards & listed]
        return " and ".join(inside) or (f"not {nouns[lists[0]]}" if len(lists) == 1 else "other")

    return _by_classes(pool, [(label(cards), cards) for cards in classes_of(pool.unseen, lists)])


def _by_classes(pool: Pool, classes: list[tuple[str, int]]) -> _Grouping:
    if pool.size > _MAX_DEPTH or _paths(pool, [c.bit_count() for _, c in classes]) > MAX_PATHS:
        raise _too_large()
    class_of = {card: which for which, (_, cards) in enumerate(classes) for card in members(cards)}

    def step(place: int) -> Form:
        def measure(hand: Any) -> int:
            return class_of[hand.drawn[place - 1]]

        hits = [CardAt(cards, place) for _, cards in classes]
        return Form(
            "", measure, combined(lambda *found: found.index(True), *hits), last_place=place
        )

    return _Grouping(step, lambda which: classes[which][0])


def _paths(pool: Pool, sizes: list[int]) -> int:
    """How many sequences of classes there are."""
    if pool.replace:
        return int(len(sizes) ** pool.size)
    by_length = [1] + [0] * pool.size
    for size in sizes:
        by_length = [
            sum(by_length[n - more] * comb(n, more) for more in range(min(size, n) + 1))
            for n in range(pool.size + 1)
        ]
    return by_length[-1]


def _by_hand_so_far(pool: Pool, form: Form) -> _Grouping:
    if pool.size > _MAX_DEPTH or pool._replace(order_is_asked=True).total > _MAX_LISTED:
        raise _too_large()

    def step(place: int) -> Form:
        @cache
        def of_start(start: Dealt) -> Any:
            return form.measure(start) if place >= form.last_place else "?"

        def measure(hand: Any) -> Any:
            return of_start(Dealt(hand.kept, hand.drawn[:place], is_ordered=True))

        return Form("", measure, last_place=place)

    return _Grouping(step, value_label, f". Each box holds {form.text} of the cards so far.")


def _too_large() -> TooManyHandsError:
    return TooManyHandsError(
        f"This tree is too large to draw: the limit is {MAX_PATHS} paths of {_MAX_DEPTH} cards."
        " Group its branches, with by='colour', by='suit', by='value' or by=count_of(value=1), or"
        " draw fewer cards from a smaller deck."
    )
