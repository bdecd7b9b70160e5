"""`can_finish`: the question whether a hand can be played out."""

from collections import Counter

from ...engine.routes import height_of
from ...errors import EventError, TooManyHandsError
from ...model.drawing import every_draw
from ...model.finishing import finishes
from ...model.routes import MoveLike, Route, read_move
from ..counting.pool import Hand, Pool, cards_in
from .expressions import Event
from .forms import Asked, Form
from .functions import makes_question

MAX_CARDS, MAX_HANDS = 13, 3_000  # Each hand needs a search. Any two cards, in order, fit.


@makes_question("'5S'")
def can_finish(route: MoveLike | None = None) -> Event:
    """The event that a hand can be played out with no rest and no draw, after this route.

    Without a route, or after a rest, any route may come first. A hand may have up to 13 cards.

    >>> can_finish()("8H KH"), can_finish("5S")("8H KD"), can_finish("9S")("8H KD")
    (True, False, False)
    >>> from alpine_widget import Draw
    >>> Draw(keep="8H", count=1, unseen="2H 7C KD").outs(can_finish())
    Cards('2H 7C')
    """
    move = None if route is None else read_move(route)
    to_beat, named = (height_of(move._code), move) if isinstance(move, Route) else (0, None)

    def measure(hand: Hand) -> bool:
        return finishes(0, False).exists(_card_set(hand), to_beat)

    after = f" after {named.cards.symbols}" if named else ""
    form = Form(
        f"can_finish({str(named)!r})" if named else "can_finish()",
        measure,
        spelling=f"finish({named or 'rest'})",
        marks=lambda hand: range(len(cards_in(hand)) if measure(hand) else 0),
        finish_above=to_beat,
        asks_for_a_finish=True,
        asked=Asked("cards", words=f"the hand can be played out{after}"),
    )
    return Event._of(form)


def _card_set(hand: Hand) -> int:
    cards = hand if isinstance(hand, int) else sum(1 << card for card in set(hand.cards))
    if not isinstance(hand, int) and cards.bit_count() < len(hand.cards):
        raise EventError("can_finish needs a hand with no card twice, so leave out replace=True.")
    _require_small(cards.bit_count())
    return cards


def _require_small(size: int) -> None:
    if size > MAX_CARDS:
        raise EventError(
            f"can_finish takes hands of up to {MAX_CARDS} cards, not {size}. Ask about"
            " longest_route or can_beat, which take any hand."
        )


def outs_of(to_beat: int, pool: Pool) -> int:
    """The unseen cards with each of which the kept ones can be played out."""
    _require_small(pool.keep.bit_count() + 1)
    return finishes(0, False).outs(pool.keep, to_beat) & pool.unseen


def count_finishes(to_beat: int, pool: Pool) -> Counter[bool]:
    """For a plain draw. Its highest card is not tried, but counted among the outs of the others."""
    ways = 0
    for others in every_draw(pool.size - 1, pool.unseen):
        higher = pool.unseen >> others.bit_length() << others.bit_length()
        ways += outs_of(to_beat, Pool(pool.keep | others, higher, 1)).bit_count()
    return +Counter({True: ways, False: pool.total - ways})


def require_few_hands(pool: Pool) -> None:
    if pool.different_hands > MAX_HANDS:
        raise TooManyHandsError(
            f"can_finish must be tried on every hand, and this draw has {pool.different_hands:,};"
            f" the limit is {MAX_HANDS:,}. Use estimate(event, trials=1_000)."
        )
