"""`Session`: one game at one table. It owns the lock, the selection, and what the table is told."""

from __future__ import annotations

from collections.abc import Callable
from threading import RLock
from typing import TYPE_CHECKING

from traitlets import TraitError

from ...errors import AlpineError
from ...game.game import Game, change_game, note_aid
from ...game.timeline import Timeline
from ...model.cards import Cards, CardsLike
from ...saving.saved_game import SavedGame
from ..shared.capture import capture
from ..shared.kernel import Throttle
from ..shared.still_picture import StillPicture
from .autosave import Autosave
from .display import Display
from .game_picture import game_picture
from .intents import Revisions
from .move_timer import MoveTimer
from .my_games import Chosen, not_saved, offer_to_continue, offer_to_go_back
from .narration import about_refusal
from .protocol import OddsPanel, Offer, Remark, Snapshot, TableAid
from .snapshot import game_view

if TYPE_CHECKING:
    from ..live.dealer import Dealer
    from .coach_worker import CoachWorker


class Session:
    def __init__(
        self,
        game: Game,
        display: Display,
        autosave: Autosave,
        aids: tuple[TableAid, ...],
        chosen: Chosen,
    ) -> None:
        self.game, self.display, self.autosave, self.aids = game, display, autosave, aids
        self._chosen = chosen
        # With subshells, a click arrives on another thread while a cell is running.
        self.lock = RLock()
        self.selection = Cards()
        self.revisions = Revisions()
        self.move_timer = MoveTimer(self.lock, self.answer, self.publish)
        self.still = StillPicture(
            lambda: game._timeline, lambda: game_picture(game._timeline, autosave)
        )
        self.offer: Offer | None = None  # It lasts until the game changes.
        self.dealer: Dealer | None = None  # Of "try it". So does this.
        self._coach: CoachWorker | None = None
        self._refusal: Remark | None = None
        self._printed = self._notice = ""
        self._has_said_unsaved = False
        self._odds_were_open = False
        self._throttle = Throttle(self._send)

    @property
    def coach(self) -> CoachWorker:
        """Made when it is first needed, since the coach takes time to import."""
        from .coach_worker import CoachWorker

        self._coach = self._coach or CoachWorker(self)
        return self._coach

    # Changes

    def select(self, cards: CardsLike = ()) -> None:
        with self.lock:
            cards, position = Cards(cards), self.game.position
            if cards:
                position._require_playing()
            self.selection = position._held(cards)
            self.publish()

    def move(self, make_change: Callable[[], Timeline]) -> Timeline:
        """Make a change to the game's position, and show it."""
        with self.lock:
            old = self.game._timeline
            try:
                timeline = make_change()
                self._game_changed(old)
            except KeyboardInterrupt:  # Stopping a loop of moves must not leave the table behind.
                self._game_changed(old)
                raise
            return timeline

    def annotate(self, make_change: Callable[[], Timeline]) -> Timeline:
        """Make a change that leaves the position as it is, and show it if it can be seen."""
        with self.lock:
            old, timeline = self.game._timeline, make_change()
            if timeline.forecasts is not old.forecasts:
                self.publish()
            elif timeline.assistance != old.assistance:  # The table holds a copy of the record.
                self.redraw()
            if timeline is not old:
                self._save()
            return timeline

    def answer(self, act: Callable[[], None], *, aside: bool = False) -> None:
        """Act for the browser, and put on the table whatever would otherwise be lost.

        An `aside` is no one's click, so it leaves what was said and printed for the last one.
        """
        with self.lock:
            timeline, selection = self.game._timeline, self.selection
            if not aside:
                self._refusal = None

            def changed() -> bool:
                return timeline is not self.game._timeline or selection is not self.selection

            with capture() as captured:
                try:
                    act()
                except (AlpineError, TraitError) as error:
                    if changed():  # Not a refusal, then: an observer failed.
                        raise
                    self._refusal = about_refusal(error)
            if captured.text or not aside:
                self._printed = captured.text
            if self._printed or not changed():  # A change has been sent already.
                self.redraw()

    def _game_changed(self, old: Timeline) -> None:
        self.revisions.game_changed()
        self.selection, self._notice, self.dealer = Cards(), "", None
        self.offer = offer_to_go_back(old, self.game._timeline, self.autosave)
        self.publish()

    # Saving

    def note_click(self) -> None:
        self.autosave.adopt(self.game._timeline)
        self._save()

    def look_for_unfinished_game(self) -> None:
        timeline = self.game._timeline
        if timeline.is_untouched and not timeline.shelved and self.autosave.uses_disk:
            self.offer = offer_to_continue(timeline.deal, self._chosen)

    def reopen(self, saved: SavedGame) -> None:
        """The game that it replaces goes on the shelf, as after `new_game`."""

        def opened(current: Timeline) -> Timeline:
            games = current.shelved if current.is_untouched else (*current.shelved, current)
            others = [game for game in games if self.autosave.file_of(game) != saved.file_name]
            return self.autosave.reopen(saved).in_front_of(others)

        change_game(self.game, opened)

    def _save(self) -> None:
        self.autosave.save(self.game._timeline)
        self.still.refresh()
        if self.autosave.failure and not self._has_said_unsaved:
            self._notice, self._has_said_unsaved = not_saved(self.autosave.failure), True
            self.redraw()

    # What the browser is told

    def publish(self) -> None:
        """After a change: clear the last click's messages, redraw, and tell the observers."""
        with self.lock:
            options = self.display.options
            if options["show_odds"] and not options["predict_mode"]:
                note_aid(self.game, "odds")
            self._refusal, self._printed = None, ""
            self.redraw()
            self._save()  # After the table is on its way, and before an observer can fail.
            if self._coach or options["show_chance"]:
                self.coach.work()
            self.display.notify_observers()

    def redraw(self) -> None:
        self._throttle.request()

    def snapshot(self) -> Snapshot:
        with self.lock:
            coach = self.coach if self.display.options["show_chance"] else self._coach
            advice = coach.remark() if coach else None
            return {
                **game_view(self.game._timeline, self.selection, self._refusal or advice),
                "coach": coach.panel() if coach else None,
                "revision": self.revisions.current,
                "answered": {str(view): last for view, last in self.revisions.answered.items()},
                "printed": self._printed,
                "autoplayer": self.move_timer.player,
                "aids": list(self.aids),
                "offer": self.offer,
                "notice": self._notice,
                "stillClass": self.still.css_class,
            }

    def odds(self) -> OddsPanel | None:
        if not self.odds_are_open:
            return None
        from .odds_panel import odds_panel

        with self.lock:
            timeline, revision = self.game._timeline, self.revisions.current
            predicting = self.display.options["predict_mode"]
            return odds_panel(timeline, self.selection, revision, self.aids, predicting=predicting)

    @property
    def odds_are_open(self) -> bool:
        options = self.display.options
        return options["show_odds"] or options["predict_mode"]

    def _send(self) -> None:
        with self.lock:
            self.display.send_table()
            # Second, so that the table never waits for the odds. Once more to take them away.
            were_open, self._odds_were_open = self._odds_were_open, self.odds_are_open
            if were_open or self.odds_are_open:
                self.display.send_odds()
