"""The base classes of the widgets."""

from collections.abc import Mapping
from contextlib import ExitStack
from typing import Any, ClassVar, get_args

import anywidget
import traitlets
from traitlets.utils.bunch import Bunch

from ...errors import AlpineError
from ...saving.store import strangers_share_the_disk
from ...support.checks import quoted
from .kernel import spare_running_cells
from .projection import Projection
from .protocol import Size, Theme
from .still_picture import StillPicture


class PicturedWidget(anywidget.AnyWidget):
    """It answers the browser's messages, and leaves a still picture in a saved notebook."""

    # What follows from the widget's state, and holds no value that could tell observers itself.
    _observable: ClassVar[tuple[str, ...]] = ()

    def __init__(self, still: StillPicture, **traits: Any) -> None:
        self._still = still
        self._notified = {name: self._value_of(name) for name in self._observable}
        super().__init__(**traits)
        self.on_msg(PicturedWidget._sort_message)
        spare_running_cells(self.comm, self._handle_msg)

    def observe(self, handler: Any, names: Any = traitlets.All, type: str = "change") -> None:
        """Call `handler` whenever one of the `names` changes."""
        for name in names if isinstance(names, list | tuple | set) else [names]:
            if isinstance(name, str) and not (self.has_trait(name) or name in self._observable):
                choices = " or ".join(map(repr, sorted(self._observable)))
                raise AlpineError(
                    f"{name!r} is not a trait, so its observer would never run. Observe {choices}."
                )
        super().observe(handler, names, type)

    def _tell_observers(self) -> None:
        with ExitStack() as stack:  # So that one trait's failing observer does not mute the rest.
            for name in reversed(self._observable):
                stack.callback(self._tell, name)

    def _tell(self, name: str) -> None:
        old, new = self._notified[name], self._value_of(name)
        if old != new:
            self._notified[name] = new
            change = Bunch(name=name, old=old, new=new, owner=self, type="change")
            # Past the widget's own handler, which would send each trait in a message of its own.
            traitlets.HasTraits.notify_change(self, change)

    def _value_of(self, name: str) -> object:
        try:
            return getattr(self, name)
        except AlpineError:  # Such as an estimate before any hand is dealt.
            return None

    def _sort_message(self, content: object, buffers: object) -> None:
        if content == {"still": "again"}:
            self._still.send_again()
        else:
            self._receive(content, buffers)

    def _receive(self, content: object, _buffers: object) -> None:
        raise NotImplementedError

    def _repr_html_(self) -> str:
        raise NotImplementedError

    def _repr_mimebundle_(self, **kwargs: Any) -> tuple[dict[Any, Any], dict[Any, Any]] | None:
        bundle = super()._repr_mimebundle_(**kwargs)
        if bundle:
            bundle[0].update({"text/plain": repr(self), "text/html": self._repr_html_()})
        return bundle

    def _ipython_display_(self, **_kwargs: Any) -> None:
        from IPython.display import display

        if self.comm is None:
            display({"text/plain": repr(self), "text/html": self._repr_html_()}, raw=True)
        elif bundle := self._repr_mimebundle_():
            if strangers_share_the_disk():  # An app's page is never saved, so it needs no picture.
                display(bundle[0], metadata=bundle[1], raw=True)
            else:
                self._still.show_under(*bundle)

    def close(self) -> None:
        if self.comm is not None:
            self.layout.close()
        super().close()
        self.__dict__.pop("_ipython_display_", None)  # ipywidgets 7 has just set it to None.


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

    def set_state(self, sync_data: dict[str, Any]) -> None:
        super().set_state({name: sync_data[name] for name in _OPTIONS if name in sync_data})
