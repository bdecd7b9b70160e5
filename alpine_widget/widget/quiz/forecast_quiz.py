"""`ForecastQuiz`: the widget on which forecasts are made one at a time."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from threading import RLock
from typing import Any, SupportsIndex, cast

from ...forecasts.forecast import Forecast
from ...forecasts.scores import Forecasts
from ...game.game import Game
from ...support.bundles import bundled
from ...support.wording import numbered
from ...teaching.quiz import Quiz, QuizQuestion
from ..shared.base import SmallWidget, refuse_other_options
from ..shared.projection import Projection, as_one_string
from ..shared.protocol import fits
from ..shared.still_picture import StillPicture
from .protocol import QuizIntent, QuizView
from .view import quiz_view


class ForecastQuiz(SmallWidget):
    """Asks for forecasts one at a time, and shows each answer only once its forecast is locked.

    Locked forecasts are saved, so a quiz with the same number goes on where the last one stopped.

    number: chooses the questions. It is a whole number, or text such as a name or an id.
    questions: how many to ask, up to 100.
    size, theme: as for `AlpineGame`.

    >>> quiz = ForecastQuiz(2024)
    >>> quiz.lock(0.7)
    You said 70% for ...
    >>> len(quiz.forecasts), ForecastQuiz(2024).question.number
    (1, 2)
    """

    _esm = bundled("quiz.js")
    _css = bundled("widget.css") + bundled("quiz.css")
    _observable = ("forecasts",)

    _shown = Projection[QuizView](lambda quiz: quiz._view, help="What is drawn.").tag(
        sync=True, to_json=as_one_string
    )

    def __init__(
        self, number: SupportsIndex | str, questions: SupportsIndex = 20, **options: Any
    ) -> None:
        refuse_other_options(options, "ForecastQuiz", "number, questions")
        self._quiz = Quiz(number, questions)
        self._view = quiz_view(self._quiz)
        self._lock = RLock()  # With subshells, a click arrives on another thread.
        self._still = StillPicture(lambda: self._view, self._picture)
        super().__init__(self._still, **options)

    @property
    def question(self) -> QuizQuestion | None:
        """The first question that has no forecast yet. It is None once all have one."""
        with self._up_to_date() as quiz:
            return quiz.question(quiz.waiting) if quiz.waiting else None

    @property
    def forecasts(self) -> Forecasts:
        """The forecasts that are locked, in the order of their questions."""
        with self._up_to_date() as quiz:
            return quiz.forecasts

    @property
    def games(self) -> list[Game]:
        """A game for each locked forecast, for `hand_in`. Changing one does not change the quiz."""
        with self._up_to_date() as quiz:
            return [game.copy() for game in quiz.games.values()]

    def lock(self, probability: float) -> Forecast:
        """Lock a forecast for `question`, play its move, and show the answer."""
        with self._up_to_date() as quiz:
            return quiz.lock(probability).forecasts[0]

    def __repr__(self) -> str:
        with self._up_to_date() as quiz:
            rest = self.question or quiz.forecasts._summary()
            return f"Quiz {quiz.name}: {self._tally()}\n{rest}"

    def _repr_html_(self) -> str:
        return (self.question or self.forecasts)._repr_html_()

    def _tally(self) -> str:
        return f"{len(self._quiz.games)} of {numbered(self._quiz.length, 'forecast')} locked"

    def _picture(self) -> tuple[str, str, str]:
        picture = self._repr_html_()
        return (
            picture,
            f"A still picture, with {self._tally()}.",
            "To go on, run the cells down to this one.",
        )

    @contextmanager
    def _up_to_date(self) -> Iterator[Quiz]:
        """The quiz as its file has it now. Whatever has changed is sent to the table."""
        with self._lock:
            self._quiz.catch_up()
            yield self._quiz
            view = quiz_view(self._quiz)
            if view != self._view:
                self._view = view
                self.send_state("_shown")
                self._still.refresh()
                self._tell_observers()

    def _value_of(self, name: str) -> object:
        return getattr(self._quiz, name)  # The quiz is up to date already.

    def _receive(self, content: object, _buffers: object) -> None:
        if fits(content, QuizIntent):
            intent = cast(QuizIntent, content)
            with self._up_to_date() as quiz:
                if intent["command"] == "next":
                    quiz.go_on_from(intent["question"])
                else:
                    quiz.answer(intent["question"], intent["percent"])
            self.send({})  # A click that changes nothing is answered too.
