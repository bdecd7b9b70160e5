"""What the browser asks for: checking a message, and turning it into a call on the game."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, NamedTuple

from ..cards import Card, Cards
from ..deal import MAX_SEED
from ..errors import AlpineError, AmbiguousRouteError, whole_number
from ..routes import Route, kinds_that_fit
from ..rules import LIMITS, Rules

if TYPE_CHECKING:
    from .alpine_game import AlpineGame

_ENVELOPE = {"action": str, "view": int, "number": int, "revision": int}
_FIELDS: dict[str, dict[str, type]] = {
    "select": {"card": str, "on": bool},
    "clear": {},
    "play": {"cards": list, "box": str},
    "rest": {},
    "undo": {},
    "redo": {},
    "restart": {},
    "go_to": {"turn": int},
    "new_game": {},
    "deal": {"seed": str, "rules": dict},
    "previous_game": {},
    "export": {},
    "predict": {"move": str, "percent": int},
    "hint": {},
    "solve": {},
    "review": {},
    "close_review": {},
}
# These mean the same whatever the same view's earlier clicks turn out to do.
_MAY_RUN_AHEAD = {"select", "clear", "undo", "redo", "go_to", "export"}
_MAX_VIEWS = 16


class Intent(NamedTuple):
    action: str
    view: int  # Which view of the game sent it.
    number: int  # Counts that view's intents.
    revision: int  # The state that it was made on.
    fields: dict[str, Any]


def read_intent(message: object) -> Intent | None:
    """None if the message is malformed."""
    if not isinstance(message, dict) or not _has(message, _ENVELOPE):
        return None
    fields = _FIELDS.get(message["action"])
    if fields is None or not _has(message, fields):
        return None
    envelope = {name: message[name] for name in _ENVELOPE}
    return Intent(**envelope, fields={name: message[name] for name in fields})


def _has(message: dict[Any, Any], fields: dict[str, type]) -> bool:
    return all(type(message.get(name)) is kind for name, kind in fields.items())


class Inbox:
    """Numbers the game's states, and tells fresh intents from stale and repeated ones."""

    def __init__(self) -> None:
        self.revision = 0
        self.answered: dict[int, int] = {}
        self.sender: int | None = None  # The view whose intent is being carried out.
        self._author: int | None = None  # The view that made every change after `_since`.
        self._since = 0

    def game_changed(self) -> None:
        if self.sender != self._author:
            self._author, self._since = self.sender, self.revision
        self.sender = None  # A further change is an observer's doing.
        self.revision += 1

    def is_new(self, intent: Intent) -> bool:
        if intent.number <= self.answered.get(intent.view, 0):
            return False
        self.answered.pop(intent.view, None)
        self.answered[intent.view] = intent.number
        if len(self.answered) > _MAX_VIEWS:
            del self.answered[next(iter(self.answered))]
        return True

    def ran_ahead(self, intent: Intent) -> bool:
        """Whether only the same view's own clicks have changed the game since."""
        return intent.view == self._author and self._since <= intent.revision < self.revision

    def is_fresh(self, intent: Intent) -> bool:
        harmless = intent.action in _MAY_RUN_AHEAD and self.ran_ahead(intent)
        return intent.revision == self.revision or harmless


def carry_out(game: AlpineGame, intent: Intent) -> None:
    fields = intent.fields
    match intent.action:
        case "select":
            card = Card(fields["card"])
            if card in game.hand:  # A click just before this one may have played it.
                others = [other for other in game.selection if other is not card]
                game.select([*others, card] if fields["on"] else others)
        case "clear":
            game.select()
        case "play":
            game.play(_route_for_box(Cards(fields["cards"]), fields["box"]))
        case "go_to":
            game.go_to(fields["turn"])
        case "deal":
            game.new_game(_typed_seed(fields["seed"]), rules=_typed_rules(fields["rules"]))
        case "predict":
            from .odds_panel import question

            percent = whole_number(fields["percent"], "A forecast in percent", 0, 100)
            event = question(game.position, fields["move"]).event
            game.predict(percent / 100, fields["move"], event)
        case "hint" | "solve" | "review":
            game._coach_desk().ask(intent.action)
        case "close_review":
            game._coach_desk().close_review()
        case "export":
            game.send({"view": intent.view, "record": game.record(), "python": game.to_python()})
        case "rest" | "undo" | "redo" | "restart" | "new_game" | "previous_game":
            getattr(game, intent.action)()


def _route_for_box(cards: Cards, box: str) -> Route:
    if not cards:
        raise AlpineError("Nothing is selected: click cards in your hand, then a play box.")
    try:
        return Route(cards, next((kind for kind in kinds_that_fit(cards) if kind == box), None))
    except AmbiguousRouteError:
        raise AlpineError(
            f"{cards.symbols} can go either way: choose the Ascend box or the Descend box."
        ) from None


def _typed_number(text: object, label: str, low: int, high: int) -> int:
    """The number in a form field, which an error calls by the form's own word for it."""
    digits = text.strip() if isinstance(text, str) else ""
    readable = digits.isdecimal() and len(digits) <= 30
    return whole_number(int(digits) if readable else text, label, low, high)


def _typed_seed(text: str) -> int | None:
    return _typed_number(text, "The deal number", 0, MAX_SEED) if text.strip() else None


def _typed_rules(form: Any) -> Rules:
    return Rules(
        form.get("milestones"),
        form.get("free_rest"),
        _typed_number(form.get("hand_size"), "The hand size", *LIMITS["hand_size"]),
        _typed_number(form.get("goal"), "Milestones to win", *LIMITS["goal"]),
    )
