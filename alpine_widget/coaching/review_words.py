"""What a review says, in a notebook and on the table."""

from collections.abc import Sequence

from ..model.routes import Move
from ..support.wording import counted
from .chances import Basis, Chance, basis_of, figure_of
from .decisions import ReviewedMove

_LEAST_POINTS, _LEAST_CARDS = 0.0005, 0.05  # Less than these would be shown as 0.
_SUSPECT = 0.1  # A choice that costs so much is named, though the estimates cannot prove it wrong.


def summary_of(rows: Sequence[ReviewedMove]) -> str:
    choices = _effects(
        sum(row.decision for row in rows),
        sum(row.decision_in_cards for row in rows),
        ("gained", "cost"),
        ("of chance", "to spare"),
    )
    luck = _effects(
        sum(row.draw for row in rows),
        sum(row.draw_in_cards for row in rows),
        ("gave", "took"),
        ("", "") if choices else ("of chance", "to spare"),
    )
    return (
        f"Your choices {choices or 'cost nothing'}, and luck {luck or 'changed nothing'}. Your"
        f" chance went from {figure_of(rows[0].before)} to {figure_of(rows[-1].after)}"
        f"{_verdict(rows)}."
    )


def _verdict(rows: Sequence[ReviewedMove]) -> str:
    mistakes, worst = sum(row.mistake for row in rows), min(rows, key=lambda row: row.decision)
    if not mistakes and worst.decision <= -_SUSPECT:
        return f", and move {worst.turn + 1} was probably a mistake"
    return f", with {counted(mistakes, 'clear mistake')}"


def _effects(chance: float, cards: float, verbs: tuple[str, str], of: tuple[str, str]) -> str:
    """'cost 12.5 points of chance and 3.0 cards to spare'. The first verb is for a gain."""
    parts = []
    if abs(chance) >= _LEAST_POINTS:
        parts.append((verbs[chance < 0], f"{100 * abs(chance):.1f} points {of[0]}".strip()))
    if abs(cards) >= _LEAST_CARDS:
        parts.append((verbs[cards < 0], f"{abs(cards):.1f} cards {of[1]}".strip()))
    if len(parts) == 2 and parts[0][0] == parts[1][0]:
        return f"{parts[0][0]} {parts[0][1]} and {parts[1][1]}"
    return " but ".join(" ".join(part) for part in parts)


def effect_of_choice(row: ReviewedMove) -> str:
    effects = _effects(row.decision, row.decision_in_cards, ("gained", "cost"), ("", ""))
    return f"Your choice {effects or 'cost nothing'}."


def effect_of_luck(row: ReviewedMove) -> str:
    effects = _effects(row.draw, row.draw_in_cards, ("gave", "took"), ("", ""))
    return f"Luck {effects or 'played no part'}."


def advice_on(row: ReviewedMove) -> Move | None:
    """The coach's move, if the one that was played cost anything."""
    costs = row.decision <= -_LEAST_POINTS or row.decision_in_cards <= -_LEAST_CARDS
    return row.better or (row.hint if costs else None)


def in_points(change: float) -> str:
    return _signed(100 * change) if abs(change) >= _LEAST_POINTS else "0"


def in_cards(change: float) -> str:
    return _signed(change) if abs(change) >= _LEAST_CARDS else "0"


def _signed(number: float) -> str:
    return f"{number:+.1f}".replace("-", "−")


def chances_through(rows: Sequence[ReviewedMove]) -> list[Chance]:
    """At the start, and then after each decision and each draw."""
    return [rows[0].before, *(chance for row in rows for chance in (row.decided, row.after))]


def common_basis(rows: Sequence[ReviewedMove]) -> Basis:
    """Exact only if every figure is."""
    return next((b for c in chances_through(rows) if (b := basis_of(c)) != "exact"), "exact")


def method_of(rows: Sequence[ReviewedMove], player: str) -> str:
    if common_basis(rows) == "exact":
        return "Every chance here is exact, for the best play that does not see the deck."
    games = max(getattr(chance, "trials", 0) for chance in chances_through(rows))
    how = f"simulated over {games:,} shuffles" if games else "estimated"
    return f"Unless marked exact, the figures are {how}, and assume that {player} plays on."
