/** The controls that not every game needs, in groups. */

import { button, h, patch } from "../dom";
import { type IconName, icon } from "../icons";
import { COPY_LABELS, copyGame } from "../parts/copy";
import type { PanelName, Part, Table } from "../table";

function item(picture: IconName, name: string, about: string, press: (label: Element) => void) {
  const label = h("span", "", {}, name);
  const words = h("span", "", {}, label, h("span", "small", { "aria-hidden": true }, about));
  return button("item", { "aria-description": about }, () => press(label), icon(picture), words);
}

export function createMenu(table: Table): Part {
  const { link } = table;
  const open = (panel: PanelName) => () => table.set({ panel });
  const andClose = (act: () => void) => () => {
    table.set({ panel: null });
    act();
  };
  const copy = (format: keyof typeof COPY_LABELS, about: string) => {
    const el = item("copy", COPY_LABELS[format], about, (label) => copyGame(table, format, label));
    patch(el, { "aria-live": "polite" });
    return el;
  };
  const toggleMoves = () => table.set({ movesUnfolded: !table.local.movesUnfolded });

  const predict = item(
    "target",
    "predict",
    "Guess the odds, then see them.",
    andClose(() => table.toggleOdds("predict_mode")),
  );
  const chance = item(
    "gauge",
    "chance",
    "Your chance of winning, as a hint.",
    andClose(() => table.toggleChance()),
  );
  const solve = item("eye", "solve", "Look at the deck for a way to win.", open("solve"));
  const restart = item(
    "restart",
    "restart",
    "Go back to the start of this deal.",
    andClose(() => link.send({ action: "restart" })),
  );
  const lastTwo = andClose(() => link.send({ action: "round", level: "last two" }));
  const moves = item("list", "moves", "Show the list of moves.", andClose(toggleMoves));
  const lines = item("fork", "other lines", "Moves that you undid and replaced.", open("lines"));
  patch(moves, { "data-narrow-only": true });
  const groups = Object.entries({
    "This game": [
      restart,
      lines,
      moves,
      copy("python", "A cell that replays this game."),
      copy("record", "One line to keep or hand in."),
    ],
    Games: [
      item("games", "my games", "Your saved games and your win rate.", open("games")),
      item("edit", "choose a deal", "Pick its number, level and house rules.", open("deal")),
      item("card", "last two", "A short round with two cards to draw.", lastTwo),
      item("puzzle", "puzzles", "Find the best move in an endgame.", open("puzzles")),
    ],
    "Probability and help": [predict, chance, solve],
    "The table": [
      item("options", "options", "Size, theme and colours.", open("options")),
      item("keys", "keys", "Play with the keyboard.", open("keys")),
    ],
  }).map(([title, items]) => ({
    items,
    el: h("div", "section", {}, h("b", "", {}, title), ...items),
  }));

  function update(): void {
    const { status, turn, otherLines } = table.snapshot;
    patch(predict, { hidden: !table.offers("odds"), "aria-pressed": link.option("predict_mode") });
    patch(chance, { hidden: !table.offers("hints"), "aria-pressed": link.option("show_chance") });
    patch(solve, { hidden: !table.offers("solver"), "aria-disabled": status !== "playing" });
    patch(restart, { hidden: !table.offers("undo"), "aria-disabled": turn === 0 });
    patch(lines, { hidden: !(table.offers("undo") && otherLines.length) });
    patch(moves, { "aria-pressed": table.local.movesUnfolded });
    for (const { el, items } of groups) patch(el, { hidden: items.every((each) => each.hidden) });
  }
  return { el: h("div", "menu", {}, ...groups.map(({ el }) => el)), update };
}

/** The solver's mark cannot be taken off a record, so it asks first. */
export function createSolveQuestion(table: Table): Part {
  const close = () => table.set({ panel: null });
  const solve = () => {
    close();
    table.link.send({ action: "solve" });
  };
  const el = h(
    "div",
    "stacked",
    {},
    h(
      "p",
      "",
      {},
      "The solver looks at the hidden cards and searches for a way to win. This game's record will say that you used it, and you cannot take that back.",
    ),
    h(
      "div",
      "submit",
      {},
      button("primary", {}, solve, "use the solver"),
      button("chip", {}, close, "cancel"),
    ),
  );
  return { el, update() {} };
}
