"""`Why`: what sets two moves apart, in a few sentences."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from html import escape
from typing import NamedTuple

from ..errors import AlpineError
from ..model.cards import Card, Cards
from ..model.legal_routes import effect_of
from ..model.position import Position
from ..model.routes import REST, Move, MoveLike, Route
from ..odds.move_odds import outlook
from ..pictures.cards import cards_html, grid_html
from ..pictures.sheets import framed
from ..stats.intervals import unpaired_difference
from ..stats.numbers import percent
from ..support.wording import abridged, counted, numbered
from .analysis import analyse
from .chance import Chance
from .coach import Coach
from .exact.chances import ExactChances
from .exact.explanation import about_draw, chance_text, line_text
from .judges import ExactJudge
from .reviewed_move import _LEAST_CARDS

_CLEAR_LEAD = 0.05  # About the usual error of an estimate.


class Side(NamedTuple):
    """One of the two moves."""

    move: Move
    chance: Chance
    figure: str  # 'wins 31/42 ≈ 73.8%'
    text: str
    by_card: dict[Card, float]  # Where it is exact, the chance after each card that could come.


@dataclass(frozen=True, repr=False)
class Why:
    """What `game.why()` gives. It shows as sentences, and in a notebook with cards.

    >>> from alpine_widget import Game, Rules
    >>> why = Game(4, rules=Rules.level("last card")).why("5S", "4S")
    >>> why.chances
    (73.81% (exact), 40.48% (exact))
    """

    _headline: str
    _sides: tuple[Side, Side]
    _notes: tuple[str, ...]

    @property
    def moves(self) -> tuple[Move, Move]:
        """The two moves, in the order in which they were given."""
        return self._sides[0].move, self._sides[1].move

    @property
    def chances(self) -> tuple[Chance, Chance]:
        """The chance of winning after each, with good play from there on."""
        return self._sides[0].chance, self._sides[1].chance

    def __repr__(self) -> str:
        sides = [f"{side.move.label} {side.figure}. {side.text}" for side in self._sides]
        return "\n".join([self._headline, *sides, " ".join(self._notes)])

    def _repr_html_(self) -> str:
        columns = "".join(map(_side_html, self._sides))
        body = f'<div style="display:flex;flex-wrap:wrap;gap:.6em 2em">{columns}</div>'
        return framed(self._headline, body, [" ".join(self._notes)], "max-width:62em")


def _side_html(side: Side) -> str:
    cards = [str(card) for card in side.move.cards] if isinstance(side.move, Route) else []
    picture = cards_html(cards or [None], side.move.label, anchored=bool(cards))
    grid = grid_html({str(card): share for card, share in side.by_card.items()})
    return (
        f'<div style="flex:1 1 22em">{picture}<div style="margin:.3em 0">'
        f"<b>{escape(f'{side.move.label} {side.figure}.')}</b> {escape(side.text)}</div>"
        f"{grid if side.by_card else ''}</div>"
    )


def why(position: Position, first: MoveLike | None, second: MoveLike | None, coach: Coach) -> Why:
    moves = _two_moves(position, [each for each in (first, second) if each is not None], coach)
    one, other = sides = tuple(_side(position, move, coach) for move in moves)
    return Why(_headline(one, other), (one, other), (*_difference(*sides), _method(*sides)))


def _two_moves(position: Position, given: list[MoveLike], coach: Coach) -> list[Move]:
    """The coach's best moves fill the places that are left."""
    moves, hand = [position._legal(move) for move in given], position._state.hand
    if len(moves) == 2 and moves[0] == moves[1]:
        raise AlpineError(
            f"Both moves are {moves[0].label}. Give two, or one to set against the best."
        )
    for move in _best_first(position, coach) if len(moves) < 2 else ():
        if effect_of(hand, move._code) not in [effect_of(hand, each._code) for each in moves]:
            moves.append(move)
        if len(moves) == 2:
            break
    for move in [*position.legal_routes[:2], *[REST] * position.can_rest]:  # These lose at once.
        if len(moves) < 2 and move not in moves:
            moves.append(move)
    if len(moves) < 2:
        raise AlpineError(f"{moves[0].label} is the only legal move, so there is none to compare.")
    return moves


