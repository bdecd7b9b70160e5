"""Numbers and lists in English."""

from collections.abc import Sequence

NUMBER_WORDS = (
    *("no", "one", "two", "three", "four", "five", "six"),
    *("seven", "eight", "nine", "ten", "eleven", "twelve"),
)


def plural(noun: str, count: int) -> str:
    return noun if count == 1 else {"die": "dice", "toss": "tosses"}.get(noun, f"{noun}s")


def numbered(count: int, noun: str) -> str:
    """'1 move', '2 moves', '1,000 games'."""
    return f"{count:,} {plural(noun, count)}"


def counted(count: int, noun: str) -> str:
    """'no cards', 'one card', 'two cards', '14 cards'."""
    return f"{NUMBER_WORDS[count] if count < len(NUMBER_WORDS) else count} {plural(noun, count)}"


def listed(items: Sequence[str]) -> str:
    """'a', 'a and b', 'a, b and c'."""
    return " and ".join(filter(None, [", ".join(items[:-1]), items[-1]]))


def abridged(items: Sequence[str], most: int = 12) -> str:
    """'a, b and 7 more'."""
    more = [f"{len(items) - most:,} more"] if len(items) > most else []
    return listed([*items[:most], *more])


def shortened(text: str, most: int) -> str:
    """At most so many characters, of which the last is '…' if any were cut."""
    return text if len(text) <= most else f"{text[: most - 1]}…"


def capitalised(text: str) -> str:
    """Unlike `str.capitalize`, it leaves the other letters as they are."""
    return text[:1].upper() + text[1:]


def ordinal(number: int) -> str:
    """'first', 'second', '21st'."""
    if number <= 4:
        return ("first", "second", "third", "fourth")[number - 1]
    is_teen = number % 100 in (11, 12, 13)
    return f"{number}{'th' if is_teen else {1: 'st', 2: 'nd', 3: 'rd'}.get(number % 10, 'th')}"
