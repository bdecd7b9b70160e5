/** Cards and suits as pictures, from the artwork that Python's still pictures use too. */

import art from "../alpine_widget/static/art.json";
import { cloned, h, svg } from "./dom";
import type { Card } from "./types";

export type Suit = keyof typeof art.suits;
type Rank = keyof typeof art.faces;

export const SYMBOLS: Record<string, Suit> = { "♣": "C", "♦": "D", "♥": "H", "♠": "S" };
const SUIT_NAMES = { C: "clubs", D: "diamonds", H: "hearts", S: "spades" };
const RANK_NAMES: Record<string, string> = { A: "ace", J: "jack", Q: "queen", K: "king" };
const RANKS = "A 2 3 4 5 6 7 8 9 10 J Q K".split(" ");
const CARD_BOX = "0 0 100 140";

export const suitOf = (card: Card) => card.slice(-1) as Suit;
export const rankOf = (card: Card) => card.slice(0, -1) as Rank;

export function nameOf(card: Card): string {
  return `${RANK_NAMES[rankOf(card)] ?? rankOf(card)} of ${SUIT_NAMES[suitOf(card)]}`;
}

/** The card at a place in the 52, by value and then suit. */
export const cardAt = (place: number) => `${RANKS[place >> 2]}${"CDHS"[place & 3]}`;

export function namesAt(places: number[]): string {
  return places.map((place) => nameOf(cardAt(place))).join(", ");
}

/** All the pips as one path, which paints much faster than a transformed path for each. */
function pipsPath(suit: Suit, pips: number[][]): string {
  // A suit's outline has only relative lines and curves, so scaling every number scales it.
  const scaled = (scale: number) =>
    art.suits[suit].replace(/-?[\d.]+/g, (number) => (Number(number) * scale).toFixed(2));
  return pips.map(([x, y, scale = 1]) => `M${x} ${y}${scaled(scale)}`).join("");
}

export function face(card: Card): HTMLElement {
  return cloned(card, () => drawFace(card));
}

function drawFace(card: Card): HTMLElement {
  const suit = suitOf(card);
  const { rank, figure, pips, whitePips } = art.faces[rankOf(card)];
  const index = `<path d="${rank}" ${art.rankPen}/><path d="${pipsPath(suit, pips)}"/>`;
  const white = whitePips.length ? `<path d="${pipsPath(suit, whitePips)}" fill="#fff"/>` : "";
  const picture = svg("art", CARD_BOX, figure + index + white);
  return h("span", "face", { "data-card": card, "data-suit": suit }, picture);
}

export function back(): SVGSVGElement {
  return svg("back", CARD_BOX, art.back);
}

export function suitShape(suit: Suit): SVGSVGElement {
  return svg("suit", "-10 -10 20 20", `<path d="${art.suits[suit]}"/>`);
}

/** A card cut down to its corner, for where faces do not fit. */
export function tile(card: Card): HTMLElement {
  const suit = suitOf(card);
  return h("span", "tile", { "data-card": card, "data-suit": suit }, rankOf(card), suitShape(suit));
}

/** Text in which "5♥" is drawn with our own heart. The symbol stays for copying and reading out. */
export function withSuits(text: string): (Node | string)[] {
  return text.split(/((?:10|[2-9AJQK])?[♣♦♥♠])/).map((piece) => {
    const symbol = piece.slice(-1);
    const suit = SYMBOLS[symbol];
    if (!suit) return piece;
    const glyph = () => h("span", "glyph", {}, symbol);
    return cloned(piece, () =>
      h("span", "named", { "data-suit": suit }, piece.slice(0, -1), suitShape(suit), glyph()),
    );
  });
}

/** Builds every face and name ahead of time, so that a move never waits for one. */
export function prepareFaces(): void {
  for (const rank of Object.keys(art.faces)) {
    for (const [symbol, suit] of Object.entries(SYMBOLS)) {
      face(rank + suit);
      withSuits(rank + symbol);
    }
  }
}
