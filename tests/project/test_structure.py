"""The shape of the package. import-linter checks its layers; see pyproject.toml."""

import ast
import dataclasses
import re
from collections import Counter

import alpine_widget
from alpine_widget import Rules
from alpine_widget.engine.turns import Settings
from alpine_widget.model import bridge

from ..helpers.tools import ROOT
from ..released import describing

PACKAGE = ROOT / "alpine_widget"
MODULES = {
    path.relative_to(PACKAGE).as_posix(): ast.parse(path.read_text(encoding="utf-8"))
    for path in PACKAGE.rglob("*.py")
}
FROM_LIBRARIES = {"_replace", "_asdict", "_fields", "_handle_msg"}


def nodes(tree, *kinds):
    return [node for node in ast.walk(tree) if isinstance(node, kinds)]


def private_names_from_elsewhere(tree):
    defined = {node.name for node in nodes(tree, ast.FunctionDef)}
    for node in nodes(tree, ast.Name, ast.Attribute):
        is_own = isinstance(node, ast.Name) or ast.unparse(node.value) == "self"
        if isinstance(node.ctx, ast.Store) and is_own:
            defined.add(getattr(node, "id", None) or node.attr)
    used = {node.attr for node in nodes(tree, ast.Attribute)} - defined - FROM_LIBRARIES
    used |= {node.name for node in nodes(tree, ast.alias)}
    return {name for name in used if name.startswith("_") and not name.endswith("_")}


def test_the_root_holds_few_files():
    assert len([path for path in PACKAGE.iterdir() if path.is_file()]) <= 8


def test_a_private_name_is_used_only_in_its_own_module():
    trespasser = ast.parse("from a import _b\nc._d = c._e\nself._f = 1\nc._f")
    assert private_names_from_elsewhere(trespasser) == {"_b", "_d", "_e"}
    found = {name: private_names_from_elsewhere(tree) for name, tree in MODULES.items()}
    assert {name: names for name, names in found.items() if names} == {}


def test_the_layers_above_the_model_convert_its_values_through_the_bridge():
    found = [
        (name, alias.name)
        for name, tree in MODULES.items()
        for alias in nodes(tree, ast.alias)
        if alias.name in bridge.__all__ and not name.startswith("model/")
    ]
    assert found == []


def test_no_two_classes_share_a_name():
    names = Counter(node.name for tree in MODULES.values() for node in nodes(tree, ast.ClassDef))
    assert [name for name, count in names.items() if count > 1] == []


def test_the_engine_has_a_setting_for_each_house_rule():
    assert Settings._fields == tuple(field.name for field in dataclasses.fields(Rules))


def test_every_type_that_a_public_member_returns_can_be_imported():
    ours = {node.name for tree in MODULES.values() for node in nodes(tree, ast.ClassDef)}
    returned = set()
    for name in alpine_widget.__all__:
        value = getattr(alpine_widget, name)
        members = describing.own_members(value) if isinstance(value, type) else []
        for each in [value, *(getattr(value, m, None) for m in members if not m.startswith("_"))]:
            function = getattr(each, "fget", None) or getattr(each, "func", each)
            hint = getattr(function, "__annotations__", {}).get("return", "")
            returned |= set(re.findall(r"\w+", str(hint)))
    assert {"LegalRoutes", "Verdict", "Outcomes"} <= returned
    assert returned & ours <= set(alpine_widget.__all__)


def test_no_test_module_imports_another():
    found = [
        path.name
        for path in ROOT.glob("tests/**/*.py")
        for node in nodes(ast.parse(path.read_text(encoding="utf-8")), ast.Import, ast.ImportFrom)
        if re.search(r"\btest_", ast.unparse(node))
    ]
    assert found == []
