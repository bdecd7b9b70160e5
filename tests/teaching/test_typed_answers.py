"""Answers as students type them, and where they are kept."""

import json
import os
import re
import sys
from math import comb, exp, sqrt
from urllib.parse import unquote

import pytest
from hypothesis import given, strategies as st

from alpine_widget import (
    AlpineError,
    ChoiceExercise,
    Game,
    Homework,
    NumberExercise,
    ProbabilityExercise,
    WrittenExercise,
    check_answer,
    hand_in,
    load_class,
)
from alpine_widget.saving import answer_file
from alpine_widget.teaching.exercises.checked_answers import LATEST
from alpine_widget.teaching.exercises.typed_numbers import typed_number

from ..helpers.classes import finished
from ..helpers.kernel import running_kernel
from ..helpers.manual import code_blocks


@pytest.mark.parametrize(
    ("text", "number"),
    {
        "60%": 0.6,
        "60 %": 0.6,
        "12,5 percent": 0.125,
        "3/5": 0.6,
        "0,6": 0.6,
        ".6": 0.6,
        "= 0.6.": 0.6,
        "1/6 ÷ 1/2": 1 / 3,
        "1/2 / 1/4": 2,
        "6 ÷ 4": 1.5,
        "5P2": 20,
        "p = 0.6": 0.6,
        "33 1/3%": 1 / 3,
        "0,326": 0.326,
        "3 out of 5": 0.6,
        "1 in 221": 1 / 221,
        "4 × 3": 12,
        "4x3": 12,
        "4·3": 12,
        "2^10": 1024,
        "2**10": 1024,
        "2¹⁰": 1024,
        "10⁻³": 0.001,
        "2^-2": 0.25,
        "2^3^2": 512,
        "-2^2": -4,
        "C(4,2)/C(52,2)": 1 / 221,
        "comb(52, 13)": comb(52, 13),
        "C(100,200)": 0,
        "52C5": comb(52, 5),
        "4 choose 2": 6,
        "P(5,2)": 20,
        "C(4,1)C(48,4)/C(52,5)": 4 * comb(48, 4) / comb(52, 5),
        "5!": 120,
        "52!/(5!47!)": comb(52, 5),
        "1,326": 1326,
        "78/1,326": 1 / 17,
        "1 326": 1326,
        "2,598,960": 2598960,
        "2.598.960": 2598960,
        "1.234,5": 1234.5,
        "1,234.5": 1234.5,
        "1 1/2": 1.5,
        "1½": 1.5,
        "½": 0.5,
        "1 − (5/6)^4": 671 / 1296,
        "3(1+1)": 6,
        "1.5e-3": 0.0015,
        "√2": sqrt(2),
        "sqrt(0.3*0.7/100)": sqrt(0.0021),
        "1-4e^-3": 1 - 4 * exp(-3),
        "１２": 12,
    }.items(),
)
def test_a_number_is_read_as_people_write_it(text, number):
    found = typed_number(text, is_count=True)
    assert found == (number if isinstance(number, int) else pytest.approx(number, rel=1e-12))
    assert NumberExercise(number).check(text)


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("1,326", "could mean 1326 or 1.326"),
        ("3:5", "odds or a division"),
        ("log 2", "write ln"),
        ("1/2(3)", "where the division ends"),
        ("6/C(4,2)C(5,2)", "where the division ends"),
        ("0,1(6)", "two ways"),
        ("1/3%", "two ways"),
        ("1/0", "divides by 0"),
        ("9^9^9^9", "too large"),
        ("100000!", "too large"),
        ("1e999999", "too large"),
        ("9" * 301, "300 characters"),
        ("2.5!", "whole numbers"),
        ("sqrt(-1)", "no value"),
        ("1,2,3", "cannot be read"),
        ("3 4", "cannot be read"),
        ("5!!", "cannot be read"),
        ("__import__('os')", "cannot be read"),
        ("(" * 290, "cannot be read|too large"),
    ],
)
def test_what_is_ambiguous_or_too_large_gets_a_message(text, reason):
    verdict = NumberExercise(1.326).check(text)
    assert verdict.correct is False
    assert re.search(reason, verdict.message)


@given(st.text("0123456789.,+-*/^()!%CPex ²½√;", max_size=14))
def test_any_text_gets_a_verdict(text):
    assert NumberExercise(-0.123456789).check(text).correct is not True


def test_a_wrong_answer_says_how_it_was_read():
    assert check_answer("1.4", "2^4").message.startswith("Yours comes to 16.")


def test_a_whole_number_must_be_exact_however_it_was_worked_out():
    assert not any(NumberExercise(right).check(991) for right in (1980 / 2, 9900 * 0.1, 990))
    assert NumberExercise(1980 / 2).check(990)
    assert NumberExercise(1980 / 2, tolerance=0.002).check(991)


def essay():
    homework = Homework("essay")
    homework.question("{n}?", n=range(1000))(lambda n: NumberExercise(n))
    homework.question("Why?")(lambda: WrittenExercise())
    homework.question("Yes?")(lambda: ChoiceExercise("yes", {"no": "Look again."}))
    homework.question("A chance?")(lambda: ProbabilityExercise(0.5))
    return homework


