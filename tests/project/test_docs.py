"""The manual, and the files that are generated from the source."""

import re

import pytest

import alpine_widget
from tools.generate import GENERATED

from ..helpers.tools import ROOT, npm_package

PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/**/*.md"))]


def test_the_readmes_examples_run():
    readme = (ROOT / "README.md").read_text(encoding="utf-8")
    names = {}
    for example in re.findall(r"```python\n(.*?)```", readme, re.DOTALL):
        exec(example, names)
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
    values = {name: getattr(alpine_widget, name) for name in alpine_widget.__all__}
    aliases = {
        "CardsLike",
        "Chance",
        "HandFunction",
        "Kind",
        "Move",
        "MoveLike",
        "Status",
        "Strategy",
    }
    assert {name for name, value in values.items() if ">>>" not in (value.__doc__ or "")} == aliases


@pytest.mark.slow
@pytest.mark.parametrize("name", GENERATED)
def test_a_generated_file_is_up_to_date(name):
    if name.endswith(".ts"):
        npm_package("json-schema-to-typescript")
    stored = (ROOT / name).read_text(encoding="utf-8")
    assert stored == GENERATED[name](), "Run `python -m tools.generate`."
