"""Asks the coach and the solver for a table, in steps, so that it can say what it waits for."""

from __future__ import annotations

import time
from collections.abc import Callable, Iterator
from threading import RLock
from typing import Any, Protocol

from ..coaching.chances import chance_of
from ..coaching.coach import Coach
from ..coaching.decisions import reviewed_moves
from ..coaching.kernels import compiled_kernels
from ..coaching.review import Review
from ..errors import AlpineError, refusal
from ..game.game import Game, annotate_game, note_aid, timeline_of
from ..game.remembering import begins_with, with_other_line
from ..model.cards import Cards, CardsLike
from ..model.position import Position, require_playing
from ..model.routes import Route
from . import coach_words
from .display import Display
from .later import running_loop
from .my_games import offer_of_line
from .protocol import ChanceBar, CoachPanel, CoachTask, Offer, Remark, ReviewPanel

_PAUSE = 0.02  # Seconds, in which the table is sent and clicks arrive.


class CoachedSession(Protocol):
    """What the worker needs of its `Session`."""

    game: Game
    display: Display
    lock: RLock
    selection: Cards
    offer: Offer | None

    def select(self, cards: CardsLike = ()) -> None: ...
    def publish(self) -> None: ...
    def redraw(self) -> None: ...
    def answer(self, act: Callable[[], None], *, aside: bool = False) -> None: ...


class CoachWorker:
    """What it holds is for one position, and is dropped when the game moves.

    Its caller holds the session's lock.
    """

    def __init__(self, session: CoachedSession) -> None:
        self._session, self._game = session, session.game
        self._position: Position | None = None
        self._task: CoachTask | None = None
        self._steps: Iterator[None] | None = None
        self._remark: tuple[Remark, Cards] | None = None  # It lasts as long as that selection.
        self._chance: ChanceBar | None = None
        self._review: ReviewPanel | None = None
        self._working = self._compiling = False

    def ask(self, task: CoachTask) -> None:
        game = self._game
        self._follow()
        if task != "review":
            require_playing(game.position)
        elif game.status == "playing":
            raise refusal(AlpineError, "The game is not over", "the review comes at its end.", ": ")
        if task != self._task:
            steps = {"hint": self._hint, "solve": self._solve, "review": self._run_review}
            self._task, self._steps = task, steps[task]()
            self._remark = coach_words.waiting(task), self._session.selection
            self._session.publish()

    def close_review(self) -> None:
        self._review = None

    def remark(self) -> Remark | None:
        self._follow()
        if not self._remark or self._remark[1] != self._session.selection:
            self._remark = None
            return None
        return coach_words.compiling() if self._task and self._compiling else self._remark[0]

    def panel(self) -> CoachPanel:
        self._follow()
        chance = self._chance or coach_words.chance_awaited(self._compiling)
        return {
            "busy": self._task,
            "chance": chance if self._shows_chance else None,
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
                if self._is_ready():
                    self._step()
                else:
                    time.sleep(_PAUSE)
        finally:
            self._working = False

    def _tick(self, loop: Any) -> None:
        with self._session.lock:
            try:
                if self._owed and self._is_ready():
                    self._session.answer(self._step, aside=True)
            finally:
                self._working = False
            if self._owed:
                self._working = True
                loop.call_later(_PAUSE, self._tick, loop)

    @property
    def _shows_chance(self) -> bool:
        return self._session.display.options["show_chance"]

    @property
    def _owed(self) -> bool:
        self._follow()
        wanted = self._steps is not None or (self._shows_chance and not self._chance)
        return wanted and self._session.display.is_open

    def _follow(self) -> None:
        if self._position is not self._game.position:
            self._position = self._game.position
            self._task = self._steps = self._remark = self._chance = self._review = None

    def _is_ready(self) -> bool:
        """Whether the compiled code is there. If the wait will be long, the table is told."""
        ready = compiled_kernels.ready()
        compiling = compiled_kernels.compiling.is_set() and not ready
        if compiling != self._compiling:
            self._compiling = compiling
            self._session.redraw()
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
                self._task = self._steps = None
            self._session.redraw()

    def _hint(self) -> Iterator[None]:
        game = self._game
        hint = game.hint()
        cards = hint.move.cards if isinstance(hint.move, Route) else Cards()
        self._remark = coach_words.about_hint(hint), cards
        self._session.select(cards)
        yield from ()

    def _solve(self) -> Iterator[None]:
        game = self._game
        solution = game.solve()
        line = (*game.history, *solution.moves)
        has_room = begins_with(line, timeline_of(game).line)
        self._remark = coach_words.about_solution(solution, lined_up=has_room), Cards()
        if solution.winnable and has_room:
            game.line_up(solution.moves)
            return
        if solution.winnable:  # The player's undone moves stay until they ask for the solver's.
            annotate_game(game, lambda timeline: with_other_line(timeline, line))
            self._session.offer = offer_of_line(timeline_of(game), line, "follow the solver")
        self._session.select()
        yield from ()

    def _run_review(self) -> Iterator[None]:
        timeline, coach, rows = timeline_of(self._game), Coach.checked(None, 0, None), []
        for row in reviewed_moves(timeline, coach):
            rows.append(row)
            self._remark = coach_words.reviewing(len(rows), timeline.turn), Cards()
            yield
        review = Review(rows, coach.effort, coach.seed)
        note_aid(self._game, "review")
        self._remark, self._review = None, coach_words.review_panel(review, timeline.positions)

    def _measure(self) -> None:
        game, coach = self._game, Coach.checked(None, 0, None)
        position = game.position
        trial = coach.measure_position(position, coach.games_per_figure([position]))
        self._chance = coach_words.chance_bar(chance_of(trial))
        if position.status == "playing":
            note_aid(game, "hints")
