"""Cards as the numbers 0 to 51, and sets of cards as 52-bit integers.

A card's number is ``4 * (value - 1) + suit``, so the bits of a set are already in hand order. Each
value has four bits, for spades, hearts, diamonds and clubs from left to right:

    value     3    2    A
    suit   SHDC SHDC SHDC
    bits   0100 0011 0001    is the set A♣ 2♣ 2♦ 3♥

The engine uses these idioms throughout:

    cards & -cards          the lowest card alone
    cards & (cards - 1)     all but the lowest card
    cards << 4, cards >> 4  every card one value higher, or lower, in its own suit
    clubs * ALL_SUITS       all four cards of each value of which `clubs` holds the club
"""

CLUBS, DIAMONDS, HEARTS, SPADES = range(4)
ACE, KING = 1, 13
DECK_SIZE = 52
ALL_CARDS = (1 << DECK_SIZE) - 1
ALL_CLUBS = 0x1111111111111
ALL_SUITS = 0b1111  # The four cards of one value.


def value_of(card: int) -> int:
    return (card >> 2) + 1


def suit_of(card: int) -> int:
    return card & 3


def of_suit(cards: int, suit: int) -> int:
    return cards & (ALL_CLUBS << suit)


def of_value(cards: int, value: int) -> int:
    return cards & (ALL_SUITS << (4 * (value - 1)))


def below(cards: int, value: int) -> int:
    return cards & ((1 << (4 * (value - 1))) - 1)


def above(cards: int, value: int) -> int:
    return (cards >> (4 * value)) << (4 * value)


def lowest(cards: int) -> int:
    return (cards & -cards).bit_length() - 1


def highest(cards: int) -> int:
    return cards.bit_length() - 1


def nth_lowest(cards: int, index: int) -> int:
    for _ in range(index):
        cards &= cards - 1
    return lowest(cards)


def members(cards: int) -> list[int]:
    """The cards of a set, lowest first."""
    found = []
    while cards:
        found.append(lowest(cards))
        cards &= cards - 1
    return found


def values_held(cards: int) -> int:
    """The club of every value that is among the cards."""
    return (cards | (cards >> 1) | (cards >> 2) | (cards >> 3)) & ALL_CLUBS


def count_values(cards: int) -> int:
    """How many different values there are among the cards."""
    return values_held(cards).bit_count()


def run_through(cards: int, value: int) -> int:
    """The cards whose values join `value` with no value missing in between."""
    low = high = value
    while low > ACE and of_value(cards, low - 1):
        low -= 1
    while high < KING and of_value(cards, high + 1):
        high += 1
    return below(above(cards, low - 1), high + 1)
