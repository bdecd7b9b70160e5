"""`SmallWidget`: what the live dealer and the quiz share."""

from collections.abc import Mapping
from typing import Any, get_args

import traitlets

from ..support.checks import quoted
from .pictured_widget import PicturedWidget
from .projection import Projection
from .protocol import Size, Theme
from .running_cell import spare_running_cells
from .still_picture import StillPicture

_OPTIONS = ("size", "theme")


def refuse_other_options(options: Mapping[str, Any], caller: str, arguments: str) -> None:
    for name in options.keys() - _OPTIONS:
        raise TypeError(
            f"{caller} has no argument {quoted(name)}. It takes {arguments}, size and theme."
        )


class SmallWidget(PicturedWidget):
    """It sends all that it shows in one trait, and answers every click."""

    size = traitlets.Enum(list(get_args(Size)), "large").tag(sync=True)
    theme = traitlets.Enum(list(get_args(Theme)), "auto").tag(sync=True)
    _still_class = Projection[str](
        lambda widget: widget._still.css_class, help="The picture that a live view hides."
    ).tag(sync=True)

    def __init__(self, still: StillPicture, **options: Any) -> None:
        self._still = still
        super().__init__(**options)
        self.on_msg(type(self)._receive)
        spare_running_cells(self.comm, self._handle_msg)

    def set_state(self, sync_data: dict[str, Any]) -> None:
        super().set_state({name: sync_data[name] for name in _OPTIONS if name in sync_data})

    def _receive(self, content: object, _buffers: object) -> None:
        raise NotImplementedError

    def _still_picture(self) -> StillPicture:
        return self._still
