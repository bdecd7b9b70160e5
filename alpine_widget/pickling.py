"""Pickles name `alpine_widget.<name>` and no module, so that a module is free to move."""

import sys
from collections.abc import Callable
from importlib import import_module
from importlib.machinery import ModuleSpec
from types import ModuleType
from typing import Any, TypeVar

Named = TypeVar("Named", bound=Callable[..., Any])

_PACKAGE = "alpine_widget"

# What pickles hold besides the names in __init__.pyi, with the module that it is in today.
INNER = {
    "AnswerForm": "teaching.exercises.reading",
    "Branch": "pictures.tree",
    "_ByMove": "coaching.exact.best_play",
    "Deal": "game.deal",
    "DrawnCards": "odds.questions.drawn_cards",
    "EngineRandom": "simulation.randomness",
    "_ExactSummary": "stats.numbers",
    "_FloatSummary": "stats.numbers",
    "GameSeries": "simulation.series",
    "HomeworkQuestion": "teaching.exercises.homework",
    "Mark": "teaching.classroom.marking.marks",
    "Player": "simulation.player",
    "Pool": "odds.counting.pool",
    "Sheet": "pictures.sheets",
    "State": "engine.turns",
    "Variant": "teaching.exercises.homework",
    "_WholeSummary": "stats.numbers",
    "Work": "teaching.classroom.marking.marks",
    "read_question": "odds.questions.spelling",
}

# Releases up to 0.2 wrote these modules into their pickles. The list is complete, and never grows.
_RELEASED_MODULES = {
    "": "cards classroom exercises game legal_routes outcomes position routes rules",
    "classroom": "loading results submissions tallies",
    "coaching": "analysis chances decisions exact hints ranking review reviewing solution",
    "coaching.exact": "best_play",
    "engine": "turns",
    "exercises": "checking",
    "forecasts": "forecast scores",
    "game": "deal game",
    "model": "cards legal_routes position previews routes rules",
    "odds": "card_questions dealt distribution draw estimate expressions hands joint listing"
    " measures numbers odds_table probability_tree sample_space side_by_side spelling working",
    "pictures": "branches charts sheets tree",
    "saving": "listing saved_game",
    "simulation": "comparison deals dice inference player randomness results series simulate"
    " tournaments",
    "simulation.tournaments": "leaderboard tournament",
    "stats": "distribution estimate intervals joint numbers side_by_side summaries trials",
    "teaching": "classroom exercises hand_ins lessons",
    "teaching.classroom": "loading marks results submissions totals",
    "teaching.exercises": "checking homework kinds reading verdict",
    "teaching.hand_ins": "hand_in",
    "teaching.lessons": "copying",
    "widget": "alpine_game live quiz",
    "widget.live": "live_dealer",
    "widget.quiz": "forecast_quiz questions",
}
_RENAMED = {
    "Deals": "GameSeries",
    "Dice": "EngineRandom",
    "Fork": "Branch",
}


def exported(named: Named) -> Named:
    """For each class and function in __init__.pyi or `INNER`."""
    named.__module__ = _PACKAGE
    return named


def inner(name: str) -> Any:
    return getattr(import_module(f"{_PACKAGE}.{INNER[name]}"), name)


class _ReleasedModules:
    """Stands in for those of them that are gone, and finds their names at the front door."""

    def find_spec(self, name: str, path: object = None, target: object = None) -> ModuleSpec | None:
        package, _, inside = name.partition(".")
        folder, _, module = inside.rpartition(".")
        if package != _PACKAGE or module not in _RELEASED_MODULES.get(folder, "").split():
            return None
        loader: Any = self
        return ModuleSpec(name, loader, is_package=inside in _RELEASED_MODULES)

    def create_module(self, spec: ModuleSpec) -> None:
        return None

    def exec_module(self, module: ModuleType) -> None:
        vars(module)["__getattr__"] = _released_name


def _released_name(name: str) -> Any:
    if name.startswith("__"):  # Such as __file__, which tools ask of every module.
        raise AttributeError(name)
    return getattr(sys.modules[_PACKAGE], _RENAMED.get(name, name))


def install() -> None:
    sys.meta_path.append(_ReleasedModules())  # Last, so that a module on disk comes first.
