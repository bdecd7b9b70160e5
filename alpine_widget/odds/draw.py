"""`Draw`: keep these cards, and draw some of the unseen."""

from __future__ import annotations

from collections import Counter
from itertools import islice
from typing import Any, SupportsIndex

from ..engine.cardsets import ALL_CARDS, members
from ..errors import AlpineError, TooManyHandsError
from ..model import bridge
from ..model.cards import Cards, CardsLike
from ..model.rules import Rules, checked_rules
from ..pictures.cards import cards_html
from ..stats.distribution import Distribution
from ..stats.estimate import Estimate, checked_level
from ..stats.joint import JointDistribution
from ..stats.numbers import Probability
from ..stats.side_by_side import SideBySide
from ..support.checks import checked_seed, whole_number
from ..support.wording import counted
from .counting.sweep import count_hands
from .examples import find_examples
from .expressions import HandFunction, as_event, as_statistic, combined_form
from .forms import Form, form_of, provided
from .hands import Hands, hands_from
from .listing import MAX_LISTED, Pool, tally, watched
from .working import Working, work_out

MAX_TRIALS = 10_000_000
MAX_SAMPLE = 1_000_000
MAX_EXAMPLES = 100


class Draw:
    """The experiment: keep some cards, and draw `count` more from those not kept and not `seen`.

    Every question is about the whole hand that results, kept cards included. Wherever an event or
    a statistic is asked for, a function of a hand will do.

    >>> from alpine_widget import longest_run
    >>> Draw(keep="3C 4D", count=3, seen="AS 2D").probability(longest_run >= 4)
    1522/17296 ≈ 8.80%
    """

    def __init__(
        self, keep: CardsLike = (), count: SupportsIndex | None = None, seen: CardsLike = ()
    ) -> None:
        kept = bridge.bits_of(Cards(keep))
        unseen = ALL_CARDS & ~kept & ~bridge.bits_of(Cards(seen))
        name = f"With {unseen.bit_count()} cards unseen, count"
        self._pool = Pool(kept, unseen, whole_number(count, name, 0, unseen.bit_count()))

    @property
    def keep(self) -> Cards:
        """The cards that are in every hand."""
        return bridge.cards_from(self._pool.keep)

    @property
    def count(self) -> int:
        """How many cards are drawn."""
        return self._pool.size

    @property
    def unseen(self) -> Cards:
        """The cards that may be drawn."""
        return bridge.cards_from(self._pool.unseen)

    @property
    def seen(self) -> Cards:
        """The cards that are out of play."""
        return bridge.cards_from(ALL_CARDS & ~self._pool.keep & ~self._pool.unseen)

    @property
    def total(self) -> int:
        """The number of possible hands, all equally likely."""
        return self._pool.total

    # Exactly

    def probability(self, event: HandFunction, given: HandFunction | None = None) -> Probability:
        """The exact chance of an event, or its chance among the hands where `given` holds."""
        counts = self._count(form_of(as_event(event)), given)
        return Probability(counts[True], counts.total())

    def distribution(
        self, *statistics: HandFunction, given: HandFunction | None = None
    ) -> Distribution:
        """The exact distribution of a statistic, or the joint distribution of several."""
        form = combined_form(statistics)
        return self._distribution(self._count(form, given), form, given, "Exact")

    def outs(self, event: HandFunction) -> Cards:
        """The unseen cards that would each make an event true, if it is not true of those kept."""
        holds, (keep, unseen, _) = form_of(as_event(event)).measure, self._pool
        cards = [] if holds(keep) or not self.count else [1 << card for card in members(unseen)]
        return bridge.cards_from(sum(card for card in cards if holds(keep | card)))

    def working(self, question: HandFunction) -> Working:
        """The hypergeometric formula for a `count_of`, or for its comparison with a number."""
        return work_out(form_of(as_statistic(question)), self._pool)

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
        level = checked_level(level)
        counts = self._simulate(form_of(as_event(event)), given, trials, checked_seed(seed))
        return Estimate(counts[True], counts.total(), level)

    def simulate(
        self,
        *statistics: HandFunction,
        trials: SupportsIndex = 10_000,
        seed: SupportsIndex | None = None,
        given: HandFunction | None = None,
    ) -> Distribution:
        """Like `distribution`, over random hands."""
        form, seed = combined_form(statistics), checked_seed(seed)
        counts = self._simulate(form, given, trials, seed)
        return self._distribution(counts, form, given, f"{counts.total():,} trials, seed {seed}")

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
        """Random hands from among those in which an event holds, however rare a built-in one is."""
        n, form = whole_number(n, "n", 1, MAX_EXAMPLES), form_of(as_event(event))
        hands = find_examples(form, self._pool, checked_seed(seed))
        return hands_from(islice(hands, n), self._pool.keep)

    def _count(self, form: Form, given: HandFunction | None) -> Counter[Any]:
        form = _given(form, given)
        if form.reader is not None:
            counts = count_hands(form.reader, *self._pool)
        elif self.total <= MAX_LISTED:
            counts = tally(form.measure, self._pool.every_hand(), self.total)
        else:
            raise TooManyHandsError(
                f"A Python function must be tried on every hand, and this draw has {self.total:,};"
                f" the limit is {MAX_LISTED:,}. Use estimate(event, trials=10_000) or"
                " simulate(statistic), or ask with the built-in statistics, which have no limit."
            )
        del counts[None]
        if not counts:
            raise AlpineError(
                f"The condition {as_event(given)} is impossible in this draw, so there is no"
                " probability given it. Choose a condition that some hand meets."
            )
        return counts

    def _simulate(
        self, form: Form, given: HandFunction | None, trials: SupportsIndex, seed: int
    ) -> Counter[Any]:
        trials = whole_number(trials, "trials", 1, MAX_TRIALS)
        counts = tally(_given(form, given).measure, self._pool.random_hands(seed), trials)
        del counts[None]
        if not counts:
            raise AlpineError(
                f"None of the {trials:,} hands met the condition {as_event(given)}: it is rare or"
                " impossible. Use more trials, or ask for its exact probability."
            )
        return counts

    def _distribution(
        self, counts: Counter[Any], form: Form, given: HandFunction | None, method: str
    ) -> Distribution:
        condition = "" if given is None else f", given {as_event(given)}"
        source = f"{method}: {self._description}{condition}"
        if form.symbol == ",":
            return JointDistribution(counts, [part.text for part in form.parts], source)
        return Distribution(counts, form.text, source)

    @property
    def _description(self) -> str:
        kept = f"keep {counted(len(self.keep), 'card')}, " if self.keep else ""
        return f"{kept}draw {self.count} of {len(self.unseen)} unseen"

    def __eq__(self, other: object) -> bool:
        return self._pool == other._pool if isinstance(other, Draw) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._pool)

    def __repr__(self) -> str:
        keep = f"keep='{self.keep}', " if self.keep else ""
        seen = f", seen='{self.seen}'" if self.seen else ""
        return f"Draw({keep}count={self.count}{seen})"

    def _repr_html_(self) -> str:
        hands = "1 possible hand" if self.total == 1 else f"{self.total:,} equally likely hands"
        cards = [*map(str, self.keep), *[None] * self.count]
        picture = cards_html(cards, repr(self)) if cards else ""
        return f"<div>{self._description.capitalize()}: {hands}</div>{picture}"


def draw_from(keep: int, unseen: int, count: int) -> Draw:
    """From the engine's card sets."""
    draw = object.__new__(Draw)
    draw._pool = Pool(keep, unseen, count)
    return draw


def _given(form: Form, condition: HandFunction | None) -> Form:
    return form if condition is None else provided(form, form_of(as_event(condition)))


def opening_hand(rules: Rules | None = None) -> Draw:
    """The `Draw` of a game's first hand.

    >>> opening_hand(), opening_hand().total
    (Draw(count=10), 15820024220)
    """
    return Draw(count=checked_rules(rules).hand_size)
