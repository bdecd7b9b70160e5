"""The teacher's guide, followed with real files, kernels and graders."""

import csv
import json
import os
import re
import shlex
import subprocess
import sys
from pathlib import Path

import nbformat
import openpyxl
import pytest
from nbclient import NotebookClient

from alpine_widget import AlpineError, copy_lessons
from alpine_widget.__main__ import main
from alpine_widget.teaching.lessons.checking import EXERCISES

from ..helpers.classes import as_text
from ..helpers.manual import code_blocks
from ..helpers.tools import ROOT

LESSONS = sorted((ROOT / "examples/lessons").glob("*.ipynb"))
COUNTING = ROOT / "examples/lessons/1-counting.ipynb"
RIGHT = {
    "    return ...": "    return comb(K, k) * comb(N - K, n - k) / comb(N, n)",
    "an_out = ...": "an_out = 0.612",
    "after_the_gust = ...": "after_the_gust = 1 - comb(36, 3) / comb(39, 3)",
    "buried_five = ...": "buried_five = 4 / 39",
}
HALF_RIGHT = RIGHT | {
    "an_out = ...": "an_out = 4 * 6 / 30",
    "after_the_gust = ...": "after_the_gust = ...",
}


def shell(commands, folder):
    """With this environment's programs, and with nothing of the user's Jupyter."""
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    env = os.environ | {"PATH": path, "JUPYTER_CONFIG_DIR": str(folder / ".jupyter")}
    for command in commands.strip().splitlines():
        subprocess.run(shlex.split(command), cwd=folder, env=env, check=True)


def filled_in(path, answers):
    notebook = nbformat.read(path, as_version=4)
    for blank, answer in answers.items():
        [cell] = [cell for cell in notebook.cells if blank in cell.source]
        cell.source = cell.source.replace(blank, answer)
    return notebook


def test_the_package_has_the_lessons_and_overwrites_nothing(tmp_path, capsys):
    folder = tmp_path / "my" / "lessons"
    written = copy_lessons(folder)
    assert [path.read_bytes() for path in sorted(written)] == list(map(Path.read_bytes, LESSONS))
    written[0].write_text("my work"), written[1].unlink()
    main(["lessons", str(folder)])
    assert (written[0].read_text(), set(folder.iterdir())) == ("my work", set(written))
    printed = capsys.readouterr().out
    assert "Wrote one lesson" in printed
    assert f"Left {written[0].name} as it was" in printed
    with pytest.raises(AlpineError, match=r"One of its folders is a file.*Choose another place"):
        copy_lessons(written[0])


def test_play_without_jupyterlab_names_the_install_and_writes_nothing(tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "jupyterlab.labapp", None)
    monkeypatch.chdir(tmp_path)
    with pytest.raises(SystemExit, match="'lab' extra"):
        main(["play"])
    assert list(tmp_path.iterdir()) == []


def test_every_exercise_has_its_test_cell_for_nbgrader(tmp_path):
    tests = []
    for path in copy_lessons(tmp_path, nbgrader=True):
        notebook = nbformat.read(path, as_version=4)
        nbformat.validate(notebook)
        graded = [cell for cell in notebook.cells if "nbgrader" in cell.metadata]
        assert [cell.metadata.nbgrader.points for cell in graded] == [4, 1, 1, 1, 1][: len(graded)]
        tests += [cell.source for cell in notebook.cells if "check_answer(" in cell.source]
    assert [source.split('"')[1] for source in tests] == list(EXERCISES)
    assert all(source.endswith(").require()") for source in tests)


