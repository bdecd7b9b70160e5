/** Copying the game. */

import { setText } from "../dom";
import type { Table } from "../table";
import type { GameTexts } from "../types";

export const COPY_LABELS: Record<keyof GameTexts, string> = {
  python: "copy as Python",
  record: "copy record",
};

/** `label` says for a moment that it has been done. */
export async function copyGame(table: Table, format: keyof GameTexts, label: Element) {
  const text = (await table.link.exports())?.[format];
  if (!text) return table.set({ panel: "text", text: table.snapshot.withoutExports });
  try {
    await navigator.clipboard.writeText(text);
    setText(label, "copied");
    setTimeout(() => setText(label, COPY_LABELS[format]), 1500);
  } catch {
    // Pages served over plain HTTP, and some frames, have no clipboard.
    table.set({ panel: "text", text });
  }
}
