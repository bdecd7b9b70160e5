/** The dark ground under the cards, with its ridge. */

import { h, patch, svg } from "./dom";

const RIDGE = `<path class="alpine-far-ridge" d="M0 22 40 6l36 12 50-16 44 18 60-13 50 14 56-19 48 16 40-9 46 12 54-18 40 15 36-10v34H0Z"/>
  <path d="M0 30 58 18l44 10 66-14 52 16 70-11 48 9 72-15 60 17 62-12 68 10v15H0Z"/>`;

export function createGround(): HTMLElement {
  const ridge = svg("ridge", "0 0 600 42", RIDGE);
  patch(ridge, { preserveAspectRatio: "none" });
  return h("div", "ground", {}, ridge);
}
