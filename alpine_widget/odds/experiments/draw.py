"""`Draw`: keep these cards, and draw some of the unseen."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import Any, SupportsIndex

from ...engine.cardsets import ALL_CARDS, DECK_SIZE, members
from ...errors import AlpineError, EventError
from ...model.cards import Cards, CardsLike, bits_of, cards_from
from ...model.rules import Rules, checked_rules
from ...pictures.cards import cards_html
from ...stats.numbers import Probability
from ...support.checks import MAX_SEED, checked_seed, quoted, whole_number
from ...support.wording import counted
from ..counting.pool import MAX_DRAWN, Dealt, Hand, Pool
from ..counting.stock import Below
from ..explaining.laws import Working
from ..explaining.outs import work_out_finish
from ..questions.drawn_cards import as_cards
from ..questions.expressions import HandFunction, require_for_cards
from ..questions.finish import count_finishes, outs_of, require_few_hands
from ..questions.forms import Form
from .hands import Hands, find_examples
from .pooled import Pooled

MAX_EXAMPLES = 100


class Draw(Pooled[Hands]):
    """The experiment: keep some cards, and draw `count` more from those not kept and not `seen`.

    Every question is about the whole hand that results, kept cards included. Wherever an event or
    a statistic is asked for, a function of a hand will do. It may go by the order of the cards only
    if the draw is ordered.

    ordered: whether a hand keeps the order of its draws. Otherwise it is sorted.
    replace: whether each card goes back before the next is drawn.
    unseen: the only cards that may be drawn, for a small deck of your own.

    Its outcomes are hands, and a sample of them is `Hands`. In its tree, `by` is 'card', 'suit',
    'value', 'colour', a `count_of`, or any other statistic of the cards so far. By default a branch
    is a card or, if that gives too many paths, a sort of card that the event counts.

    >>> from alpine_widget import longest_run, total_value
    >>> Draw(keep="3C 4D", count=3, seen="AS 2D").probability(longest_run >= 4)
    1522/17296 ≈ 8.80%
    >>> Draw(count=2, unseen="AS 2S 3S 4S 5S 6S", replace=True).probability(total_value == 7)
    6/36 ≈ 16.67%
    """

    _kind, _noun, _verb = "draw", "hand", "deal"
    _way_to_list = (
        "Use a small deck, like unseen='AS 2S 3H 4H', or see a few with sample() or"
        " examples(event)."
    )
    _names_unseen = False  # Whether it shows the cards that are in its deck, or those that are out.

    def __init__(
        self,
        keep: CardsLike = (),
        count: SupportsIndex | None = None,
        seen: CardsLike = (),
        *,
        ordered: bool = False,
        replace: bool = False,
        unseen: CardsLike | None = None,
    ) -> None:
        for name, switch in {"ordered": ordered, "replace": replace}.items():
            if not isinstance(switch, bool):
                raise AlpineError(f"{name} must be True or False, not {quoted(switch)}.")
        if isinstance(keep, int):
            raise AlpineError(f"The first argument is the cards kept. Write Draw(count={keep}).")
        kept = bits_of(Cards(keep))
        gone = kept | bits_of(Cards(seen))
        deck = ALL_CARDS & ~gone if unseen is None else bits_of(Cards(unseen))
        if deck & gone:
            raise AlpineError(
                f"{cards_from(deck & gone).symbols} cannot be unseen and also kept or seen."
                " List only the cards that may be drawn as unseen."
            )
        most = MAX_DRAWN if replace and deck else deck.bit_count()
        setting = "replacement" if most == MAX_DRAWN else f"{most} cards unseen"
        size = whole_number(count, f"With {setting}, count", 0, most)
        self._pool = Pool(kept, deck, size, ordered, replace)
        self._names_unseen = unseen is not None

    @property
    def keep(self) -> Cards:
        """The cards that are in every hand."""
        return cards_from(self._pool.keep)

    @property
    def unseen(self) -> Cards:
        """The cards that may be drawn."""
        return cards_from(self._pool.unseen)

    @property
    def seen(self) -> Cards:
        """The cards that are out of play."""
        return cards_from(ALL_CARDS & ~self._pool.keep & ~self._pool.unseen)

    # What only a draw answers

    def outs(self, event: HandFunction) -> Cards:
        """The unseen cards that would each make an event true, if it is not true of those kept.

        One more card can spoil a finish, so `can_finish` has outs even if it is true of those.
        """
        form, pool = self._required_event(event), self._pool
        if form.last_place:
            raise AlpineError(
                "An out is one card, in any place, so the event cannot ask for order."
            )

        if self.count and form.finish_above is not None:
            return cards_from(outs_of(form.finish_above, pool))

        def holds(*cards: int) -> bool:
            hand: Hand = pool.keep + sum(1 << card for card in cards)
            return bool(form.measure(Dealt(pool.keep, cards, True) if pool.ordered else hand))

        needs_a_card = self.count and (form.asks_for_a_finish or not holds())
        cards = members(pool.unseen) if needs_a_card else []
        return cards_from(sum(1 << card for card in cards if holds(card)))

    def examples(
        self, event: HandFunction, n: SupportsIndex = 5, seed: SupportsIndex | None = None
    ) -> Hands:
        """Random hands from among those in which an event holds.

        A built-in event may be as rare as you like, unless it involves order or replacement.
        """
        n, form = whole_number(n, "n", 1, MAX_EXAMPLES), self._required_event(event)
        fitted = self._fitted_to(form)
        hands = find_examples(form, fitted._pool, checked_seed(seed))
        return self._as_sample(map(fitted._shown, islice(hands, n)))

    # What it supplies as an experiment

    @property
    def _description(self) -> str:
        kept = f"keep {counted(len(self.keep), 'card')}, " if self.keep else ""
        return f"{kept}draw {self.count} of {len(self.unseen)} unseen{self._ways_of_drawing}"

    @property
    def _itself(self) -> Form:
        raise EventError(
            "Give a statistic or an event, as in distribution(longest_route) or"
            " probability(longest_run >= 3)."
        )

    def _asked(self, form: Form) -> Form:
        require_for_cards(form)
        return form

    def _random_outcome(self, below: Below) -> Hand:
        return next(self._random_outcomes(below(MAX_SEED)))

    def _every_outcome(self) -> Iterator[tuple[Hand, int]]:
        return self._pool.every_hand()

    def _random_outcomes(self, seed: int) -> Iterator[Hand]:
        return self._pool.random_hands(seed)

    def _quick_count(self, form: Form) -> Counter[Any] | None:
        pool = self._pool
        if form.asks_for_a_finish:
            require_few_hands(pool)
        if form.finish_above is not None and pool.size and not (pool.has_order or pool.replace):
            return count_finishes(form.finish_above, pool)
        return super()._quick_count(form)

    def _work_out(self, form: Form, condition: Form | None) -> Working:
        if condition or form.finish_above is None:
            return super()._work_out(form, condition)
        ways = self._exact_counts(form)[True]
        return work_out_finish(form.finish_above, self._pool, Probability(ways, self.total))

    def _shown(self, outcome: Hand) -> Cards:
        return as_cards(outcome, in_order=self._pool.has_order)

    def _as_sample(self, shown: Iterable[Cards]) -> Hands:
        hands = Hands(shown)
        hands._keep = self._pool.keep
        return hands

    def __repr__(self) -> str:
        keep = f"keep='{self.keep}', " if self.keep else ""
        seen = f", seen='{self.seen}'" if self.seen else ""
        deck = f", unseen='{self.unseen}'" if self._names_unseen else seen
        how = "".join(f", {name}=True" for name in ("ordered", "replace") if getattr(self, name))
        return f"Draw({keep}count={self.count}{deck}{how})"

    def _repr_html_(self) -> str:
        cards = [*map(str, self.keep), *[None] * self.count][:DECK_SIZE]
        picture = cards_html(cards, repr(self)) if cards else ""
        if self._names_unseen and self.unseen:
            picture += cards_html([*map(str, self.unseen)], str(self.unseen), caption="The deck")
        return f"<div>{self._headline}</div>{picture}"


def draw_from(keep: int, unseen: int, count: int) -> Draw:
    """From the engine's card sets."""
    draw = object.__new__(Draw)
    draw._pool = Pool(keep, unseen, count)
    return draw


def opening_hand(rules: Rules | None = None) -> Draw:
    """The `Draw` of a game's first hand.

    >>> opening_hand(), opening_hand().total
    (Draw(count=10), 15820024220)
    """
    return Draw(count=checked_rules(rules).hand_size)
