"""`Deals`: the endless series of games that a simulation's seed stands for."""

from __future__ import annotations

from hashlib import sha256
from typing import NamedTuple, SupportsIndex, TypeVar

from ..cards import BY_NUMBER
from ..deal import MAX_SEED, checked_seed
from ..engine.cardsets import DECK_SIZE, members
from ..engine.turns import REST
from ..errors import AlpineError, quoted
from ..game import Game
from ..position import Position
from ..rules import Rules, checked_rules
from .loops import HIDDEN, NEW_DEAL, Start, deal

MAX_GAMES = 100_000_000
_BLOCKS = MAX_SEED // MAX_GAMES

AnyGame = TypeVar("AnyGame", bound=Game)


class Deals(NamedTuple):
    seed: int
    rules: Rules
    position: Position | None  # Where each game starts, if not at a new deal.

    @classmethod
    def checked(
        cls, seed: SupportsIndex | None, rules: Rules | None, start: Position | Game | None
    ) -> Deals:
        position = start.position if isinstance(start, Game) else start
        if position is None:
            return cls(checked_seed(seed), checked_rules(rules), None)
        if not isinstance(position, Position):
            raise AlpineError(f"start must be a game or game.position, not {quoted(start)}.")
        position._require_playing()
        if rules is not None and checked_rules(rules) != position.rules:
            raise AlpineError(f"This position is played under {position.rules}: leave rules out.")
        if position._past is None:
            raise AlpineError("This position was pickled without its past. Start from its game.")
        return cls(checked_seed(seed), position.rules, position)

    @property
    def first_seed(self) -> int:
        """Each seed has a block of deals to itself. The few that are too large are hashed."""
        digest = int.from_bytes(sha256(str(self.seed).encode()).digest(), "big")
        return (self.seed if self.seed < _BLOCKS else digest % _BLOCKS) * MAX_GAMES

    @property
    def start(self) -> Start:
        if self.position is None:
            return NEW_DEAL
        moves = [move for _, move in self.position._past or ()]
        return Start(self.position._state, self.position._seen, len(moves), moves.count(REST))

    @property
    def known(self) -> list[int]:
        """A deck with the cards seen so far in places that lead to the start, and no others."""
        deck = [HIDDEN] * DECK_SIZE
        if self.position is not None:
            placed = seen = 0
            for state in *(state for state, _ in self.position._past or ()), self.position._state:
                turned = (1 << state.dealt) - 1 & ~state.fatigue
                new = zip(members(turned & ~placed), members(state.hand & ~seen), strict=True)
                for place, card in new:
                    deck[place] = card
                placed, seen = turned, seen | state.hand
        return deck

    def game(self, seed: int, kind: type[AnyGame]) -> AnyGame:
        """The game of a row's seed, at the start."""
        if self.position is None:
            return kind(seed, rules=self.rules)
        deck = [0] * DECK_SIZE
        deal(deck, seed, self.position._seen, self.known)
        game = kind(seed, rules=self.rules, deck=[BY_NUMBER[card] for card in deck])
        for _, move in self.position._past or ():
            game.play(game.position._move(move))
        return game

    def python(self, seed: int) -> str:
        """An expression for that game."""
        if self.position is not None:
            return f'AlpineGame.from_record("{self.game(seed, Game).record()}")'
        return f"AlpineGame(seed={seed}{f', rules={self.rules!r}' * bool(self.rules._changes)})"

    @property
    def description(self) -> str:
        rules = f", {self.rules!r}" * bool(self.rules._changes)
        origin = f", from turn {self.start.turns} of one game" * (self.position is not None)
        return f"seed {self.seed}{rules}{origin}"
