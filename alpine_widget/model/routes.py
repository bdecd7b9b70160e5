"""`Route` and `REST`: the two sorts of move, how they are read, and why some cannot be."""

from __future__ import annotations

from collections.abc import Iterator
from functools import lru_cache
from typing import Final, Literal, NamedTuple, NoReturn, TypeAlias

from ..engine import routes as engine, turns
from ..engine.cardsets import ALL_CARDS
from ..errors import AmbiguousRouteError, InvalidRouteError, refusal
from ..pictures.cards import Picture, cards_html, cards_picture
from ..support.checks import quoted
from . import notation
from .cards import BY_NUMBER, Card, Cards, CardsLike, bits_of, cards_from

Kind: TypeAlias = Literal["ascend", "traverse", "descend"]
"""The kind of a route."""

KIND_CODES: Final[dict[Kind, int]] = {
    "ascend": engine.ASCEND,
    "traverse": engine.TRAVERSE,
    "descend": engine.DESCEND,
}
_KINDS = {code: kind for kind, code in KIND_CODES.items()}


class Route:
    """Cards that can be played together, written with the anchor last.

    The kind is inferred when only one fits. For consecutive cards of one suit the last card
    decides, unless `kind` does. ``<`` and ``>`` say which of two routes is higher.

    >>> route = Route("5H 3C 4D")
    >>> route, route.kind, route.anchor
    (Route('3C 4D 5H'), 'ascend', Card('5H'))
    >>> Route("5H 4H 3H").kind, route > Route("KC KD KH")
    ('descend', True)
    """

    __slots__ = ("_code", "_draws", "_hand")
    _code: int  # As the engine writes it.
    _hand: int  # Of the position that it came from, or 0.
    _draws: int | None  # In place of the hand, in a route that many share and that empties none.

    def __init__(self, cards: CardsLike, kind: Kind | None = None) -> None:
        given = Cards(cards)
        if not given:
            raise InvalidRouteError("A route needs at least one card, like '9S' or '3C 4D 5H'.")
        if kind is None:
            kind = _infer_kind(given)
        elif kind not in tuple(KIND_CODES):
            raise InvalidRouteError(
                f"kind must be 'ascend', 'traverse' or 'descend', not {quoted(kind)}."
            )
        elif kind not in kinds_that_fit(given):
            others = " or ".join(map(_with_article, kinds_that_fit(given)))
            raise InvalidRouteError(
                f"{given.symbols} is not {_with_article(kind)}: {_misfit(given, kind)}."
                + (f" Play it as {others}." if others else "")
            )
        self._code = engine.make_route(bits_of(given), KIND_CODES[kind], given[-1]._number)
        self._hand, self._draws = 0, None

    @property
    def kind(self) -> Kind:
        """'ascend', 'traverse' or 'descend'."""
        return _KINDS[engine.kind_of(self._code)]

    @property
    def anchor(self) -> Card:
        """The card whose value breaks ties and whose suit decides the draw."""
        return BY_NUMBER[engine.anchor_of(self._code)]

    @property
    def cards(self) -> Cards:
        """The cards as written: the anchor is last."""
        return _written(self._code).cards

    @property
    def label(self) -> str:
        """The kind and the cards, like 'Ascend 3♣ 4♦ 5♥'."""
        return _written(self._code).label

    @property
    def draws(self) -> int:
        """For one of a position's `legal_routes`, the cards that it would draw there."""
        if self._draws is not None:
            return self._draws
        return engine.draw_count(self._hand or self._no_hand("draws"), self._code)

    @property
    def clears(self) -> bool:
        """For one of a position's `legal_routes`, whether it would empty the hand."""
        if self._draws is not None:
            return False
        return (self._code & ALL_CARDS) == (self._hand or self._no_hand("clears"))

    @property
    def _rank(self) -> str:
        """The anchor's value in a sentence: 'queen'."""
        return notation.RANK_NAMES[self.anchor.value - 1]

    def _no_hand(self, name: str) -> NoReturn:
        raise AttributeError(
            f"Only a route from legal_routes has .{name}, since it depends on the hand. For any"
            f" other, use position.preview(route).{name}."
        )

    def beats(self, other: CardsLike | None) -> bool:
        """Whether this route may follow `other`. Every route may follow None."""
        return other is None or self > read_route(other)

    def __gt__(self, other: Route) -> bool:
        return engine.beats(self._code, other._code) if isinstance(other, Route) else NotImplemented

    def __eq__(self, other: object) -> bool:
        return self._code == other._code if isinstance(other, Route) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._code)

    def __reduce__(self) -> tuple[type[Route], tuple[str]]:
        return Route, (str(self),)

    def __len__(self) -> int:
        return (self._code & ALL_CARDS).bit_count()

    def __iter__(self) -> Iterator[Card]:
        return iter(self.cards)

    def __contains__(self, card: object) -> bool:
        return card in self.cards

    def __str__(self) -> str:
        return _written(self._code).text

    def __repr__(self) -> str:
        return f"Route({str(self)!r})"

    def _as_picture(self) -> Picture:
        return cards_picture([str(card) for card in self], self.label, anchored=True)

    def _repr_html_(self) -> str:
        cards = [str(card) for card in self]
        return cards_html(cards, self.label, caption=self.kind.title(), anchored=True)


