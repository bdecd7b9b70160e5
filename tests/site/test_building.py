"""What goes on the site, and what the command refuses. A browser test builds a real one."""

import json
import os
import posixpath
import re

import nbformat
import pytest
from nbformat import v4

from alpine_widget import AlpineError
from alpine_widget.__main__ import main
from alpine_widget.site import (
    building,
    contents,
    distribution,
    packages,
    runtime,
)
from alpine_widget.site.pages import front_page
from alpine_widget.support import extras

from ..helpers.manual import code_blocks
from ..helpers.static_host import Host, write_distribution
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
    page = front_page("A", contents.packaged_notebooks(), contents.teachers_files([tmp_path]), {})
    assert 'path=a%22b.ipynb"' in page
    assert "<b>&lt;b&gt;Mine&lt;/b&gt;</b><span>On outs, P(A) &amp; $5.</span>" in page
    assert page.count("<small>Lesson 1</small><b>My way</b>") == page.count("1-counting") == 1


@needs_jupyterlite
@pytest.mark.slow
def test_by_default_npm_gives_the_runtime(tmp_path):
    from jupyterlite_pyodide_kernel.constants import PYODIDE_CDN_URL

    program("npm")
    address, files = runtime.fetch_runtime(None, tmp_path)
    assert address == PYODIDE_CDN_URL
    assert files == {name: (npm_package("pyodide") / name).read_bytes() for name in files}


def test_what_the_notebooks_need_is_copied_and_checked_and_the_rest_is_named(tmp_path, capsys):
    mirror, site = tmp_path / "mirror", tmp_path / "site"
    write_distribution(mirror)
    site.mkdir()
    lock = json.loads((mirror / runtime.LOCK).read_bytes())
    names = {name: entry["file_name"] for name, entry in lock["packages"].items()}
    with Host(mirror).running() as host:

        def copy():
            given = lock, {"sympy", "math"}, {"python-dateutil", "six"}, site
            written = distribution.copy_from_distribution(host.url, *given)["packages"]
            for name, entry in written.items():
                assert entry == lock["packages"][name] | {"file_name": entry["file_name"]}
                assert entry["file_name"] in (names[name], f"{host.url}/{names[name]}")
            return {name for name, entry in written.items() if entry["file_name"] == names[name]}

        host.faults[""] = "drop"
        assert copy() == set()
        lacking = "will lack matplotlib, numpy, pandas, python-calamine, scipy and sympy,"
        assert lacking in capsys.readouterr().err

        host.faults = {"/pytz-": "garble"}
        with pytest.raises(AlpineError, match=r"pytz-.* does not have the hash"):
            copy()

        host.faults = {}
        copied = copy()
    assert copied >= {"matplotlib", "pandas", "numpy", "pillow", "pytz", "sympy", "mpmath"}
    assert "python-dateutil" not in copied
    stored = {path.name: path.read_bytes() for path in site.iterdir()}
    assert stored == {names[name]: (mirror / names[name]).read_bytes() for name in copied}
    assert "will lack python-calamine and scipy," in capsys.readouterr().err


@pytest.mark.parametrize(
    ("cell", "on_disk", "on_site", "rewritten"),
    [
        ("![a](img/a.png)", "img/a.png", "img/a.png", None),
        ('![a [b]](./a.JPG "title") and ![](a.JPG)', "a.JPG", "a.JPG", '![a [b]](a.JPG "title"'),
        ("![](a%20b.png)", "a b.png", "a b.png", None),
        ("![](a b (1).png)", "a b (1).png", "a b (1).png", "![](a%20b%20%281%29.png)"),
        ("![](<é b.png>)", "é b.png", "é b.png", "![](%C3%A9%20b.png)"),
        ("![](img\\a.png)", "img/a.png", "img/a.png", "![](img/a.png)"),
        ("![](a.png?raw=true)", "a.png", "a.png", "![](a.png)"),
        ("![](50%.png)", "50%.png", "50 percent.png", "![](50%20percent.png)"),
        ("![][x]\n\n[x]: a.gif", "a.gif", "a.gif", None),
        ("<IMG width=3\n src='a&amp;b.png'>", "a&b.png", "a&b.png", "src='a%26b.png'"),
        ("![](../a.png)", "../a.png", "../a.png", None),
        ("code Image(filename='#1.png')", "#1.png", "1.png", "filename='1.png'"),
        ("code plt.savefig('a.png')", "a.png", None, None),
        ("[the marks](marks.csv) ![](marks.csv)", "marks.csv", None, None),
    ],
)
def test_a_picture_goes_with_the_notebook_that_shows_it(
    cell, on_disk, on_site, rewritten, tmp_path
):
    source = cell.removeprefix("code ")
    new_cell = v4.new_markdown_cell if source == cell else v4.new_code_cell
    picture = write(tmp_path / "week/a.ipynb", new_cell(source)).parent / on_disk
    picture.parent.mkdir(exist_ok=True)
    picture.write_bytes(b"\x89 picture")
    found = contents.teachers_files([tmp_path])
    assert (rewritten or source) in nbformat.reads(found.pop("week/a.ipynb"), 4).cells[0].source
    assert found == ({posixpath.normpath(f"week/{on_site}"): b"\x89 picture"} if on_site else {})


