"""A game outlasts its cell and its kernel, and leaves a picture in the notebook."""

import json
import shutil
import subprocess
import sys

import pytest
from playwright.sync_api import expect

from alpine_widget import Game

from ..helpers.disk import lost_games
from ..helpers.games import SEED, THROWN_AWAY, WINNING_MOVES, played
from . import hosts
from .pages import PANEL, Notebook

NEW_GAME = "from alpine_widget import *\ngame = AlpineGame({})\ngame"


def test_a_game_is_continued_after_its_cell_is_run_again_and_after_its_kernel_dies(
    lab_page, server
):
    notebook = Notebook(lab_page, server, [NEW_GAME.format(SEED), ""])
    notebook.run(0)
    notebook.table().play(WINNING_MOVES[0])
    for turn in 1, 2:
        notebook.run(0, NEW_GAME.format(""))
        table = notebook.table()
        table.expect_turn(0)
        table.root.get_by_role("button", name="continue your game deal 48213").click()
        table.expect_turn(turn)
        table.play(WINNING_MOVES[turn])
        if turn == 1:
            notebook.restart_kernel()
            notebook.wait_until_ready()
    assert notebook.value("AlpineGame.resume().record()") == played(WINNING_MOVES[:3]).record()


def test_my_games_shows_the_win_rate_and_reopens_a_game(lab):
    table = lab.show("played(WINNING_MOVES[:-1], AlpineGame(SEED))")
    table.play(WINNING_MOVES[-1])
    table.button("play again").click()
    table.expect_turn(0)
    table.play("rest")
    table.choose("my games")
    expect(table.root.get_by_role("dialog")).to_contain_text("You won 1 of 1 game: 100% (95%")
    table.root.get_by_role("button", name="deal 48213 won in 24 moves").click()
    expect(table.root).to_have_attribute("data-status", "won")


def test_my_games_turns_its_pages_and_deletes_a_game_once_asked(lab, server):
    server.saved_games.mkdir(parents=True)
    for name, data in lost_games(11):
        (server.saved_games / name).write_bytes(data)
    table = lab.show("AlpineGame(SEED)")
    table.choose("my games")
    dialog = table.root.get_by_role("dialog")
    table.button("older").click()
    expect(dialog).to_contain_text("9 to 11 of 11")
    expect(table.button("older")).to_be_focused()
    table.button("delete deal 1").dblclick()
    table.button("keep it").click()
    assert lab.value("len(saved_games())") == 11
    table.button("delete deal 1").click()
    table.button("delete it").click()
    expect(dialog).to_contain_text("You won 0 of 10 games")
    assert lab.value("[saved.seed for saved in saved_games()[-2:]]") == [2, 0]


def test_a_game_that_cannot_be_saved_says_so_until_it_can(lab, server):
    table = lab.show("AlpineGame(SEED, layout={'width': '300px'})")
    notice = table.root.get_by_text("This game cannot be saved")
    for _outage in range(2):
        shutil.rmtree(server.saved_games, ignore_errors=True)
        server.saved_games.touch()
        try:
            table.play("rest"), table.play("rest")
            expect(notice).to_be_visible()
        finally:
            server.saved_games.unlink()
        table.play("rest")
        expect(notice).to_be_hidden()
    assert lab.value("saved_games()[0].turn") == 6


def test_the_solvers_line_and_the_players_can_be_swapped(lab):
    table = lab.show(f"played({THROWN_AWAY}, AlpineGame(SEED))")
    steps = table.root.locator(".alpine-step")
    table.choose("restart")
    table.choose("solve")
    table.button("use the solver").click()
    table.root.get_by_role("button", name="follow the solver").click(timeout=120_000)
    expect(steps).to_have_count(len(Game(SEED).solve().moves) + 1)
    table.choose("other lines")
    table.root.get_by_role("button", name="A line of 25 moves").click()
    expect(steps).to_have_count(26)
    steps.last.click()
    expect(table.root).to_have_attribute("data-status", "lost")


