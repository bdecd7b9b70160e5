/** The table's shortcuts, and keeping every key away from the notebook. */

import type { Table } from "./table";

type Command = (table: Table) => void;

export const SHORTCUTS: Record<string, [string, Command]> = {
  p: ["play the selection", (table) => table.play("")],
  a: ["play it in the Ascend box", (table) => table.play("ascend")],
  t: ["play it in the Traverse box", (table) => table.play("traverse")],
  d: ["play it in the Descend box", (table) => table.play("descend")],
  r: ["rest", (table) => table.link.send({ action: "rest" })],
  u: ["undo", (table) => table.undo()],
  y: ["redo", (table) => table.redo()],
  s: ["sort by value or by suit", (table) => table.toggleSort()],
  h: ["show the rules", (table) => table.togglePanel("rules")],
  "?": ["show these keys", (table) => table.togglePanel("keys")],
};

export function enableKeyboard(root: HTMLElement, table: Table): void {
  root.addEventListener("keydown", (event) => {
    event.stopPropagation();
    const command = commandFor(event, root);
    if (!command) return;
    event.preventDefault();
    if (!event.repeat) command(table);
  });
  for (const type of ["keyup", "keypress"]) {
    root.addEventListener(type, (event) => event.stopPropagation());
  }
}

function commandFor(event: KeyboardEvent, root: HTMLElement): Command | undefined {
  if (event.key === "Enter" && event.shiftKey) return () => leave(root);
  if (event.key === "Escape") return dismiss;
  const typing = (event.target as Element).matches("input, select, textarea");
  if (typing || event.ctrlKey || event.metaKey || event.altKey) return undefined;
  if (event.target === root && event.key.startsWith("Arrow")) {
    return () => root.querySelector<HTMLElement>(".alpine-card[tabindex='0']")?.focus();
  }
  return SHORTCUTS[event.key.toLowerCase()]?.[1];
}

function dismiss(table: Table): void {
  if (table.local.panel) table.set({ panel: null });
  else if (table.link.selection.length) table.link.send({ action: "clear" });
}

/** Hands the keyboard to the cell. Running it at once could throw the game away. */
function leave(root: HTMLElement): void {
  const cell = root.closest<HTMLElement>(".jp-Cell");
  if (cell) cell.focus();
  else root.querySelector<HTMLElement>(":focus")?.blur();
  root.blur();
}
