"""`AlpineGame`: a `Game` that shows itself as a table."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, Any, NoReturn, SupportsIndex, TypeVar, get_args

import traitlets
from traitlets.utils.bunch import Bunch

from ...errors import AlpineError
from ...game.game import Game
from ...game.puzzles import puzzle_position
from ...game.timeline import Timeline
from ...model.cards import Cards, CardsLike
from ...model.position import Position, Status
from ...model.previews import MoveResult
from ...model.routes import MoveLike
from ...model.rules import ROUNDS, Rules, checked_round
from ...saving.autosave import Autosave
from ...saving.listing import game_to_resume
from ...saving.saved_game import SavedGame
from ...support.bundles import bundled
from ...support.checks import quoted
from ...support.wording import listed
from ..shared.base import PicturedWidget
from ..shared.projection import Projection, as_one_string
from ..shared.protocol import Size, Theme
from .aids import ALL_AIDS, checked_aids, require_aids_for
from .clicks import Clicks
from .protocol import OddsPanel, Snapshot, SortOrder
from .views.snapshot import announced_route, texts
from .views.view import ODDS_TRAIT, OPTIONS, TABLE_TRAITS, View

if TYPE_CHECKING:
    from ...simulation.player import Strategy

AnyTable = TypeVar("AnyTable", bound="AlpineGame")

_PROJECTED = (*TABLE_TRAITS, ODDS_TRAIT)
_SWITCHES = {"odds": "show_odds", "predict": "predict_mode"}


class AlpineGame(Game, PicturedWidget):
    """A game of Alpine on a table: click cards, call methods, or both in any order.

    It takes the arguments of `Game`, and these:

    autosave: whether a game that has had a click is saved to disk. See `saved_games`.
    aids: which of 'odds', 'hints', 'solver' and 'undo' the table's controls offer.

    The other arguments are traits:

    size: 'normal', 'large' or 'projector'.
    theme: 'auto' follows the notebook; or 'light' or 'dark'.
    sort_by: 'value' or 'suit'.
    four_colour: green clubs and blue diamonds.
    show_odds: the exact odds of the selected route and of resting.
    predict_mode: the same panel, with each move's odds hidden until a forecast is locked.
    show_chance: a bar with the chance of winning. The record notes it as a hint.

    >>> game = AlpineGame(deck="3C 4D 5H 9S KD AC AS 2C 2D 2S", size="large")
    >>> game.select("3C 4D 5H")
    >>> game.play().draws, game.turn
    (2, 1)
    """

    # Strings, not paths: anywidget never frees an instance that watches a file.
    _esm = bundled("widget.js")
    _css = bundled("widget.css")
    _observable = ("selection", "position", "turn", "status")

    status = Projection[Status](
        lambda game: game.position.status, help="'playing', 'won' or 'lost'."
    ).tag(sync=True)
    turn = Projection[int](
        lambda game: game._timeline.turn,
        lambda game, turn: game.go_to(turn),
        help="How many moves led here. Setting it undoes or redoes, so a slider can drive it.",
    ).tag(sync=True)
    position = Projection[Position](
        lambda game: game._timeline.position, help="This moment of the game. It stays in Python."
    )
    selection = Projection[Cards](
        lambda game: game._view.selection,
        lambda game, cards: game.select(cards),
        help="The selected cards, in the order chosen. It is shared with the mouse.",
    ).tag(sync=True, to_json=lambda cards, _: texts(cards))
    _table = Projection[Snapshot](
        lambda game: game._view.snapshot(game._clicks.coach, game._clicks.timer.player),
        help="What is drawn.",
    ).tag(sync=True, to_json=as_one_string)
    _odds = Projection[OddsPanel | None](
        lambda game: game._view.odds(), help="The odds panel."
    ).tag(sync=True, to_json=as_one_string)

    size = traitlets.Enum(list(get_args(Size)), "normal").tag(sync=True)
    theme = traitlets.Enum(list(get_args(Theme)), "auto").tag(sync=True)
    sort_by = traitlets.Enum(list(get_args(SortOrder)), "value").tag(sync=True)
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
        start: Position | Game | None = None,
        autosave: bool = True,
        aids: Iterable[str] = ALL_AIDS,
        **traits: Any,
    ) -> None:
        for name in traits:
            if not self.has_trait(name) or isinstance(self.traits()[name], Projection):
                raise TypeError(
                    f"AlpineGame has no argument {quoted(name)}. It takes seed, rules, deck,"
                    f" start, autosave, aids, {listed(OPTIONS)}."
                )
        Game.__init__(self, seed, rules=rules, deck=deck, start=start)
        has_a_deal = seed is not None or deck is not None
        self._autosave = Autosave(_checked_switch(autosave))
        self._view = View(self, lambda: self._timeline, self._autosave, checked_aids(aids))
        self._clicks = Clicks(
            self,
            self._view,
            self._autosave,
            chosen="deal" if has_a_deal else "start" if start else "rules" if rules else "nothing",
        )
        PicturedWidget.__init__(self, self._view.still, **traits)
        self._wake_coach()  # Its work waits for the comm, which is open only now.

    @classmethod
    def resume(cls: type[AnyTable], saved: SavedGame | None = None, **options: Any) -> AnyTable:
        """A table with the game that you last played by hand, or with one of `saved_games()`.

        The options are those of a new table, such as `size` and `aids`.
        """
        if not isinstance(saved, SavedGame | None):
            raise AlpineError(
                f"resume takes one of saved_games(), like saved_games()[0], not {quoted(saved)}."
                " For a record, use from_record()."
            )
        if fixed := options.keys() & {"seed", "rules", "deck", "start"}:
            raise AlpineError(f"A saved game has its own {min(fixed)}, so leave that argument out.")
        latest = game_to_resume(saved)
        game = cls(latest.seed, **options)
        game._change(lambda current: game._autosave.reopen(latest, current))
        return game

    @classmethod
    def puzzle(cls: type[AnyTable], number: SupportsIndex = 1, **options: Any) -> AnyTable:
        """A table with one of the endgame puzzles, from 1 to 30. Make a move to see its answer.

        The options are those of a new table, such as `size` and `aids`.
        """
        if "start" in options:
            raise AlpineError("A puzzle has its own start, so leave that argument out.")
        return cls(start=puzzle_position(number), **options)

    @classmethod
    def round(cls: type[AnyTable], level: str = "last card", **options: Any) -> AnyTable:
        """A table with a round of 'last card' or 'last two', on a deal where the choice matters.

        The options are those of a new table, such as `size` and `aids`.
        """
        from ...coaching.exact.rounds import seed_of_next_round

        if fixed := options.keys() & {"seed", "rules", "deck", "start"}:
            raise AlpineError(
                f"A round picks its own {min(fixed)}. For a certain deal, write"
                " AlpineGame(4, rules=Rules.level('last card'))."
            )
        level = checked_round(level)
        return cls(seed_of_next_round(level), rules=ROUNDS[level], **options)

    @property
    def autosave(self) -> bool:
        """Whether a game that has had a click is saved to disk."""
        return self._autosave.store.enabled

    @autosave.setter
    def autosave(self, enabled: bool) -> None:
        self._autosave.store.enabled = _checked_switch(enabled)
        self._view.game_saved()

    @property
    def aids(self) -> tuple[str, ...]:
        """The help that the table's controls offer. It puts no limit on code."""
        return self._view.aids

    @aids.setter
    def aids(self, aids: Iterable[str]) -> None:
        self._view.aids = checked_aids(aids)
        self._view.redraw()

    def select(self, cards: CardsLike = ()) -> None:
        """Select these cards and no others, as if clicked in this order."""
        self._view.select(cards)

    def play(self, move: MoveLike | None = None) -> MoveResult:
        """Play a `Route`, `REST` or cards. With no argument, play what the table announces."""
        with self._view.lock:
            if move is not None:
                return super().play(move)
            if not self.selection:
                raise AlpineError(
                    "Nothing is selected: click cards, call select('3C 4D'), or give play() a move."
                )
            return super().play(announced_route(self.position, self.selection))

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
        from ...simulation.autoplay import Autoplay

        self._clicks.timer.start(Autoplay(self, strategy, moves, delay), wait=wait)

    def __setattr__(self, name: str, value: Any) -> None:
        if isinstance(value, bool) and name in _SWITCHES:
            raise AlpineError(f"{name} is a method. Its button's trait is {_SWITCHES[name]}.")
        super().__setattr__(name, value)

    # A click or a call changes the game, and the view follows

    def _receive(self, content: object, _buffers: object) -> None:
        self._clicks.receive(content)

    def _change(self, change: Callable[[Timeline], Timeline]) -> Timeline:
        with self._view.lock:
            old = self._timeline
            new = change(old).remembering(old, clicked=self._view.revisions.sender is not None)
            if self.show_odds and not self.predict_mode:
                new = new.having_used("odds")
            try:
                self._timeline = new
                self._score_forecasts()
                self._show(old, new)
            except KeyboardInterrupt:  # Stopping a loop of moves must not leave the table behind.
                self._show(old, self._timeline)
                raise
            return new

    def _show(self, old: Timeline, new: Timeline) -> None:
        has_moved = new.positions is not old.positions or new.turn != old.turn
        if has_moved:
            self._view.game_moved(old)
        elif new.forecasts is not old.forecasts:
            self._view.refresh()
        elif new.help.recorded != old.help.recorded:  # The table holds a copy of the record.
            self._view.redraw()
        self._autosave.save(new)  # After the table is on its way, and before an observer can fail.
        self._clicks.practice.keep_score(old, new)
        self._view.game_saved()
        if has_moved:
            self._wake_coach()
            self._tell_observers()

    @traitlets.observe("show_odds", "predict_mode", "show_chance")
    def _panel_switched(self, _change: Bunch) -> None:
        with self._view.lock:
            self._change(lambda timeline: timeline)  # An open odds panel is help.
            self._view.refresh()
            self._wake_coach()

    def _wake_coach(self) -> None:
        if coach := self._clicks.coach:
            coach.work()

    def set_state(self, sync_data: dict[str, Any]) -> None:
        """Take trait values from the browser, which may select cards but not change the game."""
        if set(sync_data) != {"_clicked_revision"}:
            with self._view.answering():
                self._take_traits(sync_data)

    def _take_traits(self, values: dict[str, Any]) -> None:
        options = {name: value for name, value in values.items() if name not in _PROJECTED}
        try:
            require_aids_for(self._view.aids, self._view.options, options)
            super().set_state(options)
        except (AlpineError, traitlets.TraitError):
            self.send_state([name for name in options if name in self.keys])
            raise
        if "selection" in values:
            self.select(values["selection"])

    # The widget's life

    def close(self) -> None:
        """Take the table off the page and let it be freed. The game can still be scripted."""
        if self.comm is not None:
            self._clicks.timer.stop()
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


def _checked_switch(autosave: object) -> bool:
    if not isinstance(autosave, bool):
        raise AlpineError(
            f"autosave must be True or False, not {quoted(autosave)}. To choose the folder, set the"
            " environment variable ALPINE_HOME."
        )
    return autosave
