"""Acts on a game for the browser, and keeps what the table should say about how that went."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

from traitlets import TraitError

from ..errors import AlpineError
from .capture import capture
from .intents import Inbox, Intent, carry_out, read_intent

if TYPE_CHECKING:
    from .alpine_game import AlpineGame


class Reception:
    """Its caller holds the game's lock."""

    def __init__(self, game: AlpineGame) -> None:
        self._game = game
        self.inbox = Inbox()
        self.refusal = ""
        self.printed = ""

    def receive(self, message: object) -> None:
        intent = read_intent(message)
        if intent and self.inbox.is_new(intent):
            self.answer(lambda: self._carry_out(intent))

    def _carry_out(self, intent: Intent) -> None:
        took_over = intent.action != "export" and self._game._autopilot.stop()
        if self.inbox.is_fresh(intent):
            self.inbox.sender = intent.view
            try:
                carry_out(self._game, intent)
            finally:
                self.inbox.sender = None
        elif not (took_over or self.inbox.ran_ahead(intent)):  # The second is a double click.
            raise AlpineError("The game changed before that click arrived: nothing was done.")

    def answer(self, act: Callable[[], None], *, aside: bool = False) -> None:
        """Act, and put on the table whatever would otherwise be lost.

        An `aside` is no one's click, so it leaves what was printed for the last one.
        """
        game = self._game
        timeline, selection = game._timeline, game._selection

        def changed() -> bool:
            return timeline is not game._timeline or selection is not game._selection

        with capture() as captured:
            try:
                act()
            except (AlpineError, TraitError) as error:
                if changed():  # Not a refusal, then: an observer failed.
                    raise
                self.refusal = str(error)
        if captured.text or not aside:
            self.printed = captured.text
        if self.printed or not changed():  # A change has been sent already.
            game._throttle.request()
