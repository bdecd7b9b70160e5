"""Alpine, a solitaire by Austin Palmer, as a notebook widget for teaching probability."""

import lazy_loader

from . import errors as errors, pickling

__version__ = "0.2.0"

# The names that users type. The types of results, which __init__.pyi adds, import by name.
__all__ = [
    *("AlpineGame", "Game", "saved_games", "SavedGames"),
    *("Card", "Cards", "Route", "REST", "Rules", "Position"),
    *("Draw", "opening_hand", "Statistic", "Event", "larger_of", "smaller_of"),
    *("can_beat", "card_is", "count_of", "draws_until", "highest_value", "lowest_value"),
    *("largest_set", "longest_route", "longest_run", "longest_suit", "total_value"),
    *("Distribution", "Estimate", "new_figure", "Forecasts", "ForecastQuiz"),
    *("strategies", "simulate", "compare", "tournament"),
    *("check_answer", "hand_in", "copy_lessons", "load_class", "Homework"),
    *("ChoiceExercise", "FunctionExercise", "NumberExercise", "ProbabilityExercise"),
    *("AlpineError", "AlpineWarning", "AmbiguousRouteError", "EventError", "IllegalMoveError"),
    *("InvalidCardError", "InvalidRouteError", "NoNextHandError", "RecordError"),
    *("StrategyError", "TooManyHandsError"),
]

# Each name is imported when it is first used, so that playing starts quickly.
_public, __dir__, _ = lazy_loader.attach_stub(__name__, __file__)


def __getattr__(name: str) -> object:
    return pickling.inner(name) if name in pickling.INNER else _public(name)


pickling.install()
