"""A pickle names the module of each class in it. This lets it find those that have since moved."""

import sys
from importlib import import_module
from importlib.machinery import ModuleSpec
from types import ModuleType
from typing import Any

_PREFIX = "alpine_widget."
_MOVED = {
    "cards": "model.cards",
    "classroom.loading": "teaching.classroom.loading",
    "classroom.results": "teaching.classroom.results",
    "classroom.submissions": "teaching.classroom.submissions",
    "classroom.tallies": "teaching.classroom.totals",
    "coaching.ranking": "coaching.analysis",
    "coaching.reviewing": "coaching.decisions",
    "exercises.checking": "teaching.exercises.checking",
    "legal_routes": "model.legal_routes",
    "odds.distribution": "stats.distribution",
    "odds.estimate": "stats.estimate",
    "odds.joint": "stats.joint",
    "odds.numbers": "stats.numbers",
    "odds.side_by_side": "stats.side_by_side",
    "outcomes": "model.previews",
    "position": "model.position",
    "routes": "model.routes",
    "rules": "model.rules",
    "simulation.deals": "simulation.series",
    "simulation.dice": "simulation.randomness",
    "simulation.inference": "stats.intervals",
}
_REMOVED_FOLDERS = {"classroom", "exercises"}
_RENAMED = {"Deals": "GameSeries", "Dice": "EngineRandom"}


class _OldModuleImporter:
    """Python asks it only for a module that it has not found on disk."""

    def find_spec(self, name: str, path: object = None, target: object = None) -> ModuleSpec | None:
        old = name.removeprefix(_PREFIX)
        if not name.startswith(_PREFIX) or not (old in _MOVED or old in _REMOVED_FOLDERS):
            return None
        loader: Any = self
        return ModuleSpec(name, loader, is_package=old in _REMOVED_FOLDERS)

    def create_module(self, spec: ModuleSpec) -> None:
        return None

    def exec_module(self, module: ModuleType) -> None:
        if new := _MOVED.get(module.__name__.removeprefix(_PREFIX)):
            names = vars(import_module(_PREFIX + new))
            renamed = {old: names[now] for old, now in _RENAMED.items() if now in names}
            public = {name: value for name, value in names.items() if not name.startswith("_")}
            vars(module).update(public | renamed)


def install() -> None:
    sys.meta_path.append(_OldModuleImporter())
