"""How long a large class takes to load: python -m benchmarks.classroom [records]"""

import csv
import sys
import tempfile
import time
from pathlib import Path

import openpyxl

from alpine_widget import Game, load_class, strategies


def record(seed, forecasts):
    """A whole game, with a forecast on each of its first moves that allow one."""
    game = Game(seed)
    while game.status == "playing":
        move = strategies.cautious(game.position)
        outcome = game.preview(move)
        if forecasts and outcome.draws and outcome.counted and not outcome.loses:
            game.predict(0.5, move)
            forecasts -= 1
        game.play(move)
    return game.record()


def timed(function, *arguments):
    started = time.perf_counter()
    return function(*arguments), time.perf_counter() - started


def write(rows, path):
    if path.suffix == ".csv":
        with path.open("w", newline="", encoding="utf-8") as file:
            csv.writer(file).writerows(rows)
    else:
        book = openpyxl.Workbook()
        for row in rows:
            book.active.append(row)
        book.save(path)


def main(count=5_000):
    for forecasts, suffix in (0, ".csv"), (0, ".xlsx"), (2, ".csv"):
        records = [record(seed, forecasts) for seed in range(count)]
        rows = [[f"Student {place % 500}", each] for place, each in enumerate(records)]
        _, replaying = timed(list, map(Game.from_record, records))
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder, "class").with_suffix(suffix)
            write([["Name", "Record"], *rows], path)
            results, loading = timed(load_class, path)
        _, reporting = timed(repr, results)
        print(
            f"{len(results.games):,} games, {len(results.forecasts):,} forecasts, {suffix}: load"
            f" {loading:.1f} s, {loading / replaying:.2f} x from_record; report {reporting:.1f} s",
            flush=True,
        )


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
