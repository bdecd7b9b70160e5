"""`WinRate`: which of the player's games count, and the words for the figure."""

from collections import defaultdict
from collections.abc import Sequence
from math import inf

from ..stats.estimate import Estimate, interval_text
from ..stats.numbers import percent
from ..support.wording import numbered
from .index import IndexEntry

METHOD = "Each deal counts once, as it first ended, unless it had hints, the solver or autoplay."


class WinRate:
    def __init__(self, games: Sequence[IndexEntry]) -> None:
        self._games = games
        endings = [
            (game.ended_at, place)
            for place, game in enumerate(games)
            if game.ended_at and game.sort not in ("set up", "puzzle")
        ]
        # A deal's number fixes the order of its cards, whatever the rules.
        firsts = {games[place].seed: place for _, place in sorted(endings, reverse=True)}
        self._firsts = {n for n in firsts.values() if games[n].sort == "deal"}
        # Running a cell again starts another game of the deal, and its help is not forgotten.
        helped_at = defaultdict[int, float](lambda: inf)
        for game in games:
            if game.had_help and not game.ended_at:
                helped_at[game.seed] = min(helped_at[game.seed], game.saved_at)
        self.counted = {
            place
            for place in self._firsts
            if games[place].unaided and helped_at[games[place].seed] > (games[place].ended_at or 0)
        }

    @property
    def estimate(self) -> Estimate | None:
        results = [self._games[place].result for place in self.counted]
        return Estimate(results.count("won"), len(results)) if results else None

    @property
    def sentence(self) -> str:
        if (rate := self.estimate) is None:
            return "Finish a game without help to see your win rate."
        return (
            f"You won {rate.successes} of {numbered(rate.trials, 'game')}:"
            f" {percent(rate.value)} (95% interval {interval_text(rate)})."
        )

    def why_not_counted(self, place: int) -> str:
        """It is empty if the game counts, has not ended, or is a round."""
        game = self._games[place]
        if not game.result or place in self.counted or game.sort == "round":
            return ""
        if game.sort != "deal":
            return "chosen cards" if game.sort == "set deck" else "not a deal"
        if game.unaided:
            return "with help" if place in self._firsts else "a repeat"
        return "with help" if game.had_help else "played elsewhere"
