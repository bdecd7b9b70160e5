"""`Review`: a game measured move by move, as what each choice cost and each draw gave or took.

The chances before a move, after the decision and after the draw are all the coach's. So no choice
gains anything, and a move that draws nothing involves no luck.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from html import escape
from operator import attrgetter
from textwrap import fill
from typing import Any, overload

from ..game.timeline import Timeline
from ..model.routes import typed
from ..pictures import charts
from ..pictures.sheets import Cell, Sheet, Tabular
from ..stats.intervals import Difference, unpaired_difference
from ..support.extras import require
from ..support.progress import watched
from . import review_plot
from .chance import Basis, Chance, HoldsChances
from .coach import Coach
from .contrast import contrast
from .reviewed_move import _LEAST_CARDS, _LEAST_POINTS, ReviewedMove
from .story import Story, story_of

_LEAST_MISTAKE = 0.01  # Of a chance that is not exact.
_KEY = (
    "◀ marks the move that mattered most. Points are changes in your chance, and cards are changes"
    " in the cards that you can expect to have left to draw at the end. The coach is the package's"
    " best player, and its move is shown where yours cost something."
)


class Review(Tabular, Sequence[ReviewedMove], HoldsChances):
    """What `game.review()` gives: a row for each move. In a notebook it shows its plot too.

    games, seed: these give the same review again, with or without numba.

    >>> from alpine_widget import Game, Rules
    >>> game = Game(deck="3C 4D 5H", rules=Rules(hand_size=3, goal=1))
    >>> _ = game.play("3C 4D 5H")
    >>> review = game.review()
    >>> review[0].before, review.decisions, review.draws, review.mistakes
    (100% (exact), 0.0, 0.0, ())
    """

    def __init__(self, rows: Iterable[ReviewedMove], games: int | None, seed: int) -> None:
        self._rows = tuple(rows)
        self.games, self.seed = games, seed

    def __len__(self) -> int:
        return len(self._rows)

    @overload
    def __getitem__(self, index: int) -> ReviewedMove: ...
    @overload
    def __getitem__(self, index: slice) -> tuple[ReviewedMove, ...]: ...
    def __getitem__(self, index: int | slice) -> ReviewedMove | tuple[ReviewedMove, ...]:
        return self._rows[index]

    def __eq__(self, other: object) -> bool:
        facts = attrgetter("_rows", "games", "seed")
        return isinstance(other, Review) and facts(self) == facts(other)

    @property
    def decisions(self) -> float:
        """What all the choices changed. With `draws`, it makes up the whole change."""
        return sum(row.decision for row in self)

    @property
    def draws(self) -> float:
        """What all the cards changed: the luck."""
        return sum(row.draw for row in self)

    @property
    def decisions_in_cards(self) -> float:
        """What all the choices did to the expected cards to spare."""
        return sum(row.decision_in_cards for row in self)

    @property
    def draws_in_cards(self) -> float:
        """What luck did to the expected cards to spare."""
        return sum(row.draw_in_cards for row in self)

    @property
    def mistakes(self) -> tuple[ReviewedMove, ...]:
        """The moves that the coach's beats by more than the figures could be wrong."""
        return tuple(row for row in self if row.mistake)

    @property
    def key_move(self) -> ReviewedMove:
        """The move that mattered most, which the review's first sentences are about."""
        return self[self._story.turn]

    def to_frame(self) -> Any:
        """A pandas table with a row for each move."""
        rows = [
            {"turn": row.turn, "move": str(row.move)}
            | {name: float(getattr(row, name)) for name in ("before", "decision", "draw", "after")}
            | {"mistake": row.mistake, "better": str(row.better or "") or None}
            | {"loss": row.loss.value if row.loss else None}
            | {"hint": str(row.hint or "") or None}
            | {"decision_in_cards": row.decision_in_cards, "draw_in_cards": row.draw_in_cards}
            for row in self
        ]
        return require("pandas").DataFrame(rows).astype({"loss": float})

    def plot(self, ax: Any = None, *, cards: bool = False) -> Any:
        """The chance of winning through the game, with the mistakes marked.

        cards: plot the expected cards to spare instead.
        """
        title = self._title(cards)
        ax = charts.chart(ax, title, "move", "cards" if cards else "chance", size=(7.6, 4))
        review_plot.draw(ax, self._rows, self.key_move, cards=cards)
        return ax

    def _title(self, cards: bool) -> str:
        if cards:
            return "Expected cards to spare, with a loss counted as 0"
        return f"Chance of winning with good play ({self._basis})"

    def _plot_both(self, ax: Any) -> None:
        """One above the other, in place of these axes."""
        figure = ax.figure
        ax.remove()
        top, bottom = figure.subplots(2, sharex=True)
        self.plot(top).set_xlabel("")
        top.get_legend().remove()
        self.plot(bottom, cards=True)

    @property
    def _chances(self) -> list[Chance]:
        return review_plot.chances_in(self._rows)

    @property
    def _basis(self) -> Basis:
        return common_basis(self._chances)

    @property
    def _story(self) -> Story:
        return story_of(self._rows)

    @property
    def _method(self) -> str:
        if self._basis == "exact":
            return "Every chance here is exact, for the best play that does not see the deck."
        games = max(chance.trials or 0 for chance in self._chances)
        how = f"simulated over {games:,} shuffles" if games else "estimated"
        assumed = "and assume that the coach plays on"
        return f"Unless marked exact, the figures are {how}, {assumed}."

    def _sheet(self) -> Sheet:
        key = self.key_move
        rows = [
            [Cell(text, shade=0.5 * (row is key), bold=row is key) for text in _texts(row, key)]
            for row in self
        ]
        points = [_in_points(self.decisions), _in_points(self.draws)]
        cards = [_in_cards(self.decisions_in_cards), _in_cards(self.draws_in_cards)]
        header = ["move", "choice\n(points)", "luck\n(points)", "chance\nafter"]
        header += ["choice\n(cards)", "luck\n(cards)", "to spare\nafter", "the coach's move"]
        sums = ["all moves", *points, "", *cards, "", ""]
        return Sheet(
            "Move by move", header, [*rows, sums], [_KEY, *_how_to_ask_why(key), self._method]
        )

    def __repr__(self) -> str:
        story = [fill(text, 100) for text in self._story.paragraphs]
        sheet = self._sheet()
        notes = [fill(note, 100, break_on_hyphens=False) for note in sheet.notes]
        return "\n".join([*story, "", sheet._replace(notes=notes).text()])

    def _repr_html_(self) -> str:
        verdict, *rest = self._story.paragraphs
        try:
            plots = charts.as_html(self._plot_both, verdict, size=(7.6, 5.6))
        except ImportError:
            plots = " ".join(
                review_plot.plain(self._rows, self._title(cards), cards=cards)._repr_html_()
                for cards in (False, True)
            )
        story = [f"<b>{escape(verdict)}</b>", *map(escape, rest)]
        opening = "".join(f'<p style="max-width:52em">{text}</p>' for text in story)
        return f"{opening}{plots}{self._sheet().html()}"


