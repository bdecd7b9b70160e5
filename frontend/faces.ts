/** Cards and suits as pictures, from the artwork that Python's still pictures use too. */

import art from "../alpine_widget/static/art.json";
import { h, svg } from "./dom";
import type { Card } from "./snapshot";

export type Suit = keyof typeof art.suits;
type Rank = keyof typeof art.faces;

const SYMBOLS: Record<string, Suit> = { "♣": "C", "♦": "D", "♥": "H", "♠": "S" };
const SUIT_NAMES = { C: "clubs", D: "diamonds", H: "hearts", S: "spades" };
const RANK_NAMES: Record<string, string> = { A: "ace", J: "jack", Q: "queen", K: "king" };
const CARD_BOX = "0 0 100 140";

export const suitOf = (card: Card) => card.slice(-1) as Suit;
const rankOf = (card: Card) => card.slice(0, -1) as Rank;

export function nameOf(card: Card): string {
  return `${RANK_NAMES[rankOf(card)] ?? rankOf(card)} of ${SUIT_NAMES[suitOf(card)]}`;
}

export function face(card: Card): HTMLElement {
  const suit = suitOf(card);
  const { figure, pips, whitePips } = art.faces[rankOf(card)];
  const place = ([x, y, scale]: number[]) =>
    `<path transform="translate(${x} ${y}) scale(${scale})" d="${art.suits[suit]}"/>`;
  const white = `<g fill="#fff">${whitePips.map(place).join("")}</g>`;
  const picture = svg("art", CARD_BOX, figure + pips.map(place).join("") + white);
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
    const unseen = h("span", "unseen", {}, symbol);
    return h("span", "named", { "data-suit": suit }, piece.slice(0, -1), suitShape(suit), unseen);
  });
}
