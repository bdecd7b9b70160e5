"""How cards are written, and every way people type them."""

import re
import unicodedata

from ..errors import InvalidCardError
from ..support.checks import quoted
from ..support.wording import NUMBER_WORDS

MAX_TEXT = 2_000

RANKS = ("A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K")
RANK_NAMES = ("ace", *RANKS[1:10], "jack", "queen", "king")
SUITS = "CDHS"
SUIT_SYMBOLS = "♣♦♥♠"
SUIT_NAMES = ("clubs", "diamonds", "hearts", "spades")
COLOURS = ("black", "red", "red", "black")  # Of each suit.

TEXTS = tuple(rank + suit for rank in RANKS for suit in SUITS)  # By the engine's number.
SQUEEZED_CARD = r"(?:10|[2-9ajqk])[cdhs]"  # The pattern of a card in a squeezed record.

_NUMBERS = {text: number for number, text in enumerate(TEXTS)}
_RANK_SPELLINGS = {
    **{rank.lower(): index for index, rank in enumerate(RANKS)},
    **{name: index for index, name in enumerate(RANK_NAMES)},
    **{NUMBER_WORDS[value]: value - 1 for value in range(2, 11)},
    "t": 9,
}
_SUIT_SPELLINGS = {
    spelling: suit
    for spellings in (SUITS.lower(), SUIT_SYMBOLS, "♧♢♡♤", SUIT_NAMES, [n[:-1] for n in SUIT_NAMES])
    for suit, spelling in enumerate(spellings)
} | {"❤": SUITS.index("H")}

_CARD = re.compile(
    rf"({'|'.join(_RANK_SPELLINGS)})\s*(?:of\s+)?({'|'.join(_SUIT_SPELLINGS)})"
    r"(?:[\s,]+|$|(?<=\W))"  # A suit symbol ends a card by itself.
)
_INVISIBLE = dict.fromkeys(map(ord, "\ufe0e\ufe0f\u200b\u200c\u200d\u200e\u200f\u2060\ufeff\u00ad"))


def plain(text: str) -> str:
    """Lower case, without the look-alike and invisible characters that pasting brings."""
    return unicodedata.normalize("NFKC", text).translate(_INVISIBLE).lower()


def read_numbers(text: str) -> list[int]:
    """The engine's numbers of the cards in `text`, in the order written."""
    if text in _NUMBERS:
        return [_NUMBERS[text]]
    if len(text) > MAX_TEXT:
        raise InvalidCardError(f"That text is too long for cards: at most {MAX_TEXT:,} characters.")
    unread = re.sub(r"^[\s,]+", "", plain(text))
    numbers = []
    while unread:
        match = _CARD.match(unread)
        if not match:
            word = re.split(r"(?<!\sof)(?:,|\s(?!of\b))", unread)[0]
            raise InvalidCardError(
                f"Cannot read {quoted(word.upper())} as a card. Write a value (A, 2 to 10, J, Q, K)"
                " and then a suit (C, D, H, S), like '10H', with spaces between cards."
            )
        word, rank = match[1], _RANK_SPELLINGS[match[1]]
        if word.isalpha() and len(word) > 1 and match[0].rstrip(", ") == f"{word}s":
            raise InvalidCardError(
                f"'{word}s' is a value, and not one card. To ask about all four, write"
                f" count_of(value={rank + 1}). The spade alone is '{RANKS[rank]}S'."
            )
        numbers.append(4 * rank + _SUIT_SPELLINGS[match[2]])
        unread = unread[match.end() :]
    return numbers


def read_suit(text: object) -> int:
    """The engine's number of a suit, from any of its spellings."""
    suit = _SUIT_SPELLINGS.get(plain(text[:MAX_TEXT]).strip()) if isinstance(text, str) else None
    if suit is None:
        raise InvalidCardError(f"Cannot read {quoted(text)} as a suit. Write C, D, H or S.")
    return suit


def read_value(text: str) -> int:
    rank = _rank_of(plain(text[:MAX_TEXT]).strip())
    if rank is None:
        raise InvalidCardError(
            f"Cannot read {quoted(text)} as a value. Write A, 2 to 10, J, Q or K, or a number."
        )
    return rank + 1


def meaning_of(text: str) -> tuple[str, int]:
    """Whether the text names a 'suit', a 'value', a 'colour', a 'card' or none, and which."""
    word = plain(text[:MAX_TEXT]).strip()
    if word in _SUIT_SPELLINGS:
        return "suit", _SUIT_SPELLINGS[word]
    if (rank := _rank_of(word)) is not None:
        return "value", rank
    if word in COLOURS:
        return "colour", COLOURS.index(word)
    if card := _CARD.fullmatch(word):
        return "card", 4 * _RANK_SPELLINGS[card[1]] + _SUIT_SPELLINGS[card[2]]
    return "", 0


def _rank_of(word: str) -> int | None:
    """A value on its own may be a number or a plural too: '12', 'queens'. But 'as' is a card."""
    if word in ("1", "11", "12", "13"):
        return int(word) - 1
    singular = "six" if word == "sixes" else word.removesuffix("s")
    return _RANK_SPELLINGS.get(singular if len(word) > 3 else word)


def squeezed(text: str) -> str:
    """In a record no white space carries meaning, so it may be wrapped even inside a word."""
    return "".join(plain(text).split())


def spaced(cards: str) -> str:
    """Cards from a record, which is read without its white space, set apart again."""
    return re.sub(SQUEEZED_CARD, r"\g<0> ", cards)
