"""What passes between a live dealer and the browser, in the trait `_live` or in a reply."""

from typing import Literal

from typing_extensions import TypedDict

from ...pictures.plain_charts import LiveChart


class LiveIntent(TypedDict):
    """For a live dealer. The widget of that name sends it with no envelope."""

    action: Literal["live"]
    command: Literal["deal", "step", "run", "stop", "reveal", "hide", "reset"]
    hands: int
    """How many to deal or, for a step of a run, how many have been dealt."""


class LastHand(TypedDict):
    label: str
    verdict: str
    happened: bool | None
    cards: list[int]
    """By their places in the 52 cards. They are random, and tell nothing of a game's deck."""
    kept: int
    """How many of the first cards were kept, and not drawn."""
    marked: list[int]
    """Which of these cards count."""


class Drawing(TypedDict):
    """An outcome that is not a hand of cards."""

    address: str
    description: str
    width: float
    height: float


class LiveView(TypedDict):
    title: str
    setting: str
    noun: str
    """Like 'hand' or 'roll'."""
    verb: str
    dealt: int
    figure: str
    detail: str
    exact: str
    """Empty while the exact answer is hidden."""
    chart: LiveChart
    last: LastHand | None
    backs: int
    """How many cards lie face down before the first hand."""
    drawing: Drawing | None
    running: bool
    notice: str
