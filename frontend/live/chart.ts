/** The live dealer's histogram or running share, at the places that Python gives. */

import { fill, h, patch, setText, svg } from "../dom";
import type { AxisTick, LiveBar, LiveChart } from "../types";

const MOST_FIGURES = 14;
const share = (part: number) => `${(100 * part).toFixed(2)}%`;

function ticks(name: string, edge: string, marks: AxisTick[]): HTMLElement[] {
  return marks.map(({ at, label }) =>
    h("span", name, { style: `${edge}:${share(at)}` }, h("span", "", {}, label)),
  );
}

/** The bars are kept from one deal to the next, so that they can grow smoothly. */
function updateBars(el: HTMLElement, bars: LiveBar[]): void {
  const labels = bars.map(({ label }) => label);
  fill(el, labels, () =>
    labels.map(() => h("span", "live-bar", {}, h("span", "seen"), h("span", "expected"), h("b"))),
  );
  bars.forEach(({ label, figure, height, exact, exactFigure }, place) => {
    const column = el.children[place] as HTMLElement;
    patch(column, {
      title: `${label}: ${figure}${exactFigure && `, exact ${exactFigure}`}`,
      style: `--seen:${share(height)};--expected:${share(exact ?? 0)}`,
      "data-exact": exact !== null,
    });
    setText(column.lastChild as Element, bars.length <= MOST_FIGURES && height ? figure : "");
  });
}

export function createChart() {
  const lines = svg("live-lines", "0 0 1 1", "<polygon/><polyline/><line/><line/>");
  patch(lines, { preserveAspectRatio: "none" });
  const [band, line, level, end] = lines.children as unknown as [
    Element,
    Element,
    Element,
    Element,
  ];
  const [axes, bars] = [h("div", "live-axes"), h("div", "live-bars")];
  const empty = h("p", "idle");
  const plot = h("div", "live-plot", { role: "img" }, axes, bars, lines, empty);
  const [key, axis, exactKey] = [h("span", "live-key"), h("span"), h("b", "live-key")];
  const el = h("div", "live-chart", {}, plot, h("div", "live-keys", {}, key, axis, exactKey));

  function update(chart: LiveChart, exact: string, verb = "deal"): void {
    fill(axes, [chart.up, chart.across], () => [
      ...ticks("live-level", "bottom", chart.up),
      ...ticks("live-place", "left", chart.across),
    ]);
    updateBars(bars, chart.bars);
    const points = (part: 1 | 2 | 3) => chart.line.map((each) => `${each[0]},${1 - each[part]}`);
    patch(band, { points: [...points(2), ...points(3).reverse()].join(" ") });
    patch(line, { points: points(1).join(" ") });
    const y = 1 - (chart.exact ?? 0);
    patch(level, { x1: 0, x2: 1, y1: y, y2: y, display: chart.exact === null && "none" });
    const [x = 0, latest = 0] = chart.line.at(-1) ?? [];
    const spot = { x1: x, x2: x + 1e-4, y1: 1 - latest, y2: 1 - latest };
    patch(end, { ...spot, display: !chart.line.length && "none" });
    setText(empty, `Press a button to ${verb}, and watch the chart grow.`);
    patch(empty, { hidden: !!(chart.key || exact) });
    const spoken = [...bars.children].map((bar) => bar.getAttribute("title")).join("; ");
    patch(plot, { "aria-label": spoken || chart.key || "An empty chart" });
    setText(key, chart.key);
    setText(axis, chart.axis);
    setText(exactKey, exact);
  }
  return { el, update };
}
