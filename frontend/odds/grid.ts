/** The 52 cards in four rows: where each is, with the ones that would help marked. */

import { h, patch, setText } from "../dom";
import { cardAt, namesAt, rankOf, suitOf, suitShape } from "../faces";
import type { Whereabouts } from "../types";

const KEY: Record<Whereabouts, string> = {
  unseen: "unseen",
  hand: "in hand",
  played: "played",
  aside: "set aside",
  out: "out of play",
};

export function createGrid() {
  const cells = Array.from({ length: 52 }, (_, place) => {
    const suit = suitOf(cardAt(place));
    const attributes = { "data-suit": suit, "data-id": cardAt(place) };
    return h("span", "spot", attributes, rankOf(cardAt(place)), suitShape(suit));
  });
  const picture = h("div", "spots", { role: "img" }, ...cells);
  const keys = Object.entries(KEY).map(([state, label]) => ({ state, label, text: h("span") }));
  const swatch = (state: string) => h("span", "spot", { "data-state": state });
  const key = keys.map(({ state, text }) => h("span", "key", {}, swatch(state), text));
  const title = h("div", "odds-head", {}, h("b", "", {}, "The 52 cards"));
  const pool = h("div", "small");
  const el = h("div", "odds-card", {}, title, picture, h("div", "keys", {}, ...key), pool);

  function update(
    grid: Whereabouts[],
    routeOuts: number[],
    restOuts: number[],
    faceDown: boolean,
  ): void {
    const piles = faceDown ? ", the fatigue pile and those face down" : " and the fatigue pile";
    setText(pool, `Unseen cards: the deck${piles}.`);
    cells.forEach((cell, place) => {
      patch(cell, {
        "data-state": grid[place],
        "data-helps-route": routeOuts.includes(place),
        "data-helps-rest": restOuts.includes(place),
      });
    });
    const placesOf = (state: string) =>
      grid.flatMap((each, place) => (each === state ? place : []));
    for (const { state, label, text } of keys) {
      const count = placesOf(state).length;
      setText(text, `${count} ${label}`);
      patch(text.parentElement ?? text, { hidden: !count && ["aside", "out"].includes(state) });
    }
    patch(picture, { "aria-label": `Unseen: ${namesAt(placesOf("unseen")) || "none"}` });
  }
  return { el, update };
}
