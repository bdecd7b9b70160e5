"""Asks the coach and the solver for a table, in steps, so that it can say what it waits for."""

from __future__ import annotations

import time
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any, Literal, TypeAlias

from ..cards import Cards
from ..coaching.chances import chance_of
from ..coaching.coach import Coach
from ..coaching.kernels import compiled_kernels
from ..coaching.review import Review
from ..coaching.reviewing import reviewed_moves
from ..errors import AlpineError
from ..position import Position
from ..routes import Route
from . import coach_words
from .narration import Remark
from .snapshot import Json
from .throttle import running_loop

if TYPE_CHECKING:
    from .alpine_game import AlpineGame

Question: TypeAlias = Literal["hint", "solve", "review"]

_PAUSE = 0.02  # Seconds, in which the table is sent and clicks arrive.


class CoachDesk:
    """What it holds is for one position, and is dropped when the game moves.

    Its caller holds the game's lock.
    """

    def __init__(self, game: AlpineGame) -> None:
        self._game = game
        self._position: Position | None = None
        self._question: Question | None = None
        self._steps: Iterator[None] | None = None
        self._remark: tuple[Remark, Cards] | None = None  # It lasts as long as that selection.
        self._chance: Json | None = None
        self._review: Json | None = None
        self._working = self._compiling = False

    def ask(self, question: Question) -> None:
        game = self._game
        self._follow()
        if question != "review":
            game.position._require_playing()
        elif game.status == "playing":
            raise AlpineError("The game is not over: the review comes at its end.")
        if question != self._question:
            steps = {"hint": self._hint, "solve": self._solve, "review": self._run_review}
            self._question, self._steps = question, steps[question]()
            self._remark = coach_words.waiting(question), game.selection
            game._publish()

    def close_review(self) -> None:
        self._review = None

    def remark(self) -> Remark | None:
        self._follow()
        if not self._remark or self._remark[1] != self._game.selection:
            self._remark = None
            return None
        return coach_words.compiling() if self._question and self._compiling else self._remark[0]

    def snapshot(self) -> Json:
        self._follow()
        chance = self._chance or coach_words.chance_awaited(self._compiling)
        return {
            "busy": self._question,
            "chance": chance if self._game.show_chance else None,
            "review": self._review,
        }

    def work(self) -> None:
        """Start on whatever is owed: in the background where an event loop runs, or else now."""
        if self._working or not self._owed:
            return
        self._working = True
        if loop := running_loop():
            loop.call_later(_PAUSE, self._tick, loop)
            return
        try:
            while self._owed:
                self._step() if self._is_ready() else time.sleep(_PAUSE)
        finally:
            self._working = False

    def _tick(self, loop: Any) -> None:
        with self._game._lock:
            try:
                if self._owed and self._is_ready():
                    self._game._reception.answer(self._step, aside=True)
            finally:
                self._working = False
            if self._owed:
                self._working = True
                loop.call_later(_PAUSE, self._tick, loop)

    @property
    def _owed(self) -> bool:
        self._follow()
        wanted = self._steps is not None or (self._game.show_chance and not self._chance)
        return wanted and self._game.comm is not None

    def _follow(self) -> None:
        if self._position is not self._game.position:
            self._position = self._game.position
            self._question = self._steps = self._remark = self._chance = self._review = None

    def _is_ready(self) -> bool:
        """Whether the compiled code is there. If the wait will be long, the table is told."""
        ready = compiled_kernels.ready()
        compiling = compiled_kernels.compiling.is_set() and not ready
        if compiling != self._compiling:
            self._compiling = compiling
            self._game._throttle.request()
        return ready

    def _step(self) -> None:
        """A step that fails is not tried again."""
        steps, finished = self._steps, True
        try:
            if steps is None:
                self._chance = coach_words.chance_missing()
                self._measure()
            else:
                finished = next(steps, True) is True
        finally:
            if finished and steps is self._steps:
                self._question = self._steps = None
            self._game._throttle.request()

    def _hint(self) -> Iterator[None]:
        game = self._game
        hint = game.hint()
        cards = hint.move.cards if isinstance(hint.move, Route) else Cards()
        self._remark = coach_words.about_hint(hint), cards
        game.select(cards)
        yield from ()

    def _solve(self) -> Iterator[None]:
        game = self._game
        solution = game.solve()
        self._remark = coach_words.about_solution(solution), Cards()
        if solution.winnable:
            game.line_up(solution.moves)
        else:
            game.select()
        yield from ()

    def _run_review(self) -> Iterator[None]:
        timeline, coach, rows = self._game._timeline, Coach.checked(None, 0, None), []
        for row in reviewed_moves(timeline, coach):
            rows.append(row)
            self._remark = coach_words.reviewing(len(rows), timeline.turn), Cards()
            yield
        review = self._game._helped("review", Review(rows, coach.effort, coach.seed))
        self._remark, self._review = None, coach_words.review_panel(review, timeline.positions)

    def _measure(self) -> None:
        game, coach = self._game, Coach.checked(None, 0, None)
        position = game.position
        trial = coach.measure_position(position, coach.games_per_figure([position]))
        self._chance = coach_words.chance_bar(chance_of(trial))
        if position.status == "playing":
            game._helped("hints", trial)
