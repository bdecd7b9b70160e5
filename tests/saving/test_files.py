"""The files of saved games, and all that can go wrong with them."""

import errno
import json
import os
import re
import subprocess
import sys
import time
from pathlib import Path
from subprocess import PIPE

import pytest
from hypothesis import HealthCheck, given, settings, strategies as st

from alpine_widget import AlpineError, AlpineGame, ForecastQuiz, round_tally, saved_games
from alpine_widget.saving import folder

from ..helpers.disk import failing_disk
from ..helpers.games import SEED
from ..helpers.tools import ROOT
from ..helpers.wire import Wire

CLICKING = """
import itertools, sys
from alpine_widget import AlpineGame
from tests.helpers.wire import Wire
"""


def click_a_move(seed):
    return Wire(AlpineGame(seed)).make(["rest"])


def seeds():
    return [saved.seed for saved in saved_games()]


def test_the_manuals_example_of_version_1_opens(alpine_home):
    """That example is frozen: every later release must open it."""
    page = (ROOT / "docs/reference/formats.md").read_text(encoding="utf-8")
    alpine_home.mkdir(parents=True)
    (alpine_home / "game-0123456789ab.json").write_text(
        re.search(r"```json\n(.*?)```", page, re.S)[1]
    )
    game = AlpineGame.resume()
    assert (game.seed, game.turn, game.forecasts[0].probability) == (SEED, 1, 0.9)
    assert str(game.redo().move) == "8H 9S"
    assert Wire(game).table["otherLines"][0]["title"] == "A line of 1 move"


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_that_an_editor_has_saved_again_opens(alpine_home, encoding):
    record = click_a_move(1).game.record()
    (path,) = alpine_home.glob("game-*")
    text = json.dumps(json.loads(path.read_text()), indent=2, sort_keys=True)
    path.write_bytes(text.replace("\n", "\r\n").encode(encoding))
    assert AlpineGame.resume().record() == record


@pytest.mark.parametrize(
    ("spoil", "words"),
    [
        (lambda data: b"", "is damaged"),
        (lambda data: data[:80], "is damaged"),
        (lambda data: bytes(len(data)), "is damaged"),
        (lambda data: b"[1]", "is damaged"),
        (lambda data: b"[" * 10**6, "is damaged"),
        (lambda data: data.replace(b'"turn": 1', b'"turn": 0'), "is damaged"),
        (lambda data: b'{"version": 2}', "newer alpine-widget, so upgrade"),
    ],
)
def test_a_damaged_file_is_named_and_harms_no_other(alpine_home, spoil, words):
    click_a_move(1), click_a_move(2)
    path = alpine_home / saved_games()[0].file_name
    path.write_bytes(spoil(path.read_bytes()))
    (problem,) = saved_games().problems
    assert path.name in problem
    assert words in problem
    assert problem in repr(saved_games())
    with pytest.raises(AlpineError, match=f"played last cannot be resumed. {problem}"):
        AlpineGame.resume()
    assert (seeds(), AlpineGame.resume(saved_games()[0]).seed) == ([1], 1)
    wire = click_a_move(3)
    assert wire.ask("my_games")["problems"] == [problem]
    assert (seeds(), path.exists(), AlpineGame.resume().seed) == ([3, 1], True, 3)


def test_an_older_game_that_is_damaged_later_does_not_stop_resume(alpine_home):
    click_a_move(1), click_a_move(2)
    (alpine_home / saved_games()[1].file_name).write_text("{")
    assert AlpineGame.resume().seed == 2


def test_a_folder_that_cannot_be_read_does_not_look_empty(monkeypatch):
    def refuse(_folder):
        raise PermissionError(errno.EACCES, "Permission denied")

    wire = click_a_move(1)
    monkeypatch.setattr(os, "scandir", refuse)
    with failing_disk(errno.EACCES, "rb"):
        for call in saved_games, AlpineGame.resume, round_tally:
            with pytest.raises(AlpineError, match=r"cannot be read \(Permission denied\)"):
                call()
        (problem,) = wire.ask("my_games")["problems"]
        assert "folder of saved games" in problem
        fresh = Wire(AlpineGame())
        fresh.click("shown")
        assert (fresh.table["offer"], fresh.table["printed"]) == (None, "")


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.integers(0, 10**6), st.integers(0, 255))
def test_a_changed_byte_never_gives_another_game(alpine_home, place, byte):
    if not alpine_home.exists():
        click_a_move(1)
    (path,), (before,) = alpine_home.glob("game-*"), saved_games()
    data = path.read_bytes()
    place %= len(data)
    path.write_bytes(data[:place] + bytes([byte]) + data[place + 1 :])
    after = saved_games()
    path.write_bytes(data)
    assert after == (before,) or (not after and len(after.problems) == 1)


def test_only_what_a_kill_left_half_written_is_removed(alpine_home):
    alpine_home.mkdir(parents=True)
    theirs = ["game-notes.json", "essay.tmp"]
    for name in *theirs, "writing-0123456789ab.tmp":
        (alpine_home / name).touch()
        os.utime(alpine_home / name, (0, 0))
    (alpine_home / "writing-00000000000a.tmp").touch()  # Another kernel is at work on this one.
    click_a_move(1)
    assert all((alpine_home / name).exists() for name in theirs)
    assert [path.name for path in alpine_home.glob("writing-*")] == ["writing-00000000000a.tmp"]


