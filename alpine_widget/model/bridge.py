"""The one way between the values that users hold and the integers that the engine works on.

Value        In the engine    To the engine                   From the engine
Card         0 to 51          number_of                       BY_NUMBER
Cards        52 bits          bits_of                         cards_from
Route, REST  a code           code_of                         route_from, move_from
Rules        Settings         settings_of
Position     State            state_of, unseen_bits, past_of, opening_position, position_after
                              out_of_play_bits

These are functions and not methods, so that the encoding stays out of the public interface. Each is
defined beside the private fields that it reads. The layers above `model` call them through here.
"""

from .cards import BY_NUMBER, bits_of, cards_from, number_of
from .position import (
    move_from,
    opening_position,
    out_of_play_bits,
    past_of,
    position_after,
    state_of,
    unseen_bits,
)
from .routes import code_of, route_from
from .rules import settings_of

__all__ = [
    "BY_NUMBER",
    "bits_of",
    "cards_from",
    "code_of",
    "move_from",
    "number_of",
    "opening_position",
    "out_of_play_bits",
    "past_of",
    "position_after",
    "route_from",
    "settings_of",
    "state_of",
    "unseen_bits",
]
