/** Keeps the keys that are pressed on a widget away from the notebook, except to save or go on. */

const ADD_A_CELL = ".jp-Notebook-footer";
/** JupyterLab and Notebook look for this on the focused element itself, not on its ancestors. */
const KEEPS_KEYS = "data-lm-suppress-shortcuts";

export function handleKeys(
  root: HTMLElement,
  commandFor: (event: KeyboardEvent) => (() => void) | undefined,
): void {
  // Whatever takes the focus, since browsers differ in what can.
  root.addEventListener("focusin", ({ target }) => {
    (target as Element).setAttribute(KEEPS_KEYS, "true");
  });
  root.addEventListener("keydown", (event) => {
    if ((event.ctrlKey || event.metaKey) && event.key.toLowerCase() === "s") {
      return passToNotebook(event, root);
    }
    event.stopPropagation();
    const leaves = event.key === "Enter" && event.shiftKey && !root.hasAttribute("data-panel");
    const command = leaves ? () => leave(root) : commandFor(event);
    if (!command) return;
    event.preventDefault();
    if (!event.repeat) command();
  });
  for (const type of ["keyup", "keypress"]) {
    root.addEventListener(type, (event) => event.stopPropagation());
  }
}

/** Jupyter ignores a key that is pressed on a widget, so it is pressed again just outside it. */
function passToNotebook(event: KeyboardEvent, root: HTMLElement): void {
  const cell = root.closest(".jp-Cell, .jp-LinkedOutputView");
  if (!cell) return; // Other hosts hear the key itself.
  event.stopPropagation();
  if (!cell.dispatchEvent(new KeyboardEvent("keydown", event))) event.preventDefault();
}

/** Moves on to the next cell, as Shift+Enter does. Running this one would start afresh. */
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