@pytest.mark.parametrize("code", [errno.ENOSPC, errno.EROFS])
def test_a_disk_that_cannot_be_written_is_said_for_as_long_as_it_lasts(alpine_home, code):
    wire, words = click_a_move(1), f"cannot be saved ({os.strerror(code)})"
    with failing_disk(code):
        wire.make(["rest"]).select(str(wire.game.hand[0]))
        assert words in wire.table["notice"]
        wire.received.clear()
        wire.make(["rest"])
        sent = [data["state"]["_table"] for data in wire.received]
        assert [words in table for table in sent] == [True] * max(len(sent), 1)
        assert (wire.table["printed"], wire.game.turn) == ("", 3)
        listing = wire.ask("my_games")
        assert [game["progress"] for game in listing["games"]] == ["unfinished, 3 moves"]
        assert os.strerror(code) in listing["notes"][1]
        assert [saved.turn for saved in saved_games()] == [1]
        assert not list(alpine_home.glob("writing-*"))
    wire.click("clear")
    assert ([saved.turn for saved in saved_games()], wire.table["notice"]) == ([3], "")
    with failing_disk(code):
        wire.game.rest()
        assert words in wire.table["notice"]
    wire.game.rest()
    assert ([saved.turn for saved in saved_games()], wire.table["notice"]) == ([5], "")


def test_a_game_that_was_left_while_the_disk_was_full_is_saved_once_there_is_room():
    with failing_disk():
        wire = click_a_move(1)
        wire.game.new_game(2)
    wire.make(["rest"])
    assert seeds() == [2, 1]


def test_a_game_that_went_on_elsewhere_during_an_outage_keeps_both_versions():
    wire = click_a_move(1)
    with failing_disk():
        wire.make(["rest"]).game.new_game(2)
    Wire(AlpineGame.resume()).make(["rest"] * 3)
    wire.make(["rest"])
    assert sorted((saved.seed, saved.turn) for saved in saved_games()) == [(1, 2), (1, 4), (2, 1)]


def test_a_file_of_a_newer_release_is_not_overwritten(alpine_home):
    wire = click_a_move(1)
    (path,) = alpine_home.glob("game-*")
    path.write_text('{"version": 2}')
    wire.make(["rest"])
    assert ([saved.turn for saved in saved_games()], path.read_text()) == ([2], '{"version": 2}')


def test_a_rename_that_a_virus_scanner_holds_up_is_tried_again(monkeypatch):
    wire, rename, refusals = click_a_move(1), Path.replace, [PermissionError(13, "In use")] * 3

    def held_at_first(draft, target):
        if refusals:
            raise refusals.pop()
        return rename(draft, target)

    monkeypatch.setattr(Path, "replace", held_at_first)
    assert (wire.make(["rest"]).table["notice"], saved_games()[0].turn, refusals) == ("", 2, [])


def test_a_kernel_that_is_stuck_with_the_lock_is_named(monkeypatch):
    monkeypatch.setattr(folder, "_LOCK_PATIENCE", 0.01)
    wire = click_a_move(1)
    with folder.locked():
        assert "another kernel is holding" in wire.make(["rest"]).table["notice"]
    assert (wire.make(["rest"]).table["notice"], saved_games()[0].turn) == ("", 3)


def test_games_that_were_played_with_saving_off_stay_off_the_disk():
    wire = Wire(AlpineGame(1, autosave=False)).make(["rest"])
    wire.game.new_game(2)
    wire.game.autosave = True
    wire.make(["rest"])
    assert seeds() == [2]


@pytest.mark.parametrize(
    "rewrite", [lambda text: text[:80], lambda text: json.dumps(json.loads(text), indent=2)]
)
def test_a_file_that_is_damaged_or_laid_out_anew_under_a_table_stays_one_game(alpine_home, rewrite):
    wire = click_a_move(1)
    (path,) = alpine_home.glob("game-*")
    path.write_text(rewrite(path.read_text()))
    wire.game.odds("rest")
    assert ([saved.turn for saved in saved_games()], saved_games().problems) == ([1], ())
    path.write_text(rewrite(path.read_text()))
    wire.make(["rest"])
    assert ([saved.turn for saved in saved_games()], saved_games().problems) == ([2], ())


def test_a_resumed_game_whose_file_is_gone_is_listed_once_saving_is_off(alpine_home):
    click_a_move(1)
    (saved,) = saved_games()
    (alpine_home / saved.file_name).unlink()
    wire = Wire(AlpineGame.resume(saved))
    wire.game.autosave = False
    assert [game["deal"] for game in wire.ask("my_games")["games"]] == ["deal 1"]


def test_a_folder_that_cannot_be_made_is_said_too(monkeypatch, tmp_path):
    (tmp_path / "file").touch()
    monkeypatch.setenv("ALPINE_HOME", str(tmp_path / "file/games"))
    assert "cannot be saved" in click_a_move(1).table["notice"]
    with pytest.raises(AlpineError, match="cannot be read"):
        saved_games()


