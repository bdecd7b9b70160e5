"""Retakes the manual's pictures in JupyterLab: python -m tests.browser.screenshots"""

import tempfile
from pathlib import Path

from playwright.sync_api import expect

from ..helpers.static_host import Host, build_plain_site
from ..helpers.tools import ROOT
from .on_site.visiting import PHONE
from .pages import Table, fresh_lab

IMAGES = ROOT / "docs/images"
FINISH = """\
strategy = strategies.planner if game.seed % 2 else strategies.cautious
while game.status == "playing":
    game.play(strategy(game.position))"""
PLAY_A_ROUND = """\
while game.status == "playing":
    game.play(game.position.best_play() if game.turn or game.seed % 2 else game.legal_routes[0])
game._clicks.practice.next_round("last card")"""
LIVE = """\
live = Draw(count=5).live(largest_set >= 2, seed=1)
live.deal(1_100)
live.reveal()
live"""
BAYES = """\
@experiment
def screening(pick):
    ill = pick({True: 0.01, False: 0.99})
    positive = pick({True: 0.95, False: 0.05} if ill else {True: 0.05, False: 0.95})
    return ill, positive
screening.tree(lambda o: o[0], given=lambda o: o[1])"""
QUIZ = """\
quiz = ForecastQuiz(2024)
for chance in 0.2, 0.3, 0.5, 0.8, 0.3, 0.45:
    quiz.lock(chance)
quiz"""


def shoot_site(browser):
    with tempfile.TemporaryDirectory() as folder, Host(folder).running() as host:
        build_plain_site(Path(folder))
        page = browser.new_page(viewport={"width": 1200, "height": 880})
        page.goto(f"{host.url}/site/")
        page.screenshot(path=IMAGES / "site.png")
        page = browser.new_page(**PHONE, device_scale_factor=2)
        page.goto(f"{host.url}/site/play/?level=last+card&deal=4")
        Table(page.locator(".alpine")).settle()
        page.screenshot(path=IMAGES / "site-phone.png")


def main():
    with fresh_lab(scale=2) as lab:
        shoot_site(lab.page.context.browser)
        table = lab.show(
            "played([*WINNING_MOVES[:9], REST, '6S', '7D 3D', '4C 4D'], AlpineGame(SEED))"
        )
        table.select("10C JH")
        expect(table.message).to_contain_text("anchor J♥")

        def save(name):
            lab.page.mouse.move(0, 0)
            table.settle()
            table.root.screenshot(path=IMAGES / f"{name}.png")

        for theme in "dark", "light":
            lab.set_theme(theme)
            save(f"table-{theme}")
        table.button("odds").click()
        table.select("9H")
        expect(table.root.locator(".alpine-odds")).to_contain_text("9♥ 10♣ J♥")
        save("odds")
        table.button("odds").click()
        table.select("9H")
        lab.run(2, "game.layout.width = '360px'")
        expect(table.root.locator(".alpine-steps")).to_be_hidden()
        save("phone")
        lab.run(2, "")
        table = lab.show("AlpineGame(1); game.autoplay(strategies.cautious)")
        table.button("review").click()
        review = table.root.locator(".alpine-review")
        expect(review).to_contain_text("mattered most", timeout=120_000)
        lab.page.mouse.move(0, 0)
        review.screenshot(path=IMAGES / "review.png")
        for seed in range(2, 9):
            table = lab.show(f"AlpineGame({48_000 + seed})")
            table.play("rest")
            if seed != 7:
                lab.run(2, FINISH)
        table.choose("my games")
        games = table.root.get_by_role("dialog")
        expect(games).to_contain_text("You won")
        lab.page.mouse.move(0, 0)
        games.screenshot(path=IMAGES / "my-games.png")
        table = lab.show("AlpineGame.puzzle(1)")
        table.play("rest")
        table.button("show the answer").click()
        expect(table.root.locator(".alpine-tree")).to_contain_text("your move")
        save("puzzle")
        table = lab.show("AlpineGame.round()")
        for _ in range(11):
            table.cards.first.click()
            lab.run(2, PLAY_A_ROUND)
        lab.run(2, "played(['4S', '5S'], game.new_game(4) or game);")
        table.expect_turn(2)
        table.select("6C")
        table.box("traverse").click()
        for name in "all hearts", "every 7", "turn the card":
            table.button(name).click()
        expect(table.root.get_by_role("dialog")).to_contain_text("Your tally")
        save("verdict")
        dealer = lab.run(1, LIVE).locator(".alpine")
        expect(dealer).to_contain_text("exact: ")
        dealer.screenshot(path=IMAGES / "live.png")
        quiz = lab.run(1, QUIZ).locator(".alpine")
        expect(quiz).to_contain_text("next question")
        quiz.screenshot(path=IMAGES / "quiz.png", animations="disabled")
        tree = lab.run(1, "Draw(count=3).tree(count_of(suit='H') >= 2)")
        tree.locator(".mathjax_ignore").screenshot(path=IMAGES / "tree.png")
        tree = lab.run(1, BAYES)
        tree.locator(".mathjax_ignore").screenshot(path=IMAGES / "bayes.png")
        plots = "simulate(strategies.cautious, 1_000_000, seed=1).plot()[0, 0].figure"
        lab.run(3, f"{plots}.savefig({str(IMAGES / 'simulation.png')!r}, dpi=90)")


if __name__ == "__main__":
    main()
