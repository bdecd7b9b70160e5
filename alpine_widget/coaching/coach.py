"""`Coach`: judges moves from the position alone, by proof where it can and else by playouts."""

from __future__ import annotations

from collections.abc import Sequence
from fractions import Fraction
from functools import lru_cache
from math import ceil
from typing import NamedTuple, SupportsIndex

from ..engine.cardsets import DECK_SIZE, lowest
from ..engine.playouts import LOSS, WORK_OF_A_GAME
from ..engine.scout import price, scout, work_of_a_move
from ..engine.search import FOUND, NONE_EXISTS
from ..engine.turns import LOST, REST, WON, State, advance, spare_cards, unseen_count
from ..model import bridge
from ..model.candidates import candidate_codes
from ..model.position import Position, require_playing, start_of
from ..support.checks import MAX_SEED, whole_number
from ..support.progress import Progress
from .exact.best_play import BestPlay
from .kernels import PLAIN, Kernels, kernels_for

COMPILED_EFFORT, PLAIN_EFFORT, MAX_EFFORT = 1_000, 120, 1_000_000
FEWEST_GAMES = 16  # For each move. With less effort, fewer moves are tried.
# Unrelated series of shuffles, so that no figure is measured on the games that picked it.
SIZING, CHOOSING, MEASURING = range(3)
_SERIES = 3
MAX_EXACT_CARDS, MAX_EXACT_UNSEEN = 12, 6
_SAMPLES = 4
_BATCH = 250  # Games. Compiled code cannot be interrupted inside one.


class Trial(NamedTuple):
    """What is known of a move: a proof either way, or else the outcomes of its playouts."""

    move: int
    outcomes: tuple[int, ...] = ()
    proof: bool | None = None
    line: tuple[int, ...] = ()  # The rest of a certain win.
    exact: Fraction | None = None  # The chance with best play, in place of a proof or playouts.

    @property
    def is_certain(self) -> bool:
        return self.proof is True or self.exact == 1

    @property
    def losses(self) -> int:
        return self.outcomes.count(LOSS)

    @property
    def merit(self) -> tuple[int, int, int]:
        """Shorter certain wins first; then fewer losses; then more cards to spare."""
        if self.proof is not None:
            return (1 if self.proof else -1), -len(self.line), 0
        return 0, -self.losses, sum(self.outcomes)


class Ranking(NamedTuple):
    trials: list[Trial]  # Best first.
    candidates: int  # How many moves there were to try.


