"""`Draw`: keep these cards, and draw some of the unseen."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator
from decimal import Decimal
from itertools import islice
from typing import TYPE_CHECKING, Any, SupportsIndex

from ...engine.cardsets import ALL_CARDS, DECK_SIZE, members
from ...errors import AlpineError
from ...model.cards import Cards, CardsLike, bits_of, cards_from
from ...model.rules import Rules, checked_rules
from ...pictures.cards import cards_html
from ...stats.distribution import Distribution, with_trials
from ...stats.estimate import Estimate, checked_level
from ...stats.numbers import Probability, is_readable
from ...stats.side_by_side import SideBySide
from ...stats.trials import Trials, counts_of
from ...support.checks import checked_seed, quoted, whole_number
from ...support.wording import capitalised, counted
from ..dealt import Dealt, Hand
from ..explaining.probability_tree import ProbabilityTree, probability_tree
from ..explaining.sample_space import SampleSpace, sample_space
from ..explaining.working import Working, work_out
from ..questions.expressions import HandFunction, as_event, as_statistic, combined_form
from ..questions.forms import Form
from .asking import distribution_of, exact_counts, names_of, pool_for, random_answers
from .examples import find_examples
from .hands import Hands, hands_from
from .listing import MAX_DRAWN, Pool, watched

if TYPE_CHECKING:
    from ...widget.live.live_dealer import LiveDealer

MAX_TRIALS = 10_000_000
MAX_SAMPLE = 1_000_000
MAX_EXAMPLES = 100


class Draw:
    """The experiment: keep some cards, and draw `count` more from those not kept and not `seen`.

    Every question is about the whole hand that results, kept cards included. Wherever an event or
    a statistic is asked for, a function of a hand will do.

    ordered: whether a hand keeps the order of its draws. Otherwise it is sorted.
    replace: whether each card goes back before the next is drawn.
    unseen: the only cards that may be drawn, for a small deck of your own.

    >>> from alpine_widget import longest_run, total_value
    >>> Draw(keep="3C 4D", count=3, seen="AS 2D").probability(longest_run >= 4)
    1522/17296 ≈ 8.80%
    >>> Draw(count=2, unseen="AS 2S 3S 4S 5S 6S", replace=True).probability(total_value == 7)
    6/36 ≈ 16.67%
    """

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
    def count(self) -> int:
        """How many cards are drawn."""
        return self._pool.size

    @property
    def unseen(self) -> Cards:
        """The cards that may be drawn."""
        return cards_from(self._pool.unseen)

    @property
    def seen(self) -> Cards:
        """The cards that are out of play."""
        return cards_from(ALL_CARDS & ~self._pool.keep & ~self._pool.unseen)

    @property
    def ordered(self) -> bool:
        """Whether a hand keeps the order of its draws."""
        return self._pool.ordered

    @property
    def replace(self) -> bool:
        """Whether each card goes back before the next is drawn."""
        return self._pool.replace

    @property
    def total(self) -> int:
        """The number of equally likely outcomes. With order or replacement they are sequences."""
        return self._pool.total

    # Exactly

    def probability(self, event: HandFunction, given: HandFunction | None = None) -> Probability:
        """The exact chance of an event, or its chance among the hands where `given` holds."""
        counts = exact_counts(as_event(event)._form, self._pool, given)
        return Probability(counts[True], counts.total())

    def distribution(
        self, *statistics: HandFunction, given: HandFunction | None = None
    ) -> Distribution:
        """The exact distribution of a statistic, or the joint distribution of several."""
        form = combined_form(statistics)
        counts, pool = exact_counts(form, self._pool, given), self._pool
        unit = "sequences" if pool.ordered or pool.replace or form.last_place else "hands"
        return distribution_of(counts, form, described(self, "Exact", given), unit)

    def outcomes(
        self, event: HandFunction | None = None, given: HandFunction | None = None
    ) -> SampleSpace:
        """Every outcome of a small draw with its probability, or only those in an event."""
        return sample_space(self._pool, event, given)

    def tree(
        self,
        event: HandFunction | None = None,
        given: HandFunction | None = None,
        *,
        by: HandFunction | str | None = None,
    ) -> ProbabilityTree:
        """The probability tree of a small draw, with the paths of an event marked.

        by: what a branch stands for: 'card', 'suit', 'value', 'colour', a `count_of`, or any other
            statistic of the cards so far. By default it is a card or, if that gives too many
            paths, a sort of card that the event counts.
        """
        return probability_tree(self._pool, event, by, given, capitalised(self._description))

    def outs(self, event: HandFunction) -> Cards:
        """The unseen cards that would each make an event true, if it is not true of those kept."""
        form, pool = as_event(event)._form, self._pool
        if form.last_place:
            raise AlpineError(
                "An out is one card, in any place, so the event cannot ask for order."
            )

        def holds(*cards: int) -> bool:
            hand: Hand = pool.keep + sum(1 << card for card in cards)
            return bool(form.measure(Dealt(pool.keep, cards, True) if pool.ordered else hand))

        cards = [] if not self.count or holds() else members(pool.unseen)
        return cards_from(sum(1 << card for card in cards if holds(card)))

    def working(self, question: HandFunction, given: HandFunction | None = None) -> Working:
        """The formula for a `count_of`, a `draws_until`, a `card_is` or an event with `given`."""
        return work_out(as_statistic(question), self._pool, given)

    # By chance

    def estimate(
        self,
        event: HandFunction,
        trials: SupportsIndex = 10_000,
        seed: SupportsIndex | None = None,
        *,
        given: HandFunction | None = None,
        level: float = 0.95,
    ) -> Estimate:
        """The share of random hands in which an event holds, among those that meet `given`."""
        level, form = checked_level(level), as_event(event)._form
        counts = Counter(self._answers(form, given, trials, checked_seed(seed)))
        return Estimate(counts[True], counts.total(), level)

    def simulate(
        self,
        *statistics: HandFunction,
        trials: SupportsIndex = 10_000,
        seed: SupportsIndex | None = None,
        given: HandFunction | None = None,
    ) -> Distribution:
        """Like `distribution`, over random hands. Its `trials` are the single results."""
        form, seed = combined_form(statistics), checked_seed(seed)
        return simulated(self, form, given, self._answers(form, given, trials, seed), seed)

    def live(
        self,
        question: HandFunction,
        seed: SupportsIndex | None = None,
        *,
        given: HandFunction | None = None,
        level: float = 0.95,
        **traits: Any,
    ) -> LiveDealer:
        """A widget that deals this draw again and again, and charts a statistic or an event.

        The traits are `size` and `theme`, as for a table.
        """
        from ...widget.live.live_dealer import LiveDealer

        return LiveDealer(self, question, given, seed, level, **traits)

    def side_by_side(
        self,
        statistic: HandFunction,
        trials: SupportsIndex = 10_000,
        seed: SupportsIndex | None = None,
        *,
        given: HandFunction | None = None,
        level: float = 0.95,
    ) -> SideBySide:
        """The exact and the simulated distribution of a statistic or an event, together."""
        level, exact = checked_level(level), self.distribution(statistic, given=given)
        simulated = self.simulate(statistic, trials=trials, seed=seed, given=given)
        return SideBySide(exact, simulated, level)

    def sample(self, n: SupportsIndex = 5, seed: SupportsIndex | None = None) -> Hands:
        """Random hands: the first `n` that `estimate` and `simulate` use for this seed."""
        n = whole_number(n, "n", 1, MAX_SAMPLE)
        return hands_from(watched(self._pool.random_hands(checked_seed(seed)), n), self._pool.keep)

    def examples(
        self, event: HandFunction, n: SupportsIndex = 5, seed: SupportsIndex | None = None
    ) -> Hands:
        """Random hands from among those in which an event holds.

        A built-in event may be as rare as you like, unless it involves order or replacement.
        """
        n, form = whole_number(n, "n", 1, MAX_EXAMPLES), as_event(event)._form
        hands = find_examples(form, pool_for(form, self._pool), checked_seed(seed))
        return hands_from(islice(hands, n), self._pool.keep, in_order=form.last_place > 0)

    def _answers(
        self, form: Form, given: HandFunction | None, trials: SupportsIndex, seed: int
    ) -> Iterator[Any]:
        trials = whole_number(trials, "trials", 1, MAX_TRIALS)
        return random_answers(form, self._pool, given, trials, seed)

    @property
    def _description(self) -> str:
        kept = f"keep {counted(len(self.keep), 'card')}, " if self.keep else ""
        ways = {"in order": self.ordered, "with replacement": self.replace}
        how = "".join(f", {way}" for way, applies in ways.items() if applies)
        return f"{kept}draw {self.count} of {len(self.unseen)} unseen{how}"

    def __eq__(self, other: object) -> bool:
        return self._pool == other._pool if isinstance(other, Draw) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._pool)

    def __repr__(self) -> str:
        keep = f"keep='{self.keep}', " if self.keep else ""
        seen = f", seen='{self.seen}'" if self.seen else ""
        deck = f", unseen='{self.unseen}'" if self._names_unseen else seen
        how = "".join(f", {name}=True" for name in ("ordered", "replace") if getattr(self, name))
        return f"Draw({keep}count={self.count}{deck}{how})"

    def _repr_html_(self) -> str:
        noun = "sequence" if self.ordered or self.replace else "hand"
        many = f"{self.total:,}" if is_readable(self.total) else f"about {Decimal(self.total):.2e}"
        hands = f"1 possible {noun}" if self.total == 1 else f"{many} equally likely {noun}s"
        cards = [*map(str, self.keep), *[None] * self.count][:DECK_SIZE]
        picture = cards_html(cards, repr(self)) if cards else ""
        if self._names_unseen and self.unseen:
            picture += cards_html([*map(str, self.unseen)], str(self.unseen), caption="The deck")
        return f"<div>{self._description.capitalize()}: {hands}</div>{picture}"


def draw_from(keep: int, unseen: int, count: int) -> Draw:
    """From the engine's card sets."""
    draw = object.__new__(Draw)
    draw._pool = Pool(keep, unseen, count)
    return draw


def described(draw: Draw, method: str, given: HandFunction | None) -> str:
    """Which hands are counted, and how."""
    condition = "" if given is None else f", given {as_event(given)}"
    return f"{method}: {draw._description}{condition}" if method else draw._description + condition


def simulated(
    draw: Draw, form: Form, given: HandFunction | None, answers: Iterable[Any], seed: int
) -> Distribution:
    trials = Trials(answers, names_of(form))
    source = described(draw, f"{len(trials):,} trials, seed {seed}", given)
    return with_trials(distribution_of(counts_of(trials), form, source, "hands"), trials)


def opening_hand(rules: Rules | None = None) -> Draw:
    """The `Draw` of a game's first hand.

    >>> opening_hand(), opening_hand().total
    (Draw(count=10), 15820024220)
    """
    return Draw(count=checked_rules(rules).hand_size)
