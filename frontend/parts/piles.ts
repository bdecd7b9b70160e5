/** The top row: the fatigue pile, which is the Rest button, the deck, cards on show and the deal. */

import { button, fill, h, once, patch, setText, titled } from "../dom";
import {
  back,
  cardAt,
  face,
  namesAt,
  rankOf,
  type Suit,
  SYMBOLS,
  suitOf,
  suitShape,
} from "../faces";
import { icon } from "../icons";
import type { Part, Table } from "../table";
import type { CardsOnShow } from "../types";

function pile(name: string) {
  const stack = h("span", "stack", {}, back());
  const count = h("b", "count");
  const note = h("span", "pile-note");
  const label = h("span", "pile-label", {}, h("span", "pile-name", {}, `${name} `), count, note);
  const show = (size: number) => {
    setText(count, `${size}`);
    patch(stack, { "data-depth": Math.min(size, 3) });
  };
  return { children: [stack, label], note, show };
}

const MOST_FACES = 6;

/** A few cards as faces, and more as a line for each suit. */
function cardsOnShow({ label, places }: CardsOnShow): HTMLElement[] {
  const cards = places.map(cardAt);
  const name = h("span", "pile-name", {}, label);
  if (cards.length <= MOST_FACES) return [name, h("span", "faces", {}, ...cards.map(face))];
  const line = (suit: Suit) => {
    const ranks = cards.filter((card) => suitOf(card) === suit).map(rankOf);
    return h("span", "named", { "data-suit": suit }, suitShape(suit), ` ${ranks.join(" ") || "–"}`);
  };
  return [name, h("span", "suit-lines", {}, ...Object.values(SYMBOLS).map(line))];
}

export function createPiles(table: Table): Part {
  const fatigue = pile("fatigue");
  const deck = pile("deck");
  const restNow = once(() => table.link.send({ action: "rest" }));
  const rest = button("fatigue", {}, restNow, ...fatigue.children);
  const deal = button("deal", { title: "Choose a deal or house rules" }, () =>
    table.togglePanel("deal"),
  );
  const onShow = h("div", "on-show", { role: "img" });
  const asidePile = h("div", "aside");
  const deckPile = h("div", "deck", {}, ...deck.children);
  const el = h("div", "piles", {}, rest, deckPile, asidePile, onShow, deal);

  function update(): void {
    const { snapshot } = table;
    const { rest: plan, rulesName } = snapshot;
    fatigue.show(snapshot.fatigueSize);
    deck.show(snapshot.deckSize);
    setText(fatigue.note, plan ? (plan.loses ? "rest loses" : "rest") : "");
    const effect = plan ? `: ${plan.effect}${plan.loses ? ", so this loses the game" : ""}` : "";
    patch(rest, {
      "aria-label": `Rest, fatigue ${snapshot.fatigueSize}${effect}`,
      title: `Rest${effect}`,
      "data-forced": plan?.forced,
      "data-loses": plan?.loses,
    });
    const shown = snapshot.onShow;
    const { faceDown } = snapshot;
    patch(el, { "data-crowded": !!(shown || faceDown) });
    patch(asidePile, { hidden: !faceDown });
    fill(asidePile, faceDown?.count ?? 0, () => {
      const aside = pile("face down");
      aside.show(faceDown?.count ?? 0);
      return faceDown ? aside.children : [];
    });
    patch(onShow, {
      hidden: !shown,
      "aria-label": shown && `${titled(shown.label)}: ${namesAt(shown.places)}`,
    });
    fill(onShow, shown, () => (shown ? cardsOnShow(shown) : []));
    patch(deal, { "aria-expanded": table.local.panel === "deal" });
    fill(deal, [snapshot.deal, rulesName], () => [
      h("span", "", {}, snapshot.deal, rulesName && ", ", h("span", "rules-name", {}, rulesName)),
      icon("edit"),
    ]);
  }
  return { el, update };
}

/** Where cards lie face down, how many are left to draw, and what that means. */
export function createGoal(table: Table): Part {
  const el = h("div", "goal");

  function update(): void {
    const { faceDown } = table.snapshot;
    patch(el, { hidden: !faceDown });
    fill(el, faceDown, () =>
      faceDown ? [h("b", "", {}, faceDown.headline), " ", faceDown.detail] : [],
    );
  }
  return { el, update };
}
