"""Asks the coach and the solver for a table, in steps, so that it can say what it waits for."""

from __future__ import annotations

import time
from collections.abc import Callable, Iterator
from typing import Any

from ...coaching.solution import Solution, compiled_solver, solving
from ...coaching.why import Why
from ...errors import AlpineError, refusal
from ...game.game import Game
from ...game.timeline import begins_with
from ...model.cards import Cards
from ...model.position import Position
from ...model.routes import Move, Route
from ..shared.kernel import running_loop
from .protocol import ChanceBar, CoachPanel, CoachTask, Remark
from .views import coach_words
from .views.my_games import offer_of_line
from .views.snapshot import readings
from .views.view import View

_PAUSE = 0.02  # Seconds, in which the table is sent and clicks arrive.
_STRETCH = 0.1  # Seconds for which the solver works between two pauses.


class CoachWorker:
    """A review lasts as long as its deal. The rest is dropped when the game moves.

    Its caller holds the view's lock.
    """

    def __init__(self, game: Game, view: View) -> None:
        self._game, self._view = game, view
        self._position: Position | None = None
        self._task: CoachTask | None = None  # A hint or the solver.
        self._remark: tuple[Remark, Cards] | None = None  # It lasts as long as that selection.
        # The hint that the remark is about, and the move that the player had selected.
        self._hinted: tuple[Move, Move | None] | None = None
        self._solving: Iterator[float | Solution] | None = None
        self._progress = 0.0  # The solver's.
        self._chance: ChanceBar | None = None
        self._is_lost = False  # As a hint or the solver has shown.
        self._review: coach_words.TableReview | None = None
        self._working = self._compiling = False

    def ask(self, task: CoachTask) -> None:
        game = self._game
        self._follow()
        if task != "review":
            game.position._require_playing()
            self._hinted, self._solving, self._progress = None, None, 0.0
            self._task, self._remark = task, (coach_words.waiting(task), self._view.selection)
        elif game._timeline.result == "playing" and not self._is_lost:
            raise refusal("The game is not over", "the review comes at its end.")
        elif not (self._review and self._review.is_of(game._timeline)):
            self._review = coach_words.TableReview(game._timeline)
            game._note_help("review")
        self._view.refresh()
        self.work()

    def retry(self, turn: int) -> None:
        self._follow()
        if not (review := self._review) or not 0 <= turn < len(review.rows):
            raise AlpineError("The review has no such move.")
        self._game._change(lambda timeline: review.back_at(timeline, turn))
        self._follow()
        self._hinted = None
        self._remark = coach_words.about_retry(review.rows[turn]), Cards()
        self._view.select()

    def why(self, turn: int) -> Why | None:
        """Of a move of the review, or of the hint if the turn is -1."""
        self._follow()
        if turn >= 0:
            return self._review.why(turn, self._game.position.unseen) if self._review else None
        return self._game.why(*self._hinted) if self._hinted else None

    def close_review(self) -> None:
        self._review = None

    def stop(self) -> None:
        """Whatever the player is waiting for."""
        if self._task:
            self._task = self._remark = self._solving = None
            self._compiling = False
        elif self._is_reviewing:
            self._review = None

    def remark(self) -> Remark | None:
        self._follow()
        if not self._remark or self._remark[1] != self._view.selection:
            if self._remark and self._remark[1]:  # A verdict comes back once no card is selected.
                self._remark = None
            return None
        return coach_words.compiling() if self._compiling else self._remark[0]

    def panel(self) -> CoachPanel:
        self._follow()
        chance = self._chance or coach_words.chance_awaited()
        return {
            "busy": self._task or ("review" if self._is_reviewing else None),
            "progress": self._progress
            if self._task
            else self._review.progress
            if self._review
            else 0,
            "isLost": self._is_lost,
            "hasWhy": bool(self.remark() and self._hinted),
            "chance": chance if self._shows_chance else None,
            "review": self._review.panel(self._game.position.unseen) if self._review else None,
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
                if step := self._next_step():
                    self._take(step)
                else:
                    time.sleep(_PAUSE)
        finally:
            self._working = False

    def _tick(self, loop: Any) -> None:
        with self._view.lock:
            try:
                if self._owed and (step := self._next_step()):
                    with self._view.answering(aside=True):
                        self._take(step)
            finally:
                self._working = False
            if self._owed:
                self._working = True
                loop.call_later(_PAUSE, self._tick, loop)

    @property
    def _shows_chance(self) -> bool:
        return self._view.options["show_chance"]

    @property
    def _is_reviewing(self) -> bool:
        return self._review is not None and not self._review.is_over

    @property
    def _owed(self) -> bool:
        self._follow()
        wanted = self._task or self._is_reviewing or (self._shows_chance and not self._chance)
        return bool(wanted) and self._view.widget.comm is not None

    def _follow(self) -> None:
        if self._position is not self._game.position:
            self._position = self._game.position
            self._task = self._remark = self._hinted = self._chance = self._solving = None
            self._compiling = self._is_lost = False
        if self._review and not self._review.is_on(self._game._timeline.deal):
            self._review = None

    def _next_step(self) -> Callable[[], None] | None:
        """None while only the solver is owed, and it is being compiled."""
        is_ready = self._task != "solve" or compiled_solver.ready()
        compiling = not is_ready and compiled_solver.compiling.is_set()
        if compiling != self._compiling:
            self._compiling = compiling
            self._view.redraw()
        if self._task and is_ready:
            return self._hint if self._task == "hint" else self._solve
        if self._shows_chance and not self._chance:
            return self._measure
        return self._review.advance if self._review and self._is_reviewing else None

    def _take(self, step: Callable[[], None]) -> None:
        """Each step marks itself as taken first, so that one that fails is not tried again."""
        try:
            step()
        finally:
            self._view.redraw()

    def _hint(self) -> None:
        self._task = None
        hint = self._game.hint()
        self._is_lost |= hint.lost
        cards = hint.move.cards if isinstance(hint.move, Route) and not hint.lost else Cards()
        self._remark, position = (coach_words.about_hint(hint), cards), self._game.position
        if not hint.lost and len(position.legal_routes) + position.can_rest > 1:
            selected = readings(position, self._view.selection)
            rivals = (r for r in selected if r.beats(position.previous_route) and r != hint.move)
            self._hinted = hint.move, next(rivals, None) if self._view.selection != cards else None
        self._view.select(cards)

    def _solve(self) -> None:
        game, self._task = self._game, None
        game._note_help("solver")
        self._solving = self._solving or solving(game._timeline)
        until = time.monotonic() + _STRETCH
        while not isinstance(solution := next(self._solving), Solution):
            if time.monotonic() >= until:
                self._task, self._progress = "solve", solution
                return
        self._is_lost |= solution.winnable is False
        line = (*game.history, *solution.moves)
        has_room = begins_with(line, game._timeline.line)
        self._remark = coach_words.about_solution(solution, lined_up=has_room), Cards()
        if solution.winnable and has_room:
            game.line_up(solution.moves)
            return
        if solution.winnable:  # The player's undone moves stay until they ask for the solver's.
            game._change(lambda timeline: timeline.with_other_line(line))
            self._view.offer = offer_of_line(game._timeline, line, "follow the solver")
        self._view.select()

    def _measure(self) -> None:
        self._chance = coach_words.chance_missing()
        chance = self._game.chance()
        self._is_lost |= chance._is_sure_loss
        self._chance = coach_words.chance_bar(chance, self._game.position)
