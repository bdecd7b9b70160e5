"""Alpine, a solitaire by Austin Palmer, as a notebook widget for teaching probability."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from .cards import Card, Cards
from .errors import (
    AlpineError,
    AmbiguousRouteError,
    EventError,
    IllegalMoveError,
    InvalidCardError,
    InvalidRouteError,
    NoNextHandError,
    RecordError,
    StrategyError,
    TooManyHandsError,
)
from .game import Game
from .outcomes import MoveResult, Preview
from .position import Position
from .routes import REST, Route
from .rules import Rules
from .widget.alpine_game import AlpineGame

if TYPE_CHECKING:
    from . import strategies
    from .analysis import *  # noqa: F403

__all__ = [
    "REST",
    "AlpineError",
    "AlpineGame",
    "AmbiguousRouteError",
    "Analysis",
    "Card",
    "Cards",
    "ClassResults",
    "Comparison",
    "Distribution",
    "Draw",
    "Estimate",
    "Event",
    "EventError",
    "Forecast",
    "Forecasts",
    "Game",
    "Hint",
    "IllegalMoveError",
    "InvalidCardError",
    "InvalidRouteError",
    "JointDistribution",
    "MoveResult",
    "NoNextHandError",
    "Position",
    "Preview",
    "Probability",
    "RecordError",
    "Results",
    "Review",
    "Route",
    "Rules",
    "Solution",
    "Statistic",
    "StrategyError",
    "TooManyHandsError",
    "can_beat",
    "check_answer",
    "compare",
    "count_of",
    "largest_set",
    "load_class",
    "longest_route",
    "longest_run",
    "longest_suit",
    "opening_hand",
    "simulate",
    "strategies",
]


def __getattr__(name: str) -> Any:
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    if name == "strategies":
        return import_module(".strategies", __name__)
    return getattr(import_module(".analysis", __name__), name)


def __dir__() -> list[str]:
    return __all__
