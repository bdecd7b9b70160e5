"""Questions in words, for pictures: an event as a clause, and a statistic as a noun."""

import re
from collections.abc import Sequence
from typing import Any

from ...engine.cardsets import ACE, KING, of_suit, of_value
from ...model import notation
from ...model.cards import cards_from
from ...stats.distribution_views import value_label
from ...support.wording import NUMBER_WORDS, listed, ordinal, plural
from .card_questions import bits_for, colour_of
from .forms import COMPARISONS, MIRRORED, UNNAMED, Asked, Form

_ALL_SUITS, _ALL_VALUES = list(range(4)), list(range(ACE, KING + 1))
_RELATIONS = {
    "<": "less than ", "<=": "at most ", "==": "", "!=": "not ", ">=": "at least ",
    ">": "more than ",
}  # fmt: skip
_AMOUNTS = _RELATIONS | {"<": "fewer than ", "==": "exactly ", "!=": "not exactly "}
_OPPOSITE = {"<": ">=", "<=": ">", "==": "!=", "!=": "==", ">=": "<", ">": "<="}
_JOINERS = {
    "+": " plus ", "-": " minus ", "*": " times ", "//": " whole-divided by ", "%": " modulo ",
    "&": " and ", "|": " or ",
}  # fmt: skip
_NAMES = {
    "total": "the total",
    "highest": "the highest value",
    "lowest": "the lowest value",
    "run": "the length of the longest run",
    "steps": "the number of steps",
}
_MOST_PARTS = 4


def in_words(form: Form, *, is_event: bool = False) -> str:
    symbol, parts = form.symbol, form.parts
    if form.asked:
        return _of_built_in(form.asked)
    if not parts:
        name = form.reader if isinstance(form.reader, str) else form.text
        name = name.replace("_", " ") if name.isidentifier() else name
        if is_event:
            return "your event happens" if name == UNNAMED else f"“{name}” is true"
        return "your statistic" if name == UNNAMED else name
    if symbol in COMPARISONS:
        return _comparison(symbol, *parts)
    if symbol == "~":
        inner = parts[0]
        if inner.symbol in COMPARISONS:
            return _comparison(_OPPOSITE[inner.symbol], *inner.parts)
        return f"it is not so that {_part(inner, is_event=True)}"
    if symbol == "abs":
        if parts[0].symbol == "-":
            return f"the gap between {listed([_part(each) for each in parts[0].parts])}"
        return f"the size of {_part(parts[0])}"
    if symbol.isidentifier():
        return f"the {symbol.removesuffix('_of')} of {listed([_part(each) for each in parts])}"
    if symbol == ",":
        return listed(list(map(in_words, parts)))
    if symbol == "*" and len(parts) == 2 and getattr(parts[1].reader, "numerator", 0) == 1:
        return f"{_part(parts[0])} divided by {parts[1].reader.denominator}"
    parts = tuple(part for part in parts if symbol != "+" or part.text != "0") or parts
    words = [_part(part, is_event=symbol in "&|") for part in parts[:_MOST_PARTS]]
    if len(parts) > _MOST_PARTS:
        words[2:] = [f"{len(parts) - 2} more like these"]
    if symbol == "+" and all(map(_is_event, parts)):
        return f"how many of these hold: {'; '.join(words)}"
    return _JOINERS[symbol].join(words)


def given_in_words(condition: Form) -> str:
    if condition.text == UNNAMED:
        return "given your condition"
    return f"given that {in_words(condition, is_event=True)}"


def _is_event(form: Form) -> bool:
    return form.symbol in (*COMPARISONS, "&", "|", "~") or getattr(form.asked, "sort", "") == "is"


def _part(form: Form, *, is_event: bool = False) -> str:
    words = in_words(form, is_event=is_event)
    return f"({words})" if form.symbol in _JOINERS else words


def _comparison(symbol: str, left: Form, right: Form) -> str:
    if left.is_constant:
        symbol, left, right = MIRRORED[symbol], right, left
    asked, number = left.asked, right.reader
    if asked and type(number) is int and number >= 0:
        amount = NUMBER_WORDS[number] if number < len(NUMBER_WORDS) else f"{number:,}"
        if asked.sort == "count":
            if (symbol, number) in (("==", 0), ("<=", 0), ("<", 1)):
                return f"there are no {_nouns(asked)[1]}"
            if number == 0 and symbol in ("!=", ">"):
                return f"there is at least one {_nouns(asked)[0]}"
            verb = "is" if number == 1 else "are"
            return f"there {verb} {_AMOUNTS[symbol]}{amount or 0} {_nouns(asked)[number != 1]}"
        group = "value" if asked.sort == "set" else "suit" if left.spelling == "suit" else ""
        if group and number > 1 and symbol in (">=", ">"):
            return f"there are {_AMOUNTS[symbol]}{amount} {plural(asked.noun, 2)} of one {group}"
        if group and (symbol, number) in (("==", 1), ("<=", 1), ("<", 2)):
            return f"all the {group}s are different"
        if group:
            return (
                f"the commonest {group} comes {_AMOUNTS[symbol]}{amount} {plural('time', number)}"
            )
        if asked.sort == "run" and symbol in (">=", ">"):
            return f"there is a run of {_AMOUNTS[symbol]}{amount} values"
    relation = _RELATIONS[symbol]
    if not right.is_constant:
        relation = {"==": "the same as ", "!=": "not the same as "}.get(symbol, relation)
    is_list = in_words(left).startswith("how many of")
    return f"{_part(left) if is_list else in_words(left)} is {relation}{in_words(right)}"


