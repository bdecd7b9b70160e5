"""Exact odds against brute force, icepool, SciPy and published figures."""

import operator
import random
from collections import Counter
from fractions import Fraction
from functools import reduce
from itertools import permutations
from math import comb

import pytest
from scipy import stats

from alpine_widget import (
    REST,
    AlpineError,
    Draw,
    Game,
    NoNextHandError,
    Route,
    Rules,
    TooManyHandsError,
    can_beat,
    count_of,
    largest_set,
    longest_route,
    longest_run,
    longest_suit,
    opening_hand,
)
from alpine_widget.odds.counting import sweep

from ..helpers import by_hand
from ..helpers.games import ODDS_HAND, SORTED_DECK, WINNING_MOVES, played, random_moves

STATISTICS = [longest_run, longest_suit, largest_set, longest_route]


def test_the_opening_hands_figures():
    draw = opening_hand()
    assert draw.probability(longest_run >= 5) == Fraction(83668008, 359546005)
    assert draw.probability(longest_suit >= 5) == Fraction(12535969, 55314770)
    assert f"{draw.distribution(longest_route).mean:.4f}" == "4.4437"
    assert opening_hand(Rules(hand_size=7)) == Draw(count=7)


def test_the_figures_after_a_route():
    draw = Game(deck=ODDS_HAND).odds("AS 2D 3H")
    assert draw == Draw(keep="3C 4D 6H 7H 9S QH QC", count=3, seen="AS 2D 3H")
    assert draw.probability(count_of(value=5) >= 1) == Fraction(761, 2870)
    assert draw.probability(lambda hand: any(c.value == 5 for c in hand)) == Fraction(761, 2870)
    assert draw.probability(longest_run >= 5) == Fraction(909, 2870)
    assert draw.probability(can_beat("AS 2D 3H")) == Fraction(10117, 11480)


def test_the_well_known_counts_of_poker_and_bridge():
    poker, pairs = Draw(count=5), sum(count_of(value=value) == 2 for value in range(1, 14))
    assert poker.probability(largest_set == 4).favourable == 624
    assert poker.probability(longest_suit == 5).favourable == 5148
    assert poker.probability((largest_set == 3) & (pairs == 1)).favourable == 3744
    assert poker.probability(pairs == 2).favourable == 123552
    shapes = Draw(count=13).distribution(*(count_of(suit=suit) for suit in "CDHS"))
    assert shapes[4, 4, 3, 2].favourable == comb(13, 4) ** 2 * comb(13, 3) * comb(13, 2)


def small_draw(rng):
    """Few enough hands to list, at any draw size, with cards close enough to make routes."""
    cards = list(SORTED_DECK[rng.choice([0, 0, 12, 24]) :])
    rng.shuffle(cards)
    unseen, keep = cards[:12], cards[12 : 12 + rng.choice([0, 2, 5, 9])]
    seen = set(SORTED_DECK) - {*unseen, *keep}
    return Draw(keep, rng.randrange(13), seen)


def any_route(rng):
    routes = Game(rng.randrange(10**6), rules=Rules(hand_size=16)).legal_routes
    return routes[int(len(routes) * rng.random() ** 2)]


@pytest.mark.parametrize("seed", range(60))
@pytest.mark.slow
def test_everything_at_once_agrees_with_brute_force(seed):
    rng = random.Random(seed)
    draw, routes = small_draw(rng), [any_route(rng), any_route(rng)]
    listed, suit, value = rng.sample(SORTED_DECK, 20), rng.choice("CDHS"), rng.randint(1, 13)
    pairs = [
        (longest_run, by_hand.run),
        (longest_suit, by_hand.suit),
        (largest_set, by_hand.same_value),
        (longest_route, by_hand.route),
        (can_beat(routes[0]), lambda hand: by_hand.beats(hand, routes[0])),
        (can_beat(routes[1]), lambda hand: by_hand.beats(hand, routes[1])),
        (count_of(listed), lambda hand: len(set(hand) & set(listed))),
        (count_of(suit=suit), lambda hand: sum(card.suit == suit for card in hand)),
        (count_of(value=value), lambda hand: sum(card.value == value for card in hand)),
    ]
    hands = by_hand.hands(draw)
    rows = [tuple(slow(hand) for _, slow in pairs) for hand in hands]

    def counts(*statistics):
        return {x: p.favourable for x, p in draw.distribution(*statistics).items()}

    assert counts(*(fast for fast, _ in pairs)) == Counter(rows)
    for place, (fast, _) in enumerate(pairs):
        assert counts(fast) == Counter(row[place] for row in rows)
        assert [fast(hand) for hand in hands[:30]] == [row[place] for row in rows[:30]]

    def question(depth):
        """A random event, and its truth for each hand."""
        if depth == 0:
            a, b = rng.choice([0, 1, 2, 3, 6, 7, 8]), rng.randrange(9)
            compare = rng.choice([operator.lt, operator.le, operator.eq, operator.ne, operator.ge])
            if rng.random() < 0.3:
                event = compare(pairs[a][0] - 1, 2 * pairs[b][0])
                return event, [compare(row[a] - 1, 2 * row[b]) for row in rows]
            number = rng.choice(rows)[a] + rng.choice([0, 0, 0.5])
            return compare(pairs[a][0], number), [compare(row[a], number) for row in rows]
        (left, lefts), (right, rights) = question(depth - 1), question(rng.randrange(depth))
        join = rng.choice([operator.and_, operator.or_])
        if rng.random() < 0.3:
            left, lefts = ~left, [not each for each in lefts]
        return join(left, right), list(map(join, lefts, rights))

    for depth in 0, 0, 1, 2, 3:
        (event, truths), (condition, met) = question(depth), question(1)
        assert draw.probability(event) == Fraction(sum(truths), len(hands)), event
        assert draw.probability(lambda hand, event=event: event(hand)).favourable == sum(truths)
        if any(met):
            both = sum(map(operator.and_, truths, met))
            assert draw.probability(event, given=condition) == Fraction(both, sum(met))


