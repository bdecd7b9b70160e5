"""The picture that stands in for a widget in a saved notebook or an export.

A notebook that has lost its kernel shows an error in a widget's output, whatever else that output
holds. So the picture is an output of its own, which follows the widget. A live widget hides the
picture, and the picture hides the error.
"""

import os
from collections.abc import Callable
from html import escape
from typing import Any

from ...support.bundles import bundled
from .kernel import Later

_DELAY = 0.04  # Seconds, in which the browser paints the live widget.


class StillPicture:
    """`moment` gives another object after each change.

    `draw` gives the picture as HTML, its caption as text, and the way to go on as HTML.
    """

    def __init__(
        self, moment: Callable[[], object], draw: Callable[[], tuple[str, str, str]]
    ) -> None:
        self._moment, self._draw = moment, draw
        self.css_class = f"alpine-still-{os.urandom(6).hex()}"
        self._shown: object = None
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

    def send_again(self) -> None:
        """For a page that was reloaded, which has the picture that was last saved."""
        if self._shown is not None:
            self._shown = object()
            self.refresh()

    @property
    def _is_stale(self) -> bool:
        return self._shown is not None and self._shown is not self._moment()

    def _update(self) -> None:
        from IPython.display import update_display

        if self._is_stale:
            update_display(self._bundle(), display_id=self.css_class, raw=True)

    def _bundle(self) -> dict[str, str]:
        self._shown = self._moment()
        picture, caption, way_on = self._draw()
        css = bundled("still.css").strip()
        return {
            "text/plain": caption,
            "text/html": f'<div class="alpine-still {self.css_class}"><style>{css}</style>'
            f"{picture}<p><b>{escape(caption)}</b> {way_on}</p></div>",
        }
