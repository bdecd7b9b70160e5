"""The coach's plan against the one that a player's move began, in a few plain sentences."""

from __future__ import annotations

from itertools import filterfalse
from typing import NamedTuple

from ..engine.turns import spare_cards
from ..model.cards import Card, Cards
from ..model.position import Position
from ..model.previews import Preview
from ..model.routes import Route, kinds_that_fit
from ..model.rules import settings_of
from ..odds.move_odds import outlook
from ..stats.numbers import percent
from ..support.wording import counted, listed
from .judges import CoachPlan

_CLEAR_GAP = 0.1  # Between two chances of going on.


class _Course(NamedTuple):
    """A plan, up to the move that draws or ends the game."""

    moves: list[Preview]
    before_last: Position

    @classmethod
    def of(cls, plan: CoachPlan, position: Position) -> _Course:
        steps = plan.steps(position)
        return cls([preview for _, preview in steps], steps[-1][0])

    @property
    def last(self) -> Preview:
        return self.moves[-1]

    @property
    def kept(self) -> Cards:
        played = self.last.move.cards if isinstance(self.last.move, Route) else ()
        return Cards(card for card in self.before_last.hand if card not in played)

    @property
    def used(self) -> int:
        """Of the cards to spare. A milestone's fresh hand is none of those."""
        if self.last.clears:
            return 0 if self.last.milestone else self.before_last.rules.hand_size
        return self.last.draws

    @property
    def effect(self) -> str:
        last = self.last
        if last.wins:
            return "empties your hand and wins the game"
        if last.loses:
            return "needs more cards than are left to draw, and so loses"
        if last.clears:
            is_void = "" if last.milestone else f", but is no milestone, since {last.reason}"
            return f"empties your hand{is_void or ' for a milestone'}"
        return (
            f"{'draws' if isinstance(last.move, Route) else 'takes'} {counted(last.draws, 'card')}"
        )

    @property
    def names(self) -> list[str]:
        return [
            each.move.label if isinstance(each.move, Route) else "a rest" for each in self.moves
        ]

    @property
    def goes_on(self) -> float | None:
        """The chance of holding a higher route after its draw, if there is a route to beat."""
        if self.last.clears or self.last.loses:
            return None
        beats = outlook(self.before_last, self.last.move).can_beat
        return None if beats is None else float(beats)


def contrast(position: Position, best: CoachPlan, played: CoachPlan, *, is_sure: bool) -> str:
    """What the player did, what was better, and why."""
    ours, yours = _Course.of(best, position), _Course.of(played, position)
    held = f"You held {position.hand.symbols}, and chose {yours.names[0]}"
    is_dead_end = len(yours.moves) > 1 and played.chance._is_sure_loss
    if is_dead_end:
        sentences = [f"{held}. However you play the cards that it leaves, you cannot win."]
    elif later := len(yours.moves) - 1:
        lead = f"That draws nothing, but your best next move is {yours.names[-1]}"
        if later > 1:
            lead = f"At best that leads, {counted(later, 'move')} later, to {yours.names[-1]}"
        sentences = [f"{held}. {lead}, which {yours.effect}."]
    else:
        sentences = [f"{held}, which {yours.effect}."]

    better = f"{ours.moves[0].move.label} was {'' if is_sure else 'probably '}better"
    if sequel := ", then ".join(ours.names[1:]):
        sentences.append(f"{better}. Follow it with {sequel}, which {ours.effect}.")
    else:
        sentences.append(f"{better}. It {ours.effect}.")
    if best.chance._is_sure_win and not ours.last.wins:
        sentences.append("You can then win whatever comes.")
    elif position._has_outs and best.chance.basis == played.chance.basis == "exact":
        unseen = len(position.unseen)
        more, fewer = (round(plan.chance.value * unseen) for plan in (best, played))
        sentences.append(f"Then {more} of the {unseen} unseen cards win, against {fewer} for you.")
    elif not (ours.last.wins or yours.last.loses or is_dead_end):
        sentences.append(_why_it_matters(position, ours, yours))
    return " ".join(filter(None, sentences))


def _why_it_matters(position: Position, ours: _Course, yours: _Course) -> str:
    spare = spare_cards(position._state, settings_of(position.rules))
    budget = f"You could afford to draw only {counted(spare, 'more card')} in this game"
    if not spare:
        budget = "You could not afford to draw any more cards in this game"
    if position.rules.goal - len(position.milestones) > 1:
        budget += ", since each fresh hand needs cards too"
    if yours.used > spare:
        return f"{budget}."
    route = yours.last.move
    is_a_milestone = yours.last.milestone and not yours.last.wins
    if is_a_milestone and isinstance(route, Route) and _sets_a_higher_bar(route, ours.last):
        return _about_the_bar(position, route)
    good, poor = 1.0 if ours.last.milestone else ours.goes_on, yours.goes_on
    if good is not None and poor is not None and good - poor >= _CLEAR_GAP:
        odds = f"After your line, your chance of holding a higher route is {percent(poor, 0)}"
        against = "" if ours.last.milestone else f", against {percent(good, 0)} after this one"
        return f"{odds}{against}. Without one you must rest, which takes more cards. {budget}."
    if yours.used > ours.used:
        return f"{budget}, so every card drawn counts."
    return "" if ours.last.clears or yours.last.clears else _about_the_hands(ours, yours)


def _sets_a_higher_bar(milestone: Route, other: Preview) -> bool:
    if other.rules.milestones == "any":
        return False
    if not (other.milestone and isinstance(other.move, Route)):
        return True
    is_longer = len(milestone) > len(other.move)
    return is_longer if other.rules.milestones == "longer" else milestone.beats(other.move)


def _about_the_bar(position: Position, milestone: Route) -> str:
    cards = counted(len(milestone), "card")
    if position.rules.milestones == "higher":
        return f"Each milestone must beat the last, and yours of {cards} is harder to beat."
    return f"After your milestone of {cards}, the next needs {counted(len(milestone) + 1, 'card')}."


def _about_the_hands(ours: _Course, yours: _Course) -> str:
    if ours.kept == yours.kept:
        return "It keeps the same cards as your line, and the coach prefers the route left to beat."
    kept = f"You keep {ours.kept.symbols} in place of {yours.kept.symbols}"
    good, poor = (_loners(course.kept) for course in (ours, yours))
    if lonely := [card.symbol for card in poor if card not in ours.kept and len(good) < len(poor)]:
        return f"{kept}, where no other card makes a route with {listed(lonely)}."
    return f"{kept}, and the coach finds that hand easier to empty."


def _loners(hand: Cards) -> list[Card]:
    def has_a_partner(card: Card) -> bool:
        return any(kinds_that_fit(Cards([card, other])) for other in hand if other is not card)

    return list(filterfalse(has_a_partner, hand))
