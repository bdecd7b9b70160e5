"""What the table shows of the coach and the solver.

Every figure says whether it is exact, is estimated, or comes of seeing the deck.
"""

from collections.abc import Sequence

from ...coaching import review_words
from ...coaching.chances import Chance, basis_of, figure_of, spare_of
from ...coaching.decisions import ReviewedMove
from ...coaching.hints import LOST, Hint
from ...coaching.solution import Solution, compiled_solver
from ...game.timeline import Timeline
from ...model.cards import Card, Cards
from ...model.position import Position
from ...model.routes import Route
from ...support.wording import counted, numbered
from .narration import new_remark
from .protocol import Basis, ChanceBar, CoachTask, Remark, ReviewEntry, ReviewPanel

_WAITS = {
    "hint": "The coach is thinking…",
    "solve": "The solver is looking at the deck…",
    "review": "The coach is going over your game…",
}
_SEES: Basis = "sees the deck"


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
    if basis_of(chance) != "exact":
        detail += f" Your chance is {figure_of(chance)}, with {_spare(chance)}."
    kind = move.kind if isinstance(move, Route) else None
    name = move.label if kind else "click the fatigue pile to rest"
    return new_remark("advice", f"Hint: {name}", detail, kind, basis_of(chance))


def about_retry(row: ReviewedMove) -> Remark:
    detail = f"You played {row.move.label}. {review_words.effect_of_choice(row)} {_advice(row)}"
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
    if position.status != "playing":
        note = f"{numbered(len(position.unseen), 'card')} to spare" if chance.value else ""
    return {
        "figure": figure_of(chance),
        "basis": basis_of(chance),
        "note": note,
        "value": round(chance.value, 4),
    }


def _spare(chance: Chance) -> str:
    return f"about {spare_of(chance):.1f} cards to spare"


def review_panel(
    rows: Sequence[ReviewedMove], timeline: Timeline, number: int, unseen: Cards
) -> ReviewPanel:
    """Of the rows so far."""
    chances, hidden = review_words.chances_through(rows), set(unseen)
    progress = f"{_WAITS['review']} Move {len(rows)} of {timeline.turn}."
    return {
        "number": number,
        "summary": review_words.summary_of(rows) if len(rows) == timeline.turn else progress,
        "basis": review_words.common_basis(rows),
        "length": timeline.turn,
        "chances": [round(chance.value, 4) for chance in chances],
        "spares": [round(spare_of(chance), 2) for chance in chances],
        "moves": [_reviewed(row, timeline.positions[row.turn].hand, hidden) for row in rows],
        "worst": min(rows, key=_cost).turn,
    }


def _cost(row: ReviewedMove) -> tuple[float, float]:
    return row.decision if row.mistake else 0, row.decision_in_cards


def _reviewed(row: ReviewedMove, hand: Cards, hidden: set[Card]) -> ReviewEntry:
    is_seen = hidden.isdisjoint(hand)
    return {
        "title": f"Move {row.turn + 1}" + (f": {row.move.label}" if is_seen else ""),
        "hand": hand.symbols if is_seen else "some of its cards are face down again",
        "change": f"{figure_of(row.before)} → {figure_of(row.after)}",
        "basis": review_words.common_basis([row]),
        "choice": review_words.effect_of_choice(row),
        "luck": review_words.effect_of_luck(row),
        "advice": _advice(row) if is_seen else "",
        "mistake": row.mistake,
    }


def _advice(row: ReviewedMove) -> str:
    if row.better:
        return f"{row.better.label} was better."
    move = review_words.advice_on(row)
    return f"The coach's move was {move.label}." if move else ""
