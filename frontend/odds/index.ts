/** The odds panel, beside the table or under it. It is built when it is first shown. */

import { button, fill, h, patch, setText } from "../dom";
import { withSuits } from "../faces";
import { icon } from "../icons";
import type { Part, Table } from "../table";
import type { OddsPanel } from "../types";
import { createGrid } from "./grid";
import { createProspect } from "./prospect";

function createContent(table: Table, panel: HTMLElement) {
  // Consecutive cards of one suit can be played two ways. The card chosen last says which.
  let otherAnchor: string | undefined;
  const other = button("chip", {}, () => {
    if (otherAnchor) table.link.send({ action: "select", card: otherAnchor, on: true });
  });
  const grid = createGrid();
  const route = createProspect(table, "route", other);
  const rest = createProspect(table, "rest");
  const result = h("div", "result", { "aria-live": "polite" });
  const marks = h("div", "marks");
  panel.append(route.el, rest.el, result, marks, grid.el);

  return (data: OddsPanel, stale: boolean) => {
    const [chosen = data.rest, alternative] = data.routes;
    otherAnchor = alternative?.move?.split(" ").at(-1);
    patch(other, { hidden: !alternative });
    setText(other, `see it as ${alternative?.kind === "ascend" ? "an Ascend" : "a Descend"}`);
    grid.update(
      data.grid,
      chosen.odds?.outs ?? [],
      data.rest.odds?.outs ?? [],
      !!table.snapshot.faceDown,
    );
    route.update(chosen, data.revision, stale);
    rest.update(data.rest, data.revision, stale);

    setText(marks, data.marks);
    const { outcome, score } = data;
    patch(result, { hidden: !score, "data-quiet": !outcome });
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
  const el = h("div", "odds", { hidden: true, role: "group", "aria-label": "Odds", tabindex: 0 });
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
