"""The package as users get it: a wheel, a source archive, a git URL, a clone, Pyodide."""

import email
import os
import shutil
import subprocess
import sys
import sysconfig
import tarfile
import zipfile

import pytest
from packaging.requirements import Requirement

import alpine_widget
from alpine_widget import Game, strategies

from ..helpers.games import SEED, WINNING_MOVES, played
from ..helpers.tools import ROOT, npm_package, program

pytestmark = pytest.mark.slow

PIP = [sys.executable, "-m", "pip", "--quiet", "--disable-pip-version-check"]
OFFLINE = ["--no-deps", "--no-index", "--no-build-isolation"]
LESSONS = sorted(f"{source.stem}.ipynb" for source in ROOT.glob("examples/sources/*.md"))
PLAY = f"""
import alpine_widget
game = alpine_widget.AlpineGame({SEED})
for move in {WINNING_MOVES}:
    game.play(move)
assert "export" in game._esm and ".alpine" in game._css
assert "<img" in game._repr_mimebundle_()[0]["text/html"]
print(game.record())
"""
# JupyterLab would never return, so `play` gets a stand-in for it.
COPY_NOTEBOOKS = """
import sys, types
from alpine_widget.__main__ import main
sys.modules["jupyterlab.labapp"] = types.SimpleNamespace(main=len)
main(["play", "--folder", "played"])
main(["lessons", "mine"])
"""


@pytest.fixture(scope="module")
def source(tmp_path_factory):
    folder = tmp_path_factory.mktemp("source")
    for name in "pyproject.toml", "README.md", "LICENSE", ".gitignore":
        shutil.copy(ROOT / name, folder)
    for name in "alpine_widget", "examples":
        shutil.copytree(ROOT / name, folder / name, ignore=shutil.ignore_patterns("__pycache__"))
    # What Jupyter leaves in a clone.
    for stray in "Untitled.ipynb", ".ipynb_checkpoints/1-counting-checkpoint.ipynb":
        (folder / "examples/lessons" / stray).parent.mkdir(exist_ok=True)
        (folder / "examples/lessons" / stray).write_text("{}")
    return folder


def built(source, kind, folder):
    build = [sys.executable, "-m", "hatchling", "build", f"--target={kind}", "--directory", folder]
    subprocess.run(build, cwd=source, check=True)
    [path] = folder.iterdir()
    return path


def install(target, *origin):
    subprocess.run(
        [*PIP, "install", *OFFLINE, "--no-compile", "--target", target, *origin], check=True
    )
    return target


def output_with(target, code, folder):
    """From a new interpreter, in which the package in `target` comes before any other."""
    first = f"import site, sys; sys.path, rest = [], sys.path; site.addsitedir({str(target)!r})"
    command = [sys.executable, "-c", f"{first}; sys.path += rest\n{code}"]
    return subprocess.check_output(command, cwd=folder, text=True).splitlines()


def notebooks_in(folder):
    paths = [folder / "play.ipynb", *folder.glob("lessons/[0-9]*")]
    return {path.relative_to(folder): path.read_bytes() for path in paths}


@pytest.fixture(scope="module")
def wheel(source, tmp_path_factory):
    return built(source, "wheel", tmp_path_factory.mktemp("wheel"))


@pytest.fixture(scope="module")
def from_wheel(wheel, tmp_path_factory):
    return install(tmp_path_factory.mktemp("installed"), wheel)


@pytest.fixture
def from_git(source, tmp_path):
    git = [program("git"), "-C", source, "-c", "user.name=test", "-c", "user.email=test@localhost"]
    for arguments in ["init", "-q"], ["add", "."], ["commit", "-qm", "all", "--no-gpg-sign"]:
        subprocess.run([*git, *arguments], check=True)
    return install(tmp_path / "installed", f"git+{source.as_uri()}")


def test_the_wheel_is_pure_and_typed(wheel):
    assert wheel.name.endswith("-py3-none-any.whl")
    assert wheel.name.split("-")[1] == alpine_widget.__version__
    names = {f"alpine_widget/{name}" for name in ("py.typed", "plots.mplstyle", "static/live.js")}
    assert names <= set(zipfile.ZipFile(wheel).namelist())


