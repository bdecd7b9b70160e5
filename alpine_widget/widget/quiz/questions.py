"""A quiz's questions. docs/reference/formats.md specifies how they are chosen."""

from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from hashlib import sha256
from itertools import count

from ...game.game import Game
from ...model.cards import Cards
from ...model.position import Position
from ...model.routes import Route
from ...odds.measures import can_beat
from ...pictures.cards import cards_html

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
