"""`Experiment`: the calls that every experiment with chance answers, each written once."""

from __future__ import annotations

import random
from abc import ABC, abstractmethod
from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from math import inf, log10
from operator import attrgetter
from typing import TYPE_CHECKING, Any, Generic, SupportsIndex, TypeVar, cast

from ...errors import AlpineError, EventError, TooManyHandsError
from ...pictures.cards import Picture
from ...stats.estimate import Estimate, checked_level
from ...stats.numbers import Probability
from ...stats.trials import Trials
from ...support.checks import checked_seed, quoted, whole_number
from ...support.progress import watched
from ...support.wording import capitalised, plural
from ..counting.stock import Below
from ..explaining.conditions import work_out_paths
from ..explaining.laws import Working
from ..explaining.outcome_pictures import ShownOutcomes, picture_of
from ..explaining.probability_tree import Branching, ProbabilityTree, probability_tree
from ..explaining.sample_space import SampleSpace, sample_space
from ..questions.expressions import (
    OutcomeFunction,
    Statistic,
    as_event,
    combined_form,
)
from ..questions.forms import Asked, Form, Outcome, jointly
from ..questions.functions import as_value
from ..questions.of_values import of_values, require_no_near_miss, texts_sought
from ..questions.order_watch import agree
from ..questions.words import given_in_words, in_words

if TYPE_CHECKING:
    from ...widget.live.live_dealer import LiveDealer
    from .distribution import Distribution
    from .side_by_side import SideBySide

MAX_LISTED = 3_000_000  # Outcomes that a function is tried on, which is a few seconds of work.
MAX_OUTCOMES = 200_000  # In a sample space.
MAX_TRIALS = 10_000_000
MAX_SAMPLE = 1_000_000
BATCH = 64  # Outcomes between looks at the clock.
_ASKED_TWICE, _STRIDE = 100, 41  # A function answers the first outcomes again, and then some.
_ALWAYS = Form("", lambda _: True, True, is_constant=True)
_NEVER = Form("", lambda _: False, False, is_constant=True)
_WHOLE = Form("", lambda outcome: outcome)

Sample = TypeVar("Sample")


