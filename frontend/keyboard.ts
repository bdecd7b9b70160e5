/** The table's shortcuts, and keeping every key away from the notebook. */

import type { Table } from "./table";

type Command = (table: Table) => void;

export const SHORTCUTS: Record<string, [string, Command]> = {
  p: ["play the selection", (table) => table.play("")],
  a: ["play it in the Ascend box", (table) => table.play("ascend")],
  t: ["play it in the Traverse box", (table) => table.play("traverse")],
  d: ["play it in the Descend box", (table) => table.play("descend")],
  r: ["rest", (table) => table.link.send({ action: "rest" })],
  u: ["undo (or Ctrl+Z)", (table) => table.undo()],
  y: ["redo", (table) => table.redo()],
  s: ["sort by value or by suit", (table) => table.toggleSort()],
  o: ["show or hide the odds", (table) => table.toggleOdds("show_odds")],
  f: ["forecast: predict mode", (table) => table.toggleOdds("predict_mode")],
  i: ["hint", (table) => table.link.send({ action: "hint" })],
  c: ["show or hide the chance of winning", (table) => table.toggleChance()],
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
  const key = event.key.toLowerCase();
  if (typing || event.altKey) return undefined;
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

/** Moves on to the next cell, as Shift+Enter does. Running this one could throw the game away. */
function leave(root: HTMLElement): void {
  const cell = root.closest<HTMLElement>(".jp-Cell");
  const next = cell?.nextElementSibling?.closest<HTMLElement>(".jp-Cell") ?? cell;
  if (next) next.focus();
  else root.querySelector<HTMLElement>(":focus")?.blur();
  root.blur();
}
