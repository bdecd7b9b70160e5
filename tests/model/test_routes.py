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
    Position,
    Route,
    Rules,
)

from ..helpers.brute_force import owed, plain_cards, plain_move, rank, routes as routes_of
from ..helpers.games import HAND, SORTED_DECK, played, random_moves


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


def legal_by_brute_force(position):
    """In the order of `legal_routes`: by height, then anchor, then cards from the highest down."""
    previous = position.previous_route
    floor = rank(*plain_move(previous)) if previous else ()
    legal = [route for route in routes_of(plain_cards(position.hand)) if rank(*route) > floor]
    return sorted(legal, key=lambda r: (rank(*r), r[2], sorted(r[0], reverse=True)))


def assert_routes_match_brute_force(position):
    routes, expected = position.legal_routes, legal_by_brute_force(position)
    listed, hand = list(routes), plain_cards(position.hand)
    assert list(map(plain_move, listed)) == expected
    assert (len(routes), bool(routes)) == (len(expected), bool(expected))
    effects = [(owed(hand - c, c, at) if c != hand else 0, c == hand) for c, _, at in expected]
    for each in listed, routes[:], pickle.loads(pickle.dumps(routes)):
        assert [(route.draws, route.clears) for route in each] == effects
    assert listed == sorted(listed)
    assert [routes.index(route) for route in listed] == list(range(len(listed)))
    assert routes[::-2] == listed[::-2]


@given(small_games())
def test_legal_routes_match_brute_force(game):
    assert_routes_match_brute_force(game.position)


def test_the_routes_of_real_games_match_brute_force():
    for seed in range(6):
        game = Game(seed)
        for _ in random_moves(game, random.Random(seed)):
            if game.status == "playing" and len(game.hand) <= 12:
                assert_routes_match_brute_force(game.position)


@pytest.mark.parametrize("held", range(1, 8))
def test_routes_of_every_length_follow_routes_of_every_length(held):
    """Routes of up to four cards, of five and of more are each found in a way of their own."""
    hands = ["2H 3H 4H 5H 6H 7H 8H", "KS QD JS 10H 9S 8D 7S", "9D 9S 9H 3D 5D 7D KD"]
    clubs = SORTED_DECK[0:28:4]
    previous = [None, *(order(clubs[:size]) for size in range(1, 8) for order in (list, reversed))]
    for cards in previous:
        route = cards and Route(cards)
        for hand in hands:
            assert_routes_match_brute_force(Position.set_up(Cards(hand)[:held], previous=route))


def test_a_loop_over_a_large_hand_gives_the_routes_that_are_counted():
    for held in 26, 27:  # The short routes are looked up for the first, and made for the second.
        routes = Position.set_up(random.Random(held).sample(SORTED_DECK, held)).legal_routes
        looped = [(route, route.draws, route.clears) for route in routes]
        assert len(looped) == len(routes)
        assert looped[::37] == [(route, route.draws, route.clears) for route in routes[::37]]


def test_a_route_keeps_its_own_draw_when_another_hand_holds_it_too():
    routes = [Position.set_up(hand).legal_routes[0] for hand in ("2H", "2H 2S", "2H KS")]
    assert routes == [Route("2H")] * 3
    assert [(r.draws, r.clears) for r in routes] == [(0, True), (0, False), (1, False)]
    with pytest.raises(AttributeError):
        routes[1].draws = 1


@given(small_games(), st.data())
def test_extensions_match_brute_force(game, data):
    chosen = set(data.draw(st.lists(st.sampled_from(game.hand), max_size=2)))
    plain = plain_cards(chosen)
    holding = [cards for cards, _, _ in legal_by_brute_force(game.position) if plain <= cards]
    assert plain_cards(game.position.extensions(chosen)) == set().union(*holding) - plain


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
    assert next(iter(routes)) == Route("AC")
    assert rng.choice(routes) in routes[::-1]
    assert repr(routes).startswith("<119,337,704 legal routes: AC, AD")
    assert routes == Game.from_record(game.record()).legal_routes
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 5_000_000
    assert (len(game.hand), len(routes)) == (52, 119_337_704)
    assert routes[-1] == Route(Cards(SORTED_DECK[3::4]))
