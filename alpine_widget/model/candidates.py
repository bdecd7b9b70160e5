"""The moves that are worth a look: few enough to study, whatever the hand."""

from ..engine import routes as engine
from ..engine.finding import legal_groups, lightest_route
from .position import Position, move_from, state_of
from .routes import REST, Move, code_of

MAX_ROUTES = 200


def candidate_moves(position: Position) -> list[Move]:
    """The legal moves, lowest first and resting last, less those that repeat another or lose.

    Past `MAX_ROUTES` routes, the one that draws fewest stands for each size, kind and anchor, and
    those are thinned evenly. A losing move is left in only when every move loses.
    """
    hand, routes = state_of(position).hand, position.legal_routes
    if len(routes) <= MAX_ROUTES:
        codes = [code_of(route) for route in routes]
    else:
        groups = legal_groups(hand, state_of(position).previous)
        codes = [lightest_route(hand, *group) for group in groups]
    # The anchors of a Traverse differ only in what they draw.
    different = {
        (engine.cards_of(code), engine.kind_of(code), engine.draw_count(hand, code)): code
        for code in reversed(codes)
    }
    moves: list[Move] = [move_from(position, code) for code in reversed(different.values())]
    rest: list[Move] = [REST] if position.can_rest else []
    safe = [move for move in moves if not position.preview(move).loses]
    safe_rest = [move for move in rest if not position.preview(move).loses]
    return _thinned(safe) + safe_rest or _thinned(moves) + rest


def _thinned(moves: list[Move]) -> list[Move]:
    """The last stays, since a route that empties the hand is among the highest."""
    if len(moves) <= MAX_ROUTES:
        return moves
    return [moves[i * (len(moves) - 1) // (MAX_ROUTES - 1)] for i in range(MAX_ROUTES)]