@pytest.mark.slow
def test_from_install_to_gradebook(tmp_path, monkeypatch):
    shell(code_blocks("teachers/teaching.md", "sh")[1], tmp_path)
    rows = [["Timestamp", "Email Address", "Paste your hand-in"]]
    # They take turns at one kernel, and each checks every exercise again.
    notebook, last_cells = nbformat.v4.new_notebook(), {}
    for name, answers in {"Ada Lee": RIGHT, "Ben Okoro": HALF_RIGHT, "Chloé Roy": RIGHT}.items():
        signed = answers | {"hand_in(...)": f"hand_in({name!r})"}
        notebook.cells += filled_in(tmp_path / "lessons/2-drawing.ipynb", signed).cells
        last_cells[name] = notebook.cells[-1]
    NotebookClient(notebook, timeout=600).execute()
    for name, cell in last_cells.items():
        line = cell.outputs[0].data["text/plain"].splitlines()[-1]
        email = f"{name.split()[0].lower().replace('é', 'e')}@example.org"
        rows.append([f"2026/03/02 10:1{len(rows)}:00 AM GMT+1", email, line])
    rows[-1][-1] = line[:100]

    def marks():
        (tmp_path / "responses.csv").write_bytes(as_text(rows).encode())
        exec(code_blocks("teachers/teaching.md", "python")[0], {})
        sheet = openpyxl.load_workbook("marks.xlsx").active
        return [["" if cell is None else str(cell) for cell in row] for row in sheet.values]

    monkeypatch.chdir(tmp_path)
    saved = marks()
    saved[-1][-1] = saved[-1][-1].partition(": it must")[0] + "…"
    page = (ROOT / "docs/teachers/teaching.md").read_text(encoding="utf-8")
    assert all(" ".join(f"| {' | '.join(row)} |".split()) in page for row in saved)
    rows.append(["2026/03/03 9:00:00 AM GMT+1", email, line])
    assert marks()[3][:6] == ["Chloé Roy", "1", "1", "1", "1", "4"]


@pytest.mark.slow
def test_the_recipe_for_nbgrader(tmp_path):
    preparing, grading, _ = code_blocks("teachers/graders.md", "sh")
    copying, generating = preparing.strip().splitlines()
    (tmp_path / "nbgrader_config.py").write_text("c.ExecutePreprocessor.timeout = 600\n")
    shell(copying, tmp_path)
    for path in tmp_path.glob("source/alpine/[!2]*"):
        path.unlink()
    shell(generating, tmp_path)
    for student, answers in {"ada": RIGHT, "ben": HALF_RIGHT}.items():
        folder = tmp_path / "submitted" / student / "alpine"
        folder.mkdir(parents=True)
        notebook = filled_in(tmp_path / "release/alpine/2-drawing.ipynb", answers)
        nbformat.write(notebook, folder / "2-drawing.ipynb")
    shell(grading, tmp_path)
    with (tmp_path / "grades.csv").open() as file:
        scores = {
            row["student_id"]: (row["score"], row["max_score"]) for row in csv.DictReader(file)
        }
    assert scores == {"ada": ("4.0", "8.0"), "ben": ("2.0", "8.0")}
    graded = nbformat.read(tmp_path / "autograded/ben/alpine/2-drawing.ipynb", as_version=4)
    outputs = [output for cell in graded.cells for output in cell.get("outputs", [])]
    assert [output.evalue for output in outputs if output.output_type == "error"] == [
        "Adding the four cards' chances counts a draw with two outs twice.",
        "Not answered yet. Put your answer in place of the dots.",
    ]


@pytest.mark.slow
def test_the_recipe_for_otter(tmp_path):
    generating, running = code_blocks("teachers/graders.md", "sh")[-1].strip().splitlines()
    (tmp_path / "tests").mkdir()
    test = code_blocks("teachers/graders.md", "python")[0]
    (tmp_path / "tests/q1_1.py").write_text(test)
    # A second test tries a wrong answer, since a second run would take as long again.
    (tmp_path / "tests/slip.py").write_text(test.replace("q1_1", "slip").replace("no_ace", "slip"))
    shell(generating, tmp_path)
    answers = "no_ace = comb(48, 10) / comb(52, 10)\nslip = 48 / 52"
    notebook = filled_in(COUNTING, {"no_ace = ...": answers})
    # The rest of the lesson would only take time.
    notebook.cells = [c for c in notebook.cells if re.search("import comb|no_ace", c.source)]
    nbformat.write(notebook, tmp_path / "submission.ipynb")
    shell(running, tmp_path)
    results = {r["name"]: r for r in json.loads((tmp_path / "results.json").read_text())["tests"]}
    marks = results["q1_1"], results["slip"]
    assert [each["score"] for each in marks] == [1, 0]
    assert "That is for one card." in marks[1]["output"]