class Experiment(ABC, Generic[Sample]):
    """A kind of experiment supplies the four abstract members, and inherits every public call.

    Its outcomes are `Outcome`s. If it has a sort of its own, it also says how they are shown.
    """

    # The words in its tables and errors, and on the dealer's button.
    _kind, _noun, _verb = "experiment", "trial", "try"
    _way_to_list = "Make it smaller, or see a few with sample()."

    # What a kind must supply

    @property
    @abstractmethod
    def _description(self) -> str:
        """Like 'roll two dice'."""

    @property
    @abstractmethod
    def _size(self) -> float:
        """How many different outcomes there are, or a bound on that."""

    @abstractmethod
    def _every_outcome(self) -> Iterator[tuple[Any, int]]:
        """Each different outcome, with the number of equally likely ways to get it."""

    @abstractmethod
    def _random_outcome(self, below: Below) -> Any:
        """One, whose only source of chance is `below`."""

    # What a kind may supply

    def _random_outcomes(self, seed: int) -> Iterator[Any]:
        """Without end. A seed gives the same ones on every computer."""
        below = seeded_below(seed)
        while True:
            yield self._random_outcome(below)

    def _asked(self, form: Form) -> Form:
        """The question as it is put to these outcomes. It refuses one that makes no sense."""
        return of_values(form)

    @property
    def _own_name(self) -> tuple[str, str]:
        """Of the outcome itself, as code and in words."""
        return "outcome", "the outcome"

    @property
    def _itself(self) -> Form:
        """What is asked where no statistic is given."""
        name, words = self._own_name
        asked = Asked("outcome", words=words)
        return Form(name, lambda outcome: as_value(outcome.value, name), asked=asked)

    def _quick_count(self, form: Form) -> Counter[Any] | None:
        """The ways to get each answer, if there is a faster means than to try every outcome."""
        return None

    def _fitted_to(self, form: Form) -> Experiment[Sample]:
        """The same experiment, with outcomes fine enough to answer this question."""
        return self

    def _values_met(self) -> Iterable[Any]:
        """In a count that has just been made, if they were not known before it."""
        return ()

    @property
    def _counted_in(self) -> str:
        """What its equally likely ways are called."""
        return "ways"

    def _shown(self, outcome: Any) -> Any:
        """The outcome as users get it."""
        return outcome.value

    def _as_sample(self, shown: Iterable[Any]) -> Sample:
        return cast(Sample, ShownOutcomes(shown))

    def _picture_of(self, outcome: Any, form: Form | None) -> Picture:
        """For the dealer, with a mark on whatever the answer to a question rests on."""
        return picture_of(outcome.stages, outcome.names)

    def _branching(self, by: OutcomeFunction | str | None, conditions: list[Form]) -> Branching:
        """What the branches of its tree stand for. `conditions` are the event and the `given`."""
        if by is not None:
            raise AlpineError(
                "This tree has a branch for each stage. Give it an event, and no by=."
            )
        return Branching(Form("", attrgetter("stages"), asked=Asked("path")), keeps_prior=True)

    def _work_out(self, form: Form, condition: Form | None) -> Working:
        return work_out_paths(self._tree(form, condition, None), form, condition)

    def _likely_chances(
        self, form: Form, condition: Form | None
    ) -> tuple[Mapping[Any, float], float] | None:
        """For the dealer's chart of a statistic that has no largest value, with its mean."""
        return None

    # Exactly

    def probability(
        self, event: OutcomeFunction | None = None, given: OutcomeFunction | None = None
    ) -> Probability:
        """The exact chance of an event, or its chance among the outcomes where `given` holds.

        The event may be left out if the outcome itself is True or False.
        """
        counts = self._exact_counts(self._required_event(event), self._event(given))
        return Probability(counts[True], counts.total())

    def distribution(
        self, *statistics: OutcomeFunction, given: OutcomeFunction | None = None
    ) -> Distribution:
        """The exact distribution of a statistic, or the joint distribution of several.

        With none, it is that of the outcome itself.
        """
        return self._distribution(self._statistic(*statistics), self._event(given))

    def outcomes(
        self, event: OutcomeFunction | None = None, given: OutcomeFunction | None = None
    ) -> SampleSpace:
        """Every outcome of a small experiment with its probability, or only those in an event."""
        asked, condition = self._event(event), self._event(given)
        form = (asked or _ALWAYS).provided(condition)
        fitted = self._fitted_to(jointly((_WHOLE, form)))
        if fitted._size > MAX_OUTCOMES:
            raise TooManyHandsError(
                f"This {self._kind} has too many outcomes to list: the limit is {MAX_OUTCOMES:,}."
                f" {self._way_to_list}"
            )
        possible, chosen = defaultdict[Any, int](int), defaultdict[Any, int](int)
        for outcome, ways, holds in fitted._every_answer(form):
            if holds is not None:
                shown = fitted._shown(outcome) if holds or type(outcome) is Outcome else None
                # Two paths may end in one value, which is then one outcome.
                possible[shown if type(outcome) is Outcome else outcome] += ways
                if holds:
                    chosen[shown] += ways
        if condition and not possible:
            raise AlpineError(f"{condition.as_condition} is impossible in this {self._kind}.")
        return sample_space(dict(chosen), list(possible.values()), asked, condition)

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
        return self._tree(self._event(event), self._event(given), by)

    def working(self, question: OutcomeFunction, given: OutcomeFunction | None = None) -> Working:
        """How to work out a chance by hand: by a textbook's law, or along the paths of a tree."""
        form = self._statistic(question) if given is None else self._required_event(question)
        return self._work_out(form, self._event(given))

    # By chance

    def estimate(
        self,
        event: OutcomeFunction | None = None,
        trials: SupportsIndex = 10_000,
        seed: SupportsIndex | None = None,
        *,
        given: OutcomeFunction | None = None,
        level: float = 0.95,
    ) -> Estimate:
        """The share of random outcomes in which an event holds, among those that meet `given`."""
        level, form = checked_level(level), self._required_event(event)
        counts = Counter(self._random_answers(form, self._event(given), trials, checked_seed(seed)))
        return Estimate(counts[True], counts.total(), level)

    def simulate(
        self,
        *statistics: OutcomeFunction,
        trials: SupportsIndex = 10_000,
        seed: SupportsIndex | None = None,
        given: OutcomeFunction | None = None,
    ) -> Distribution:
        """Like `distribution`, over random outcomes. Its `trials` are the single results."""
        form, condition, seed = self._statistic(*statistics), self._event(given), checked_seed(seed)
        answers = self._random_answers(form, condition, trials, seed)
        return self._simulated(form, condition, answers, seed)

    def side_by_side(
        self,
        statistic: OutcomeFunction | None = None,
        trials: SupportsIndex = 10_000,
        seed: SupportsIndex | None = None,
        *,
        given: OutcomeFunction | None = None,
        level: float = 0.95,
    ) -> SideBySide:
        """The exact and the simulated distribution of a statistic or an event, together."""
        from .side_by_side import SideBySide

        asked = [] if statistic is None else [statistic]
        level, exact = checked_level(level), self.distribution(*asked, given=given)
        return SideBySide(
            exact, self.simulate(*asked, trials=trials, seed=seed, given=given), level
        )

    def sample(self, n: SupportsIndex = 5, seed: SupportsIndex | None = None) -> Sample:
        """Random outcomes: the first `n` that `estimate` and `simulate` use for this seed."""
        n = whole_number(n, "n", 1, MAX_SAMPLE)
        outcomes = watched(self._random_outcomes(checked_seed(seed)), n, self._noun, BATCH)
        return self._as_sample(map(self._shown, outcomes))

    def live(
        self,
        question: OutcomeFunction | None = None,
        seed: SupportsIndex | None = None,
        *,
        given: OutcomeFunction | None = None,
        level: float = 0.95,
        title: str | None = None,
        **traits: Any,
    ) -> LiveDealer:
        """A widget that makes trial after trial, and charts a statistic or an event.

        title: in place of the question in words. The traits are `size` and `theme`, as for a table.
        """
        from ...widget.live.live_dealer import LiveDealer

        return LiveDealer(self, question, given, seed, level, title, **traits)

    # What those calls share

    def _statistic(self, *statistics: OutcomeFunction) -> Form:
        return self._asked(combined_form(statistics)) if statistics else self._itself

    def _event(self, event: OutcomeFunction | None) -> Form | None:
        return None if event is None else self._asked(as_event(event)._form)

    def _required_event(self, event: OutcomeFunction | None) -> Form:
        if form := self._event(event):
            return form
        itself = self._itself

        def is_true(outcome: Any) -> bool:
            if type(answer := itself.measure(outcome)) is not bool:
                raise EventError(
                    f"Give an event, since an outcome like {quoted(answer)} is neither True nor"
                    " False. For the chance of each outcome, use distribution()."
                )
            return answer

        return itself._replace(measure=is_true, reader=None)

    def _distribution(self, form: Form, condition: Form | None) -> Distribution:
        counts, unit = self._exact_counts(form, condition), self._fitted_to(form)._counted_in
        return self._distribution_of(counts, form, condition, "Exact", unit)

    def _tree(
        self, event: Form | None, condition: Form | None, by: OutcomeFunction | str | None
    ) -> ProbabilityTree:
        branching = self._branching(by, [form for form in (event, condition) if form])
        if branching.keeps_prior and condition:
            # The event is asked only where the condition holds, which may be what guards it.
            marked = (event or _NEVER).provided(condition)
            counts = self._exact_counts(jointly((branching.path, marked)))
            self._require_possible(condition, any(holds is not None for _, holds in counts))
        else:
            counts = self._exact_counts(jointly((branching.path, event or _NEVER)), condition)
        return probability_tree(counts, branching, event, condition, capitalised(self._description))

    def _exact_counts(self, form: Form, condition: Form | None = None) -> Counter[Any]:
        """For each answer, the number of ways to get it and meet the condition."""
        form = form.provided(condition)
        fitted = self._fitted_to(form)
        counts: Counter[Any] = Counter()
        for answer, ways in (fitted._quick_count(form) or fitted._listed_count(form)).items():
            if answer is not None and ways:
                counts[answer] += ways
        if sought := texts_sought(form):
            require_no_near_miss(sought, fitted._values_met())
        self._require_possible(condition, bool(counts))
        return counts

    def _require_possible(self, condition: Form | None, is_possible: bool) -> None:
        if condition and not is_possible:
            raise AlpineError(
                f"{condition.as_condition} is impossible in this {self._kind}, so there is no"
                f" probability given it. Choose a condition that some {self._noun} meets."
            )

    def _listed_count(self, form: Form) -> Counter[Any]:
        size = self._size
        if size > MAX_LISTED:
            noun = "outcome" if self._noun == self._kind else self._noun
            many = f"more than 10^{int(log10(size))}" if 10**20 <= size < inf else "too many"
            raise TooManyHandsError(
                f"A Python function must be tried on every {noun}, and this {self._kind} has"
                f" {f'{size:,}' if size < 10**20 else many}; the limit is {MAX_LISTED:,}. Use"
                " estimate(event, trials=10_000) or simulate(statistic), or ask with the built-in"
                " statistics, which are counted without listing."
            )
        counts: Counter[Any] = Counter()
        for _, ways, answer in self._every_answer(form):
            counts[answer] += ways
        return counts

    def _every_answer(self, form: Form) -> Iterator[tuple[Any, int, Any]]:
        """Each outcome, its ways and its answer, which must be the same whenever it is asked."""
        size, measure = int(self._size), form.final_measure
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
                f"None of the {trials:,} {plural(self._noun, 2)} met the condition"
                f" {condition.text}: it is rare or impossible. Use more trials, or ask for its"
                " exact probability."
            )
        yield first
        yield from met

    def _simulated(
        self, form: Form, condition: Form | None, answers: Iterable[Any], seed: int
    ) -> Distribution:
        trials = Trials(answers, form.names)
        how, unit = f"{len(trials):,} trials, seed {seed}", plural(self._noun, 2)
        distribution = self._distribution_of(trials._counts(), form, condition, how, unit)
        distribution._trials = trials
        return distribution

    def _distribution_of(
        self, counts: Mapping[Any, int], form: Form, condition: Form | None, how: str, unit: str
    ) -> Distribution:
        from .joint import distribution_of  # A distribution is an experiment too.

        labels = [in_words(part) for part in (form.parts if form.symbol == "," else [form])]
        sources = f"{how}: {self._setting(condition)}", f"{how}: {self._caption_for(condition)}"
        return distribution_of(counts, form.names, labels, sources, unit)

    def _setting(self, condition: Form | None) -> str:
        """Which outcomes are counted."""
        return self._description + (f", given {condition.text}" if condition else "")

    def _caption_for(self, condition: Form | None) -> str:
        """The same in words."""
        return self._description + (f", {given_in_words(condition)}" if condition else "")


def seeded_below(seed: int) -> Below:
    """Python promises a seed's bits for ever, but not what its `randrange` makes of them."""
    bits = random.Random(seed).getrandbits

    def below(limit: int) -> int:
        length = (limit - 1).bit_length()
        while (number := bits(length)) >= limit:
            pass
        return number

    return below


def weighted_place(reached: Sequence[int], below: Below) -> int:
    """A random place among weights, of which these are the running totals."""
    return bisect_right(reached, below(reached[-1]))
