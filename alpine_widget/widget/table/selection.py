"""How selected cards are read. The table's words, its keys, its boxes and `play()` all ask here."""

from ...model.cards import Cards
from ...model.position import Position
from ...model.routes import Route, kinds_that_fit


def readings(position: Position, selection: Cards) -> list[Route]:
    """The routes that the selection makes: legal ones first, then the one that ends as it does."""
    routes = [Route(selection, kind) for kind in kinds_that_fit(selection)]
    previous = position.previous_route
    return sorted(routes, key=lambda r: (not r.beats(previous), r.anchor is not selection[-1]))


def announced_route(position: Position, selection: Cards, box: str = "") -> Route:
    """The reading of that box's kind if there is one, and otherwise the first."""
    routes = readings(position, selection) or [Route(selection)]  # That says why it is no route.
    return next((route for route in routes if route.kind == box), routes[0])
