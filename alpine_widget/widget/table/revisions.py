"""Reads the browser's messages, and tells fresh ones from stale and repeated ones."""

from typing import NamedTuple, cast, get_args

from ..shared.protocol import fits
from .protocol import Envelope, Intent

# Sent twice by a double click, these do no harm.
_MAY_RUN_AHEAD = {"select", "clear", "undo", "redo", "go_to", "retry"}
# These mean something else in any position but the one that the player saw.
_MAY_NOT_QUEUE = {"predict", "line", "turn_card"}
_MAX_VIEWS = 16


class Message(NamedTuple):
    view: int
    number: int
    revision: int
    queued: bool
    intent: Intent


def read_message(content: object) -> Message | None:
    """None if it is malformed. What is inside a list or a dict is checked where it is used."""
    if not (isinstance(content, dict) and fits(content, Envelope)):
        return None
    if not any(fits(content, shape) for shape in get_args(Intent)):
        return None
    envelope = content["view"], content["number"], content["revision"]
    return Message(*envelope, content.get("queued") is True, cast(Intent, content))


class Revisions:
    """Numbers the game's states, and remembers which view made the latest."""

    def __init__(self) -> None:
        self.current = 0
        self.answered: dict[int, int] = {}
        self.sender: int | None = None  # The view whose intent is being carried out.
        self._author: int | None = None  # The view that made every change after `_since`.
        self._since = 0

    def game_changed(self) -> None:
        if self.sender != self._author:
            self._author, self._since = self.sender, self.current
        self.sender = None  # A further change is an observer's doing.
        self.current += 1

    def accept(self, message: Message) -> bool:
        """Note the message as answered. False if it has come before."""
        if message.number <= self.answered.get(message.view, 0):
            return False
        self.answered.pop(message.view, None)
        self.answered[message.view] = message.number
        if len(self.answered) > _MAX_VIEWS:
            del self.answered[next(iter(self.answered))]
        return True

    def is_fresh(self, message: Message) -> bool:
        action = message.intent["action"]
        may_follow = action in _MAY_RUN_AHEAD or (message.queued and action not in _MAY_NOT_QUEUE)
        return message.revision == self.current or (may_follow and self._ran_ahead(message))

    def is_double_click(self, message: Message) -> bool:
        return not message.queued and self._ran_ahead(message)

    def _ran_ahead(self, message: Message) -> bool:
        """Whether only the same view's own clicks have changed the game since."""
        return message.view == self._author and self._since <= message.revision < self.current
