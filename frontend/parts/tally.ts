/** The rounds won, beside what the lines should have won, with each share round by round. */

import { ticks } from "../coach/curve";
import { h, patch, svg } from "../dom";
import type { TallyLine, TallyView } from "../types";

const PERCENT = { low: 0, high: 1, label: (share: number) => `${100 * share}%` };

function chart(lines: TallyLine[]): SVGSVGElement {
  const el = svg("curve", "0 0 1 1", "<path/>".repeat(lines.length));
  patch(el, { preserveAspectRatio: "none" });
  lines.forEach(({ shares }, series) => {
    const level = shares.length > 1 ? shares : [...shares, ...shares];
    const points = level.map((share, n) => `${n / (level.length - 1)} ${1 - share}`);
    // The first is drawn last, over the others.
    const path = el.children[lines.length - 1 - series] as Element;
    patch(path, { d: `M${points.join(" ")}`, "data-series": series });
  });
  return el;
}

export function tallyOf({ title, lines, note }: TallyView): HTMLElement {
  const totals = lines.map(({ label, total }, series) =>
    h("span", "total", { "data-series": series }, `${label} `, h("b", "", {}, total)),
  );
  return h(
    "div",
    "tally",
    {},
    h("div", "totals", {}, h("b", "", {}, title), ...totals),
    h("div", "shares", { "aria-hidden": true }, ticks(PERCENT), h("div", "plot", {}, chart(lines))),
    h("p", "small", {}, note),
  );
}
