"""The worth of a move before its cards are seen: its chance of winning, and its cards to spare.

A worth is one integer, with the chance in its high bits. So of two moves, the one with the greater
worth is the likelier to win or, if they tie, the one that should leave more cards to spare.
"""

from typing import Any

from .features import features_of
from .network import FIRST_SCALE, outputs
from .turns import LOST, WON, Settings, State, before_draw, face_down_count, spare_cards

CERTAIN = 1_000_000  # The unit of a chance.
CARD = FIRST_SCALE  # The unit of cards to spare.
# An estimate keeps this far from certainty. The network cannot tell nearer chances apart, so there
# the cards to spare decide.
DOUBT = 300
CARDS_PER_OUTPUT = 4
_MOST_DOUBLINGS = 15


def worth(chance: int, spare: int) -> int:
    """`spare` is a mean over all games, in which a loss counts as 0."""
    return (chance << 16) | spare


def chance_in(packed: int) -> int:
    return packed >> 16


def spare_in(packed: int) -> int:
    return packed & 0xFFFF


def is_hopeless(state: State, settings: Settings) -> bool:
    return state.status == LOST or spare_cards(state, settings) < 0


def worth_of_move(state: State, move: int, unseen: int, settings: Settings, network: Any) -> int:
    """For a move that draws a card or ends the game."""
    after, owed = before_draw(state, move, settings)
    if is_hopeless(after, settings):
        return 0
    if after.status == WON:
        return worth(CERTAIN, spare_cards(after, settings) * CARD)
    chance, spare = estimate(after, owed, unseen, settings, network)
    return worth(min(max(chance, DOUBT), CERTAIN - DOUBT), spare)


def estimate(
    after: State, owed: int, unseen: int, settings: Settings, network: Any
) -> tuple[int, int]:
    """The network's chance and cards to spare. Its second output is the cards that a win uses."""
    doublings, used = outputs(network, features_of(after, owed, unseen, settings))
    # It learnt from games in which the player comes to know the cards that are left to draw.
    doublings -= min(face_down_count(settings), 10) * FIRST_SCALE // 8
    chance, most = chance_from(doublings), spare_cards(after, settings) * CARD
    return chance, min(max(most - CARDS_PER_OUTPUT * used, 0), most) * chance // CERTAIN


def chance_from(doublings: int) -> int:
    """The odds are 2 to the power of the first output, with straight lines between whole powers."""
    most = _MOST_DOUBLINGS * FIRST_SCALE
    raised = min(max(doublings, -most), most) + most
    odds = (FIRST_SCALE + raised % FIRST_SCALE) << (raised // FIRST_SCALE)
    return (odds >> 4) * CERTAIN // ((odds >> 4) + (FIRST_SCALE << (_MOST_DOUBLINGS - 4)))
