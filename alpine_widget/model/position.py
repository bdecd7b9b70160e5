"""`Position`: all that the player can know, and nothing else."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Literal, TypeAlias

from ..engine import cardsets, turns
from ..engine import routes as engine
from ..errors import IllegalMoveError, NoNextHandError, refusal
from ..pictures.table import TableContents, table_html, table_text
from .cards import Cards, CardsLike, bits_of, cards_from
from .explanations import why_not_held, why_not_higher
from .legal_routes import LegalRoutes
from .previews import Preview
from .routes import KIND_CODES, REST, Kind, Move, MoveLike, Route, code_of, read_move, route_from
from .rules import Rules, settings_of

if TYPE_CHECKING:
    from ..odds.draw import Draw

Status: TypeAlias = Literal["playing", "won", "lost"]
"""Whether a game goes on, or how it ended."""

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

    @cached_property
    def hand(self) -> Cards:
        """The cards in hand, sorted by value and then suit."""
        return cards_from(self._state.hand)

    @cached_property
    def unseen(self) -> Cards:
        """The cards of the deck and the fatigue pile together, sorted."""
        return cards_from(unseen_bits(self))

    @cached_property
    def legal_routes(self) -> LegalRoutes:
        """The routes that may be played now, lowest first."""
        return LegalRoutes(self._state)

    @property
    def previous_route(self) -> Route | None:
        """The route to beat, if there is one."""
        previous = self._state.previous
        return None if previous == engine.NO_ROUTE else route_from(previous)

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
        return turns.may_rest(self._state, settings_of(self.rules))

    def best_milestone(self, kind: Kind) -> Route | None:
        """The milestone that the table shows in the box of this kind."""
        return max((route for route in self.milestones if route.kind == kind), default=None)

    def extensions(self, cards: CardsLike = ()) -> Cards:
        """The other cards of the hand that some legal route holds together with `cards`."""
        chosen, hand = bits_of(held_cards(self, cards)), self._state.hand
        found = 0
        for card in cardsets.members(hand & ~chosen):
            if turns.may_play(self._state, engine.highest_route_with(hand, chosen | (1 << card))):
                found |= 1 << card
        return cards_from(found)

    def preview(self, move: MoveLike) -> Preview:
        """What the move would do. An illegal move raises the same error as playing it."""
        move = legal_move(self, move)
        before, code = self._state, code_of(move)
        after = turns.advance(before, code, _BLANK_DECK, settings_of(self.rules))
        counted = engine.counted_cards(before.hand, code) if isinstance(move, Route) else 0
        return Preview(
            move=move,
            draws=turns.cards_owed(before, code),
            counted=cards_from(counted),
            clears=turns.clears(before, code),
            milestone=after.milestones if after.milestones > before.milestones else None,
            wins=after.status == turns.WON,
            loses=after.status == turns.LOST,
            rules=self.rules,
        )

    def odds(self, move: MoveLike) -> Draw:
        """The hand after a move, as a `Draw` from the deck and the fatigue pile together."""
        from ..odds.draw import draw_from

        preview = self.preview(move)
        if preview.wins or preview.loses:
            raise NoNextHandError(
                f"{preview.move.label} {'wins' if preview.wins else 'loses'} the game for certain,"
                " so there is no next hand to give odds on. preview(move).wins and .loses say so"
                " beforehand."
            )
        keep = self._state.hand & ~engine.cards_of(code_of(preview.move))
        count = self.rules.hand_size if preview.clears else preview.draws
        return draw_from(keep, unseen_bits(self), count)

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

    def __repr__(self) -> str:
        to_beat = f"to beat {self.previous_route}, " if self.previous_route else ""
        return (
            f"<Position: hand {self.hand or 'empty'}, {to_beat}deck {self.deck_size}, fatigue"
            f" {self.fatigue_size}, milestones {len(self.milestones)} of {self.rules.goal},"
            f" {self.status}>"
        )

    def __str__(self) -> str:
        return table_text(table_contents(self))

    def _repr_html_(self) -> str:
        return table_html(table_contents(self))


def require_playing(position: Position) -> None:
    if position.status != "playing":
        advice = f"you have {position.status}. Undo, restart or start a new game."
        raise refusal(IllegalMoveError, "The game is over", advice, ": ")


def held_cards(position: Position, cards: CardsLike) -> Cards:
    """The cards, if all of them are in the hand."""
    cards = Cards(cards)
    if missing := bits_of(cards) & ~position._state.hand:
        raise IllegalMoveError(why_not_held(cards_from(missing), position.hand))
    return cards


def legal_move(position: Position, given: MoveLike) -> Move:
    """The move, if the rules allow it here."""
    require_playing(position)
    move = read_move(given)
    if not isinstance(move, Route):
        if not position.can_rest:
            raise refusal(
                IllegalMoveError,
                "There is nothing to rest from",
                "the fatigue pile is empty and there is no previous route to discard. Play any"
                " route.",
                ": ",
            )
    elif not turns.may_play(position._state, code_of(move)):
        held_cards(position, move)
        previous = route_from(position._state.previous)
        advice = "Play a higher route, or rest." if position.legal_routes else "You must rest."
        headline = f"{move.label} does not beat {previous.label}"
        raise refusal(
            IllegalMoveError, headline, f"{why_not_higher(move, previous)}. {advice}", ": "
        )
    return move


def table_contents(position: Position, title: str = "") -> TableContents:
    def in_box(route: Route | None, kind: Kind) -> list[str]:
        return [str(card) for card in route] if route and route.kind == kind else []

    to_beat = position.previous_route
    return TableContents(
        title=title,
        status=position.status,
        fatigue=position.fatigue_size,
        deck=position.deck_size,
        progress=f"milestones {len(position.milestones)} of {position.rules.goal}",
        rows=[
            (kind.title(), in_box(to_beat, kind), in_box(position.best_milestone(kind), kind))
            for kind in KIND_CODES
        ],
        hand=[str(card) for card in position.hand],
    )


# The position's part of the bridge to the engine


def state_of(position: Position) -> turns.State:
    return position._state


def unseen_bits(position: Position) -> int:
    return cardsets.ALL_CARDS & ~position._seen


def past_of(position: Position) -> tuple[tuple[turns.State, int], ...] | None:
    """Each earlier state with its move. None if the position comes from a pickle without them."""
    return position._past


def move_from(position: Position, code: int) -> Move:
    """A move of this position. A route knows what it draws there."""
    return REST if code == turns.REST else route_from(code, position._state.hand)


def opening_position(deck: Sequence[int], rules: Rules) -> Position:
    state = turns.opening(deck, settings_of(rules))
    return Position(rules, (), state, state.hand, ())


def position_after(position: Position, move: Move, deck: Sequence[int]) -> Position:
    """The move must be legal."""
    before, code, milestones = position._state, code_of(move), position.milestones
    state = turns.advance(before, code, deck, settings_of(position.rules))
    if state.milestones > len(milestones):
        milestones += (route_from(state.last_milestone),)
    past = (*(position._past or ()), (before, code))
    return Position(position.rules, milestones, state, position._seen | state.hand, past)
