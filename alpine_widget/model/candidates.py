"""The moves that are worth a look: few enough to study, whatever the hand."""

from ..engine import routes as engine, turns
from ..engine.finding import legal_groups, lightest_route
from .legal_routes import LegalRoutes

MAX_ROUTES = 200


def candidate_codes(state: turns.State, settings: turns.Settings) -> list[int]:
    """The legal moves, lowest first and resting last, less those that repeat another or lose.

    Past `MAX_ROUTES` routes, the one that draws fewest stands for each size, kind and anchor, and
    those are thinned evenly. A losing move is left in only when every move loses.
    """

    def safe(moves: list[int]) -> list[int]:
        return [m for m in moves if turns.before_draw(state, m, settings)[0].status != turns.LOST]

    hand, legal = state.hand, LegalRoutes(state)
    if len(legal) <= MAX_ROUTES:
        codes = [route._code for route in legal]
    else:
        codes = [lightest_route(hand, *group) for group in legal_groups(hand, state.previous)]
    different = {effect_of(hand, code): code for code in reversed(codes)}
    routes = list(reversed(different.values()))
    rest = [turns.REST] if turns.may_rest(state, settings) else []
    return _thinned(safe(routes)) + safe(rest) or _thinned(routes) + rest


def effect_of(hand: int, route: int) -> tuple[int, int, int]:
    """Routes that agree in this are one move: the anchors of a Traverse differ only in its draw."""
    return engine.cards_of(route), engine.kind_of(route), engine.draw_count(hand, route)


def _thinned(moves: list[int]) -> list[int]:
    """The last stays, since a route that empties the hand is among the highest."""
    if len(moves) <= MAX_ROUTES:
        return moves
    return [moves[i * (len(moves) - 1) // (MAX_ROUTES - 1)] for i in range(MAX_ROUTES)]
