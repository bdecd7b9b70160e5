/** The 52 cards in four rows: unseen, in hand or played, with the ones that would help marked. */

import { h, patch, setText } from "../dom";
import { nameOf, suitOf, suitShape } from "../faces";
import type { Whereabouts } from "../types";

const RANKS = "A 2 3 4 5 6 7 8 9 10 J Q K".split(" ");
const SUITS = ["C", "D", "H", "S"];
const KEY: Record<Whereabouts, string> = { unseen: "unseen", hand: "in hand", played: "played" };

const cardAt = (place: number) => `${RANKS[place >> 2]}${SUITS[place & 3]}`;

export function namesAt(places: number[]): string {
  return places.map((place) => nameOf(cardAt(place))).join(", ");
}

export function createGrid() {
  const cells = Array.from({ length: 52 }, (_, place) => {
    const suit = suitOf(cardAt(place));
    const attributes = { "data-suit": suit, "data-id": cardAt(place) };
    return h("span", "spot", attributes, RANKS[place >> 2] ?? "", suitShape(suit));
  });
  const picture = h("div", "spots", { role: "img" }, ...cells);
  const keys = Object.entries(KEY).map(([state, label]) => ({ state, label, text: h("span") }));
  const swatch = (state: string) => h("span", "spot", { "data-state": state });
  const key = keys.map(({ state, text }) => h("span", "key", {}, swatch(state), text));
  const title = h("div", "odds-head", {}, h("b", "", {}, "The 52 cards"));
  const pool = h("div", "small", {}, "Unseen cards: the deck and the fatigue pile.");
  const el = h("div", "odds-card", {}, title, picture, h("div", "keys", {}, ...key), pool);

  function update(grid: Whereabouts[], routeOuts: number[], restOuts: number[]): void {
    cells.forEach((cell, place) => {
      patch(cell, {
        "data-state": grid[place],
        "data-helps-route": routeOuts.includes(place),
        "data-helps-rest": restOuts.includes(place),
      });
    });
    const placesOf = (state: string) =>
      grid.flatMap((each, place) => (each === state ? place : []));
    for (const { state, label, text } of keys) setText(text, `${placesOf(state).length} ${label}`);
    patch(picture, { "aria-label": `Unseen: ${namesAt(placesOf("unseen")) || "none"}` });
  }
  return { el, update };
}
