"""The files of saved games, and all that can go wrong with them."""

import errno
import json
import os
import re
import subprocess
import sys
import time
from pathlib import Path

import pytest
from hypothesis import HealthCheck, given, settings, strategies as st

from alpine_widget import AlpineError, AlpineGame, saved_games
from alpine_widget.saving import autosave, store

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
    (path,) = alpine_home.iterdir()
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
    assert (seeds(), AlpineGame.resume().seed) == ([1], 1)
    wire = click_a_move(3)
    assert problem in wire.ask("my_games")["notes"]
    assert (seeds(), path.exists()) == ([3, 1], True)


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.integers(0, 10**6), st.integers(0, 255))
def test_a_changed_byte_never_gives_another_game(alpine_home, place, byte):
    if not alpine_home.exists():
        click_a_move(1)
    (path,), (before,) = alpine_home.iterdir(), saved_games()
    data = path.read_bytes()
    place %= len(data)
    path.write_bytes(data[:place] + bytes([byte]) + data[place + 1 :])
    after = saved_games()
    path.write_bytes(data)
    assert after == (before,) or (not after and len(after.problems) == 1)


def test_only_the_latest_games_are_kept_and_nothing_else_is_removed(alpine_home, monkeypatch):
    monkeypatch.setattr(autosave, "KEPT", 3)
    alpine_home.mkdir(parents=True)
    theirs = ["game-notes.json", "essay.tmp"]
    for name in *theirs, "writing-0123456789ab.tmp":
        (alpine_home / name).touch()
        os.utime(alpine_home / name, (0, 0))
    for seed in range(5):
        click_a_move(seed)
        os.utime(alpine_home / saved_games()[0].file_name, (seed, seed))
    assert seeds() == [4, 3, 2]
    kept = [saved.file_name for saved in saved_games()]
    assert {path.name for path in alpine_home.iterdir()} == {*kept, *theirs}


@pytest.mark.parametrize("code", [errno.ENOSPC, errno.EROFS])
def test_a_disk_that_cannot_be_written_is_said_once_and_play_goes_on(alpine_home, code):
    def fail_half_way(path, data):
        path.write_text("{")
        raise OSError(code, os.strerror(code))

    wire = click_a_move(1)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Path, "write_bytes", fail_half_way)
        wire.make(["rest"]).select(str(wire.game.hand[0]))
        assert f"cannot be saved ({os.strerror(code)})" in wire.table["notice"]
        wire.make(["rest"])
        assert (wire.table["notice"], wire.table["printed"], wire.game.turn) == ("", "", 3)
        listing = wire.ask("my_games")
        assert [game["progress"] for game in listing["games"]] == ["unfinished, 3 moves"]
        assert os.strerror(code) in listing["notes"][1]
        assert [saved.turn for saved in saved_games()] == [1]
        assert len(list(alpine_home.iterdir())) == 1
    wire.make(["rest"])
    assert [saved.turn for saved in saved_games()] == [4]


def test_a_game_that_was_left_while_the_disk_was_full_is_saved_once_there_is_room():
    def fail(path, data):
        raise OSError(errno.ENOSPC, "No space")

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Path, "write_bytes", fail)
        wire = click_a_move(1)
        wire.game.new_game(2)
    wire.make(["rest"])
    assert seeds() == [2, 1]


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
    (path,) = alpine_home.iterdir()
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
    assert not saved_games()


def test_the_default_folder_is_the_users_own(monkeypatch, tmp_path):
    monkeypatch.delenv("ALPINE_HOME")
    monkeypatch.delenv("XDG_DATA_HOME", raising=False)
    monkeypatch.setenv("HOME", str(tmp_path))
    assert store.home_folder().name == "alpine-widget"
    assert Path.home() in store.home_folder().parents


def test_a_file_name_from_the_browser_opens_nothing_outside_the_folder(alpine_home):
    click_a_move(1)
    (path,) = alpine_home.iterdir()
    outside = path.rename(alpine_home.parent / path.name)
    wire = Wire(AlpineGame(2))
    wire.click("open", file=f"../{outside.name}")
    assert wire.says.startswith("That game is no longer saved")


def test_under_voila_nobody_is_offered_anothers_game(alpine_home, monkeypatch):
    click_a_move(1)
    (path,) = alpine_home.iterdir()
    monkeypatch.setenv("VOILA_PREHEAT", "False")
    wire = Wire(AlpineGame())
    wire.click("shown")
    wire.click("open", file=path.name)
    assert (wire.table["offer"], wire.game.turn) == (None, 0)
    assert [game["onTable"] for game in wire.make(["rest"]).ask("my_games")["games"]] == [True]
    assert (list(alpine_home.iterdir()), saved_games()) == ([path], ())
    with pytest.raises(AlpineError, match="Under Voila"):
        AlpineGame.resume()


def start(code, *arguments):
    command = [sys.executable, "-c", CLICKING + code, *arguments]
    return subprocess.Popen(command, cwd=ROOT, stdout=subprocess.PIPE, text=True)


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
def die(path, data):
    path.write_text(data.decode()[:50])
    os._exit(9)
pathlib.Path.write_bytes = die
wire.click("rest")
"""
    with start(code) as kernel:
        assert kernel.wait() == 9
    assert ([saved.turn for saved in saved_games()], saved_games().problems) == ([1], ())