def test_the_lab_extra_avoids_the_kernels_that_hang_and_accepts_colabs(wheel):
    with zipfile.ZipFile(wheel) as archive:
        name = next(name for name in archive.namelist() if name.endswith("/METADATA"))
        needs = email.message_from_bytes(archive.read(name)).get_all("Requires-Dist")
    (kernel,) = (
        need
        for need in map(Requirement, needs)
        if need.name == "ipykernel" and need.marker.evaluate({"extra": "lab"})
    )
    offered = ["6.17.1", "6.31.0", "7.0.1", "7.1.0", "7.2.0", "7.3.0", "7.4.0"]
    assert list(kernel.specifier.filter(offered)) == ["6.17.1", "6.31.0", "7.4.0"]


@pytest.mark.parametrize("origin", ["from_wheel", "from_git"])
def test_it_works_outside_the_checkout(origin, request, tmp_path):
    target = request.getfixturevalue(origin)
    lines = output_with(target, f"{PLAY}print(alpine_widget.__file__){COPY_NOTEBOOKS}", tmp_path)
    assert lines[:2] == [played(WINNING_MOVES).record(), str(target / "alpine_widget/__init__.py")]
    assert notebooks_in(tmp_path / "played") == notebooks_in(ROOT / "examples")
    assert sorted(os.listdir(tmp_path / "mine")) == LESSONS


def test_the_lessons_come_with_the_wheel_and_no_solution_does(from_wheel):
    notebooks = list(from_wheel.rglob("*.ipynb"))
    assert sorted(path.name for path in notebooks) == [*LESSONS, "play.ipynb"]
    assert not any(b"Solution" in path.read_bytes() for path in notebooks)
    assert all(path.is_relative_to(from_wheel / "alpine_widget") for path in notebooks)


def test_the_source_archive_builds_the_same_wheel(source, wheel, tmp_path):
    with tarfile.open(built(source, "sdist", tmp_path / "sdist")) as archive:
        archive.extractall(tmp_path / "unpacked")
    [unpacked] = (tmp_path / "unpacked").iterdir()
    assert built(unpacked, "wheel", tmp_path / "wheel").read_bytes() == wheel.read_bytes()


def test_an_editable_clone_gives_a_lesson_as_it_is_now(source, tmp_path):
    clone = shutil.copytree(source, tmp_path / "clone")
    target = install(tmp_path / "installed", "--editable", clone)
    (clone / "examples/lessons/1-counting.ipynb").write_text("edited")
    output_with(target, COPY_NOTEBOOKS, tmp_path)
    assert (tmp_path / "mine/1-counting.ipynb").read_text() == "edited"
    assert notebooks_in(tmp_path / "played") == notebooks_in(clone / "examples")
    assert sorted(os.listdir(tmp_path / "mine")) == LESSONS
    assert list(target.rglob("*.ipynb")) == []


def test_the_wheel_runs_in_pyodide(wheel):
    npm_package("pyodide")
    burst = """
import asyncio, sys
sent = []
game.comm.send = lambda data, **_: sent.append(data["state"]["turn"])
for _ in range(500):
    game.undo(), game.redo()
game.go_to(3)
await asyncio.sleep(0.2)
print(sys.platform, sent[-1], len(sent) < 1000)
import alpine_widget.support.progress
alpine_widget.support.progress.PATIENCE = 0
import contextlib, io
with contextlib.redirect_stdout(io.StringIO()) as bar:
    results = alpine_widget.simulate(alpine_widget.strategies.random, 30, seed=1)
assert "games/s" in bar.getvalue()
print(results.mean("turns"))
alpine_widget.support.progress.PATIENCE = float("inf")
print(alpine_widget.opening_hand().probability(alpine_widget.longest_route >= 5))
alpine_widget.check_answer("1.4", 11)
export = f"Name,Answer\\nZoë,{alpine_widget.hand_in('Zoë', game)}".encode("cp1252")
print(alpine_widget.load_class(export).students["Zoë"].marks["1.4"])
print(alpine_widget.Game(1).chance().expected_spare, len(alpine_widget.Game(1).solve().moves))
def endless(position):
    while True:
        try:
            (lambda: position.legal_routes)()
        except BaseException:
            pass
def noisy(position):
    print("chatter")
    return alpine_widget.strategies.cautious(position)
def hold(entries, seconds):
    for each in alpine_widget.tournament(entries, 8, 1, seconds, progress=False):
        print(each.name, each.won, each.forfeits)
hold({"endless": endless}, 0.2)
hold({"noisy": noisy, "faulty": lambda position: 1 / 0, "no position": lambda: 0}, 60)
"""
    script = ROOT / "tests/project/pyodide.mjs"
    command = [program("node"), script, wheel, sysconfig.get_path("purelib"), PLAY + burst]
    output = subprocess.check_output(command, text=True)
    assert output.splitlines() == [
        played(WINNING_MOVES).record(),
        "emscripten 3 True",
        repr(alpine_widget.simulate(alpine_widget.strategies.random, 30, seed=1).mean("turns")),
        repr(alpine_widget.opening_hand().probability(alpine_widget.longest_route >= 5)),
        "1",
        f"{Game(1).chance().expected_spare} {len(Game(1).solve().moves)}",
        "endless 0 8",
        f"noisy {alpine_widget.simulate(strategies.cautious, 8, 1).win_rate.successes} 0",
        "faulty 0 8",
        "no position 0 8",
    ]


