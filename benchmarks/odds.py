"""Exact odds beside icepool, and the panel's cost: python -m benchmarks.odds"""

import random
import statistics
import subprocess
import sys
import time

from alpine_widget import REST, Game, Route, Rules
from alpine_widget.odds.move_odds import outlook
from tests.helpers import peers

RUNS = 5
SEEN = "AS 2D 3H 3C 4D 6H 7H 9S QH QC"
QUESTIONS = {
    "opening hand, longest_run": ("longest_run", "opening_hand()"),
    "opening hand, longest_suit": ("longest_suit", "opening_hand()"),
    "opening hand, largest_set": ("largest_set", "opening_hand()"),
    "longest_route, 10 seen, draw 10": ("longest_route", f"Draw(count=10, seen={SEEN!r})"),
    "longest_route, 3 kept, draw 10": ("longest_route", "Draw(keep='3C 4D 9S', count=10)"),
    "longest_route, 7 kept, draw 3": ("longest_route", f"Draw({SEEN[9:]!r}, 3, {SEEN[:8]!r})"),
}
COLD = """
import gc, time
from alpine_widget import Draw, largest_set, longest_route, longest_run, longest_suit, opening_hand
from tests.helpers import peers
{setting}
gc.collect()
start = time.perf_counter()
answer = {call}
print(time.perf_counter() - start, hash(frozenset(answer.items())))
"""


def cold(setting, call):
    """The seconds for a first call in a new interpreter, after imports, and its answer's hash."""
    code = COLD.format(setting=setting, call=call)
    seconds, answer = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    return float(seconds), answer


def compare(title, setting, our_call, their_call, repeats=RUNS):
    runs = [(cold(setting, our_call), cold(setting, their_call)) for _ in range(repeats)]
    assert len({answer for run in runs for _, answer in run}) == 1
    ours, icepool = (statistics.median(s for s, _ in side) for side in zip(*runs, strict=True))
    print(f"{title:34}{ours * 1e3:6.2f} ms, icepool {icepool * 1e3:.2f}: {icepool / ours:.1f}x")


def against_icepool():
    for title, (name, draw) in QUESTIONS.items():
        theirs = f"peers.{name}({'draw' * (name == 'longest_route')})"
        compare(title, f"draw = {draw}", f"draw.distribution({name})", theirs)
    for name in peers.new_questions(10):
        compare(name, f"ours, theirs = peers.new_questions(10)[{name!r}]", "ours()", "theirs()")


def other_experiments():
    for name in peers.OTHER_EXPERIMENTS:
        compare(name, f"ours, theirs = peers.OTHER_EXPERIMENTS[{name!r}]", "ours()", "theirs()", 3)


def timed(position, move):
    preview = position.preview(move)
    if preview.wins or preview.loses:
        return []
    start = time.perf_counter()
    outlook.__wrapped__(position, move)  # Past its cache.
    return [time.perf_counter() - start]


def real_games():
    """The move played, a rest and a random route, at every turn of a careful player's games."""
    rng = random.Random(1)
    for seed in range(100):
        game = Game(seed)
        while game.status == "playing":
            routes = game.legal_routes
            move = min(routes, key=lambda route: game.preview(route).draws, default=REST)
            for each in {move, REST, rng.choice(routes or [REST])}:
                yield from timed(game.position, each)
            game.play(move)


def hard_cases():
    """Long routes from every size of hand that resting gives, and the largest fresh hands."""
    for seed in range(5):
        game = Game(seed)
        while game.status == "playing":
            routes = game.legal_routes
            for move in REST, *routes[:: -max(len(routes) // 20, 1)]:
                yield from timed(game.position, move)
            game.rest()
    for size in range(1, 21):
        for seed in range(10 if size > 13 else 0):
            game = Game(seed, rules=Rules(hand_size=size))
            while game.status == "playing" and not game.milestones:
                routes = game.legal_routes
                move = min(routes, key=lambda route: game.preview(route).draws, default=REST)
                if game.preview(move).clears:
                    yield from timed(game.position, move)
                game.play(move)
        if size <= 13:
            suited = [rank + "H" for rank in "A23456789TJQK"[:size]]
            yield from timed(
                Game(1, rules=Rules(hand_size=size), deck=suited).position, Route(suited)
            )


def main():
    against_icepool()
    other_experiments()
    for title, seconds in ("real games", list(real_games())), ("hard cases", list(hard_cases())):
        print(
            f"panel, {title}: {len(seconds):,} moves, median {statistics.median(seconds) * 1e3:.1f}"
            f" ms, worst {max(seconds) * 1e3:.0f} ms"
        )


if __name__ == "__main__":
    main()
