"""Slips in a user's function that cannot be seen as it runs, but can in its compiled code."""

import builtins
import dis
from collections.abc import Iterator
from itertools import pairwise
from types import CodeType, FunctionType
from typing import Any

from ...model import notation

_RIGHT = {"suit": "suits are 'C', 'D', 'H' and 'S'", "value": "values are the numbers 1 to 13"}
_HARMLESS = (
    *(abs, all, any, len, max, min, round, sum),
    *(enumerate, iter, next, range, reversed, sorted, zip),
    *(bool, dict, float, frozenset, int, list, set, str, tuple),
)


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


def has_no_effects(function: Any) -> bool:
    """Whether it plainly uses nothing but its hand, plain values and Python's own arithmetic."""
    if type(function) is not FunctionType:
        return False
    outside = [*(function.__defaults__ or ()), *(function.__kwdefaults__ or {}).values()]
    try:
        outside += [cell.cell_contents for cell in function.__closure__ or ()]
    except ValueError:  # A variable that has no value yet.
        return False
    for each in _instructions(function.__code__):
        if each.opname in ("STORE_GLOBAL", "DELETE_GLOBAL", "IMPORT_NAME"):
            return False
        if each.opname == "STORE_DEREF" and each.argval in function.__code__.co_freevars:
            return False
        if each.opname == "LOAD_GLOBAL":
            built_in = getattr(builtins, each.argval, None)
            outside.append(function.__globals__.get(each.argval, built_in))
    return all(
        isinstance(each, int | float | str) or any(each is known for known in _HARMLESS)
        for each in outside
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