def late_game(rng):
    """Six cards or fewer are unseen, and some lie in each pile."""
    while True:
        game = Game(rng.randrange(10**6))
        for _ in random_moves(game, rng):
            if game.deck_size and game.deck_size + game.fatigue_size <= 6:
                return game


@pytest.mark.parametrize("seed", range(8))
def test_a_moves_odds_agree_with_playing_it_on_every_deck(seed):
    rng = random.Random(seed)
    game = late_game(rng)
    position, deck = game.position, game._timeline.deck
    hidden = [place for place, card in enumerate(deck) if (position._unseen >> card) & 1]
    routes = position.legal_routes
    moves = [REST, *(routes[int(len(routes) * rng.random() ** 6)] for _ in range(6) if routes)]
    moves = [move for move in moves if not position.preview(move).loses]
    assert moves
    for move in moves:
        outcomes = Counter()
        for order in permutations(hidden):
            other = list(deck)
            for place, source in zip(hidden, order, strict=True):
                other[place] = deck[source]
            outcomes[position._played(move, other).hand] += 1
        exact = game.odds(move).distribution(lambda hand: hand)
        assert exact == {hand: Fraction(n, outcomes.total()) for hand, n in outcomes.items()}


def test_odds_do_not_depend_on_hidden_cards():
    one, other = Game(1, deck=ODDS_HAND), Game(2, deck=ODDS_HAND)
    assert one.odds(REST) == other.odds(REST) == Draw(ODDS_HAND, 1)
    assert list(one.odds_table()) == list(other.odds_table())


@pytest.mark.slow
def test_a_fresh_hand_is_drawn_from_the_unseen(peers):
    game = played(WINNING_MOVES[:8])
    draw = game.odds(WINNING_MOVES[8])
    assert (draw.keep, draw.count, draw.unseen) == ((), 10, game.position.unseen)
    assert draw.distribution(longest_route) == peers.longest_route(draw)


def test_a_move_that_ends_the_game_says_so():
    with pytest.raises(NoNextHandError, match="wins the game"):
        played(WINNING_MOVES[:-1]).odds(WINNING_MOVES[-1])
    with pytest.raises(NoNextHandError, match="Rest loses the game"):
        played([REST] * 9).odds(REST)
    with pytest.raises(AlpineError, match="game is over"):
        played(WINNING_MOVES).odds_table()


@pytest.mark.parametrize("count", [1, 10, 17, 26, 27, 40, 52])
def test_icepool_agrees_at_every_size(count, peers):
    draw = Draw(count=count)
    assert draw.distribution(longest_run) == peers.longest_run(count)
    assert draw.distribution(longest_suit) == peers.longest_suit(count)
    assert draw.distribution(largest_set) == peers.largest_set(count)


def test_icepool_agrees_with_cards_kept_and_seen(peers):
    draw = Draw(keep="3C 4D 9S", count=6, seen="AS 2D 3H KC KD")
    assert draw.distribution(longest_route) == peers.longest_route(draw)


