"""What the evaluator is shown of a game in which a move is made and its cards are not yet seen.

The weights are trained on exactly these, in this order. After any change, train them again.
"""

from functools import lru_cache
from typing import NamedTuple

from .cardsets import ALL_CLUBS, ALL_SUITS, DECK_SIZE, highest, lowest, value_of, values_held
from .routes import ASCEND, DESCEND, NO_ROUTE, TRAVERSE, height, height_of
from .turns import ANY, LONGER, Settings, State, cards_to_draw, milestone_bar, spare_cards

SETS, READINGS, PHASES = 6, 64, 12
SLOTS = 24  # A reading counts as the nearest of 0 to 23. Two small numbers may share one.
FEW_UNSEEN = 30  # With more than these, it hardly matters which they are.
_KEPT = 1_024  # Answers, for the parts that the lines of one search have in common.
_CLUBS, _DIAMONDS, _HEARTS, _SPADES = (ALL_CLUBS << suit for suit in range(4))

Features = tuple[int, tuple[int, ...], tuple[int, ...]]


class _Shape(NamedTuple):
    """Of the cards that are kept."""

    size: int
    links: int
    run: int  # The length of the longest.
    suited: int  # The cards of the longest suit.
    best: int  # The height of the highest route.
    values: int
    joining: int  # The values that lengthen the longest run, or join two.


def features_of(state: State, owed: int, unseen: int, settings: Settings) -> Features:
    """The phase of the game, some sets of cards, and some small numbers called readings.

    `state` is as `before_draw` gives it, and the `owed` cards are still among the `unseen`.
    """
    hand, shape, bar = state.hand, _shape_of(state.hand), milestone_bar(state, settings)
    previous = height_of(state.previous) if state.previous != NO_ROUTE else 0
    needed = settings.goal - state.milestones
    must_rise = settings.milestones != ANY and (needed > 1 or bar > 0)
    telling = unseen if unseen.bit_count() <= FEW_UNSEEN else 0
    next_size = max(bar >> 6, 2)
    last_size = (bar >> 6 or 1) + needed - 1 if settings.milestones == LONGER else next_size
    to_draw = cards_to_draw(state) + owed
    sets = (
        hand,
        shape.links,
        hand & -hand,
        1 << highest(hand) if hand else 0,
        telling,
        _links(telling),
    )
    readings = (
        _about_hand(hand, shape, owed)
        + _about_heights(hand, shape, owed, previous, bar)
        + _about_unseen(unseen, shape, previous)
        + _about_piles(state, shape.size + owed, settings, must_rise)
        + _about_last_cards(state, unseen, shape, to_draw)
        + _about_milestones(hand, telling, next_size, last_size)
    )
    stage = 0 if to_draw > 18 else 1 if to_draw > 8 else 2
    return 4 * stage + (2 if must_rise else 0) + (1 if needed == 1 else 0), sets, readings


@lru_cache(maxsize=_KEPT)
def _links(cards: int) -> int:
    """Four bits for each value: in a pair, tops two in a row, tops three, stands alone."""
    values = values_held(cards)
    pairs, two_running = values_held(cards & (cards - values)), values & (values << 4)
    alone = values & ~(pairs | (values << 4) | (values >> 4))
    return pairs | (two_running << 1) | ((two_running & (values << 8)) << 2) | (alone << 3)


@lru_cache(maxsize=_KEPT)
def _shape_of(hand: int) -> _Shape:
    values = values_held(hand)
    run, run_tops, longer = 0, 0, values
    while longer:
        run, run_tops, longer = run + 1, longer, longer & (longer << 4)
    alike, sets, more, rest = 0, 0, values, hand
    while more:
        alike, sets, rest = alike + 1, more, rest & (rest - more)
        more = values_held(rest)
    suited = hand & _CLUBS
    for suit in (_DIAMONDS, _HEARTS, _SPADES):
        if (hand & suit).bit_count() > suited.bit_count():
            suited = hand & suit

    if run >= max(alike, suited.bit_count(), 2):
        best = height(run, ASCEND, value_of(highest(run_tops)))
    elif alike >= suited.bit_count():
        best = height(alike, TRAVERSE, value_of(highest(sets))) if hand else 0
    else:
        best = height(suited.bit_count(), DESCEND, value_of(lowest(suited)))
    joining = (run_tops << 4) | (run_tops >> (4 * run)) | ((values << 4) & (values >> 4) & ~values)
    return _Shape(hand.bit_count(), _links(hand), run, suited, best, values, joining)


