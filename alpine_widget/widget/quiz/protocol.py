"""What passes between the quiz and the browser: its clicks, and its trait `_shown`."""

from typing import Literal

from typing_extensions import TypedDict

from ...pictures.plain_charts import LiveChart


class QuizIntent(TypedDict):
    action: Literal["quiz"]
    command: Literal["lock", "next"]
    question: int
    """The number of the question that was on the table."""
    percent: int


class QuizAnswer(TypedDict):
    happened: bool
    headline: str
    detail: str
    said: float
    exact: float
    figures: list[tuple[str, str]]
    """Each is a label and its figure."""
    drawn: list[str]
    beating: list[str]
    """The best route in the new hand, if it beats the one that was played."""


class QuizHand(TypedDict):
    number: int
    title: str
    rule: str
    route: list[str]
    kept: list[str]
    draws: int
    unseen: int
    asked: str
    answer: QuizAnswer | None
    """None until the forecast is locked."""


class QuizSummary(TypedDict):
    headline: str
    detail: str
    figures: list[tuple[str, str]]
    chart: LiveChart


class QuizView(TypedDict):
    """It has a hand or, after the last question, a summary."""

    name: str
    progress: str
    locked: int
    length: int
    footnote: str
    hand: QuizHand | None
    summary: QuizSummary | None
    notice: str
