"""The lessons: built from their sources, run in a real kernel, and right in every number."""

import json
import re
from contextlib import contextmanager
from types import SimpleNamespace

import nbformat
import pytest
from nbclient import NotebookClient

from alpine_widget import load_class
from alpine_widget.support.progress import PATIENCE
from alpine_widget.teaching.exercises.answers import set_of
from alpine_widget.teaching.lessons.checking import EXERCISES
from alpine_widget.teaching.lessons.copying import TEACHING_ORDER, lesson_number
from examples.sources import build

from ..helpers.tools import ROOT

SOURCES = sorted(build.SOURCES.glob("*.md"))
each_lesson = pytest.mark.parametrize("source", SOURCES, ids=lambda source: source.stem)

SLOW_MACHINE = """\
import sys
sys.modules["numba"] = None
from alpine_widget.simulation import job
job.WORTH_INSTALLING = 0"""
# IPython itself fails if it finds None under numpy's name, so these are hidden another way.
WITHOUT_MATPLOTLIB = """\
from importlib.machinery import PathFinder
def find_spec(name, *rest, find=PathFinder.find_spec):
    return None if name in ("matplotlib", "numpy", "pandas", "scipy") else find(name, *rest)
PathFinder.find_spec = find_spec"""
# Starting a kernel takes longer than most lessons do, so they share one, and each begins with this.
AFRESH = f"""\
import os
from alpine_widget.support import progress
from alpine_widget.teaching.exercises.checked_answers import LATEST
os.environ["ALPINE_HOME"], progress.PATIENCE = {{home!r}}, {PATIENCE}
LATEST.clear()
%reset -f"""
# How many charts each lesson shows before the student has done anything.
CHARTS = {0: 0, 1: 1, 2: 3, 3: 1, 4: 2, 5: 8, 6: 1, 7: 2, 8: 1, 9: 4, 10: 1}
LOSE = "while game.status == 'playing': game.rest()"
PLAY_WELL = "game.restart(); game.autoplay(__import__('alpine_widget').strategies.scout)"
# A table offers to continue a saved game only while it has had no move and no other deal.
UNTOUCHED = "t = game._timeline; print(t.is_untouched, len(t.shelved), sorted(t.help))"
# What a claim may use, beside the notebook's own names.
FOR_CLAIMS = """
import json, re
from pathlib import Path
from statistics import NormalDist
from alpine_widget.support import progress
progress.PATIENCE = float("inf")  # The values must be all that is printed.

def published(strategy):
    page = Path("../../docs/reference/win-rates.md").read_text(encoding="utf-8")
    return float(re.search(rf"\\| `{strategy}` \\| ([0-9.]+)%", page)[1]) / 100
"""


def claims_in(source):
    return [(shown, code) for shown, code in build.CLAIM.findall(source.read_text("utf-8")) if code]


def code_of(source, *, solved):
    cells = nbformat.read(build.path_of(source, solved=solved), as_version=4).cells
    return [cell.source for cell in cells if cell.cell_type == "code"]


@contextmanager
def kernel_after(setting_up, folders):
    """A function that gives cells with their outputs, from a real kernel that has no numba."""
    where = {"metadata": {"path": build.FOLDERS[True]}}
    notebook = nbformat.v4.new_notebook()
    client = NotebookClient(notebook, timeout=600, resources=where, allow_errors=True)

    def execute(code):
        notebook.cells.append(nbformat.v4.new_code_cell(code))
        return client.execute_cell(notebook.cells[-1], len(notebook.cells) - 1)

    def run_afresh(cells):
        assert execute(AFRESH.format(home=str(folders.mktemp("games")))).outputs == []
        return list(map(execute, cells))

    with client.setup_kernel():
        assert execute(setting_up).outputs == []
        yield run_afresh


@pytest.fixture(scope="module")
def bare(tmp_path_factory):
    with kernel_after(f"{SLOW_MACHINE}\n{WITHOUT_MATPLOTLIB}", tmp_path_factory) as run_afresh:
        yield run_afresh


def with_the_game_ended(code):
    """Every cell after a loss, and those that use the game after good play and on a new deal."""
    about_game = [cell for cell in code if re.search(r"\bgame\b", cell)]
    passes = [(code, LOSE), (about_game, PLAY_WELL), (about_game, "game.new_game(1)")]
    return [each for cells, ending in passes for cell in cells for each in (ending, cell)]


@pytest.fixture(scope="module", params=SOURCES, ids=lambda source: source.stem)
def run(request, bare):
    source = request.param
    *code, last = code_of(source, solved=False)
    *lesson, untouched = bare([*code, last.replace("(...", '("Ada"'), UNTOUCHED])
    solved = code_of(source, solved=True)
    values = ", ".join(f"float({code})" for _, code in claims_in(source))
    report = f"{FOR_CLAIMS}\nprint(json.dumps([{values}]))"
    twice, end = bare([*solved, report, *with_the_game_ended(solved)]), len(solved)
    return SimpleNamespace(
        source=source,
        lesson=lesson,
        untouched=untouched,
        solutions=twice[:end],
        report=twice[end],
        again=twice[end + 1 :],
    )


def outputs_of(cells):
    return [output for cell in cells for output in cell.outputs]


def charts_in(cells):
    pages = (output.get("data", {}).get("text/html", "") for output in outputs_of(cells))
    return re.findall(r'<img alt="[^"]*Chart of [^>]*src="data:image/svg', "".join(pages))


def exercises_of(source):
    return [number for number in EXERCISES if int(set_of(number)) == lesson_number(source.name)]