@pytest.mark.slow
def test_a_large_joint_distribution_has_the_right_margins(peers):
    joint = Draw(count=20).distribution(*STATISTICS)
    assert all(route == max(others) for *others, route in joint)
    expected = [peers.longest_run(20), peers.longest_suit(20), peers.largest_set(20)]
    assert [joint.margin(which) for which in range(3)] == expected


@pytest.mark.filterwarnings("ignore:divide by zero")  # SciPy, on a draw with one outcome.
@pytest.mark.parametrize("count", [0, 3, 10, 30, 47])
def test_counts_follow_scipys_hypergeometric_law(count):
    draw = Draw(keep="AH 2H 5C", count=count, seen="3H 5D")
    for statistic, kept, good in [
        (count_of(suit="hearts"), 2, 10),
        (count_of(value="5"), 1, 2),
        (count_of("AH 3H 9S KD QD"), 1, 3),
    ]:
        law, ours = stats.hypergeom(47, good, count, loc=kept), draw.distribution(statistic)
        assert [float(ours[k]) for k in range(14)] == pytest.approx(law.pmf(range(14)))
        assert float(ours.cdf(kept + 1)) == pytest.approx(law.cdf(kept + 1))
        assert (ours.mean, ours.variance, ours.std) == pytest.approx(
            (law.mean(), law.var(), law.std())
        )


def test_the_covariance_of_two_suits():
    joint = opening_hand().distribution(count_of(suit="H"), count_of(suit="S"))
    law = stats.multivariate_hypergeom([13, 13, 26], 10)
    assert joint.covariance == pytest.approx(law.cov()[0, 1])


def test_many_counts_combine_at_the_largest_size(peers):
    every_value = reduce(operator.and_, (count_of(value=v) >= 1 for v in range(1, 14)))
    draw = Draw(count=26)
    assert draw.probability(every_value) == peers.longest_run(26)[13]


def test_too_much_at_once_is_refused(monkeypatch):
    monkeypatch.setattr(sweep, "MAX_STATES", 100)
    with pytest.raises(TooManyHandsError, match=r"over 100 cases.*estimate"):
        opening_hand().distribution(*(count_of(value=value) for value in range(1, 14)))


def test_can_beat_agrees_with_the_legal_routes_of_real_games():
    answers = Counter()
    for seed in range(20):
        game = Game(seed)
        for _ in random_moves(game, random.Random(seed)):
            if game.previous_route and game.status == "playing":
                answers[can_beat(game.previous_route)(game.hand), bool(game.legal_routes)] += 1
    assert set(answers) == {(True, True), (False, False)}


@pytest.mark.parametrize("route", ["KC", "KC QC", "KS KD KH KC", "JC QD KH", "KH 3H AH"])
def test_can_beat_at_the_edges(route):
    draw = Draw(keep="QH", count=3, seen=SORTED_DECK[4:36])
    expected = sum(by_hand.beats(hand, Route(route)) for hand in by_hand.hands(draw))
    assert draw.probability(can_beat(route)).favourable == expected


def test_outs_are_the_single_cards_that_suffice():
    draw = Game(deck=ODDS_HAND).odds("AS 2D 3H")
    assert str(draw.outs(longest_run >= 5)) == "5C 5D 5H 5S"
    assert draw.outs(longest_run >= 2) == ()


def test_the_table_of_moves():
    game = Game(deck=ODDS_HAND)
    table = game.odds_table()
    row = next(row for row in table if row.move == Route("AS 2D 3H"))
    assert (row.draws, row.cards_after, row.can_beat, row.outs) == (
        3,
        10,
        Fraction(10117, 11480),
        17,
    )
    # The anchors of 3C 3H draw 2 either way, so one stands for both; those of QC QH differ.
    missing = set(game.legal_routes) - {row.move for row in table}
    assert missing == {Route("3C 3H")}
    by_chance = table.sort_by("can_beat", descending=False)
    assert by_chance[-1].move is REST
    assert [r.can_beat for r in by_chance[:-1]] == sorted(r.can_beat for r in table[:-1])
    assert table.to_frame().set_index("move").can_beat["AS 2D 3H"] == 10117 / 11480
    with pytest.raises(AlpineError, match="no column 'odds'"):
        table.sort_by("odds")


@pytest.mark.parametrize("rests", [6, 9])
def test_the_table_of_moves_stays_short_for_a_huge_hand(rests):
    game = played([REST] * rests)
    table = game.odds_table()
    assert 20 < len(table) <= 201
    assert not any(game.preview(row.move).loses for row in table)
    assert f"{len(game.legal_routes):,} routes" in repr(table)


def test_the_table_of_moves_names_the_end_of_the_game():
    assert [row.note for row in played(WINNING_MOVES[:-1]).odds_table()].count("wins") == 1
