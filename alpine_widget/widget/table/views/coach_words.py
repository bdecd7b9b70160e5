"""What the table shows of the coach, the solver and the review.

Every figure says whether it is exact, is estimated, or comes of seeing the deck.
"""

from itertools import count

from ....coaching.chance import Chance
from ....coaching.coach import Coach
from ....coaching.exact.explanation import fraction_text
from ....coaching.hints import LOST, Hint
from ....coaching.review import Review, common_basis, reviewed_moves
from ....coaching.reviewed_move import ReviewedMove
from ....coaching.solution import Solution, compiled_solver
from ....coaching.why import Why, why
from ....game.deal import Deal
from ....game.timeline import Timeline, begins_with
from ....model.cards import Card, Cards
from ....model.position import Position
from ....model.routes import Route
from ....support.wording import counted, numbered
from ..protocol import Basis, ChanceBar, CoachTask, Remark, ReviewEntry, ReviewPanel
from .narration import new_remark

_WAITS = {
    "hint": "The coach is thinking…",
    "solve": "The solver is looking at the deck…",
    "review": "The coach is going over your game…",
}
_SEES: Basis = "sees the deck"
_review_numbers = count()


def waiting(task: CoachTask) -> Remark:
    return new_remark("plain", _WAITS[task], "")


def compiling() -> Remark:
    return new_remark(
        "plain", "Getting ready…", f"{compiled_solver.notice} You can play meanwhile."
    )


def about_hint(hint: Hint) -> Remark:
    chance, move = hint.chance, hint.move
    if hint.lost:
        return new_remark("danger", LOST, hint.reason, basis="exact")
    detail = hint.reason
    if chance.basis != "exact":
        detail += f" Your chance is {chance._figure}, with {_spare(chance)}."
    kind = move.kind if isinstance(move, Route) else None
    name = move.label if kind else "click the fatigue pile to rest"
    return new_remark("advice", f"Hint: {name}", detail, kind, chance.basis)


def about_retry(row: ReviewedMove) -> Remark:
    detail = f"You played {row.move.label}. {row._about_choice} {_advice(row)}"
    return new_remark("advice", f"Move {row.turn + 1} again", detail.strip())


def about_solution(solution: Solution, *, lined_up: bool) -> Remark:
    if solution.winnable:
        headline = f"This game can be won, in {counted(len(solution.moves), 'move')}"
        detail = "Press redo to step through them, or play your own move to leave the line."
        if not lined_up:
            detail = "Follow the solver, and step through them with redo. Your own moves are kept."
        return new_remark("advice", headline, detail, basis=_SEES)
    if solution.winnable is None:
        detail = f"It gave up after {solution.limit:,} steps. The game may or may not be winnable."
        return new_remark("blocked", "The solver could not decide", detail, basis=_SEES)
    detail = "The solver has ruled out every line. Undo, and ask again."
    return new_remark("danger", "This game cannot be won from here", detail, basis=_SEES)


def chance_awaited() -> ChanceBar:
    return {"note": "working it out…"}


def chance_missing() -> ChanceBar:
    return {"note": "could not be worked out"}


def chance_bar(chance: Chance, position: Position) -> ChanceBar:
    note = f"with good play, and {_spare(chance)}" if chance.value else "this game cannot be won"
    if chance.value and chance.basis == "exact" and position._has_outs:
        note = f"with best play: {fraction_text(chance._fraction(position), position)}"
    if position.status != "playing":
        note = f"{numbered(position.cards_to_draw, 'card')} to spare" if chance.value else ""
    return {
        "figure": chance._figure,
        "basis": chance.basis,
        "note": note,
        "value": round(chance.value, 4),
    }


def _spare(chance: Chance) -> str:
    return f"about {chance.expected_spare:.1f} cards to spare"


class TableReview:
    """A review that comes in a move at a time, and stays while moves are tried again."""

    def __init__(self, timeline: Timeline) -> None:
        self.rows: list[ReviewedMove] = []
        self.is_over = not timeline.turn
        self._timeline, self._number = timeline, next(_review_numbers)
        self._shown: tuple[Cards, ReviewPanel] | None = None
        self._coach = Coach.checked()
        self._coming = reviewed_moves(timeline, self._coach)

    @property
    def progress(self) -> float:
        return len(self.rows) / max(self._timeline.turn, 1)

    def advance(self) -> None:
        self.is_over = True  # It stays so if this move fails.
        self.rows.append(next(self._coming))
        self._shown = None
        self.is_over = len(self.rows) == self._timeline.turn

    def panel(self, unseen: Cards) -> ReviewPanel | None:
        """Cards that are `unseen` again, since the game went back, are not named."""
        if self.rows and (self._shown is None or self._shown[0] != unseen):
            self._shown = unseen, self._panel_so_far(set(unseen))
        return self._shown[1] if self._shown else None

    def is_on(self, deal: Deal) -> bool:
        return deal is self._timeline.deal

    def is_of(self, timeline: Timeline) -> bool:
        return self.is_on(timeline.deal) and timeline.history == self._timeline.history

    def why(self, turn: int, unseen: Cards) -> Why | None:
        """The coach's move against the player's, unless that would name a card now `unseen`."""
        if not (0 <= turn < len(self.rows) and self._has_why(self.rows[turn], set(unseen))):
            return None
        row = self.rows[turn]
        return why(self._timeline.positions[turn], row._advice, row.move, self._coach)

    def _has_why(self, row: ReviewedMove, hidden: set[Card]) -> bool:
        is_known = hidden <= set(self._timeline.positions[row.turn].unseen)
        return is_known and row._advice not in (None, row.move)

    def back_at(self, timeline: Timeline, turn: int) -> Timeline:
        """At a turn of the reviewed game, whatever has been played since."""
        line = self._timeline.history
        if not begins_with(timeline.line, line):
            timeline = timeline.on_other_line(line)
        return timeline.at(turn)

    def _panel_so_far(self, hidden: set[Card]) -> ReviewPanel:
        review = Review(self.rows, self._coach.games, self._coach.seed)
        length, positions = self._timeline.turn, self._timeline.positions
        story = review._story
        summary, told = story.verdict, " ".join(story.paragraphs[1:])
        if len(review) < length:
            summary, told = f"{_WAITS['review']} Move {len(review)} of {length}.", ""
        elif not hidden.isdisjoint(positions[story.turn].hand):
            told = story.moment
        return {
            "number": self._number,
            "summary": summary,
            "story": told,
            "basis": review._basis,
            "length": length,
            "chances": [round(chance.value, 4) for chance in review._chances],
            "spares": [round(chance.expected_spare, 2) for chance in review._chances],
            "moves": [
                _reviewed(row, positions[row.turn].hand, hidden, self._has_why(row, hidden))
                for row in review
            ],
            "keyMove": story.turn,
        }


def _reviewed(row: ReviewedMove, hand: Cards, hidden: set[Card], has_why: bool) -> ReviewEntry:
    is_seen = hidden.isdisjoint(hand)
    return {
        "title": f"Move {row.turn + 1}" + (f": {row.move.label}" if is_seen else ""),
        "hand": hand.symbols if is_seen else "some of its cards are face down again",
        "change": f"{row.before._figure} → {row.after._figure}",
        "basis": common_basis([row.before, row.decided, row.after]),
        "choice": row._about_choice,
        "luck": row._about_luck,
        "advice": _advice(row) if is_seen else "",
        "mistake": row.mistake,
        "hasWhy": has_why,
    }


def _advice(row: ReviewedMove) -> str:
    if row.better:
        return f"{row.better.label} was better."
    return f"The coach's move was {row._advice.label}." if row._advice else ""
