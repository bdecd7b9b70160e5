"""A teacher's own questions, on the manual's homework."""

import hashlib
import re
import runpy
import sys
from fractions import Fraction
from math import comb

import numpy as np
import pytest

from alpine_widget import (
    AlpineError,
    ChoiceExercise,
    FunctionExercise,
    Homework,
    NumberExercise,
    ProbabilityExercise,
    hand_in,
    load_class,
)
from alpine_widget.teaching.exercises.checked_answers import LATEST

from ..helpers.classes import as_text, tags_in
from ..helpers.manual import code_blocks

WEEK_3, OPENING, ANSWERING, SAVING, MARKING = code_blocks("teachers/homework.md", "python")


def defined(source=WEEK_3):
    names = {}
    exec(source, names)
    return names["homework"]


def solved(homework, student, name=None):
    """A right hand-in, from the texts of the questions alone."""
    LATEST.clear()
    mine = homework.for_student(student)
    [n], [_, k], [size] = (map(int, re.findall(r"\d+", text)) for text in mine.questions[:3])
    answers = [
        np.prod([(48 - drawn) / (52 - drawn) for drawn in range(n)]),
        comb(13, k) * comb(39, n - k),
        round(size * 12 / 52, 3),
        "No",
        lambda p, n: sum(p * (1 - p) ** lost for lost in range(n)),
    ]
    verdicts = [mine.check_answer(*each).correct for each in enumerate(answers, 1)]
    return hand_in(name or student), verdicts


@pytest.mark.parametrize("folder", [".", "for-students"], ids=["with answers", "without"])
def test_the_manuals_homework_from_file_to_gradebook(folder, tmp_path, monkeypatch):
    def run(where, *blocks):
        names = {}
        with monkeypatch.context() as patch:
            patch.syspath_prepend(tmp_path / where)
            *lines, last = "\n".join(blocks).strip().splitlines()
            exec("\n".join([*lines, f"shown = {last}"]), names)
        del sys.modules["week3"]
        return names["shown"]

    monkeypatch.chdir(tmp_path)
    (tmp_path / "week3.py").write_text(WEEK_3)
    run(".", SAVING)
    rows = [["Name", "Hand-in"], ["Ada Lee", run(folder, OPENING, ANSWERING)]]
    theirs = runpy.run_path(tmp_path / folder / "week3.py")["homework"]
    for name in "Ben", "Cy", "Di", "Ed":
        line, verdicts = solved(theirs, name)
        assert verdicts == [True if folder == "." else None] * 5
        rows.append([name, line])
    (tmp_path / "responses.csv").write_text(as_text(rows))
    book = run(".", MARKING)
    assert list(book)[1:6] == [f"week3.{number}" for number in range(1, 6)]
    assert book.iloc[:, 1:6].to_numpy().tolist() == [[0, 0, 0, 1, 1], *[[1] * 5] * 4]
    assert set(book.remarks) == {""}


def test_the_students_copy_has_no_answer_hint_or_slip(tmp_path):
    path = tmp_path / "week3.py"
    defined().save_without_answers(path)
    defined().save_without_answers(path)
    assert not re.search("comb|lambda|put back|indicator|Once a|opposite", path.read_text())
    mine = runpy.run_path(path)["homework"].for_student("Ada")
    assert mine.questions == defined().for_student("Ada").questions
    assert "Your teacher will mark it" in mine.check_answer(1, 0.5).message
    assert "cannot be read" in mine.check_answer(1, "half").message
    assert "between 0 and 1" in mine.check_answer(1, 50).message
    assert mine.check_answer(4, "maybe").message == "Give one of 'no', 'yes'."
    with pytest.raises(AlpineError, match="students' copy of week3"):
        load_class([hand_in("Ada")], homework=runpy.run_path(path)["homework"])


def test_the_teachers_file_is_never_overwritten(tmp_path):
    (tmp_path / "week3.py").write_text(WEEK_3)
    with pytest.raises(AlpineError, match="not overwritten"):
        defined().save_without_answers(tmp_path / "week3.py")
    assert (tmp_path / "week3.py").read_text() == WEEK_3


def test_numbers_follow_the_manuals_recipe_whatever_the_spelling():
    homework = Homework("quiz")
    homework.question("{n}", n=np.arange(1000))(lambda n: NumberExercise(n))
    expected = int(hashlib.sha256("quiz n zoë lee".encode()).hexdigest(), 16) % 1000
    for spelling in "Zoë Lee", " ZOE\u0308\u00a0 lee ":
        assert homework.for_student(spelling).questions == (str(expected),)
    assert homework.for_student(1007).questions == homework.for_student("1007").questions
    assert len({homework.for_student(n).questions for n in range(30)}) > 25


