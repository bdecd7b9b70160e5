"""Simulation beside OpenSpiel and RLCard, on Linux with the bench extra.

python -m benchmarks.simulation [the names of some of its parts]
"""

import os
import random
import signal
import statistics
import subprocess
import sys
import tempfile
import threading
import time

import pyspiel
from rlcard.games.doudizhu.game import DoudizhuGame

from alpine_widget import REST, Game, simulate, strategies

ROUNDS = 5
PEER_SECONDS = 2
BUILT_IN = [getattr(strategies, name) for name in ("random", "greedy", "cautious", "planner")]
FRESH_RUN = """
import sys, time
from alpine_widget import simulate, strategies

def peak_megabytes():
    return int(open("/proc/self/status").read().split("VmHWM:")[1].split()[0]) * 1.024e-3

for games in 1, int(sys.argv[1]):
    start = time.perf_counter()
    results = simulate(strategies.cautious, games, 1, compiled=True)
    print(time.perf_counter() - start)
repr(results)
print(peak_megabytes())
results.to_frame()
print(peak_megabytes())
"""


def mine(position):
    return min(position.legal_routes, key=lambda r: (not r.clears, r.draws), default=REST)


def open_spiel_games(rng):
    """Each game's number of moves. Dealing is timed but is no move, as in Alpine."""
    game = pyspiel.load_game("dou_dizhu")
    while True:
        state, moves = game.new_initial_state(), 0
        while state.is_chance_node():
            state.apply_action(rng.choice(state.legal_actions()))
        while not state.is_terminal():
            state.apply_action(rng.choice(state.legal_actions()))
            moves += 1
        yield moves


def rlcard_games(rng):
    """The game itself, which is faster than the environment that encodes observations."""
    game = DoudizhuGame()
    while True:
        (state, _), moves = game.init_game(), 0
        while not game.is_over():
            state, _ = game.step(rng.choice(state["actions"]))
            moves += 1
        yield moves


def peer_speed(games):
    start, moves = time.process_time(), 0
    while (spent := time.process_time() - start) < PEER_SECONDS:
        moves += next(games)
    return moves / spent


def our_speed(strategy, games, seed, compiled):
    start = time.process_time()
    results = simulate(strategy, games, seed, compiled=compiled, progress=False)
    return results.mean("turns").value * games / (time.process_time() - start)


def against_peers():
    peers = {
        "OpenSpiel": open_spiel_games(random.Random(1)),
        "RLCard": rlcard_games(random.Random(1)),
    }
    paths = {
        "cautious, compiled": (strategies.cautious, 500_000, True, "OpenSpiel"),
        "cautious, plain Python": (strategies.cautious, 3_000, False, "RLCard"),
        "a user's min": (mine, 1_000, False, "RLCard"),
    }
    speeds = {name: [] for name in [*peers, *paths]}
    for seed in range(ROUNDS):
        for name, games in peers.items():
            speeds[name].append(peer_speed(games))
        for name, (strategy, games, compiled, _) in paths.items():
            speeds[name].append(our_speed(strategy, games, seed, compiled))
    median = {name: statistics.median(each) for name, each in speeds.items()}
    for name, speed in median.items():
        print(f"{name:24}{speed:12,.0f} moves/s")
    for name, (*_, peer) in paths.items():
        print(f"{name:24}{median[name] / median[peer]:12.2f} x {peer}")


def wall(strategy, games, workers=1):
    start = time.perf_counter()
    simulate(strategy, games, 1, workers=workers, progress=False)
    return time.perf_counter() - start


def two_workers():
    print(f"starting two worker processes: {wall(mine, 40, 2):.1f} s")
    for name, strategy, games in (
        ("compiled", strategies.cautious, 2_000_000),
        ("a user's", mine, 4_000),
    ):
        gains = [wall(strategy, games) / wall(strategy, games, 2) for _ in range(3)]
        print(f"two workers against one, {name}: {statistics.median(gains):.2f} x")


def in_new_python(games, **environment):
    command = [sys.executable, "-c", FRESH_RUN, str(games)]
    done = subprocess.run(command, env=os.environ | environment, capture_output=True, check=True)
    return [float(number) for number in done.stdout.split()]


def growth():
    for games in 100_000, 1_000_000, 10_000_000:
        _, seconds, run, frame = in_new_python(games)
        each = seconds / games * 1e6
        print(f"{games:>10,} games: {each:.2f} µs each, {run:.0f} MB, {frame:.0f} with a frame")


def compiling():
    with tempfile.TemporaryDirectory() as cache:
        first, later = (in_new_python(1, NUMBA_CACHE_DIR=cache)[0] for _ in range(2))
    print(f"compiling: {first:.1f} s; loading it in a new interpreter: {later:.1f} s")


def slowest_moves():
    """Whole games from every size of hand that resting gives, in plain Python."""
    for strategy in BUILT_IN:
        slowest = 0
        for seed in range(20):
            for rests in range(10):
                game = Game(seed)
                for _ in range(rests):
                    game.rest()
                while game.status == "playing":
                    start = time.perf_counter()
                    move = strategy(game.position)
                    slowest = max(slowest, time.perf_counter() - start)
                    game.play(move)
        print(f"slowest move, {strategy.__name__}: {slowest * 1e3:.0f} ms")


def interrupts():
    waits = []
    for strategy in strategies.planner, mine:
        for workers in 1, 2:
            threading.Timer(3, os.kill, [os.getpid(), signal.SIGINT]).start()
            waits.append(wall(strategy, 10**8, workers) - 3)
    print(f"slowest stop after an interrupt: {max(waits):.2f} s")


if __name__ == "__main__":
    simulate(strategies.cautious, 1, compiled=True)
    for part in against_peers, two_workers, growth, compiling, slowest_moves, interrupts:
        if part.__name__ in sys.argv[1:] or not sys.argv[1:]:
            part()
