"""Alpine, a solitaire by Austin Palmer, as a notebook widget for teaching probability."""

from .cards import Card, Cards
from .errors import (
    AlpineError,
    AmbiguousRouteError,
    IllegalMoveError,
    InvalidCardError,
    InvalidRouteError,
    RecordError,
)
from .game import Game
from .outcomes import MoveResult, Preview
from .position import Position
from .routes import REST, Route
from .rules import Rules
from .widget.alpine_game import AlpineGame

__all__ = [
    "REST",
    "AlpineError",
    "AlpineGame",
    "AmbiguousRouteError",
    "Card",
    "Cards",
    "Game",
    "IllegalMoveError",
    "InvalidCardError",
    "InvalidRouteError",
    "MoveResult",
    "Position",
    "Preview",
    "RecordError",
    "Route",
    "Rules",
]
