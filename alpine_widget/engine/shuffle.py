"""The shuffle behind every seed. It is frozen: a seed deals the same cards for ever.

Fisher-Yates, driven by Chris Doty-Humphrey's SFC32 generator, which needs no multiplication
and so gives the same numbers in Python's integers and in 64-bit ones.
See docs/reference/formats.md.
"""

from collections.abc import MutableSequence

Generator = tuple[int, int, int, int]

_WORD = 0xFFFFFFFF
_WARM_UP = 20  # Outputs thrown away, so that neighbouring seeds have drifted apart.


def seeded(seed: int) -> Generator:
    return stream(seed, 0)


def stream(seed: int, number: int) -> Generator:
    """One of many unrelated generators for a seed. Number 0 shuffles its deck."""
    generator = (number, seed & _WORD, seed >> 32, 1)
    for _ in range(_WARM_UP):
        generator = next_word(generator)[1]
    return generator


def next_word(generator: Generator) -> tuple[int, Generator]:
    a, b, c, counter = generator
    word = (a + b + counter) & _WORD
    rotated = (c << 21 | c >> 11) & _WORD
    return word, (b ^ b >> 9, (c + (c << 3)) & _WORD, (rotated + word) & _WORD, counter + 1)


def next_below(generator: Generator, bound: int) -> tuple[int, Generator]:
    """A number in range(bound), each equally likely: the uneven top of the range is rejected."""
    word, generator = next_word(generator)
    while word > _WORD - bound and word > _WORD - (_WORD + 1) % bound:  # Division comes last.
        word, generator = next_word(generator)
    return word % bound, generator


def shuffle(cards: MutableSequence[int], seed: int) -> None:
    shuffle_front(cards, len(cards) - 1, seeded(seed))


def shuffle_front(cards: MutableSequence[int], count: int, generator: Generator) -> Generator:
    """Bring `count` random cards to the front."""
    for place in range(count):
        offset, generator = next_below(generator, len(cards) - place)
        cards[place], cards[place + offset] = cards[place + offset], cards[place]
    return generator


def bring_to_front(deck: MutableSequence[int], count: int) -> None:
    """The cards that are set aside come from the bottom."""
    shuffled = [card for card in deck]  # noqa: C416 (numba's list() does not take an array.)
    for place in range(len(deck)):
        deck[place] = shuffled[place - count]
