"""A student's work goes from one browser to another, and nothing in either is lost."""

import json
from io import BytesIO
from zipfile import ZipFile

import pytest

from alpine_widget import AlpineGame, Rules, round_tally, saved_games
from alpine_widget.saving import game_files
from alpine_widget.saving.folder import decoded, encoded
from alpine_widget.site.browser.backup import pack_work, restore_work
from alpine_widget.site.browser.editions import EDITION, fingerprint

from ..helpers.games import SEED, WINNING_MOVES, played


@pytest.fixture
def go_to(tmp_path, monkeypatch):
    """It makes the named browser the one in use, and gives its folder."""
    monkeypatch.setattr(game_files, "IN_BROWSER", True)

    def go_to(name):
        (tmp_path / name / "alpine-games").mkdir(parents=True, exist_ok=True)
        monkeypatch.setenv("ALPINE_HOME", str(tmp_path / name / "alpine-games"))
        return tmp_path / name

    return go_to


def by_hand(moves, table):
    table._autosave.adopt(table._timeline)
    return played(moves, table)


def lines():
    return sorted((each.seed, *map(str, each.game().history)) for each in saved_games())


def notebook(typed, given="x = ..."):
    edition = fingerprint({"cells": [{"source": given}]})
    return json.dumps({"cells": [{"source": typed}], "metadata": {EDITION: edition}})


def files_in(drive):
    return {path: path.read_bytes() for path in drive.rglob("*") if path.is_file()}


def test_games_and_rounds_from_both_are_kept_once_each(go_to):
    laptop = go_to("laptop")
    for seed in 1, 2, 3:
        by_hand(["rest"], AlpineGame(seed))
    by_hand(WINNING_MOVES[:1], AlpineGame(SEED))
    by_hand(["4S", "5S", "6C"], AlpineGame(4, rules=Rules.level("last card")))
    first = pack_work(laptop)

    def go_on(seed, move):
        by_hand([move], AlpineGame.resume(next(s for s in saved_games() if s.seed == seed)))

    phone = go_to("phone")
    by_hand(["rest"], AlpineGame(5, rules=Rules.level("last card")))
    restore_work(phone, first)
    go_on(1, "rest"), go_on(SEED, "rest")
    second = pack_work(phone)

    go_to("laptop")
    go_on(2, "rest"), go_on(SEED, WINNING_MOVES[1])
    for packed in second, first, second:
        assert restore_work(laptop, packed) == "Your games and answers are restored."
    assert lines() == [
        (1, "rest", "rest"),
        (2, "rest", "rest"),
        (3, "rest"),
        (4, "4S", "5S", "6C"),
        (5, "rest"),
        (SEED, *WINNING_MOVES[:2]),
        (SEED, WINNING_MOVES[0], "rest"),
    ]
    assert len(round_tally()) == 2


def test_answers_and_forecasts_from_both_are_kept(go_to):
    def answers(drive, *rows):
        rows = [[number, "", False, [value, mark, "", ""], ""] for number, value, mark in rows]
        path = drive / "alpine-games/answers-0123456789ab.json"
        path.write_bytes(encoded({"answers": rows, "version": 1}))
        return path

    phone = go_to("phone")
    answers(phone, ("1.1", 1, True), ("1.2", 2, False), ("1.3", 3, None), ("1.4", 4, True))
    (phone / "alpine-games/quiz-0123456789ab.txt").write_text("second\nthird\n")
    laptop = go_to("laptop")
    path = answers(laptop, ("1.1", 10, False), ("1.2", 20, True), ("1.3", 30, None))
    quiz = laptop / "alpine-games/quiz-0123456789ab.txt"
    quiz.write_text("first\nsecond\n")
    assert restore_work(laptop, pack_work(phone)).endswith(
        "restored. Exercise 1.3 keeps the answer that was here, and not 3."
    )
    rows = decoded("", path.read_bytes(), 1, dict)["answers"]
    assert {row[0]: row[3][0] for row in rows} == {"1.1": 1, "1.2": 20, "1.3": 30, "1.4": 4}
    assert quiz.read_text() == "first\nsecond\nthird\n"


def test_a_notebook_replaces_only_one_that_nobody_has_typed_in(go_to):
    phone, laptop = go_to("phone"), go_to("laptop")
    on_both = {"a": ("x = 1", "x = ..."), "b": ("x = ...", "x = 2"), "c": ("x = 3", "x = 4")}
    for name, typed in on_both.items():
        for drive, text in zip((phone, laptop), typed, strict=True):
            (drive / f"{name}.ipynb").write_text(notebook(text))
    (phone / "dätä").mkdir()
    (phone / "dätä/♠.bin").write_bytes(b"\xff\0")
    assert restore_work(laptop, pack_work(phone)).endswith(
        "with 3 files. c.ipynb differs here, so the other is now c (restored 1).ipynb."
    )
    assert restore_work(laptop, pack_work(phone)) == "Your games and answers are restored."
    typed = {
        p.stem: json.loads(p.read_text())["cells"][0]["source"] for p in laptop.glob("*.ipynb")
    }
    assert typed == {"a": "x = 1", "b": "x = 2", "c": "x = 4", "c (restored 1)": "x = 3"}
    assert (laptop / "dätä/♠.bin").read_bytes() == b"\xff\0"


def zipped(members):
    packed = BytesIO()
    with ZipFile(packed, "w", 8) as archive:
        for name, data in members.items():
            archive.writestr(name, data)
    return packed.getvalue()


@pytest.mark.parametrize("folder", ["", "alpine-work-2026-12-31/", "work\\"])
def test_a_copy_that_was_opened_and_zipped_again_stays_within_the_students_files(go_to, folder):
    inside = {"alpine-work.txt": "alpine work 1\r\n", "a.py": "1", ".DS_Store": "", "../out": ""}
    others = {"__MACOSX/._a.py": "", "/root.py": ""}
    drive = go_to("laptop")
    restore_work(drive, zipped({folder + name: data for name, data in inside.items()} | others))
    assert files_in(drive.parent) == {drive / "a.py": b"1"}


def test_any_other_file_is_refused_and_changes_nothing(go_to):
    drive = go_to("laptop")
    by_hand(["rest"], AlpineGame(1))
    before, label = files_in(drive), {"alpine-work.txt": "alpine work 1"}
    for data, cause in [
        (b"", "is not one that"),
        (notebook("1").encode(), "To add a single notebook"),
        (pack_work(drive)[:-40], "is damaged"),
        (zipped({"a.py": ""}), "is not one that"),
        (zipped({"alpine-work.txt": "alpine work 2", "a.py": ""}), "newer version"),
        (zipped(label | {"large": bytes(201_000_000)}), "more than 200 MB"),
        (zipped(label | {"alpine-games/games-00.txt": "../a {}"}), "A damaged game was left out"),
        (zipped(label | {"alpine-games/progress-1.json": "{"}), "progress-1.json is damaged"),
    ]:
        assert cause in restore_work(drive, data)
        assert files_in(drive) == before
