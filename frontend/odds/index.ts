/** The odds panel under the table. It is built when it is first shown. */

import { button, fill, h, patch, setText } from "../dom";
import { withSuits } from "../faces";
import { icon } from "../icons";
import type { Part, Table } from "../table";
import type { OddsPanel } from "../types";
import { createGrid } from "./grid";
import { createProspect } from "./prospect";

function createContent(table: Table, panel: HTMLElement) {
  // Consecutive cards of one suit can be played two ways.
  let reading = 0;
  let selection = "";
  const other = button("chip", {}, () => {
    reading = 1 - reading;
    table.set({});
  });
  const grid = createGrid();
  const route = createProspect(table, "route", other);
  const rest = createProspect(table, "rest");
  const result = h("div", "result", { "aria-live": "polite" });
  panel.append(grid.el, route.el, rest.el, result);

  return (data: OddsPanel, stale: boolean) => {
    if (selection !== `${data.selection}`) reading = 0;
    selection = `${data.selection}`;
    const [chosen = data.rest, alternative] = reading ? [...data.routes].reverse() : data.routes;
    patch(other, { hidden: !alternative });
    setText(other, `see it as ${alternative?.kind === "ascend" ? "an Ascend" : "a Descend"}`);
    grid.update(data.grid, chosen.odds?.outs ?? [], data.rest.odds?.outs ?? []);
    route.update(chosen, data.revision, stale);
    rest.update(data.rest, data.revision, stale);

    const { outcome, score } = data;
    patch(result, { hidden: !score });
    fill(result, [outcome, score], () => {
      const last = outcome
        ? [h("b", "", {}, outcome.headline), " ", ...withSuits(outcome.detail)]
        : [];
      const words = h("span", "", {}, ...last, h("span", outcome ? "small" : "", {}, score));
      return [icon(outcome ? (outcome.happened ? "tick" : "close") : "target"), words];
    });
  };
}

export function createOdds(table: Table): Part {
  const el = h("div", "odds", { hidden: true, role: "group", "aria-label": "Odds" });
  let show: ReturnType<typeof createContent> | undefined;

  function update(): void {
    const { link } = table;
    const data = table.oddsMode ? link.odds : null;
    patch(el, { hidden: !data });
    if (!data) return;
    const stale =
      `${data.revision} ${data.selection}` !== `${link.snapshot.revision} ${link.selection}`;
    patch(el, { "data-stale": stale });
    show ??= createContent(table, el);
    show(data, stale);
  }
  return { el, update };
}
