"""The forecast quiz, by clicks and calls, through restarts and on bad disks."""

import errno
import json
import re
import tempfile
from base64 import b64decode
from hashlib import sha256
from itertools import count
from pathlib import Path

import pytest
from hypothesis import settings, strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, rule
from pydantic import TypeAdapter

from alpine_widget import AlpineError, AlpineGame, Cards, ForecastQuiz, Game, can_beat, saved_games
from alpine_widget.saving import quiz_file
from alpine_widget.teaching import quiz as questions
from alpine_widget.widget.quiz import protocol

from ..helpers.disk import failing_disk
from ..helpers.wire import Wire, cards_named

VIEW = TypeAdapter(protocol.QuizView)


class QuizWire(Wire):
    @property
    def shown(self):
        return VIEW.validate_json(self.state["_shown"], strict=True, extra="forbid")

    def press(self, command, question, percent=0):
        intent = {"action": "quiz", "command": command, "question": question, "percent": percent}
        self.deliver("custom", content=intent)
        return self.shown


def restart_kernel():
    quiz_file._shared.cache_clear()


def said(quiz):
    return [each.probability for each in quiz.forecasts]


def answered(number, *chances, **options):
    quiz = ForecastQuiz(number, **options)
    for chance in chances:
        quiz.lock(chance)
    return quiz


