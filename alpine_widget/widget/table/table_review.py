"""`TableReview`: a review that comes in a move at a time, and stays while moves are tried again."""

from itertools import count

from ...coaching.coach import Coach
from ...coaching.decisions import ReviewedMove, reviewed_moves
from ...game.deal import Deal
from ...game.remembering import begins_with, on_other_line
from ...game.timeline import Timeline
from ...model.cards import Cards
from .coach_words import review_panel
from .protocol import ReviewPanel

_numbers = count()


class TableReview:
    def __init__(self, timeline: Timeline) -> None:
        self.rows: list[ReviewedMove] = []
        self.is_over = not timeline.turn
        self._timeline, self._number = timeline, next(_numbers)
        self._shown: tuple[Cards, ReviewPanel] | None = None
        self._coming = reviewed_moves(timeline, Coach.checked())

    def advance(self) -> None:
        self.is_over = True  # It stays so if this move fails.
        self.rows.append(next(self._coming))
        self._shown = None
        self.is_over = len(self.rows) == self._timeline.turn

    def panel(self, unseen: Cards) -> ReviewPanel | None:
        """Cards that are `unseen` again, since the game went back, are not named."""
        if self.rows and (self._shown is None or self._shown[0] != unseen):
            self._shown = unseen, review_panel(self.rows, self._timeline, self._number, unseen)
        return self._shown[1] if self._shown else None

    def is_on(self, deal: Deal) -> bool:
        return deal is self._timeline.deal

    def is_of(self, timeline: Timeline) -> bool:
        return self.is_on(timeline.deal) and timeline.history == self._timeline.history

    def back_at(self, timeline: Timeline, turn: int) -> Timeline:
        """At a turn of the reviewed game, whatever has been played since."""
        line = self._timeline.history
        return (timeline if begins_with(timeline.line, line) else on_other_line(timeline, line)).at(
            turn
        )
