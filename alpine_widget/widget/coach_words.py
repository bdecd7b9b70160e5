"""What the table shows of the coach and the solver.

Every figure says whether it is exact, is simulated, or comes of seeing the deck.
"""

from collections.abc import Sequence

from ..coaching.chances import Certainty, Chance, basis_of, figure_of, interval_of
from ..coaching.decisions import ReviewedMove
from ..coaching.hints import Hint
from ..coaching.kernels import compiled_kernels
from ..coaching.review import EXACT_METHOD, Review, games_behind, points, summary_of
from ..coaching.solution import Solution
from ..model.position import Position
from ..model.routes import Route
from ..support.wording import counted
from .narration import new_remark
from .protocol import Basis, ChanceBar, ChanceRange, CoachTask, Remark, ReviewEntry, ReviewPanel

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
        "plain", "Getting ready…", f"{compiled_kernels.notice} You can play meanwhile."
    )


def reviewing(done: int, moves: int) -> Remark:
    return new_remark("plain", _WAITS["review"], f"Move {done} of {moves}.")


def about_hint(hint: Hint) -> Remark:
    chance, detail = hint.chance, hint.reason
    if not isinstance(chance, Certainty):
        detail += (
            f" The scout strategy then won {chance.successes} of {chance.trials} games"
            f" ({interval_of(chance)}; effort {hint.effort})."
        )
    move = hint.move
    kind = move.kind if isinstance(move, Route) else None
    name = move.label if kind else "click the fatigue pile to rest"
    return new_remark("advice", f"Hint: {name}", detail, kind, basis_of(chance))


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


def chance_awaited(is_compiling: bool) -> ChanceBar:
    return {"note": "compiling the coach with numba, once…" if is_compiling else "working it out…"}


def chance_missing() -> ChanceBar:
    return {"note": "could not be worked out"}


def chance_bar(chance: Chance) -> ChanceBar:
    note = "" if isinstance(chance, Certainty) else f"{interval_of(chance)}, if the scout plays on"
    return {
        "figure": figure_of(chance),
        "basis": basis_of(chance),
        "note": note,
        "range": _range(chance),
    }


def review_panel(review: Review, positions: Sequence[Position]) -> ReviewPanel:
    worst = max(review, key=lambda row: float(row.loss or 0))
    chances = [review[0].before, *(each for row in review for each in (row.decided, row.after))]
    method = EXACT_METHOD
    if games := games_behind(review):
        method = (
            "The chance of winning if the scout strategy plays on, with its 95% interval, over"
            f" {games:,} shuffles of the unseen cards. A decision above 0 beat the scout's."
        )
    return {
        "summary": summary_of(review),
        "basis": "simulated" if games else "exact",
        "method": method,
        "chances": [_range(chance) for chance in chances],
        "moves": [_reviewed(row, positions[row.turn]) for row in review],
        "worst": worst.turn,
    }


def _reviewed(row: ReviewedMove, position: Position) -> ReviewEntry:
    exact = all(isinstance(chance, Certainty) for chance in (row.before, row.decided, row.after))
    verdict = ""
    if row.better and row.loss:
        verdict = f"{row.better.label} was better, by {100 * row.loss.value:.3g} points."
    return {
        "title": f"Move {row.turn + 1}: {row.move.label}",
        "hand": position.hand.symbols,
        "change": f"{figure_of(row.before)} → {figure_of(row.after)}",
        "basis": "exact" if exact else "simulated",
        "decision": points(row.decision),
        "draw": points(row.draw),
        "mistake": verdict,
    }


def _range(chance: Chance) -> ChanceRange:
    return round(chance.low, 4), round(chance.value, 4), round(chance.high, 4)
