"""`Timeline`: a deal, the moves made on it, and the turn that the game stands at."""

from __future__ import annotations

from collections.abc import Iterable
from typing import NamedTuple

from ..errors import refusal
from ..forecasts.forecast import Forecast
from ..model.cards import cards_from
from ..model.position import Position, Status, opening_position
from ..model.previews import MoveResult
from ..model.routes import Move, MoveLike
from ..model.rules import Rules
from ..support.checks import whole_number
from .deal import Deal
from .help import Aid, Help

MAX_SHELVED = MAX_SCRIPTED_LINES = 20

Line = tuple[Move, ...]


class Ending(NamedTuple):
    status: Status
    unaided: bool  # The player made the last move, and the game was unaided until then.


class Timeline(NamedTuple):
    """Immutable, so a change is one assignment: it happens whole or not at all."""

    deal: Deal
    deck: tuple[int, ...]
    positions: tuple[Position, ...]
    results: tuple[MoveResult, ...] = ()  # Those from `turn` on can be redone.
    turn: int = 0
    shelved: tuple[Timeline, ...] = ()  # The games that new ones replaced, latest last.
    # Going back leaves these two as they are.
    forecasts: tuple[Forecast, ...] = ()
    help: Help = Help()
    # Only a game on a table keeps these three.
    other_lines: tuple[Line, ...] = ()
    clicked_lines: tuple[
        Line, ...
    ] = ()  # Each begins this line or another, which is never dropped.
    first_ending: Ending | None = None

    @classmethod
    def start(cls, deal: Deal) -> Timeline:
        deck = deal.deck()
        return cls(deal, deck, (deal.start or opening_position(deck, deal.rules),))

    @property
    def position(self) -> Position:
        return self.positions[self.turn]

    @property
    def history(self) -> Line:
        return tuple(result.move for result in self.results[: self.turn])

    @property
    def line(self) -> Line:
        """The history, and then the moves that can be redone."""
        return tuple(result.move for result in self.results)

    @property
    def shuffle(self) -> tuple[int, ...]:
        """The order of the cards before any was set aside."""
        aside = 0 if self.deal.start else self.deal.rules.set_aside
        return self.deck[aside:] + self.deck[:aside]

    @property
    def usual_rules(self) -> Rules:
        """For the next deal. A set-up position's rules, such as its goal of 1, stay with it."""
        if not self.deal.start:
            return self.deal.rules
        earlier = (game.deal for game in reversed(self.shelved))
        return next((deal.rules for deal in earlier if not (deal.start or deal.round)), Rules())

    @property
    def result(self) -> Status:
        """The status, except that a game is lost as soon as it plainly cannot be won."""
        return "lost" if self.position._why_lost else self.position.status

    @property
    def is_untouched(self) -> bool:
        return not (self.results or self.forecasts or self.other_lines)

    @property
    def last_result(self) -> MoveResult | None:
        return self.results[self.turn - 1] if self.turn else None

    def played(self, move: MoveLike) -> Timeline:
        before = self.position
        preview = before.preview(move)
        after = before._played(preview.move, self.deck)
        drawn = cards_from(after._state.hand & ~before._state.hand)
        return self._replace(
            help=self.help.after_a_move() if self.result == "playing" else self.help,
            positions=(*self.positions[: self.turn + 1], after),
            results=(*self.results[: self.turn], MoveResult(**vars(preview), drawn=drawn)),
        )._moved_to(self.turn + 1)

    def lined_up(self, moves: Iterable[MoveLike]) -> Timeline:
        """At the same turn, with these as the moves to redo. It shows as much as undo does."""
        ahead = self
        for move in moves:
            ahead = ahead.played(move)
        return ahead.at(self.turn)._replace(forecasts=self.forecasts)

    def at(self, turn: object) -> Timeline:
        return self._moved_to(whole_number(turn, "The turn", 0, len(self.results)))

    def _moved_to(self, turn: int) -> Timeline:
        moved = self._replace(turn=turn)
        if turn < self.turn:
            return moved.having_used("undo")
        return moved._replace(forecasts=tuple(moved._settled(f, self.turn) for f in self.forecasts))

    def _settled(self, forecast: Forecast, since: int) -> Forecast:
        """With its outcome, if its move is one of those made from turn `since` on."""
        if forecast.happened is None and since <= forecast.turn and self.follows(forecast):
            return forecast._settled(self.positions[forecast.turn + 1].hand)
        return forecast

    def follows(self, forecast: Forecast) -> bool:
        """Whether the moves that led here include the one that a forecast is about."""
        turn = forecast.turn
        return turn < self.turn and forecast._is_about(self.history[:turn], self.results[turn])

    def having_used(self, *aids: Aid) -> Timeline:
        help = self.help.plus(*aids)
        return self if help is self.help else self._replace(help=help)

    def undone(self) -> Timeline:
        if self.turn == 0:
            hint = " To take back the new game, call previous_game()." if self.shelved else ""
            raise refusal("There is nothing to undo", f"this is the start of the game.{hint}")
        return self.at(self.turn - 1)

    def redone(self) -> Timeline:
        if self.turn == len(self.results):
            raise refusal("There is nothing to redo", "only a move that was undone can be.")
        return self.at(self.turn + 1)

    def redealt(self, deal: Deal) -> Timeline:
        return Timeline.start(deal).in_front_of((*self.shelved, self))

    def in_front_of(self, games: Iterable[Timeline]) -> Timeline:
        """With these as the games that `unshelved` goes back through."""
        shelved = [game._replace(shelved=()) for game in games]
        knowing = self._knowing(*shelved)
        while len(shelved) > MAX_SHELVED:  # Rounds and puzzles make way first.
            del shelved[
                next((n for n, game in enumerate(shelved[:-1]) if game.deal.is_practice), 0)
            ]
        return knowing._replace(shelved=tuple(shelved))

    def at_full_game(self) -> Timeline:
        """The latest on the shelf that is no round or puzzle, or else a new standard game."""
        for game in reversed(self.shelved):
            if not game.deal.is_practice:
                return game.in_front_of(each for each in (*self.shelved, self) if each is not game)
        return self.redealt(Deal.checked(None, None, None))

    def _knowing(self, *others: Timeline) -> Timeline:
        """Another game with the same deck shows as much as undo does, and its aids carry over."""
        help = self.help
        for other in others:
            if other.shuffle == self.shuffle:
                help = help.plus(*other.help)
                if other.results:
                    help = help.plus("undo")
                if other.forecasts:
                    help = help.plus("odds")
        return self._replace(help=help)

    def unshelved(self) -> Timeline:
        if not self.shelved:
            raise refusal("There is no previous game", "only new_game() leaves one behind.")
        return self.shelved[-1]._replace(shelved=self.shelved[:-1])._knowing(self)

    # What a game on a table remembers beyond its record

    def remembering(self, old: Timeline, *, clicked: bool) -> Timeline:
        """With what the change from `old` would have forgotten: replaced moves, and an ending."""
        new, has_new_moves = self, self.deal is old.deal and self.results is not old.results
        if has_new_moves and clicked:
            line = new.line
            others = (each for each in new.clicked_lines if not begins_with(line, each))
            new = new._replace(clicked_lines=(*others, line))
        if has_new_moves and (old.turn < len(old.results) or old.other_lines):
            new = new.with_other_line(old.line)
        if not new.first_ending and new.result != "playing":
            unaided = has_new_moves and new.help.is_unaided
            new = new._replace(first_ending=Ending(new.result, unaided))
        return new

    def with_other_line(self, line: Line) -> Timeline:
        """It goes last. A line that is only the beginning of another is not kept."""
        current = self.line
        if any(begins_with(each, line) for each in (current, *self.other_lines)):
            kept = list(self.other_lines)
        else:
            kept = [each for each in self.other_lines if not begins_with(line, each)] + [line]
        kept = [each for each in kept if not begins_with(current, each)]
        scripted = self._without_clicks_of_their_own(kept) if len(kept) > MAX_SCRIPTED_LINES else []
        if len(scripted) > MAX_SCRIPTED_LINES:
            earlier = scripted[:-1]
            kept.remove(min(earlier, key=lambda each: len(each) - moves_in_common(each, current)))
        return self._replace(other_lines=tuple(kept))

    def _without_clicks_of_their_own(self, others: list[Line]) -> list[Line]:
        lines, needed = [self.line, *others], set[Line]()
        for clicked in self.clicked_lines:
            holders = [line for line in lines if begins_with(line, clicked)]
            needed.update(holders if len(holders) == 1 else ())
        return [line for line in others if line not in needed]

    def on_other_line(self, line: Line) -> Timeline:
        """Back where `line` leaves the history, with the rest of it as the moves to redo."""
        fork = moves_in_common(line, self.history)
        return self.at(fork).lined_up(line[fork:])


def begins_with(line: Line, start: Line) -> bool:
    return line[: len(start)] == start


def moves_in_common(first: Line, second: Line) -> int:
    differences = (n for n, (a, b) in enumerate(zip(first, second, strict=False)) if a != b)
    return next(differences, min(len(first), len(second)))
