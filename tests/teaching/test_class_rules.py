"""The rules by which a class's file is read, on samples of real layouts and as properties."""

import csv
import io
import json
import zipfile
from collections import defaultdict
from pathlib import Path

import openpyxl
import pytest
from hypothesis import given, settings, strategies as st

from alpine_widget import REST, AlpineError, Game, Position, Rules, load_class, longest_route

from ..helpers.classes import RECORDS, as_text, as_workbook, finished, read, zipped
from ..helpers.games import SEED

EXPORTS = Path(__file__).parent / "exports"
EXPECTED = json.loads((EXPORTS / "expected.json").read_text(encoding="utf-8"))
SHORT = [Game(seed).record() for seed in range(100, 400)]
PEOPLE = ["Ada Lee", "Ben Okoro", "Chloé Roy", "Dev Shah", "Eli Stern", "Fay Wong"]
WHEN = "2026/03/02 10:15:07 AM GMT+1"


def loaded(rows, separator=",", **options):
    return load_class(as_text(rows, delimiter=separator).encode(), **options)


def rows_by_student(results):
    rows = defaultdict(set)
    for each in [*results.games, *results.problems]:
        rows[each.name].add(each.row)
    return sorted(map(sorted, rows.values()))


@pytest.mark.parametrize("name", EXPECTED)
def test_samples_of_real_layouts(name):
    expected = EXPECTED[name]
    results = load_class(EXPORTS / name, **expected.get("arguments", {}))
    counts = {part: len(getattr(results, part)) for part in ("students", "games", "problems")}
    assert counts == {part: expected[part] for part in counts}
    names = " ".join(results.students)
    assert any(all(each in names for each in who) for who in expected.get("who", [[]]))


# Each layout has its rows above the students', and makes a row from a place, a name and an answer.
LAYOUTS = {
    "no headings": ([], lambda n, name, answer: [name, answer]),
    "plain": ([["Name", "Record"]], lambda n, name, answer: [name, answer]),
    "unknown words": ([["Kuka", "Peli"]], lambda n, name, answer: [name, answer]),
    "no headings, with times": ([], lambda n, name, answer: [WHEN, name, answer]),
    "titles and remarks": (
        [["Statistics 101"], [], ["Timestamp", "Your name", "Paste it", "Any remarks?"]],
        lambda n, name, answer: [WHEN, name, answer, "Hard, but fun; thanks"],
    ),
    "three rows of headings": (
        [["StartDate", "Q1", "Q2"], ["Start Date", "Name", "Your game"], ['{"a": 1}'] * 3],
        lambda n, name, answer: [WHEN, name, answer],
    ),
    "the question in every row": (
        [["Name", "Email", "Aufgabe", "Antwort"]],
        lambda n, name, answer: [name, f"s{n}@example.org", f"Like {RECORDS[0]}", answer],
    ),
}
# Each answer, from its student's own records, with the games and problems that it should give.
ANSWERS = {
    "whole": (lambda own: own[0], 1, 0),
    "twenty lines": (lambda own: "\n".join(own[:20]), 20, 0),
    "lines with commas": (lambda own: ",\n".join(own[:5]) + ";", 5, 0),
    "chatter": (lambda own: f'Here, "my" game; {own[0]}\tbye', 1, 0),
    "as Python": (lambda own: Game.from_record(own[0]).to_python(), 1, 0),
    "cut short": (lambda own: own[0][:-3], 0, 1),
    "a second one without its start": (lambda own: f"{own[0]}\n{RECORDS[1][30:]}", 1, 1),
    "a first one without its end": (lambda own: f"{RECORDS[1][:60]}\n{own[0]}", 1, 1),
    "one without either end": (lambda own: f"{own[0]}\n{RECORDS[1][30:-20]}", 1, 1),
    "an excuse": (lambda own: "I lost it", 0, 1),
    "empty": (lambda own: "", 0, 1),
}