def test_the_default_folder_is_the_users_own(monkeypatch, tmp_path):
    monkeypatch.delenv("ALPINE_HOME")
    monkeypatch.delenv("XDG_DATA_HOME", raising=False)
    monkeypatch.setenv("HOME", str(tmp_path))
    assert folder.home_folder().name == "alpine-widget"
    assert Path.home() in folder.home_folder().parents


def test_a_file_name_from_the_browser_opens_nothing_outside_the_folder(alpine_home):
    click_a_move(1)
    (path,) = alpine_home.glob("game-*")
    outside = path.rename(alpine_home.parent / path.name)
    wire = Wire(AlpineGame(2))
    wire.click("open", file=f"../{outside.name}")
    assert wire.says.startswith("That game is no longer saved")


@pytest.mark.parametrize(
    ("variable", "value", "cause"),
    [("VOILA_PREHEAT", "False", "Under Voila"), ("ALPINE_SAVING", "Off", "ALPINE_SAVING is off")],
)
def test_on_a_shared_account_nobody_is_offered_anothers_game(
    alpine_home, monkeypatch, variable, value, cause
):
    click_a_move(1)
    (theirs,), before = saved_games(), {path: path.read_bytes() for path in alpine_home.iterdir()}
    monkeypatch.setenv(variable, value)
    wire = Wire(AlpineGame(autosave=True))
    wire.click("shown")
    wire.click("open", file=theirs.file_name)
    assert (wire.table["offer"], wire.game.turn) == (None, 0)
    listing = wire.make(["rest"]).ask("my_games", delete=theirs.file_name)
    assert [game["onTable"] for game in listing["games"]] == [True]
    wire.click("round", level="last card")
    wire.make(["rest"])
    ForecastQuiz(1).lock(0.5)
    assert {path: path.read_bytes() for path in alpine_home.iterdir()} == before
    assert (saved_games(), cause in repr(saved_games())) == ((), True)
    with pytest.raises(AlpineError, match=cause):
        AlpineGame.resume()


def test_a_mistyped_switch_does_not_leave_saving_on(monkeypatch):
    monkeypatch.setenv("ALPINE_SAVING", "of")
    with pytest.raises(AlpineError, match="ALPINE_SAVING must be on or off, not 'of'"):
        AlpineGame()


def start(code, *arguments):
    command = [sys.executable, "-c", CLICKING + code, *arguments]
    return subprocess.Popen(command, cwd=ROOT, stdin=PIPE, stdout=PIPE, text=True)


@pytest.mark.slow
def test_kernels_that_are_killed_as_they_write_lose_no_game():
    code = """
wire = Wire(AlpineGame(int(sys.argv[1]))).make(["rest", "rest"])
print("saving", flush=True)
while True:
    wire.game.undo(), wire.game.redo(), wire.received.clear()
"""
    kernels = [start(code, str(seed)) for seed in range(4)]
    try:
        for kernel in kernels:
            kernel.stdout.readline()
        for _ in range(300):
            games = saved_games()
            assert (len(games), games.problems) == (4, ())
    finally:
        for kernel in kernels:
            time.sleep(0.013)
            kernel.kill()
            kernel.communicate()
    assert (sorted(seeds()), saved_games().problems) == ([0, 1, 2, 3], ())
    assert all(saved.game().turn in (1, 2) for saved in saved_games())


@pytest.mark.slow
def test_a_kill_in_the_middle_of_a_write_leaves_the_version_before():
    code = """
import os, pathlib
wire = Wire(AlpineGame(1)).make(["rest"])
def die(draft, target):
    draft.write_bytes(draft.read_bytes()[:50])
    os._exit(9)
pathlib.Path.replace = die
wire.click("rest")
"""
    with start(code) as kernel:
        assert kernel.wait() == 9
    assert ([saved.turn for saved in saved_games()], saved_games().problems) == ([1], ())


@pytest.mark.slow
def test_two_kernels_that_save_one_game_at_the_same_instant_both_keep_theirs():
    code = """
import pathlib, time
from alpine_widget import Rules
rename = pathlib.Path.replace
def slowly(draft, target):  # So that, without a lock, both would look before either wrote.
    time.sleep(0.03)
    return rename(draft, target)
pathlib.Path.replace = slowly
def together():
    print(flush=True), input()
me = int(sys.argv[1])
wire = Wire(AlpineGame.resume())
together()
wire.make([wire.game.legal_routes[me]])
wire = Wire(AlpineGame(me + 2, rules=Rules.level("last card")))
together()
wire.make(["rest"])
together()
"""
    click_a_move(1)
    with start(code, "0") as first, start(code, "1") as second:
        for _ in range(3):
            first.stdout.readline(), second.stdout.readline()
            for kernel in first, second:
                print(file=kernel.stdin, flush=True)
    versions = [saved.game() for saved in saved_games() if saved.seed == 1]
    assert [game.turn for game in versions] == [2, 2]
    assert versions[0].history != versions[1].history
    assert sorted(row.seed for row in round_tally()) == [2, 3]