def _how_to_ask_why(row: ReviewedMove) -> list[str]:
    calls = f'game.go_to({row.turn}), and then game.why("{typed(row.move)}")'
    return (
        [f"To compare both moves, go back to just before yours: in a cell, run {calls}."]
        if row.reason
        else []
    )


def _texts(row: ReviewedMove, key: ReviewedMove) -> list[str]:
    return [
        f"{row.turn + 1}. {typed(row.move)}{' ◀' * (row is key)}",
        _in_points(row.decision),
        _in_points(row.draw),
        row.after._figure + (" (exact)" if row.after.basis == "exact" else ""),
        _in_cards(row.decision_in_cards),
        _in_cards(row.draw_in_cards),
        f"{row.after.expected_spare:.1f}",
        typed(row._advice) if row._advice else "",
    ]


def review(timeline: Timeline, coach: Coach) -> Review:
    rows = watched(reviewed_moves(timeline, coach), timeline.turn, "move")
    return Review(rows, coach.games, coach.seed)


def reviewed_moves(timeline: Timeline, coach: Coach) -> Iterator[ReviewedMove]:
    """One at a time, so that a table can show them as they come."""
    for turn, result in enumerate(timeline.results[: timeline.turn]):
        position, following = timeline.positions[turn : turn + 2]
        best = coach.plan(position)
        before, hint = best.chance, position._move(best.line[0])
        decided = after = coach.chance(following)
        if result.drawn:
            decided = coach.chance_after(position, result.move._code)
        loss = _clear_loss(before, decided)
        better = None if loss is None else hint
        row = ReviewedMove(turn, result.move, before, decided, after, better, loss, hint)
        row = replace(row, _leaves_moves=following.status == "playing")
        if row._advice not in (None, row.move):
            played = coach.plan_after(position, result.move._code)
            is_sure = row.mistake or row.decision > -_LEAST_POINTS
            row = replace(row, reason=contrast(position, best, played, is_sure=is_sure))
        yield row


def _clear_loss(before: Chance, decided: Chance) -> Difference | None:
    loss = unpaired_difference(before, decided, 0.95)
    is_exact = before.basis == decided.basis == "exact"
    return loss if loss.low > 0 and (is_exact or loss.value >= _LEAST_MISTAKE) else None


def common_basis(chances: Iterable[Chance]) -> Basis:
    """Exact only if every one is."""
    return next((chance.basis for chance in chances if chance.basis != "exact"), "exact")


def _in_points(change: float) -> str:
    return _signed(100 * change) if abs(change) >= _LEAST_POINTS else "0"


def _in_cards(change: float) -> str:
    return _signed(change) if abs(change) >= _LEAST_CARDS else "0"


def _signed(number: float) -> str:
    return f"{number:+.1f}".replace("-", "−")
