"""No game is deleted unasked, and a table reads no more of many games than of few."""

import os
import shutil
from pathlib import Path

import pytest

from alpine_widget import AlpineGame, Rules, saved_games
from alpine_widget.saving import game_files, index

from ..helpers.disk import fill_the_folder
from ..helpers.wire import Wire


@pytest.fixture(params=[False, True], ids=["on a computer", "on the site"])
def on_the_site(request, monkeypatch):
    monkeypatch.setattr(game_files, "IN_BROWSER", request.param)
    return request.param


def clicked(seed, rests=1, **options):
    return Wire(AlpineGame(seed, **options)).make(["rest"] * rests)


def offered():
    wire = Wire(AlpineGame())
    wire.click("shown")
    return wire.table["offer"] and wire.table["offer"]["detail"]


def deals(listing):
    return [int(game["deal"].split()[1].strip(",")) for game in listing["games"]]


def work_of(call):
    """The files that it reads, and the times that it lists the folder."""
    read, lists, real_read, real_list = [], [], Path.read_bytes, os.scandir
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Path, "read_bytes", lambda path: read.append(path) or real_read(path))
        patch.setattr(os, "scandir", lambda folder: lists.append(folder) or real_list(folder))
        call()
    return len(read), len(lists)


@pytest.mark.slow
def test_the_501st_game_deletes_none_and_a_table_reads_few(on_the_site, alpine_home):
    clicked(9000)
    fill_the_folder(600)
    if on_the_site:
        (alpine_home / "index-lately.txt").unlink()
    wire = clicked(9001)
    games = saved_games()
    assert (len(games), games.win_rate.trials, games[1].status) == (602, 600, "playing")
    assert wire.ask("my_games")["winRate"].startswith("You won 0 of 600 games")
    assert work_of(offered) == (2, 0)
    assert work_of(lambda: wire.make(["rest"])) == (2 + on_the_site, 0)
    wire.ask("my_games")
    reads, lists = work_of(lambda: wire.ask("my_games"))
    assert (reads <= 11, lists) == (True, 0 if on_the_site else 1)
    if on_the_site:
        assert len(list(alpine_home.iterdir())) < 70
        assert work_of(saved_games)[0] < 70


def test_the_pages_list_every_game_once_as_the_index_fills(on_the_site, monkeypatch):
    monkeypatch.setattr(index, "_MOST_LATELY", 5)
    monkeypatch.setattr(index, "RECENT", 3)
    first = clicked(0)
    for seed in range(1, 19):
        clicked(seed, rests=10 if seed % 2 else 1)
    first.make(["rest"])
    for seed in range(100, 107):
        clicked(seed, rules=Rules.level("last card"))
    assert offered() == "deal 0, 2 moves"
    pages = [first.ask("my_games", page=page) for page in range(4)]
    listed = [deal for page in pages for deal in deals(page)]
    assert listed == [0, *range(18, 0, -1), *range(106, 99, -1)]
    assert [page["hasOlder"] for page in pages] == [True, True, True, False]
    assert (pages[3]["places"], first.ask("my_games", page=99)) == ("25 to 26 of 26", pages[3])
    assert pages[0]["winRate"].startswith("You won 0 of 9 games")
    assert AlpineGame.resume().seed == 106


def test_a_deleted_game_leaves_the_list_the_win_rate_and_the_offer(on_the_site):
    clicked(1, rests=10), clicked(2, rests=10), clicked(3)
    wire = Wire(AlpineGame(4))
    three, two, one = saved_games()
    one.delete(), one.delete()
    assert wire.ask("my_games")["winRate"].startswith("You won 0 of 1 game:")
    wire = Wire(AlpineGame())
    wire.click("shown")
    assert deals(wire.ask("my_games", delete=three.file_name)) == [2]
    assert (wire.table["offer"], offered(), saved_games()) == (None, None, (two,))
    assert list(game_files.times_of_game_files()) == [two.file_name]


@pytest.mark.parametrize("autosave", [True, False])
def test_a_table_deletes_its_earlier_game_but_not_the_one_on_it(autosave):
    wire = clicked(1, autosave=autosave)
    wire.game.new_game(2)
    now, earlier = (game["file"] for game in wire.make(["rest"]).ask("my_games")["games"])
    assert deals(wire.ask("my_games", delete=now)) == [2, 1]
    assert deals(wire.ask("my_games", delete=earlier)) == [2]
    assert "no longer saved" in wire.ask("my_games", delete=earlier)["problems"][0]
    assert deals(wire.make(["rest"]).ask("my_games")) == [2]


def test_the_bin_reaches_no_other_file(alpine_home):
    wire = clicked(1)
    for name in "essay.txt", "../game-0123456789ab.json":
        shutil.copy(alpine_home / saved_games()[0].file_name, alpine_home / name)
        wire.ask("my_games", delete=name)
        assert (alpine_home / name).exists()


@pytest.mark.parametrize("name", ["index-all.txt", "index-lately.txt"])
@pytest.mark.parametrize("spoil", [Path.unlink, lambda path: path.write_text("{")])
def test_an_index_that_is_lost_is_made_again(on_the_site, alpine_home, name, spoil):
    clicked(1, rests=10), clicked(2)
    spoil(alpine_home / name)
    assert offered() == "deal 2, 1 move"
    listing = clicked(3).ask("my_games")
    assert (deals(listing), listing["problems"]) == ([3, 2, 1], [])


def test_a_file_that_was_deleted_by_hand_leaves_the_win_rate(on_the_site):
    clicked(1, rests=10)
    wire = clicked(2, rests=10)
    game_files.remove_game_file(saved_games()[1].file_name)
    listing = wire.ask("my_games")
    assert (deals(listing), listing["places"]) == ([2], "1 to 1 of 1")
    assert listing["winRate"].startswith("You won 0 of 1 game:")


def test_the_site_goes_on_with_a_game_that_has_a_file_of_its_own(monkeypatch, alpine_home):
    clicked(1), clicked(2)
    for path in alpine_home.glob("index-*"):
        path.unlink()
    monkeypatch.setattr(game_files, "IN_BROWSER", True)
    assert offered() == "deal 2, 1 move"
    Wire(AlpineGame.resume()).make(["rest"])
    assert [(saved.seed, saved.turn) for saved in saved_games()] == [(2, 2), (1, 1)]
    saved_games()[0].delete()
    (alpine_home / "index-all.txt").unlink()
    assert [saved.seed for saved in saved_games()] == [1]


def test_a_damaged_line_of_a_pack_costs_no_other_game(monkeypatch, alpine_home):
    monkeypatch.setattr(game_files, "IN_BROWSER", True)
    monkeypatch.setattr(game_files, "_PACKS", 1)
    clicked(1), clicked(2)
    pack = alpine_home / "games-00.txt"
    pack.write_bytes(pack.read_bytes().replace(b'"seed": 1,', b"\xff"))
    clicked(3)
    assert ([saved.seed for saved in saved_games()], len(saved_games().problems)) == ([3, 2], 1)