def test_boxes_take_numbers_choices_and_sentences_into_the_gradebook(tmp_path):
    homework, names = essay(), {}
    homework.save_without_answers(tmp_path / "essay.py")
    exec((tmp_path / "essay.py").read_text(), names)
    mine = names["homework"].for_student("Ada Lee")
    sentences = "=Because the draws\nare <b>not</b> independent."
    for number, text in enumerate([mine.questions[0][:-1], sentences, "no", "50%"], 1):
        mine.check_answer(number).type(text)
    results = load_class([hand_in("Ada Lee")], homework=homework)
    [row] = results.gradebook().to_dict("records")
    assert [row[f"essay.{n}"] for n in (1, 2, 3, 4)] == [1, " ".join(sentences.split()), 0, 1]
    assert "2 of 3" in repr(results)
    assert "Shorten it" in mine.check_answer(2, "word " * 400).message
    with pytest.raises(AlpineError, match="asks for a function"):
        check_answer("5.1")


@pytest.mark.parametrize("name", ["...", "…", " . "])
def test_the_placeholder_is_no_name(name):
    with pytest.raises(AlpineError, match="Give your name"):
        hand_in(name)


def test_a_hand_in_is_a_file_too_and_says_if_a_form_may_cut_it(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    line = hand_in("Zoë Lee", [finished(seed) for seed in range(40)])
    assert len(line) > 4_000
    assert "some forms cut an answer at 4,000" in repr(line)
    assert "4,000" not in repr(hand_in("Zoë Lee", Game(1)))
    line.save()
    link = re.search(r'download="(.*?)" href="data:text/plain,(.*?)"', line._repr_html_())
    assert (tmp_path / link[1]).read_text() == unquote(link[2]) == line
    assert len(load_class(tmp_path).students["Zoë Lee"].games) == 40


def test_two_students_in_one_kernel_never_get_each_others_answers():
    homework = essay()
    homework.for_student("Ada Lee").check_answer(3, "yes")
    check_answer("1.4", 11)
    assert hand_in("Ada Lee").answered == ("1.4", "essay.3")
    homework.for_student("Ben Okoro").check_answer(4, 0.5)
    homework.for_student("s1234").check_answer(2, "Mine.")
    ben = hand_in("Ben Okoro")
    assert ben.answered == ("essay.4",)
    assert "essay.3 were checked or handed in under another name" in repr(ben)
    assert "Ada" not in repr(ben)
    assert check_answer("1.4")._entry.value == ""
    assert hand_in("Cy Dunn").answered == ("essay.2",)
    assert hand_in("Lee Ada").answered == hand_in("Mary Ada Lee").answered == ()
    assert hand_in("ada lee").answered == ("1.4", "essay.3")


@pytest.fixture
def in_notebook(monkeypatch):
    """Starts a kernel anew, for a notebook of that name."""
    monkeypatch.setattr(answer_file, "_shell", lambda: type("Shell", (), {"user_ns": {}}))

    def start(name):
        monkeypatch.setenv("JPY_SESSION_NAME", name)
        LATEST.clear()

    return start


def test_each_notebook_keeps_its_own_answers(in_notebook):
    in_notebook("ada/1.ipynb")
    check_answer("1.4").type("4 + 7")
    check_answer("1.1", 0.5), check_answer("1.2", 0.5)
    in_notebook("ben/1.ipynb")
    assert hand_in("Ben").answered == ()
    in_notebook("ada/1.ipynb")
    box = check_answer("1.4")
    assert (box._entry.value, box.verdict.correct) == ("4 + 7", True)
    check_answer("1.2", ...)
    assert hand_in("Ada").answered == ("1.1", "1.4")


def test_a_host_that_names_no_notebook_hands_in_the_lesson_at_hand(in_notebook):
    for number in "1.4", "2.4":
        in_notebook("")
        check_answer(number, 1)
    in_notebook("")
    assert hand_in("Ada").answered == ("2.4",)
    in_notebook("")
    check_answer("1.1", 0.5)
    assert hand_in("Ada").answered == ("1.1", "1.4")


def test_the_manuals_file_of_version_1_opens_and_other_files_are_explained(
    in_notebook, alpine_home
):
    in_notebook("1.ipynb")
    check_answer("1.1", 0.5)
    [file] = alpine_home.glob("answers-*.json")
    example = next(b for b in code_blocks("reference/formats.md", "json") if '"answers"' in b)
    file.write_text(example)
    assert load_class([hand_in("Ada Lee")]).students["Ada Lee"].marks["1.4"] == 1
    newer = json.dumps(json.loads(example) | {"version": 2})
    for text, words in (example[:50], "damaged"), (newer, "upgrade"):
        file.write_text(text)
        in_notebook("1.ipynb")
        assert words in check_answer("1.4", 11).message
        assert hand_in("Ada").answered == ("1.4",)
    assert file.read_text() == newer


def test_an_answer_that_cannot_be_saved_says_so_and_is_still_handed_in(in_notebook, alpine_home):
    alpine_home.parent.mkdir(exist_ok=True)
    alpine_home.write_text("It is a file.")
    in_notebook("1.ipynb")
    assert "saved" in check_answer("1.4", 11).message
    assert hand_in("Ada").answered == ("1.4",)


@pytest.mark.slow
def test_four_answers_outlive_a_real_kernel(tmp_path):
    env = os.environ | {"JPY_SESSION_NAME": "1-counting.ipynb"}
    for numbers in ["1.1", "1.2", "1.3", "1.4"], ["1.1", "1.2"]:
        with running_kernel(sys.executable, tmp_path, env) as kernel:
            kernel.run(f"from alpine_widget import *\nfor n in {numbers}: check_answer(n, 0.5)")
            if len(numbers) == 2:
                assert kernel.value("hand_in('Ada').answered") == ("1.1", "1.2", "1.3", "1.4")
