"""The package as users get it: a wheel, a git URL, Pyodide, the README."""

import ast
import os
import re
import shutil
import subprocess
import sys
import sysconfig
import zipfile

import pytest

import alpine_widget

from .games import SEED, WINNING_MOVES, played
from .tools import ROOT, npm_package, program

PIP = [sys.executable, "-m", "pip", "--quiet", "--disable-pip-version-check"]
OFFLINE = ["--no-deps", "--no-index", "--no-build-isolation"]
PLAY = f"""
import alpine_widget
game = alpine_widget.AlpineGame({SEED})
for move in {WINNING_MOVES}:
    game.play(move)
assert "export" in game._esm and ".alpine" in game._css
assert "<img" in game._repr_mimebundle_()[0]["text/html"]
print(game.record())
"""


@pytest.fixture(scope="module")
def source(tmp_path_factory):
    folder = tmp_path_factory.mktemp("source")
    for name in "pyproject.toml", "README.md", "LICENSE", ".gitignore":
        shutil.copy(ROOT / name, folder)
    shutil.copytree(ROOT / "alpine_widget", folder / "alpine_widget")
    return folder


@pytest.fixture(scope="module")
def wheel(source, tmp_path_factory):
    folder = tmp_path_factory.mktemp("wheel")
    subprocess.run([*PIP, "wheel", *OFFLINE, "--wheel-dir", folder, source], check=True)
    return next(folder.glob("*.whl"))


@pytest.fixture
def git_url(source):
    git = [program("git"), "-C", source, "-c", "user.name=test", "-c", "user.email=test@localhost"]
    for arguments in ["init", "-q"], ["add", "."], ["commit", "-qm", "all", "--no-gpg-sign"]:
        subprocess.run([*git, *arguments], check=True)
    return f"git+{source.as_uri()}"


def test_the_wheel_is_pure_and_typed(wheel):
    assert wheel.name.endswith("-py3-none-any.whl")
    assert "alpine_widget/py.typed" in zipfile.ZipFile(wheel).namelist()


@pytest.mark.parametrize("origin", ["wheel", "git_url"])
def test_it_works_outside_the_checkout(origin, request, tmp_path):
    target = tmp_path / "installed"
    install = [*PIP, "install", *OFFLINE, "--target", target, request.getfixturevalue(origin)]
    subprocess.run(install, check=True)
    output = subprocess.check_output(
        [sys.executable, "-c", PLAY + "print(alpine_widget.__file__)"],
        cwd=tmp_path,
        env=os.environ | {"PYTHONPATH": str(target)},
        text=True,
    )
    assert output.splitlines() == [
        played(WINNING_MOVES).record(),
        str(target / "alpine_widget" / "__init__.py"),
    ]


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
import alpine_widget.progress
alpine_widget.progress.PATIENCE = 0
print(alpine_widget.simulate(alpine_widget.strategies.random, 30, seed=1).mean("turns"))
print(alpine_widget.opening_hand().probability(alpine_widget.longest_route >= 5))
print(alpine_widget.Game(1).hint(effort=20).move, len(alpine_widget.Game(1).solve().moves))
"""
    script = ROOT / "tests/pyodide.mjs"
    command = [program("node"), script, wheel, sysconfig.get_path("purelib"), PLAY + burst]
    output = subprocess.check_output(command, text=True)
    assert output.splitlines() == [
        played(WINNING_MOVES).record(),
        "emscripten 3 True",
        repr(alpine_widget.simulate(alpine_widget.strategies.random, 30, seed=1).mean("turns")),
        repr(alpine_widget.opening_hand().probability(alpine_widget.longest_route >= 5)),
        f"{alpine_widget.Game(1).hint(effort=20).move} {len(alpine_widget.Game(1).solve().moves)}",
    ]


def test_the_readmes_examples_run():
    readme = (ROOT / "README.md").read_text(encoding="utf-8")
    names = {}
    for example in re.findall(r"```python\n(.*?)```", readme, re.DOTALL):
        exec(example, names)
    assert [str(move) for move in names["game"].history] == ["5C AC", "rest"]


@pytest.mark.parametrize("page", ["README.md", *(f"docs/{p.name}" for p in ROOT.glob("docs/*.md"))])
def test_links_lead_somewhere(page):
    links = re.findall(r"\]\(([^)#]+)", (ROOT / page).read_text(encoding="utf-8"))
    assert [link for link in links if not (ROOT / page).parent.joinpath(link).exists()] == []


def test_every_public_name_has_a_docstring_with_an_example():
    docs = {name: getattr(alpine_widget, name).__doc__ for name in alpine_widget.__all__}
    assert [name for name, doc in docs.items() if ">>>" not in (doc or "")] == []


def test_the_engine_imports_nothing_above_it():
    imported = {
        "." * getattr(node, "level", 0) + (getattr(node, "module", None) or node.names[0].name)
        for path in ROOT.glob("alpine_widget/engine/*.py")
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8")))
        if isinstance(node, ast.Import | ast.ImportFrom)
    }
    assert imported == {".cardsets", ".counting", ".routes", "collections.abc", "typing"}


def test_playing_imports_nothing_heavy():
    code = (
        "import sys, alpine_widget as aw; game = aw.AlpineGame(show_odds=True); game.rest();"
        "game.autoplay(aw.strategies.planner); aw.simulate(aw.strategies.cautious, 10);"
        "print([m for m in ('numba', 'joblib', 'pandas', 'matplotlib') if m in sys.modules])"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "[]"


@pytest.mark.parametrize("module", ["simulation.job", "simulation.autoplay", "widget.odds_panel"])
def test_a_lazy_module_can_be_the_first_to_load(module):
    subprocess.run([sys.executable, "-c", f"import alpine_widget.{module}"], check=True)
