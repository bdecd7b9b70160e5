/** The move list: every move, clicked or scripted, as a button that steps to it. */

import { button, fill, h, holdsFocus, patch } from "../dom";
import { withSuits } from "../faces";
import { icon } from "../icons";
import type { Part, Table } from "../table";

const START = { text: "start", gain: "", outcome: "", milestone: null };

export function createMoves(table: Table): Part {
  const steps: HTMLButtonElement[] = [];
  const list = h("div", "steps", { role: "group", "aria-label": "Moves" });
  const el = h("div", "moves", {}, list);
  let shown = "";

  list.addEventListener("keydown", (event) => {
    const at = steps.indexOf(event.target as HTMLButtonElement);
    const to = { ArrowUp: at - 1, ArrowDown: at + 1, Home: 0, End: steps.length - 1 }[event.key];
    if (to === undefined) return;
    event.preventDefault();
    steps[to]?.focus();
    steps[to]?.click();
  });

  function update(): void {
    const { moves, turn, revision } = table.snapshot;
    patch(el, { "data-unfolded": table.local.movesUnfolded });
    const mayGoBack = table.offers("undo");
    const showing = `${revision} ${table.local.movesUnfolded} ${mayGoBack}`;
    if (shown === showing) return;
    shown = showing;

    const hadFocus = holdsFocus(list);
    for (const gone of steps.splice(moves.length + 1)) gone.remove();
    [START, ...moves].forEach((move, i) => {
      steps[i] ??= list.appendChild(
        button("step", {}, () => table.link.send({ action: "go_to", turn: i })),
      );
      fill(steps[i], move, () => [
        h("span", "number", {}, i ? `${i}` : ""),
        h("span", "words", {}, ...withSuits(move.text)),
        h("span", "gain", {}, move.milestone ? icon("flag") : move.gain),
      ]);
      patch(steps[i], {
        "aria-label": i ? `Move ${i}: ${move.text}, ${move.outcome}` : "Go to the start",
        "aria-current": i === turn ? "step" : null,
        "aria-disabled": i < turn && !mayGoBack ? true : null,
        "data-undone": i > turn,
        tabindex: i === turn ? 0 : -1,
      });
    });
    if (hadFocus && !holdsFocus(list)) steps[turn]?.focus({ preventScroll: true });
    // Not scrollIntoView, which would scroll the notebook too.
    requestAnimationFrame(() => {
      const current = steps[table.snapshot.turn];
      if (!current) return;
      const bottom = current.offsetTop + current.offsetHeight - list.clientHeight;
      list.scrollTop = Math.min(Math.max(list.scrollTop, bottom), current.offsetTop);
    });
  }
  return { el, update };
}
