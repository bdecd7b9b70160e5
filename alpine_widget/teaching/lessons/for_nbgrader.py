"""A lesson as the source of an nbgrader assignment.

The cells with the three dots get no metadata. nbgrader leaves such cells as the student wrote them,
whereas it would replace a solution cell with a stub.
"""

from __future__ import annotations

import json
import re
from typing import Any

Cell = dict[str, Any]

_CHECK = re.compile(r'^check_answer\("(?P<number>[\d.]+)", \w+\)\Z', re.MULTILINE)
_EXPLANATION_POINTS = 4  # As much as the exercises.


def for_nbgrader(stored: bytes) -> bytes:
    notebook = json.loads(stored)
    cells = notebook["cells"]
    end = next(place for place, cell in enumerate(cells) if _text(cell).startswith("## Hand in"))
    notebook["cells"] = [new for cell in cells[:end] for new in _graded(cell)]
    return (json.dumps(notebook, indent=1, ensure_ascii=False) + "\n").encode()


def _graded(cell: Cell) -> list[Cell]:
    text = _text(cell)
    if cell["cell_type"] == "code" and (check := _CHECK.search(text)):
        name = f"exercise-{check['number'].replace('.', '-')}"
        test = _marked(cell, name, f"{check[0]}.require()", points=1, is_test=True)
        return [cell | {"source": text[: check.start()].rstrip()}, test]
    if text.startswith("*Your explanation"):
        answer = _marked(cell, "explanation", "", points=_EXPLANATION_POINTS, is_test=False)
        return [cell, answer]
    return [cell]


def _marked(like: Cell, name: str, source: str, *, points: int, is_test: bool) -> Cell:
    nbgrader = {
        "schema_version": 3,
        "grade_id": name,
        "grade": True,
        "points": points,
        "locked": is_test,
        "solution": not is_test,
        "task": False,
    }
    return like | {"id": name, "source": source, "metadata": {"nbgrader": nbgrader}}


def _text(cell: Cell) -> str:
    return "".join(cell["source"])
