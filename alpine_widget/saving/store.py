"""`Store`: whether the disk may be used, and the writes that it is still owed."""

import os
import sys
from collections.abc import Callable, Hashable

from ..errors import AlpineError
from ..support.checks import quoted
from .folder import cause_of, locked

_SWITCH = {"on": True, "1": True, "true": True, "off": False, "0": False, "false": False}


def strangers_share_the_disk() -> bool:
    """Voila and `marimo run` serve all their visitors from one account."""
    in_voila = "VOILA_PREHEAT" in os.environ or "VOILA_KERNEL_ID" in os.environ
    marimo = sys.modules.get("marimo")
    return in_voila or bool(marimo and marimo.app_meta().mode == "run")


def why_nothing_is_saved() -> str:
    """It is empty where games are saved."""
    setting = os.environ.get("ALPINE_SAVING", "").strip() or "on"
    if setting.lower() not in _SWITCH:
        raise AlpineError(
            f"The environment variable ALPINE_SAVING must be on or off, not {quoted(setting)}."
        )
    if not _SWITCH[setting.lower()]:
        return "Games are not saved here, because ALPINE_SAVING is off."
    if strangers_share_the_disk():
        return "Under Voila and `marimo run`, games are not saved."
    return ""


class Store:
    """Every write goes through one. Its owner holds in memory whatever is not on disk."""

    def __init__(self, *, enabled: bool = True) -> None:
        self.enabled = enabled
        self._is_allowed = not why_nothing_is_saved()
        self._owed: dict[Hashable, Callable[[], None]] = {}
        self._failure = ""

    @property
    def uses_disk(self) -> bool:
        return self.enabled and self._is_allowed

    @property
    def failure(self) -> str:
        """Why a write is still owed, if one is."""
        return self._failure if self._owed and self.uses_disk else ""

    def write(self, key: Hashable, task: Callable[[], None]) -> None:
        """Run `task` under the folder's lock. It is owed until it has run without an OSError.

        It takes the place of an owed task with the same key.
        """
        if self.uses_disk:
            self._owed[key] = task
            self.catch_up()

    def cancel(self, key: Hashable) -> None:
        self._owed.pop(key, None)

    def catch_up(self) -> None:
        if not (self._owed and self.uses_disk):
            return
        errors = []
        try:
            with locked():
                for key, task in list(self._owed.items()):
                    try:
                        task()
                        del self._owed[key]
                    except OSError as error:
                        errors.append(error)
        except OSError as error:
            errors.append(error)
        self._failure = cause_of(errors[0]) if errors else ""
