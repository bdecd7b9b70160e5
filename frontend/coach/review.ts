/** The review under the table: the chance of winning through the game, and one move in detail. */

import { button, fill, h, patch, svg } from "../dom";
import { withSuits } from "../faces";
import { icon } from "../icons";
import type { Part, Table } from "../table";
import type { ReviewPanel } from "../types";
import { badge } from "./chance";

/** The lowest chance on the axis: a round one, with room for every interval. */
function floorOf({ chances }: ReviewPanel): number {
  return Math.min(Math.floor(Math.min(...chances.map(([low]) => low)) * 5) / 5, 0.8);
}

function curve({ chances }: ReviewPanel, floor: number): SVGSVGElement {
  const point = (step: number, end: number) => `${step} ${1 - (chances[step]?.[end] ?? 0)}`;
  const steps = chances.map((_, step) => step);
  const changes = (parity: number) =>
    steps
      .filter(
        (step) => step && step % 2 === parity && chances[step]?.[1] !== chances[step - 1]?.[1],
      )
      .map((step) => `M${point(step - 1, 1)} ${point(step, 1)}`);
  const outline = [...steps.map((s) => point(s, 2)), ...steps.map((s) => point(s, 0)).reverse()];
  const paths = {
    band: `M${outline.join(" ")}Z`,
    level: `M${steps.map((step) => point(step, 1)).join(" ")}`,
    decision: changes(1).join(""),
    draw: changes(0).join(""),
  };
  const names = Object.keys(paths).map((name) => `<path class="alpine-${name}"/>`);
  const el = svg("curve", `0 0 ${steps.length - 1} ${1 - floor}`, names.join(""));
  patch(el, { preserveAspectRatio: "none" });
  Object.values(paths).forEach((d, i) => {
    el.children[i]?.setAttribute("d", d);
  });
  return el;
}

function build(table: Table, review: ReviewPanel): HTMLElement[] {
  const floor = floorOf(review);
  const detail = h("div", "reviewed", { "aria-live": "polite" });
  let chosen = review.worst;
  const columns = review.moves.map(({ title, mistake }, turn) => {
    const height = ((review.chances[2 * turn + 1]?.[1] ?? 0) - floor) / (1 - floor);
    const mark = h("span", "slip", { style: `bottom:${100 * height}%` }, icon("close"));
    const name = { "aria-label": title + (mistake && ", a mistake"), title };
    return button("moment", name, () => choose(turn), ...(mistake ? [mark] : []));
  });
  const plot = h("div", "plot", { role: "group", "aria-label": "Moves reviewed" });
  plot.append(curve(review, floor), ...columns);
  plot.addEventListener("keydown", (event) => {
    const last = columns.length - 1;
    const to = { ArrowLeft: chosen - 1, ArrowRight: chosen + 1, Home: 0, End: last }[event.key];
    if (to === undefined) return;
    event.preventDefault();
    choose(to);
    columns[chosen]?.focus();
  });

  function choose(turn: number): void {
    const move = review.moves[turn];
    if (!move) return;
    chosen = turn;
    columns.forEach((column, i) => {
      patch(column, { "aria-current": i === turn ? "step" : null, tabindex: i === turn ? 0 : -1 });
    });
    const part = (name: "decision" | "draw") => h("span", name, {}, `${name} ${move[name]}`);
    detail.replaceChildren(
      h("b", "", {}, ...withSuits(move.title)),
      h("span", "small", {}, "Hand: ", ...withSuits(move.hand)),
      h("span", "", {}, `${move.change} `, ...badge(move.basis)),
      h("span", "split", {}, part("decision"), " ", part("draw")),
      h("span", move.mistake ? "mistake" : "small", {}, ...withSuits(move.mistake || NO_MISTAKE)),
    );
  }
  choose(chosen);

  const retry = () => table.link.send({ action: "go_to", turn: chosen });
  const dismiss = () => table.link.send({ action: "close_review" });
  const ticks = [1, (1 + floor) / 2, floor].map((at) => `${Math.round(100 * at)}%`);
  const step = (name: string, by: number, arrow: string) =>
    button("chip", { "aria-label": `${name} move` }, () => choose(chosen + by), arrow);
  return [
    h(
      "div",
      "review-head",
      {},
      h("span", "", {}, h("b", "", {}, "Review. "), review.summary),
      button("close", { "aria-label": "close the review" }, dismiss, icon("close")),
    ),
    h(
      "div",
      "graph",
      {},
      h("div", "ticks", {}, ...ticks.map((tick) => h("span", "", {}, tick))),
      plot,
      h("span", "small", {}, ...badge(review.basis), ` ${review.method}`),
    ),
    h(
      "div",
      "review-side",
      {},
      detail,
      h(
        "div",
        "review-buttons",
        {},
        step("previous", -1, "←"),
        step("next", 1, "→"),
        button("primary", { hidden: !table.offers("undo") }, retry, "try again from here"),
      ),
    ),
  ];
}

const NO_MISTAKE = "No move was clearly better.";

export function createReview(table: Table): Part {
  const el = h("div", "review", { hidden: true, role: "group", "aria-label": "Review" });

  function update(): void {
    const review = table.snapshot.coach?.review ?? null;
    const opening = review && el.hidden;
    patch(el, { hidden: !review });
    fill(el, review, () => (review ? build(table, review) : []));
    // Only in the view that asked, which has the focus.
    if (opening && el.closest(".alpine:focus-within")) el.scrollIntoView({ block: "nearest" });
  }
  return { el, update };
}
