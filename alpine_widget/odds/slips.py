"""Slips in a user's function that cannot be seen as it runs, but can in its compiled code."""

import dis
from collections.abc import Iterator
from itertools import pairwise
from types import CodeType
from typing import Any

from ..model import notation

_RIGHT = {"suit": "suits are 'C', 'D', 'H' and 'S'", "value": "values are the numbers 1 to 13"}


def numbers_its_cards(function: Any) -> bool:
    """Whether it has `first, second = hand` or `enumerate(hand)`."""
    code = getattr(function, "__code__", None)
    if code is None or not code.co_argcount:
        return False
    hand = code.co_varnames[0]
    return any(
        (one.argval == hand and other.opname.startswith("UNPACK"))
        or (one.argval == "enumerate" and other.argval == hand)
        for one, other in pairwise(_instructions(code))
    )


def misspelt_lookups(function: Any) -> Iterator[str]:
    """`card.suit == "hearts"` is true of a heart, but a set or a string cannot be told so."""
    code = getattr(function, "__code__", None)
    for one, other in pairwise(_instructions(code) if code else ()):
        is_lookup = one.opname == "LOAD_ATTR" and one.argval in _RIGHT
        if is_lookup and other.opname == "LOAD_CONST" and _is_misspelt(other.argval, one.argval):
            shown = set(other.argval) if isinstance(other.argval, frozenset) else other.argval
            yield (
                f"No card's {one.argval} is in {shown!r}: {_RIGHT[one.argval]}. Write those, or put"
                " your own spellings in a list, between [ and ]."
            )


def _is_misspelt(group: Any, field: str) -> bool:
    is_text_of_suits = isinstance(group, str) and len(group) > 1 and field == "suit"
    if not (isinstance(group, frozenset) or is_text_of_suits):
        return False
    names = [each for each in group if isinstance(each, str) and each not in notation.SUITS]
    if is_text_of_suits and len(names) < len(group):
        return False
    return bool(names) and all(notation.meaning_of(name)[0] == field for name in names)


def _instructions(code: CodeType) -> Iterator[dis.Instruction]:
    """With those of its comprehensions."""
    yield from (each for each in dis.get_instructions(code) if each.opname != "PUSH_NULL")
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _instructions(constant)
