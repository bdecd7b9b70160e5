"""`Preview` and `MoveResult`: what a move will do, and what it did."""

from dataclasses import dataclass
from html import escape

from ..support.wording import counted
from .cards import Cards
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
        return _why_draws(self.move, len(self.counted)) if isinstance(self.move, Route) else ""

    @property
    def sequel(self) -> str:
        """What follows, as a sentence, where something does."""
        if self.wins:
            return "You have won." if self._done else "This wins the game."
        if self.loses:
            verdict = "You have lost." if self._done else "This loses the game."
            return f"{self._shortage} {verdict}".lstrip()
        if self.clears:
            return f"A {self._fresh_hand} {'was' if self._done else 'will be'} dealt."
        return ""

    @property
    def _summary(self) -> str:
        reason = f", since {self.reason}" if self.reason else ""
        return f"{self.move.label}: {self.effect}{reason}"

    @property
    def _shortage(self) -> str:
        """Why a route loses, if it does."""
        if not (self.loses and isinstance(self.move, Route)):
            return ""
        purpose = f" for a {self._fresh_hand}" if self.clears else ""
        return f"Too few cards remain{purpose}."

    @property
    def _fresh_hand(self) -> str:
        return f"fresh hand of {self.rules.hand_size}"

    def __repr__(self) -> str:
        return f"{self._summary}. {self.sequel}" if self.sequel else self._summary


@dataclass(frozen=True, repr=False)
class MoveResult(Preview):
    """What a move did: the fields of its `Preview`, and `drawn`, every card that came to hand.

    >>> from alpine_widget import Game
    >>> Game(48213).play("2H 3H").drawn
    Cards('4H 10S')
    """

    drawn: Cards

    _done = True

    @property
    def _account(self) -> str:
        """What it did, in whole sentences that leave out whether the game is won or lost."""
        sequel = self._shortage if self.wins or self.loses else self.sequel
        return f"{self._summary}. {sequel}".rstrip()

    def _repr_html_(self) -> str:
        drawn = f"<div>New in hand</div>{self.drawn._repr_html_()}" if self.drawn else ""
        return f"<p>{escape(repr(self))}</p>{drawn}"


def _why_draws(route: Route, count: int) -> str:
    """The reason for a draw, where the anchor's suit counted `count`."""
    verb = "is" if count == 1 else "are"
    reason = {
        "C": f"{counted(count, 'card')} left {verb} lower than the {route._rank}",
        "D": f"{counted(count, 'diamond')} {verb} left in hand",
        "H": f"{counted(count, 'card')} left {verb} higher than the {route._rank}",
        "S": f"the route has {counted(count, 'suit')} besides spades",
    }[route.anchor.suit]
    if count > len(route):
        reason += f", but a route of {counted(len(route), 'card')} draws at most {len(route)}"
    return reason
