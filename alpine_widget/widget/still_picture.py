"""The picture that stands in for the table in a saved notebook or an export.

A notebook that has lost its kernel shows an error in a widget's output, whatever else that output
holds. So the picture is an output of its own, which follows the game. A live table hides the
picture, and the picture hides the error.
"""

import os
from functools import cache
from html import escape
from importlib.resources import files
from typing import Any

from ..game.game import Game, timeline_of
from ..game.records import names_hidden_cards, write_record
from ..game.timeline import Timeline
from ..model.position import table_contents
from ..pictures.table import table_html
from ..support.wording import numbered
from .autosave import Autosave
from .later import Later

_DELAY = 0.04  # Seconds, in which the browser paints the live table.


class StillPicture:
    def __init__(self, game: Game, autosave: Autosave) -> None:
        self._game, self._autosave = game, autosave
        self.css_class = f"alpine-still-{os.urandom(6).hex()}"
        self._shown: Timeline | None = None
        self._later = Later(self._update, _DELAY)

    def show_under(self, data: dict[str, Any], metadata: dict[str, Any]) -> None:
        """Display the widget's own bundle, and then the picture."""
        from IPython.display import display

        # Where the widget cannot be shown, the picture below is enough.
        display(data | {"text/html": "<span></span>"}, metadata=metadata, raw=True)
        display(self._bundle(), display_id=self.css_class, raw=True)

    def refresh(self) -> None:
        if self._is_stale and not self._later.request():
            self._update()

    @property
    def _is_stale(self) -> bool:
        return self._shown is not None and self._shown is not timeline_of(self._game)

    def _update(self) -> None:
        from IPython.display import update_display

        if self._is_stale:
            update_display(self._bundle(), display_id=self.css_class, raw=True)

    def _bundle(self) -> dict[str, str]:
        timeline = self._shown = timeline_of(self._game)
        deal, turn = timeline.deal.name, timeline.turn
        moment = f"after {numbered(turn, 'move')}" if turn else "at the start"
        caption = f"A still picture of {deal}, {moment}."
        return {
            "text/plain": caption,
            "text/html": f'<div class="alpine-still {self.css_class}"><style>{_css()}</style>'
            f"{table_html(table_contents(timeline.position, deal))}"
            f"<p><b>{escape(caption)}</b> {self._way_on(timeline)}</p></div>",
        }

    def _way_on(self, timeline: Timeline) -> str:
        is_saved = self._autosave.is_on_disk(timeline)
        # This comes first, since the picture no longer follows the game once the page is reloaded.
        saved = (
            "To go on from your last move, run this cell again and choose <b>more</b>, then"
            " <b>my games</b>. "
            if is_saved
            else ""
        )
        if names_hidden_cards(timeline):
            return saved or "To play, run this cell again."
        code = (
            "from alpine_widget import AlpineGame",
            f'game = AlpineGame.from_record("{write_record(timeline)}")',
            "game",
        )
        lines = "<br>".join(map(escape, code))
        return f"{saved}To play from the picture, run this code.<br><code>{lines}</code>"


@cache
def _css() -> str:
    """Built from frontend/still.css."""
    return (files("alpine_widget") / "static" / "still.css").read_text(encoding="utf-8").strip()
