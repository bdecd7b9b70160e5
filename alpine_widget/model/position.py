"""`Position`: all that the player can know, and nothing else."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import TYPE_CHECKING, Any, Literal, SupportsIndex, TypeAlias

from ..engine import cardsets, routes as engine, turns
from ..engine.evaluation import is_doomed
from ..errors import AlpineError, IllegalMoveError, NoNextHandError, refusal
from ..pictures.cards import Picture
from ..pictures.table import TableContents, table_picture, table_text
from ..support.checks import quoted
from ..support.wording import counted, listed, numbered
from .cards import Cards, CardsLike, bits_of, cards_from
from .drawing import checked_outcome_count, every_draw, named_draw, random_draw
from .finishing import finishes_in
from .legal_routes import LegalRoutes, candidate_codes
from .previews import Preview
from .routes import (
    KIND_CODES,
    REST,
    Kind,
    Move,
    MoveLike,
    Route,
    read_move,
    route_from,
    why_not_higher,
)
from .rules import Rules, settings_of
from .setting_up import SetUp, checked_set_up

if TYPE_CHECKING:
    from ..coaching.exact.best_play import BestPlay
    from ..odds.experiments.draw import Draw

Status: TypeAlias = Literal["playing", "won", "lost"]
"""Whether a game goes on, or how it ended."""

_STATUSES: dict[int, Status] = {turns.PLAYING: "playing", turns.WON: "won", turns.LOST: "lost"}
_MOST_TO_PLAY_OUT = 13  # A larger hand can take too long to try.


@dataclass(frozen=True, eq=False, repr=False)
class Position:
    """A moment of a game. It is immutable, and holds neither the seed nor the order of the deck.

    >>> from alpine_widget import Game
    >>> position = Game(seed=7).position
    >>> len(position.hand), len(position.unseen), position.status
    (10, 42, 'playing')
    """

    rules: Rules
    milestones: tuple[Route, ...]
    _state: turns.State
    _seen: int
    # Each earlier state and the move made in it, so that a game that starts here can be rebuilt.
    # None in a pickle that is older than this field.
    _past: tuple[tuple[turns.State, int], ...] | None = None
    _out_of_play: int = 0  # From the start of the game: set aside face up, or left out of a set-up.
    _is_set_up: bool = False  # The game began at a set-up position, and not with a deal.

    @staticmethod
    def set_up(
        hand: CardsLike,
        unseen: CardsLike | None = None,
        *,
        fatigue: SupportsIndex | None = None,
        previous: CardsLike | None = None,
        milestones: Iterable[CardsLike] = (),
        rules: Rules | None = None,
    ) -> Position:
        """Any position. The cards that are not named are out of play.

        unseen: the cards of the deck and the fatigue pile together. By default, all the others.
            Where the rules set cards aside face down, those are among them too.
        fatigue: how many of those are in the fatigue pile. By default, one.
        previous: the route to beat.
        milestones: the routes that have been milestones, in order.
        rules: house rules, which must name their `goal`. Without them, one more milestone wins.

        >>> Position.set_up(hand="4D 6C KS", unseen="AH 10D 10H QC", fatigue=3, previous="5C")
        <Position: hand 4D 6C KS, to beat 5C, deck 1, fatigue 3, milestones 0 of 1, playing>
        """
        return _from_set_up(checked_set_up(hand, unseen, fatigue, previous, milestones, rules))

    @cached_property
    def hand(self) -> Cards:
        """The cards in hand, sorted by value and then suit."""
        return cards_from(self._state.hand)

    @cached_property
    def unseen(self) -> Cards:
        """The cards of the deck, the fatigue pile and any set aside face down, together, sorted."""
        return cards_from(self._unseen)

    @property
    def cards_to_draw(self) -> int:
        """How many cards the deck and the fatigue pile hold. Any unseen card may be among them."""
        return turns.cards_to_draw(self._state)

    @property
    def legal_routes(self) -> LegalRoutes:
        """The routes that may be played now, lowest first."""
        # Not a cached_property, whose lock costs a strategy 3% of its time before Python 3.12.
        kept = self.__dict__
        if "legal_routes" not in kept:
            kept["legal_routes"] = LegalRoutes(self._state)
        routes: LegalRoutes = kept["legal_routes"]
        return routes

    @property
    def candidate_moves(self) -> tuple[Move, ...]:
        """The moves worth a look, lowest first and with `REST` last. There are at most 201.

        It leaves out a move that repeats another, and one that loses at once unless they all do.
        """
        codes = candidate_codes(self._state, settings_of(self.rules))
        return tuple(self._move(code) for code in codes)

    @property
    def set_aside(self) -> Cards:
        """The cards that the house rule `set_aside` turned face up at the deal, sorted."""
        return cards_from(0 if self._is_set_up else self._out_of_play)

    @property
    def cards_to_spare(self) -> int | None:
        """The cards left to draw at the end of a won game. It is None for any other."""
        return self.cards_to_draw if self._state.status == turns.WON else None

    @property
    def previous_route(self) -> Route | None:
        """The route to beat, if there is one."""
        previous = self._state.previous
        return None if previous == engine.NO_ROUTE else route_from(previous)

    @property
    def deck_size(self) -> int:
        """The number of cards in the deck."""
        return cardsets.DECK_SIZE - self._state.dealt

    @property
    def fatigue_size(self) -> int:
        """The number of cards in the fatigue pile."""
        return self._state.fatigue.bit_count()

    @property
    def status(self) -> Status:
        """'playing', 'won' or 'lost'."""
        return _STATUSES[self._state.status]

    @property
    def can_rest(self) -> bool:
        """Whether resting is legal. It may still lose: see ``preview(REST).loses``."""
        return turns.may_rest(self._state, settings_of(self.rules))

    def best_milestone(self, kind: Kind) -> Route | None:
        """The milestone that the table shows in the box of this kind."""
        return max((route for route in self.milestones if route.kind == kind), default=None)

    def extensions(self, cards: CardsLike = ()) -> Cards:
        """The other cards of the hand that some legal route holds together with `cards`."""
        chosen, hand = bits_of(self._held(cards)), self._state.hand
        found = 0
        for card in cardsets.members(hand & ~chosen):
            if turns.may_play(self._state, engine.highest_route_with(hand, chosen | (1 << card))):
                found |= 1 << card
        return cards_from(found)

    def preview(self, move: MoveLike) -> Preview:
        """What the move would do. An illegal move raises the same error as playing it."""
        move = self._legal(move)
        before, code = self._state, move._code
        after, _ = turns.before_draw(before, code, settings_of(self.rules))
        counted = engine.counted_cards(before.hand, code) if isinstance(move, Route) else 0
        return Preview(
            move=move,
            draws=turns.cards_owed(before, code),
            counted=cards_from(counted),
            clears=turns.clears(before, code),
            milestone=after.milestones if after.milestones > before.milestones else None,
            wins=after.status == turns.WON,
            loses=after.status == turns.LOST,
            rules=self.rules,
        )

    def odds(self, move: MoveLike) -> Draw:
        """The hand after a move, as a `Draw` from all the unseen cards."""
        from ..odds.experiments.draw import draw_from

        preview = self.preview(move)
        if preview.wins or preview.loses:
            raise NoNextHandError(
                f"{preview.move.label} {'wins' if preview.wins else 'loses'} the game for certain,"
                " so there is no next hand to give odds on. preview(move).wins and .loses say so"
                " beforehand."
            )
        keep = self._state.hand & ~engine.cards_of(preview.move._code)
        count = self.rules.hand_size if preview.clears else preview.draws
        return draw_from(keep, self._unseen, count)

    def after(self, move: MoveLike, *, rng: Any = None, drawn: CardsLike | None = None) -> Position:
        """The position after an imagined move. It never looks at the real deck.

        rng: a generator that picks the cards to draw from the unseen ones. By default, the
            `random` module does.
        drawn: the cards to draw instead. After a milestone, they are the fresh hand.

        >>> position = Position.set_up("4D 6C KS", "AH 10D 10H QC", fatigue=3, previous="5C")
        >>> position.after("6C", drawn="QC").hand
        Cards('4D QC KS')
        """
        move = self._legal(move)
        code, unseen = move._code, cardsets.ALL_CARDS ^ self._seen
        state, count = turns.before_draw(self._state, code, settings_of(self.rules))
        if drawn is None:
            cards = random_draw(rng, count, unseen)
        elif rng is None:
            cards = named_draw(drawn, move, count, unseen)
        else:
            raise AlpineError("Give rng= to draw at random or drawn= to name the cards, not both.")
        return self._next(code, turns.holding(state, cards) if cards else state)

    def outcomes(self, move: MoveLike) -> dict[Position, Fraction]:
        """Every position that a move can lead to, with its exact probability. At most 150,000.

        >>> position = Position.set_up("4D 6C KS", "AH 10D", previous="5C")
        >>> {str(each.hand): str(chance) for each, chance in position.outcomes("6C").items()}
        {'AH 4D KS': '1/2', '4D 10D KS': '1/2'}
        """
        move = self._legal(move)
        code, unseen = move._code, self._unseen
        state, count = turns.before_draw(self._state, code, settings_of(self.rules))
        each = Fraction(1, checked_outcome_count(move, count, unseen))
        draws = every_draw(count, unseen)
        return {self._next(code, turns.holding(state, cards)): each for cards in draws}

    def best_play(self) -> BestPlay:
        """The exact chance of winning, here and after each move, for a player who plays best.

        That player does not see the deck. It is for endgames and rounds: a position that is too
        large to work out raises `TooManyHandsError` within seconds.
        """
        from ..coaching.exact.best_play import best_play

        return best_play(self)

    def _require_playing(self) -> None:
        if self.status != "playing":
            advice = f"you have {self.status}. Undo, restart or start a new game."
            raise refusal("The game is over", advice, IllegalMoveError)

    def _held(self, cards: CardsLike) -> Cards:
        """The cards, if all of them are in the hand."""
        cards = Cards(cards)
        if missing := cards_from(bits_of(cards) & ~self._state.hand):
            names, verb = listed(missing.symbols.split()), "is" if len(missing) == 1 else "are"
            raise IllegalMoveError(
                f"{names} {verb} not in your hand, which is {self.hand.symbols}."
            )
        return cards

    def _legal(self, given: MoveLike) -> Move:
        """The move, if the rules allow it here."""
        if type(given) is Route and turns.may_play(self._state, given._code):
            return given
        self._require_playing()
        move = read_move(given)
        if not isinstance(move, Route):
            if not self.can_rest:
                raise refusal(
                    "There is nothing to rest from",
                    "the fatigue pile is empty and there is no previous route to discard. Play any"
                    " route.",
                    IllegalMoveError,
                )
        elif not turns.may_play(self._state, move._code):
            self._held(move)
            previous = route_from(self._state.previous)
            advice = "Play a higher route, or rest." if self.legal_routes else "You must rest."
            headline = f"{move.label} does not beat {previous.label}"
            raise refusal(headline, f"{why_not_higher(move, previous)}. {advice}", IllegalMoveError)
        return move

    @property
    def _next_milestone(self) -> str:
        """What it needs, in words. It is empty where any route will do."""
        if self.rules.milestones == "any" or not self.milestones or self.status != "playing":
            return ""
        last = self.milestones[-1]
        if self.rules.milestones == "higher":
            return f"the next must beat {last.label}"
        return f"the next needs {len(last) + 1} cards or more"

    def _contents(self, title: str = "") -> TableContents:
        def in_box(route: Route | None, kind: Kind) -> list[str]:
            return [str(card) for card in route] if route and route.kind == kind else []

        to_beat, (label, face_up) = self.previous_route, self._on_show
        return TableContents(
            title=title,
            status=self.status,
            fatigue=self.fatigue_size,
            deck=self.deck_size,
            face_down=self._face_down,
            progress=f"milestones {len(self.milestones)} of {self.rules.goal}",
            rows=[
                (kind.title(), in_box(to_beat, kind), in_box(self.best_milestone(kind), kind))
                for kind in KIND_CODES
            ],
            hand=[str(card) for card in self.hand],
            face_up=(label, [str(card) for card in face_up]),
            cards_to_spare=self.cards_to_spare,
        )

    @property
    def _on_show(self) -> tuple[str, Cards]:
        """The cards that a player must be shown to know which are unseen, with their label."""
        return ("unseen", self.unseen) if self._is_set_up else ("set aside", self.set_aside)

    @property
    def _face_down(self) -> int:
        return turns.face_down_count(settings_of(self.rules))

    @property
    def _has_outs(self) -> bool:
        """One card is left to draw, of many: so every chance is a count of the unseen cards."""
        return self.rules.face_down and self.cards_to_draw == 1 < len(self.unseen)

    @property
    def _why_lost(self) -> str:
        """Why a game that is still in play cannot be won, where that takes no search to see."""
        state, settings = self._state, settings_of(self.rules)
        if self.status != "playing":
            return ""
        if (spare := turns.spare_cards(state, settings)) < 0:
            hands = counted(self.rules.goal - state.milestones - 1, "more fresh hand")
            return (
                f"You need {self.cards_to_draw - spare} cards for {hands}, and the deck and the"
                f" fatigue pile hold only {self.cards_to_draw}."
            )
        if is_doomed(state, self._unseen, settings):
            rule = f"Each milestone must be {self.rules.milestones} than the last"
            return f"{rule}, and the cards that are left cannot make such routes."
        if self.cards_to_draw or len(self.hand) > _MOST_TO_PLAY_OUT:
            return ""
        if finishes_in(state, settings).exists(state.hand, engine.height_of(state.previous)):
            return ""
        ending = " to a milestone that counts" if self._next_milestone else ""
        return f"No card is left to draw, and your hand cannot be played out{ending}."

    @property
    def _draws_left(self) -> str:
        """'1 card left to draw, out of 42 unseen'."""
        if not self.cards_to_draw:
            return "no card left to draw"
        return (
            f"{numbered(self.cards_to_draw, 'card')} left to draw, out of {len(self.unseen)} unseen"
        )

    @property
    def _start(self) -> Position | None:
        """The set-up position that led here, or None if a deal did."""
        if not self._is_set_up:
            return None
        state = self._past[0][0] if self._past else self._state
        unseen = cardsets.ALL_CARDS & ~self._out_of_play & ~state.hand
        return _from_set_up(SetUp(self.rules, self.milestones[: state.milestones], state, unseen))

    @property
    def _unseen(self) -> int:
        return cardsets.ALL_CARDS & ~self._seen

    def _move(self, code: int) -> Move:
        """A route knows what it draws here."""
        return REST if code == turns.REST else route_from(code, self._state.hand)

    def _played(self, move: Move, deck: Sequence[int]) -> Position:
        """After a legal move, with the real deck."""
        code = move._code
        return self._next(code, turns.advance(self._state, code, deck, settings_of(self.rules)))

    def _next(self, code: int, state: turns.State) -> Position:
        # Not through the frozen class's __init__, which would take a tenth of a simulation's time.
        position, past, milestones = object.__new__(Position), self._past, self.milestones
        if state.milestones > len(milestones):
            milestones += (route_from(state.last_milestone),)
        fields = position.__dict__
        fields["rules"] = self.rules
        fields["milestones"] = milestones
        fields["_state"] = state
        fields["_seen"] = self._seen | state.hand
        fields["_past"] = None if past is None else (*past, (self._state, code))
        fields["_out_of_play"] = self._out_of_play
        fields["_is_set_up"] = self._is_set_up
        return position

    def __getstate__(self) -> dict[str, Any]:
        """Without the attributes that are kept once they have been worked out."""
        return {name: getattr(self, name) for name in self.__dataclass_fields__}

    def _identity(self) -> tuple[object, ...]:
        # Not the whole state: where in the deck the fatigue cards lay makes no difference.
        piles = self._state.hand, self._seen, self.deck_size
        return piles, self.previous_route, self.milestones, self.status, self.rules

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Position):
            return NotImplemented
        return self._identity() == other._identity()

    def __hash__(self) -> int:
        return hash(self._identity())

    def __repr__(self) -> str:
        to_beat = f"to beat {self.previous_route}, " if self.previous_route else ""
        face_down = f"face down {self._face_down}, " if self._face_down else ""
        return (
            f"<Position: hand {self.hand or 'empty'}, {to_beat}deck {self.deck_size}, fatigue"
            f" {self.fatigue_size}, {face_down}milestones {len(self.milestones)} of"
            f" {self.rules.goal}, {self.status}>"
        )

    def __str__(self) -> str:
        return table_text(self._contents())

    def _as_picture(self) -> Picture:
        return table_picture(self._contents())

    def _repr_html_(self) -> str:
        return self._as_picture().html()


def as_start(start: object) -> Position:
    """The same position without its past, for a game to begin at."""
    if not isinstance(start, Position):
        raise AlpineError(
            "start must be a position, from Position.set_up() or game.position, not"
            f" {quoted(start)}."
        )
    start._require_playing()
    state = turns.with_piles(start._state, start.fatigue_size, start.deck_size)
    return _from_set_up(SetUp(start.rules, start.milestones, state, start._unseen))


def _from_set_up(set_up: SetUp) -> Position:
    rules, milestones, state, unseen = set_up
    seen = cardsets.ALL_CARDS & ~unseen
    return Position(rules, milestones, state, seen, (), seen & ~state.hand, _is_set_up=True)


def opening_position(deck: Sequence[int], rules: Rules) -> Position:
    state = turns.opening(deck, settings_of(rules))
    aside = 0 if rules.face_down else sum(1 << card for card in deck[: rules.set_aside])
    return Position(rules, (), state, state.hand | aside, (), aside)
