/** Slides cards from where they were to where they are. The page is final from the first frame. */

import { h, patch } from "./dom";
import type { Snapshot } from "./snapshot";

const TIMING = { duration: 200, easing: "cubic-bezier(.2,.7,.3,1)" };
const CARDS = ".alpine-hand [data-card], .alpine-boxes [data-card]";

interface Place {
  el: HTMLElement;
  rect: DOMRect;
  inHand: boolean;
}

/** Returns the function to call just before the cards change. */
export function createMotion(board: HTMLElement, current: () => Snapshot): () => void {
  const reduced = matchMedia("(prefers-reduced-motion: reduce)");
  let scheduled = false;

  const measure = () => {
    const places = new Map<string | undefined, Place>();
    for (const el of board.querySelectorAll<HTMLElement>(CARDS)) {
      const inHand = el.closest(".alpine-hand") !== null;
      places.set(el.dataset.card, { el, rect: el.getBoundingClientRect(), inHand });
    }
    return places;
  };
  const pile = (name: string) =>
    board.querySelector(`.alpine-${name} .alpine-stack`)?.getBoundingClientRect();

  function animate(before: Map<string | undefined, Place>): void {
    // A flight still under way would be measured as the card's place.
    for (const el of board.querySelectorAll(CARDS)) {
      for (const flight of el.getAnimations()) flight.finish();
    }
    const after = measure();
    const origin = board.getBoundingClientRect();
    const deck = pile("deck");
    const source = current().rested || !current().deckSize ? pile("fatigue") : deck;
    for (const [card, { el, rect, inHand }] of after) {
      const from = before.get(card)?.rect ?? (inHand ? source : undefined);
      if (!from) el.animate({ opacity: [0, 1] }, TIMING);
      else if (Math.hypot(from.x - rect.x, from.y - rect.y) > 1) {
        // A card in flight must not catch a click that is meant for what lies under it.
        const pointerEvents = ["none", "none"];
        el.animate({ transform: [shift(rect, from), "none"], pointerEvents }, TIMING);
      }
    }
    for (const [card, { el, rect, inHand }] of before) {
      if (!after.has(card)) leave(el, rect, origin, inHand ? deck : undefined);
    }
  }

  function leave(el: HTMLElement, rect: DOMRect, origin: DOMRect, to?: DOMRect): void {
    const ghost = h("span", "ghost", { "aria-hidden": true }, el);
    const box = `left:${rect.x - origin.x}px;top:${rect.y - origin.y}px;--card:${rect.width}px`;
    patch(ghost, { style: box });
    board.append(ghost);
    const transform = ["none", to ? shift(rect, to) : "scale(.9)"];
    const flight = ghost.animate({ transform, opacity: [1, 0] }, TIMING);
    flight.onfinish = flight.oncancel = () => ghost.remove();
  }

  return () => {
    if (scheduled || reduced.matches || document.hidden) return;
    scheduled = true;
    const before = measure();
    requestAnimationFrame(() => {
      scheduled = false;
      animate(before);
    });
  };
}

function shift(from: DOMRect, to: DOMRect): string {
  return `translate(${to.x - from.x}px,${to.y - from.y}px) scale(${to.width / from.width})`;
}
