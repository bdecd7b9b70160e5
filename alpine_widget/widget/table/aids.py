"""`aids=`: which kinds of help a table's controls may give. Code can always ask for any."""

from collections.abc import Iterable, Mapping
from typing import get_args

from ...errors import AlpineError, refusal
from ...support.checks import quoted
from .protocol import Options, TableAid

ALL_AIDS: tuple[TableAid, ...] = get_args(TableAid)

_NEEDED_BY_OPTION: dict[str, TableAid] = {
    "show_odds": "odds",
    "predict_mode": "odds",
    "show_chance": "hints",
}
_SWITCHED_OFF = {
    "odds": "The odds are switched off",
    "hints": "The coach is switched off",
    "solver": "The solver is switched off",
    "undo": "Taking moves back is switched off",
}


def checked_aids(aids: object) -> tuple[TableAid, ...]:
    # ("odds") is a string, and its meaning is plain.
    named = list(aids) if isinstance(aids, Iterable) and not isinstance(aids, str) else [aids]
    for name in named:
        if name not in ALL_AIDS:
            raise AlpineError(
                f"aids takes any of {ALL_AIDS}, or () for none, and not {quoted(name)}."
            )
    return tuple(aid for aid in ALL_AIDS if aid in named)


def require_aid(aids: Iterable[TableAid], aid: TableAid) -> None:
    if aid not in aids:
        raise refusal(_SWITCHED_OFF[aid], "this table was set up that way.")


def require_aids_for(aids: Iterable[TableAid], now: Options, wanted: Mapping[str, object]) -> None:
    """A panel that code has opened stays open, too, if its button has been taken away."""
    for name, value in now.items():
        if name in _NEEDED_BY_OPTION and wanted.get(name, value) != value:
            require_aid(aids, _NEEDED_BY_OPTION[name])
