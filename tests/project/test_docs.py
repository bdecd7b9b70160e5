"""The manual, and the files that are generated from the source."""

import doctest
import json
import re
from fractions import Fraction
from importlib import import_module

import griffe
import pytest

import alpine_widget
from alpine_widget import pickling, strategies
from tools.generate import GENERATED

from ..helpers.endgames import example, manuals_strategies
from ..helpers.tools import PUBLIC, ROOT, npm_package
from ..helpers.wire import Wire

PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted(ROOT.glob("docs/**/*.md"))]


def test_the_readmes_examples_run():
    readme = (ROOT / "README.md").read_text(encoding="utf-8")
    names = {}
    for code in re.findall(r"```python\n(.*?)```", readme, re.DOTALL):
        exec(code, names)
    assert [str(move) for move in names["game"].history] == ["5C AC", "rest"]


def prose_of(page):
    return re.sub(r"```.*?```", "", page.read_text(encoding="utf-8"), flags=re.DOTALL)


def anchors_of(page):
    """As GitHub makes them: a heading that comes again is numbered."""
    found = set()
    for heading in re.findall(r"^#+ (.*)", prose_of(page), re.MULTILINE):
        name = re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-")
        found.add(f"{name}-1" if name in found else name)
    return found


def links_of(page):
    links = re.findall(r'(?:\]\(|src(?:set)?=")([^)"#]*)#?([^)"]*)', prose_of(page))
    return [((page.parent / path).resolve() if path else page, anchor) for path, anchor in links]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))
def test_links_lead_somewhere(page):
    broken = [
        (path, anchor)
        for path, anchor in links_of(page)
        if not path.exists() or (anchor and anchor not in anchors_of(path))
    ]
    assert broken == []


def test_the_index_lists_every_page():
    listed = {path for path, _ in links_of(ROOT / "docs/README.md")}
    assert listed >= set(ROOT.resolve().glob("docs/*/*.md"))


def test_every_public_class_and_function_has_an_example():
    values = {name: getattr(alpine_widget, name) for name in dir(alpine_widget)}
    aliases = {
        "CardsLike",
        "HandFunction",
        "Kind",
        "Move",
        "MoveLike",
        "OutcomeFunction",
        "Pick",
        "Status",
        "Strategy",
    }
    assert {name for name, value in values.items() if ">>>" not in (value.__doc__ or "")} == aliases


def exported_examples():
    """doctest passes over a class or function whose `__module__` is the package."""
    package = griffe.load("alpine_widget", search_paths=[ROOT], resolve_aliases=True)
    homes = {name: f"alpine_widget.{home}" for name, home in pickling.INNER.items()}
    homes |= {name: package[name].canonical_path.rpartition(".")[0] for name in PUBLIC}
    finder = doctest.DocTestFinder()
    for name, home in homes.items():
        value = getattr(alpine_widget, name)
        if getattr(value, "__name__", "") == name and value.__module__ == "alpine_widget":
            found = finder.find(value, name, module=False, globs=vars(import_module(home)))
            yield from (each for each in found if each.examples)


@pytest.mark.parametrize("example", [*exported_examples()], ids=lambda example: example.name)
def test_the_example_in_a_public_docstring_runs(example):
    runner = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE)
    assert runner.run(example).failed == 0


def test_the_example_that_saves_a_picture_leaves_it_outside_the_repository(tmp_path):
    (example,) = (each for each in exported_examples() if each.name == "save_picture")
    doctest.DocTestRunner().run(example)
    assert [path.name for path in tmp_path.iterdir()] == ["tree.svg"]


@pytest.mark.slow
@pytest.mark.parametrize("name", GENERATED)
def test_a_generated_file_is_up_to_date(name):
    if name.endswith(".ts"):
        npm_package("json-schema-to-typescript")
    stored = (ROOT / name).read_text(encoding="utf-8")
    assert stored == GENERATED[name](), "Run `python -m tools.generate`."


@pytest.mark.slow
@pytest.mark.parametrize("finish", [strategies.cautious, strategies.scout], ids=["lost", "won"])
def test_the_first_notebook_runs_wherever_the_reader_finishes_the_game(finish):
    cells = json.loads((ROOT / "examples/play.ipynb").read_bytes())["cells"]
    sources = ["".join(cell["source"]) for cell in cells if cell["cell_type"] == "code"]
    names = {}
    for source in sources:
        if "compare(" in source:  # It is slow, and uses no game.
            continue
        exec(source, names)
        for game in filter(None, [names["game"], names.get("demo")]):
            game.new_game(1)
            game.autoplay(finish)
            assert game.status == ("won" if finish is strategies.scout else "lost")


@pytest.mark.slow
@pytest.mark.usefixtures("no_plotting_packages")
def test_run_all_in_the_first_notebook_leaves_the_readers_game_and_its_offer():
    Wire(alpine_widget.AlpineGame(5)).make(["rest"])
    cells, names = json.loads((ROOT / "examples/play.ipynb").read_bytes())["cells"], {}
    for cell in cells:
        if cell["cell_type"] == "code":
            exec("".join(cell["source"]), names)
    wire = Wire(names["game"])
    wire.click("shown")
    assert (wire.game._timeline.help, wire.game.selection) == (set(), ())
    wire.accept_offer()
    assert (wire.game.seed, wire.game.turn, wire.game.assistance) == (5, 1, ())


def test_the_examples_about_saved_games_and_aids_run():
    for seed in 1, 2:
        Wire(alpine_widget.AlpineGame(seed)).make(["rest"])
    names = {}
    for page in "saved-games.md", "table.md":
        text = (ROOT / "docs/students" / page).read_text(encoding="utf-8")
        for code in re.findall(r"```python\n(.*?)```", text, re.DOTALL):
            exec(code, names)
    assert (names["game"].seed, len(names["games"])) == (1, 2)


@pytest.mark.slow
def test_the_manuals_strategies_that_look_ahead_choose_well_and_can_enter_a_tournament():
    names = manuals_strategies()
    assert names["chance"](example()) == Fraction(11, 24)
    entries = {name: names[name] for name in ("expectimax", "monte_carlo")}
    board = alpine_widget.tournament(entries, 100, seed=1, start=example())
    exact = alpine_widget.simulate(entries["expectimax"], 100, 1, workers=2, start=example())
    assert [each.forfeits for each in board] == [0, 0]
    assert board["expectimax"].win_rate == exact.win_rate
    assert 11 / 24 in exact.win_rate
