/** The hand. Each card is a button that is kept for as long as the card is held. */

import { button, fill, h, holdsFocus, patch, ruler } from "../dom";
import { face, nameOf, suitOf } from "../faces";
import { icon } from "../icons";
import type { Part, Table } from "../table";
import type { Card } from "../types";

// In em: a card's width, and the least of it that its neighbour leaves uncovered.
const LARGE = { card: 4.9, strip: 1.9 };
const SMALL = { card: 3.5, strip: 1.72 };
const ROOM_FOR_A_WORD = 2.7;
// Black and red take turns, so that neighbouring suits are told apart.
const SUIT_ORDER = "CDSH";

const MARKS = { anchor: "the anchor", counted: "counts towards the draw", new: "newly drawn" };

export function badgeFor(mark: keyof typeof MARKS): Node {
  return mark === "new" ? h("small", "", {}, mark) : icon(mark === "anchor" ? mark : "plus");
}

function arrange(count: number, room: number) {
  const perRow = (size: typeof LARGE) => Math.floor((room - size.card) / size.strip) + 1;
  const size = count <= perRow(LARGE) ? LARGE : SMALL;
  const rows = Math.max(Math.ceil(count / Math.max(perRow(size), 2)), 1);
  const columns = Math.max(Math.ceil(count / rows), 1);
  const step = Math.min((room - size.card) / Math.max(columns - 1, 1), size.card + 0.4);
  return { columns, step, style: `--columns:${columns};--card:${size.card}em;--step:${step}em` };
}

export function createHand(table: Table): Part {
  const nodes = new Map<Card, { el: HTMLButtonElement; badge: HTMLElement }>();
  let cards: Card[] = [];
  let cursor: Card | undefined;
  let room = 60;
  const grid = h("div", "cards", { role: "group" });
  const measure = ruler((em) => {
    room = em;
    update();
  }, table.closed);
  const el = h("div", "hand", {}, grid, measure);

  function nodeFor(card: Card) {
    const kept = nodes.get(card);
    if (kept) return kept;
    const badge = h("span", "badge", { "aria-hidden": true });
    const picture = face(card);
    picture.append(badge);
    const attributes = { "aria-label": nameOf(card), "data-id": card };
    const node = { el: button("card", attributes, () => table.toggleCard(card), picture), badge };
    node.el.addEventListener("focus", () => moveCursor(card));
    nodes.set(card, node);
    return node;
  }

  /** One card at a time is a tab stop; the arrow keys move among the rest. */
  function moveCursor(card: Card | undefined): void {
    cursor = card;
    for (const [each, node] of nodes) patch(node.el, { tabindex: each === card ? 0 : -1 });
  }

  grid.addEventListener("keydown", (event) => {
    const { columns } = arrange(cards.length, room);
    const at = cards.indexOf(cursor ?? "");
    const last = cards.length - 1;
    const to = {
      ArrowLeft: at > 0 ? at - 1 : last,
      ArrowRight: at < last ? at + 1 : 0,
      ArrowUp: at >= columns ? at - columns : at,
      ArrowDown: at - (at % columns) + columns <= last ? Math.min(at + columns, last) : at,
      Home: 0,
      End: last,
    }[event.key];
    if (to === undefined) return;
    event.preventDefault();
    nodes.get(cards[to] ?? "")?.el.focus();
  });

  function placeCards(): void {
    const hadFocus = holdsFocus(grid);
    const cursorAt = Math.max(cards.indexOf(cursor ?? ""), 0);
    cards = [...table.snapshot.hand];
    if (table.link.option("sort_by") === "suit") {
      cards.sort((a, b) => SUIT_ORDER.indexOf(suitOf(a)) - SUIT_ORDER.indexOf(suitOf(b)));
    }
    for (const [card, node] of nodes) {
      if (cards.includes(card)) continue;
      node.el.remove();
      nodes.delete(card);
    }
    cards.forEach((card, i) => {
      const node = nodeFor(card).el;
      if (grid.children[i] !== node) grid.insertBefore(node, grid.children[i] ?? null);
    });
    moveCursor(nodes.has(cursor ?? "") ? cursor : cards[Math.min(cursorAt, cards.length - 1)]);
    if (hadFocus && !holdsFocus(grid)) nodes.get(cursor ?? "")?.el.focus({ preventScroll: true });
  }

  function update(): void {
    placeCards();
    const { snapshot, plan } = table;
    const { selection } = table.link;
    const { style, columns, step } = arrange(cards.length, room);
    const hasRows = cards.length > columns;
    patch(el, { "data-rows": hasRows, "data-tight": hasRows || step < ROOM_FOR_A_WORD });
    patch(grid, { style, "aria-label": `Your hand, ${cards.length} cards` });
    for (const [card, { el: node, badge }] of nodes) {
      const selected = selection.includes(card);
      const fits = snapshot.extensions.includes(card) || snapshot.selection.includes(card);
      const extending = fits && !selected && selection.length > 0;
      let mark: keyof typeof MARKS | undefined;
      if (selected && card === (plan?.anchor ?? snapshot.anchor)) mark = "anchor";
      else if (plan?.counted.includes(card)) mark = "counted";
      else if (!selection.length && snapshot.drawn.includes(card)) mark = "new";
      const notes = [
        mark && MARKS[mark],
        extending && "can extend the selection",
        !fits && !selection.length && "in no legal route",
      ];
      patch(node, {
        "aria-pressed": selected,
        "aria-description": notes.filter(Boolean).join(", ") || null,
        "data-mark": mark,
        "data-extends": extending,
        "data-idle": !fits && !selected,
      });
      fill(badge, mark ?? "", () => (mark ? [badgeFor(mark)] : []));
    }
  }
  return { el, update };
}
