"""Records the README's animation in JupyterLab: python -m tests.browser.animation"""

from io import BytesIO

from PIL import Image, ImageDraw

from ..helpers.games import SEED
from .pages import PANEL, fresh_lab
from .screenshots import IMAGES

CODE = 'game.play("8H 9S")'
POINTER = [(0, 0), (0, 26), (6, 20), (11, 31), (16, 29), (11, 18), (19, 18)]
QUIET = ".jp-cell-toolbar, .jp-Collapser, .jp-InputPrompt, .jp-OutputPrompt { display: none }"


class Film:
    def __init__(self, page, area):
        self.page, self.area = page, area
        self.frames, self.durations = [], []
        self.pointer = (area["width"] * 0.55, area["height"] * 0.45)
        self.shoot(900)

    def shoot(self, milliseconds):
        self._scene = Image.open(BytesIO(self.page.screenshot(clip=self.area))).convert("RGB")
        self._add(milliseconds)

    def _add(self, milliseconds):
        """A screenshot has no mouse pointer, so one is drawn."""
        frame, (x, y) = self._scene.copy(), self.pointer
        outline = [(x + dx, y + dy) for dx, dy in POINTER]
        ImageDraw.Draw(frame).polygon(outline, fill="white", outline="black", width=2)
        self.frames.append(frame)
        self.durations.append(milliseconds)

    def glide_to(self, target):
        box, (x, y) = target.bounding_box(), self.pointer
        across = box["x"] - self.area["x"] + box["width"] / 2 - x
        down = box["y"] - self.area["y"] + box["height"] / 2 - y
        for share in 0.1, 0.3, 0.55, 0.8, 0.95, 1:
            self.pointer = x + share * across, y + share * down
            self._add(50)

    def save(self, path):
        """One palette for all frames, so that only what changes is stored."""
        width, height = self.frames[0].size
        sheet = Image.new("RGB", (width, 4 * height))
        for row, place in enumerate([14, len(self.frames) // 2, -8, -1]):
            sheet.paste(self.frames[place], (0, row * height))
        palette = sheet.quantize(255, kmeans=2)
        first, *rest = (f.quantize(palette=palette, dither=Image.Dither.NONE) for f in self.frames)
        first.save(path, save_all=True, append_images=rest, duration=self.durations, loop=0)


def main():
    with fresh_lab() as lab:
        lab.page.set_viewport_size({"width": 1010, "height": 1400})
        lab.page.add_style_tag(content=QUIET + " .jp-Notebook { --jp-code-font-size: 18px }")
        table = lab.show(f"AlpineGame(seed={SEED})")
        table.settle()
        top, below = lab.cells.nth(1).bounding_box(), lab.cells.nth(2).bounding_box()
        film = Film(lab.page, top | {"height": below["y"] + below["height"] + 34 - top["y"]})

        def click(target, milliseconds):
            film.glide_to(target)
            target.click()
            lab.value("game.turn")  # Python has then answered the click.
            table.settle()
            film.shoot(milliseconds)

        def play(cards, kind):
            *others, last = cards.split()
            for card in others:
                click(table.card(card), 350)
            click(table.card(last), 1_300)
            click(table.box(kind), 1_000)

        play("5C AC", "descend")
        click(lab.cells.nth(2).locator(".cm-content"), 200)
        for end in range(2, len(CODE) + 2, 2):
            typing = f"code => {PANEL}.content.widgets[2].model.sharedModel.setSource(code)"
            lab.page.evaluate(typing, CODE[:end])
            film.shoot(130)
        lab.run(2)
        table.expect_turn(2)
        table.settle()
        film.shoot(2_200)
        play("2H 3H 4H", "ascend")
        film.shoot(1_500)
        film.save(IMAGES / "clicks-and-code.gif")


if __name__ == "__main__":
    main()
