"""`Player`: gives a strategy its random numbers, checks its moves, and says what went wrong."""

from __future__ import annotations

import inspect
import random
from collections.abc import Callable
from functools import cached_property, partial
from typing import Any, TypeAlias

from .. import strategies
from ..engine import policies
from ..engine.bulk_play import own_generator
from ..engine.shuffle import Generator, next_below, next_word, seeded
from ..errors import AlpineError, StrategyError, users_frames
from ..game.game import Game
from ..model.position import Position
from ..model.previews import MoveResult
from ..model.routes import Move
from ..support.checks import MAX_SEED, quoted, whole_number
from ..support.generators import Generators

Strategy: TypeAlias = Callable[..., Any]
"""A function from a `Position`, and perhaps a `random.Random`, to anything that `play` takes."""

_POLICIES: list[tuple[Strategy, int]] = [
    (strategies.random, policies.RANDOM),
    (strategies.greedy, policies.GREEDY),
    (strategies.cautious, policies.CAUTIOUS),
    (strategies.planner, policies.PLANNER),
    (strategies.scout, policies.SCOUT),
]


class Player:
    def __init__(self, strategy: Strategy) -> None:
        self.strategy = strategy
        self._takes_rng = _how_to_pass_rng(strategy)
        self.policy = next((code for known, code in _POLICIES if known is strategy), None)
        inner = strategy.func if isinstance(strategy, partial) else strategy
        name = str(getattr(inner, "__name__", type(inner).__name__))
        self.is_coach = inner is strategies.coach
        self.name = name if name.isidentifier() else "your_strategy"

    def __reduce__(self) -> tuple[type[Player], tuple[Strategy]]:
        return Player, (self.strategy,)

    @cached_property
    def generators(self) -> Generators:
        return Generators(self.strategy, with_numpy=self.policy is None and not self.is_coach)

    def as_compiled(self, compiled: bool) -> Player:
        """The coach takes the simulation's `compiled`, unless it was given its own."""
        if not self.is_coach or "compiled" in getattr(self.strategy, "keywords", ()):
            return self
        coach = partial(self.strategy, compiled=compiled)
        if compiled:  # Without numba, this says so.
            coach(Game(0).position)
        return Player(coach)

    def for_game(self, seed: int, turn: int) -> Callable[[Position], Move]:
        """The strategy as a function of the position alone, whose moves are legal."""
        strategy = self.strategy
        rng = EngineRandom(own_generator(seed, turn)) if self._takes_rng else None
        by_name = self._takes_rng == "by name"

        def choose(position: Position) -> Move:
            try:
                if rng is None:
                    answer = strategy(position)
                else:
                    answer = strategy(position, rng=rng) if by_name else strategy(position, rng)
            except Exception as error:
                raise self._failure(seed, position, _raised(error, position)) from error
            try:
                return position._legal(answer)
            except AlpineError as error:
                raise self._failure(seed, position, _returned(answer, error)) from None

        return choose

    def _failure(self, seed: int, position: Position, cause: str) -> StrategyError:
        turn = len(position._past or ())
        summary = f"{self.name} failed at turn {turn} of the game with seed {seed}. {cause}"
        error = StrategyError(f"{summary}\n\n{position}")
        error.summary = summary
        error.seed, error.turn, error.position = seed, turn, position
        return error

    @property
    def python(self) -> str:
        """What a line of Python calls it."""
        if self.policy is not None or self.strategy is strategies.coach:
            return f"strategies.{self.name}"
        return self.name if inspect.isfunction(self.strategy) else "your_strategy"


def _how_to_pass_rng(strategy: Any) -> str:
    """'' if it takes none. A second parameter that has a default is `rng` only by that name."""
    example = "def mine(position): ... or def mine(position, rng): ..."
    if isinstance(strategy, str) and strategy in strategies.__all__:
        raise AlpineError(f"Give the function, strategies.{strategy}, and not its name as text.")
    if not callable(strategy):
        raise AlpineError(
            f"A strategy is a function, like strategies.cautious or {example} Give it without"
            f" calling it. This is {quoted(strategy)}."
        )
    try:
        signature = inspect.signature(strategy)
    except (TypeError, ValueError):
        return ""
    ways: list[tuple[str, tuple[int, ...], dict[str, int]]] = [
        ("", (0,), {}),
        ("second", (0, 0), {}),
    ]
    if "rng" in signature.parameters:
        ways.insert(0, ("by name", (0,), {"rng": 0}))
    for way, arguments, named in ways:
        try:
            signature.bind(*arguments, **named)
        except TypeError:
            continue
        return way
    raise AlpineError(f"A strategy takes a position, as in {example} This one takes {signature}.")


def _raised(error: Exception, position: Position) -> str:
    lines = [f"  {frame.line}    # line {frame.lineno}" for frame in users_frames(error)[-3:]]
    if not position.legal_routes:
        lines.append("No route is legal here: return REST, or give min() and max() default=REST.")
    return "\n".join([f"It raised {type(error).__name__}: {str(error)[:500]}", *lines])


def _returned(answer: object, error: AlpineError) -> str:
    if answer is None:
        return "It returned None. Every path must return a move: a route, or REST."
    if isinstance(answer, MoveResult):
        return "It played a move itself. Return the move instead, and it will be played."
    if inspect.isgenerator(answer):
        return "It gave a generator. Use `return`, with one move."
    return f"It returned {quoted(answer)}, which is not a legal move. {error}"


class EngineRandom(random.Random):
    """A `random.Random` on the engine's generator, so that compiled games make the same choices."""

    def __init__(self, generator: Generator) -> None:
        self._generator = generator
        self.gauss_next = None

    def seed(self, a: Any = None, version: int = 2) -> None:
        self._generator = seeded(whole_number(a, "A seed", 0, MAX_SEED))

    def __reduce__(self) -> tuple[Any, ...]:
        return EngineRandom, (self._generator,)

    def getstate(self) -> Generator:
        return self._generator

    def setstate(self, state: Any) -> None:
        self._generator = state

    def getrandbits(self, k: int, /) -> int:
        bits = 0
        for _ in range(0, k, 32):
            word, self._generator = next_word(self._generator)
            bits = (bits << 32) | word
        return bits >> (-k % 32)

    def random(self) -> float:
        return self.getrandbits(53) / 2**53

    def _randbelow(self, bound: int) -> int:
        """`choice`, `randrange`, `sample` and `shuffle` all come here."""
        if bound <= 2**32:
            number, self._generator = next_below(self._generator, bound)
            return number
        while (number := self.getrandbits(bound.bit_length())) >= bound:
            pass
        return number
