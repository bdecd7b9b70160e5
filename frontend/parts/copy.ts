/** The buttons that copy the game. */

import { button, setText } from "../dom";
import type { Table } from "../table";
import type { GameTexts } from "../types";

const LABELS: Record<keyof GameTexts, string> = { python: "copy as Python", record: "copy record" };

export function copyButtons(table: Table): HTMLElement[] {
  return (Object.keys(LABELS) as (keyof GameTexts)[]).map((format) => {
    const el = button("chip", { "aria-live": "polite" }, async () => {
      const text = (await table.link.exports())[format];
      try {
        await navigator.clipboard.writeText(text);
        setText(el, "copied");
        setTimeout(() => setText(el, LABELS[format]), 1500);
      } catch {
        // Pages served over plain HTTP, and some frames, have no clipboard.
        table.set({ panel: "text", text });
      }
    });
    setText(el, LABELS[format]);
    return el;
  });
}
