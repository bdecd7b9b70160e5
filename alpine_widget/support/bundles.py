"""The text files in static/, most of which are built from frontend/."""

from functools import cache
from importlib.resources import files


@cache
def bundled(name: str) -> str:
    return (files("alpine_widget") / "static" / name).read_text(encoding="utf-8")
