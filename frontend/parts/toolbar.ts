/** The row of buttons under the hand. */

import { button, h, once, patch, setText } from "../dom";
import { type IconName, icon } from "../icons";
import type { Part, Table } from "../table";

export function createToolbar(table: Table): Part {
  const tool = (picture: IconName, label: Node | string, press: (event: MouseEvent) => void) =>
    button(
      "tool",
      { "data-tool": picture, title: typeof label === "string" ? label : null },
      press,
      icon(picture),
      h("span", "", {}, label),
    );
  const sortLabel = h("span");
  const sort = tool("sort", sortLabel, () => table.toggleSort());
  const moves = tool("list", "moves", () =>
    table.set({ movesUnfolded: !table.local.movesUnfolded }),
  );
  const undo = tool("undo", "undo", () => table.undo());
  const redo = tool("redo", "redo", () => table.redo());
  const restart = tool("restart", "restart", () => table.link.send({ action: "restart" }));
  const dealNow = once(() => table.link.send({ action: "new_game" }));
  const opener = (name: "options" | "keys" | "rules") =>
    tool(name, name, () => table.togglePanel(name));
  const openers = { options: opener("options"), keys: opener("keys"), rules: opener("rules") };
  const modes = {
    show_odds: tool("odds", "odds", () => table.toggleOdds("show_odds")),
    predict_mode: tool("target", "predict", () => table.toggleOdds("predict_mode")),
  };
  const el = h(
    "div",
    "toolbar",
    {},
    h("div", "tools", {}, sort, moves, openers.options, openers.keys, ...Object.values(modes)),
    h("div", "tools", {}, undo, redo, restart, tool("plus", "new game", dealNow), openers.rules),
  );

  function update(): void {
    setText(sortLabel, `sort by ${table.link.option("sort_by") === "value" ? "suit" : "value"}`);
    patch(moves, { "aria-expanded": table.local.movesUnfolded });
    patch(undo, { "aria-disabled": !table.canUndo });
    patch(redo, { "aria-disabled": !table.canRedo });
    patch(restart, { "aria-disabled": table.snapshot.turn === 0 });
    for (const [name, node] of Object.entries(modes)) {
      patch(node, { "aria-pressed": table.oddsMode === name });
    }
    for (const [name, node] of Object.entries(openers)) {
      patch(node, { "aria-expanded": table.local.panel === name });
    }
  }
  return { el, update };
}