def _about_hand(hand: int, shape: _Shape, owed: int) -> tuple[int, ...]:
    size, spades, suited = shape.size, (hand & _SPADES).bit_count(), shape.suited.bit_count()
    # Spades can be shed for nothing, and so can clubs from the bottom and hearts from the top.
    red = hand & (_DIAMONDS | _HEARTS)
    low_clubs = (hand & _CLUBS & ((red & -red) - 1)).bit_count()
    high_hearts = ((hand & _HEARTS) >> (hand & (_CLUBS | _DIAMONDS)).bit_length()).bit_count()
    return (
        size,
        owed,
        size + owed,
        4 * size + owed - 1 if size < 6 and owed < 5 else SLOTS,
        (hand & _CLUBS).bit_count(),
        (hand & _DIAMONDS).bit_count(),
        (hand & _HEARTS).bit_count(),
        spades,
        shape.run,
        suited,
        size - shape.run,
        size - suited,
        3 * (size - (shape.best >> 6)) + min(owed, 3) - 1,
        (shape.links & _SPADES).bit_count(),
        size - spades - low_clubs - high_hearts,
        4 * min(low_clubs, 3) + min(high_hearts, 3),
    )


def _about_heights(hand: int, shape: _Shape, owed: int, previous: int, bar: int) -> tuple[int, ...]:
    """The route to beat, and then the milestone to beat."""
    held, higher = shape.size + owed, (hand >> (4 * (previous & 15))).bit_count()
    return (
        3 * (previous >> 6) + ((previous >> 4) & 3) - 3,
        previous & 15,
        _margin(shape.best, previous),
        held - (previous >> 6) + 6,
        higher + 1 if previous >> 6 == 1 else 0,
        shape.size - higher + 1 if previous >> 6 == 1 else 0,
        3 * (bar >> 6) + ((bar >> 4) & 3) - 3,
        bar & 15,
        _margin(shape.best, bar) if bar else 0,
        held - (bar >> 6) + 8 if bar else 0,
    )


def _margin(best: int, other: int) -> int:
    """By how many cards one height is above another, with 12 for the least that beats it."""
    return 12 + (best >> 6) - (other >> 6) - (0 if best > other else 1)


def _about_unseen(unseen: int, shape: _Shape, previous: int) -> tuple[int, ...]:
    """In twelfths: each suit's share, and the shares of the cards that would be of use."""
    pool = unseen.bit_count()
    same_suit = ALL_CLUBS << (lowest(shape.suited) & 3) if shape.suited else 0
    return (
        12 * (unseen & _CLUBS).bit_count() // pool,
        12 * (unseen & _DIAMONDS).bit_count() // pool,
        12 * (unseen & _HEARTS).bit_count() // pool,
        12 * (unseen & _SPADES).bit_count() // pool,
        12 * (unseen & same_suit).bit_count() // pool,
        12 * (unseen & (shape.joining * ALL_SUITS)).bit_count() // pool,
        12 * (unseen & (shape.values * ALL_SUITS)).bit_count() // pool,
        12 * (unseen >> (4 * (previous & 15))).bit_count() // pool if previous >> 6 == 1 else 13,
    )


def _about_piles(state: State, held: int, settings: Settings, must_rise: bool) -> tuple[int, ...]:
    """The cards that are left to draw, and the house rules."""
    needed, spare = settings.goal - state.milestones, spare_cards(state, settings)
    fatigue, deck = state.fatigue.bit_count(), DECK_SIZE - state.dealt
    return (
        spare,
        spare if needed == 1 else SLOTS,
        spare // needed,
        fatigue,
        spare - fatigue + 6,
        spare - 2 * fatigue + 8,
        deck,
        spare - held + 14,
        min(needed, 8) - 1 + (8 * settings.milestones if must_rise else 0),
        settings.hand_size if needed > 1 or must_rise else 0,
        1 + min(deck, 10) + 11 * min(fatigue, 1) if settings.free_rest else 0,
        (needed - 1) * settings.hand_size // 2,
    )


