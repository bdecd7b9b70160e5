/** Slides cards from where they were to where they are. The page is final from the first frame. */

import { h, patch, ruler } from "./dom";
import type { Table } from "./table";

const TIMING = { duration: 200, easing: "cubic-bezier(.2,.7,.3,1)" };
const CARDS = ".alpine-hand [data-card], .alpine-boxes [data-card]";

/** Measured from the board's corner, so that scrolling does not spoil it. */
interface Spot {
  x: number;
  y: number;
  width: number;
}

type Places = Map<string | undefined, { el: HTMLElement; spot: Spot; inHand: boolean }>;

/** Returns the function to call when the cards have changed. */
export function createMotion(board: HTMLElement, table: Table): () => void {
  const reduced = matchMedia("(prefers-reduced-motion: reduce)");
  const flights: Animation[] = [];
  // Remembered, because measuring when Python's answer arrives would hold up the redraw.
  let places: Places = new Map();
  let scheduled = false;

  function spotOf(el: Element): Spot {
    const origin = board.getBoundingClientRect();
    const { x, y, width } = el.getBoundingClientRect();
    return { x: x - origin.x, y: y - origin.y, width };
  }

  function measure(): void {
    // A flight still under way would be measured as the card's place.
    for (const flight of flights.splice(0)) flight.finish();
    places = new Map();
    for (const el of board.querySelectorAll<HTMLElement>(CARDS)) {
      places.set(el.dataset.card, { el, spot: spotOf(el), inHand: !!el.closest(".alpine-hand") });
    }
  }

  function animate(before: Places): void {
    const pile = (name: string) =>
      spotOf(board.querySelector(`.alpine-${name} .alpine-stack`) ?? board);
    const deck = pile("deck");
    const source = table.snapshot.fromFatigue ? pile("fatigue") : deck;
    for (const [card, { el, spot, inHand }] of places) {
      const from = before.get(card)?.spot ?? (inHand ? source : undefined);
      if (!from) el.animate({ opacity: [0, 1] }, TIMING);
      else if (Math.hypot(from.x - spot.x, from.y - spot.y) > 12) {
        flights.push(el.animate({ transform: [shift(spot, from), "none"] }, TIMING));
      }
    }
    for (const [card, { el, spot, inHand }] of before) {
      if (!places.has(card)) leave(el, spot, inHand ? deck : undefined);
    }
  }

  function leave(el: HTMLElement, spot: Spot, to?: Spot): void {
    const ghost = h("span", "ghost", { "aria-hidden": true }, el);
    patch(ghost, { style: `left:${spot.x}px;top:${spot.y}px;--card:${spot.width}px` });
    board.append(ghost);
    const transform = ["none", to ? shift(spot, to) : "scale(.9)"];
    const flight = ghost.animate({ transform, opacity: [1, 0] }, TIMING);
    flight.onfinish = flight.oncancel = () => ghost.remove();
  }

  board.append(ruler(() => requestAnimationFrame(() => scheduled || measure()), table.closed));

  return () => {
    if (scheduled) return;
    scheduled = true;
    requestAnimationFrame(() => {
      const before = places;
      scheduled = false;
      measure();
      if (before.size && board.offsetWidth && !reduced.matches) animate(before);
    });
  };
}

function shift(from: Spot, to: Spot): string {
  return `translate(${to.x - from.x}px,${to.y - from.y}px) scale(${to.width / from.width})`;
}
