"""`Position`: all that the player can know, and nothing else."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Literal, TypeAlias

from .cards import Cards, CardsLike
from .engine import cardsets, turns
from .engine import routes as engine
from .errors import IllegalMoveError, NoNextHandError
from .explanations import why_not_held, why_not_higher
from .legal_routes import LegalRoutes
from .outcomes import Preview
from .pictures.table import Table, table_html, table_text
from .routes import KIND_CODES, REST, Kind, Move, MoveLike, Route, read_move
from .rules import Rules

if TYPE_CHECKING:
    from .odds.draw import Draw

Status: TypeAlias = Literal["playing", "won", "lost"]

_STATUSES: dict[int, Status] = {turns.PLAYING: "playing", turns.WON: "won", turns.LOST: "lost"}
# What a move costs does not depend on which cards come, so a preview deals blanks.
_BLANK_DECK = (0,) * cardsets.DECK_SIZE


@dataclass(frozen=True, eq=False, repr=False)
class Position:
    """A moment of a game. It is immutable, and holds neither the seed nor the order of the deck.

    >>> from alpine_widget import Game
    >>> position = Game(seed=7).position
    >>> len(position.hand), len(position.unseen), position.status
    (10, 42, 'playing')
    """

    rules: Rules
    milestones: tuple[Route, ...]
    _state: turns.State
    _seen: int
    # Each earlier state and the move made in it, so that a game that starts here can be rebuilt.
    # None in a pickle that is older than this field.
    _past: tuple[tuple[turns.State, int], ...] | None = None

    @classmethod
    def _opening(cls, deck: Sequence[int], rules: Rules) -> Position:
        state = turns.opening(deck, rules._settings)
        return cls(rules, (), state, state.hand, ())

    def _after(self, move: Move, deck: Sequence[int]) -> Position:
        state = turns.advance(self._state, move._code, deck, self.rules._settings)
        milestones = self.milestones
        if state.milestones > len(milestones):
            milestones += (Route._from_code(state.last_milestone),)
        past = (*(self._past or ()), (self._state, move._code))
        return Position(self.rules, milestones, state, self._seen | state.hand, past)

    def _move(self, code: int) -> Move:
        """The move that the engine writes as this integer."""
        self._require_playing()
        return REST if code == turns.REST else Route._from_code(code, self._state.hand)

    @cached_property
    def hand(self) -> Cards:
        """The cards in hand, sorted by value and then suit."""
        return Cards._from_bits(self._state.hand)

    @cached_property
    def unseen(self) -> Cards:
        """The cards of the deck and the fatigue pile together, sorted."""
        return Cards._from_bits(cardsets.ALL_CARDS & ~self._seen)

    @cached_property
    def legal_routes(self) -> LegalRoutes:
        """The routes that may be played now, lowest first."""
        return LegalRoutes(self._state)

    @property
    def previous_route(self) -> Route | None:
        """The route to beat, if there is one."""
        previous = self._state.previous
        return None if previous == engine.NO_ROUTE else Route._from_code(previous)

    @property
    def deck_size(self) -> int:
        """The number of cards in the deck."""
        return cardsets.DECK_SIZE - self._state.dealt

    @property
    def fatigue_size(self) -> int:
        """The number of cards in the fatigue pile."""
        return self._state.fatigue.bit_count()

    @property
    def status(self) -> Status:
        """'playing', 'won' or 'lost'."""
        return _STATUSES[self._state.status]

    @property
    def can_rest(self) -> bool:
        """Whether resting is legal. It may still lose: see ``preview(REST).loses``."""
        return turns.may_rest(self._state, self.rules._settings)

    def best_milestone(self, kind: Kind) -> Route | None:
        """The milestone that the table shows in the box of this kind."""
        return max((route for route in self.milestones if route.kind == kind), default=None)

    def extensions(self, cards: CardsLike = ()) -> Cards:
        """The other cards of the hand that some legal route holds together with `cards`."""
        chosen, hand = self._held(cards)._bits, self._state.hand
        found = 0
        for card in Cards._from_bits(hand & ~chosen):
            best = engine.highest_route_with(hand, chosen | 1 << card._number)
            if turns.may_play(self._state, best):
                found |= 1 << card._number
        return Cards._from_bits(found)

    def preview(self, move: MoveLike) -> Preview:
        """What the move would do. An illegal move raises the same error as playing it."""
        move = self._legal(move)
        before = self._state
        after = turns.advance(before, move._code, _BLANK_DECK, self.rules._settings)
        counted = engine.counted_cards(before.hand, move._code) if isinstance(move, Route) else 0
        return Preview(
            move=move,
            draws=turns.cards_owed(before, move._code),
            counted=Cards._from_bits(counted),
            clears=turns.clears(before, move._code),
            milestone=after.milestones if after.milestones > before.milestones else None,
            wins=after.status == turns.WON,
            loses=after.status == turns.LOST,
            rules=self.rules,
        )

    def odds(self, move: MoveLike) -> Draw:
        """The hand after a move, as a `Draw` from the deck and the fatigue pile together."""
        from .odds.draw import Draw

        preview = self.preview(move)
        if preview.wins or preview.loses:
            raise NoNextHandError(
                f"{preview.move.label} {'wins' if preview.wins else 'loses'} the game for certain,"
                " so there is no next hand to give odds on. preview(move).wins and .loses say so"
                " beforehand."
            )
        keep = self._state.hand & ~engine.cards_of(preview.move._code)
        count = self.rules.hand_size if preview.clears else preview.draws
        return Draw._of(keep, cardsets.ALL_CARDS & ~self._seen, count)

    def _held(self, cards: CardsLike) -> Cards:
        cards = Cards(cards)
        if missing := cards._bits & ~self._state.hand:
            raise IllegalMoveError(why_not_held(Cards._from_bits(missing), self.hand))
        return cards

    def _require_playing(self) -> None:
        if self.status != "playing":
            raise IllegalMoveError(
                f"The game is over: you have {self.status}. Undo, restart or start a new game."
            )

    def _legal(self, given: MoveLike) -> Move:
        self._require_playing()
        move = read_move(given)
        if not isinstance(move, Route):
            if not self.can_rest:
                raise IllegalMoveError(
                    "There is nothing to rest from: the fatigue pile is empty and there is no"
                    " previous route to discard. Play any route."
                )
        elif not turns.may_play(self._state, move._code):
            self._held(move)
            reason = why_not_higher(move, Route._from_code(self._state.previous))
            advice = "Play a higher route, or rest." if self.legal_routes else "You must rest."
            raise IllegalMoveError(f"{reason} {advice}")
        return move

    def _identity(self) -> tuple[object, ...]:
        # Not the whole state: where in the deck the fatigue cards lay makes no difference.
        piles = self._state.hand, self._seen, self.deck_size
        return piles, self.previous_route, self.milestones, self.status, self.rules

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Position):
            return NotImplemented
        return self._identity() == other._identity()

    def __hash__(self) -> int:
        return hash(self._identity())

    def _table(self, title: str = "") -> Table:
        def numbers(route: Route | None, kind: Kind) -> list[int]:
            return [card._number for card in route] if route and route.kind == kind else []

        return Table(
            title=title,
            status=self.status,
            fatigue=self.fatigue_size,
            deck=self.deck_size,
            progress=f"milestones {len(self.milestones)} of {self.rules.goal}",
            rows=[
                (k.title(), numbers(self.previous_route, k), numbers(self.best_milestone(k), k))
                for k in KIND_CODES
            ],
            hand=[card._number for card in self.hand],
        )

    def __repr__(self) -> str:
        to_beat = f"to beat {self.previous_route}, " if self.previous_route else ""
        return (
            f"<Position: hand {self.hand or 'empty'}, {to_beat}deck {self.deck_size}, fatigue"
            f" {self.fatigue_size}, milestones {len(self.milestones)} of {self.rules.goal},"
            f" {self.status}>"
        )

    def __str__(self) -> str:
        return table_text(self._table())

    def _repr_html_(self) -> str:
        return table_html(self._table())
