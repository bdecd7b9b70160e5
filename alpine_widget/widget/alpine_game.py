"""`AlpineGame`: a `Game` that shows itself as a table."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import ExitStack
from importlib.resources import files
from threading import RLock
from typing import TYPE_CHECKING, Any, NoReturn, SupportsIndex

import anywidget
import traitlets
from traitlets.utils.bunch import Bunch

from ..cards import Cards, CardsLike
from ..errors import AlpineError, quoted
from ..explanations import listed
from ..game import Game
from ..outcomes import MoveResult
from ..position import Position, Status
from ..routes import MoveLike
from ..rules import Rules
from ..timeline import Timeline
from .autopilot import Autopilot
from .projection import Projection, as_one_string
from .reception import Reception
from .snapshot import Json, snapshot, texts
from .throttle import Throttle

if TYPE_CHECKING:
    from ..simulation.player import Strategy
    from .coach_desk import CoachDesk

_STATIC = files("alpine_widget") / "static"
_OBSERVABLE = ("selection", "position", "turn", "status")
_TABLE = ("selection", "turn", "status", "_table")
_PROJECTED = (*_TABLE, "_odds")
_SWITCHES = {"odds": "show_odds", "predict": "predict_mode"}
_OPTIONS = ("size", "theme", "sort_by", "four_colour", "show_odds", "predict_mode", "show_chance")


class AlpineGame(Game, anywidget.AnyWidget):
    """A game of Alpine on a table: click cards, call methods, or both in any order.

    It takes the arguments of `Game`, and these traits:

    size: 'normal', 'large' or 'projector'.
    theme: 'auto' follows the notebook; or 'light' or 'dark'.
    sort_by: 'value' or 'suit'.
    four_colour: green clubs and blue diamonds.
    show_odds: the exact odds of the selected route and of resting, under the table.
    predict_mode: the same panel, with each move's odds hidden until a forecast is locked.
    show_chance: a bar with the chance of winning. The record notes it as a hint.

    >>> game = AlpineGame(deck="3C 4D 5H 9S KD AC AS 2C 2D 2S", size="large")
    >>> game.select("3C 4D 5H")
    >>> game.play().draws, game.turn
    (2, 1)
    """

    # Strings, not paths: anywidget never frees an instance that watches a file.
    _esm = (_STATIC / "widget.js").read_text(encoding="utf-8")
    _css = (_STATIC / "widget.css").read_text(encoding="utf-8")

    status = Projection[Status](
        lambda game: game.position.status, help="'playing', 'won' or 'lost'."
    ).tag(sync=True)
    turn = Projection[int](lambda game: game._timeline.turn, help="How many moves led here.").tag(
        sync=True
    )
    position = Projection[Position](
        lambda game: game._timeline.position, help="This moment of the game. It stays in Python."
    )
    selection = Projection[Cards](
        lambda game: game._selection,
        lambda game, cards: game.select(cards),
        help="The selected cards, in the order chosen. It is shared with the mouse.",
    ).tag(sync=True, to_json=lambda cards, _: texts(cards))
    _table = Projection[Json](lambda game: game._snapshot(), help="What is drawn.").tag(
        sync=True, to_json=as_one_string
    )
    _odds = Projection["Json | None"](lambda game: game._panel(), help="The odds panel.").tag(
        sync=True, to_json=as_one_string
    )

    size = traitlets.Enum(["normal", "large", "projector"], "normal").tag(sync=True)
    theme = traitlets.Enum(["auto", "light", "dark"], "auto").tag(sync=True)
    sort_by = traitlets.Enum(["value", "suit"], "value").tag(sync=True)
    four_colour = traitlets.Bool(False).tag(sync=True)
    show_odds = traitlets.Bool(False).tag(sync=True)
    predict_mode = traitlets.Bool(False).tag(sync=True)
    show_chance = traitlets.Bool(False).tag(sync=True)
    # The browser sets this after a clicked move, because that is what makes marimo re-run cells.
    _clicked_revision = traitlets.Int(0).tag(sync=True)

    def __init__(
        self,
        seed: SupportsIndex | None = None,
        *,
        rules: Rules | None = None,
        deck: CardsLike | None = None,
        **traits: Any,
    ) -> None:
        for name in traits:
            if not self.has_trait(name) or isinstance(self.traits()[name], Projection):
                raise TypeError(
                    f"AlpineGame has no argument {quoted(name)}. It takes seed, rules, deck,"
                    f" {listed(_OPTIONS)}."
                )
        Game.__init__(self, seed, rules=rules, deck=deck)
        # With subshells, a click arrives on another thread while a cell is running.
        self._lock = RLock()
        self._selection = Cards()
        self._panel_open = False
        self._desk: CoachDesk | None = None
        self._reception = Reception(self)
        self._autopilot = Autopilot(self._lock, self._reception.answer, self._publish)
        self._throttle = Throttle(self._send_table)
        self._notified = {name: getattr(self, name) for name in _OBSERVABLE}
        anywidget.AnyWidget.__init__(self, **traits)
        self.on_msg(AlpineGame._receive)
        if self.show_chance:  # Its work waits for the comm, which is open only now.
            self._coach_desk().work()

    def select(self, cards: CardsLike = ()) -> None:
        """Select these cards and no others, as if clicked in this order."""
        with self._lock:
            cards = Cards(cards)
            if cards:
                self.position._require_playing()
            self._selection = self.position._held(cards)
            self._publish()

    def play(self, move: MoveLike | None = None) -> MoveResult:
        """Play a `Route`, `REST` or cards. With no argument, play the selection."""
        with self._lock:
            if move is None and not self._selection:
                raise AlpineError(
                    "Nothing is selected: click cards, call select('3C 4D'), or give play() a move."
                )
            return super().play(self._selection if move is None else move)

    def autoplay(
        self,
        strategy: Strategy,
        moves: SupportsIndex | None = None,
        *,
        delay: float = 0,
        wait: bool = False,
    ) -> None:
        """Let a strategy make some moves, or all that are left, `delay` seconds apart.

        With a delay, in a notebook, the cell ends at once and play goes on by itself, until a click
        on the table or a move from code takes over. `wait=True` keeps the cell running instead.
        """
        from ..simulation.autoplay import Autoplay

        self._autopilot.start(Autoplay(self, strategy, moves, delay), wait=wait)

    def observe(self, handler: Any, names: Any = traitlets.All, type: str = "change") -> None:
        """Call `handler` when a trait changes: 'position', 'turn', 'status' or 'selection'."""
        for name in names if isinstance(names, list | tuple | set) else [names]:
            if isinstance(name, str) and hasattr(Game, name) and not self.has_trait(name):
                raise AlpineError(
                    f"{name!r} is not a trait, so its observer would never run. Observe"
                    " 'position', which changes with every move and every deal."
                )
        super().observe(handler, names, type)

    def __setattr__(self, name: str, value: Any) -> None:
        if isinstance(value, bool) and name in _SWITCHES:
            raise AlpineError(f"{name} is a method. Its button's trait is {_SWITCHES[name]}.")
        super().__setattr__(name, value)

    # Out: the game, to observers and the browser

    def _change(self, change: Callable[[Timeline], Timeline]) -> Timeline:
        with self._lock:
            try:
                timeline = super()._change(change)
                self._game_changed()
            except KeyboardInterrupt:  # Stopping a loop of moves must not leave the table behind.
                self._game_changed()
                raise
            return timeline

    def _annotate(self, change: Callable[[Timeline], Timeline]) -> Timeline:
        with self._lock:
            old, timeline = self._timeline, super()._annotate(change)
            if timeline.forecasts is not old.forecasts:
                self._publish()
            elif timeline.assistance != old.assistance:  # The table holds a copy of the record.
                self._throttle.request()
            return timeline

    @traitlets.observe("show_odds", "predict_mode", "show_chance")
    def _panel_switched(self, _change: Bunch) -> None:
        with self._lock:
            self._publish()

    def _game_changed(self) -> None:
        self._reception.inbox.game_changed()
        self._selection = Cards()
        self._publish()

    def _publish(self) -> None:
        if self.show_odds and not self.predict_mode:
            self._timeline = self._timeline.having_used("odds")
        self._reception.refusal = self._reception.printed = ""
        self._throttle.request()
        if self._desk or self.show_chance:
            self._coach_desk().work()
        with ExitStack() as stack:  # So that one trait's failing observer does not mute the rest.
            for name in reversed(_OBSERVABLE):
                stack.callback(self._notify, name)

    def _notify(self, name: str) -> None:
        old, new = self._notified[name], getattr(self, name)
        if old != new:
            self._notified[name] = new
            change = Bunch(name=name, old=old, new=new, owner=self, type="change")
            # Past the widget's own handler, which would send each trait in a message of its own.
            traitlets.HasTraits.notify_change(self, change)

    def _send_table(self) -> None:
        with self._lock:
            self.send_state(_TABLE)
            # Second, so that the table never waits for the odds. Once more to take them away.
            was_open, self._panel_open = self._panel_open, self.show_odds or self.predict_mode
            if was_open or self._panel_open:
                self.send_state("_odds")

    def _panel(self) -> Json | None:
        if not (self.show_odds or self.predict_mode):
            return None
        from .odds_panel import odds_panel

        with self._lock:
            panel = odds_panel(self._timeline, self._selection, predicting=self.predict_mode)
            return panel | {
                "revision": self._reception.inbox.revision,
                "selection": texts(self._selection),
            }

    def _coach_desk(self) -> CoachDesk:
        from .coach_desk import CoachDesk

        self._desk = self._desk or CoachDesk(self)
        return self._desk

    def _snapshot(self) -> Json:
        with self._lock:
            inbox, refusal = self._reception.inbox, self._reception.refusal
            desk = self._coach_desk() if self.show_chance else self._desk
            advice, coach = (desk.remark(), desk.snapshot()) if desk else (None, None)
            return snapshot(self._timeline, self._selection, refusal, advice) | {
                "coach": coach,
                "revision": inbox.revision,
                "answered": {str(view): number for view, number in inbox.answered.items()},
                "printed": self._reception.printed,
                "autoplayer": self._autopilot.player,
            }

    # In: the browser's messages

    def _receive(self, message: object, _buffers: object) -> None:
        with self._lock:
            self._reception.receive(message)

    def set_state(self, sync_data: dict[str, Any]) -> None:
        """Take trait values from the browser, which may select cards but not change the game."""
        if set(sync_data) != {"_clicked_revision"}:
            with self._lock:
                self._reception.answer(lambda: self._take_traits(sync_data))

    def _take_traits(self, values: dict[str, Any]) -> None:
        options = {name: value for name, value in values.items() if name not in _PROJECTED}
        try:
            super().set_state(options)
        except traitlets.TraitError:
            self.send_state([name for name in options if name in self.keys])
            raise
        if "selection" in values:
            self.select(values["selection"])

    # The widget's life

    def _repr_mimebundle_(self, **kwargs: Any) -> tuple[dict[Any, Any], dict[Any, Any]] | None:
        bundle = super()._repr_mimebundle_(**kwargs)
        if bundle:  # The picture shows wherever the widget cannot: saved files and exports.
            bundle[0].update({"text/plain": repr(self), "text/html": self._repr_html_()})
        return bundle

    def close(self) -> None:
        """Take the table off the page and let it be freed. The game can still be scripted."""
        if self.comm is not None:
            self._autopilot.stop()
            self.layout.close()
        super().close()

    def __reduce_ex__(self, protocol: SupportsIndex) -> NoReturn:
        raise TypeError(
            "A widget cannot be copied or pickled. Use game.copy(), which gives a Game, or"
            " game.record()."
        )

    def __copy__(self) -> NoReturn:
        self.__reduce_ex__(0)

    def __deepcopy__(self, memo: object) -> NoReturn:
        self.__reduce_ex__(0)
