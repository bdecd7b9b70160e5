"""`Quiz`: which questions have their forecasts, and which one is on the table."""

from numbers import Integral

from ...errors import AlpineError
from ...forecasts.forecast import percent_said
from ...forecasts.scores import Forecasts
from ...game.game import Game, note_aid
from ...saving.quiz_file import quiz_file
from ...support.checks import quoted, whole_number
from ...teaching.names import as_name, name_key
from ..protocol import QuizIntent
from .questions import QuizQuestion, opening_of

_MOST_QUESTIONS = 100


class Quiz:
    def __init__(self, number: object, questions: object) -> None:
        is_usable = isinstance(number, str | Integral) and not isinstance(number, bool)
        self.name = as_name(str(number)) if is_usable else ""
        if not self.name:
            raise AlpineError(
                "A quiz needs a whole number, such as your student number, or your name or id in"
                f" quotes, not {quoted(number)}."
            )
        self.length = whole_number(questions, "questions", 1, _MOST_QUESTIONS)
        self.games: dict[int, Game] = {}  # By the number of the question.
        self.revealed: int | None = None  # The question whose answer is on the table.
        self._key = name_key(self.name)
        self._file = quiz_file(self._key)
        self._refusal = ""
        self.catch_up()

    def catch_up(self) -> None:
        """Another quiz with this number, here or in another kernel, may have locked some."""
        saved, found = self._file.games(), {}
        for number in range(1, self.length + 1):
            if not saved:  # So that no question is made before it is needed.
                break
            if game := saved.pop(opening_of(self._key, number), None):
                found[number] = game
        self.games = found

    @property
    def forecasts(self) -> Forecasts:
        return Forecasts(game.forecasts[0] for game in self.games.values())

    @property
    def waiting(self) -> int | None:
        """The first question that has no forecast."""
        return next((n for n in range(1, self.length + 1) if n not in self.games), None)

    def question(self, number: int) -> QuizQuestion:
        seed, route = opening_of(self._key, number)
        return QuizQuestion(number, Game(seed).position, route)

    def lock(self, probability: float) -> Game:
        number = self.waiting
        if number is None:
            raise AlpineError(
                "Every forecast of this quiz is locked. They are in quiz.forecasts, and another"
                " number gives new questions."
            )
        seed, route = opening_of(self._key, number)
        game = Game(seed)
        if self._file.has_lost(seed):
            note_aid(game, "odds")  # Its answer has been seen before.
        game.predict(probability, route)
        game.play(route)
        self._file.add(game)
        self.catch_up()
        self.revealed, self._refusal = number, ""
        return self.games[number]

    def obey(self, intent: QuizIntent) -> None:
        """A click names its question, so a late or repeated one cannot reach the next."""
        number, percent = intent["question"], intent["percent"]
        if intent["command"] == "next":
            if number == self.revealed:
                self.revealed, self._refusal = None, ""
        elif number == self.waiting and 0 <= percent <= 100:
            self.lock(percent / 100)
        elif number in self.games:
            locked, self.revealed = self.games[number].forecasts[0], number
            if locked.probability != percent / 100:
                self._refusal = f"Question {number} was already locked, at {percent_said(locked)}."

    @property
    def notice(self) -> str:
        if self._file.failure:
            return (
                f"Your forecasts cannot be saved ({self._file.failure}). They last only until the"
                " kernel stops, so hand them in before then."
            )
        if self._refusal or not (self._file.is_damaged and self.waiting):
            return self._refusal
        return "This quiz's file is damaged. A question whose forecast was lost is asked again."
