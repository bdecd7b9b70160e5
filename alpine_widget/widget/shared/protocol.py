"""The messages that several widgets use, and the check of a message's shape.

frontend/protocol.ts is generated from this file and each widget's own protocol.py. After a change
to any of them, run `python -m tools.generate`.
"""

from functools import cache
from typing import Any, Literal, TypeAlias, Union, get_args, get_origin

from typing_extensions import get_type_hints

Size: TypeAlias = Literal["normal", "large", "projector"]
Theme: TypeAlias = Literal["auto", "light", "dark"]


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