@pytest.mark.slow
@settings(max_examples=150)
@given(
    st.sampled_from(list(LAYOUTS)),
    st.lists(st.sampled_from(list(ANSWERS)), max_size=4),
    st.sampled_from(["whole", "twenty lines"]),
    st.sampled_from([*",;\t|", "xlsx"]),
)
def test_every_row_ends_in_the_results_or_the_problems(tmp_path_factory, layout, kinds, last, how):
    above, make_row = LAYOUTS[layout]
    kinds, rows, expected = [*kinds, last, "whole"], list(above), {}
    for n, (name, kind) in enumerate(zip(PEOPLE, kinds, strict=False)):
        answer, games, problems = ANSWERS[kind]
        rows.append(make_row(n, name, answer(SHORT[20 * n :])))
        expected[name] = [len(rows)] * games, [len(rows)] * problems
    results = load_class(as_workbook(answers=rows)) if how == "xlsx" else loaded(rows, how)
    found = defaultdict(lambda: ([], []))
    for side, entries in enumerate([results.games, results.problems]):
        for each in entries:
            found[each.name][side].append(each.row)
    assert found == expected
    path = tmp_path_factory.getbasetemp() / "every-row.csv"
    results.save(path)
    saved = list(csv.DictReader(io.StringIO(path.read_text("utf-8-sig"))))
    assert [row["name"] for row in saved] == list(expected)
    for problem in results.problems:
        assert problem.cause in saved[PEOPLE.index(problem.name)]["problems"]


IDS = {
    "Email Address": "s{}@example.org",
    "Adresse": "s{}@example.org",
    "Username": "user{}",
    "Student ID": "90{}",
    "Student number": "{}77",
}


@given(
    st.sampled_from(list(IDS)),
    st.lists(st.tuples(st.integers(0, 3), st.booleans()), min_size=2, max_size=8),
)
def test_an_email_or_id_alone_says_who_is_who(heading, senders):
    """All four are called Lee. They write their names in two ways, and their ids in any case."""
    rows, expected = [["Name", heading, "Record"]], defaultdict(list)
    for n, (student, is_shouting) in enumerate(senders):
        own = IDS[heading].format(student)
        rows.append([*(["A. LEE", own.upper()] if is_shouting else ["Ada Lee", own]), SHORT[n]])
        expected[student].append(len(rows))
    results = loaded(rows)
    assert rows_by_student(results) == sorted(expected.values())
    assert len(results.students) == len(results.gradebook()) == len(expected)


