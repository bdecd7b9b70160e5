"""`ProbabilityTree`: an experiment as branches, and what the branches of a draw stand for."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from itertools import count
from math import comb, inf
from typing import Any, NamedTuple

from ...engine.cardsets import ALL_CARDS, members, of_suit
from ...errors import AlpineError, TooManyHandsError
from ...model.cards import BY_NUMBER, Card
from ...pictures.tree import Branch, diagram_html, tree_text
from ...stats.distribution_views import in_order, value_label
from ...stats.numbers import Probability, plainest_roundings
from ...stats.unsettled import Unsettled
from ...support.checks import quoted
from ..counting.pool import Dealt, Pool
from ..counting.readers import (
    Among,
    CardAt,
    SuitLength,
    Until,
    classes_of,
    combined,
    different_leaves,
)
from ..questions.card_questions import nouns_for, spelt_out
from ..questions.expressions import HandFunction, as_statistic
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
_TOO_LARGE = (
    f"This tree is too large to draw: the limit is {MAX_PATHS} paths of {_MAX_DEPTH} cards. Group"
    " its branches, with by='colour', by='suit', by='value' or by=count_of(value=1), or draw fewer"
    " cards from a smaller deck."
)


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
    _forks: list[Branch]
    _title: str
    _note: str

    def __repr__(self) -> str:
        return "\n".join([self._title, tree_text(self._forks), self._note]).strip()

    def _repr_html_(self) -> str:
        return diagram_html(self._title, self._forks, self._note)


class Branching(NamedTuple):
    """What the branches of a tree stand for."""

    path: Form  # Its answer is a tuple, of the branch that an outcome takes at each stage.
    label: Callable[[Any], str] = value_label
    choices: Callable[[int], int] = lambda _: 1  # At a depth, what a chance is written out of.
    note: str = ""
    too_large: str = f"This tree is too large to draw: the limit is {MAX_PATHS} paths."


def probability_tree(
    counts: Counter[Any], branching: Branching, event: Form | None, title: str
) -> ProbabilityTree:
    """From the number of outcomes for each pair of a path and whether the event holds."""
    counts = _with_roundings_merged(counts)
    if len({path for path, _ in counts}) > MAX_PATHS:
        raise TooManyHandsError(branching.too_large)
    total, label_of = counts.total(), _distinct_labels([path for path, _ in counts], branching)
    paths: dict[tuple[str, ...], Probability] = {}

    def branches(rows: Counter[Any], labels: tuple[str, ...]) -> list[Branch]:
        depth, groups = len(labels), defaultdict[Any, Counter[Any]](Counter)
        for (path, holds), ways in rows.items():
            if len(path) > depth:
                groups[path[depth]][path, holds] = ways
        found = []
        for key in in_order(groups):
            label, ways = label_of[depth, key], groups[key].total()
            chance = _out_of(Probability(ways, rows.total()), branching.choices(depth))
            children = branches(groups[key], (*labels, label))
            branch = Branch("draw", label, children=children, is_open=True, chance=chance)
            if not children:
                paths[(*labels, label)] = Probability(ways, total)
                marked = _in_event(groups[key])
                branch.figure, branch.share = f"{ways}/{total}", marked / ways
                branch.note = "✓" if marked == ways else f"({marked}/{total} ✓)" if marked else ""
            found.append(branch)
        return found

    chance = Probability(_in_event(counts), total) if event else None
    note = f"On the marked paths, {event.text} holds: {chance}" if event else ""
    return ProbabilityTree(paths, chance, branches(counts, ()), title + branching.note, note)


def _with_roundings_merged(counts: Counter[Any]) -> Counter[Any]:
    """0.3 and 0.30000000000000004 are one branch."""
    plainest = plainest_roundings(key for path, _ in counts for key in path)
    merged: Counter[Any] = Counter()
    for (path, holds), ways in counts.items():
        merged[tuple(plainest.get(key, key) for key in path), holds] += ways
    return merged


def _distinct_labels(paths: list[Any], branching: Branching) -> dict[tuple[int, Any], str]:
    """For each depth and branch. A path is known by its labels, so a repeated one gets a number."""
    labels: dict[tuple[int, Any], str] = {}
    for depth in range(max(map(len, paths))):
        taken = set()
        for key in in_order({path[depth] for path in paths if len(path) > depth}):
            label = plain = branching.label(key)
            numbers = count(2)
            while label in taken:
                label = f"{plain} ({next(numbers)})"
            taken.add(label)
            labels[depth, key] = label
    return labels


def _in_event(rows: Counter[Any]) -> int:
    return sum(ways for (_, holds), ways in rows.items() if holds)


def _out_of(chance: Probability, choices: int) -> str:
    """As so many of the choices, such as the cards left, where it is that."""
    chosen = chance * choices
    if choices > 1 and chosen.denominator == 1:
        return f"{chosen}/{choices}"
    return f"{chance.numerator}/{chance.denominator}"


# The branches of a draw


def card_branching(pool: Pool, by: HandFunction | str | None, conditions: list[Form]) -> Branching:
    if not pool.size:
        raise AlpineError("This draw takes no card, so it has no tree.")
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
        raise TooManyHandsError(_TOO_LARGE)
    return _by_lists(pool, list(dict.fromkeys(filter(None, lists))))


def _cards_of(leaf: Any) -> int | None:
    if isinstance(leaf, Among | CardAt | Until):
        return leaf.cards
    if isinstance(leaf, SuitLength) and leaf.suit is not None:
        return of_suit(ALL_CARDS, leaf.suit)
    return None


def _by_field(pool: Pool, name: str) -> Branching:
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


def _by_lists(pool: Pool, lists: list[int]) -> Branching:
    uses = Counter(nouns_for(cards)[0] for cards in lists)
    nouns = {
        cards: noun if uses[noun := nouns_for(cards)[0]] == 1 else spelt_out(cards)
        for cards in lists
    }

    def label(cards: int) -> str:
        inside = [noun for listed, noun in nouns.items() if cards & listed]
        return " and ".join(inside) or (f"not {nouns[lists[0]]}" if len(lists) == 1 else "other")

    return _by_classes(pool, [(label(cards), cards) for cards in classes_of(pool.unseen, lists)])


def _by_classes(pool: Pool, classes: list[tuple[str, int]]) -> Branching:
    if pool.size > _MAX_DEPTH or _paths(pool, [c.bit_count() for _, c in classes]) > MAX_PATHS:
        raise TooManyHandsError(_TOO_LARGE)
    class_of = {card: which for which, (_, cards) in enumerate(classes) for card in members(cards)}

    def step(place: int) -> Form:
        def measure(hand: Any) -> int:
            return class_of[hand.drawn[place - 1]]

        hits = [CardAt(cards, place) for _, cards in classes]
        return Form(
            "", measure, combined(lambda *found: found.index(True), *hits), last_place=place
        )

    return _card_by_card(pool, step, lambda which: classes[which][0])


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


def _by_hand_so_far(pool: Pool, form: Form) -> Branching:
    if pool.size > _MAX_DEPTH or pool._replace(order_is_asked=True).total > _MAX_LISTED:
        raise TooManyHandsError(_TOO_LARGE)

    def step(place: int) -> Form:
        @cache
        def of_start(start: Dealt) -> Any:
            answer = form.measure(start) if place >= form.last_place else "?"
            if isinstance(answer, Unsettled):
                return inf if answer.high == inf and answer.low > -inf else "?"
            return answer

        def measure(hand: Any) -> Any:
            return of_start(Dealt(hand.kept, hand.drawn[:place], is_ordered=True))

        return Form("", measure, last_place=place)

    note = f". Each box holds {form.text} of the cards so far."
    return _card_by_card(pool, step, value_label, note)


def _card_by_card(
    pool: Pool, step: Callable[[int], Form], label: Callable[[Any], str], note: str = ""
) -> Branching:
    """`step` says which branch is taken at a place."""

    def cards_left(depth: int) -> int:
        return pool.unseen.bit_count() - (0 if pool.replace else depth)

    path = jointly(tuple(map(step, range(1, pool.size + 1))))
    return Branching(path, label, cards_left, note, _TOO_LARGE)
