"""`BestPlay`: the exact chance of winning an endgame, and of each move in it."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from ...errors import AlpineError, TooManyHandsError
from ...model.cards import Cards
from ...model.position import Position
from ...model.routes import Move, MoveLike, Suggestion, read_move
from ...pictures.tree import Branch, folding_html, tree_text
from ...stats.numbers import Exact
from ...support.wording import numbered
from .chances import ExactChances, ExactLine
from .explanation import KEY, about_draw, chance_text, describe, explain, line_text
from .search import MAX_WORK, OutOfWorkError

MAX_ROUTES = 20_000  # More than any hand of 20 cards has.


class _ByMove(Mapping[Move, Exact]):
    """It also takes a move as text."""

    def __init__(self, chances: dict[Move, Exact]) -> None:
        self._chances = chances

    def __getitem__(self, move: MoveLike) -> Exact:
        try:
            return self._chances[read_move(move)]
        except (AlpineError, KeyError):
            raise KeyError(f"{move} is not a legal move here") from None

    def __iter__(self) -> Iterator[Move]:
        return iter(self._chances)

    def __len__(self) -> int:
        return len(self._chances)

    def __repr__(self) -> str:
        return repr(self._chances)


@dataclass(frozen=True, repr=False)
class BestPlay(Suggestion):
    """What `position.best_play()` gives. It shows as a tree, and `game.play` takes it for its move.

    position: the position that it is about.
    chance: of winning under the best play that does not see the deck, as a `Fraction`.
    moves: the same for each legal move, best first. A key may be given as text.

    >>> from alpine_widget import Position
    >>> best = Position.set_up("4D 6C KS", "AH 10D 10H QC", fatigue=3, previous="5C").best_play()
    >>> best.chance, best.move, best.moves["rest"]
    (11/24 ≈ 0.45833, Route('6C'), 1/4 = 0.25)
    """

    position: Position
    chance: Exact
    moves: Mapping[Move, Exact]

    @property
    def move(self) -> Move:  # type: ignore[override]
        """A move that has the best chance."""
        self.position._require_playing()
        return next(iter(self.moves))

    @property
    def line(self) -> tuple[Move, ...]:
        """The best moves from here, up to the first that draws a card or ends the game."""
        return self._line.moves

    @property
    def outs(self) -> Cards:
        """The unseen cards that win on that `line`, where one card is left to draw.

        If it needs no card, they all do.

        >>> from alpine_widget import Game, Rules
        >>> best = Game(4, rules=Rules.level("last card")).best_play()
        >>> len(best.outs), best.chance
        (31, 31/42 ≈ 0.7381)
        """
        if (count := self.position.cards_to_draw) != 1:
            raise AlpineError(
                f"Outs are for one card left to draw, and this position has {count}. Use .chance,"
                " or position.odds(move).outs(event) for the single cards that give an event."
            )
        return self._line.outs

    # For these two the search is made again, since it is far too large to keep with every result.

    @cached_property
    def _line(self) -> ExactLine:
        return self._search_again().line(self.position, [self.move])

    @cached_property
    def _explained(self) -> tuple[str, list[Branch]]:
        """The introduction and the tree."""
        chances, about = self._search_again(), describe(self.position)
        tree = explain(self.position, chances)
        if self.position._face_down and self.moves and self.chance:
            line = chances.line(self.position, [self.move])
            about += f" The best line is {line_text(line.moves)}. {about_draw(line)}"
        return about, tree

    @property
    def _tree(self) -> list[Branch]:
        return self._explained[1]

    def _search_again(self) -> ExactChances:
        return ExactChances.up_to(2 * MAX_WORK, self.position)

    @property
    def _title(self) -> str:
        return f"Best play {chance_text(self.chance, self.position)}."

    def __getstate__(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in self.__dataclass_fields__}

    def __repr__(self) -> str:
        about, tree = self._explained
        return "\n".join([self._title, about, tree_text(tree)]).rstrip()

    def _repr_html_(self) -> str:
        return folding_html(self._title, *self._explained, [KEY] if self.moves else [])


def best_play(position: Position) -> BestPlay:
    if position.status != "playing":
        return BestPlay(position, Exact(position.status == "won"), _ByMove({}))
    moves = None
    if len(position.legal_routes) <= MAX_ROUTES:
        # Not raised from here, since a notebook would keep the whole search with the traceback.
        with suppress(OutOfWorkError):
            moves = ExactChances.up_to(MAX_WORK, position).of_moves(position)
    if moves is None:
        raise TooManyHandsError(
            f"With {numbered(len(position.hand), 'card')} in hand and {len(position.unseen)}"
            " unseen, there is too much to work out exactly. best_play() is for endgames, such as"
            " a last hand of up to 10 cards with 6 unseen, or with 1 to draw and the others face"
            " down. For an estimate, use"
            " simulate(strategies.coach, start=position)."
        )
    return BestPlay(position, max(moves.values()), _ByMove(moves))
