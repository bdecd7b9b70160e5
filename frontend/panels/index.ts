/** The sheet that opens over the table. It holds one panel at a time, built when opened. */

import { button, focused, h, holdsFocus, patch, setText } from "../dom";
import { icon } from "../icons";
import type { PanelName, Part, Table } from "../table";
import { createVerdict, createWhy } from "./comparison";
import { createDeal } from "./deal";
import { createGames, createLines } from "./games";
import { createKeys, createRules } from "./help";
import { createMarks } from "./marks";
import { createMenu, createSolveQuestion } from "./menu";
import { createOptions } from "./options";
import { createAnswer, createPuzzles } from "./puzzles";
import { createTrial } from "./trial";

const PANELS: Record<PanelName, [string, (table: Table) => Part]> = {
  menu: ["More", createMenu],
  games: ["My games", createGames],
  lines: ["Other lines of this game", createLines],
  puzzles: ["Puzzles", createPuzzles],
  answer: ["Your move in this puzzle", createAnswer],
  marks: ["Which cards would win?", createMarks],
  verdict: ["The verdict", createVerdict],
  why: ["Why?", createWhy],
  trial: ["Try it, without changing your game", createTrial],
  solve: ["Use the solver?", createSolveQuestion],
  rules: ["How to play Austin Palmer's Alpine", createRules],
  keys: ["Keys", createKeys],
  deal: ["Choose a deal", createDeal],
  options: ["Options", createOptions],
  text: ["Copy this text", createText],
};

function createText(table: Table): Part {
  const el = h("textarea", "text", { readonly: true, "aria-label": "Text to copy" });
  el.addEventListener("focus", () => el.select());
  return { el, update: () => setText(el, table.local.text) };
}

/** Only trying shows whether an element takes the focus. */
function focusLastIn(sheet: HTMLElement): void {
  for (const el of [...sheet.querySelectorAll<HTMLElement>("*")].reverse()) {
    if (el.tabIndex >= 0) el.focus();
    if (holdsFocus(sheet)) return;
  }
}

/** The second half of a double click must not land on what the first half opened or uncovered. */
export function guardDoubleClicks(root: HTMLElement, table: Table): void {
  let panelAtFirst = table.local.panel;
  const guard = (event: MouseEvent) => {
    if (event.detail <= 1) panelAtFirst = table.local.panel;
    else if (panelAtFirst !== table.local.panel) {
      event.stopPropagation();
      event.preventDefault();
    }
  };
  for (const type of ["mousedown", "click"] as const) root.addEventListener(type, guard, true);
}

export function createPanels(table: Table): Part & { takeFocus(): void } {
  const title = h("b");
  const dismiss = () => table.set({ panel: null });
  const close = button("close", { "aria-label": "close" }, dismiss, icon("close"));
  const body = h("div", "panel-body", { tabindex: 0, role: "group" });
  const head = h("div", "panel-head", {}, title, close);
  const sheet = h("div", "panel", { role: "dialog" }, head, body);
  // Tab goes round the panel, since a key pressed beyond it would reach the notebook.
  const turnBack = (refocus: () => void) => {
    const end = h("span", "unseen", { tabindex: 0 });
    end.addEventListener("focus", refocus);
    return end;
  };
  const [first, last] = [() => close.focus(), () => focusLastIn(sheet)];
  const el = h("div", "scrim", { hidden: true }, turnBack(last), sheet, turnBack(first));
  el.addEventListener("click", (event) => event.target === el && dismiss());
  let open: { name: PanelName; part: Part } | undefined;
  let opener: HTMLElement | null = null;

  function update(): void {
    const name = table.local.panel;
    if (name && name !== open?.name) {
      const hadFocus = holdsFocus(el.closest(".alpine") ?? el);
      if (!holdsFocus(el)) opener = focused(el) as HTMLElement | null;
      const [heading, create] = PANELS[name];
      open = { name, part: create(table) };
      open.part.update();
      setText(title, heading);
      patch(el, { hidden: false });
      patch(sheet, { "aria-label": heading });
      patch(body, { "aria-label": heading });
      body.replaceChildren(open.part.el);
      // After a move from code, the keyboard and the page's scroll stay where they are.
      if (["answer", "marks", "verdict"].includes(name) && !hadFocus) return;
      const field = body.querySelector<HTMLElement>("textarea, input[type=text], [data-first]");
      (field ?? body).focus({ preventScroll: true });
      // On a phone, a panel can be taller than the screen.
      for (const part of [sheet, head]) part.scrollIntoView({ block: "nearest" });
    } else if (open && !name) {
      open = undefined;
      const hadFocus = holdsFocus(el);
      patch(el, { hidden: true });
      body.replaceChildren();
      if (hadFocus) opener?.focus({ preventScroll: true });
    } else open?.part.update();
  }
  return { el, update, takeFocus: () => open && body.focus({ preventScroll: true }) };
}
