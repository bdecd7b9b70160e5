"""The site's front page."""

from __future__ import annotations

import json
import re
from collections.abc import Mapping
from html import escape
from importlib.resources import files
from pathlib import PurePosixPath
from string import Template
from typing import Any
from urllib.parse import quote

from ..pictures.cards import Picture, art, face, placed
from ..support.wording import shortened
from ..teaching.lessons.copying import (
    FIRST_NOTEBOOK,
    LESSONS,
    TEACHING_ORDER,
    lesson_number,
    lessons,
)

_FAN = {"9C": -22, "10D": -11, "JS": 0, "QH": 11, "KC": 22}


def front_page(title: str, packaged: Mapping[str, bytes], teachers: Mapping[str, bytes]) -> str:
    """A teacher's notebook that has the place of a lesson is shown as that lesson."""
    everything = {**packaged, **teachers}
    in_order = sorted(lessons(), key=lambda name: TEACHING_ORDER.index(lesson_number(name)))
    others = [place for place in teachers if place.endswith(".ipynb") and place not in packaged]

    def section(heading: str, places: list[str]) -> str:
        tiles = "".join(_tile(place, everything[place]) for place in places)
        return f"<section><h2>{heading}</h2><ul>{tiles}</ul></section>" if tiles else ""

    page = Template((files(__package__) / "front_page.html").read_text(encoding="utf-8"))
    return page.substitute(
        title=escape(title),
        picture=_picture(),
        play=_link(FIRST_NOTEBOOK),
        teachers=section("From your teacher", others),
        lessons=section("The lessons, in order", [f"{LESSONS}/{name}" for name in in_order]),
    )


def _link(place: str) -> str:
    return f"notebooks/index.html?path={quote(place)}"


def _tile(place: str, notebook: bytes) -> str:
    title, paragraph = _title_and_paragraph(notebook)
    label, _, name = title.partition(": ") if place.startswith(f"{LESSONS}/") else ("", "", "")
    label, name = (label, name) if name else (place, title or PurePosixPath(place).stem)
    return (
        f'<li><a href="{_link(place)}"><small>{escape(label)}</small><b>{escape(name)}</b>'
        f"<span>{escape(shortened(paragraph, 240))}</span></a></li>"
    )


def _title_and_paragraph(notebook: bytes) -> tuple[str, str]:
    """Its title and the paragraph under it, as plain text. Either may be empty."""
    cells: list[dict[str, Any]] = json.loads(notebook)["cells"]
    prose = ["".join(cell["source"]) for cell in cells if cell["cell_type"] == "markdown"]
    opening = re.search(r"^#+ +(.+)\s*((?:[^#\n].*\n?)*)", _as_text("\n\n".join(prose)), re.M)
    if not opening:
        return "", ""
    title, paragraph = (" ".join(part.split()) for part in opening.groups())
    return title, paragraph


def _as_text(markdown: str) -> str:
    without_links = re.sub(r"!?\[([^]]*)\]\([^)]*\)", r"\1", markdown)
    return re.sub(r"[*`]", "", re.sub(r"\$(\S|\S.*?\S)\$", r"\1", without_links))


def _picture() -> str:
    cards = "".join(
        f'<g transform="rotate({angle} 230 640)">{placed(face(card), 184, 190, 0.92)}</g>'
        for card, angle in _FAN.items()
    )
    mountain = placed(art()["mountain"], 0, 0, 2.3)
    return Picture(mountain + cards, 460, 376, "A run of five cards in front of a mountain").html()