def expect_picture(page, moves):
    picture = page.locator("img[alt*='deal 48213']")
    expect(picture).to_be_visible()
    expect(picture).to_have_attribute("alt", repr(played(moves)))
    assert picture.evaluate("img => img.decode().then(() => img.naturalWidth)") > 0
    expect(
        page.get_by_text(f"A still picture of deal 48213, after {len(moves)} moves")
    ).to_be_visible()
    expect(page.get_by_text(f'from_record("{played(moves).record()}")')).to_be_visible()
    pasted = {}
    exec(page.locator("code", has_text="from_record").inner_text(), pasted)
    assert pasted["game"].position == played(moves).position
    for complaint in "Error displaying widget", "Loading widget":
        expect(page.get_by_text(complaint)).to_be_hidden()


def export(path, *options):
    command = [sys.executable, "-m", "nbconvert", "--to=html", "--log-level=ERROR", *options, path]
    subprocess.run(command, check=True)
    return path.with_suffix(".html").as_uri()


@pytest.mark.parametrize("app", ["lab", "notebook"])
def test_ones_own_notebook_reopens_with_a_picture_of_the_last_position(page, server, app):
    notebook = Notebook(page, server, [NEW_GAME.format(SEED), "game.play('5C AC');"], app)
    notebook.run(0), notebook.run(1)
    table, moves = notebook.table(), WINNING_MOVES[:3]
    table.expect_turn(1)
    for move in moves[1:]:
        table.play(move)
    expect(page.locator(".alpine-still")).to_contain_text("after 3 moves")
    expect(page.locator(".alpine-still")).to_be_hidden()
    page.keyboard.press("Control+s")
    page.wait_for_function(f"!{PANEL}.context.model.dirty")
    notebook.shut_kernel_down()
    page.on("dialog", lambda dialog: dialog.accept())
    page.reload()
    notebook.wait_until_ready()
    assert page.evaluate(f"{PANEL}.content.widgets[0].model.trusted")
    expect_picture(page, moves)

    if app == "lab":  # As from someone else: with no signature, the notebook is not trusted.
        saved, copy = json.loads(notebook.path.read_bytes()), server.files / "handed-in.ipynb"
        saved["cells"][0]["source"] = "# changed"
        copy.write_text(json.dumps(saved), encoding="utf-8")
        page.goto(f"{server.url}/lab/workspaces/reader/tree/{copy.name}")
        notebook.wait_until_ready()
        expect_picture(page, moves)
        page.goto(export(copy))
        expect_picture(page, moves)


@pytest.mark.parametrize("app", ["lab", "notebook"])
def test_the_picture_follows_the_game_after_a_reload(page, server, app):
    cells = [NEW_GAME.format(SEED), "quiz = ForecastQuiz(1)\nquiz"]
    notebook = Notebook(page, server, cells, app)
    notebook.run(0), notebook.run(1)
    notebook.command("docmanager:save")
    notebook.table().play(WINNING_MOVES[0])  # The notebook's file does not have this move.
    page.on("dialog", lambda dialog: dialog.accept())
    page.reload()
    notebook.wait_until_ready()
    table, pictures = notebook.table(), page.locator(".alpine-still")
    expect(pictures.first).to_contain_text("after 1 move")
    table.play(WINNING_MOVES[1])
    notebook.value("quiz.lock(0.5).probability")
    expect(pictures.first).to_contain_text("after 2 moves")
    expect(pictures.last).to_contain_text("1 of 20 forecasts")
    expect(pictures.first).to_be_hidden()
    notebook.command("docmanager:save")
    notebook.shut_kernel_down()
    page.reload()
    notebook.wait_until_ready()
    expect(page.get_by_text("A still picture of deal 48213, after 2 moves")).to_be_visible()
    assert page.evaluate(f"{PANEL}.content.widgets[0].model.trusted")


def test_an_executed_export_shows_the_last_position_offline(page, tmp_path, alpine_home):
    path = tmp_path / "graded.ipynb"
    hosts.write_notebook(path, [NEW_GAME.format(SEED), "game.play('5C AC'); game.rest();"])
    page.goto(export(path, "--execute"))
    expect_picture(page, ["5C AC", "rest"])
    assert not alpine_home.exists()
