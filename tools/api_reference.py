"""The API reference, from the signatures and docstrings of the public names."""

import inspect
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import griffe

import alpine_widget

TYPED = sorted(alpine_widget.__all__)
PUBLIC = TYPED + [name for name in dir(alpine_widget) if name not in TYPED]
ROOT = Path(__file__).resolve().parent.parent
INTRODUCTION = """\
# API reference

These are the names that you type, and `from alpine_widget import *` gives them all. The
[types of their results](#types-of-results) are on this page too, and you import those by name. The
page is generated from the docstrings by `python -m tools.generate`, so make any change there."""
RESULT_TYPES = """\
## Types of results

You need these names only in an annotation or an `isinstance`. Each imports from `alpine_widget`."""

# For each section, the parts of the package that its names come from.
SECTIONS = {
    "Games": ("widget", "game", "saving"),
    "Cards, moves and positions": ("model",),
    "Experiments, questions and distributions": ("odds",),
    "Numbers, intervals and pictures": ("stats", "pictures"),
    "Forecasts": ("forecasts",),
    "Strategies and simulation": ("strategies", "simulation"),
    "The coach, the solver and the review": ("coaching",),
    "Teaching": ("teaching",),
    "Errors": ("errors",),
}
_FIELD = re.compile(r"^(\w+(?:, \w+)*): ", re.MULTILINE)
_MAX_SIGNATURE = 92


def markdown() -> str:
    package = griffe.load("alpine_widget", search_paths=[ROOT], resolve_aliases=True)
    public = {name: _target(package[name]) for name in PUBLIC}
    titles = {part: title for title, parts in SECTIONS.items() for part in parts}
    sections: dict[str, list[str]] = {title: [] for title in SECTIONS}
    for name, target in public.items():
        sections[titles[target.path.split(".")[1]]].append(name)

    blocks = [INTRODUCTION, _contents(sections, typed=True)]
    for title, names in sections.items():
        blocks.append(f"## {title}")
        for name in names:
            blocks += _entry(name, public[name])
    blocks += [RESULT_TYPES, _contents(sections, typed=False)]
    return "\n\n".join(blocks) + "\n"


def _target(member: Any) -> Any:
    return member.final_target if member.is_alias else member


def _contents(sections: dict[str, list[str]], *, typed: bool) -> str:
    rows = []
    for title, names in sections.items():
        if links := [f"[`{name}`](#{_anchor(name)})" for name in names if (name in TYPED) == typed]:
            rows.append(f"| {title} | {', '.join(links)} |")
    return "\n".join(["| Topic | Names |", "|---|---|", *rows])


def _anchor(name: str) -> str:
    """Markdown ignores case, so it numbers the second of `REST` and `Rest`."""
    earlier = PUBLIC[: PUBLIC.index(name)]
    return name.lower() + ("-1" if name.lower() in map(str.lower, earlier) else "")


def _entry(name: str, target: Any) -> Iterator[str]:
    yield f"### `{name}`"
    if target.is_function:
        yield _code(_signature(name, target))
    elif target.is_class:
        yield from _constructor(name, target)
    elif "TypeAlias" in str(getattr(target, "annotation", "")):
        yield _code(f"{name} = {target.value}")
    # A built-in statistic is given its docstring when it is made.
    text = target.docstring.value if target.docstring else getattr(alpine_widget, name).__doc__
    yield from _prose(inspect.cleandoc(text))
    if target.is_module:
        for function in getattr(alpine_widget, name).__all__:
            yield from _member(f"{name}.{function}", target[function])
    elif target.is_class:
        yield from _members(name, target)


def _constructor(name: str, target: Any) -> Iterator[str]:
    """Only a class whose own example calls its constructor is meant to be made by users."""
    constructor = target.members.get("__new__") or target.members.get("__init__")
    if constructor and re.search(rf">>> .*\b{name}\(", target.docstring.value):
        yield _code(_signature(name, constructor, with_result=False))


def _members(name: str, target: Any) -> Iterator[str]:
    for base in target.resolved_bases:
        if base.name in PUBLIC:
            yield f"It is a subclass of [`{base.name}`](#{_anchor(base.name)})."
    members = {
        key: _target(member)
        for key, member in target.all_members.items()
        if not key.startswith("_") and _is_listed_under(target, _target(member).parent)
    }
    attributes = [
        f"| `{key}` | {_type_of(member)} | {_one_line(member)} |"
        for key, member in members.items()
        if member.is_attribute and (member.annotation or member.docstring)
    ]
    if attributes:
        yield "\n".join(["| Attribute | Type | Meaning |", "|---|---|---|", *attributes])
    for key, member in members.items():
        if member.is_function and member.docstring:
            for block in _member(f"{name}.{key}", member):
                yield block.replace("-> Sample\n", f"-> {_sample_of(target)}\n")


def _sample_of(target: Any) -> str:
    """Each kind of experiment names the type of its samples, as in `Experiment[Hands]`."""
    return next((str(base.slice) for base in target.bases if hasattr(base, "slice")), "")


def _is_listed_under(target: Any, owner: Any) -> bool:
    """A member of a public base class is listed there, and one of a private base class here."""
    public_bases = [base for base in target.mro() if base.name in PUBLIC]
    return owner is target or not any(owner in (base, *base.mro()) for base in public_bases)


def _member(name: str, function: Any) -> Iterator[str]:
    yield f"#### `{name}`"
    yield _code(_signature(function.name, function))
    yield from _prose(function.docstring.value)


def _signature(name: str, function: Any, *, with_result: bool = True) -> str:
    parts: list[str] = []
    for each in function.parameters:
        stars = {"variadic positional": "*", "variadic keyword": "**"}.get(each.kind.value, "")
        if each.kind.value == "keyword-only" and not any(part[0] == "*" for part in parts):
            parts.append("*")
        default = f" = {each.default}" if each.default is not None and not stars else ""
        if each.name not in ("self", "cls"):
            parts.append(f"{stars}{each.name}: {each.annotation}{default}")
    result = f" -> {function.returns}" if with_result else ""
    line = f"{name}({', '.join(parts)}){result}"
    if len(line) <= _MAX_SIGNATURE:
        return line
    return "\n".join([f"{name}(", *(f"    {part}," for part in parts), f"){result}"])


def _type_of(attribute: Any) -> str:
    return f"`{attribute.annotation}`".replace("|", r"\|") if attribute.annotation else ""


def _one_line(member: Any) -> str:
    return " ".join(member.docstring.value.split()) if member.docstring else ""


def _prose(docstring: str) -> Iterator[str]:
    """An example becomes a block of code, and lines like 'seed: the deal' become a list."""
    for paragraph in docstring.split("\n\n"):
        if paragraph.startswith(">>>"):
            yield _code(paragraph, "pycon")
        elif _FIELD.match(paragraph):
            yield _FIELD.sub(lambda found: f"- `{found[1].replace(', ', '`, `')}`: ", paragraph)
        else:
            yield paragraph


def _code(text: str, language: str = "python") -> str:
    return f"```{language}\n{text}\n```"
