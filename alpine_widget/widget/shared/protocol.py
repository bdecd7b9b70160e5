"""The messages that several widgets use, and the check of a message's shape.

frontend/protocol.ts is generated from this file and each widget's own protocol.py. After a change
to any of them, run `python -m tools.generate`.
"""

from functools import cache
from typing import Any, Literal, TypeAlias, Union, get_args, get_origin

from typing_extensions import TypedDict, get_type_hints

Size: TypeAlias = Literal["normal", "large", "projector"]
Theme: TypeAlias = Literal["auto", "light", "dark"]


class AxisTick(TypedDict):
    at: float
    label: str


class LiveBar(TypedDict):
    label: str
    figure: str
    height: float
    exact: float | None
    exactFigure: str


class LiveChart(TypedDict):
    """A histogram has bars, and a running share has a line. Places are from 0 to 1."""

    across: list[AxisTick]
    up: list[AxisTick]
    axis: str
    key: str
    bars: list[LiveBar]
    line: list[tuple[float, float, float, float]]
    """The place across, and the heights of the share and of both ends of its interval."""
    exact: float | None


def fits(content: object, shape: Any) -> bool:
    return isinstance(content, dict) and all(
        _is_a(content.get(name), kind)
        for name, kind in _fields_of(shape).items()
        if name in content or name in shape.__required_keys__
    )


_fields_of = cache(get_type_hints)


def _is_a(value: object, kind: Any) -> bool:
    origin = get_origin(kind)
    if origin is Literal:
        return value in get_args(kind)
    if origin is Union:
        return any(_is_a(value, each) for each in get_args(kind))
    return type(value) is (origin or kind)