@pytest.mark.parametrize(
    ("headings", "people", "expected", "note"),
    [
        (
            "Name,Email",
            ["Ada,anonymous", "Ben,anonymous", "Ada,anonymous"],
            [[2, 4], [3]],
            "name alone",
        ),
        ("Name", ["Anonymous", "Anonymous"], [[2], [3]], "name_column="),
        ("Name,Email", ["Ada,x@a.org", "Ben,x@a.org", "Cy,x@a.org"], [[2], [3], [4]], "ignored"),
        ("Name,Email", ["Ada,x@a.org", "Ben,x@a.org"], [[2, 3]], "someone else"),
        ("E-mail", ["anoniem", "anoniem"], [[2], [3]], "name_column="),
        ("Username", ["匿名", "匿名"], [[2], [3]], "name_column="),
        ("Name,Student ID", ["Ada,TBD", "Ben,TBD", "Cy,1007"], [[2], [3], [4]], "'Student ID'"),
        (
            "Name,Email",
            ["Li Wei,p@a.org", "Li Na,p@a.org", "Wang Wei,p@a.org"],
            [[2], [3], [4]],
            "ignored",
        ),
        (
            "Name,Matrikel",
            ["Ada Lee,512345", "Lee Ada,512345", "Ben,598765"],
            [[2, 3], [4]],
            "'Name'",
        ),
        ("Name,Submission ID", ["Ada,512345", "Ada,598765"], [[2, 3]], "name alone"),
        ("Name,Spiel", ["Ada,48213", "Ben,48213", "Ada,59324"], [[2, 4], [3]], "name alone"),
        ("Name,Email", ["Ada,x@a.org", "Ada,", "Ben,y@a.org"], [[2], [3], [4]], "kept apart"),
        ("Name,Email", ["Ada,x@a.org", "Ada,y@a.org", "Ada,"], [[2], [3], [4]], "kept apart"),
        ("Email,Student ID", ["x@a.org,1", "x@a.org,2"], [[2], [3]], "differ in another"),
        ("Email,Student ID", ["x@a.org,", ",7", "x@a.org,7"], [[2, 3, 4]], "told apart by"),
        ("Name,Matrikelnummer", ["Ada,512345", "Ada,598765"], [[2], [3]], "id_column="),
        ("Name,NetID", ["Ada,al7", "Ada,alee", "Ada,al7"], [[2, 4], [3]], "id_column="),
        ("Name,Teacher's email", ["Ada,t@a.org", "Ben,t@a.org"], [[2], [3]], "'Name'"),
        ("Email,Partner name", ["x@a.org,Ben", "y@a.org,Ben"], [[2], [3]], "'Email'"),
        ("ID,Email,Name", ["1,x@a.org,Ada", "2,x@a.org,Ada"], [[2, 3]], "by column 'Email'"),
        ("ID,Name", ["1,Ada", "2,Ada"], [[2], [3]], "by column 'ID'"),
        ("Section,Won?", ["North,Yes", "North,No", "North,Yes"], [[2], [3], [4]], "name_column="),
    ],
)
def test_who_is_who_and_what_is_in_doubt(headings, people, expected, note):
    rows = [f"{headings},Record", *(f"{who},{SHORT[n]}" for n, who in enumerate(people))]
    results = load_class("\n".join(rows))
    assert rows_by_student(results) == expected
    assert note in " ".join(results.notes)


def test_id_column_settles_it():
    rows = [["Name", "Email", "Seat", "Record"]]
    rows += [["Ada", f"s{n}@example.org", seat, SHORT[n]] for n, seat in enumerate("aab")]
    assert rows_by_student(loaded(rows)) == [[2], [3], [4]]
    assert rows_by_student(loaded(rows, id_column="Seat")) == [[2, 3], [4]]
    assert rows_by_student(loaded(rows, id_column="Name")) == [[2, 3, 4]]


def test_a_column_of_deals_splits_no_student():
    rows = [["Name", "Deal", "Record"], *(["Ada", n, Game(n).record()] for n in (48213, 59324))]
    assert rows_by_student(loaded(rows)) == [[2, 3]]


@pytest.mark.parametrize("heading", ["Question", "Frage"])
def test_with_a_row_for_each_question_only_the_records_question_has_problems(heading):
    rows = [["Name", heading, "Answer"]]
    for name, answer in zip(PEOPLE, [SHORT[0], "I lost it", SHORT[2], None], strict=False):
        rows += [[name, "Did you win?", "No"], [name, "Why?", "Bad luck"]]
        rows += [[name, f"Paste one like {RECORDS[0]}", answer]] if answer else []
    results = loaded(rows)
    assert read(results) == [[PEOPLE[0], SHORT[0]], [PEOPLE[2], SHORT[2]]]
    assert [(each.row, each.name) for each in results.problems] == [(7, PEOPLE[1]), (11, PEOPLE[3])]


def test_a_failed_first_try_is_no_other_question():
    rows = [["Name", "Attempt", "Answer"]]
    for n, name in enumerate(PEOPLE[:2]):
        rows += [[name, 1, "I lost it"], [name, 2, SHORT[n]]]
    assert [each.row for each in loaded(rows).problems] == [2, 4]


def test_an_example_is_no_answer_even_if_nobody_answered():
    rows = [["Name", "Question 1", "Response 1"], *([n, f"Like {RECORDS[0]}", "-"] for n in PEOPLE)]
    with pytest.raises(AlpineError, match="no record in this export"):
        loaded(rows)


