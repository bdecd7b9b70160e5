"""`load_class` reads files as forms and spreadsheets save them."""

import io
import textwrap
from datetime import datetime
from itertools import product

import pandas
import pytest

from alpine_widget import AlpineError, Game, load_class
from alpine_widget.teaching.classroom import loading
from alpine_widget.teaching.classroom.reading.rows import MAX_BYTES, MAX_ROWS

from ..helpers.classes import ANSWERS, NAMES, RECORDS, TABLE, as_text, as_workbook, read, zipped

WHEN = "2026/03/02 10:15:00 AM GMT+1"


def with_records(change):
    return [TABLE[0], *([name, change(record)] for name, record in ANSWERS)]


def assert_whole(source, **options):
    results = load_class(source, **options)
    assert (read(results), results.problems) == (ANSWERS, [])
    return results


@pytest.mark.parametrize("separator", ",;\t")
@pytest.mark.parametrize(
    ("encoding", "ending"),
    [
        *product(["utf-8", "utf-8-sig", "utf-16"], ["\n", "\r\n", "\r"]),
        *product(["cp1252"], ["\n", "\r\n"]),
        ("mac-roman", "\r"),  # Excel's "CSV (Macintosh)".
    ],
)
def test_any_separator_encoding_and_line_ending(encoding, separator, ending):
    text = as_text(TABLE, delimiter=separator, lineterminator=ending)
    results = assert_whole(text.encode(encoding))
    assert ("encoding=" in repr(results)) is not encoding.startswith("utf")


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
@pytest.mark.parametrize("name", ["José", "Ana Muñoz", "Søren", "João", "Inès", "Àlex", "Martí"])
def test_one_accent_in_a_whole_file_is_enough(name, encoding):
    text = f"Record,Name\r\n{RECORDS[0]},Ada Lee\r\n{RECORDS[1]},{name}"
    assert list(load_class(text.encode(encoding)).students) == ["Ada Lee", name]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("name", ["邯狼冀廊邯狼冀廊邯狼", "Łukasz Żółć", "محمد", "Ελένη", "한효주"])
def test_unicode_is_never_taken_for_a_code_page(name, encoding):
    table = [TABLE[0], [name, ANSWERS[0][1]], *ANSWERS[1:]]
    assert load_class(as_text(table).encode(encoding)).games[0].name == name


LAYOUTS = {
    "no headings": ANSWERS,
    "the record first": [row[::-1] for row in TABLE],
    "titles": [["Probability 101"], ["Course name:", "Stats"], [], *TABLE],
    "a separator line": [["sep=,"], *TABLE],
    "empty rows and columns": [["", "", *r, ""] for row in TABLE for r in (row, ["", ""])],
    "two exports joined": [*TABLE[:3], TABLE[0], *TABLE[3:]],
    "unknown headings": [["Wann", "Wer", "Was"], *([WHEN, *row] for row in ANSWERS)],
    "Google Forms": [
        ["Timestamp", "Email Address", "What is your name?", "Paste it (it starts alpine v1)"],
        *([WHEN, f"s{place}@example.org", *row] for place, row in enumerate(ANSWERS)),
    ],
    "a record in the question": [["Name", f"Paste yours, like {Game(9).record()}"], *ANSWERS],
    "Microsoft Forms": [
        ["ID", "Start time", "Email", "Name", "Your name", "Record"],
        *([place, WHEN, "anonymous", "", *row] for place, row in enumerate(ANSWERS)),
    ],
    "Moodle": [
        ["Last name", "First name", "State", "Grade/10.00", "Question 1", "Response 1", "Right"],
        *(
            [*name.partition(" ")[::-2], "Finished", "-", f"Like {Game(9).record()}", record, "-"]
            for name, record in ANSWERS
        ),
    ],
    "French": [["Nom", "Prénom", "Réponse"], *([*n.partition(" ")[::-2], r] for n, r in ANSWERS)],
    "wrapped cells": with_records(lambda record: textwrap.fill(record, 40)),
    "rich text": with_records(lambda r: f"<p>{r.replace(' / ', '&nbsp;/<br>')}</p>"),
    "chatter": with_records(lambda record: f"Here, my game: '{record.upper()}'; thanks!"),
    "padded names": [TABLE[0], *([f" {n.replace(' ', chr(160))} ", r] for n, r in ANSWERS)],
}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_layouts(layout):
    rows = LAYOUTS[layout]
    assert_whole(as_workbook(answers=rows))
    for separator in ",;\t":
        assert_whole(as_text(rows, delimiter=separator).encode())


