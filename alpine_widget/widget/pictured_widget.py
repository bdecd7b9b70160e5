"""`PicturedWidget`: a widget that leaves a still picture in a saved notebook."""

from typing import Any

import anywidget

from ..saving.folder import strangers_share_the_disk
from .still_picture import StillPicture


class PicturedWidget(anywidget.AnyWidget):
    def _still_picture(self) -> StillPicture:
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
                self._still_picture().show_under(*bundle)

    def close(self) -> None:
        if self.comm is not None:
            self.layout.close()
        super().close()
        self.__dict__.pop("_ipython_display_", None)  # ipywidgets 7 has just set it to None.
