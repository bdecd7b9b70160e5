/** The four suit rules under the hand. The anchor's own lights up. */

import { h, patch } from "../dom";
import { type Suit, suitOf, suitShape } from "../faces";
import type { Part, Table } from "../table";
import { badgeFor } from "./hand";

export const SUIT_RULES: Record<Suit, string> = {
  C: "lower cards in hand",
  D: "diamonds in hand",
  H: "higher cards in hand",
  S: "other suits played",
};

export function createLegend(table: Table): Part {
  const items = Object.entries(SUIT_RULES).map(([suit, rule]) =>
    h("span", "rule", { "data-suit": suit }, suitShape(suit as Suit), rule),
  );
  const key = (mark: "anchor" | "counted") =>
    h("span", "", { "data-mark": mark }, h("span", "badge", {}, badgeFor(mark)));
  const lead = h(
    "span",
    "rule",
    { "data-lead": "long" },
    "You draw",
    key("counted"),
    "by the anchor's",
    key("anchor"),
    "suit:",
  );
  const shortLead = h("span", "rule", { "data-lead": "short" }, "Draw:");
  // Screen readers hear the same in the remark on each selection.
  const el = h("div", "legend", { "aria-hidden": true }, lead, shortLead, ...items);

  function update(): void {
    const anchor = table.plan?.anchor;
    for (const item of items) {
      patch(item, { "data-active": anchor !== undefined && suitOf(anchor) === item.dataset.suit });
    }
  }
  return { el, update };
}