class Coach(NamedTuple):
    effort: int
    seed: int
    kernels: Kernels

    @classmethod
    def checked(
        cls, effort: SupportsIndex | None, seed: SupportsIndex, compiled: bool | None
    ) -> Coach:
        asked = None if effort is None else whole_number(effort, "effort", 1, MAX_EFFORT)
        seed = whole_number(seed, "A seed", 0, MAX_SEED)
        kernels = kernels_for(compiled)
        return cls(asked or (PLAIN_EFFORT if kernels is PLAIN else COMPILED_EFFORT), seed, kernels)

    def rank(self, position: Position, *, only_best: bool = False) -> Ranking:
        """With `only_best`, a move is dropped once it cannot come first. The best is the same."""
        if best := _best_play(position):
            require_playing(position)
            sensible = {*position.candidate_moves, best.move}
            moves = [move for move in best.moves if move in sensible]
            exact = [Trial(bridge.code_of(move), exact=best.moves[move]) for move in moves]
            return Ranking(exact, len(exact))
        trials = self._candidates(position)
        ranked = [trial for trial in trials if trial.proof is not None]
        open_moves = [trial.move for trial in trials if trial.proof is None]
        if open_moves and not (only_best and any(trial.proof for trial in ranked)):
            tried, games = self._shortlist(position, open_moves)
            allowed = games
            with Progress(len(tried), "moves", shown=not only_best) as progress:
                for move in tried:
                    ranked.append(self.play_out(position, move, CHOOSING, games, allowed))
                    allowed = min(allowed, ranked[-1].losses) if only_best else games
                    progress.advance()
        return Ranking(sorted(ranked, key=lambda trial: trial.merit, reverse=True), len(trials))

    def choose(self, position: Position) -> int:
        """The best move, without its figures, so that a forced one takes no time."""
        if position.status == "playing" and not position.legal_routes:
            return REST
        return self.rank(position, only_best=True).trials[0].move

    def measure(self, position: Position, move: int, games: int) -> Trial:
        """One move, on shuffles that had no part in choosing it."""
        if best := _best_play(position):
            return Trial(move, exact=best.moves[bridge.move_from(position, move)])
        trial = self._prove(position, move, self._proof_steps)[0]
        return trial if trial.proof is not None else self.play_out(position, move, MEASURING, games)

    def measure_position(self, position: Position, games: int) -> Trial:
        """The scout's chance from here, unless the result is certain or exact."""
        if best := _best_play(position):
            return Trial(bridge.code_of(best.move) if best.moves else REST, exact=best.chance)
        state = bridge.state_of(position)
        proof = self._search(position, state, self._proof_steps)[0]
        if proof is not None:
            return Trial(REST, proof=proof)
        return self.play_out(
            position, scout(state, bridge.settings_of(position.rules)), MEASURING, games
        )

    def games_per_figure(self, positions: Sequence[Position]) -> int:
        """For `measure`. One number for them all, so that equal playouts give equal figures."""
        positions = [each for each in positions if each.status == "playing"]
        if not positions:  # The result is known, so no game will be played.
            return _SAMPLES
        samples = [each for each in positions for _ in range(ceil(_SAMPLES / len(positions)))]
        work = sum(
            self._work(each, scout(bridge.state_of(each), bridge.settings_of(each.rules)), number)
            for number, each in enumerate(samples)
        )
        games = self.effort * WORK_OF_A_GAME * len(samples) // work
        return max(min(games, self.effort) // 2, _SAMPLES)

    @property
    def _proof_steps(self) -> int:
        """Even the least of these is ample for a hand of 13 cards."""
        return min(max(200 * self.effort, 30_000), 5_000_000)

    def _shortlist(self, position: Position, moves: list[int]) -> tuple[list[int], int]:
        """The first moves that the effort stretches to, and the games for each."""
        budget, work, count = self.effort * WORK_OF_A_GAME, 0, 0
        while count < len(moves) and (count < 2 or work * FEWEST_GAMES < budget):
            work += self._work(position, moves[count], count)
            count += 1
        return moves[:count], max(min(budget // work - 1, self.effort // 4), 1)

    def _work(self, position: Position, move: int, number: int) -> int:
        """Of one playout. A lucky short one is no guide to the rest, so there is a floor."""
        work = self._batch(position, move, SIZING + _SERIES * number, 1, 1)[1]
        return max(
            work, work_of_a_move(bridge.state_of(position), bridge.settings_of(position.rules))
        )

    def play_out(
        self, position: Position, move: int, series: int, games: int, allowed: int | None = None
    ) -> Trial:
        """`allowed` is how many losses it may take before it is dropped."""
        outcomes: list[int] = []
        left = games if allowed is None else allowed
        while len(outcomes) < games and left >= 0:
            size = min(games - len(outcomes), _BATCH)
            batch = self._batch(position, move, series, size, left)[0]
            outcomes += batch
            left, series = left - batch.count(LOSS), series + _SERIES
        return Trial(move, tuple(outcomes))

    def _batch(
        self, position: Position, move: int, series: int, games: int, allowed: int
    ) -> tuple[list[int], int]:
        known = (
            bridge.state_of(position),
            move,
            bridge.unseen_bits(position),
            bridge.settings_of(position.rules),
        )
        return self.kernels.play_out(*known, self.seed, series, games, allowed)

    def _candidates(self, position: Position) -> list[Trial]:
        """The sensible moves, in the scout's order of liking, with the proofs that can be had."""
        require_playing(position)
        state, settings = bridge.state_of(position), bridge.settings_of(position.rules)
        moves = candidate_codes(state, settings)
        moves.sort(key=lambda move: price(state, move, settings))
        proof, line, taken = self._search(position, state, self._proof_steps)
        if line and line[0] not in moves:  # The sensible moves of a huge hand are a sample.
            moves.append(line[0])
        trials, steps = [], self._proof_steps - taken if proof else 0
        for move in moves:
            trial, taken = self._prove(position, move, steps)
            if proof is False or (trial.proof is None and line and move == line[0]):
                trial = Trial(move, proof=proof, line=line[1:])
            trials.append(trial)
            steps -= taken
        return trials

    def _prove(self, position: Position, move: int, steps: int) -> tuple[Trial, int]:
        after = advance(
            bridge.state_of(position),
            move,
            _deduced_deck(position),
            bridge.settings_of(position.rules),
        )
        proof, line, taken = self._search(position, after, steps)
        return Trial(move, proof=proof, line=line), taken

    def _search(
        self, position: Position, state: State, steps: int
    ) -> tuple[bool | None, tuple[int, ...], int]:
        """Whether `state` is certainly won or lost, for one who has seen what `position` has."""
        settings, unseen = (
            bridge.settings_of(position.rules),
            unseen_count(bridge.state_of(position)),
        )
        if state.status in (WON, LOST) or spare_cards(state, settings) < 0:
            return state.status == WON, (), 0
        untouched = unseen if unseen > 1 else 0  # A single unseen card is no secret.
        if steps <= 0 or unseen_count(state) < untouched:
            return None, (), 0
        if untouched and state.milestones + 1 < settings.goal:  # A fresh hand is still to come.
            return None, (), 0
        deck = _deduced_deck(position)
        verdict, line, taken = self.kernels.solve(state, deck, settings, steps, untouched)
        if verdict == FOUND:
            return True, tuple(line), taken
        return (False if verdict == NONE_EXISTS and not untouched else None), (), taken


def _best_play(position: Position) -> BestPlay | None:
    """For the whole of a small set-up game or none of it, so that a review has one yardstick."""
    start = start_of(position)
    if not start or len(start.milestones) + 1 < start.rules.goal:
        return None
    if len(start.unseen) > min(MAX_EXACT_UNSEEN, MAX_EXACT_CARDS - len(start.hand)):
        return None
    return _remembered_best_play(position)


_remembered_best_play = lru_cache(maxsize=8)(Position.best_play)


def _deduced_deck(position: Position) -> bytes:
    """Right when one card is unseen. Otherwise no proof looks at it."""
    return bytes([max(lowest(bridge.unseen_bits(position)), 0)]) * DECK_SIZE
