/** Dragging a card, and the selection with it, to a play box. A finger must hold the card first. */

import { h, patch } from "./dom";
import { face } from "./faces";
import type { Table } from "./table";
import type { Card, Kind } from "./types";

const THRESHOLD_PX = 10;
const HOLD_MS = 450; // A finger that moves sooner is scrolling.

interface Drag {
  card: Card;
  pointer: number;
  x: number;
  y: number;
  mayLift: boolean;
  ghost?: HTMLElement;
}

export function enableDrag(board: HTMLElement, table: Table): void {
  let drag: Drag | undefined;

  const boxAt = ({ clientX: x, clientY: y }: PointerEvent): Kind | null => {
    for (const box of board.querySelectorAll<HTMLElement>(".alpine-play")) {
      const { left, right, top, bottom } = box.getBoundingClientRect();
      if (x >= left && x <= right && y >= top && y <= bottom) return box.dataset.kind as Kind;
    }
    return null;
  };

  function lift(card: Card, pointer: number): HTMLElement {
    if (!table.link.selection.includes(card)) table.toggleCard(card);
    const ghost = h("span", "dragged", { "aria-hidden": true }, ...table.link.selection.map(face));
    board.append(ghost);
    // Capturing also moves the click that follows off the card, so that it stays selected.
    board.setPointerCapture(pointer);
    patch(board, { "data-dragging": true });
    return ghost;
  }

  function end(event: PointerEvent): void {
    if (drag?.pointer !== event.pointerId) return;
    const { ghost } = drag;
    drag = undefined;
    if (!ghost) return;
    ghost.remove();
    patch(board, { "data-dragging": false });
    table.set({ aim: null });
    const box = event.type === "pointerup" && boxAt(event);
    if (box) table.play(box);
  }

  board.addEventListener("pointerdown", (event) => {
    const card = (event.target as Element).closest<HTMLElement>(".alpine-card")?.dataset.id;
    if (card && event.button === 0 && !drag?.ghost) {
      const { pointerId: pointer, clientX: x, clientY: y } = event;
      const started: Drag = { card, pointer, x, y, mayLift: event.pointerType === "mouse" };
      drag = started;
      setTimeout(() => {
        started.mayLift = true;
      }, HOLD_MS);
    }
  });
  board.addEventListener("pointermove", (event) => {
    if (drag?.pointer !== event.pointerId) return;
    if (!event.buttons && !drag.ghost) return end(event); // It was let go outside the table.
    if (!drag.ghost && Math.hypot(event.clientX - drag.x, event.clientY - drag.y) < THRESHOLD_PX) {
      return;
    }
    if (!drag.mayLift) return end(event);
    drag.ghost ??= lift(drag.card, drag.pointer);
    const { x, y } = board.getBoundingClientRect();
    patch(drag.ghost, { style: `left:${event.clientX - x}px;top:${event.clientY - y}px` });
    const aim = boxAt(event);
    if (aim !== table.local.aim) table.set({ aim });
  });
  // Once a card has been held, the page must neither scroll nor open its own menu.
  const keepCard = (event: Event) => drag?.mayLift && event.cancelable && event.preventDefault();
  board.addEventListener("touchmove", keepCard, { passive: false });
  board.addEventListener("contextmenu", keepCard);
  board.addEventListener("pointerup", end);
  board.addEventListener("pointercancel", end);
}
