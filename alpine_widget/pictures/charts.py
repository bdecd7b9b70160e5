"""What the matplotlib plots share."""

from base64 import b64encode
from collections.abc import Callable, Sequence
from html import escape
from io import BytesIO
from textwrap import fill
from typing import Any

from ..errors import AlpineError
from ..support.checks import quoted
from ..support.extras import require

# Each can be seen on white and on black.
BLUE, PALE_BLUE, ORANGE, GREY, GREEN = "#2f7fc4", "#3b8cd266", "#d9660b", "#7d8894", "#2f9e63"
STYLE = "alpine_widget.plots"


def new_axes(size: tuple[float, float], rows: int = 1, columns: int = 1) -> Any:
    """In our style, unless the user has chosen a background of their own."""
    pyplot = require("matplotlib.pyplot")
    # The first figure starts a notebook's backend, whose settings a style's context would undo.
    figure = pyplot.figure(figsize=size, layout="constrained")
    with pyplot.style.context(_style()):
        frame_as_styled(figure)
        return figure.subplots(rows, columns)


def new_figure(nrows: int = 1, ncols: int = 1, **options: Any) -> tuple[Any, Any]:
    """A figure and its axes, which can be read on a light and on a dark notebook.

    It is matplotlib's `subplots`, and takes the same options. Unless you have chosen a background
    of your own, it also turns on the style "alpine_widget.plots" for the figures that follow.

    >>> figure, axes = new_figure(1, 2, figsize=(8, 3))
    >>> bars = axes[0].bar(["heads", "tails"], [48, 52])
    """
    pyplot = require("matplotlib.pyplot")
    pyplot.style.use(_style())
    if not options.keys() & {"layout", "tight_layout", "constrained_layout"}:
        options["layout"] = "constrained"
    figure, axes = pyplot.subplots(nrows, ncols, **options)
    return figure, axes


def _style() -> list[str]:
    settings, to_hex = require("matplotlib").rcParams, require("matplotlib.colors").to_hex
    colours = {to_hex(settings[f"{part}.facecolor"]) for part in ("figure", "axes")}
    return [STYLE] if colours == {"#ffffff"} else []


def frame_as_styled(figure: Any) -> None:
    """pyplot ignores `figure.frameon`, so our style names this function as a hook.

    A style that is chosen after ours leaves that setting off, but its ink needs its background.
    """
    settings, to_hex = require("matplotlib").rcParams, require("matplotlib.colors").to_hex
    has_own_background = (
        settings["axes.facecolor"] != "none" or to_hex(settings["figure.facecolor"]) != "#ffffff"
    )
    figure.set_frameon(settings["figure.frameon"] or has_own_background)


def chart(ax: Any, title: str, x: str, y: str, *, size: tuple[float, float] = (6.4, 3.8)) -> Any:
    """The given axes, or new ones, with their labels. Users' text is never read as mathematics."""
    if ax is None:
        ax = new_axes(size)
    elif not hasattr(ax, "set_title"):
        raise AlpineError(f"ax must be matplotlib axes, not {quoted(ax)}. Name other arguments.")
    inches = ax.get_position().width * ax.figure.get_figwidth()
    ax.set_title(fill(title, max(int(12 * inches), 24)), loc="left", size=11, parse_math=False)
    ax.set_xlabel(x, parse_math=False)
    ax.set_ylabel(y, parse_math=False)
    if not ax.figure.get_frameon():  # Ticks are made late, when the style no longer holds.
        ax.tick_params(which="both", colors=ink_of(ax))
    ax.spines[["top", "right"]].set_visible(False)
    ax.set_axisbelow(True)
    ax.grid(axis="y", alpha=0.25)
    return ax


def ink_of(ax: Any) -> Any:
    return ax.xaxis.label.get_color()


def legend(ax: Any, **layout: Any) -> None:
    ax.legend(frameon=False, labelcolor=ink_of(ax), **layout)


def shades() -> Any:
    """A colour map of blues on which black can be read. Below its range it is clear."""
    colours = require("matplotlib.colors").LinearSegmentedColormap
    return colours.from_list("shades", ["#d5e6f7", "#4a9be6"]).with_extremes(under="none")


def estimates(ax: Any, places: Sequence[float], shares: Sequence[Any], label: str) -> None:
    """A point for each `Estimate`, with its interval."""
    errors = [[e.value - e.low for e in shares], [e.high - e.value for e in shares]]
    style = {"fmt": "o", "markersize": 4, "capsize": 3, "color": ORANGE, "clip_on": False}
    ax.errorbar(places, [each.value for each in shares], errors, label=label, **style)


def in_percent(*axes: Any) -> None:
    for axis in axes:
        axis.set_major_formatter(lambda share, _: f"{round(100 * share, 8):g}%")


def whole_ticks(axis: Any) -> None:
    locator = require("matplotlib.ticker").MaxNLocator
    axis.set_major_locator(locator(14, integer=True, min_n_ticks=1, steps=[1, 2, 5, 10]))


def as_html(plot: Callable[[Any], Any], description: str, *, size: tuple[float, float]) -> str:
    """A plot as an image, drawn apart from pyplot so that no notebook shows it twice."""
    with require("matplotlib.style").context(STYLE):
        figure = require("matplotlib.figure").Figure(figsize=size, layout="constrained")
        plot(figure.subplots())
    picture = BytesIO()
    figure.savefig(picture, format="png", dpi=200)
    source = f"data:image/png;base64,{b64encode(picture.getvalue()).decode()}"
    return f'<img src="{source}" alt="{escape(description)}" width="{100 * size[0]:.0f}">'