def _of_built_in(asked: Asked) -> str:
    sort, noun, number = asked.sort, asked.noun, asked.number
    if asked.words or sort in _NAMES:
        return asked.words or _NAMES[sort]
    if sort == "set":
        return f"the most {plural(noun, 2)} of one value"
    if sort == "count":
        return f"the number of {_nouns(asked)[1]}"
    if sort == "until":
        return f"the wait for the {ordinal(number)} {_nouns(asked)[0]}"
    subject = f"the state at step {number}" if noun == "state" else f"the {ordinal(number)} {noun}"
    if sort == "at":
        return f"the value of {subject}" if noun == "card" else subject
    if noun != "card":
        return f"{subject} is {either(asked.values or ())}"
    sought = _nouns(asked)[0]
    article = "the" if asked.cards.bit_count() == 1 else "an" if sought[0] in "a8" else "a"
    return f"{subject} is {article} {sought}"


def _nouns(asked: Asked) -> tuple[str, str]:
    if asked.noun == "card":
        return nouns_for(asked.cards)
    return nouns_for_values(asked.values or (), asked.noun)


def either(values: Sequence[Any]) -> str:
    if len(values) <= 3:
        return " or ".join(map(value_label, values))
    if type(values[0]) is int and list(values) == [*range(values[0], values[0] + len(values))]:
        return f"{values[0]} to {values[-1]}"
    return "a listed value"


def nouns_for_values(values: Sequence[Any], noun: str) -> tuple[str, str]:
    """Like 'red ball' and 'red balls', or '5 or 6' and '5s or 6s'."""
    named = either(values)
    if noun == "state":
        return f"step to {named}", f"steps to {named}"
    if named in ("heads", "tails"):
        return named[:-1], named
    if 0 < len(values) <= 3 and all(type(value) is int for value in values):
        return named, " or ".join(f"{value}s" for value in values)
    if len(values) <= 3 and all(isinstance(value, str | bool) for value in values):
        return f"{named} {noun}", f"{named} {plural(noun, 2)}"
    which = f"from {named}" if " to " in named else f"with {named}"
    return f"{noun} {which}", f"{plural(noun, 2)} {which}"


def nouns_for(cards: int) -> tuple[str, str]:
    """Like 'heart' and 'hearts', or 'red king' and 'red kings'."""
    suits = [suit for suit in _ALL_SUITS if of_suit(cards, suit)]
    values = [value for value in _ALL_VALUES if of_value(cards, value)]
    if cards.bit_count() == 1:
        symbol = cards_from(cards).symbols
        return symbol, f"cards that are {symbol}"
    colour = colour_of(suits)
    names = [notation.RANK_NAMES[value - 1] for value in values]
    if bits_for(suits, values) != cards or not cards:
        names = ["listed card"]
    elif values == _ALL_VALUES and not colour and suits != _ALL_SUITS:
        names = [notation.SUIT_NAMES[suit][:-1] for suit in suits]
    elif not colour and suits != _ALL_SUITS:
        names = ["listed card"]
    else:
        if len(values) > 3 or values == _ALL_VALUES[-3:]:
            whole = {13: "card", 3: "face card"}.get(len(values), "card of a listed value")
            names = [whole]
        names[0] = f"{colour} {names[0]}".strip()
    plurals = [re.sub(r"(?<=card) of", "s of", n) if " of " in n else f"{n}s" for n in names]
    return " or ".join(names), listed(plurals)


def spelt_out(cards: int) -> str:
    """Like 'A/2/3/7' for all the cards of some values, or else like '5♣/9♥'."""
    values = [value for value in _ALL_VALUES if of_value(cards, value)]
    if bits_for(_ALL_SUITS, values) == cards:
        return "/".join(notation.RANKS[value - 1] for value in values)
    return "/".join(card.symbol for card in cards_from(cards))
