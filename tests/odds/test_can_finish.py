"""`can_finish`, against a search that shares no code with the package."""

import pickle
import random
import re
from fractions import Fraction
from itertools import combinations

import pytest

from alpine_widget import (
    AlpineError,
    Cards,
    Draw,
    EventError,
    Position,
    TooManyHandsError,
    can_finish,
    count_of,
)

from ..helpers import brute_force
from ..helpers.games import SORTED_DECK


def cases(count, most):
    """Kept cards, unseen ones, and a route to beat or none. Few values make long routes likely."""
    rng = random.Random(count)
    for _ in range(count):
        low = rng.randint(1, 8)
        pool = rng.choice([SORTED_DECK, [c for c in SORTED_DECK if low <= c.value < low + 6]])
        cards, size = rng.sample(list(pool), len(pool)), rng.randint(0, most)
        route = rng.choice([None, rng.choice(Position.set_up(cards[-3:]).legal_routes)])
        yield Cards(cards[:size]), Cards(cards[size:-3]), route


def truly_finishes(cards, route):
    previous = brute_force.rank(*brute_force.plain_move(route)) if route else ()
    return brute_force.can_finish(brute_force.plain_cards(cards), previous)


def test_the_outs_and_their_working_agree_with_brute_force():
    spoiled = 0
    for keep, unseen, route in cases(80, 6):
        draw, event = Draw(keep, 1, unseen=unseen), can_finish(route)
        outs = {card for card in unseen if truly_finishes([*keep, card], route)}
        assert set(draw.outs(event)) == set(draw.outs(event & (count_of(value=1) >= 0))) == outs
        assert {card for card in unseen if event([*keep, card])} == outs
        assert draw.probability(event) == Fraction(len(outs), len(unseen))
        working = draw.working(event)
        groups = [Cards(each) for each in re.findall(r": ([^.]+)\.", working.setting)]
        assert sorted(map(str, outs)) == sorted(str(card) for group in groups for card in group)
        assert f"{len(outs)}/{len(unseen)} " in working.text
        spoiled += bool(keep) and truly_finishes(keep, route) and 0 < len(outs) < len(unseen)
    assert spoiled > 5


@pytest.mark.parametrize("count", [2, 3])
def test_a_larger_draw_agrees_with_brute_force_in_any_order_and_given_a_condition(count):
    for keep, unseen, route in cases(15, 4):
        unseen, event, red = unseen[:9], can_finish(route), count_of(suit="H") >= 0
        draws = list(combinations(unseen, count))
        truth = Fraction(sum(truly_finishes([*keep, *each], route) for each in draws), len(draws))
        draw = Draw(keep, count, unseen=unseen)
        assert draw.probability(event) == draw.probability(event, given=red) == truth
        assert Draw(keep, count, unseen=unseen, ordered=True).probability(event) == truth
        assert f"{truth * len(draws)} of them can be played out" in draw.working(event).setting


def test_the_working_of_no_draw_is_certain():
    texts = [Draw(keep, 0).working(can_finish()).text for keep in ("8H KH", "8H KD")]
    assert texts == ["P = 1", "P = 0"]


def test_a_rest_leaves_nothing_to_beat_and_the_event_survives_a_pickle():
    assert repr(can_finish("rest")) == repr(can_finish()) == "can_finish()"
    for event in can_finish(), can_finish("9S"):
        copy = pickle.loads(pickle.dumps(event))
        assert (repr(copy), copy("2C 8H")) == (repr(event), event("2C 8H"))


def test_what_it_cannot_count_is_refused_with_the_cause():
    with pytest.raises(TooManyHandsError, match=r"has 22,100; the limit is 3,000\. Use estimate"):
        Draw(count=3).probability(can_finish() | (count_of(suit="H") > 1))
    with pytest.raises(EventError, match="up to 13 cards, not 14"):
        Draw(SORTED_DECK[:13], 1).probability(can_finish())
    with pytest.raises(EventError, match="no card twice"):
        Draw(count=2, replace=True).probability(can_finish())
    with pytest.raises(EventError, match="Call can_finish first"):
        Draw(count=2).probability(can_finish)
    with pytest.raises(AlpineError, match="is no route"):
        can_finish("2C 9H")
    assert 0 < Draw(count=3).estimate(can_finish(), trials=200, seed=1).value < 1
