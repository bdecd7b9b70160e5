"""The shape of the package. import-linter checks its layers; see pyproject.toml."""

import ast
import dataclasses
import re
import subprocess
import sys
from collections import Counter

import pytest

import alpine_widget
from alpine_widget import Rules
from alpine_widget.engine.turns import Settings

from ..helpers.tools import PUBLIC, ROOT
from ..released import describing

PACKAGE = ROOT / "alpine_widget"
MODULES = {
    path.relative_to(PACKAGE).as_posix(): ast.parse(path.read_text(encoding="utf-8"))
    for path in PACKAGE.rglob("*.py")
}


def nodes(tree, *kinds):
    return [node for node in ast.walk(tree) if isinstance(node, kinds)]


def test_the_root_holds_few_files():
    assert len([path for path in PACKAGE.iterdir() if path.is_file()]) <= 8


def test_no_two_classes_share_a_name():
    names = Counter(node.name for tree in MODULES.values() for node in nodes(tree, ast.ClassDef))
    assert [name for name, count in names.items() if count > 1] == []


def test_the_engine_has_a_setting_for_each_house_rule():
    assert Settings._fields == tuple(field.name for field in dataclasses.fields(Rules))


def test_every_type_that_a_public_member_returns_can_be_imported():
    ours = {node.name for tree in MODULES.values() for node in nodes(tree, ast.ClassDef)}
    returned = set()
    for name in PUBLIC:
        value = getattr(alpine_widget, name)
        members = describing.own_members(value) if isinstance(value, type) else []
        for each in [value, *(getattr(value, m, None) for m in members if not m.startswith("_"))]:
            function = getattr(each, "fget", None) or getattr(each, "func", each)
            hint = getattr(function, "__annotations__", {}).get("return", "")
            returned |= set(re.findall(r"\w+", str(hint)))
    assert {"LegalRoutes", "Verdict", "Outcomes"} <= returned
    assert returned & ours <= set(PUBLIC)


@pytest.mark.slow
@pytest.mark.usefixtures("peers")
def test_every_benchmark_and_script_can_be_imported():
    scripts = [f"benchmarks.{path.stem}" for path in ROOT.glob("benchmarks/[a-z]*.py")]
    scripts.remove("benchmarks.simulation")  # It needs the `bench` extra.
    scripts += ["tools.mine_puzzles", "tests.browser.animation"]
    subprocess.run([sys.executable, "-c", f"import {', '.join(scripts)}"], cwd=ROOT, check=True)


def test_no_test_module_imports_another():
    found = [
        path.name
        for path in ROOT.glob("tests/**/*.py")
        for node in nodes(ast.parse(path.read_text(encoding="utf-8")), ast.Import, ast.ImportFrom)
        if re.search(r"\btest_", ast.unparse(node))
    ]
    assert found == []
