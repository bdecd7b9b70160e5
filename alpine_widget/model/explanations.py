"""The engine's verdicts, put into words that teach the rules."""

from ..support.wording import counted, listed
from . import notation
from .cards import Cards
from .routes import Move, Route, with_article


def typed(move: Move) -> str:
    """'Ascend 3C 4D 5H': for tables, from which a move is copied into code."""
    return f"{move.kind.title()} {move}" if isinstance(move, Route) else move.label


def why_draws(route: Route, count: int) -> str:
    """The reason for a draw, where the anchor's suit counted `count`."""
    verb = "is" if count == 1 else "are"
    rank = _anchor_rank(route)
    reason = {
        "C": f"{counted(count, 'card')} left {verb} lower than the {rank}",
        "D": f"{counted(count, 'diamond')} {verb} left in hand",
        "H": f"{counted(count, 'card')} left {verb} higher than the {rank}",
        "S": f"the route has {counted(count, 'suit')} besides spades",
    }[route.anchor.suit]
    if count > len(route):
        reason += f", but a route of {counted(len(route), 'card')} draws at most {len(route)}"
    return reason


def why_not_higher(route: Route, previous: Route) -> str:
    """Which of the three comparisons failed."""
    if len(route) != len(previous):
        return f"it has fewer cards ({len(route)} against {len(previous)})"
    if route.kind != previous.kind:
        return (
            f"with the same number of cards the kind decides, and {with_article(route.kind)}"
            f" ranks below {with_article(previous.kind)}"
        )
    return (
        "with the same number of cards and the same kind the anchor decides, and the"
        f" {_anchor_rank(route)} is not higher than the {_anchor_rank(previous)}"
    )


def why_not_held(missing: Cards, hand: Cards) -> str:
    names = listed([card.symbol for card in missing])
    verb = "is" if len(missing) == 1 else "are"
    return f"{names} {verb} not in your hand, which is {hand.symbols}."


def _anchor_rank(route: Route) -> str:
    return notation.RANK_NAMES[route.anchor.value - 1]
