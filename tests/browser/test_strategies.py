"""Autoplay and long simulations in a real notebook."""

from playwright.sync_api import expect

from .pages import PANEL

MINE = "def mine(position): return min(position.legal_routes, key=lambda r: r.draws, default=REST)"


def test_a_student_watches_a_strategy_and_takes_over(lab):
    table = lab.show("AlpineGame(SEED)")
    lab.run(2, "game.autoplay(strategies.cautious, delay=0.4)")
    take_over = table.root.get_by_role("button", name="take over")
    expect(take_over).to_contain_text("cautious is playing")
    expect(table.root.locator(".alpine-step").nth(2)).to_be_visible()
    take_over.click()
    expect(take_over).to_be_hidden()
    turn = lab.value("game.turn")
    lab.page.wait_for_timeout(900)
    table.expect_turn(turn)
    table.play("rest")
    lab.run(2, "game.autoplay(strategies.planner, delay=0.01, wait=True); status = game.status")
    expect(table.root).to_have_attribute("data-status", lab.value("status"))
    assert lab.value("status") != "playing"


def test_a_notebooks_own_function_runs_in_parallel_and_can_be_interrupted(own_kernel):
    notebook = own_kernel
    notebook.run(1, MINE)
    notebook.start(2, "results = simulate(mine, 10_000_000, seed=1, workers=2)\nresults")
    output = notebook.cells.nth(2).locator(".jp-OutputArea")
    expect(output).to_contain_text("games/s", timeout=60_000)
    notebook.page.evaluate(f"{PANEL}.sessionContext.session.kernel.interrupt()")
    notebook.finish()
    expect(output).to_contain_text("(interrupted)")
    expect(output).not_to_contain_text("Traceback")
    assert notebook.value("results == simulate(mine, len(results), seed=1)")
    notebook.run(3, "results.replay(3)")
    notebook.table().expect_turn(notebook.value("results[3].turns"))