def test_every_kind_of_source(tmp_path):
    text, path = as_text(TABLE), tmp_path / "answers.txt"
    path.write_bytes(text.encode())
    frame = pandas.DataFrame(ANSWERS, columns=TABLE[0])
    files = io.BytesIO(text.encode()), io.StringIO(text), memoryview(text.encode())
    for source in path, str(path), text, *files, zipped({"answers.csv": text}):
        assert_whole(source)
    for source in frame, frame.set_index("Name"), ANSWERS, dict(ANSWERS), iter(ANSWERS):
        assert_whole(source)
    for source in RECORDS, frame["Record"], "\n".join(RECORDS), map(Game.from_record, RECORDS):
        assert read(load_class(source)) == [[f"row {n}", r] for n, r in enumerate(RECORDS, 1)]
    assert read(load_class(RECORDS[0])) == [["row 1", RECORDS[0]]]


def test_a_workbook_with_other_sheets_and_types():
    rows = [["When", "Student ID", "Record"], [datetime(2026, 3, 2), 1007, RECORDS[0] + "_x000D_"]]
    assert read(load_class(as_workbook(about=[["Notes"]], answers=rows))) == [["1007", RECORDS[0]]]
    two = as_workbook(monday=rows, tuesday=TABLE)
    with pytest.raises(AlpineError, match="'monday' and 'tuesday' each hold records"):
        load_class(two)
    assert_whole(two, sheet="tuesday")


def test_columns_can_be_named():
    rows = [["Name", "Login", "First try", "Best"], ["Ada", "al7", *RECORDS[:2]]]
    data = as_text(rows).encode()
    assert read(load_class(data)) == [["Ada", RECORDS[0]], ["Ada", RECORDS[1]]]
    assert read(load_class(data, record_column="best ", name_column=1)) == [["al7", RECORDS[1]]]
    assert load_class(data, name_column=["Login", "Name"]).games[0].name == "al7 Ada"


@pytest.mark.parametrize(
    ("name", "encoding", "ending"),
    [
        ("Иван Петров", "cp1251", "\r\n"),
        ("Jiří Dvořák", "cp1250", "\r\n"),
        ("José Núñez", "cp1252", "\r"),
        ("Zoë O’Brien", "utf-16-le", "\r\n"),
        ("Иван Петров", "utf-16-be", "\n"),  # Its bytes are valid UTF-8 too.
    ],
)
def test_any_other_encoding_gets_a_note_and_can_be_named(name, encoding, ending):
    data = as_text([TABLE[0], [name, RECORDS[0]]], lineterminator=ending).encode(encoding)
    assert "If names look wrong" in repr(load_class(data))
    results = load_class(data, encoding=encoding)
    assert read(results) == [[name, RECORDS[0]]]
    assert "If names look wrong" not in repr(results)


BAD = {
    "cut short": RECORDS[0][:-20],
    "start is cut off": RECORDS[0][20:],
    "check digits": RECORDS[0].replace("moves", "rules goal=4 moves"),
    "illegal": RECORDS[0].replace("deal 0", "deal 1"),
    "Upgrade": RECORDS[0].replace("v1", "v99"),
    "not a record": "my name is on it, but I lost it",
    "left empty": "",
    "too long": "alpine v1 deal 1 moves " + "AC/" * 50_000,
}


