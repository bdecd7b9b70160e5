"""A trait that holds no value of its own."""

import json
from collections.abc import Callable
from dataclasses import asdict
from functools import cache
from typing import TYPE_CHECKING, Any, Generic, TypeVar, overload

from traitlets import TraitError, TraitType
from typing_extensions import Self

Value = TypeVar("Value")

if TYPE_CHECKING:
    _Trait = TraitType[Value, Any]
else:

    class _Trait(TraitType, Generic[Value]):
        """Colab's traitlets is too old for `TraitType` to take type arguments."""


class Projection(_Trait[Value]):
    """Reads through to its owner, so it is never stale and no browser can overwrite it.

    The owner notifies observers itself.
    """

    def __init__(
        self,
        read: Callable[[Any], Value],
        write: Callable[[Any, Any], object] | None = None,
        *,
        help: str,
    ) -> None:
        super().__init__(read_only=write is None, help=help)
        self._read = read
        self._write = write

    if TYPE_CHECKING:  # Colab's traitlets does not declare these types.

        @overload
        def __get__(self, obj: None, cls: type[Any]) -> Self: ...
        @overload
        def __get__(self, obj: object, cls: type[Any]) -> Value: ...
        def __get__(self, obj: object, cls: type[Any]) -> Self | Value: ...

        def tag(self, **metadata: Any) -> Self: ...

    def get(self, obj: Any, cls: Any = None) -> Value:
        return self._read(obj)

    def set(self, obj: Any, value: Any) -> None:
        if self._write is None:
            raise TraitError(f'The "{self.name}" trait is read-only: it follows the game.')
        self._write(obj, value)


def as_one_string(value: object, _widget: object) -> str:
    """JSON text, which the widget machinery at both ends has no need to walk."""
    return json.dumps(value, ensure_ascii=False, default=_fields_of)


@cache
def _fields_of(rules: Any) -> dict[str, Any]:
    return asdict(rules)