def test_examples_in_variants_of_a_question_or_in_a_template_are_no_answers():
    variants = [[name, f"Like {RECORDS[n % 2]}", SHORT[n]] for n, name in enumerate(PEOPLE)]
    template = [[name, f"Like {RECORDS[0]}\nYours: {SHORT[n]}"] for n, name in enumerate(PEOPLE)]
    for rows in [["Name", "Aufgabe", "Antwort"], *variants], [["Name", "Antwort"], *template]:
        results = loaded(rows)
        assert read(results) == [[name, SHORT[n]] for n, name in enumerate(PEOPLE)]
        assert "The example that is repeated" in results.notes[1]


def test_a_student_who_hands_in_the_example_is_noted():
    results = loaded([["Name", f"Like {SHORT[1]}"], *zip(PEOPLE, SHORT, strict=False)])
    assert "These rows hand in the question's own example: 3." in results.notes


def test_students_who_agree_in_a_second_question_are_no_example():
    for second in [forecast(0.5)] * 4, [RECORDS[0], RECORDS[0], "", ""]:
        results = loaded([["Name", "Game 1", "Game 2"], *zip(PEOPLE, SHORT, second, strict=False)])
        assert len(results.games) == 4 + sum(map(bool, second))


def test_one_student_who_swaps_two_boxes_makes_no_problem_of_the_others_words():
    rows = [["Name", "Record", "Why?"], ["Ada", SHORT[0], "Luck"], ["Ben", SHORT[1], "Skill"]]
    results = loaded([*rows, ["Cy", "", SHORT[2]]])
    assert (len(results.games), results.problems) == (3, [])


def test_a_forms_own_rows_are_no_students():
    headings = ["Start Date", "Email", "Name", "Grade", "Paste it"]
    rows = [[WHEN, f"s{n}@example.org", name, 1, SHORT[n]] for n, name in enumerate(PEOPLE)]
    kinds, mean = ["", "", *["Open-Ended Response"] * 3], ["", "", "Overall average", 1, ""]
    results = loaded([headings, kinds, *rows, ["", "", "Gus Roth", "", ""], mean])
    assert results.gradebook().name.tolist() == [*PEOPLE, "Gus Roth"]
    assert sum("the form's own" in note for note in results.notes) == 2


def test_headings_that_were_taken_for_a_student_can_be_named():
    rows = [["Kuka Olet", "liitä peli tähän"], *zip(PEOPLE, SHORT, strict=False)]
    assert [each.row for each in loaded(rows).problems] == [1]
    assert loaded(rows, record_column="liitä peli tähän").problems == []


def test_a_very_long_quoted_cell_is_one_cell():
    rows = [["Name", "Record"], ["Ada", "Sorry, this is long.\n" * 8_000 + SHORT[0]]]
    results = loaded(rows)
    assert (read(results), results.problems) == ([["Ada", SHORT[0]]], [])
    assert csv.field_size_limit() == 131_072


def forecast(said, *, finish=False):
    game = Game(SEED)
    game.predict(said, REST, longest_route >= 1)
    game.rest()
    while finish and game.status == "playing":
        game.rest()
    return game.record()


@pytest.mark.parametrize("finish", [False, True])
def test_students_who_agree_are_not_copies(finish):
    said = [0.5] * 80 + [0.7] * 30 + [0.9] * 10
    rows = [[f"s{n}@example.org", forecast(each, finish=finish)] for n, each in enumerate(said)]
    results = loaded([["Email", "Record"], *rows])
    assert len(results.forecasts) == 120
    assert results.forecasts.brier == pytest.approx((80 * 0.25 + 30 * 0.09 + 10 * 0.01) / 120)
    assert finish or "duplicate" not in results.flags


def test_a_class_that_all_agrees_has_all_its_forecasts():
    results = loaded([["Name", "Record"], *([name, forecast(0.5)] for name in PEOPLE[:2])])
    assert (len(results.forecasts), list(results.flags)) == (2, ["shared deal", "unfinished"])


def test_the_same_solution_of_a_puzzle_counts_for_each():
    game = Game(1, start=Position.set_up(hand="4D", unseen="AH"))
    game.play("4D")
    results = load_class({"Ada": game, "Ben": game})
    assert (results.to_frame().solved.tolist(), results.win_rate) == ([1, 1], None)