def verdicts_in(cells):
    texts = [output.get("data", {}).get("text/plain", "") for output in outputs_of(cells)]
    return [found.groups() for text in texts if (found := re.match(r"(.) Exercise (\S+):", text))]


def reads_as(value, shown):
    digits = shown.rstrip("%").partition(".")[2]
    return f"{value:,.{len(digits)}{'%' if shown.endswith('%') else 'f'}}" == shown


def test_every_lesson_has_its_place_and_there_is_no_stray_notebook():
    assert sorted(lesson_number(source.name) for source in SOURCES) == sorted(TEACHING_ORDER)
    for solved, folder in build.FOLDERS.items():
        expected = [build.path_of(source, solved=solved) for source in SOURCES]
        assert sorted(folder.glob("*.ipynb")) == expected


@each_lesson
@pytest.mark.parametrize("solved", [False, True])
def test_the_stored_notebook_is_what_its_source_builds(source, solved):
    stored = build.path_of(source, solved=solved).read_text("utf-8")
    assert stored == build.notebook(source, solved=solved), "Run examples/sources/build.py."
    nbformat.validate(nbformat.reads(stored, as_version=4))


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
    prose = re.sub(r"`.*?`|Exercise \d+\.\d|95%", "", prose)
    # A formula may hold whole numbers: the code beside it computes the same.
    prose = re.sub(r"\$\$?[^$]+\$\$?", lambda math: str(re.findall(r"\d\.\d+", math[0])), prose)
    figures = re.findall(r"\d[\d,]*\.\d+|\d+%|\d[\d,]*\d", prose)
    assert set(figures) <= {"10", "13", "52"}


@pytest.mark.slow
def test_every_claim_holds(run):
    assert [each.evalue for each in outputs_of(run.solutions) if "evalue" in each] == []
    printed = "".join(each.get("text", "") for each in run.report.outputs)  # It may come in pieces.
    source, values = run.source, json.loads(printed.splitlines()[-1])
    wrong = [
        (shown, code, value)
        for (shown, code), value in zip(claims_in(source), values, strict=True)
        if not (reads_as(value, shown) if shown else value == 1)
    ]
    assert values
    assert wrong == []


@pytest.mark.slow
def test_the_exercises_wait_for_students_and_pass_in_the_solutions(run):
    numbers = exercises_of(run.source)
    assert 3 <= len(numbers) <= 5
    assert verdicts_in(run.lesson) == [("…", number) for number in numbers]
    assert verdicts_in(run.solutions) == [("✓", number) for number in numbers]


@pytest.mark.slow
def test_a_lesson_shows_a_table_and_a_picture_and_no_warning_or_advice(run):
    outputs = outputs_of(run.solutions)
    kinds = {kind for output in outputs for kind in output.get("data", {})}
    assert "application/vnd.jupyter.widget-view+json" in kinds
    assert "image/png" not in kinds
    assert len(charts_in(run.solutions)) == CHARTS[lesson_number(run.source.name)]
    printed = [output.get("text", "") for output in outputs]
    assert [text for text in printed if re.search("Warning|numba", text)] == []


@pytest.mark.slow
def test_without_matplotlib_pandas_or_numpy_no_cell_fails_and_every_chart_is_drawn(run):
    outputs = outputs_of(run.lesson)
    assert [each.evalue for each in outputs if each.output_type == "error"] == []
    assert not re.search("matplotlib|pandas|numpy", re.sub(r"base64,[^\"]*", "", str(outputs)))
    assert len(charts_in(run.lesson)) == CHARTS[lesson_number(run.source.name)]


@pytest.mark.slow
@pytest.mark.parametrize("package", ["matplotlib", "pandas", "numpy"])
def test_the_lessons_kernel_does_lack_the_package(bare, package):
    (cell,) = bare([f"import {package}"])
    assert [each.ename for each in cell.outputs] == ["ModuleNotFoundError"]


@pytest.mark.slow
def test_every_cell_runs_again_and_after_the_game_has_ended(run):
    assert len(run.again) > len(run.solutions)
    assert [each.evalue for each in outputs_of(run.again) if each.output_type == "error"] == []
    assert {mark for mark, _ in verdicts_in(run.again)} == {"✓"}


@pytest.mark.slow
def test_run_all_leaves_the_students_game_alone(run):
    assert "".join(each.text for each in run.untouched.outputs) == "True 0 []\n"


@pytest.mark.slow
def test_the_last_cell_hands_in_the_lessons_exercises(run):
    line = outputs_of(run.lesson)[-1].data["text/plain"].splitlines()[-1]
    assert list(load_class([line]).students["Ada"].marks) == exercises_of(run.source)


@each_lesson
def test_a_later_cell_goes_on_with_what_the_student_has_clicked(source):
    cells = build.CODE.findall(source.read_text("utf-8"))
    made = next(n for n, cell in enumerate(cells) if re.search(r"^(game|quiz) = ", cell, re.M))
    assert any(re.search(r"\b(game|quiz)\.", cell) for cell in cells[made + 1 :])


def test_the_guide_gives_the_order_of_teaching_and_no_lesson_needs_a_later_one():
    guide = (ROOT / "docs/teachers/teaching.md").read_text("utf-8")
    rows = re.findall(r"^\| (\d+) \w+ \| [^|]+ \| ([^|]+) \|", guide, re.MULTILINE)
    assert [int(number) for number, _ in rows] == list(TEACHING_ORDER)
    for place, (_, needed) in enumerate(rows):
        assert set(map(int, re.findall(r"\d+", needed))) <= set(TEACHING_ORDER[:place])
