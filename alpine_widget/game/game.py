"""`Game`: a game of Alpine with no display."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from copy import copy
from functools import cached_property
from typing import TYPE_CHECKING, Any, SupportsIndex, TypeVar

from ..errors import AlpineError, InvalidRouteError
from ..model.cards import Card, Cards, CardsLike
from ..model.legal_routes import LegalRoutes
from ..model.position import Position, Status
from ..model.previews import MoveResult, Preview
from ..model.routes import REST, Move, MoveLike, Route
from ..model.rules import Rules
from ..pictures.cards import Picture
from ..pictures.table import table_picture, table_text
from ..support.checks import quoted
from .deal import Deal
from .help import Aid, Help
from .records import read_record, require_room, write_python, write_record, write_whole_record
from .timeline import Timeline

# The odds and the layers above are imported by the methods that use them, so play starts quickly.
if TYPE_CHECKING:
    from ..coaching.analysis import Analysis
    from ..coaching.chance import Chance
    from ..coaching.exact.best_play import BestPlay
    from ..coaching.hints import Hint
    from ..coaching.review import Review
    from ..coaching.solution import Solution
    from ..coaching.why import Why
    from ..forecasts.forecast import Forecast
    from ..forecasts.scores import Forecasts
    from ..odds.experiments.draw import Draw
    from ..odds.move_odds import OddsTable
    from ..odds.questions.expressions import Event
    from ..simulation.player import Strategy

AnyGame = TypeVar("AnyGame", bound="Game")
Answer = TypeVar("Answer")


class Game:
    """A game of Alpine. `AlpineGame` is the same game on a table.

    seed: the number of the deal, from 0 to 2**63 - 1. Without one, a fresh deal.
    rules: house rules.
    deck: cards to set on top of the deck, first dealt first. The seed shuffles the rest.
    start: a position to begin at, such as one from `Position.set_up`. The seed shuffles its unseen
        cards.

    >>> game = Game(deck="3C 4D 5H 9S KD AC AS 2C 2D 2S")
    >>> game.play("3C 4D 5H")
    Ascend 3♣ 4♦ 5♥: drew 2, since two cards left are higher than the 5
    """

    def __init__(
        self,
        seed: SupportsIndex | None = None,
        *,
        rules: Rules | None = None,
        deck: CardsLike | None = None,
        start: Position | Game | None = None,
    ) -> None:
        self._timeline = Timeline.start(Deal.checked(seed, rules, deck, _position_in(start)))

    def _change(self, change: Callable[[Timeline], Timeline]) -> Timeline:
        """Every change goes through here, so a display has one thing to wrap."""
        self._timeline = change(self._timeline)
        self._score_forecasts()
        return self._timeline

    def _score_forecasts(self) -> None:
        """Tell the objects that `predict` returned. A timeline's own are shared with copies."""
        for forecast in self._timeline.forecasts if self._awaited else ():
            if forecast.happened is not None:
                for given in self._awaited.pop(self._key_of(forecast), ()):
                    object.__setattr__(given, "happened", forecast.happened)

    def _key_of(self, forecast: Forecast) -> object:
        return self._timeline.deal, forecast._subject, forecast.probability, *forecast._marks

    @cached_property
    def _awaited(self) -> dict[object, list[Forecast]]:
        return {}

    def _note_help(self, aid: Aid) -> None:
        # In a round, the coach's chance is the odds of the finish, which a forecast asks for.
        also: list[Aid] = ["odds"] if aid == "hints" and self._timeline.deal.round else []
        self._change(lambda timeline: timeline.having_used(aid, *also))

    def _helped_by(self, aid: Aid, answer: Answer) -> Answer:
        self._note_help(aid)
        return answer

    @classmethod
    def _of(cls: type[AnyGame], timeline: Timeline) -> AnyGame:
        game = object.__new__(cls)
        game._timeline = timeline
        return game

    # What the player can know

    @property
    def position(self) -> Position:
        """This moment of the game, as an immutable value with no hidden card in it."""
        return self._timeline.position

    @property
    def hand(self) -> Cards:
        """The cards in hand, sorted by value and then suit."""
        return self.position.hand

    @property
    def legal_routes(self) -> LegalRoutes:
        """The routes that may be played now, lowest first, as a lazy sequence."""
        return self.position.legal_routes

    @property
    def previous_route(self) -> Route | None:
        """The route to beat, if there is one."""
        return self.position.previous_route

    @property
    def milestones(self) -> tuple[Route, ...]:
        """The milestones that counted, in order."""
        return self.position.milestones

    @property
    def deck_size(self) -> int:
        """The number of cards in the deck."""
        return self.position.deck_size

    @property
    def fatigue_size(self) -> int:
        """The number of cards in the fatigue pile."""
        return self.position.fatigue_size

    @property
    def status(self) -> Status:
        """'playing', 'won' or 'lost'."""
        return self.position.status

    @property
    def cards_to_spare(self) -> int | None:
        """The cards left to draw at the end of a won game. It is None for any other."""
        return self.position.cards_to_spare

    @property
    def rules(self) -> Rules:
        """The house rules."""
        return self._timeline.deal.rules

    @property
    def seed(self) -> int:
        """The number of the deal."""
        return self._timeline.deal.seed

    @property
    def history(self) -> tuple[Move, ...]:
        """The moves that led here, clicked and scripted alike."""
        return self._timeline.history

    @property
    def turn(self) -> int:
        """How many moves led here."""
        return self._timeline.turn

    # Moves

    def preview(self, move: MoveLike) -> Preview:
        """What a move would do: `.draws`, `.clears`, `.wins`, `.loses`. It changes nothing."""
        return self.position.preview(move)

    def play(self, move: MoveLike) -> MoveResult:
        """Play a `Route`, `REST`, or cards in any order. A Traverse's anchor is its last card."""
        return self._change(lambda timeline: timeline.played(move)).results[-1]

    def ascend(self, cards: CardsLike) -> MoveResult:
        """Play two or more consecutive values."""
        return self.play(Route(cards, "ascend"))

    def traverse(self, cards: CardsLike, anchor: Card | str | None = None) -> MoveResult:
        """Play one or more cards of one value. The anchor is the last, unless you name one."""
        route = Route(cards, "traverse")
        if anchor is not None:
            anchor = Card(anchor)
            if anchor not in route:
                raise InvalidRouteError(
                    f"The anchor {anchor.symbol} must be one of the cards {route.cards.symbols}."
                    " Give all the cards first, as in traverse('9C 9H', anchor='9C')."
                )
            route = Route(sorted(route, key=lambda card: card is anchor))
        return self.play(route)

    def descend(self, cards: CardsLike) -> MoveResult:
        """Play two or more cards of one suit."""
        return self.play(Route(cards, "descend"))

    def rest(self) -> MoveResult:
        """Take the fatigue pile and discard the previous route."""
        return self.play(REST)

    def autoplay(
        self, strategy: Strategy, moves: SupportsIndex | None = None, *, delay: float = 0
    ) -> None:
        """Let a strategy make some moves, or all that are left, `delay` seconds apart."""
        from ..simulation.autoplay import Autoplay

        Autoplay(self, strategy, moves, delay).finish()

    # Odds and forecasts

    def odds(self, move: MoveLike) -> Draw:
        """The hand after a move, as a `Draw`. It rests on nothing but the cards seen so far."""
        return self._helped_by("odds", self.position.odds(move))

    def odds_table(self) -> OddsTable:
        """The odds of every sensible move, as a table that can be sorted."""
        from ..odds.move_odds import odds_table

        return self._helped_by("odds", odds_table(self.position))

    def predict(self, probability: float, move: MoveLike, event: Event | None = None) -> Forecast:
        """Lock a forecast for the hand after a move; by default, that it can beat that move."""
        from .predicting import new_forecast

        def lock(timeline: Timeline) -> Timeline:
            forecast = new_forecast(timeline, probability, move, event)
            _ = forecast.exact  # An event that is too much to count is refused before it is locked.
            return require_room(timeline._replace(forecasts=(*timeline.forecasts, forecast)))

        given = copy(self._change(lock).forecasts[-1])
        self._awaited.setdefault(self._key_of(given), []).append(given)
        return given

    @property
    def forecasts(self) -> Forecasts:
        """This game's forecasts, with their Brier scores and calibration plot."""
        from ..forecasts.scores import Forecasts

        return Forecasts(self._timeline.forecasts)

    # The coach and the solver

    def chance(
        self, *, games: int | None = None, seed: int = 0, compiled: bool | None = None
    ) -> Chance:
        """The chance of winning if the coach plays on from here. The arguments are `hint`'s."""
        from ..coaching.coach import Coach

        chance = Coach.checked(games, seed, compiled).chance(self.position)
        return self._helped_by("hints", chance) if self.status == "playing" else chance

    def hint(
        self, *, games: int | None = None, seed: int = 0, compiled: bool | None = None
    ) -> Hint:
        """The coach's move and its reason, from the position alone. `play` takes it as it is.

        games: how many games the coach simulates for each figure that it cannot count. Without
            them it estimates, which is much quicker. Some hundreds are more accurate.
        seed: of the shuffles for those games. It has nothing to do with the deal.
        compiled: whether to use numba. By default, only where that saves time.
        """
        from ..coaching.coach import Coach
        from ..coaching.hints import hint

        self.position._require_playing()
        return self._helped_by("hints", hint(self.position, Coach.checked(games, seed, compiled)))

    def analyse(
        self, *, games: int | None = None, seed: int = 0, compiled: bool | None = None
    ) -> Analysis:
        """The sensible moves, ranked by their chances of winning. The arguments are `hint`'s."""
        from ..coaching.analysis import analyse
        from ..coaching.coach import Coach

        self.position._require_playing()
        return self._helped_by(
            "hints", analyse(self.position, Coach.checked(games, seed, compiled))
        )

    def why(
        self,
        first: MoveLike | None = None,
        second: MoveLike | None = None,
        *,
        games: int | None = None,
        seed: int = 0,
        compiled: bool | None = None,
    ) -> Why:
        """Why one move is better than another. The other arguments are `hint`'s, and it is one.

        For a move that you leave out, it takes the best of the others.
        """
        from ..coaching.coach import Coach
        from ..coaching.why import why

        self.position._require_playing()
        coach = Coach.checked(games, seed, compiled)
        answer = self._helped_by("odds", why(self.position, first, second, coach))
        return self._helped_by("hints", answer)

    def best_play(self) -> BestPlay:
        """In an endgame or a round, the exact chance of winning with each move. It is a hint."""
        best = self.position.best_play()
        return self._helped_by("hints", best) if self.status == "playing" else best

    def review(
        self, *, games: int | None = None, seed: int = 0, compiled: bool | None = None
    ) -> Review:
        """The moves that led here, split into decisions and draws. The arguments are `hint`'s."""
        from ..coaching.coach import Coach
        from ..coaching.review import review

        timeline = self._timeline
        if not timeline.turn:
            raise AlpineError("There is nothing to review yet: it covers the moves that led here.")
        return self._helped_by("review", review(timeline, Coach.checked(games, seed, compiled)))

    def solve(self, *, limit: int | None = None, compiled: bool | None = None) -> Solution:
        """Look at the deck, and search for a winning line from here, for at most `limit` steps."""
        from ..coaching.solution import solve

        solution = solve(self._timeline, limit, compiled)
        return self._helped_by("solver", solution) if self.status == "playing" else solution

    @property
    def assistance(self) -> tuple[str, ...]:
        """Which of 'hints', 'solver' and 'autoplay' this deal has had. The record holds them."""
        return self._timeline.help.recorded

    # Going back and forth

    def undo(self) -> Move:
        """Take back the last move, and return it."""
        timeline = self._change(Timeline.undone)
        return timeline.results[timeline.turn].move

    def redo(self) -> MoveResult:
        """Make the move that was last undone. Any new move forgets those."""
        timeline = self._change(Timeline.redone)
        return timeline.results[timeline.turn - 1]

    def go_to(self, turn: SupportsIndex) -> None:
        """Undo or redo until `turn` moves have been made."""
        self._change(lambda timeline: timeline.at(turn))

    def line_up(self, moves: Iterable[MoveLike]) -> None:
        """Make these the moves that `redo` steps through, as in ``line_up(solve().moves)``."""
        if isinstance(moves, str | Route) or not isinstance(moves, Iterable):
            raise AlpineError(
                f"line_up takes a list of moves, like game.solve().moves, not {quoted(moves)}."
            )
        self._change(lambda timeline: timeline.lined_up(moves))

    def restart(self) -> None:
        """Go back to the start of this deal. The moves can still be redone."""
        self.go_to(0)

    def new_game(
        self,
        seed: SupportsIndex | None = None,
        *,
        rules: Rules | None = None,
        deck: CardsLike | None = None,
        start: Position | Game | None = None,
    ) -> None:
        """Deal again, under the rules of the last deal unless you give others."""
        if rules is None and start is None:
            rules = self._timeline.usual_rules
        deal = Deal.checked(seed, rules, deck, _position_in(start))
        self._change(lambda timeline: timeline.redealt(deal))

    def previous_game(self) -> None:
        """Take back `new_game`: return to the game that it replaced. The last 20 are kept."""
        self._change(Timeline.unshelved)

    # Keeping a game

    def record(self) -> str:
        """One line of text from which `from_record` rebuilds the game up to this turn."""
        return write_record(self._timeline)

    @classmethod
    def from_record(cls: type[AnyGame], text: str) -> AnyGame:
        """The game of a record. Wrapped lines, odd spaces, quotes and letter case do no harm."""
        timeline = read_record(text)
        game = cls(timeline.deal.seed)
        game._change(lambda _: timeline)
        return game

    def to_python(self) -> str:
        """A notebook cell that replays the game up to this turn."""
        return write_python(self._timeline)

    def copy(self) -> Game:
        """An independent `Game` at the same point, with no display.

        It keeps the deck, so a move in the copy shows which cards will really come. To look ahead
        without seeing them, use `position.after` or `position.outcomes`.
        """
        return Game._of(self._timeline)

    def __getstate__(self) -> dict[str, Any]:
        # As a record, so that a pickle does not depend on how a game is held in memory.
        timeline = self._timeline
        whole = write_whole_record(timeline)
        state = {name: value for name, value in vars(self).items() if name != "_awaited"}
        return {**state, "_timeline": (whole, timeline.turn, *sorted(timeline.help))}

    def __setstate__(self, state: dict[str, Any]) -> None:
        record, turn, *used = state["_timeline"]
        timeline = read_record(record)._replace(turn=turn, help=Help(used))
        vars(self).update(state, _timeline=timeline)

    def __repr__(self) -> str:
        return table_text(self.position._contents(self._timeline.deal.name))

    def _as_picture(self) -> Picture:
        return table_picture(self.position._contents(self._timeline.deal.name))

    def _repr_html_(self) -> str:
        return self._as_picture().html()


def _position_in(start: Position | Game | None) -> Position | None:
    return start.position if isinstance(start, Game) else start
