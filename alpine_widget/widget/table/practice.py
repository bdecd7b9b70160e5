"""`Practice`: a table's rounds and puzzles, from the next deal to the tally."""

from __future__ import annotations

from datetime import datetime, timezone
from fractions import Fraction

from ...errors import AlpineError
from ...game.deal import Deal
from ...game.game import Game
from ...game.timeline import Line, Timeline, begins_with
from ...model.cards import Cards
from ...model.position import Position
from ...model.routes import Move
from ...model.rules import ROUNDS, checked_round
from ...saving.autosave import Autosave
from ...saving.folder import time_text
from ...saving.progress import FirstTry, PracticeLog
from .move_timer import MoveTimer
from .protocol import LinesView
from .views.view import View

REPLAY_DELAY = 1.2  # Seconds between the moves of the best line.


class Practice:
    """The coach takes time to import, so each method that needs it imports it."""

    def __init__(self, game: Game, view: View, autosave: Autosave) -> None:
        self._game, self._view, self._autosave = game, view, autosave
        self.progress = PracticeLog(autosave.store)
        self._marks: tuple[Deal, Line, Cards] | None = None  # With the moves that they are about.

    def next_round(self, level: str) -> None:
        from ...coaching.exact.rounds import seed_of_next_round

        level = checked_round(level)
        self._game.new_game(seed_of_next_round(level), rules=ROUNDS[level])

    def is_last_draw(self, move: Move) -> bool:
        """Such a move waits, so that the player can mark the cards that they expect to win."""
        timeline, preview = self._game._timeline, self._game.preview(move)
        return bool(timeline.deal.round) and timeline.position._has_outs and preview.draws == 1

    def mark(self, move: Move, marks: Cards) -> None:
        timeline = self._game._timeline
        unseen = Cards(card for card in marks if card in timeline.position.unseen)
        self._marks = timeline.deal, (*timeline.history, move), unseen

    def verdict(self) -> LinesView | None:
        from .views.comparisons import verdict

        timeline, marks = self._game._timeline, Cards()
        if not (level := timeline.deal.round) or timeline.result == "playing":
            return None
        if self._marks and self._marks[0] is timeline.deal:
            marks = self._marks[2] if begins_with(timeline.history, self._marks[1]) else marks
        self._game._note_help("review")
        return verdict(timeline, level, marks, self.progress.read())

    def replay_best_line(self, timer: MoveTimer) -> None:
        from ...coaching.exact.rounds import best_moves
        from ...simulation.autoplay import Autoplay

        timeline = self._game._timeline
        if not timeline.deal.round or timeline.result == "playing":
            raise AlpineError("The best line is shown once a round is over.")
        moves = best_moves(timeline)

        def best_play(position: Position) -> Move:
            return moves[len(position._past or ())]

        self._marks = None
        self._game.restart()
        replay = Autoplay(self._game, best_play, len(moves), REPLAY_DELAY)
        replay.name = "best play"
        timer.start(replay, wait=False)

    def keep_score(self, old: Timeline, new: Timeline) -> None:
        """After each change to a game that has had a click."""
        has_moved_on = new.deal is old.deal and new.turn > old.turn
        if not (has_moved_on and new.deal.is_practice and self._autosave.keeps(new)):
            return
        if number := new.deal.puzzle:
            from .views.puzzle_panels import is_best_move

            is_own = new.help.is_unaided and "review" not in new.help
            if not old.turn and is_own and is_best_move(new):
                self.progress.note_solved(number)
        elif (level := new.deal.round) and not (new.deal.top or old.first_ending):
            has_drawn = new.position.cards_to_draw < old.position.cards_to_draw
            if has_drawn or new.result != "playing":
                self._note_round(new, level, is_blind=not any(each.drawn for each in old.results))

    def _note_round(self, timeline: Timeline, level: str, *, is_blind: bool) -> None:
        """Whether a round counts is settled before any card is seen, so luck cannot decide that."""
        from ...coaching.exact.rounds import chances_at_last_draw, has_missed_the_finish, stretches

        seed, moves = timeline.deal.seed, [str(move) for move in timeline.history]
        earlier = self.progress.read().tries.get((level, seed))
        goes_on = earlier and earlier.result == "playing" and earlier.leads_to(timeline.history)
        if not (goes_on if earlier else is_blind):
            return
        found = stretches(timeline)
        chance, best = (str(Fraction(each)) for each in chances_at_last_draw(found))
        self.progress.note_try(
            FirstTry(
                level,
                seed,
                earlier.began_at if earlier else time_text(datetime.now(timezone.utc)),
                moves,
                chance,
                best,
                earlier.unaided if earlier else timeline.help.is_unaided,
                "missed" if has_missed_the_finish(timeline, found) else timeline.result,
            )
        )
