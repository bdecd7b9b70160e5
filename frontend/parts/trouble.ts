/** Word of a silent kernel, of a game that cannot be saved, and of what observers printed. */

import { button, fill, h, patch, setText } from "../dom";
import { icon } from "../icons";
import type { Part, Table } from "../table";
import { COPY_LABELS, copyGame } from "./copy";

function silenceText(moves: number): string {
  const waiting = moves > 1 ? `your ${moves} moves wait` : "your click waits";
  return `If a cell is running, ${waiting} for it. If the kernel has stopped, run this cell again.`;
}

/** It lies over the remarks, which are out of date by then. */
export function createSilence(table: Table): Part {
  const alert = h("span", "words", { role: "alert" });
  const copying = h("span", "copying");
  const el = h("div", "silence", {}, icon("warning"), alert, copying);
  const copyButton = (format: keyof typeof COPY_LABELS) => {
    const chip = button("chip", { "aria-live": "polite" }, () => copyGame(table, format, chip));
    setText(chip, COPY_LABELS[format]);
    return chip;
  };

  function update(): void {
    const { silent, movesWaiting } = table.link;
    patch(el, { hidden: !silent });
    fill(alert, silent && movesWaiting, () =>
      silent
        ? [
            h("b", "headline", {}, "Python is not answering"),
            " ",
            h("span", "detail", {}, table.link.model.silenceAdvice ?? silenceText(movesWaiting)),
          ]
        : [],
    );
    fill(copying, silent, () => (silent ? [copyButton("python"), copyButton("record")] : []));
  }
  return { el, update };
}

export function createNotice(table: Table): Part {
  const el = h("div", "notice", { "aria-live": "polite" });
  return { el, update: () => setText(el, table.snapshot.notice) };
}

export function createPrinted(table: Table): Part {
  const attributes = { tabindex: 0, role: "log", "aria-label": "Output of your observers" };
  const el = h("pre", "printed", attributes);

  function update(): void {
    patch(el, { hidden: !table.snapshot.printed });
    setText(el, table.snapshot.printed);
  }
  return { el, update };
}