def test_playing_imports_nothing_heavy():
    code = (
        "import sys, alpine_widget as aw; game = aw.AlpineGame(show_odds=True); game.rest();"
        "game.autoplay(aw.strategies.planner); aw.simulate(aw.strategies.cautious, 10);"
        "print([m for m in ('numba', 'joblib', 'pandas', 'matplotlib') if m in sys.modules])"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "[]"


def test_a_plain_table_waits_for_neither_the_odds_nor_the_coach():
    names = "name.split('.')[1] for name in sys.modules if name.startswith('alpine_widget.')"
    code = f"AlpineGame().rest(); print(*({names}))"
    command = [sys.executable, "-c", f"import sys; from alpine_widget import AlpineGame; {code}"]
    loaded = set(subprocess.check_output(command, text=True).split())
    assert "widget" in loaded
    assert loaded.isdisjoint({"odds", "coaching", "simulation", "teaching"})


def test_any_public_name_can_be_the_first_to_load():
    code = """
import importlib, sys, alpine_widget
for name in dir(alpine_widget):
    for module in [module for module in sys.modules if module.startswith("alpine_widget")]:
        del sys.modules[module]
    getattr(importlib.import_module("alpine_widget"), name)
"""
    subprocess.run([sys.executable, "-c", code], check=True)


@pytest.mark.parametrize("value", ["longest_run", "can_beat('9S')"])
def test_a_question_can_be_pickled_when_nothing_else_is_loaded(value):
    code = f"import pickle, alpine_widget as aw; print(pickle.loads(pickle.dumps(aw.{value})))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == value


USERS_CODE = """
import alpine_widget
from alpine_widget import *
from alpine_widget import Difference, LegalRoutes, Move, Strategy
from alpine_widget import simulat

def mine(position: Position) -> Move:
    routes: LegalRoutes = position.legal_routes
    return min(routes, key=len, default=REST)

strategy: Strategy = mine
version: str = alpine_widget.__version__
difference: Difference = compare(strategy, strategies.planner).difference
rate: str = simulate(mine).win_rate
alpine_widget.opening_hands()
"""


def test_a_users_type_checker_knows_every_name_and_no_other(from_wheel, tmp_path):
    """From the installed wheel, in a folder of its own."""
    revealing = "".join(f"reveal_type(alpine_widget.{name})\n" for name in dir(alpine_widget))
    (tmp_path / "mine.py").write_text(USERS_CODE + revealing)
    lines = subprocess.run(
        [sys.executable, "-m", "mypy", "--strict", f"--cache-dir={os.devnull}", "mine.py"],
        cwd=tmp_path,
        env=os.environ | {"PYTHONPATH": str(from_wheel)},
        capture_output=True,
        text=True,
    ).stdout.splitlines()
    errors = [
        USERS_CODE.split("\n")[int(line.split(":")[1]) - 1] for line in lines if ": error:" in line
    ]
    assert errors == [
        "from alpine_widget import simulat",
        "rate: str = simulate(mine).win_rate",
        "alpine_widget.opening_hands()",
    ]
    revealed = [line.split("Revealed type is ")[1] for line in lines if "Revealed type" in line]
    assert len(revealed) == len(dir(alpine_widget))
    assert '"Any"' not in revealed