def test_a_later_game_on_a_deal_replaces_the_earlier():
    results = load_class([("Ada", forecast(0.2)), ("Ben", SHORT[0]), ("Ada", forecast(0.9))])
    assert [(game.row, game.name) for game in results.games] == [(2, "Ben"), (3, "Ada")]
    remark = f"Row 3 replaces the earlier game of row 1 on deal {SEED}."
    assert results.notes == (f"Ada: {remark}",)
    assert results.gradebook().remarks.tolist() == [remark, ""]


def test_in_one_answer_only_a_continuation_replaces_a_game():
    begun, ended, other = forecast(0.2), forecast(0.2, finish=True), finished(SEED).record()
    assert read(load_class({"Ada": [begun, ended, other]})) == [["Ada", ended], ["Ada", other]]


@pytest.mark.parametrize(
    ("upper", "lower", "later"),
    [
        ("1:05:00 PM GMT", "10:15:07 AM GMT", 0.9),
        ("1:05:00 p. m. CET", "10:15:07 a. m. CET", 0.9),
        ("10:15:07 午前", "1:05:00 午後", 0.2),
        ("02:50:00+02:00", "02:10:00+01:00", 0.2),
    ],
)
def test_times_say_which_row_is_later_if_they_are_understood(upper, lower, later):
    rows = [["Timestamp", "Name", "Record"]]
    rows += [[f"2026/10/25 {time}", "Ada", forecast(p)] for time, p in [(upper, 0.9), (lower, 0.2)]]
    assert read(loaded(rows)) == [["Ada", forecast(later)]]


def test_lists_of_records_lose_no_game():
    results = load_class([RECORDS[:2], tuple(RECORDS[2:4]), ("Ada", *RECORDS[4:6]), [], ([], [])])
    assert [game.name for game in results.games] == ["row 1"] * 2 + ["row 2"] * 2 + ["Ada"] * 2
    assert [each.row for each in results.problems] == [4, 5]
    assert len(load_class({"Ada": [RECORDS[0], "oops"]}).problems) == 1


def with_forecast():
    return Game.from_record(forecast(0.3))


def set_up():
    rules = Rules(milestones="higher", goal=2)
    start = Position.set_up(
        "4D 6C KS", "AH 10D 10H", fatigue=1, previous="5C", milestones=["2C 2D"], rules=rules
    )
    game = Game(3, start=start)
    game.play("6C")
    return game


PYTHON_GAMES = [
    finished(1),
    Game(2),
    finished(7, rules=Rules(milestones="longer", free_rest=True, hand_size=7, set_aside=3)),
    finished(9, deck="AS 2D 3H 10C"),
    with_forecast(),
    set_up(),
]
PYTHON_PASTINGS = {
    "as it is": str,
    "on one line": lambda text: text.replace("\n", " "),
    "as a notebook shows it": repr,
    "curly quotes": lambda text: text.replace('("', "(“").replace('")', "”)"),
    "rich text": lambda text: "<p>" + text.replace('"', "&quot;").replace("\n", "<br>") + "</p>",
    "chatter": lambda text: f"My game:\n```python\n{text}\n```\nThanks!",
}


@pytest.mark.parametrize("pasting", PYTHON_PASTINGS)
def test_copy_as_python_is_read(pasting):
    texts = [PYTHON_PASTINGS[pasting](game.to_python()) for game in PYTHON_GAMES]
    for source in texts, ["\n".join(texts)]:
        results = load_class(source)
        assert results.problems == []
        assert [game.record() for game in results.games] == [g.record() for g in PYTHON_GAMES]


@pytest.mark.slow
def test_python_that_is_cut_anywhere_gives_no_wrong_game():
    whole = finished(1)
    text = whole.to_python()
    for length in range(len(text)):
        results = load_class([text[:length]])
        # A cut just after 'game' leaves what a shorter game's text would be.
        if not text[:length].endswith("\ngame"):
            assert read(results) in ([], [["row 1", whole.record()]])
        assert results.games or results.problems