def test_without_the_homework_the_word_is_taken_or_nothing_is_marked(tmp_path):
    defined().save_without_answers(tmp_path / "week3.py")
    theirs = runpy.run_path(tmp_path / "week3.py")["homework"]
    results = load_class([solved(defined(), "Ada")[0], solved(theirs, "Ben")[0]])
    assert set(results.students["Ada"].marks.values()) == {1}
    assert results.gradebook()["week3.1"].isna().tolist() == [False, True]
    assert [note.split(",")[0] for note in results.notes] == [
        "Taken on the student's word",
        "Not marked",
    ]
    assert all("homework=" in note for note in results.notes)


def test_a_corrected_answer_is_used_and_changed_numbers_are_noticed():
    line, _ = solved(defined(), "Ada")
    changed = WEEK_3.replace('ChoiceExercise("no", {"yes"', 'ChoiceExercise("yes", {"no"')
    changed = changed.replace("range(5, 26)", "range(26, 47)").replace("no ace", "not one ace")
    results = load_class([line], homework=[defined(changed)])
    assert list(results.students["Ada"].marks.values()) == [1, 1, None, 0, 1]
    assert results.notes[0].endswith("asked something else: week3.3.")


def test_borrowed_numbers_are_remarked():
    rows = [["Student ID", "Line"]]
    rows += [
        [own, solved(defined(), "S17", name)[0]] for own, name in [("s17", "Ada"), ("s18", "Ben")]
    ]
    remarks = load_class(as_text(rows), homework=defined()).gradebook().remarks
    assert list(remarks) == ["", "In week3, the numbers are those of 'S17'."]


def test_a_worksheet_lists_what_is_unanswered_and_stays_text():
    homework = Homework("quiz")
    homework.question("Is <b>{{x}}</b> 1?")(lambda: NumberExercise(1))
    mine = homework.for_student("<img>")
    assert (mine.questions, hand_in("<img>").unanswered) == (("Is <b>{x}</b> 1?",), ("quiz.1",))
    assert tags_in(mine._repr_html_()).isdisjoint({"b", "img"})
    assert all(mine.check_answer(number, 1) for number in (1, "1", "quiz.1"))


def with_question(make, **numbers):
    homework = Homework("quiz")
    homework.question("?", **numbers)(make)
    return homework


@pytest.mark.parametrize(
    ("mistake", "message"),
    [
        (lambda: Homework("3"), "begins with a letter"),
        (lambda: Homework("a").question("{n}?"), "give n=range"),
        (lambda: Homework("a").question(len), "text of the question"),
        (lambda: with_question(len, n=5), "list or a range"),
        (lambda: with_question(len, n={"a", "b"}), "list or a range"),
        (lambda: with_question(len, n=range(10**12)), "list or a range"),
        (lambda: with_question(len, n=[Fraction(1, 2)]), "plain numbers"),
        (lambda: with_question(lambda: 0.25).for_student("Ada"), "must return an exercise"),
        (lambda: defined().for_student(" "), "in quotes"),
        (lambda: defined().for_student("Ada").check_answer(6, 1), "from 1 to 5"),
        (lambda: defined().save_without_answers("week3.txt"), r"ends in \.py"),
        (
            lambda: with_question(
                lambda n: FunctionExercise(abs, [n]), n=range(9)
            ).save_without_answers("quiz.py"),
            "same for every student",
        ),
        (lambda: load_class([], homework="week3.py"), "takes a Homework"),
        (lambda: NumberExercise("7"), "one number"),
        (lambda: NumberExercise(7, {8: "No."}), "must be text"),
        (lambda: NumberExercise(7, "", [8]), "slips is a dict"),
        (lambda: NumberExercise(7, tolerance=5), "is a share"),
        (lambda: ProbabilityExercise(41), "between 0 and 1"),
        (lambda: FunctionExercise(abs, []), "cases to try"),
        (lambda: FunctionExercise(0.5, [1]), "are functions"),
        (lambda: ChoiceExercise("a", {"A": "No."}), "each other choice"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_teachers_mistake_says_what_to_write(mistake, message):
    with pytest.raises(AlpineError, match=message):
        mistake()
