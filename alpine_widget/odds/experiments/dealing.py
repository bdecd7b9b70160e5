"""`Dealing`: one question put to an experiment again and again, a few trials at a time."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping
from functools import cached_property
from itertools import islice
from typing import Any, SupportsIndex

from ...errors import AlpineError
from ...stats.estimate import Estimate, checked_level
from ...stats.unsettled import require_apart
from ...support.checks import checked_seed, whole_number
from ...support.wording import plural
from ..questions.expressions import Event, OutcomeFunction
from .distribution import Distribution
from .experiment import Experiment

MAX_DEALT = 1_000_000
_BATCH = 1_000
_GROWTH = 1.03  # From one point of the running share to the next, once they are not single trials.


class Dealing:
    """With the same seed, its trials are those of the experiment's `estimate` and `simulate`."""

    def __init__(
        self,
        experiment: Experiment[Any],
        question: OutcomeFunction | None,
        given: OutcomeFunction | None = None,
        seed: SupportsIndex | None = None,
        level: float = 0.95,
    ) -> None:
        self._experiment, self._is_event = experiment, isinstance(question, Event)
        self.question = experiment._itself if question is None else experiment._statistic(question)
        self.condition, self.noun = experiment._event(given), experiment._noun
        self.level = checked_level(level)
        self._form = self.question.provided(self.condition)
        self.fitted = experiment._fitted_to(self._form)
        self.start(seed)

    def start(self, seed: SupportsIndex | None) -> None:
        self.seed = checked_seed(seed)
        self._outcomes = self.fitted._random_outcomes(self.seed)
        self.dealt = 0  # With the outcomes that do not meet the condition.
        self.answers: list[Any] = []
        self.counts: Counter[Any] = Counter()
        self.last: tuple[Any, Any] | None = None  # An outcome, and its answer if it counts.
        self._points: list[tuple[int, int]] = []  # Successes and trials, along the way.

    @property
    def is_event(self) -> bool:
        """A plain function is one if it answers True or False."""
        gives_truths = bool(self.counts) and all(isinstance(each, bool) for each in self.counts)
        return self._is_event or gives_truths

    def deal(self, hands: SupportsIndex) -> None:
        """If a function fails or is interrupted, the whole batches before that stay dealt."""
        if self.dealt == MAX_DEALT:
            raise AlpineError(self.limit_reached)
        name = f"The number of {plural(self.noun, 2)}"
        count = whole_number(hands, name, 1, MAX_DEALT - self.dealt)
        for start in range(0, count, _BATCH):
            self._deal_batch(min(_BATCH, count - start))

    @property
    def limit_reached(self) -> str:
        return f"That is the limit of {MAX_DEALT:,} {plural(self.noun, 2)}. Start again for more."

    def _deal_batch(self, count: int) -> None:
        try:
            outcomes = list(islice(self._outcomes, count))
            answers = list(map(self._form.final_measure, outcomes))
            if self._form.may_be_unsettled:
                require_apart({*self.counts, *answers})
        except BaseException:  # Go back, so that the seed still gives these trials.
            self._outcomes = islice(self.fitted._random_outcomes(self.seed), self.dealt, None)
            raise
        for answer in answers:
            if answer is not None:
                self.answers.append(answer)
                self.counts[answer] += 1
                trials = len(self.answers)
                if not self._points or trials >= _GROWTH * self._points[-1][1]:
                    self._points.append((self.counts[True], trials))
        self.dealt, self.last = self.dealt + count, (outcomes[-1], answers[-1])

    @property
    def running_share(self) -> list[Estimate]:
        """From the first trial to the latest."""
        now = [(self.counts[True], len(self.answers))] if self.answers else []
        return [Estimate(*point, self.level) for point in dict.fromkeys(self._points + now)]

    @property
    def estimate(self) -> Estimate:
        self._require_trials()
        if not self.is_event:
            raise AlpineError(
                f"{self.question.text} is a statistic, so it has a distribution and no single"
                " estimate. Use .distribution, or watch an event."
            )
        return Estimate(self.counts[True], len(self.answers), self.level)

    @property
    def distribution(self) -> Distribution:
        self._require_trials()
        return self._experiment._simulated(self.question, self.condition, self.answers, self.seed)

    @cached_property
    def exact(self) -> Distribution:
        return self._experiment._distribution(self.question, self.condition)

    @cached_property
    def exact_to_chart(self) -> tuple[Mapping[Any, float], float | None]:
        """The chances that the dealer draws, and their mean if those do not give it."""
        if likely := self._experiment._likely_chances(self.question, self.condition):
            return likely
        exact = self.exact
        return {value: ways / exact._total for value, ways in exact._counts.items()}, None

    def _require_trials(self) -> None:
        if not self.answers:
            none = "has met the condition" if self.dealt else "has been dealt"
            raise AlpineError(f"No {self.noun} {none} yet. Press a button, or call deal(100).")
