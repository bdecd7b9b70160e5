"""`Experiment`: the calls that every experiment with chance answers, each written once."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator
from operator import attrgetter
from typing import TYPE_CHECKING, Any, Generic, SupportsIndex, TypeAlias, TypeVar, cast

from ...errors import AlpineError, EventError, TooManyHandsError
from ...stats.distribution import Distribution, Trials
from ...stats.estimate import Estimate, checked_level
from ...stats.joint import JointDistribution
from ...stats.numbers import Probability
from ...stats.side_by_side import SideBySide
from ...support.checks import checked_seed, whole_number
from ...support.progress import watched
from ...support.wording import capitalised
from ..explaining.probability_tree import Branching, ProbabilityTree, probability_tree
from ..explaining.sample_space import SampleSpace, sample_space
from ..questions.expressions import Statistic, as_event, combined_form, event_form
from ..questions.forms import Form, Outcome, jointly
from ..questions.order_watch import agree

if TYPE_CHECKING:
    from ...widget.live.live_dealer import LiveDealer

MAX_LISTED = 3_000_000  # Outcomes that a function is tried on, which is a few seconds of work.
MAX_OUTCOMES = 200_000  # In a sample space.
MAX_TRIALS = 10_000_000
MAX_SAMPLE = 1_000_000
BATCH = 64  # Outcomes between looks at the clock.
_ASKED_TWICE, _STRIDE = 100, 41  # A function answers the first outcomes again, and then some.
_ALWAYS, _NEVER = Form("", lambda _: True, True), Form("", lambda _: False, False)

OutcomeFunction: TypeAlias = Callable[[Any], Any]
"""A statistic, an event, or any function of an outcome."""

Sample = TypeVar("Sample")


class Experiment(ABC, Generic[Sample]):
    """A kind of experiment supplies the four abstract members, and inherits every public call.

    Its outcomes are `Outcome`s. If it has a sort of its own, it also says how they are shown.
    """

    # The words in its tables and errors.
    _kind, _noun = "experiment", "outcome"
    _way_to_list = "Make it smaller, or see a few with sample()."

    # What a kind must supply

    @property
    @abstractmethod
    def _description(self) -> str:
        """Like 'roll two dice'."""

    @property
    @abstractmethod
    def _size(self) -> int:
        """How many different outcomes there are."""

    @abstractmethod
    def _every_outcome(self) -> Iterator[tuple[Any, int]]:
        """Each different outcome, with the number of equally likely ways to get it."""

    @abstractmethod
    def _random_outcomes(self, seed: int) -> Iterator[Any]:
        """Without end. A seed gives the same ones on every computer."""

    # What a kind may supply

    def _quick_count(self, form: Form) -> Counter[Any] | None:
        """The ways to get each answer, if there is a faster means than to try every outcome."""
        return None

    def _fitted_to(self, form: Form) -> Experiment[Sample]:
        """The same experiment, with outcomes fine enough to answer this question."""
        return self

    @property
    def _unit(self) -> str:
        """What its equally likely ways are called."""
        return f"{self._noun}s"

    def _shown(self, outcome: Any) -> Any:
        """The outcome as users get it."""
        return outcome.value

    def _as_sample(self, shown: Iterable[Any]) -> Sample:
        return cast(Sample, tuple(shown))

    def _branching(self, by: OutcomeFunction | str | None, conditions: list[Form]) -> Branching:
        """What the branches of its tree stand for. `conditions` are the event and the `given`."""
        if by is not None:
            raise AlpineError(
                "This tree has a branch for each stage. Give it an event, and no by=."
            )
        return Branching(Form("", attrgetter("stages")))

    # Exactly

    def probability(
        self, event: OutcomeFunction, given: OutcomeFunction | None = None
    ) -> Probability:
        """The exact chance of an event, or its chance among the outcomes where `given` holds."""
        counts = self._exact_counts(as_event(event)._form, event_form(given))
        return Probability(counts[True], counts.total())

    def distribution(
        self, *statistics: OutcomeFunction, given: OutcomeFunction | None = None
    ) -> Distribution:
        """The exact distribution of a statistic, or the joint distribution of several."""
        form, condition = combined_form(statistics), event_form(given)
        counts, source = self._exact_counts(form, condition), f"Exact: {self._setting(condition)}"
        return _distribution_of(counts, form, source, self._fitted_to(form)._unit)

    def outcomes(
        self, event: OutcomeFunction | None = None, given: OutcomeFunction | None = None
    ) -> SampleSpace:
        """Every outcome of a small experiment with its probability, or only those in an event."""
        asked, condition = event_form(event), event_form(given)
        form = (asked or _ALWAYS).provided(condition)
        fitted = self._fitted_to(form)
        if fitted._size > MAX_OUTCOMES:
            raise TooManyHandsError(
                f"This {self._kind} has too many outcomes to list: the limit is {MAX_OUTCOMES:,}."
                f" {self._way_to_list}"
            )
        possible, held = defaultdict[Any, int](int), {}
        for outcome, ways, holds in fitted._every_answer(form):
            if holds is not None:
                # Two paths may end in one value, which is then one outcome.
                key = outcome.value if type(outcome) is Outcome else outcome
                possible[key] += ways
                if holds:
                    held[key] = outcome
        if condition and not possible:
            raise AlpineError(f"The condition {condition.text} is impossible in this {self._kind}.")
        chosen = {fitted._shown(outcome): possible[key] for key, outcome in held.items()}
        return sample_space(chosen, list(possible.values()), asked, condition)

    def tree(
        self,
        event: OutcomeFunction | None = None,
        given: OutcomeFunction | None = None,
        *,
        by: OutcomeFunction | str | None = None,
    ) -> ProbabilityTree:
        """The probability tree of a small experiment, with the paths of an event marked.

        by: what a branch stands for. The description of the experiment gives the choices.
        """
        if isinstance(event, Statistic | str) and by is None:
            event, by = None, event
        asked, condition = event_form(event), event_form(given)
        branching = self._branching(by, [form for form in (asked, condition) if form])
        counts = self._exact_counts(jointly((branching.path, asked or _NEVER)), condition)
        return probability_tree(counts, branching, asked, capitalised(self._setting(condition)))

    # By chance

    def estimate(
        self,
        event: OutcomeFunction,
        trials: SupportsIndex = 10_000,
        seed: SupportsIndex | None = None,
        *,
        given: OutcomeFunction | None = None,
        level: float = 0.95,
    ) -> Estimate:
        """The share of random outcomes in which an event holds, among those that meet `given`."""
        level, form = checked_level(level), as_event(event)._form
        counts = Counter(self._random_answers(form, event_form(given), trials, checked_seed(seed)))
        return Estimate(counts[True], counts.total(), level)

    def simulate(
        self,
        *statistics: OutcomeFunction,
        trials: SupportsIndex = 10_000,
        seed: SupportsIndex | None = None,
        given: OutcomeFunction | None = None,
    ) -> Distribution:
        """Like `distribution`, over random outcomes. Its `trials` are the single results."""
        form, condition, seed = combined_form(statistics), event_form(given), checked_seed(seed)
        answers = self._random_answers(form, condition, trials, seed)
        return self._simulated(form, condition, answers, seed)

    def side_by_side(
        self,
        statistic: OutcomeFunction,
        trials: SupportsIndex = 10_000,
        seed: SupportsIndex | None = None,
        *,
        given: OutcomeFunction | None = None,
        level: float = 0.95,
    ) -> SideBySide:
        """The exact and the simulated distribution of a statistic or an event, together."""
        level, exact = checked_level(level), self.distribution(statistic, given=given)
        simulated = self.simulate(statistic, trials=trials, seed=seed, given=given)
        return SideBySide(exact, simulated, level)

    def sample(self, n: SupportsIndex = 5, seed: SupportsIndex | None = None) -> Sample:
        """Random outcomes: the first `n` that `estimate` and `simulate` use for this seed."""
        n = whole_number(n, "n", 1, MAX_SAMPLE)
        outcomes = watched(self._random_outcomes(checked_seed(seed)), n, self._noun, BATCH)
        return self._as_sample(map(self._shown, outcomes))

    def live(
        self,
        question: OutcomeFunction,
        seed: SupportsIndex | None = None,
        *,
        given: OutcomeFunction | None = None,
        level: float = 0.95,
        **traits: Any,
    ) -> LiveDealer:
        """A widget that makes trial after trial, and charts a statistic or an event.

        The traits are `size` and `theme`, as for a table.
        """
        from ...widget.live.live_dealer import LiveDealer

        return LiveDealer(self, question, given, seed, level, **traits)

    # What those calls share

    def _exact_counts(self, form: Form, condition: Form | None = None) -> Counter[Any]:
        """For each answer, the number of ways to get it and meet the condition."""
        form = form.provided(condition)
        fitted = self._fitted_to(form)
        counts: Counter[Any] = Counter()
        for answer, ways in (fitted._quick_count(form) or fitted._listed_count(form)).items():
            if answer is not None:
                counts[answer] += ways
        if condition and not counts:
            raise AlpineError(
                f"The condition {condition.text} is impossible in this {self._kind}, so there is no"
                f" probability given it. Choose a condition that some {self._noun} meets."
            )
        return counts

    def _listed_count(self, form: Form) -> Counter[Any]:
        size = self._size
        if size > MAX_LISTED:
            many = f"{size:,}" if size < 10**20 else f"more than 10^{len(str(size)) - 1}"
            raise TooManyHandsError(
                f"A Python function must be tried on every {self._noun}, and this {self._kind} has"
                f" {many}; the limit is {MAX_LISTED:,}. Use estimate(event, trials=10_000) or"
                " simulate(statistic), or ask with the built-in statistics, which are counted"
                " without listing."
            )
        counts: Counter[Any] = Counter()
        for _, ways, answer in self._every_answer(form):
            counts[answer] += ways
        return counts

    def _every_answer(self, form: Form) -> Iterator[tuple[Any, int, Any]]:
        """Each outcome, its ways and its answer, which must be the same whenever it is asked."""
        size, measure = self._size, form.final_measure
        repeats = 0 if form.reader else max(1, _ASKED_TWICE // 2 // size)
        outcomes = watched(self._every_outcome(), size, self._noun, BATCH)
        for number, (outcome, ways) in enumerate(outcomes):
            answer = measure(outcome)
            if (number < _ASKED_TWICE or number % _STRIDE == 0) and not all(
                agree(answer, measure(outcome)) for _ in range(repeats)
            ):
                raise EventError(
                    f"Your function gave two different answers for one {self._noun}, as it will if"
                    " it uses random numbers, so there is nothing exact to count. Use"
                    " estimate(event) or simulate(statistic)."
                )
            yield outcome, ways, answer

    def _random_answers(
        self, form: Form, condition: Form | None, trials: SupportsIndex, seed: int
    ) -> Iterator[Any]:
        """The answer for each random outcome that meets the condition."""
        trials, form = whole_number(trials, "trials", 1, MAX_TRIALS), form.provided(condition)
        outcomes = watched(self._fitted_to(form)._random_outcomes(seed), trials, self._noun, BATCH)
        met = (answer for answer in map(form.final_measure, outcomes) if answer is not None)
        if (first := next(met, None)) is None and condition:
            raise AlpineError(
                f"None of the {trials:,} {self._noun}s met the condition {condition.text}: it is"
                " rare or impossible. Use more trials, or ask for its exact probability."
            )
        yield first
        yield from met

    def _simulated(
        self, form: Form, condition: Form | None, answers: Iterable[Any], seed: int
    ) -> Distribution:
        trials = Trials(answers, form.names)
        source = f"{len(trials):,} trials, seed {seed}: {self._setting(condition)}"
        distribution = _distribution_of(trials._counts(), form, source, f"{self._noun}s")
        distribution._trials = trials
        return distribution

    def _setting(self, condition: Form | None) -> str:
        """Which outcomes are counted."""
        return self._description + (f", given {condition.text}" if condition else "")


def _distribution_of(counts: dict[Any, int], form: Form, source: str, unit: str) -> Distribution:
    if form.symbol == ",":
        return JointDistribution(counts, form.names, source, unit)
    return Distribution(counts, form.text, source, unit)
