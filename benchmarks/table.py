"""How quick and how small the table is, beside a bare anywidget in the same run.

python -m benchmarks.table
"""

import os
import platform
import subprocess
import sys
import time
import tracemalloc
from collections import defaultdict
from pathlib import Path
from statistics import median

from alpine_widget import AlpineGame, Cards
from tests.browser.pages import fresh_lab
from tests.helpers.games import SEED, WINNING_MOVES, played
from tests.helpers.tools import ROOT

GAMES = 3
TIMING = (Path(__file__).parent / "timing.js").read_text().rstrip().rstrip(";")
BARE_WIDGET = '''
import anywidget, traitlets

class Bare(anywidget.AnyWidget):
    _esm = """export default { render({ model, el }) {
        const button = el.appendChild(document.createElement("button"));
        button.id = button.textContent = "bare";
        button.onclick = () => model.send({});
        model.on("change:count", () => {
            button.textContent = button.dataset.count = model.get("count");
        });
    } }"""
    count = traitlets.Int(0).tag(sync=True)

bare = Bare()
bare.on_msg(lambda *_: setattr(bare, "count", bare.count + 1))
bare
'''


def time_clicks(show_odds: bool) -> dict[str, list[dict[str, float]]]:
    """Whole games by click, with a click on the bare widget after every move."""
    samples = defaultdict(list)
    with fresh_lab() as lab:
        page = lab.page
        lab.run(2, BARE_WIDGET)
        table = lab.show(f"AlpineGame(SEED, show_odds={show_odds})")
        print(f"Chromium {page.context.browser.version}")

        def click(name: str, button: str, watched: str, attribute: str) -> None:
            target = {"button": button, "watched": watched, "attribute": attribute}
            samples[name].append(page.evaluate(TIMING, target))

        for autosave in (True, False) * GAMES:
            lab.run(3, f"game.autosave = {autosave}")
            table.root.scroll_into_view_if_needed()
            for move in WINNING_MOVES:
                for card in Cards("" if move == "rest" else move):
                    selector = f".alpine-card[data-id='{card}']"
                    click("select", selector, selector, "aria-pressed")
                button = ".alpine-fatigue" if move == "rest" else ".alpine-play[data-kind=traverse]"
                click("move" if autosave else "unsaved move", button, ".alpine", "data-turn")
                click("bare", "#bare", "#bare", "data-count")
            table.choose("restart")
            table.expect_turn(0)
    return samples


def report_clicks(show_odds: bool) -> None:
    samples = time_clicks(show_odds)
    print(f"with the odds panel {'open' if show_odds else 'closed'}")

    def typical(name: str, moment: str) -> float:
        return median(sample[moment] for sample in samples[name])

    selections = samples["select"]
    prompt = sum(not sample["late"] for sample in selections)
    print(
        f"selection: in the next frame for {prompt} of {len(selections)} clicks;"
        f" changed in {typical('select', 'changed'):.1f} ms,"
        f" painted in {typical('select', 'painted'):.1f} ms"
    )
    for moment in "changed", "painted":
        ours, bare = typical("move", moment), typical("bare", moment)
        print(f"click to {moment}: {ours:.1f} ms, bare {bare:.1f} ms, ratio {ours / bare:.2f}")
        unsaved = typical("unsaved move", moment)
        print(f"  with autosave off: {unsaved:.1f} ms, ratio of on to off {ours / unsaved:.2f}")


def report_import() -> None:
    script = "import time; t = time.perf_counter(); {}; print(time.perf_counter() - t)"
    env = {name: value for name, value in os.environ.items() if name != "PYTHONDONTWRITEBYTECODE"}
    times = defaultdict(list)
    for statement in ["from alpine_widget import AlpineGame", "import anywidget"] * 15:
        output = subprocess.check_output([sys.executable, "-c", script.format(statement)], env=env)
        times[statement].append(1000 * float(output))
    ours, bare = map(median, times.values())
    print(f"import: {ours:.0f} ms, anywidget {bare:.0f} ms, ratio {ours / bare:.2f}")


def report_full_hand() -> None:
    steps = {
        "show": lambda game: (game._repr_mimebundle_(), game.get_state()),
        "len": lambda game: len(game.legal_routes),
        "index": lambda game: game.legal_routes[100_000_000],
        "in": lambda game: "AC 2D 3H 4S 5C 6D 7H 8S 9C 10D JH QS KC" in game.legal_routes,
        "play": lambda game: game.play("KS QS 2S"),
    }
    for name, step in steps.items():
        times = []
        for _ in range(9):
            game = played(["rest"] * 9, AlpineGame(SEED))
            start = time.perf_counter()
            step(game)
            times.append(1000 * (time.perf_counter() - start))
        game = played(["rest"] * 9, AlpineGame(SEED))
        tracemalloc.start()
        step(game)
        peak = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        print(f"52 cards, {name}: {median(times):.1f} ms, peak {peak / 1000:.0f} KB")


if __name__ == "__main__":
    print(f"Python {platform.python_version()}, {platform.machine()}, {os.cpu_count()} cores")
    size = sum(path.stat().st_size for path in (ROOT / "alpine_widget/static").glob("widget.*"))
    print(f"bundle and CSS: {size / 1000:.1f} KB")
    report_import()
    report_full_hand()
    report_clicks(show_odds=False)
    report_clicks(show_odds=True)
