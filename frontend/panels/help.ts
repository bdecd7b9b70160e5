/** The rules in brief, and the list of keys. */

import { fill, h, titled } from "../dom";
import { SYMBOLS, tile, withSuits } from "../faces";
import { SHORTCUTS } from "../keyboard";
import { KINDS } from "../parts/boxes";
import { SUIT_RULES } from "../parts/legend";
import type { Part, Table } from "../table";
import type { Rules } from "../types";

const text = (words: string) => h("p", "", {}, words);
const section = (title: string, ...content: Node[]) =>
  h("div", "section", {}, h("b", "", {}, title), ...content);
const pairs = (rows: [Node[], (Node | string)[]][]) =>
  h("dl", "pairs", {}, ...rows.flatMap(([a, b]) => [h("dt", "", {}, ...a), h("dd", "", {}, ...b)]));

function rulesText(rules: Rules): Node[] {
  const counts =
    rules.milestones === "any"
      ? ""
      : ` One counts only if it is ${rules.milestones} than the last.`;
  const emptyPile = rules.free_rest ? "costs nothing" : "loses";
  const aside = rules.face_down
    ? "The cards set aside are never drawn. They stay face down, so any unseen card may come next. An out is one that would let you play out your hand."
    : "The cards set aside take no part in the game.";
  return [
    section(
      "1. Empty your hand",
      text(`That is a milestone.${counts} Reach ${rules.goal} to win.`),
      text(
        `A milestone draws nothing, whatever its anchor. You get a fresh hand of ${rules.hand_size} instead.`,
      ),
      text("Draw as little as you can: if you owe a card and none is left, you lose."),
      ...(rules.set_aside ? [text(aside)] : []),
      text("To begin, select one or two cards and click a box. Cards that cannot join turn grey."),
    ),
    section(
      "2. Play routes",
      pairs(
        Object.entries(KINDS).map(([kind, { shape, anchor, example }]) => [
          [h("span", "tiles", { "aria-hidden": true }, ...example.map(tile))],
          [h("b", "", {}, titled(kind)), `: ${shape}. Anchor: ${anchor}.`],
        ]),
      ),
    ),
    section(
      "3. Draw",
      text("The anchor's suit says what to count, once the route has left your hand:"),
      pairs(
        Object.entries(SYMBOLS).map(([symbol, suit]) => [
          [h("span", "", {}, ...withSuits(symbol))],
          [SUIT_RULES[suit]],
        ]),
      ),
      text("Draw that many, but never more than you played."),
      text("Cards come from the deck. Once it is empty, they come from the fatigue pile."),
    ),
    section(
      "4. Go higher, or rest",
      text(
        "More cards beat fewer; then Ascend beats Traverse beats Descend; then the higher anchor wins. Aces are low.",
      ),
      text(
        `To rest, take the fatigue pile, which grows each time; then any route may follow. Resting on an empty pile ${emptyPile}.`,
      ),
    ),
  ];
}

export function createRules(table: Table): Part {
  const el = h("div", "rules");
  const update = () => fill(el, table.snapshot.rules, () => rulesText(table.snapshot.rules));
  return { el, update };
}

export function createKeys(table: Table): Part {
  const keys: [string, string][] = [
    ["Tab", "go to the hand, the boxes, the buttons"],
    ["Arrows", "move in the hand or the move list"],
    ["Space", "select a card, or press a button"],
    ["Esc", "clear the selection, or close this"],
    ["Ctrl+S", "save the notebook"],
    ["Shift+Enter", "leave the table"],
  ];
  const letters = Object.entries(SHORTCUTS)
    .filter(([, [, , needs]]) => !needs || table.offers(needs))
    .map(([key, [does]]) => [key.toUpperCase(), does]);
  const list = (rows: string[][]) =>
    pairs(rows.map(([key = "", does = ""]) => [[h("kbd", "", {}, key)], [does]]));
  const columns = [keys, letters.slice(0, 7), letters.slice(7)].map(list);
  return { el: h("div", "rules", {}, ...columns), update() {} };
}