@pytest.mark.parametrize("place", [0, 3, 6])
@pytest.mark.parametrize("cause", BAD)
def test_a_bad_row_loses_no_other(cause, place):
    wrapped = with_records(lambda record: textwrap.fill(record, 60))
    rows = [["Title"], [], *wrapped]
    rows.insert(place + 3, ["Max", BAD[cause]])
    for source in as_text(rows).encode(), as_workbook(answers=rows):
        results = load_class(source)
        assert read(results) == ANSWERS
        [(row, reason, name)] = results.problems
        assert (row, name) == (place + 4, "Max")
        assert cause in reason
        assert [game.row for game in results.games] == [n for n in range(4, 11) if n != row]


def test_a_stray_quotation_mark_swallows_nothing():
    lines = ["Name\tRecord", *(f"{n}\t{r}" for n, r in zip("ABCDEF", RECORDS, strict=True))]
    lines[1], lines[4] = lines[1].replace("\t", '\t"'), lines[4].replace("\t", '\t"')
    results = load_class("\n".join(lines).encode())
    assert [(game.row, game.name) for game in results.games] == list(enumerate("ABCDEF", 2))


def test_several_records_in_a_cell_and_one_in_the_wrong_box():
    rows = [["Name", "Record", "Remarks"], *([*row, "Fun!"] for row in ANSWERS[:3])]
    rows += [["Max", "\n".join([RECORDS[3][:50], RECORDS[4]]), ""], ["Eve", "", RECORDS[5]]]
    results = load_class(as_text(rows).encode())
    assert read(results)[3:] == [["Max", RECORDS[4]], ["Eve", RECORDS[5]]]
    assert [(p.row, p.cause[:39]) for p in results.problems] == [
        (5, "Record 1 of 2: This record is cut short")
    ]


def test_odd_items_of_a_list_are_problems():
    results = load_class([None, 7, RECORDS[0], float("nan")])
    assert ([p.row for p in results.problems], len(results.games)) == ([1, 2, 4], 1)


CLEAN = as_text(TABLE).encode()


@pytest.mark.parametrize(
    ("source", "options", "message"),
    [
        ("missing.csv", {}, "Cannot open 'missing.csv'"),
        ("no-such-folder/", {}, "Cannot open"),
        (7, {}, "takes a file's name"),
        (b"", {}, "no record in this export"),
        (as_text([["Name"], *zip(NAMES)]).encode(), {}, "no record in this export"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1", {}, "damaged, or has a password"),
        (b"%PDF-1.7", {}, "is a PDF"),
        (b"<!DOCTYPE html><table>" + CLEAN, {}, "HTML"),
        (b'[[{"name": "Ada"}]]', {}, "JSON"),
        (b"\x81\x8d\x8f" + CLEAN, {}, "Name its encoding"),
        (zipped({"essay.pdf": ""}), {}, "neither an xlsx"),
        (as_workbook(answers=TABLE)[:2000], {}, "damaged"),
        (as_workbook(answers=TABLE), {"sheet": "x"}, "There are 'answers'"),
        (CLEAN, {"encoding": "klingon"}, "encoding='klingon'"),
        (CLEAN, {"name_column": "Who"}, "headings are: 'Name', 'Record'"),
        (CLEAN, {"record_column": 2}, "from 0 to 1"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_cannot_be_read_says_why(source, options, message):
    with pytest.raises(AlpineError, match=message):
        load_class(source, **options)


@pytest.mark.slow
def test_too_much_is_refused_before_any_game_is_replayed(monkeypatch, tmp_path):
    monkeypatch.setattr(loading, "read_record", lambda _: pytest.fail("It replayed a game."))
    with (tmp_path / "huge.csv").open("wb") as file:
        file.truncate(50 * MAX_BYTES)
    short, many = "alpine v1 deal 1 end 00000", MAX_ROWS + 1
    for source in (
        tmp_path / "huge.csv",
        zipped({"answers.csv": " " * (MAX_BYTES + 1)}),
        f"{short}\n".encode() * many,
        [short * many],
        iter(lambda: short, None),
    ):
        with pytest.raises(AlpineError, match=r"too large: the limit is (60 MB|150,000 rows)"):
            load_class(source)
