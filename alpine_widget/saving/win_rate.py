"""`WinRate`: which of the player's games count, and the words for the figure."""

from collections.abc import Sequence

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
        self.counted = {n for n in firsts.values() if games[n].sort == "deal" and games[n].unaided}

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
        return "a repeat" if game.unaided else "with help"