class Rest:
    """The type of `REST`, the move that takes the fatigue pile.

    >>> from alpine_widget import Game
    >>> Game(1).play(REST)
    Rest: took one fatigue card
    """

    __slots__ = ()
    _code: Final = turns.REST
    label: Final = "Rest"

    def __reduce__(self) -> str:
        return "REST"

    def __str__(self) -> str:
        return "rest"

    def __repr__(self) -> str:
        return "REST"


REST: Final = Rest()
"""The move that takes the fatigue pile and discards the previous route."""

Move: TypeAlias = Route | Rest
"""A route, or `REST`."""


class Suggestion:
    """Advice, like a hint, that stands for its move wherever a move is asked for."""

    move: Move


MoveLike: TypeAlias = Move | Suggestion | CardsLike
"""Whatever `game.play` takes: a move, a hint, the cards of a route, or the text 'rest'."""


class _Written(NamedTuple):
    cards: Cards
    text: str
    label: str


@lru_cache(maxsize=1024)  # The table writes out every move of a game at every click.
def _written(code: int) -> _Written:
    anchor, kind = engine.anchor_of(code), _KINDS[engine.kind_of(code)]
    others = cards_from(engine.cards_of(code) ^ (1 << anchor))
    ordered = *(others[::-1] if kind == "descend" else others), BY_NUMBER[anchor]
    cards = tuple.__new__(Cards, ordered)
    return _Written(cards, str(cards), f"{kind.title()} {cards.symbols}")


def route_from(code: int, hand: int = 0, draws: int | None = None) -> Route:
    """With the `hand` that it is played from, the route knows what it draws."""
    route = object.__new__(Route)
    route._code, route._hand, route._draws = code, hand, draws
    return route


def read_route(route: CardsLike) -> Route:
    if type(route) is str:
        return _route_in(route)
    return route if isinstance(route, Route) else Route(route)


@lru_cache(maxsize=4_096)  # A class's records spell the same routes again and again.
def _route_in(text: str) -> Route:
    return Route(text)


def read_move(move: MoveLike) -> Move:
    """A move from a move, from its text form, or from cards."""
    if isinstance(move, Suggestion):
        return move.move
    if isinstance(move, Rest):
        return REST
    short_text = isinstance(move, str) and len(move) <= notation.MAX_TEXT
    if short_text and notation.plain(str(move)).strip() == "rest":
        return REST
    return read_route(move)


def kinds_that_fit(cards: Cards) -> list[Kind]:
    bits = bits_of(cards)
    return [kind for kind, code in KIND_CODES.items() if bits and engine.fits(bits, code)]


def _with_article(kind: Kind) -> str:
    return f"{'an' if kind == 'ascend' else 'a'} {kind.title()}"


def why_no_route(cards: Cards) -> str:
    return " ".join(f"Not {_with_article(kind)}: {_misfit(cards, kind)}." for kind in KIND_CODES)


def _infer_kind(cards: Cards) -> Kind:
    kinds = kinds_that_fit(cards)
    if not kinds:
        raise refusal(
            f"{cards.symbols} is no route", why_no_route(cards), InvalidRouteError, separator=". "
        )
    if len(kinds) == 1:
        return kinds[0]
    for kind in kinds:
        if Route(cards, kind).anchor is cards[-1]:
            return kind
    raise AmbiguousRouteError(
        f"{cards.symbols} is ambiguous: it can be an Ascend or a Descend."
        f" Put {max(cards).symbol} last to ascend, or {min(cards).symbol} last to descend."
    )


def _misfit(cards: Cards, kind: Kind) -> str:
    """Why the engine found that these cards do not fit this kind."""
    if kind == "traverse":
        return "the values differ"
    if len(cards) == 1:
        return "that takes two or more cards"
    if kind == "descend":
        return "the suits differ"
    values = [card.value for card in cards]
    for value in sorted(values):
        if values.count(value) > 1:
            return f"the {notation.RANK_NAMES[value - 1]} is repeated"
    gap = min(set(range(min(values), max(values))) - set(values))
    if 1 in values and 13 in values:
        return "aces are low, and values do not wrap from king to ace"
    return f"the {notation.RANK_NAMES[gap - 1]} is missing"


def typed(move: Move) -> str:
    """'Ascend 3C 4D 5H': for tables, from which a move is copied into code."""
    return f"{move.kind.title()} {move}" if isinstance(move, Route) else move.label


def why_not_higher(route: Route, previous: Route) -> str:
    """Which of the three comparisons failed."""
    if len(route) != len(previous):
        return f"it has fewer cards ({len(route)} against {len(previous)})"
    if route.kind != previous.kind:
        return (
            f"with the same number of cards the kind decides, and {_with_article(route.kind)}"
            f" ranks below {_with_article(previous.kind)}"
        )
    return (
        "with the same number of cards and the same kind the anchor decides, and the"
        f" {route._rank} is not higher than the {previous._rank}"
    )
