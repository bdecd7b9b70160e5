"""Pickles name `alpine_widget.<name>` and no module, so that a module is free to move.

Python pickles a class or a function by its `__module__`. So as each of our modules is imported,
those that __init__.pyi or `INNER` lists are given the package as theirs.
"""

import sys
from importlib import import_module
from importlib.machinery import ModuleSpec, PathFinder
from types import FunctionType, ModuleType
from typing import Any, cast

_PACKAGE = "alpine_widget"

# What pickles hold besides the names in __init__.pyi, with the module that it is in today.
INNER = {
    "AnswerForm": "teaching.exercises.answers",
    "Branch": "pictures.tree",
    "_ByMove": "coaching.exact.best_play",
    "Deal": "game.deal",
    "Drawn": "odds.questions.drawn_values",
    "DrawnCards": "odds.questions.drawn_cards",
    "EngineRandom": "simulation.player",
    "_ExactSummary": "stats.numbers",
    "_FloatSummary": "stats.numbers",
    "GameSeries": "simulation.series",
    "HomeworkQuestion": "teaching.exercises.homework",
    "Mark": "teaching.classroom.marking.marks",
    "Player": "simulation.player",
    "Pool": "odds.counting.pool",
    "RosterLayout": "teaching.classroom.reading.roster_files",
    "Sheet": "pictures.sheets",
    "Side": "coaching.why",
    "State": "engine.turns",
    "Stock": "odds.counting.stock",
    "Unsettled": "stats.unsettled",
    "Variant": "teaching.exercises.homework",
    "Whence": "teaching.classroom.reading.rows",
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
    "Certainty": "Chance",
    "EstimatedChance": "Chance",
    "SimulatedChance": "Chance",
    "Deals": "GameSeries",
    "Dice": "EngineRandom",
    "Fork": "Branch",
}


def inner(name: str) -> Any:
    return getattr(import_module(f"{_PACKAGE}.{INNER[name]}"), name)


def install(public_names: list[str]) -> None:
    sys.meta_path.insert(0, _Importer({*public_names, *INNER}))


class _Importer:
    def __init__(self, names: set[str]) -> None:
        self._names = names

    def find_spec(self, name: str, path: Any = None, target: object = None) -> ModuleSpec | None:
        package, _, inside = name.partition(".")
        folder, _, module = inside.rpartition(".")
        if package != _PACKAGE or not inside:
            return None
        spec: Any = PathFinder.find_spec(name, path)
        if spec and spec.loader:
            spec.loader = _Exporting(spec.loader, self._names)
        elif module in _RELEASED_MODULES.get(folder, "").split():
            loader: Any = _StandIn()
            return ModuleSpec(name, loader, is_package=inside in _RELEASED_MODULES)
        return cast("ModuleSpec | None", spec)


class _Exporting:
    """A module's own loader, with one more step."""

    def __init__(self, loader: Any, names: set[str]) -> None:
        self._loader, self._names = loader, names

    def __getattr__(self, name: str) -> Any:
        return getattr(self._loader, name)

    def exec_module(self, module: ModuleType) -> None:
        self._loader.exec_module(module)
        for name in self._names.intersection(vars(module)):
            value = vars(module)[name]
            if isinstance(value, type | FunctionType) and value.__module__ == module.__name__:
                value.__module__ = _PACKAGE


class _StandIn:
    """Loads a released module that is gone. Its names are found at the front door."""

    def create_module(self, spec: ModuleSpec) -> None:
        return None

    def exec_module(self, module: ModuleType) -> None:
        vars(module)["__getattr__"] = _released_name


def _released_name(name: str) -> Any:
    if name.startswith("__"):  # Such as __file__, which tools ask of every module.
        raise AttributeError(name)
    return getattr(sys.modules[_PACKAGE], _RENAMED.get(name, name))
