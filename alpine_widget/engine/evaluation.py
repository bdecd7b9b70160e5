"""The worth of a move before its cards are seen: its chance of winning, and its cards to spare.

A worth is one integer, with the chance in its high bits. So of two moves, the one with the greater
worth is the likelier to win or, if they tie, the one that should leave more cards to spare.
"""

from functools import lru_cache
from typing import Any

from .features import features_of
from .finding import has_legal_route, legal_anchors
from .network import FIRST_SCALE, outputs
from .routes import NO_ROUTE, size_of
from .turns import ANY, HIGHER, LOST, WON, Settings, State, before_draw, spare_cards

CERTAIN = 1_000_000  # The unit of a chance.
CARD = FIRST_SCALE  # The unit of cards to spare.
# An estimate keeps this far from certainty. The network cannot tell nearer chances apart, so there
# the cards to spare decide.
DOUBT = 300
CARDS_PER_OUTPUT = 4
_MOST_DOUBLINGS = 15


def worth(chance: int, spare: int) -> int:
    """`spare` is a mean over the games that are won."""
    return (chance << 16) | spare


def chance_in(packed: int) -> int:
    return packed >> 16


def spare_in(packed: int) -> int:
    return packed & 0xFFFF


def is_hopeless(state: State, settings: Settings) -> bool:
    return state.status == LOST or spare_cards(state, settings) < 0


def is_doomed(state: State, unseen: int, settings: Settings) -> bool:
    """For a game that is not won: it is hopeless, or no cards are left for a last milestone."""
    if is_hopeless(state, settings):
        return True
    if settings.milestones == ANY or state.milestones == 0:
        return False
    cards = state.hand | unseen
    if settings.milestones == HIGHER:
        return not has_legal_route(cards, state.last_milestone)
    size = size_of(state.last_milestone) + settings.goal - state.milestones
    return legal_anchors(cards, NO_ROUTE, size) == (0, 0, 0)


def estimated(chance: int, spare: int) -> int:
    """A worth that claims no proof."""
    return worth(min(max(chance, DOUBT), CERTAIN - DOUBT), spare)


def worth_of_move(state: State, move: int, unseen: int, settings: Settings, network: Any) -> int:
    """For a move that draws a card or ends the game."""
    after, owed = before_draw(state, move, settings)
    if after.status == WON:
        return worth(CERTAIN, spare_cards(after, settings) * CARD)
    if is_doomed(after, unseen, settings):
        return 0
    chance, spare, _ = estimate(after, owed, unseen, settings, network)
    return estimated(chance, spare)


@lru_cache(maxsize=4_096)  # After a move that draws nothing, the same questions come again.
def estimate(
    after: State, owed: int, unseen: int, settings: Settings, network: Any
) -> tuple[int, int, int]:
    """The network's chance after a move, its cards to spare, and its verdict on the position.

    The verdict is the coach's chance where this move is the one that the network likes best. It
    allows for the luck that put that move first, and for a better one that counting may find.
    """
    chance, used, verdict = outputs(network, features_of(after, owed, unseen, settings))
    most = spare_cards(after, settings) * CARD
    spare = min(max(most - CARDS_PER_OUTPUT * used, 0), most)
    return chance_from(chance), spare, chance_from(verdict)


def chance_from(doublings: int) -> int:
    """The odds are 2 to the power of an output, with straight lines between whole powers."""
    most = _MOST_DOUBLINGS * FIRST_SCALE
    raised = min(max(doublings, -most), most) + most
    odds = (FIRST_SCALE + raised % FIRST_SCALE) << (raised // FIRST_SCALE)
    return (odds >> 4) * CERTAIN // ((odds >> 4) + (FIRST_SCALE << (_MOST_DOUBLINGS - 4)))
