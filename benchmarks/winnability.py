"""How winnable is Alpine? python -m benchmarks.winnability [default deals] [deals per harder rule]

It solves the first deals of simulation seed 1, and replays each line through the rules.
"""

import sys
import time
from collections import Counter

from joblib import Parallel, delayed

from alpine_widget import REST, Estimate, Game, Rules
from alpine_widget.engine import routes, turns
from alpine_widget.model.rules import settings_of
from alpine_widget.simulation.series import GameSeries

SEED = 1
STRETCH = 5_000


def wins(game, moves):
    """Whether every move is legal, and the last one wins. It is quicker than `game.play`."""
    state, deck, settings = game.position._state, game._timeline.deck, settings_of(game.rules)
    for move in moves:
        code = move._code
        if move is REST:
            legal = turns.may_rest(state, settings)
        else:
            cards, kind = routes.cards_of(code), routes.kind_of(code)
            anchor = routes.anchor_of(code)
            whole = routes.fits(cards, kind) and routes.make_route(cards, kind, anchor) == code
            legal = whole and cards >> anchor & 1 and turns.may_play(state, code)
        if not legal:
            return False
        state = turns.advance(state, code, deck, settings)
    return state.status == turns.WON


def solve_all(seeds, rules):
    """The seeds that were not won, each with its verdict; the seconds spent; the most steps."""
    Game(0).solve(compiled=True)  # Loading is not solving.
    others, seconds, most = {}, 0.0, 0
    for seed in seeds:
        game = Game(seed, rules=rules)
        started = time.perf_counter()
        solution = game.solve(compiled=True)
        seconds += time.perf_counter() - started
        most = max(most, solution.steps)
        if not solution.winnable:
            others[seed] = solution.winnable
        elif not wins(game, solution.moves):
            raise AssertionError(f"The line for seed {seed} does not win.")
    return others, seconds, most


def report(rules, deals):
    first = GameSeries.checked(SEED, rules, None).first_seed
    seeds = range(first, first + deals)
    stretches = [seeds[start : start + STRETCH] for start in range(0, deals, STRETCH)]
    found, seconds, steps = zip(
        *Parallel(-1)(delayed(solve_all)(stretch, rules) for stretch in stretches), strict=True
    )
    others = {seed: verdict for part in found for seed, verdict in part.items()}
    verdicts, won = Counter(others.values()), deals - len(others)
    # An undecided deal counts as lost for the lower end, and as won for the upper.
    low, high = Estimate(won, deals).low, Estimate(won + verdicts[None], deals).high
    print(f"\n{rules!r}, seeds {seeds[0]:,} to {seeds[-1]:,}")
    print(f"winnable {won:,}, unwinnable {verdicts[False]:,}, undecided {verdicts[None]:,}")
    print(f"95% interval {low:.5%} to {high:.5%}; not won: {others}")
    print(f"mean solve {1000 * sum(seconds) / deals:.3f} ms; most steps {max(steps):,}")


def main(default=1_000_000, harder=100_000):
    Game(0).solve(compiled=True)  # Once, for every worker.
    report(Rules(), default)
    for rule in "higher", "longer":
        report(Rules(milestones=rule), harder)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
