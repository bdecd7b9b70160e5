"""Students' names, as they are shown and as they are compared."""

import re
import unicodedata
from numbers import Integral

from ..errors import AlpineError
from ..support.checks import quoted

MAX_NAME = 200

# Controls, which no spreadsheet holds, and marks that hide or would reorder the text around them.
_UNPRINTABLE = re.compile(
    "[\x00-\x1f\x7f-\x9f\u200b\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufeff\ufffe\uffff]"
)


def printable(text: str) -> str:
    """On one line, with single spaces."""
    return " ".join(_UNPRINTABLE.sub("", " ".join(text.split())).split())


def as_name(text: str) -> str:
    name = unicodedata.normalize("NFC", printable(text))[:MAX_NAME]
    return "" if name == "-" else name  # Moodle writes a dash for no answer.


def checked_name(name: object) -> str:
    text = as_name(str(name)) if isinstance(name, str | Integral) else ""
    if not plain_words(text):
        raise AlpineError(f'Give your name or id in quotes, like "Ada Lee", not {quoted(name)}.')
    return text


def name_key(name: str) -> str:
    """What two spellings of one name share. A homework's numbers depend on it, so it is fixed."""
    return as_name(name).casefold()


def plain_words(text: str) -> list[str]:
    """In lower case, without accents or punctuation."""
    letters = unicodedata.normalize("NFKD", text[:500].casefold())
    return re.findall(r"[^\W_]+", re.sub("[\u0300-\u036f]", "", letters))


def label_of(name: str) -> str:
    """As a hand-in begins. It holds nothing that a form could take for markup."""
    return " ".join(re.sub("[^a-z ]", "", " ".join(plain_words(name)))[:40].title().split())


def are_different(first: str, second: str) -> bool:
    """Whether each has a word that the other lacks, as 'Li Wei' and 'Li Na' have."""
    one, other = (
        {w for w in plain_words(name) if len(w) > 1 or not w.isascii()} for name in (first, second)
    )
    return bool(one - other and other - one)


def are_unrelated(first: str, second: str) -> bool:
    """Whether two names have no word in common."""
    return name_key(first) != name_key(second) and set(plain_words(first)).isdisjoint(
        plain_words(second)
    )
