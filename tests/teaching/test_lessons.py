"""The lessons: built from their sources, run in a real kernel, and right in every number."""

import json
import re
from concurrent.futures import ThreadPoolExecutor

import nbformat
import pytest
from nbclient import NotebookClient

from alpine_widget import load_class
from alpine_widget.teaching.exercises.checking import EXERCISES
from examples.sources import build

from ..helpers.classes import as_text

SOURCES = sorted(build.SOURCES.glob("*.md"))
each_lesson = pytest.mark.parametrize("source", SOURCES, ids=lambda source: source.stem)

WITHOUT_NUMBA = "import sys; sys.modules['numba'] = None"
# What a claim may use, beside the notebook's own names.
FOR_CLAIMS = """
import json, re
from pathlib import Path
from statistics import NormalDist

def published(strategy):
    page = Path("../../docs/reference/win-rates.md").read_text(encoding="utf-8")
    return float(re.search(rf"\\| `{strategy}` \\| ([0-9.]+)%", page)[1]) / 100
"""


def claims_in(source):
    return [(shown, code) for shown, code in build.CLAIM.findall(source.read_text("utf-8")) if code]


def executed(source, solved):
    notebook = nbformat.read(build.path_of(source, solved=solved), as_version=4)
    notebook.cells.insert(0, nbformat.v4.new_code_cell(WITHOUT_NUMBA))
    if not solved:
        notebook.cells[-1].source = notebook.cells[-1].source.replace("(...", '("Ada"')
    if solved:
        values = ", ".join(f"float({code})" for _, code in claims_in(source))
        report = f"{FOR_CLAIMS}\nprint(json.dumps([{values}]))"
        notebook.cells.append(nbformat.v4.new_code_cell(report))
    where = {"metadata": {"path": build.FOLDERS[solved]}}
    return NotebookClient(notebook, timeout=600, resources=where).execute()


@pytest.fixture(scope="module", params=SOURCES, ids=lambda source: source.stem)
def run(request):
    """A source, with its students' notebook and its solutions, both executed."""
    with ThreadPoolExecutor(2) as pool:
        return request.param, *pool.map(executed, [request.param] * 2, [False, True])


def outputs_of(notebook):
    return [output for cell in notebook.cells for output in cell.get("outputs", [])]


def verdicts_in(notebook):
    texts = [output.get("data", {}).get("text/plain", "") for output in outputs_of(notebook)]
    return [found.groups() for text in texts if (found := re.match(r"(.) Exercise (\S+):", text))]


def reads_as(value, shown):
    digits = shown.rstrip("%").partition(".")[2]
    return f"{value:,.{len(digits)}{'%' if shown.endswith('%') else 'f'}}" == shown


def test_there_are_eight_lessons_and_no_stray_notebook():
    assert len(SOURCES) == 8
    for solved, folder in build.FOLDERS.items():
        expected = [build.path_of(source, solved=solved) for source in SOURCES]
        assert sorted(folder.glob("*.ipynb")) == expected


@each_lesson
@pytest.mark.parametrize("solved", [False, True])
def test_the_stored_notebook_is_what_its_source_builds(source, solved):
    stored = build.path_of(source, solved=solved).read_text("utf-8")
    assert stored == build.notebook(source, solved=solved), "Run examples/sources/build.py."
    nbformat.validate(nbformat.reads(stored, as_version=4))


def test_the_package_has_a_copy_of_each_notebook_and_no_other():
    packaged = {path.name: path.read_bytes() for path in build.PACKAGED.glob("*.ipynb")}
    sources = {path.name: path.read_bytes() for path in build.for_the_package()}
    assert packaged == sources, "Run examples/sources/build.py."


@each_lesson
def test_students_get_no_solution_and_no_markup(source):
    stored = build.notebook(source, solved=False)
    assert not re.search("Solution|# hide|# blank|⟦|⟧", stored)


@each_lesson
def test_a_lesson_takes_the_same_steps(source):
    steps = re.findall("^## (.*)", source.read_text("utf-8"), re.MULTILINE)
    assert (
        ", ".join(steps) == "Goals, Play, Predict, Simulate, Calculate, Explain, Exercises, Hand in"
    )


@each_lesson
def test_every_figure_in_the_prose_is_claimed_or_given(source):
    prose = build.CLAIM.sub("", build.CODE.sub("", source.read_text("utf-8")))
    prose = re.sub(r"`.*?`|Exercise \d\.\d|95%", "", prose)
    # A formula may hold whole numbers: the code beside it computes the same.
    prose = re.sub(r"\$\$?[^$]+\$\$?", lambda math: str(re.findall(r"\d\.\d+", math[0])), prose)
    figures = re.findall(r"\d[\d,]*\.\d+|\d+%|\d[\d,]*\d", prose)
    assert set(figures) <= {"10", "13", "52"}


@pytest.mark.slow
def test_every_claim_holds(run):
    source, _, solutions = run
    values = json.loads(solutions.cells[-1].outputs[0].text)
    wrong = [
        (shown, code, value)
        for (shown, code), value in zip(claims_in(source), values, strict=True)
        if not (reads_as(value, shown) if shown else value == 1)
    ]
    assert values
    assert wrong == []


@pytest.mark.slow
def test_the_exercises_wait_for_students_and_pass_in_the_solutions(run):
    source, lesson, solutions = run
    numbers = [number for number in EXERCISES if number[0] == source.name[0]]
    assert 3 <= len(numbers) <= 5
    assert verdicts_in(lesson) == [("…", number) for number in numbers]
    assert verdicts_in(solutions) == [("✓", number) for number in numbers]


@pytest.mark.slow
@pytest.mark.parametrize("run", SOURCES[-1:], indirect=True, ids=["8-calibration"])
def test_the_last_lessons_forecasts_can_be_handed_in(run):
    line = outputs_of(run[1])[-1].data["text/plain"].splitlines()[-1]
    # A copy of the lesson from an earlier release prints its twenty records, one on each line.
    records = "\n".join(game.record() for game in load_class([line]).games)
    assert len(line) < 1_400
    for answer in line, records:
        rows = [["Name", "Answer"], *([f"Student {n}", answer] for n in range(12))]
        results = load_class(as_text(rows).encode())
        assert (len(results.students), len(results.forecasts.played)) == (12, 240)
        assert (results.problems, list(results.flags)) == ([], ["shared deal", "unfinished"])


@pytest.mark.slow
def test_a_lesson_shows_a_table_and_a_plot_and_no_warning(run):
    outputs = outputs_of(run[1])
    kinds = {kind for output in outputs for kind in output.get("data", {})}
    assert {"application/vnd.jupyter.widget-view+json", "image/png"} <= kinds
    assert [output.text for output in outputs if "Warning" in output.get("text", "")] == []
