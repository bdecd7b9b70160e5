/** The table's shortcuts. */

import { handleKeys } from "./notebook-keys";
import type { Table } from "./table";
import type { Aid } from "./types";

type Command = (table: Table) => void;

export const SHORTCUTS: Record<string, [does: string, command: Command, needs?: Aid]> = {
  // While the pointer is over a box, the table announces what that box would play.
  p: ["play the selection", (table) => table.play(table.local.aim ?? "")],
  a: ["play it in the Ascend box", (table) => table.play("ascend")],
  t: ["play it in the Traverse box", (table) => table.play("traverse")],
  d: ["play it in the Descend box", (table) => table.play("descend")],
  r: ["rest", (table) => table.link.send({ action: "rest" })],
  u: ["undo (or Ctrl+Z)", (table) => table.undo(), "undo"],
  y: ["redo", (table) => table.redo(), "undo"],
  s: ["sort by value or by suit", (table) => table.toggleSort()],
  o: ["show or hide the odds", (table) => table.toggleOdds("show_odds"), "odds"],
  f: ["forecast: predict mode", (table) => table.toggleOdds("predict_mode"), "odds"],
  i: ["hint", (table) => table.hint(), "hints"],
  c: ["show or hide the chance of winning", (table) => table.toggleChance(), "hints"],
  m: ["open the menu", (table) => table.togglePanel("menu")],
  h: ["show the rules", (table) => table.togglePanel("rules")],
  "?": ["show these keys", (table) => table.togglePanel("keys")],
};
const WORK_IN_A_PANEL = ["m", "h", "?"];

export function enableKeyboard(root: HTMLElement, table: Table): void {
  handleKeys(root, (event) => {
    const command = commandFor(event, root, table.local.panel !== null);
    return command && (() => command(table));
  });
}

function commandFor(
  event: KeyboardEvent,
  root: HTMLElement,
  inPanel: boolean,
): Command | undefined {
  if (event.key === "Escape") return dismiss;
  const typing = (event.target as Element).matches("input, select, textarea");
  const key = event.key.toLowerCase();
  if (typing || event.altKey) return undefined;
  if (inPanel && !WORK_IN_A_PANEL.includes(key)) return undefined;
  if (event.ctrlKey || event.metaKey) {
    return key === "z" ? SHORTCUTS[event.shiftKey ? "y" : "u"]?.[1] : undefined;
  }
  if (event.target === root && event.key.startsWith("Arrow")) {
    return () => root.querySelector<HTMLElement>(".alpine-card[tabindex='0']")?.focus();
  }
  return SHORTCUTS[key]?.[1];
}

function dismiss(table: Table): void {
  if (table.local.panel) table.set({ panel: null });
  else if (table.link.selection.length) table.link.send({ action: "clear" });
}
