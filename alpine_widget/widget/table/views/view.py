"""`View`: what one table shows. It reads its game and never changes it."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from html import escape
from threading import RLock
from typing import Protocol, cast

import traitlets

from ....errors import AlpineError
from ....game.records import names_hidden_cards, write_record
from ....game.timeline import Timeline
from ....model.cards import Cards, CardsLike
from ....model.routes import Move
from ....pictures.table import table_picture
from ....saving.autosave import Autosave
from ....support.wording import numbered
from ...shared.base import PicturedWidget
from ...shared.capture import capture
from ...shared.kernel import Throttle
from ...shared.still_picture import StillPicture
from ..protocol import CoachPanel, OddsPanel, Offer, Options, Remark, Snapshot, TableAid
from ..revisions import Revisions
from .my_games import not_saved, offer_to_go_back
from .narration import about_refusal
from .snapshot import game_view

OPTIONS = tuple(Options.__annotations__)
TABLE_TRAITS = ("selection", "turn", "status", "_table")
ODDS_TRAIT = "_odds"


class Adviser(Protocol):
    def remark(self) -> Remark | None: ...
    def panel(self) -> CoachPanel: ...


class View:
    def __init__(
        self,
        widget: PicturedWidget,
        timeline: Callable[[], Timeline],
        autosave: Autosave,
        aids: tuple[TableAid, ...],
    ) -> None:
        self.widget, self._timeline, self._autosave, self.aids = widget, timeline, autosave, aids
        # With subshells, a click arrives on another thread while a cell is running.
        self.lock = RLock()
        self.selection = Cards()
        self.revisions = Revisions()
        self.still = StillPicture(timeline, self._picture)
        self.offer: Offer | None = None  # It lasts until the game changes.
        self.waiting: Move | None = None  # To draw a round's last card. So does this.
        self._refusal: Remark | None = None
        self._printed = self._failure = ""
        self._odds_were_open = False
        self._games_shown = 0
        self._throttle = Throttle(self._send)

    @property
    def options(self) -> Options:
        return cast(Options, {name: getattr(self.widget, name) for name in OPTIONS})

    @property
    def odds_are_open(self) -> bool:
        return bool(self.widget.show_odds or self.widget.predict_mode)

    # What there is to show

    def game_moved(self, old: Timeline) -> None:
        self.revisions.game_changed()
        self._games_shown += old.deal is not self._timeline().deal
        self.selection, self.waiting = Cards(), None
        self.offer = offer_to_go_back(old, self._timeline(), self._autosave)
        self.refresh()

    def game_saved(self) -> None:
        self.still.refresh()
        if self._failure != self._autosave.store.failure:
            self._failure = self._autosave.store.failure
            self.redraw()

    def select(self, cards: CardsLike = ()) -> None:
        with self.lock:
            cards, position = Cards(cards), self._timeline().position
            if cards:
                position._require_playing()
            self.selection = position._held(cards)
            self.refresh()
            self.widget._tell_observers()

    @contextmanager
    def answering(self, *, aside: bool = False) -> Iterator[None]:
        """Around what is done for the browser, to show whatever would otherwise be lost.

        An `aside` is no one's click, so it leaves what was said and printed for the last one.
        """
        with self.lock:
            revision, selection = self.revisions.current, self.selection
            forecasts = len(self._timeline().forecasts)
            if not aside:
                self._refusal = None

            def changed() -> bool:
                now = self.revisions.current, len(self._timeline().forecasts)
                return now != (revision, forecasts) or selection is not self.selection

            with capture() as captured:
                try:
                    yield
                except (AlpineError, traitlets.TraitError) as error:
                    if changed():  # Not a refusal, then: an observer failed.
                        raise
                    self._refusal = about_refusal(error)
            if captured.text or not aside:
                self._printed = captured.text
            if self._printed or not changed():  # A change has been sent already.
                self.redraw()

    # To the browser

    def refresh(self) -> None:
        """Redraw, without the last click's messages."""
        with self.lock:
            self._refusal, self._printed = None, ""
            self.redraw()

    def redraw(self) -> None:
        self._throttle.request()

    def snapshot(self, coach: Adviser | None, autoplayer: str | None) -> Snapshot:
        with self.lock:
            advice = coach.remark() if coach else None
            return {
                **game_view(
                    self._timeline(), self.selection, self._refusal or advice, self.waiting
                ),
                "coach": coach.panel() if coach else None,
                "revision": self.revisions.current,
                "game": self._games_shown,
                "answered": {str(view): last for view, last in self.revisions.answered.items()},
                "printed": self._printed,
                "autoplayer": autoplayer,
                "aids": list(self.aids),
                "offer": self.offer,
                "notice": not_saved(self._autosave.store.failure),
                "stillClass": self.still.css_class,
            }

    def odds(self) -> OddsPanel | None:
        if not self.odds_are_open:
            return None
        from .odds_panel import odds_panel

        with self.lock:
            timeline, revision = self._timeline(), self.revisions.current
            predicting = self.widget.predict_mode
            return odds_panel(timeline, self.selection, revision, self.aids, predicting=predicting)

    def _send(self) -> None:
        with self.lock:
            self.widget.send_state(TABLE_TRAITS)
            # Second, so that the table never waits for the odds. Once more to take them away.
            were_open, self._odds_were_open = self._odds_were_open, self.odds_are_open
            if were_open or self.odds_are_open:
                self.widget.send_state(ODDS_TRAIT)

    # To a saved notebook

    def _picture(self) -> tuple[str, str, str]:
        timeline = self._timeline()
        deal, turn = timeline.deal.name, timeline.turn
        moment = f"after {numbered(turn, 'move')}" if turn else "at the start"
        return (
            table_picture(timeline.position._contents(deal)).html(),
            f"A still picture of {deal}, {moment}.",
            _way_on(timeline, self._autosave.is_on_disk(timeline)),
        )


def _way_on(timeline: Timeline, is_saved: bool) -> str:
    # This comes first, since the picture no longer follows the game once the page is reloaded.
    saved = (
        "To go on from your last move, run the cells down to this one and choose <b>more</b>,"
        " then <b>my games</b>. "
        if is_saved
        else ""
    )
    if names_hidden_cards(timeline):
        return saved or "To play, run the cells down to this one."
    code = (
        "from alpine_widget import AlpineGame",
        f'game = AlpineGame.from_record("{write_record(timeline)}")',
        "game",
    )
    lines = "<br>".join(map(escape, code))
    return f"{saved}To play from the picture, run this code.<br><code>{lines}</code>"