@pytest.mark.parametrize(
    "code",
    [
        "game = AlpineGame(seed=open({path!r}, 'w').write('x'))\ngame",
        "game = AlpineGame(seed=1)\ngame.play(open({path!r}, 'w'))\ngame",
        "game = AlpineGame(seed=1)\nfor _ in range(2):\n    game.play('rest')\ngame",
        "game = AlpineGame(seed=1)\ngame.play('rest')\ngame.undo()\ngame",
        "game = AlpineGame()\ngame.play('rest')\ngame",
        "game = AlpineGame(seed=1, rules=Rules(speed=3))\ngame",
        "game = AlpineGame(seed=1)\ngame.play('KS KS')\ngame",
        "game = AlpineGame(seed=" + "[" * 5_000 + "]" * 5_000 + ")\ngame",
    ],
    ids=range(8),
)
def test_other_python_is_a_problem_and_is_never_run(code, tmp_path):
    results = load_class([code.format(path=str(tmp_path / "ran"))])
    assert (results.games, len(results.problems), list(tmp_path.iterdir())) == ([], 1, [])
    assert "Python" in results.problems[0].cause


def test_a_file_for_each_student():
    folder = "{}_assignsubmission_{}".format
    files = {
        folder("Ada Lee_7", "onlinetext/onlinetext.html"): f"<p>{SHORT[0]}</p>",
        folder("Ada Lee_8", "file/game.txt"): SHORT[1].encode("utf-16"),
        folder("Ben Okoro_9", "file/game.pdf"): b"%PDF\xff",
        "__MACOSX/._x.txt": "",
    }
    results = load_class(zipped(files))
    assert read(results) == [["Ada Lee (7)", SHORT[0]], ["Ada Lee (8)", SHORT[1]]]
    assert [(each.name, each.cause[:10]) for each in results.problems] == [
        ("Ben Okoro", "'game.pdf'")
    ]


def test_one_record_in_another_box_does_not_make_the_rest_of_that_column_problems():
    rows = [
        ["Name", "Your game", "Explain"],
        [PEOPLE[0], SHORT[0], "I counted the hearts."],
        [PEOPLE[1], SHORT[1], ""],
        [PEOPLE[2], "", SHORT[2]],
    ]
    results = loaded(rows)
    assert read(results) == [
        [name, record] for name, record in zip(PEOPLE, SHORT[:3], strict=False)
    ]
    assert not results.problems


def ods_with(row):
    with zipfile.ZipFile(EXPORTS / "libreoffice.ods") as book:
        files = {name: book.read(name) for name in book.namelist()}
    end = b"</table:table>"
    return zipped(files | {"content.xml": files["content.xml"].replace(end, row.encode() + end)})


def repeated(rows, columns, text):
    filling = f' office:value-type="string"><text:p>{text}</text:p></table:table-cell>'
    return (
        f'<table:table-row table:number-rows-repeated="{rows}"><table:table-cell'
        f' table:number-columns-repeated="{columns}"{filling if text else "/>"}</table:table-row>'
    )


@pytest.mark.slow
def test_the_limits_hold_for_workbooks():
    assert len(load_class(ods_with(repeated(1_000_000, 1_024, ""))).games) == 4
    book, far = openpyxl.Workbook(), io.BytesIO()
    book.active["A1"], book.active["CV900000"] = SHORT[0], "x"
    book.save(far)
    for source, limit in [
        (far.getvalue(), "5,000,000 cells"),
        (ods_with(repeated(1_000_000, 90, "x")), "5,000,000 cells"),
        (ods_with(repeated(1_000, 1_000, "x" * 1_000)), "60 MB"),
        (ods_with(repeated(150_001, 1, "x")), "150,000 rows"),
        (zipped({f"{n}.txt": "" for n in range(150_001)}), "150,000 rows"),
    ]:
        with pytest.raises(AlpineError, match=f"too large: the limit is {limit}"):
            load_class(source)
