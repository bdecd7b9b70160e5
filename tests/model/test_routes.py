import itertools
import pickle
import random
import tracemalloc

import pytest
from hypothesis import given, strategies as st

from alpine_widget import (
    REST,
    AlpineError,
    AmbiguousRouteError,
    Cards,
    Game,
    InvalidRouteError,
    Route,
    Rules,
)

from ..helpers.games import HAND, SORTED_DECK, played


@pytest.mark.parametrize(
    ("cards", "kind", "written"),
    [
        ("5H 3C 4D", "ascend", "3C 4D 5H"),
        ("9S", "traverse", "9S"),
        ("9S 9H 9C", "traverse", "9H 9S 9C"),
        ("2H KH 8H", "descend", "KH 8H 2H"),
        ("4H 3H 5H", "ascend", "3H 4H 5H"),
        ("4H 5H 3H", "descend", "5H 4H 3H"),
    ],
)
def test_kind_and_written_form(cards, kind, written):
    route = Route(cards)
    assert (route.kind, str(route), route.anchor) == (kind, written, written.split()[-1])
    assert repr(route) == f"Route('{written}')"
    assert pickle.loads(pickle.dumps(route)) == Route(written) == route


def test_consecutive_suited_cards_need_an_end_card_last():
    with pytest.raises(AmbiguousRouteError, match=r"5♥ last to ascend, or 3♥ last to descend"):
        Route("3H 5H 4H")
    assert str(Route("3H 5H 4H", "descend")) == "5H 4H 3H"


@pytest.mark.parametrize(
    ("cards", "kind", "complaint"),
    [
        ("3C 5D", None, "the 4 is missing.*values differ.*suits differ"),
        ("3C 3D 4H", None, "the 3 is repeated"),
        ("KC AD", None, "do not wrap"),
        ("QC KD AH 2S", None, "do not wrap"),
        ("", None, "at least one card"),
        ("9S", "ascend", "two or more cards. Play it as a Traverse"),
        ("3C 4D", "descend", "suits differ. Play it as an Ascend"),
        ("3C 4D", "climb", "kind must be"),
    ],
)
def test_why_cards_make_no_route(cards, kind, complaint):
    with pytest.raises(InvalidRouteError, match=complaint):
        Route(cards, kind)


def test_routes_rank_by_size_then_kind_then_anchor():
    rising = ["AS", "KC", "KH 2H", "KH QH", "AC AD", "KC KD", "AC 2D", "QC KD", "9S 5S AS"]
    for low, high in itertools.combinations(map(Route, rising), 2):
        assert low < high
        assert high.beats(low)
        assert not low.beats(high)
    assert not Route("9S").beats("9C")
    assert Route("AS").beats(None)


def test_rest_is_one_object():
    assert pickle.loads(pickle.dumps(REST)) is REST


def brute_force(hand):
    """Every route as (height, cards, anchor), straight from the words of the rules."""
    for size in range(1, len(hand) + 1):
        for cards in itertools.combinations(hand, size):
            values = [card.value for card in cards]
            if size > 1 and values == list(range(values[0], values[0] + size)):
                yield (size, 3, values[-1]), frozenset(cards), cards[-1]
            if len(set(values)) == 1:
                yield from (((size, 2, values[0]), frozenset(cards), card) for card in cards)
            if size > 1 and len({card.suit for card in cards}) == 1:
                yield (size, 1, values[0]), frozenset(cards), cards[0]


@st.composite
def small_games(draw):
    """After at most one route, with cards from a narrow band so that long routes are common."""
    low = draw(st.integers(0, 28))
    cards = draw(st.permutations(SORTED_DECK[low : low + 24]))
    game = Game(0, deck=cards, rules=Rules(hand_size=draw(st.integers(4, 12))))
    routes = [route for route in game.legal_routes if len(route) < 4]
    if draw(st.booleans()):
        game.play(draw(st.sampled_from(routes)))
    return game


def described(route):
    rank = ["descend", "traverse", "ascend"].index(route.kind) + 1
    return (len(route), rank, route.anchor.value), frozenset(route), route.anchor


def legal_by_brute_force(game):
    floor = described(game.previous_route)[0] if game.previous_route else (0,)
    return {route for route in brute_force(game.hand) if route[0] > floor}


@given(small_games())
def test_legal_routes_match_brute_force(game):
    routes, expected = game.legal_routes, legal_by_brute_force(game)
    listed = list(routes)
    assert set(map(described, listed)) == expected
    assert (len(listed), len(routes), bool(routes)) == (len(expected),) * 2 + (bool(expected),)
    assert listed == sorted(listed)
    assert [routes.index(route) for route in listed] == list(range(len(listed)))
    assert routes[::-2] == listed[::-2]


@given(small_games(), st.data())
def test_extensions_match_brute_force(game, data):
    chosen = set(data.draw(st.lists(st.sampled_from(game.hand), max_size=2)))
    holding = [cards for _, cards, _ in legal_by_brute_force(game) if chosen <= cards]
    assert set(game.position.extensions(chosen)) == set().union(*holding) - chosen


def test_membership():
    routes = played(["9C 9H"], Game(0, deck=HAND)).legal_routes
    assert "3C 4D" in routes
    assert ["3C", "4D"] in routes
    for other in ["KD", "JC QD KH", "3C 9S", "nonsense", REST, None]:
        assert other not in routes
    assert routes[0] not in routes[1:]
    with pytest.raises(AlpineError, match="not among"):
        routes.index("KD")
    with pytest.raises(IndexError, match="no route 999"):
        routes[999]


def test_all_52_cards_in_hand_are_never_listed():
    game = played(["rest"] * 9)
    tracemalloc.start()
    routes = game.legal_routes
    rng = random.Random(1)
    places = [0, len(routes) - 1, *rng.sample(range(len(routes)), 30)]
    assert [routes.index(routes[place]) for place in places] == places
    assert rng.choice(routes) in routes[::-1]
    assert repr(routes).startswith("<119,337,704 legal routes: AC, AD")
    assert routes == Game.from_record(game.record()).legal_routes
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 5_000_000
    assert (len(game.hand), len(routes)) == (52, 119_337_704)
    assert routes[-1] == Route(Cards(SORTED_DECK[3::4]))
