"""The coach's plan against the one that a player's move began, in a few plain sentences."""

from __future__ import annotations

from typing import NamedTuple

from ..engine.turns import spare_cards
from ..model.cards import Cards
from ..model.position import Position
from ..model.previews import Preview
from ..model.routes import Route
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
    def sequel(self) -> str:
        names = [
            each.move.label if isinstance(each.move, Route) else "a rest" for each in self.moves
        ]
        return ", then ".join(names[1:])


def contrast(position: Position, best: CoachPlan, played: CoachPlan) -> str:
    """'It' is the coach's move."""
    ours, yours = _Course.of(best, position), _Course.of(played, position)
    move = yours.moves[0].move
    name = f"Your {move.label}" if isinstance(move, Route) else "Your rest"
    better, worse = f"It {ours.effect}.", f"{name} {yours.effect}."
    if ours.sequel:
        better = f"It draws nothing, and you can follow it with {ours.sequel}, which {ours.effect}."
    if best.chance._is_sure_win and not ours.last.wins:
        better += " You can then win whatever comes."
    if yours.sequel and played.chance._is_sure_loss:
        left = position.after(move).hand.symbols
        return f"{better} {name} leaves you with {left}, and no way to win."
    if yours.sequel:
        worse = f"After your {move.label}, the best was {yours.sequel}, which {yours.effect}."
    is_plain = ours.last.wins or yours.last.loses
    return f"{better} {worse} {'' if is_plain else _why_it_matters(position, ours, yours)}".strip()


def _why_it_matters(position: Position, ours: _Course, yours: _Course) -> str:
    spare = spare_cards(position._state, settings_of(position.rules))
    budget = f"You could afford to draw only {counted(spare, 'more card')} in this game"
    if not spare:
        budget = "You could not afford to draw any more cards in this game"
    if position.rules.goal - len(position.milestones) > 1:
        budget += ", since each fresh hand needs cards too"
    if yours.used > spare:
        return f"{budget}."
    if position.rules.milestones != "any" and yours.last.milestone and not yours.last.wins:
        route = yours.last.move
        if isinstance(route, Route) and _is_lower(ours.last, route):
            return _about_the_bar(position, route)
    if yours.used > ours.used:
        return f"{budget}, so every card drawn counts."
    return _about_the_hands(ours, yours)


def _is_lower(last: Preview, milestone: Route) -> bool:
    return not last.milestone or (isinstance(last.move, Route) and milestone.beats(last.move))


def _about_the_bar(position: Position, milestone: Route) -> str:
    if position.rules.milestones == "higher":
        return "Each milestone must beat the last, and that one is hard to beat."
    size = len(milestone)
    return f"After a milestone of {counted(size, 'card')}, the next needs {size + 1} or more."


def _about_the_hands(ours: _Course, yours: _Course) -> str:
    if ours.last.clears or yours.last.clears:
        return ""
    good, poor = (outlook(each.before_last, each.last.move).can_beat for each in (ours, yours))
    if good is not None and poor is not None and good - poor >= _CLEAR_GAP:
        return (
            f"You then hold a higher route, and need not rest, {percent(good, 0)} of the time with"
            f" the better move, and {percent(poor, 0)} with yours."
        )
    only_ours = [card.symbol for card in ours.kept if card not in yours.kept]
    only_yours = [card.symbol for card in yours.kept if card not in ours.kept]
    if not (only_ours or only_yours):
        return "The better move leaves a lower route to beat."
    gains = [f"keeps {listed(only_ours)}"] if only_ours else []
    gains += [f"gets rid of {listed(only_yours)}"] if only_yours else []
    return f"The better move {' and '.join(gains)}. That hand is easier to empty."
