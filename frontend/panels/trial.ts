/** "Try it": the live dealer for a move in the odds panel. */

import { h, patch } from "../dom";
import { createDealer } from "../live/dealer";
import type { Part, Table } from "../table";

export function createTrial(table: Table): Part {
  const { link } = table;
  const dealer = createDealer((intent) => link.send(intent));
  const waiting = h("p", "idle");
  const el = h("div", "", {}, dealer.el, waiting);
  link.enquire({ action: "try", move: table.local.tried?.move ?? "" });
  el.addEventListener("keydown", (event) => event.repeat || dealer.commandFor(event)?.());

  function update(): void {
    const live = link.reply && "live" in link.reply ? link.reply.live : undefined;
    const ended = live === null ? "The game has changed. Close this, and try again." : "";
    waiting.textContent = link.silent ? "Python is not answering." : ended;
    patch(waiting, { hidden: !waiting.textContent });
    if (live) dealer.update(live);
  }
  return { el, update };
}
