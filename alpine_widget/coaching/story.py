"""`Story`: a reviewed game in plain words. It names one move, and says what decided the game."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from .reviewed_move import ReviewedMove

_TELLING = 0.05  # A smaller change of the chance is within the error of an estimate.
_TELLING_CARDS = 1.0
_EVEN = 0.5
_DOMINANT = 2  # One cause decided a game if it did so many times as much as the other.


class Story(NamedTuple):
    turn: int  # Of the move that mattered most.
    verdict: str
    moment: str  # About that move. It names no card.
    lesson: str  # What was better, and why.

    @property
    def paragraphs(self) -> list[str]:
        return list(filter(None, [self.verdict, self.moment, self.lesson]))


def story_of(rows: Sequence[ReviewedMove]) -> Story:
    """A choice comes before a draw, since it is what the player can mend."""
    verdict = _verdict(rows)
    choice = min(rows, key=lambda row: row.decision)
    if choice.mistake or choice.decision <= -_TELLING:
        return Story(choice.turn, verdict, _about_the_choice(choice), _lesson(choice))
    has_risen = rows[-1].after.value >= rows[0].before.value
    draw = max(rows, key=lambda row: row.draw if has_risen else -row.draw)
    waste = min(rows, key=lambda row: row.decision_in_cards)
    if abs(draw.draw) < _TELLING and waste.decision_in_cards <= -_TELLING_CARDS:
        return Story(waste.turn, verdict, _about_the_waste(waste), _lesson(waste))
    return Story(draw.turn, verdict, _about_the_draw(draw), "")


def _verdict(rows: Sequence[ReviewedMove]) -> str:
    start, end = rows[0].before, rows[-1].after
    cost, luck = -sum(row.decision for row in rows), sum(row.draw for row in rows)
    chose_well = cost < _TELLING and not any(row.mistake for row in rows)
    if start._is_sure_loss:
        return "This game could not be won from the start, whatever you did."
    outset = f"With good play, your chance at the start was {start._figure}."
    if end._is_sure_loss:
        if start.value < _EVEN and not chose_well:
            return f"The odds were against you, and your choices made them worse. {outset}"
        if cost > _DOMINANT * -luck:
            return f"Your choices lost this game, not bad luck. {outset}"
        if chose_well:
            return f"Bad luck lost this game: your choices cost you little chance. {outset}"
        if -luck > _DOMINANT * cost:
            return f"Bad luck did more to lose this game than your choices did. {outset}"
        return f"Your choices and bad luck both had a part in losing this game. {outset}"
    if end._is_sure_win and rows[-1]._leaves_moves:
        return f"You can now win for certain, if you find the right moves. {outset}"
    if end._is_sure_win:
        if not chose_well:
            return f"Your choices put this game at risk, and luck won it back. {outset}"
        if luck >= 0.25:
            return f"You chose well, and in the end luck was on your side. {outset}"
        return f"Your choices won this game: you needed little luck. {outset}"
    so_far = f"So far, your chance has gone from {start._figure} to {end._figure}."
    if chose_well:
        return f"{so_far} Your choices have cost you little chance."
    more, less = ("your choices have", "luck") if cost > abs(luck) else ("luck has", "your choices")
    return f"{so_far} Of the two, {more} changed it more than {less}."


def _about_the_choice(row: ReviewedMove) -> str:
    before, decided, after = (each._figure for each in (row.before, row.decided, row.after))
    luck = f", and the draw then took it to {after}" if after != decided else ""
    return (
        f"Of your choices, move {row.turn + 1} mattered most: it took your chance of winning from"
        f" {before} to {decided}{luck}."
    )


def _about_the_waste(row: ReviewedMove) -> str:
    return (
        f"No move changed your chance much. Move {row.turn + 1} mattered most: it wasted about"
        f" {-row.decision_in_cards:.0f} of the cards that you had to spare."
    )


def _about_the_draw(row: ReviewedMove) -> str:
    if abs(row.draw) < _TELLING:
        most = f" The draw at move {row.turn + 1} did most." if row.draw else ""
        return f"No move changed your chance much.{most}"
    return (
        f"Move {row.turn + 1} mattered most. Your choice was sound, and the cards that you drew"
        f" took your chance of winning from {row.decided._figure} to {row.after._figure}."
    )


def _lesson(row: ReviewedMove) -> str:
    """The rows of a review that an earlier release pickled have no reason."""
    return row.reason or (f"The coach's move was {row._advice.label}." if row._advice else "")
