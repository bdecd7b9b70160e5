"""What goes on the site, and what the command refuses. A browser test builds a real one."""

import json
import os

import nbformat
import pytest
from nbformat import v4

from alpine_widget import AlpineError
from alpine_widget.__main__ import main
from alpine_widget.site import (
    building,
    contents,
    packages,
    runtime,
)
from alpine_widget.site.front_page import front_page
from alpine_widget.support import extras

from ..helpers.manual import code_blocks
from ..helpers.static_host import Host
from ..helpers.tools import ROOT, needs_jupyterlite, npm_package, program


def write(path, *cells):
    path.parent.mkdir(parents=True, exist_ok=True)
    nbformat.write(v4.new_notebook(cells=list(cells)), path)
    return path


def test_a_folder_gives_its_notebooks_without_outputs_and_nothing_else(tmp_path):
    answered = v4.new_code_cell("6 * 7", outputs=[v4.new_output("stream", text="forty-two")])
    for name in "week 10", "Week 9", "extra/é", ".ipynb_checkpoints/Week 9-checkpoint":
        write(tmp_path / f"{name}.ipynb", answered)
    (tmp_path / "marks.csv").write_text("Ada,4")
    found = contents.teachers_files([tmp_path, tmp_path / "Week 9.ipynb"])
    assert list(found) == ["extra/é.ipynb", "Week 9.ipynb", "week 10.ipynb"]
    assert not any(b"forty-two" in data for data in found.values())
    assert json.loads(found["Week 9.ipynb"])["metadata"]["kernelspec"]["name"] == "python"
    assert contents.teachers_files([tmp_path / "marks.csv"]) == {"marks.csv": b"Ada,4"}


def test_a_notebook_as_windows_saves_it_gives_the_same_file(tmp_path):
    path = write(tmp_path / "mine.ipynb", v4.new_markdown_cell("# Pík ♠"))
    clean = contents.teachers_files([path])
    text = path.read_text("utf-8").replace("\n", "\r\n")
    for encoding in "utf-8-sig", "utf-16":
        path.write_bytes(text.encode(encoding))
        assert contents.teachers_files([path]) == clean


@pytest.mark.parametrize("path", sorted(ROOT.glob("examples/solutions/*")), ids=lambda p: p.stem)
def test_our_own_solutions_are_refused(path):
    with pytest.raises(AlpineError, match="holds solutions"):
        contents.teachers_files([path])


@pytest.mark.parametrize(
    "source", ["### BEGIN SOLUTION", "x = 3 # SOLUTION", "# BEGIN HIDDEN TESTS"]
)
def test_a_graders_source_is_refused(source, tmp_path):
    with pytest.raises(AlpineError, match="holds solutions"):
        contents.teachers_files([write(tmp_path / "source.ipynb", v4.new_code_cell(source))])


@needs_jupyterlite
@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["a"], "holds other files"),
        (["a/same.ipynb"], "is a file"),
        (["new", "--notebooks", "missing.ipynb"], "There is no file or folder"),
        (["new", "--notebooks", "a", "b"], "already has a file called 'same.ipynb'"),
        (["new", "--notebooks", "empty"], "There is no notebook in"),
        (["new", "--notebooks", "broken.ipynb"], "is not a notebook"),
        (["new", "--pyodide", "a"], "begins https://"),
        (["new", "--pyodide", "{host}/nothing"], "Cannot fetch Pyodide from .*404"),
        (["new", "--pyodide", "{host}/blocked"], "is not Pyodide"),
    ],
)
def test_bad_input_is_named_and_writes_nothing(arguments, message, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write(tmp_path / "a/same.ipynb"), write(tmp_path / "b/same.ipynb")
    (tmp_path / "empty").mkdir()
    (tmp_path / "broken.ipynb").write_text("{}")
    for name in runtime._FILES:
        write(tmp_path / "blocked" / name)
    before = sorted(tmp_path.rglob("*"))
    with Host(tmp_path).running() as host, pytest.raises(SystemExit, match=message):
        main(["site", *(each.format(host=host.url) for each in arguments)])
    assert sorted(tmp_path.rglob("*")) == before


def test_a_new_site_replaces_only_what_the_last_one_wrote(tmp_path):
    folder = tmp_path / "published"
    (folder / ".git").mkdir(parents=True)
    for name in "old", "new":
        write(tmp_path / name / "files" / f"{name}.ipynb")
        building.check_destination(folder)
        building.move_site(tmp_path / name, folder)
        (folder / "CNAME").touch()
    assert sorted(os.listdir(folder)) == [".git", "CNAME", "alpine-site.txt", "files"]
    assert os.listdir(folder / "files") == ["new.ipynb"]
    with pytest.raises(AlpineError, match="one site inside another"):
        building.check_destination(folder / "published")


def test_only_a_homework_with_its_answers_is_refused_unless_they_are_meant(tmp_path):
    source, copy, names = code_blocks("teachers/homework.md", "python")[0], tmp_path / "copy.py", {}
    (tmp_path / "week3.py").write_text(source)
    exec(source, names)
    names["homework"].save_without_answers(copy)
    contents.teachers_files([copy])
    with pytest.raises(AlpineError, match=r"is a homework with its answers.*--with-answers"):
        contents.teachers_files([tmp_path / "week3.py"])
    assert contents.teachers_files([tmp_path / "week3.py"], with_answers=True)["week3.py"]


def test_a_teachers_words_stay_text_and_a_changed_lesson_takes_its_place(tmp_path):
    write(
        tmp_path / 'a"b.ipynb',
        v4.new_markdown_cell("Hi\n# <b>Mine</b>\n\nOn [*outs*](x), $P(A)$ & $5."),
    )
    write(tmp_path / "lessons/1-counting.ipynb", v4.new_markdown_cell("# Lesson 1: My way"))
    page = front_page("A", contents.packaged_notebooks(), contents.teachers_files([tmp_path]))
    assert 'path=a%22b.ipynb"' in page
    assert "<b>&lt;b&gt;Mine&lt;/b&gt;</b><span>On outs, P(A) &amp; $5.</span>" in page
    assert page.count("<small>Lesson 1</small><b>My way</b>") == page.count("1-counting") == 1


@needs_jupyterlite
@pytest.mark.slow
def test_by_default_npm_gives_the_runtime_and_matplotlib_is_left_to_pyodide(tmp_path):
    from jupyterlite_pyodide_kernel.constants import PYODIDE_CDN_URL

    program("npm")
    distribution, files = runtime.fetch_runtime(None, tmp_path)
    assert files == {name: (npm_package("pyodide") / name).read_bytes() for name in files}
    lock = json.loads(files[runtime.LOCK])
    packages.write_packages([], lock, distribution, tmp_path)
    written = json.loads((tmp_path / runtime.LOCK).read_bytes())["packages"]["matplotlib"]
    original = lock["packages"]["matplotlib"]
    assert written == original | {"file_name": f"{PYODIDE_CDN_URL}/{original['file_name']}"}


def test_without_node_the_build_goes_on_and_says_so(tmp_path, monkeypatch, capsys):
    monkeypatch.setenv("PATH", str(tmp_path))
    assert packages.bytecode_at_start(tmp_path / "pyodide.js", [], tmp_path) == {}
    assert "Node.js" in capsys.readouterr().err


@pytest.mark.parametrize("package", ["numba", "joblib", "matplotlib", "pandas"])
def test_in_a_browser_no_message_advises_an_install(package, monkeypatch):
    monkeypatch.setattr(extras, "IN_BROWSER", True)
    assert package in extras.how_to_install(package)
    assert "install" not in extras.how_to_install(package)