def test_the_questions_are_those_that_the_manual_specifies():
    def attempts(number):
        for attempt in count(1):
            hashed = int(sha256(f"zoë lee {number} {attempt}".encode()).hexdigest(), 16)
            game = Game(hashed % 10**9)
            routes = [route for route in game.legal_routes if len(route) >= 2]
            route = routes[hashed // 10**9 % len(routes)]
            if route.draws and 0.02 < game.odds(route).probability(can_beat(route)) < 0.98:
                yield game.seed, route

    games = answered(" Zoe\u0308  LEE", *[0.5] * 5).games
    assert [(g.seed, *g.history) for g in games] == [next(attempts(n)) for n in range(1, 6)]


def test_the_manuals_file_opens_in_every_release(alpine_home):
    page = (Path(__file__).parents[2] / "docs/reference/formats.md").read_text(encoding="utf-8")
    name, line = re.search(r"`(quiz-\w+\.txt)`.*?```text\n(.*?)```", page, re.DOTALL).groups()
    alpine_home.mkdir(parents=True)
    (alpine_home / name).write_text(line)
    assert [said(ForecastQuiz(number)) for number in (2024, "2024", 2025)] == [[0.7], [0.7], []]


def test_a_question_is_made_only_when_it_is_needed():
    questions.opening_of.cache_clear()
    answered(1, 0.5)
    ForecastQuiz(1)
    assert questions.opening_of.cache_info().misses == 2


def test_nothing_of_an_answer_is_given_out_before_its_lock():
    quiz = ForecastQuiz(7, questions=4)
    wire = QuizWire(quiz)
    for number in range(1, 5):
        question, html = quiz.question, quiz._picture()[0]
        drawings = [b64decode(each).decode() for each in re.findall('base64,([^"]*)', html)]
        before = {"sent": wire.state["_shown"], "repr": repr(quiz), "html": html}
        assert cards_named(before) == set(question.position.hand)
        assert drawings[1].count('<g color="') == len(question.kept)
        assert wire.shown["hand"]["answer"] is None
        answer = wire.press("lock", number, 30)["hand"]["answer"]
        game, figures = quiz.games[-1], dict(answer["figures"])
        exact = question.position.odds(question.route).probability(can_beat(question.route))
        assert figures == {
            "you said": "30%",
            "exact chance": f"{float(exact):.1%}",
            "Brier score": "0.490" if game.legal_routes else "0.090",
        }
        assert set(Cards(answer["drawn"])) == set(game.hand) - set(question.kept)
        assert bool(answer["beating"]) == answer["happened"] == bool(game.legal_routes)
        for secret in figures["exact chance"], str(answer["exact"]), str(game.seed):
            assert secret not in json.dumps(before)
        wire.press("next", number)
    assert {each.happened for each in quiz.forecasts} == {True, False}
    summary = wire.shown["summary"]
    assert dict(summary["figures"])["your Brier score"] == f"{quiz.forecasts.brier:.3f}"
    assert [bar["height"] for bar in summary["chart"]["bars"]] == [0.3] * 4


def test_changing_its_games_does_not_change_the_quiz():
    quiz = answered(1, 0.2)
    record = quiz.games[0].record()
    quiz.games[0].undo()
    assert quiz.games[0].record() == record


def test_a_shorter_quiz_with_the_same_number_loses_none_of_a_longer_ones_forecasts():
    answered(1, 0.1, 0.2, 0.3)
    restart_kernel()
    short = ForecastQuiz(1, questions=2)
    assert (said(short), short.question) == ([0.1, 0.2], None)
    assert said(ForecastQuiz(1)) == [0.1, 0.2, 0.3]


def test_a_click_on_a_question_that_was_locked_elsewhere_shows_the_first_forecast():
    wire = QuizWire(ForecastQuiz(1))
    restart_kernel()
    answered(1, 0.2)
    view = wire.press("lock", 1, 90)
    assert view["notice"] == "Question 1 was already locked, at 20%."
    assert view["hand"]["answer"]["said"] == 0.2
    assert wire.press("next", 1)["notice"] == ""


def test_a_quiz_is_no_saved_game_and_takes_the_place_of_none():
    Wire(AlpineGame(5)).make(["rest"])
    answered(1, 0.5)
    assert ([each.seed for each in saved_games()], list(saved_games().problems)) == ([5], [])


def test_visitors_to_an_app_share_no_forecast(monkeypatch, alpine_home):
    monkeypatch.setenv("VOILA_KERNEL_ID", "1")
    assert (said(answered(1, 0.2)), said(answered(1, 0.9))) == ([0.2], [0.9])
    assert not alpine_home.exists()


def test_a_read_only_disk_loses_nothing_while_the_kernel_lasts():
    with failing_disk(errno.EROFS):
        answered(1, 0.2)
        wire = QuizWire(ForecastQuiz(1))
        assert "cannot be saved (Read-only file system)" in wire.press("lock", 2, 30)["notice"]
    assert wire.press("next", 2)["notice"] == ""
    restart_kernel()
    assert said(ForecastQuiz(1)) == [0.2, 0.3]


def test_a_file_that_cannot_be_read_is_not_overwritten():
    answered(1, 0.1, 0.2)
    restart_kernel()
    with failing_disk(errno.EIO, "rb"):
        quiz = answered(1, 0.9)
    assert said(quiz) == [0.1, 0.2]


@pytest.mark.parametrize(
    ("damage", "is_marked"),
    [
        (lambda line: line.replace(b"0.2", b"0.9"), True),
        (lambda line: line[:40], True),
        (lambda line: b"\xff\x00" * 9, False),
        (lambda line: Game(1).record().encode(), False),
    ],
    ids=["altered", "cut short", "noise", "no forecast"],
)
def test_a_damaged_line_costs_only_its_own_forecast(alpine_home, damage, is_marked):
    answered(1, 0.1, 0.2, 0.3)
    (path,) = alpine_home.glob("quiz-*")
    first, second, third = path.read_bytes().splitlines()
    path.write_bytes(b"\r\n".join([first, damage(second), third]))
    restart_kernel()
    quiz = ForecastQuiz(1)
    assert (said(quiz), quiz.question.number) == ([0.1, 0.3], 2)
    assert "damaged" in QuizWire(quiz).shown["notice"]
    assert quiz.lock(0.5).after_odds == is_marked
    wire = QuizWire(ForecastQuiz(1))
    assert (wire.shown["hand"]["number"], wire.shown["notice"]) == (4, "")
    restart_kernel()
    assert said(ForecastQuiz(1)) == [0.1, 0.5, 0.3]


def test_a_malformed_message_changes_nothing():
    wire = QuizWire(ForecastQuiz(1))
    before = wire.shown
    for content in None, {}, {"action": "quiz", "command": "lock"}:
        wire.deliver("custom", content=content)
    for question, percent in (1, 101), (1, -1), (1, "50"), (True, 50), (2, 50), (0, 50):
        wire.press("lock", question, percent)
    wire.deliver("update", state={"_shown": "{}"})
    assert (said(wire.game), wire.shown) == ([], before)


@pytest.mark.parametrize(
    ("mistake", "advice"),
    [
        *[(lambda n=n: ForecastQuiz(n), "student number") for n in (..., None, " ", 1.5, True)],
        (lambda: ForecastQuiz(1, questions=0), "from 1 to 100"),
        (lambda: ForecastQuiz(1, seed=3), "number, questions, size and theme"),
        (lambda: ForecastQuiz(1).lock(70), "0.4 for 40%"),
        (lambda: answered(2, 0.5, 0.5, questions=1), "another number"),
    ],
)
def test_a_mistake_names_the_fix_and_locks_nothing(mistake, advice):
    with pytest.raises((AlpineError, TypeError), match=advice):
        mistake()
    assert said(ForecastQuiz(1)) == []


LENGTH = 4
TABLES, NUMBERS, PERCENTS = st.integers(0, 1), st.integers(0, LENGTH + 1), st.integers(0, 100)


class TwoTables(RuleBasedStateMachine):
    """Whatever is clicked, called or restarted, the first forecast on each question stands."""

    def __init__(self):
        super().__init__()
        self.home, self.patches = tempfile.TemporaryDirectory(), pytest.MonkeyPatch()
        self.patches.setenv("ALPINE_HOME", self.home.name)
        self.said = []
        self.wires = [QuizWire(ForecastQuiz(3, LENGTH)) for _ in range(2)]

    def teardown(self):
        self.patches.undo()
        self.home.cleanup()

    @rule(table=TABLES, in_new_kernel=st.booleans())
    def run_the_cell_again(self, table, in_new_kernel):
        if in_new_kernel:
            restart_kernel()
        self.wires[table] = QuizWire(ForecastQuiz(3, LENGTH))

    @rule(table=TABLES, percent=PERCENTS)
    def call(self, table, percent):
        if len(self.said) < LENGTH:
            self.wires[table].game.lock(percent / 100)
            self.said.append(percent / 100)

    @rule(table=TABLES, command=st.sampled_from(["lock", "next"]), number=NUMBERS, percent=PERCENTS)
    def send_anything(self, table, command, number, percent):
        self.wires[table].press(command, number, percent)
        if command == "lock" and number == len(self.said) + 1 <= LENGTH:
            self.said.append(percent / 100)

    @rule(table=TABLES, percent=PERCENTS, times=st.integers(1, 2))
    def click(self, table, percent, times):
        if hand := self.wires[table].shown["hand"]:
            command = "next" if hand["answer"] else "lock"
            for _ in range(times):
                self.send_anything(table, command, hand["number"], percent)

    @rule(table=TABLES)
    def read(self, table):
        wire = self.wires[table]
        assert [game.forecasts[0].probability for game in wire.game.games] == self.said
        assert wire.shown["locked"] == len(self.said)
        assert (wire.game.question is None) == (len(self.said) == LENGTH)

    @invariant()
    def the_file_holds_each_forecast_once(self):
        lines = [
            line for p in Path(self.home.name).iterdir() for line in p.read_text().splitlines()
        ]
        assert [float(re.search(r"forecast (\S+)", line)[1]) for line in lines] == self.said

    @invariant()
    def only_a_locked_question_shows_its_answer(self):
        for wire in self.wires:
            hand = wire.shown["hand"]
            if hand and hand["answer"]:
                assert hand["answer"]["said"] == self.said[hand["number"] - 1]
            assert hand or len(self.said) == LENGTH


TestTwoTables = TwoTables.TestCase
TestTwoTables.settings = settings(max_examples=20, stateful_step_count=15)


def test_an_observer_hears_of_each_forecast():
    wire, heard = QuizWire(ForecastQuiz(1)), []
    wire.game.observe(lambda change: heard.append(len(change.new)), "forecasts")
    wire.press("lock", 1, 30), wire.press("next", 1), wire.game.lock(0.5)
    assert heard == [1, 2]
    with pytest.raises(AlpineError, match="Observe 'forecasts'"):
        wire.game.observe(print, "games")