def test_a_link_follows_a_notebook_that_is_renamed_and_a_tile_has_no_latex(tmp_path):
    others = "[c](../a b.ipynb#top) [d](https://example.org/a%23.ipynb)"
    text = "# T\nOf $\\binom{52}{5}$ hands.\n\n"
    text += f"[a](Quiz%20%231.ipynb#top) [b](<Why?.ipynb>) {others}"
    found = contents.teachers_files([write(tmp_path / "a.ipynb", v4.new_markdown_cell(text))])
    source = nbformat.reads(found["a.ipynb"], 4).cells[0].source
    assert source.endswith(f"[a](Quiz%201.ipynb#top) [b](<Why.ipynb>) {others}")
    assert "<span>Of … hands.</span>" in front_page("A", contents.packaged_notebooks(), found, {})


def test_two_pictures_of_one_name_stay_apart_and_a_missing_one_is_named(tmp_path, capsys):
    cell = v4.new_markdown_cell("![](a.png) ![](gone.png) ![](https://example.org/b.png)")
    notebooks = [write(tmp_path / name / f"{name}.ipynb", cell) for name in "xy"]
    for name in "xy":
        (tmp_path / name / "a.png").write_text(name)
    found = contents.teachers_files(notebooks)
    for name in "xy":
        shown = re.search(r"\((.*?)\)", nbformat.reads(found[f"{name}.ipynb"], 4).cells[0].source)
        assert found[shown[1]] == name.encode()
    remarks = capsys.readouterr().err
    assert (remarks.count("'gone.png', which is not there"), remarks.count("b.png")) == (2, 0)


def test_a_module_or_a_named_file_goes_beside_each_notebook_that_uses_it(tmp_path):
    code = "%ls\nimport os, tools as t\nif True: from week3 import homework\nopen('data.csv')"
    write(tmp_path / "weeks/3/a.ipynb", v4.new_code_cell(code))
    write(tmp_path / "weeks/4/b.ipynb", v4.new_markdown_cell("import week3"))
    files = {
        "weeks/3/week3.py": "Homework(the answers)",
        "weeks/3/tools.py": "import more",
        "weeks/3/more.py": "import tools",
        "weeks/3/marking.py": "",
        "weeks/3/data.csv": "not named",
        "week3.py": "for students",
        "data.csv": "named",
    }
    for name, text in files.items():
        (tmp_path / name).write_text(text)
    given = [tmp_path / name for name in ("weeks", "week3.py", "data.csv")]
    found = contents.teachers_files(given)
    assert {place: data.decode() for place, data in found.items() if "ipynb" not in place} == {
        **dict.fromkeys(["week3.py", "3/week3.py"], "for students"),
        **dict.fromkeys(["data.csv", "3/data.csv"], "named"),
        "3/tools.py": "import more",
        "3/more.py": "import tools",
    }
    with pytest.raises(AlpineError, match="is a homework with its answers"):
        contents.teachers_files(given[:1])
    (tmp_path / "weeks/3/more.py").write_text("x = 3  # SOLUTION")
    with pytest.raises(AlpineError, match=r"more.py' holds solutions"):
        contents.teachers_files(given)


@pytest.mark.parametrize(
    ("names", "outcome"),
    [
        (["Quiz #1.ipynb", "Why?.ipynb"], ["Quiz 1.ipynb", "Why.ipynb"]),
        (["#.ipynb", "100%/a.ipynb"], ["_.ipynb", "100 percent/a.ipynb"]),
        (["Quiz #1.ipynb", "Quiz 1.ipynb"], "already has a file called 'Quiz 1.ipynb'"),
        (["week1.ipynb", "Week1.ipynb"], "both 'week1.ipynb' and 'Week1.ipynb'"),
        (["A/a.ipynb", "a/b.ipynb"], "both 'A' and 'a'"),
        (["\u00e9.ipynb", "e\u0301.ipynb"], "take for one name"),
        (["Play.ipynb"], "both 'play.ipynb' and 'Play.ipynb'"),
        (["Lessons/a.ipynb"], "both 'lessons' and 'Lessons'"),
        (["alpine-games/a.ipynb"], "already has a file called 'alpine-games'"),
        (["50%.csv"], "has #, . or % in its name"),
    ],
)
def test_a_name_that_would_break_is_changed_and_a_clash_is_refused(names, outcome, tmp_path):
    paths = [write(tmp_path / str(place) / name) for place, name in enumerate(names)]
    given = [p if p.suffix == ".csv" else tmp_path / str(place) for place, p in enumerate(paths)]
    if isinstance(outcome, list):
        assert list(contents.teachers_files(given)) == outcome
    else:
        with pytest.raises(AlpineError, match=outcome):
            contents.teachers_files(given)


def test_without_node_the_build_goes_on_and_says_so(tmp_path, monkeypatch, capsys):
    monkeypatch.setenv("PATH", str(tmp_path))
    assert packages.bytecode_at_start(tmp_path / "pyodide.js", [], tmp_path) == {}
    assert "Node.js" in capsys.readouterr().err


@pytest.mark.parametrize("package", ["numba", "joblib", "matplotlib", "pandas"])
def test_in_a_browser_no_message_advises_an_install(package, monkeypatch):
    monkeypatch.setattr(extras, "IN_BROWSER", True)
    assert package in extras.how_to_install(package)
    assert "install" not in extras.how_to_install(package)
