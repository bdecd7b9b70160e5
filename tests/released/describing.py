"""Values and interfaces as plain data, so that two releases can be compared."""

import functools
import inspect
import random
from collections.abc import Mapping, Sequence
from datetime import datetime
from fractions import Fraction

import alpine_widget as aw

MAX_DEPTH = 4
HAND = "3C 4D 5H 9H 9S KH"  # What a statistic or an event is tried on.


def is_ours(kind):
    return kind.__module__.startswith("alpine_widget")


def own_members(kind):
    """Not those that come from ipywidgets or from Python's own classes."""
    return sorted({name for base in kind.__mro__ if is_ours(base) for name in vars(base)})


def attribute_names(value):
    names = {*own_members(type(value)), *getattr(value, "__dict__", ())}
    return sorted(name for name in names if not name.startswith("_"))


def facts(value, depth=0):
    """All that a user can read from a value without calling its methods."""
    if isinstance(value, float):
        return f"{value:.10g}"
    if value is None or isinstance(value, bool | int | str):
        return value
    if isinstance(value, aw.Card | aw.Cards | aw.Route | type(aw.REST)) or depth > MAX_DEPTH:
        return f"{type(value).__name__} {value}"
    if isinstance(value, datetime):
        return value.timestamp()
    if isinstance(value, random.Random):
        return [value.randrange(1000) for _ in range(3)]
    found, kind = {}, type(value).__name__  # By name, since the first releases lack some classes.
    if isinstance(value, Mapping):
        found["(items)"] = [[str(key), facts(item, depth + 1)] for key, item in value.items()]
    elif isinstance(value, Sequence) or kind == "Results":
        found["(length)"] = len(value)
        found["(items)"] = [facts(value[i], depth + 1) for i in range(min(len(value), 12))]
    elif kind in ("Statistic", "Event"):
        found["(answer)"] = [str(value), str(value(HAND))]
    elif isinstance(value, Fraction | Exception):
        found["(text)"] = str(value)
    elif isinstance(value, aw.Game):
        found["(record)"] = value.record()
    for name in attribute_names(value):
        try:
            attribute = getattr(value, name)
        except aw.AlpineError:  # As the mean of a joint distribution does.
            continue
        if not inspect.isroutine(attribute):
            found[name] = facts(attribute, depth + 1)
    return found


def parameters(function):
    """Each as its name, how it is passed, and its default."""
    return [
        [each.name, each.kind.name, None if each.default is each.empty else repr(each.default)]
        for each in inspect.signature(function).parameters.values()
    ]


def interface_of_class(kind):
    """The parameters of each method, and None for each other member."""
    interface = {}
    for name in own_members(kind):
        member = inspect.getattr_static(kind, name)
        is_method = inspect.isfunction(member) or isinstance(member, classmethod)
        if not name.startswith("_"):
            interface[name] = parameters(getattr(kind, name)) if is_method else None
    return interface


def constructor(kind):
    for name in "__new__", "__init__":
        if inspect.isfunction(function := getattr(kind, name)):
            found = parameters(function)  # Older traitlets take the class among *args.
            return found if found[0][1] == "VAR_POSITIONAL" else found[1:]
    return None


def interface(name):
    """Of a public name, like 'Game' or 'strategies.coach'."""
    value = functools.reduce(getattr, name.split("."), aw)
    if inspect.isfunction(value):
        return {"()": parameters(value)}
    return interface_of_class(value) if inspect.isclass(value) else {}


def shortfalls(released, present, path=""):
    """Where `present` lacks or contradicts what `released` has. It may have more."""
    if isinstance(released, dict) and isinstance(present, dict):
        pairs = [(f"{path}.{k}", v, present.get(k, "nothing")) for k, v in released.items()]
    elif isinstance(released, list) and isinstance(present, list) and len(released) == len(present):
        pairs = [
            (f"{path}[{i}]", *two) for i, two in enumerate(zip(released, present, strict=True))
        ]
    else:
        return [] if released == present else [f"{path} was {released!r}, and is {present!r}"]
    return [found for place, old, new in pairs for found in shortfalls(old, new, place)]
