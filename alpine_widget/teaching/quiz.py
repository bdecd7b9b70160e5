"""The forecast quiz: its questions, and which of them have their forecasts.

docs/reference/formats.md specifies how the questions are chosen.
"""

from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from hashlib import sha256
from itertools import count
from numbers import Integral

from ..errors import AlpineError
from ..forecasts.scores import Forecasts
from ..game.game import Game
from ..model.cards import Cards
from ..model.position import Position
from ..model.routes import Route
from ..model.rules import Rules
from ..odds.questions.measures import can_beat
from ..pictures.cards import cards_html
from ..saving.quiz_file import quiz_file
from ..support.checks import quoted, whole_number
from .names import as_name, name_key

ASKED = "What is the chance that your new hand can beat this route?"

_SEEDS = 10**9
_LEAST_DOUBT = Fraction(2, 100)


@dataclass(frozen=True, repr=False)
class QuizQuestion:
    """A question of a `ForecastQuiz`: after `route`, will the new hand be able to beat it?

    number: its place in the quiz, from 1.
    position: the start of its deal, which holds no hidden card.
    route: the first move.

    >>> from alpine_widget import ForecastQuiz
    >>> question = ForecastQuiz(2024).question
    >>> question.route, question.draws
    (Route('9C 10D JD QS'), 2)
    """

    number: int
    position: Position
    route: Route

    @property
    def kept(self) -> Cards:
        """The cards that stay in the hand."""
        return Cards([card for card in self.position.hand if card not in self.route])

    @property
    def draws(self) -> int:
        """How many cards the route draws."""
        return self.position.preview(self.route).draws

    def __repr__(self) -> str:
        return (
            f"Question {self.number}. You play {self.route.label}, keep {self.kept.symbols} and"
            f" draw {self.draws}.\n{ASKED}"
        )

    def _repr_html_(self) -> str:
        played = f"Question {self.number}. You play {self.route.label}."
        kept = f"You keep {self.kept.symbols} and draw {self.draws}."
        hand = [*map(str, self.kept), *[None] * self.draws]
        return (
            cards_html([*map(str, self.route)], self.route.label, caption=played, anchored=True)
            + cards_html(hand, kept, caption=f"You keep these and draw {self.draws}.")
            + f"<div>{ASKED}</div>"
        )


@lru_cache(maxsize=1_000)
def opening_of(key: str, number: int) -> tuple[int, Route]:
    """The seed and the route. The seed gives the draw away, so no `QuizQuestion` holds it."""
    attempts = count(1)
    while True:
        # A hash, because the random module may choose otherwise in a later Python.
        digest = sha256(f"{key} {number} {next(attempts)}".encode()).digest()
        choice, seed = divmod(int.from_bytes(digest, "big"), _SEEDS)
        position = Game(seed).position
        routes = [route for route in position.legal_routes if len(route) > 1]
        route = routes[choice % len(routes)]
        if route.draws:
            chance = position.odds(route).probability(can_beat(route))
            if _LEAST_DOUBT < chance < 1 - _LEAST_DOUBT:
                return seed, route


_STANDARD = Rules()


def is_quiz_game(game: Game) -> bool:
    """Whether it has a quiz's shape: one move of a fair deal, with a forecast of beating it."""
    timeline = game._timeline
    if not (timeline.turn == len(timeline.forecasts) == 1 and game.rules == _STANDARD):
        return False
    forecast, route = timeline.forecasts[0], game.history[0]
    return (
        not (timeline.deal.top or timeline.deal.start)
        and isinstance(route, Route)
        and timeline.follows(forecast)
        and forecast._subject.spelling == f"beat({route})"
    )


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
            game._note_help("odds")  # Its answer has been seen before.
        game.predict(probability, route)
        game.play(route)
        self._file.add(game)
        self.catch_up()
        self.revealed, self._refusal = number, ""
        return self.games[number]

    # A click names its question, so a late or repeated one cannot reach the next.

    def go_on_from(self, number: int) -> None:
        if number == self.revealed:
            self.revealed, self._refusal = None, ""

    def answer(self, number: int, percent: int) -> None:
        if number == self.waiting and 0 <= percent <= 100:
            self.lock(percent / 100)
        elif number in self.games:
            locked, self.revealed = self.games[number].forecasts[0], number
            if locked.probability != percent / 100:
                self._refusal = f"Question {number} was already locked, at {locked._said}."

    @property
    def notice(self) -> str:
        if failure := self._file.store.failure:
            return (
                f"Your forecasts cannot be saved ({failure}). They last only until the"
                " kernel stops, so hand them in before then."
            )
        if self._refusal or not (self._file.is_damaged and self.waiting):
            return self._refusal
        return "This quiz's file is damaged. A question whose forecast was lost is asked again."
