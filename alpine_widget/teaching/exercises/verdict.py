"""`Verdict`: what a student is told of an answer."""

from dataclasses import dataclass
from html import escape

_LOOKS = {True: ("✓", "#2e9e5b"), False: ("✗", "#d9660b"), None: ("…", "#8a96a3")}


@dataclass(frozen=True, repr=False)
class Verdict:
    """What `check_answer` gives. `correct` is True, False, or None while there is no answer.

    It is None too for an answer that only the teacher can mark.

    >>> from alpine_widget import check_answer
    >>> verdict = check_answer("1.1", ...)
    >>> verdict.correct, bool(verdict)
    (None, False)
    """

    exercise: str
    correct: bool | None
    message: str

    def require(self) -> None:
        """For nbgrader and otter-grader: raise the message as an AssertionError, unless correct."""
        if not self:
            raise AssertionError(self.message)

    def __bool__(self) -> bool:
        return self.correct is True

    def __repr__(self) -> str:
        exercise = f"Exercise {self.exercise}: " if self.exercise else ""
        return f"{_LOOKS[self.correct][0]} {exercise}{self.message}"

    def _repr_html_(self) -> str:
        colour = _LOOKS[self.correct][1]
        words, _, details = repr(self).partition("\n")
        look = "margin:.5em 0 0;padding:0;background:none;white-space:pre-wrap"
        below = f'<pre style="{look}">{escape(details)}</pre>' if details else ""
        return (
            '<div class="tex2jax_ignore mathjax_ignore" style="max-width:48em;padding:.5em .9em;'
            f'border-left:4px solid {colour};background:{colour}22">{escape(words)}{below}</div>'
        )
