/** The top row: the fatigue pile, which is the Rest button, the deck and the deal. */

import { button, fill, h, once, patch, setText } from "../dom";
import { back } from "../faces";
import { icon } from "../icons";
import type { Part, Table } from "../table";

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

export function createPiles(table: Table): Part {
  const fatigue = pile("fatigue");
  const deck = pile("deck");
  const restNow = once(() => table.link.send({ action: "rest" }));
  const rest = button("fatigue", {}, restNow, ...fatigue.children);
  const deal = button("deal", { title: "Choose a deal or house rules" }, () =>
    table.togglePanel("deal"),
  );
  const el = h("div", "piles", {}, rest, h("div", "deck", {}, ...deck.children), deal);

  function update(): void {
    const { snapshot } = table;
    const { rest: plan, houseRules } = snapshot;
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
    patch(deal, { "aria-expanded": table.local.panel === "deal" });
    fill(deal, [snapshot.deal, houseRules], () => [
      h("span", "", {}, snapshot.deal + (houseRules ? ", house rules" : "")),
      icon("edit"),
    ]);
  }
  return { el, update };
}
