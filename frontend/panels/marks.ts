/** Before a round's last card turns, the player may mark those that they expect to win. */

import { button, fill, h, once, patch, setText } from "../dom";
import { cardAt, face, nameOf, rankOf, suitOf, suitShape, withSuits } from "../faces";
import type { Part, Table } from "../table";
import type { Card } from "../types";

const DECK = Array.from({ length: 52 }, (_, place) => cardAt(place));
const SUITS_COLUMN = 13;
const STEPS: Record<string, [number, number]> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

export function createMarks(table: Table): Part {
  const waiting = table.snapshot.round?.lastCard ?? { about: "", kept: [], unseen: [] };
  const unseen = waiting.unseen.map(cardAt);
  const marks = new Set<Card>();
  const cells: { el: HTMLElement; cards: Card[]; column: number; row: number }[] = [];

  /** A button for one card, or for all of a value or a suit. */
  function add(all: Card[], column: number, row: number, name: string, ...look: (Node | string)[]) {
    const cards = all.filter((card) => unseen.includes(card));
    const toggle = () => {
      const on = !cards.every((card) => marks.has(card));
      for (const card of cards) on ? marks.add(card) : marks.delete(card);
      update();
    };
    // On a phone the columns from the eighth on go under the others.
    const style = `--x:${column + 1};--y:${row + 1};--x2:${(column % 7) + 1};--y2:${row + (column < 7 ? 1 : 6)}`;
    const attributes = {
      style,
      tabindex: cells.length ? -1 : 0,
      "aria-label": name,
      "aria-disabled": !cards.length,
      "data-suit": row ? suitOf(all[0] ?? "") : null,
    };
    const el = button(all.length > 1 ? "mark-all" : "spot", attributes, toggle, ...look);
    cells.push({ el, cards, column, row });
  }

  DECK.forEach((card, place) => {
    const [rank, suit, column, row] = [rankOf(card), suitOf(card), place >> 2, (place & 3) + 1];
    const [value, suitName] = nameOf(card).split(" of ");
    if (row === 1) add(DECK.slice(place, place + 4), column, 0, `every ${value}`, rank);
    add([card], column, row, nameOf(card), rank, suitShape(suit));
    const ofSuit = DECK.filter((each) => suitOf(each) === suit);
    if (column === 12) add(ofSuit, SUITS_COLUMN, row, `all ${suitName}`, "all", suitShape(suit));
  });

  const named = { role: "group", "aria-label": "The unseen cards" };
  const grid = h("div", "marking", named, ...cells.map(({ el }) => el));
  grid.addEventListener("keydown", (event) => {
    const [from, step] = [cells.find(({ el }) => el === event.target), STEPS[event.key]];
    if (!from || !step) return;
    event.preventDefault();
    const to = cells.find(
      (c) => c.column === from.column + step[0] && c.row === from.row + step[1],
    );
    if (!to) return;
    for (const { el } of cells) patch(el, { tabindex: el === to.el ? 0 : -1 });
    to.el.focus();
  });

  const turn = once(() => table.link.send({ action: "turn_card", marks: [...marks] }));
  const count = h("span", "", { role: "status" });
  const kept = h("span", "faces", {
    role: "img",
    "aria-label": waiting.kept.map(nameOf).join(", "),
  });
  fill(kept, waiting.kept, () => waiting.kept.map(face));
  const el = h(
    "div",
    "stacked",
    {},
    h("div", "submit", {}, h("span", "", {}, ...withSuits(waiting.about)), kept),
    grid,
    h(
      "div",
      "submit",
      {},
      button("primary", { "data-first": true }, turn, "turn the card"),
      button("chip", {}, () => table.set({ panel: null }), "back"),
      count,
    ),
  );

  function update(): void {
    for (const { el, cards } of cells) {
      patch(el, { "aria-pressed": cards.length > 0 && cards.every((card) => marks.has(card)) });
    }
    const invitation = "If you like, first mark the cards that you think will win.";
    setText(count, marks.size ? `You have marked ${marks.size} of ${unseen.length}.` : invitation);
  }
  return { el, update };
}
