/** One move's card in the odds panel: a note, a forecast to lock, or the odds. */

import { button, fill, h, patch, setText } from "../dom";
import { namesAt, withSuits } from "../faces";
import type { Table } from "../table";
import type { OddsFigures, Prospect } from "../types";
import { createForecastForm } from "./forecast-form";

type Role = "route" | "rest";

/** A whole percentage, which says 0 or 100 only when it is so. */
function rounded(share: number): string {
  if (share > 0 && share < 0.01) return "<1";
  return share > 0.99 && share < 1 ? ">99" : (100 * share).toFixed(0);
}

function histogram({ lengths }: OddsFigures): HTMLElement {
  const most = Math.max(...lengths.map(({ share }) => share));
  const bars = lengths.map(({ length, share, percent }) =>
    h(
      "span",
      "column",
      { title: `${length}: ${percent}` },
      rounded(share),
      h("span", "bar", { style: `height:${((2.6 * share) / most).toFixed(2)}em` }),
      h("b", "", {}, `${length}`),
    ),
  );
  const spoken = lengths.map(({ length, percent }) => `${length}: ${percent}`).join(", ");
  return h("div", "histogram", { role: "img", "aria-label": spoken }, ...bars);
}

function figures(
  odds: OddsFigures,
  said: string | undefined,
  role: Role,
  tryIt: HTMLElement,
): HTMLElement[] {
  const words = [
    h("span", "words", {}, odds.of),
    ...(odds.canTry ? [tryIt] : []),
    h("span", "small", {}, `exact: ${odds.hands}`),
  ];
  const mark = h("span", "spot", { "data-state": "unseen", [`data-helps-${role}`]: true });
  const outs = odds.outs.length ? [mark, h("span", "unseen", {}, namesAt(odds.outs))] : [];
  return [
    h("div", "chance", {}, h("b", "", {}, odds.chance), ...words),
    ...(said ? [h("div", "said", {}, `You said ${said}.`)] : []),
    histogram(odds),
    h(
      "div",
      "captions",
      {},
      h("div", "small", {}, `Longest route next turn, in\u00a0%. Mean ${odds.mean}.`),
      h("div", "key", {}, ...outs, odds.help),
    ),
  ];
}

export function createProspect(table: Table, role: Role, ...extras: HTMLElement[]) {
  const title = h("b");
  const draw = h("span", "small");
  const content = h("div", "figures", { "aria-live": "off" });
  let shown: Prospect | undefined;
  let occasion = "";
  const form = createForecastForm((percent) => {
    patch(content, { "aria-live": "polite" }); // The reveal is spoken; other changes are not.
    table.link.send({ action: "predict", move: shown?.move ?? "", percent });
  });
  const tryIt = button("chip", {}, () => table.tryMove(shown?.move ?? ""), "try it");
  const head = h("div", "odds-head", {}, title, draw);
  const el = h("div", "odds-card", { role: "group" }, head, content, form.el, ...extras);

  function update(prospect: Prospect, revision: number, stale: boolean): void {
    shown = prospect;
    const { note, odds, said } = prospect;
    if (occasion !== `${revision} ${prospect.move}`) {
      occasion = `${revision} ${prospect.move}`;
      patch(content, { "aria-live": "off" });
      form.reset();
    }
    patch(el, { "aria-label": `Odds for ${role === "rest" ? "resting" : "the selected route"}` });
    fill(title, prospect.title, () => withSuits(prospect.title));
    setText(draw, prospect.draw ?? "");
    fill(content, [note, odds, said], () =>
      odds ? figures(odds, said, role, tryIt) : note ? [h("p", "idle", {}, note)] : [],
    );
    patch(form.el, { hidden: !prospect.question });
    setText(form.question, prospect.question ?? "");
    for (const each of [form.lock, tryIt]) patch(each, { "aria-disabled": stale });
  }
  return { el, update };
}
