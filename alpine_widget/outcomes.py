"""`Preview` and `MoveResult`: what a move will do, and what it did."""

from dataclasses import dataclass
from html import escape

from .cards import Cards
from .explanations import counted, why_draws
from .routes import Move, Route
from .rules import Rules


@dataclass(frozen=True, repr=False)
class Preview:
    """What a move will do, as far as the player can know.

    draws: the cards owed for the move; for a rest, the fatigue pile. A milestone draws 0, and
        the fresh hand follows it.
    counted: the cards that the anchor's suit counts, before the cap at the route's length.
    clears: it empties the hand.
    milestone: which milestone it is, from 1; None if it is none or does not count.

    >>> from alpine_widget import Game
    >>> Game(48213).preview("2H 3H").draws
    2
    """

    move: Move
    draws: int
    counted: Cards
    clears: bool
    milestone: int | None
    wins: bool
    loses: bool
    rules: Rules

    _done = False

    @property
    def effect(self) -> str:
        """What happens to the hand: 'you will draw 2'."""
        if self.clears:
            if self.milestone is None:
                return "empties your hand, but is no milestone"
            return f"milestone {self.milestone} of {self.rules.goal}"
        if isinstance(self.move, Route):
            if self.loses:
                return f"{'owed' if self._done else 'you will owe'} {self.draws}"
            return f"{'drew' if self._done else 'you will draw'} {self.draws}"
        if self.draws == 0:
            return "the fatigue pile is empty" if self.loses else "discards the previous route"
        return f"{'took' if self._done else 'you will take'} {counted(self.draws, 'fatigue card')}"

    @property
    def reason(self) -> str:
        """Why, where there is more to say: 'two cards left are higher than the 5'."""
        if self.clears and self.milestone is None:
            return f"it is not {self.rules.milestones} than the last one"
        if self.clears:
            return "it empties your hand"
        return why_draws(self.move, len(self.counted)) if isinstance(self.move, Route) else ""

    @property
    def sequel(self) -> str:
        """What follows, as a sentence, where something does."""
        fresh_hand = f"fresh hand of {self.rules.hand_size}"
        if self.wins:
            return "You have won." if self._done else "This wins the game."
        if not self.loses:
            return f"A {fresh_hand} {'was' if self._done else 'will be'} dealt." * self.clears
        verdict = "You have lost." if self._done else "This loses the game."
        if not isinstance(self.move, Route):
            return verdict
        return f"Too few cards remain{f' for a {fresh_hand}' * self.clears}. {verdict}"

    def __repr__(self) -> str:
        reason = f", since {self.reason}" if self.reason else ""
        sequel = f". {self.sequel}" if self.sequel else ""
        return f"{self.move.label}: {self.effect}{reason}{sequel}"


@dataclass(frozen=True, repr=False)
class MoveResult(Preview):
    """What a move did: the fields of its `Preview`, and `drawn`, every card that came to hand.

    >>> from alpine_widget import Game
    >>> Game(48213).play("2H 3H").drawn
    Cards('4H 10S')
    """

    drawn: Cards

    _done = True

    def _repr_html_(self) -> str:
        drawn = f"<div>New in hand</div>{self.drawn._repr_html_()}" if self.drawn else ""
        return f"<p>{escape(repr(self))}</p>{drawn}"
