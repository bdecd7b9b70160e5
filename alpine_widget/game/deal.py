"""`Deal`: everything that is settled before the first move."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple, SupportsIndex

from ..engine.cardsets import DECK_SIZE, members
from ..engine.shuffle import bring_to_front, shuffle
from ..errors import AlpineError
from ..model.cards import BY_NUMBER, Cards, CardsLike
from ..model.position import Position, as_start
from ..model.rules import Rules, checked_rules, round_name, rules_name
from ..support.checks import checked_seed, quoted
from ..support.wording import listed
from .puzzles import puzzle_number


class Deal(NamedTuple):
    seed: int
    rules: Rules
    top: Cards  # Set on top of the shuffled deck.
    start: Position | None = None  # A set-up position, in place of the opening hand.

    @classmethod
    def checked(
        cls,
        seed: SupportsIndex | None,
        rules: Rules | None,
        top: CardsLike | None,
        start: object = None,
    ) -> Deal:
        if isinstance(seed, str):
            raise AlpineError(
                f"A seed must be a whole number, not the text {quoted(seed)}. Use int() on a"
                " number, from_record() on a record, or deck= for cards."
            )
        if isinstance(seed, Position):
            raise AlpineError(
                "A seed must be a whole number. To play a position, give it as start=."
            )
        seed, cards = checked_seed(seed), Cards(() if top is None else top)
        if start is None:
            return cls(seed, checked_rules(rules), cards)
        position = as_start(start)
        require_own_rules(position, rules)
        if strangers := [card.symbol for card in cards if card not in position.unseen]:
            raise AlpineError(
                f"With start=, deck= puts the position's unseen cards in order, so leave out"
                f" {listed(strangers)}."
            )
        return cls(seed, position.rules, cards, position)

    @classmethod
    def of_deck(cls, seed: int, rules: Rules, start: Position | None, deck: Sequence[int]) -> Deal:
        """The deal that has this `deck()`."""
        if start:
            top = _in_drawing_order(deck[DECK_SIZE - start.cards_to_draw :], start.fatigue_size)
        else:
            top = [*deck[rules.set_aside :], *deck[: rules.set_aside]]
        return cls(seed, rules, Cards(BY_NUMBER[card] for card in top), start)

    @property
    def puzzle(self) -> int | None:
        return puzzle_number(self.start) if self.start else None

    @property
    def round(self) -> str | None:
        """The level, if this is a round of 'last card' or 'last two'."""
        return None if self.start else round_name(self.rules)

    @property
    def is_practice(self) -> bool:
        """A round or a puzzle. They are short and many, so they are kept apart from real games."""
        return bool(self.round or self.puzzle)

    @property
    def name(self) -> str:
        if number := self.puzzle:
            return f"puzzle {number}"
        return f"deal {self.seed}" + (
            ", set up" if self.start else ", set deck" if self.top else ""
        )

    @property
    def rules_name(self) -> str:
        return "" if self.start else rules_name(self.rules)

    def deck(self) -> tuple[int, ...]:
        """The engine's card numbers, top card first, after those that take no part."""
        shuffled = list(range(DECK_SIZE))
        shuffle(shuffled, self.seed)
        top = [card._number for card in self.top]
        if not self.start:
            deck = [*top, *(card for card in shuffled if card not in top)]
            bring_to_front(deck, self.rules.set_aside)
            return tuple(deck)
        # As a simulation from this position fills it: any cards that lie face down, then the
        # fatigue pile, and then the deck.
        start = self.start
        unseen = [card for card in shuffled if (start._unseen >> card) & 1]
        aside, piles = unseen[: start._face_down], unseen[start._face_down :]
        order = [*_in_drawing_order(piles, start.fatigue_size), *aside]
        order = [*top, *(card for card in order if card not in top)]
        deck, fatigue = order[: start.deck_size], order[start.deck_size : len(piles)]
        return (*order[len(piles) :], *members(start._seen), *reversed(fatigue), *deck)


def _in_drawing_order(unseen: Sequence[int], fatigue_size: int) -> list[int]:
    """The deck, and then the fatigue pile from its top."""
    return [*unseen[fatigue_size:], *reversed(unseen[:fatigue_size])]


def require_own_rules(start: Position, rules: Rules | None) -> None:
    if rules is not None and checked_rules(rules) != start.rules:
        raise AlpineError(
            f"This position is played under {start.rules}: leave rules out, or give them to"
            " Position.set_up."
        )