def _best_first(position: Position, coach: Coach) -> Iterator[Move]:
    yield position._move(coach.plan(position).line[0])
    # To check the figure of every other move would take seconds.
    unchecked = coach._replace(games=None, only_plays=True)
    yield from (row.move for row in analyse(position, unchecked))


def _side(position: Position, move: Move, coach: Coach) -> Side:
    best = coach.plan_after(position, move._code)
    chance, steps = best.chance, best.steps(position)
    line, (here, last) = [preview.move for _, preview in steps], steps[-1]
    figure = f"wins {chance._figure} ({chance.basis})"
    if chance.basis == "exact":
        figure = chance_text(chance._fraction(position), position)
    judge = coach.judge(position)
    plan = f"It draws nothing, and its best line is {line_text(line)}. " if line[1:] else ""
    subject = "The last of those" if plan else "It"
    if last.wins or last.loses:
        ending = "empties your hand" if last.wins else "owes more cards than are left"
        return Side(move, chance, figure, f"{plan}{subject} {ending}.", {})
    if not isinstance(judge, ExactJudge):
        return Side(move, chance, figure, f"{plan}{subject} {_about_odds(here, line[-1])}", {})
    exact = ExactChances(judge._search).line(position, line)
    shares = {card: float(share) for card, share in exact.by_card.items()}
    if not plan and position.cards_to_draw == 1:
        plan = "It draws the last card. "
    return Side(move, chance, figure, plan + about_draw(exact), shares)


def _about_odds(position: Position, move: Move) -> str:
    odds = outlook(position, move)
    size = len(odds.draw.keep) + odds.draw.count
    text = f"draws {counted(odds.draw.count, 'card')}, for a hand of {size}."
    if odds.preview.clears:
        text = f"empties your hand, and brings a fresh one of {size}."
    longest = f"longest route averages {odds.longest_route.mean:.2f} cards"
    if (beats := odds.can_beat) is None:
        return f"{text} That hand's {longest}."
    ways = f"{beats.favourable:,} of the {beats.total:,} draws ({percent(beats, 1)})"
    return f"{text} That hand holds a higher route in {ways}, and its {longest}."


def _headline(*sides: Side) -> str:
    better, worse = sorted(sides, key=lambda side: side.chance._merit, reverse=True)
    first, second = better.move.label, worse.move.label
    spare = better.chance.expected_spare - worse.chance.expected_spare
    if unpaired_difference(better.chance, worse.chance, 0.95).low > 0:
        return f"{first} is better than {second}."
    if better.chance.basis == worse.chance.basis == "exact":
        return f"{first} and {second} {'are equally good' if better.chance.value else 'both lose'}."
    if better.chance.value - worse.chance.value >= _CLEAR_LEAD:
        return f"{first} is probably better than {second}, though an estimate can be wrong."
    close = "The chances are too close for an estimate to tell apart"
    if abs(spare) < _LEAST_CARDS:
        return f"{close}, so {first} and {second} are about as good."
    roomier = first if spare > 0 else second
    return f"{close}, but {roomier} leaves about {abs(spare):.1f} more cards to spare."


def _difference(*sides: Side) -> list[str]:
    """The cards that win after one move and not after the other."""
    if not all(side.by_card and {*side.by_card.values()} <= {0, 1} for side in sides):
        return []
    sentences = []
    for one, other in sides, sides[::-1]:
        if only := Cards(card for card, wins in one.by_card.items() if wins > other.by_card[card]):
            verb = "wins" if len(only) == 1 else "win"
            named = abridged(only.symbols.split(), 20)
            sentences.append(
                f"{numbered(len(only), 'card')} {verb} only after {one.move.label}: {named}."
            )
    return sentences


def _method(*sides: Side) -> str:
    rough = [side for side in sides if side.chance.basis != "exact"]
    if not rough:
        return "Every figure here is counted exactly, for best play that does not see the deck."
    which = "chances of winning are" if rough[1:] else f"chance after {rough[0].move.label} is"
    return (
        f"The draws and the odds of the next hand are counted exactly. The {which}"
        f" {rough[0].chance.basis} by the coach, as are the cards to spare."
    )
