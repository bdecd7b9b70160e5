/** Lines side by side: the verdict on a round, and why one move is better than another. */

import { button, fill, h, holdsFocus, once, patch, setText } from "../dom";
import { cardAt, namesAt, rankOf, suitOf, suitShape, withSuits } from "../faces";
import { remark } from "../parts/message";
import { tallyOf } from "../parts/tally";
import type { Part, Table } from "../table";
import type { ComparedLine, Enquiry, LinesView, WhyIntent } from "../types";
import { choose } from "./games";
import { waiting } from "./puzzles";

function grid({ shares, marks, drawn }: ComparedLine): HTMLElement {
  const cells = shares.map((share, place) => {
    const card = cardAt(place);
    const attributes = {
      style: `--share:${share ?? 0}`,
      "data-suit": suitOf(card),
      "data-state": share === null ? "played" : null,
      "data-out": share === 1,
      "data-marked": marks.includes(place),
      "data-drawn": drawn.includes(place),
    };
    return h("span", "spot", attributes, rankOf(card), suitShape(suitOf(card)));
  });
  const outs = namesAt(shares.flatMap((share, place) => (share === 1 ? place : [])));
  return h(
    "div",
    "spots",
    { role: "img", "aria-label": `Sure to win: ${outs || "none"}` },
    ...cells,
  );
}

function lineOf(line: ComparedLine): HTMLElement {
  return h(
    "div",
    "line",
    {},
    h(
      "div",
      "line-head",
      {},
      h("b", "", {}, ...withSuits(line.title)),
      " ",
      h("b", "", {}, line.figure),
    ),
    ...(line.shares.length ? [grid(line)] : []),
    h("p", "", {}, ...withSuits(line.text)),
  );
}

function keyTo(lines: ComparedLine[]): HTMLElement[] {
  const shares = lines.flatMap((line) => line.shares);
  const keys: [string, Record<string, string | boolean>, boolean][] = [
    ["wins", { "data-out": true, style: "--share:1" }, shares.includes(1)],
    ["leaves a chance", { style: "--share:.5" }, shares.some((share) => !!share && share < 1)],
    ["loses", {}, shares.includes(0)],
    ["your mark", { "data-marked": true }, lines.some(({ marks }) => marks.length)],
    ["the card that came", { "data-drawn": true }, lines.some(({ drawn }) => drawn.length)],
  ];
  const shown = keys.filter(([, , applies]) => applies);
  return shown.map(([label, look]) => h("span", "key", {}, h("span", "spot", look), label));
}

function contentOf({ remarks, lines, note }: LinesView): HTMLElement[] {
  return [
    h("div", "lines", { role: "status" }, ...remarks.map((each) => remark(each))),
    h("div", "lines", {}, ...lines.map(lineOf)),
    h("div", "keys", {}, ...keyTo(lines)),
    ...(note ? [h("p", "small", {}, ...withSuits(note))] : []),
  ];
}

/** It asks again if code changes the game while the panel is open. */
function createComparison(table: Table, enquiry: Enquiry | WhyIntent, ...between: Node[]): Part {
  const [content, tally] = [h("div", "spoken"), h("div", "stacked")];
  const el = h("div", "stacked", {}, content, ...between, tally);
  el.classList.add("alpine-comparison");
  let askedAt: number | undefined;
  let wasFound = false;

  function update(): void {
    const { link, snapshot } = table;
    if (askedAt !== snapshot.revision) link.enquire(enquiry);
    askedAt = snapshot.revision;
    const found = link.reply && "comparison" in link.reply ? link.reply.comparison : null;
    fill(content, found ?? link.silent, () => (found ? contentOf(found) : waiting(table)));
    fill(tally, found?.tally ?? null, () => (found?.tally ? [tallyOf(found.tally)] : []));
    patch(tally, { hidden: !found?.tally });
    // It has just grown, and on a phone it is now taller than the screen.
    if (found && !wasFound && holdsFocus(el.parentElement ?? el))
      el.closest(".alpine-panel")?.firstElementChild?.scrollIntoView({ block: "nearest" });
    wasFound = !!found;
  }
  return { el, update };
}

export function createWhy(table: Table): Part {
  return createComparison(table, { action: "why", turn: table.local.whyTurn });
}

export function createVerdict(table: Table): Part {
  const level = table.snapshot.round?.otherLevel ?? "";
  const again = [
    button("chip", {}, choose(table, { action: "best_line" }), "replay the best line"),
    button("chip", {}, choose(table, { action: "restart" }), "try again"),
  ];
  const goOn = once(choose(table, { action: "new_game" }));
  const other = button("chip", {}, choose(table, { action: "round", level }));
  setText(other, `play ${level}`);
  for (const each of again) patch(each, { hidden: !table.offers("undo") });
  const review = button("chip", {}, choose(table, { action: "review" }), "review");
  patch(review, { hidden: !table.offers("hints") });
  const next = button("primary", { "data-first": true }, goOn, "next round");
  return createComparison(
    table,
    { action: "verdict" },
    h("div", "submit", {}, next, ...again, review, other),
  );
}
