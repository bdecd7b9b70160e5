"""`Leaderboard`: what a tournament gives, and which of its differences are more than luck."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import combinations, groupby
from typing import Any

from ...errors import AlpineError
from ...pictures import charts
from ...pictures.sheets import Cell, Sheet, Tabular
from ...stats.estimate import Estimate, interval_name, interval_text
from ...stats.intervals import Difference, holm, mcnemar, paired_difference
from ...stats.numbers import percent
from ...support.checks import quoted, whole_number
from ...support.extras import require
from ...support.wording import numbered, shortened
from ..series import GameSeries
from .entry import Played


@dataclass(frozen=True)
class Standing:
    """One entry's row of a `Leaderboard`.

    place: from 1. Between equal wins, more cards to spare come first.
    won, forfeits: numbers of games. A forfeit counts as a loss.
    win_rate: with its own interval, which makes no allowance for the other entries.
    cards_to_spare: the mean over the games won, or None.
    clearly_beats: the names of the entries that it beats by more than luck explains.
    reason: why it forfeited, if it did.

    >>> from alpine_widget import strategies, tournament
    >>> standing = tournament({"idle": lambda position: None}, games=3)["idle"]
    >>> standing.forfeits, "returned None" in standing.reason
    (3, True)
    """

    place: int
    name: str
    won: int
    forfeits: int
    win_rate: Estimate
    cards_to_spare: float | None
    clearly_beats: tuple[str, ...]
    reason: str


class Leaderboard(Tabular):
    """What `tournament` gives: a `Standing` for each entry, best first. Index it by row or by name.

    seed: it gives these deals again, here or in `simulate`.
    games: how many each entry was dealt.
    level: of the intervals, and of the clear differences taken together.

    >>> from alpine_widget import strategies, tournament
    >>> board = tournament({"Ada": strategies.cautious, "Ben": strategies.planner}, 20, seed=1)
    >>> board[0].clearly_beats, board.p_value("Ada", "Ben") < 0.001
    (('Ada',), True)
    """

    def __init__(
        self, played: Mapping[str, Sequence[Played]], deals: GameSeries, level: float
    ) -> None:
        self.seed, self.level, self.games = deals.seed, level, len(next(iter(played.values())))
        self._description = f"{numbered(self.games, 'game')}, {deals.description}"
        self._wins = {
            name: int.from_bytes(bytes(game.won for game in games), "big")
            for name, games in played.items()
        }
        won = {name: wins.bit_count() for name, wins in self._wins.items()}
        spare = {name: sum(game.cards_to_spare for game in games) for name, games in played.items()}
        names = sorted(played, key=lambda name: (-won[name], -spare[name]))
        pairs = list(combinations(names, 2))
        tests = holm([mcnemar(*self._split(*pair)) for pair in pairs])
        self._p_values = dict(zip(pairs, tests, strict=True))
        self._standings = {
            name: Standing(
                place=place,
                name=name,
                won=won[name],
                forfeits=sum(game.fault is not None for game in played[name]),
                win_rate=Estimate(won[name], self.games, level),
                cards_to_spare=spare[name] / won[name] if won[name] else None,
                clearly_beats=tuple(
                    other for other in names[place:] if self._p_values[name, other] < 1 - level
                ),
                reason=_reason(played[name]),
            )
            for place, name in enumerate(names, 1)
        }

    def difference(self, first: str, second: str) -> Difference:
        """One entry's win rate less another's, with a paired interval that is not corrected."""
        return paired_difference(
            *self._split(self[first].name, self[second].name), self.games, self.level
        )

    def p_value(self, first: str, second: str) -> float:
        """McNemar's exact test of two entries, corrected by Holm's method for all the pairs."""
        ahead, behind = sorted([self[first], self[second]], key=lambda each: each.place)
        return self._p_values.get((ahead.name, behind.name), 1.0)

    def to_frame(self) -> Any:
        """A pandas table with a row for each entry, best first."""
        rows = [
            vars(each)
            | {"games": self.games, "win_rate": each.win_rate.value}
            | {"low": each.win_rate.low, "high": each.win_rate.high}
            for each in self
        ]
        columns = (
            "place name won games forfeits win_rate low high cards_to_spare clearly_beats reason"
        )
        frame = require("pandas").DataFrame(rows, columns=columns.split())
        return frame.astype({"cards_to_spare": float})

    def plot(self, ax: Any = None) -> Any:
        """Each entry's win rate with its interval. Those that the leader clearly beats are grey."""
        size = 6.4, 1.4 + 0.32 * len(self)
        axis = f"win rate, with its {interval_name(self.level)}"
        ax = charts.chart(ax, f"Tournament: {self._description}", axis, "", size=size)
        kinds = {
            False: ("no clear difference", charts.BLUE),
            True: ("clearly behind the leader", charts.GREY),
        }
        for is_behind, (label, colour) in kinds.items():
            rows = [each for each in self if (each.name in self[0].clearly_beats) == is_behind]
            if rows:
                places, rates = [each.place for each in rows], [each.win_rate for each in rows]
                lows, highs = [rate.low for rate in rates], [rate.high for rate in rates]
                ax.hlines(places, lows, highs, colour, lw=2, clip_on=False)
                values = [rate.value for rate in rates]
                ax.plot(values, places, "o", color=colour, label=label, clip_on=False)
        ax.set_yticks(range(1, len(self) + 1), [_label(each) for each in self], parse_math=False)
        ax.set(
            ylim=(len(self) + 1.4, 0.4), xlim=(max(ax.get_xlim()[0], 0), min(ax.get_xlim()[1], 1))
        )
        charts.in_percent(ax.xaxis)
        charts.legend(ax, loc="lower right", ncols=2, fontsize=9, borderaxespad=0.2)
        return ax

    def _split(self, first: str, second: str) -> tuple[int, int]:
        """The deals that only the first won, and those that only the second did."""
        one, other = self._wins[first], self._wins[second]
        return (one & ~other).bit_count(), (other & ~one).bit_count()

    def __len__(self) -> int:
        return len(self._standings)

    def __iter__(self) -> Iterator[Standing]:
        return iter(self._standings.values())

    def __getitem__(self, key: int | str) -> Standing:
        if not isinstance(key, str):
            return list(self)[whole_number(key, "The row", -len(self), len(self) - 1)]
        if key not in self._standings:
            raise AlpineError(f"No entry is named {quoted(key)}. Their names are in to_frame().")
        return self._standings[key]

    def _sheet(self) -> Sheet:
        rows: list[list[Cell | str]] = [
            [
                f"{each.place}. {each.name}",
                f"{each.won:,}",
                Cell(percent(each.win_rate.value), bar=each.win_rate.value),
                interval_text(each.win_rate),
                "–" if each.cards_to_spare is None else f"{each.cards_to_spare:.1f}",
                f"{each.forfeits:,}",
                _places_text([self[name].place for name in each.clearly_beats]),
            ]
            for each in self
        ]
        header = ["entry", "won", "win rate", interval_name(self.level), "cards to spare"]
        header += ["forfeits", "clearly beats"]
        method = (
            "A difference is clear if McNemar's test shows it after Holm's correction for"
            f" {numbered(len(self._p_values), 'pair')}. The chance that luck alone makes any of"
            f" them look clear is at most {100 * (1 - self.level):.5g}%."
        )
        notes = [method] if self._p_values else []
        notes += [f"{each.name}: {each.reason}" for each in self if each.forfeits]
        return Sheet(f"Tournament: {self._description}", header, rows, notes)


def _reason(games: Sequence[Played]) -> str:
    """The first forfeit of each kind, with how many there were."""
    counts = Counter(game.fault for game in games if game.fault)
    firsts = {game.fault: game.reason for game in reversed(games)}
    return " ".join(f"{firsts[fault]} ({numbered(n, 'forfeit')})" for fault, n in counts.items())


def _label(standing: Standing) -> str:
    forfeits = f" ({numbered(standing.forfeits, 'forfeit')})" if standing.forfeits else ""
    name = " ".join(standing.name.split())
    return shortened(name, 24) + forfeits


def _places_text(places: list[int]) -> str:
    """'no. 2, 4–7'."""
    runs = [[p for _, p in run] for _, run in groupby(enumerate(places), lambda x: x[1] - x[0])]
    texts = [f"{run[0]}–{run[-1]}" if len(run) > 1 else str(run[0]) for run in runs]
    return f"no. {', '.join(texts)}" if texts else "–"