def _about_last_cards(state: State, unseen: int, shape: _Shape, to_draw: int) -> tuple[int, ...]:
    """The cards that lie face down, the piles, and the cards that make the hand one route."""
    pool, size = unseen.bit_count(), shape.size
    outs = shape.joining * ALL_SUITS if shape.run == size else 0
    if size and shape.suited == state.hand:
        outs |= ALL_CLUBS << (lowest(shape.suited) & 3)
    if shape.values.bit_count() == 1:
        outs |= shape.values * ALL_SUITS
    return (
        (pool - to_draw + 1) // 2,
        (SLOTS * (pool - to_draw) + pool - 1) // pool,
        pool if pool < 16 else 8 + pool // 2,
        4 * min(state.fatigue.bit_count(), 5) + min(DECK_SIZE - state.dealt, 3),
        SLOTS * (unseen & outs).bit_count() // pool,
    )


def _about_milestones(hand: int, unseen: int, next_size: int, last_size: int) -> tuple[int, ...]:
    """Whether the cards that are left hold routes of the sizes that the milestones need."""
    if not unseen:
        return 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0
    cards, size, values = hand | unseen, hand.bit_count(), values_held(hand)
    suited, all_values = -1, values_held(cards)
    for suit in (_CLUBS, _DIAMONDS, _HEARTS, _SPADES):
        if (cards & suit).bit_count() >= next_size and (hand & suit).bit_count() > suited:
            suited = (hand & suit).bit_count()
    run, lacking, longest = _best_run(values, all_values, next_size)
    last_run, last_suit, last_ways = _about_last_milestone(unseen, last_size)
    return (
        (cards & _CLUBS).bit_count() - next_size + 10,
        (cards & _DIAMONDS).bit_count() - next_size + 10,
        (cards & _HEARTS).bit_count() - next_size + 10,
        (cards & _SPADES).bit_count() - next_size + 10,
        longest - next_size + 10,
        last_run,
        last_suit,
        last_ways,
        _distance(suited, next_size, size),
        _distance(run, next_size, size),
        1 + 20 * (unseen & (lacking * ALL_SUITS)).bit_count() // unseen.bit_count(),
        all_values.bit_count(),
        (cards & ~_SPADES).bit_count(),
    )


@lru_cache(maxsize=_KEPT)
def _best_run(held: int, values: int, size: int) -> tuple[int, int, int]:
    """Of the runs of this size among the values, take the one of which most is held.

    Gives how much of it is held, or -1, the values that it lacks, and the longest run of any size.
    """
    most, lacking, tops = -1, 0, _run_tops(values, size)
    while tops:
        top = tops & -tops
        span = ((top << 4) - (top >> (4 * size - 4))) & ALL_CLUBS
        if (held & span).bit_count() > most:
            most, lacking = (held & span).bit_count(), span & ~held
        tops ^= top
    return most, lacking, _longest_run(values)


@lru_cache(maxsize=_KEPT)
def _about_last_milestone(unseen: int, size: int) -> tuple[int, int, int]:
    values, longest, ways = values_held(unseen), 0, 0
    for suit in (_CLUBS, _DIAMONDS, _HEARTS, _SPADES):
        to_come = (unseen & suit).bit_count()
        longest, ways = max(longest, to_come), ways + (to_come >= size)
    runs = min(_run_tops(values, size).bit_count(), 3)
    return _longest_run(values) - size + 10, longest - size + 10, 1 + 4 * ways + runs


def _distance(held: int, wanted: int, size: int) -> int:
    """From a hand of this size to a route: the cards that it lacks, and those that are over."""
    return 1 if held < 0 else 2 + 5 * min(max(wanted - held, 0), 3) + min(size - held, 4)


def _run_tops(values: int, size: int) -> int:
    for _ in range(size - 1):
        values &= values << 4
    return values


def _longest_run(values: int) -> int:
    size = 0
    while values:
        size, values = size + 1, values & (values << 4)
    return size
