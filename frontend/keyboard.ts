/** The table's shortcuts, and keeping every key away from the notebook. */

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
const ADD_A_CELL = ".jp-Notebook-footer";
const WORK_IN_A_PANEL = ["m", "h", "?"];

export function enableKeyboard(root: HTMLElement, table: Table): void {
  root.addEventListener("keydown", (event) => {
    if ((event.ctrlKey || event.metaKey) && event.key.toLowerCase() === "s") {
      return passToNotebook(event, root);
    }
    event.stopPropagation();
    const command = commandFor(event, root, table.local.panel !== null);
    if (!command) return;
    event.preventDefault();
    if (!event.repeat) command(table);
  });
  for (const type of ["keyup", "keypress"]) {
    root.addEventListener(type, (event) => event.stopPropagation());
  }
}

function commandFor(
  event: KeyboardEvent,
  root: HTMLElement,
  inPanel: boolean,
): Command | undefined {
  if (event.key === "Enter" && event.shiftKey) return () => leave(root);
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

/** Jupyter ignores a key that is pressed on the table, so it is pressed again just outside it. */
function passToNotebook(event: KeyboardEvent, root: HTMLElement): void {
  const cell = root.closest(".jp-Cell, .jp-LinkedOutputView");
  if (!cell) return; // Other hosts hear the key itself.
  event.stopPropagation();
  if (!cell.dispatchEvent(new KeyboardEvent("keydown", event))) event.preventDefault();
}

/** Moves on to the next cell, as Shift+Enter does. Running this one would deal a new game. */
function leave(root: HTMLElement): void {
  const cell = root.closest(".jp-Cell");
  const next = cell?.nextElementSibling;
  if (next instanceof HTMLElement && next.matches(".jp-Cell")) next.focus();
  else if (cell) cell.closest(".jp-Notebook")?.querySelector<HTMLElement>(ADD_A_CELL)?.click();
  else {
    root.querySelector<HTMLElement>(":focus")?.blur();
    root.blur();
  }
}
