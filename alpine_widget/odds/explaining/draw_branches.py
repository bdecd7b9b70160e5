"""What the branches stand for in the tree of a draw: of cards, balls, dice or coins."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Callable
from functools import cache
from math import inf
from typing import Any

from ...engine.cardsets import ALL_CARDS, members, of_suit
from ...errors import AlpineError, TooManyHandsError
from ...model.cards import BY_NUMBER, Card
from ...stats.distribution_views import value_label
from ...stats.unsettled import Unsettled
from ...support.checks import quoted
from ...support.wording import plural
from ..counting.pool import Pool
from ..counting.readers import (
    Among,
    CardAt,
    SuitLength,
    Until,
    classes_of,
    combined,
    different_leaves,
)
from ..counting.stock import different_draws
from ..questions.forms import Form, jointly
from ..questions.words import either, nouns_for, spelt_out
from .probability_tree import MAX_PATHS, Branching

_MAX_DEPTH = 13
_MAX_LISTED = 200_000
_FIELDS = {
    "card": "symbol",
    "suit": "suit",
    "value": "value",
    "colour": "colour",
    "color": "colour",
}


def draw_branching(pool: Pool, by: Form | str | None, conditions: list[Form]) -> Branching:
    if not pool.size:
        raise AlpineError(f"This takes no {pool.noun}, so it has no tree.")
    if isinstance(by, str):
        return _by_field(pool, by)
    if by is not None:
        return _by_lists(pool, [by.counts]) if by.counts else _by_hand_so_far(pool, by)
    if pool._replace(order_is_asked=True).different_hands <= MAX_PATHS:
        return _by_field(pool, "value" if pool.stock else "card")
    # Too many for a branch to each card, so it tells apart only the cards that the event does.
    leaves = [leaf for form in conditions for leaf in different_leaves(form.reader)]
    lists = [_cards_of(leaf) for leaf in leaves]
    if not lists or None in lists:
        raise TooManyHandsError(_too_large(pool))
    return _by_lists(pool, list(dict.fromkeys(filter(None, lists))))


def _too_large(pool: Pool) -> str:
    things = plural(pool.noun, 2)
    groups = "" if pool.stock else "by='colour', by='suit', by='value' or "
    return (
        f"This tree is too large to draw: the limit is {MAX_PATHS} paths of {_MAX_DEPTH} {things}."
        f" Group its branches, with {groups}by=count_of(value=1), or take fewer {things}."
    )


def _cards_of(leaf: Any) -> int | None:
    if isinstance(leaf, Among | CardAt | Until):
        return leaf.cards
    if isinstance(leaf, SuitLength) and leaf.suit is not None:
        return of_suit(ALL_CARDS, leaf.suit)
    return None


def _by_field(pool: Pool, name: str) -> Branching:
    if name not in (["value"] if pool.stock else _FIELDS):
        fields = "'value'" if pool.stock else "'card', 'suit', 'value', 'colour'"
        raise AlpineError(f"by takes {fields} or a statistic, not {quoted(name)}.")
    if stock := pool.stock:
        values = stock.values_of(pool.unseen)
        return _by_classes(pool, [(value_label(v), stock.cards_for([v])) for v in values])
    classes: dict[str, int] = defaultdict(int)
    for number in members(pool.unseen):
        classes[_label_of(BY_NUMBER[number], _FIELDS[name])] |= 1 << number
    return _by_classes(pool, list(classes.items()))


def _label_of(card: Card, field: str) -> str:
    return {"suit": card.symbol[-1], "value": card.symbol[:-1]}.get(field) or getattr(card, field)


def _by_lists(pool: Pool, lists: list[int]) -> Branching:
    stock = pool.stock
    nouns = {c: either(stock.values_of(c)) if stock else nouns_for(c)[0] for c in lists}
    uses = Counter(nouns.values())
    nouns = {c: noun if stock or uses[noun] == 1 else spelt_out(c) for c, noun in nouns.items()}

    def label(cards: int) -> str:
        if stock and cards.bit_count() == 1:
            return either(stock.values_of(cards))
        inside = [noun for listed, noun in nouns.items() if cards & listed]
        return " and ".join(inside) or (f"not {nouns[lists[0]]}" if len(lists) == 1 else "other")

    return _by_classes(pool, [(label(cards), cards) for cards in classes_of(pool.unseen, lists)])


def _by_classes(pool: Pool, classes: list[tuple[str, int]]) -> Branching:
    sizes = [pool.number_of(cards) for _, cards in classes]
    if pool.size > _MAX_DEPTH or different_draws(sizes, pool.size, True, pool.replace) > MAX_PATHS:
        raise TooManyHandsError(_too_large(pool))
    drawn_for = pool.stock.values_of if pool.stock else members
    class_of = {
        each: which for which, (_, cards) in enumerate(classes) for each in drawn_for(cards)
    }

    def step(place: int) -> Form:
        def measure(hand: Any) -> int:
            return class_of[hand.drawn[place - 1]]

        hits = [CardAt(cards, place) for _, cards in classes]
        return Form(
            "", measure, combined(lambda *found: found.index(True), *hits), last_place=place
        )

    return _card_by_card(pool, step, lambda which: classes[which][0])


def _by_hand_so_far(pool: Pool, form: Form) -> Branching:
    if pool.size > _MAX_DEPTH or pool._replace(order_is_asked=True).different_hands > _MAX_LISTED:
        raise TooManyHandsError(_too_large(pool))

    def step(place: int) -> Form:
        @cache
        def of_start(start: Any) -> Any:
            answer = form.measure(start) if place >= form.last_place else "?"
            if isinstance(answer, Unsettled):
                return inf if answer.high == inf and answer.low > -inf else "?"
            return answer

        def measure(hand: Any) -> Any:
            return of_start(hand.first(place))

        return Form("", measure, last_place=place)

    note = f". Each box holds {form.text} of the {plural(pool.noun, 2)} so far."
    return _card_by_card(pool, step, value_label, note)


def _card_by_card(
    pool: Pool, step: Callable[[int], Form], label: Callable[[Any], str], note: str = ""
) -> Branching:
    """`step` says which branch is taken at a place."""

    def cards_left(depth: int) -> int:
        return pool.number_of(pool.unseen) - (0 if pool.replace else depth)

    path = jointly(tuple(map(step, range(1, pool.size + 1))))
    return Branching(path, label, cards_left, note, _too_large(pool))
