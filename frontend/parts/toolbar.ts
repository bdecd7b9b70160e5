/** The row of buttons under the hand: what every game needs. The menu holds the rest. */

import { button, h, once, patch, setText } from "../dom";
import { type IconName, icon } from "../icons";
import type { Part, Table } from "../table";

export function createToolbar(table: Table): Part {
  const tool = (
    picture: IconName,
    label: Node | string,
    press: (event: MouseEvent) => void,
    title?: string,
  ) => button("tool", { title }, press, icon(picture), h("span", "", {}, label));
  const sortLabel = h("span");
  const sort = tool(
    "sort",
    sortLabel,
    once(() => table.toggleSort()),
  );
  const hint = tool("bulb", "hint", () => table.hint(), "Ask the coach. The record will note it.");
  const odds = tool(
    "odds",
    "odds",
    once(() => table.toggleOdds("show_odds")),
    "Show the exact odds. Later forecasts will be marked.",
  );
  // It takes the place of the odds button, which would give the answers away.
  const predict = tool(
    "target",
    "predict",
    once(() => table.toggleOdds("predict_mode")),
    "Leave predict mode.",
  );
  const undo = tool(
    "undo",
    "undo",
    () => table.undo(),
    "Take back a move. Later forecasts will be marked.",
  );
  const redo = tool("redo", "redo", () => table.redo());
  const [newLabel, roundLabel] = [h("span"), h("span")];
  const newGame = tool(
    "plus",
    newLabel,
    once(() => table.link.send({ action: "new_game" })),
  );
  const switchGame = once(() =>
    table.link.send(
      table.snapshot.round ? { action: "full_game" } : { action: "round", level: "last card" },
    ),
  );
  const round = tool("card", roundLabel, switchGame);
  const rules = tool("rules", "rules", () => table.togglePanel("rules"));
  const more = tool("more", "more", () => table.togglePanel("menu"));
  for (const opener of [rules, more]) patch(opener, { "aria-haspopup": "dialog" });
  const el = h(
    "div",
    "toolbar",
    {},
    h("div", "tools", {}, sort, hint, odds, predict, round),
    h("div", "tools", {}, undo, redo, newGame, rules, more),
  );

  function update(): void {
    const { status, coach } = table.snapshot;
    const predicting = table.oddsMode === "predict_mode";
    setText(sortLabel, `sort by ${table.link.option("sort_by") === "value" ? "suit" : "value"}`);
    const inRound = !!table.snapshot.round;
    setText(newLabel, inRound ? "next round" : "new game");
    setText(roundLabel, inRound ? "full game" : "last card");
    patch(round, { title: inRound ? null : "A one-minute round: count the cards that would win." });
    patch(hint, {
      hidden: !table.offers("hints"),
      "aria-disabled": status !== "playing",
      "data-busy": coach?.busy === "hint",
    });
    patch(odds, {
      hidden: predicting || !table.offers("odds"),
      "aria-pressed": table.oddsMode === "show_odds",
    });
    patch(predict, { hidden: !(predicting && table.offers("odds")), "aria-pressed": predicting });
    patch(undo, { hidden: !table.offers("undo"), "aria-disabled": !table.canUndo });
    patch(redo, {
      hidden: !(table.offers("undo") || table.canRedo),
      "aria-disabled": !table.canRedo,
    });
  }
  return { el, update };
}
