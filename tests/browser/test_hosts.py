"""Hosts other than a live JupyterLab."""

import json

from playwright.sync_api import expect

from alpine_widget import AlpineGame, saved_games

from ..helpers.games import SEED, WINNING_MOVES, played
from ..helpers.tools import ROOT
from ..helpers.wire import Wire
from . import hosts
from .pages import Notebook, Table


def win(table, moves=WINNING_MOVES):
    for move in moves:
        table.play(move)
    expect(table.root.get_by_text("Summit! You won")).to_be_visible()


def expect_only_the_visitors_game(table):
    table.button("my games").click()
    expect(table.root.get_by_role("dialog")).to_contain_text("Games are not saved here")
    expect(table.root.locator(".alpine-entry")).to_have_count(1)


def test_notebook_7(own_notebook):
    notebook = own_notebook("notebook")
    table = notebook.show("AlpineGame(SEED)")
    notebook.run(2, "played(WINNING_MOVES[:12], game);")
    table.expect_turn(12)
    win(table, WINNING_MOVES[12:])
    assert notebook.value("game.status") == "won"


def test_voila(page, server, monkeypatch):
    monkeypatch.setenv("ALPINE_HOME", str(server.saved_games))
    Wire(AlpineGame(SEED)).make(["rest"])
    cell = "from alpine_widget import AlpineGame\nAlpineGame(48213)"
    hosts.write_notebook(server.files / "app.ipynb", [cell])
    page.goto(f"{server.url}/voila/render/app.ipynb?token={server.token}&theme=dark")
    table = Table(page.locator(".alpine"))
    expect(table.root).to_have_attribute("data-theme", "dark")
    win(table)
    expect_only_the_visitors_game(table)
    assert [saved.turn for saved in saved_games()] == [1]


def test_marimo_reruns_dependent_cells_after_a_click(page, tmp_path):
    with hosts.marimo(tmp_path, ROOT / "examples/marimo_app.py") as server:
        page.goto(server.url)
        table = Table(page.locator(".alpine"))
        for turn, move in enumerate(WINNING_MOVES[:3], 1):
            table.play(move)
            routes = len(played(WINNING_MOVES[:turn]).legal_routes)
            expect(
                page.get_by_text(f"Turn {turn}: you have {routes} legal routes.")
            ).to_be_visible()
        table.cards.first.focus()
        page.keyboard.press("u")
        expect(page.get_by_text("Turn 2:")).to_be_visible()
        table.expect_turn(2)
        expect(table.root.locator(".alpine-card:focus")).to_have_count(1)
        win(table, WINNING_MOVES[2:])
        expect_only_the_visitors_game(table)
        assert not server.saved_games.exists()


MARIMO_AUTOPLAY = """
import marimo
app = marimo.App()

@app.cell
def _():
    from alpine_widget import AlpineGame, strategies
    game = AlpineGame(48213, show_odds=True)
    game.autoplay(strategies.planner, delay=0.05)
    game
"""


def test_marimo_shows_autoplay_the_odds_and_a_hint(page, tmp_path):
    (tmp_path / "autoplay.py").write_text(MARIMO_AUTOPLAY)
    (tmp_path / "home").mkdir()
    with hosts.marimo(tmp_path / "home", tmp_path / "autoplay.py") as server:
        page.goto(server.url)
        table = Table(page.locator(".alpine"))
        expect(table.root).to_have_attribute("data-status", "won")
        table.choose("restart")
        expect(table.root.locator(".alpine-odds")).to_contain_text("draw 1 of 42")
        table.button("hint").click()
        expect(table.message).to_contain_text(played([]).hint().reason, timeout=120_000)


def test_the_example_notebook_runs(lab_page, server):
    source = json.loads((ROOT / "examples/play.ipynb").read_text(encoding="utf-8"))
    code = [cell for cell in source["cells"] if cell["cell_type"] == "code"]
    assert not any(cell["outputs"] for cell in code)
    notebook = Notebook(lab_page, server, ["".join(cell["source"]) for cell in code])
    for index in range(len(code)):
        notebook.run(index)
    notebook.table().expect_hand(notebook.value("str(game.hand)"))
    expect(notebook.table(1).root).to_contain_text("1 card left to draw")
    notebook.table(2).expect_hand(notebook.value("str(demo.hand)"))
    expect(notebook.table(3).root).to_contain_text("deal 48213")
