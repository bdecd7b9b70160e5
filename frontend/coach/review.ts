/** The review under the table: two figures through the game, and one move in detail. */

import { button, fill, h, patch, setText } from "../dom";
import { withSuits } from "../faces";
import { icon } from "../icons";
import type { Part, Table } from "../table";
import type { ReviewEntry, ReviewPanel } from "../types";
import { badge } from "./chance";
import { curve, heightOn, type Scale, ticks } from "./curve";

const MOST_NUMBERS = 10;

function scalesOf({ chances, spares }: ReviewPanel): [Scale, Scale] {
  const floor = Math.min(Math.floor(Math.min(...chances) * 5) / 5, 0.8);
  return [
    { low: floor, high: 1, label: (value) => `${Math.round(100 * value)}%` },
    { low: 0, high: 2 * Math.ceil(Math.max(...spares, 1) / 2), label: String },
  ];
}

function graphs(review: ReviewPanel): HTMLElement[] {
  const [chance, spare] = scalesOf(review);
  const marks = review.moves.flatMap(({ mistake }, turn) => {
    const up = 100 * heightOn(chance, review.chances[2 * turn + 1] ?? 0);
    const style = `left:${(100 * (turn + 0.5)) / review.length}%;bottom:${up}%`;
    return mistake ? [h("span", "slip", { style }, icon("close"))] : [];
  });
  return [
    h("span", "caption", {}, "Chance of winning ", ...badge(review.basis)),
    ticks(chance),
    h("div", "plot", {}, curve(review.chances, review.length, chance), ...marks),
    h("span", "caption", {}, "Expected cards to spare"),
    ticks(spare),
    h("div", "plot", {}, curve(review.spares, review.length, spare)),
    h("span", "caption", { "data-axis": true }, "move"),
    moveNumbers(review),
  ];
}

/** Round numbers, and the move that mattered most in place of those beside it. */
function moveNumbers({ length, keyMove, story }: ReviewPanel): HTMLElement {
  const step = [1, 2, 5, 10, 20].find((each) => length / each <= MOST_NUMBERS) ?? 50;
  const key = story ? keyMove + 1 : -length;
  const numbers = Array.from({ length }, (_, turn) => turn + 1).filter(
    (move) => move === key || (move % step === 0 && Math.abs(move - key) > length / 15),
  );
  const number = (move: number) => {
    const style = `left:${(100 * (move - 0.5)) / length}%`;
    return h("span", "", { style, "data-key": move === key }, `${move}`);
  };
  return h("div", "move-numbers", { "aria-hidden": true }, ...numbers.map(number));
}

function details(move: ReviewEntry): HTMLElement[] {
  return [
    h("b", "", {}, ...withSuits(move.title)),
    h("span", "small", {}, "Hand: ", ...withSuits(move.hand)),
    h("span", "", {}, `${move.change} `, ...badge(move.basis)),
    h("span", "decision", {}, move.choice),
    h("span", "draw", {}, move.luck),
    h("span", move.mistake ? "mistake" : "", {}, ...withSuits(move.advice)),
  ];
}

export function createReview(table: Table): Part {
  const [summary, story] = [h("b"), h("span", "story")];
  const words = h("span", "words", {}, summary, " ", story);
  const curves = h("div", "curves");
  const columns = h("div", "moments", { role: "group", "aria-label": "Moves reviewed" });
  const detail = h("div", "reviewed", { "aria-live": "polite" });
  const step = (name: string, by: number, arrow: string) =>
    button("chip", { "aria-label": `${name} move` }, () => choose(chosen() + by), arrow);
  const retry = () => table.link.send({ action: "retry", turn: chosen() });
  const again = button("primary", {}, () => {
    retry();
    el.closest(".alpine")?.querySelector(".alpine-piles")?.scrollIntoView({ block: "nearest" });
  });
  const dismiss = () => table.link.send({ action: "close_review" });
  const close = button("close", { "aria-label": "close the review" }, dismiss, icon("close"));
  const buttons = h("div", "review-buttons", {}, step("previous", -1, "←"), step("next", 1, "→"));
  const why = button("chip", {}, () => table.explain(chosen()), "why?");
  buttons.append(again);
  const el = h(
    "div",
    "review",
    { hidden: true, role: "group", "aria-label": "Review" },
    h("div", "review-head", {}, close, words),
    h("div", "graph", {}, curves, columns),
    h("div", "review-side", {}, detail, why, buttons),
  );

  let review: ReviewPanel | null = null;
  let picked: number | null = null; // Until the player picks a move, the key move so far is shown.
  const chosen = () => picked ?? review?.keyMove ?? 0;

  function choose(turn: number): void {
    if (!review?.moves[turn]) return;
    picked = turn;
    // The story drops the cards that go back into the deck, and the graph must not move up.
    patch(words, { style: `min-height:${words.offsetHeight}px` });
    if (table.offers("undo")) retry();
    update();
  }

  columns.addEventListener("keydown", (event) => {
    const [now, last] = [chosen(), columns.children.length - 1];
    const to = { ArrowLeft: now - 1, ArrowRight: now + 1, Home: 0, End: last }[event.key];
    if (to === undefined) return;
    event.preventDefault();
    choose(to);
    (columns.children[chosen()] as HTMLElement).focus();
  });

  function update(): void {
    const before = review;
    review = table.snapshot.coach?.review ?? null;
    const isNew = review?.number !== before?.number;
    patch(el, { hidden: !review });
    if (isNew) {
      picked = null;
      patch(words, { style: null });
      columns.replaceChildren();
    }
    if (!review) return;
    const shown = review;
    setText(summary, shown.summary);
    fill(story, shown.story, () => withSuits(shown.story));
    setText(again, `try again from move ${chosen() + 1}`);
    fill(curves, [shown.number, shown.moves.length], () => graphs(shown));
    patch(columns, { style: `--moves:${shown.length}` });
    // Columns are only added, so that one keeps the focus while the review comes in.
    shown.moves.forEach(({ title, mistake }, turn) => {
      const name = { "aria-label": title + (mistake ? ", a mistake" : ""), title };
      const column =
        columns.children[turn] ?? columns.appendChild(button("moment", {}, () => choose(turn)));
      const isChosen = turn === chosen();
      patch(column, name);
      patch(column, { "aria-current": isChosen ? "step" : null, tabindex: isChosen ? 0 : -1 });
    });
    const move = shown.moves[chosen()];
    fill(detail, move, () => (move ? details(move) : []));
    patch(why, { hidden: !move?.hasWhy });
    patch(again, { hidden: !table.offers("undo") });
    // Only in the view that asked, which has the focus.
    if (isNew && el.closest(".alpine:focus-within")) el.scrollIntoView({ block: "nearest" });
  }
  return { el, update };
}
