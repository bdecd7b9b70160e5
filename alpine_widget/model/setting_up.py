"""Reads the description of a position, and refuses one that cannot be."""

from collections.abc import Iterable
from dataclasses import replace
from itertools import combinations, islice
from typing import NamedTuple

from ..engine import turns
from ..engine.cardsets import ALL_CARDS, DECK_SIZE
from ..engine.routes import NO_ROUTE, height_of
from ..errors import AlpineError
from ..support.checks import quoted, whole_number
from ..support.wording import counted, listed
from .cards import Cards, CardsLike, bits_of, cards_from
from .routes import Route, read_route, route_from
from .rules import UNSTATED_GOAL, Rules, checked_rules, round_name, rules_as_python, settings_of

_MOST_MILESTONES = 9  # One short of the highest goal.


class SetUp(NamedTuple):
    rules: Rules
    milestones: tuple[Route, ...]
    state: turns.State
    unseen: int


def checked_set_up(
    hand: CardsLike,
    unseen: CardsLike | None,
    fatigue: object,
    previous: CardsLike | None,
    milestones: Iterable[CardsLike],
    rules: Rules | None,
) -> SetUp:
    held = Cards(hand)
    if not held:
        raise AlpineError("The hand needs at least one card, as in hand='4D 6C KS'.")
    to_beat = None if previous is None else read_route(previous)
    reached = _read_milestones(milestones)
    places = {"the hand": bits_of(held), "the previous route": bits_of(to_beat or ())}
    places |= {f"milestone {number}": bits_of(each) for number, each in enumerate(reached, 1)}
    known = sum(places.values())
    hidden = ALL_CARDS & ~known if unseen is None else bits_of(Cards(unseen))
    _require_one_place_each(places | {"the unseen cards": 0 if unseen is None else hidden})

    has_no_goal = isinstance(rules, Rules) and rules.goal is UNSTATED_GOAL
    rules = Rules(goal=len(reached) + 1) if rules is None else checked_rules(rules)
    _require_counting(reached, rules)
    count = _cards_to_draw(known, hidden, rules)
    pile = min(count, 1)
    if fatigue is not None:
        pool = (
            counted(count, "card") + " to draw"
            if rules.face_down
            else counted(count, "unseen card")
        )
        pile = whole_number(
            fatigue, f"The fatigue pile is part of the {pool}, so fatigue", 0, count
        )
    if has_no_goal:
        _require_one_meaning(rules, len(reached) + 1)
    state = turns.State(
        hand=bits_of(held),
        dealt=0,
        fatigue=0,
        previous=to_beat._code if to_beat else NO_ROUTE,
        milestones=len(reached),
        last_milestone=reached[-1]._code if reached else NO_ROUTE,
        status=turns.PLAYING,
    )
    return SetUp(rules, reached, turns.with_piles(state, pile, count - pile), hidden)


def _require_one_meaning(rules: Rules, one_more: int) -> None:
    """Rules that name no goal could mean a whole game's, or the one that a set-up has by itself."""
    if rules.goal != one_more:
        raise AlpineError(
            "These rules do not say how many milestones win. If one more wins, as it does without"
            f" rules=, write rules={rules_as_python(rules, goal=one_more)}. For the goal of a whole"
            f" game, write rules={rules_as_python(rules, goal=rules.goal)}."
        )


def _cards_to_draw(known: int, unseen: int, rules: Rules) -> int:
    """The cards set aside are some of the unseen if they lie face down, and otherwise left out."""
    size, aside = unseen.bit_count(), counted(rules.set_aside, "card")
    if not rules.face_down:
        if (left_out := DECK_SIZE - (known | unseen).bit_count()) < rules.set_aside:
            raise AlpineError(
                f"These rules set {aside} aside, but this position leaves"
                f" {counted(left_out, 'card')} out. Name fewer cards in unseen=."
            )
        return size
    count = size - rules.set_aside
    if count < 0:
        raise AlpineError(
            f"These rules set {aside} aside face down, but this position has only"
            f" {counted(size, 'unseen card')}. Name more in unseen=, or set fewer aside."
        )
    most = DECK_SIZE - rules.hand_size - rules.set_aside
    if (level := round_name(rules)) and count > most:
        fitting = replace(rules, hand_size=DECK_SIZE - size, set_aside=size - most)
        raise AlpineError(
            f"The {level} level has {counted(most, 'card')} to draw, but {size} unseen cards with"
            f" {rules.set_aside} of them set aside leave {count}. Name {rules.set_aside + most}"
            f" cards in unseen=, or give rules={rules_as_python(fitting, goal=rules.goal)}."
        )
    return count


def _read_milestones(milestones: object) -> tuple[Route, ...]:
    if isinstance(milestones, Route):
        milestones = [milestones]
    if isinstance(milestones, str):
        milestones = milestones.split("/", _MOST_MILESTONES) if milestones else []
    if not isinstance(milestones, Iterable):
        raise AlpineError(
            "milestones takes the routes that were milestones, like ['9C 9H'], not"
            f" {quoted(milestones)}. To say how many win, give rules=Rules(goal=...)."
        )
    routes = tuple(map(read_route, islice(milestones, _MOST_MILESTONES + 1)))
    if len(routes) > _MOST_MILESTONES:
        raise AlpineError(f"A game that goes on has at most {_MOST_MILESTONES} milestones.")
    return tuple(route_from(route._code) for route in routes)


def _require_one_place_each(places: dict[str, int]) -> None:
    for first, second in combinations(places, 2):
        if both := cards_from(places[first] & places[second]):
            raise AlpineError(
                f"{listed([card.symbol for card in both])} cannot be both in {first} and in"
                f" {second}: the deck has one of each card."
            )


def _require_counting(milestones: tuple[Route, ...], rules: Rules) -> None:
    if len(milestones) >= rules.goal:
        raise AlpineError(
            f"With {counted(len(milestones), 'milestone')} the game is already won, since its goal"
            f" is {rules.goal}. Give fewer milestones, or rules with a higher goal."
        )
    for count in range(1, len(milestones)):
        last, route = milestones[count - 1 : count + 1]
        state = turns.State(0, 0, 0, NO_ROUTE, count, last._code, turns.PLAYING)
        if height_of(route._code) <= turns.milestone_bar(state, settings_of(rules)):
            raise AlpineError(
                f"{route.label} would not have counted as a milestone, since it is not"
                f" {rules.milestones} than {last.label}. Give them in the order that they came."
            )
