"""The moves that are worth a look: few enough to study, whatever the hand."""

from .engine import counting
from .engine import routes as engine
from .position import Position
from .routes import REST, Move, Route

MAX_ROUTES = 200


def sensible_moves(position: Position) -> list[Move]:
    """The legal moves, lowest first and resting last, less those that repeat another or lose.

    Past `MAX_ROUTES` routes, one stands for each size, kind and anchor, and if those are still too
    many they are thinned evenly. A losing move is left in only when every move loses.
    """
    hand, routes = position._state.hand, position.legal_routes
    if len(routes) <= MAX_ROUTES:
        codes = [route._code for route in routes]
    else:
        codes = [_drawing_fewer(hand, *group) for group in routes._groups]
    # The anchors of a Traverse differ only in what they draw.
    different = {
        (engine.cards_of(code), engine.kind_of(code), engine.draw_count(hand, code)): code
        for code in reversed(codes)
    }
    moves: list[Move] = [Route._from_code(code) for code in reversed(different.values())]
    rest: list[Move] = [REST] * position.can_rest
    safe = [move for move in moves if not position.preview(move).loses]
    safe_rest = [move for move in rest if not position.preview(move).loses]
    return _thinned(safe) + safe_rest or _thinned(moves) + rest


def _drawing_fewer(hand: int, size: int, kind: int, anchor: int, count: int) -> int:
    ends = (counting.group_member(hand, size, kind, anchor, index) for index in (0, count - 1))
    return min(ends, key=lambda code: engine.draw_count(hand, code))


def _thinned(moves: list[Move]) -> list[Move]:
    """The last stays, since a route that empties the hand is among the highest."""
    if len(moves) <= MAX_ROUTES:
        return moves
    return [moves[i * (len(moves) - 1) // (MAX_ROUTES - 1)] for i in range(MAX_ROUTES)]
