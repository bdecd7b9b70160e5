"""What the table is told about the puzzles: their list, and the answer once a move is made."""

from functools import lru_cache
from itertools import groupby

from ....coaching.exact.explanation import chance_text, describe, move_label, move_name
from ....game.puzzles import puzzles
from ....game.timeline import Timeline
from ....model.legal_routes import effect_of
from ....model.position import Position
from ....pictures.tree import Branch
from ....support.wording import counted
from ..protocol import PuzzleAnswer, PuzzleGrade, PuzzlesReply, TreeBranch

# Each try at a puzzle gets its answer from the same search and the same tree.
_best_play = lru_cache(maxsize=1)(Position.best_play)


def puzzles_reply(solved: set[int], view: int) -> PuzzlesReply:
    grades: list[PuzzleGrade] = [
        {"label": f"{counted(draws, 'draw').capitalize()} ahead", "numbers": [n for n, _ in group]}
        for draws, group in groupby(enumerate(puzzles(), 1), lambda each: each[1].draws)
    ]
    unsolved = (number for number in range(1, len(puzzles()) + 1) if number not in solved)
    return {"view": view, "grades": grades, "solved": sorted(solved), "next": next(unsolved, None)}


def is_best_move(timeline: Timeline) -> bool:
    """Of a puzzle in which a move has been made."""
    best = _best_play(timeline.positions[0])
    return bool(best.moves[timeline.history[0]] == best.chance)


def puzzle_answer(timeline: Timeline, *, may_try_again: bool) -> PuzzleAnswer | None:
    start = timeline.deal.start
    if not (start and timeline.deal.puzzle and timeline.turn):
        return None
    best, chosen = _best_play(start), timeline.history[0]
    is_best = is_best_move(timeline)
    verdict = f"Your move, {move_name(chosen)}, {chance_text(best.moves[chosen])}."
    tries = {line[0] for line in (timeline.line, *timeline.other_lines)}
    if may_try_again and not is_best and len(tries) == 1 and "review" not in timeline.help:
        verdict += " Another move does better. Can you find it?"
        return {"isBest": False, "verdict": verdict, "position": describe(start), "moves": []}
    if is_best:
        verdict = f"Well chosen. {verdict} No move does better."
    else:
        verdict += f" The best, {move_name(best.move)}, {chance_text(best.chance)}."
    # The tree has one row for the anchors of a Traverse that draw alike.
    hand = start._state.hand
    effect = effect_of(hand, chosen._code)
    rows = {move_label(m) for m in best.moves if effect_of(hand, m._code) == effect}
    return {
        "isBest": is_best,
        "verdict": verdict,
        "position": describe(start),
        "moves": [_sent(each, each.label in rows) for each in best._tree],
    }


def _sent(branch: Branch, is_chosen: bool = False) -> TreeBranch:
    return {
        "kind": branch.kind,
        "label": branch.label,
        "figure": branch.figure,
        "share": branch.share,
        "note": branch.note,
        "chosen": is_chosen,
        "children": [_sent(child) for child in branch.children],
    }
