"""Lets a strategy that uses `functools.cache` go to another process."""

from collections.abc import Callable
from functools import lru_cache
from typing import Any

from ..support.extras import require


def allow_cached_functions() -> None:
    """They are sent by name, and a notebook's names mean nothing to a worker."""
    require("joblib.externals.loky.backend.reduction").register(type(lru_cache(len)), _reduce)


def _reduce(cached: Any) -> object:
    if cached.__module__ != "__main__" and "<locals>" not in cached.__qualname__:
        return cached.__qualname__
    return _with_empty_cache, (cached.__wrapped__, cached.cache_parameters())


def _with_empty_cache(function: Callable[..., Any], options: dict[str, Any]) -> Any:
    return lru_cache(**options)(function)
