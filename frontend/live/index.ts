/** The widget that `draw.live()` gives. */

import { h, patch } from "../dom";
import { mount } from "../mount";
import { handleKeys } from "../notebook-keys";
import { watchHostTheme } from "../theme";
import type { LiveIntent, LiveView } from "../types";
import { createDealer } from "./dealer";

const TRAITS = ["_live", "size", "theme"] as const;
const PATIENCE_MS = 2500;
const SILENCE =
  "Python is not answering. If a cell is running, your click waits for it. If the kernel has stopped, run this cell again.";

interface Model {
  get(name: (typeof TRAITS)[number] | "_still_class"): string;
  send(message: LiveIntent): void;
  on(event: string, listener: () => void): void;
  off(event: string, listener: () => void): void;
}

function render({ model, el }: { model: Model; el: HTMLElement }): () => void {
  const closing = new AbortController();
  let hostIsDark = false;
  let patience: number | undefined;

  const dealer = createDealer((intent) => {
    patience ??= setTimeout(() => redraw(SILENCE), PATIENCE_MS);
    model.send(intent);
  });
  // Focusable, so that a click on it does not give the keyboard to the notebook.
  const attributes = {
    tabindex: -1,
    role: "group",
    "aria-label": "Live dealer",
    "data-live": true,
  };
  const root = h("div", "", attributes, h("div", "frame", {}, dealer.el));
  root.className = "alpine";

  function redraw(notice?: string): void {
    const view: LiveView = JSON.parse(model.get("_live"));
    const theme = model.get("theme");
    patch(root, {
      "data-theme": theme === "auto" ? (hostIsDark ? "dark" : "light") : theme,
      "data-size": model.get("size"),
    });
    dealer.update({ ...view, notice: notice ?? view.notice });
  }

  function answered(): void {
    clearTimeout(patience);
    patience = undefined;
    redraw();
  }

  for (const event of ["msg:custom", ...TRAITS.map((name) => `change:${name}`)]) {
    model.on(event, answered);
    closing.signal.addEventListener("abort", () => model.off(event, answered));
  }
  handleKeys(root, dealer.commandFor);
  watchHostTheme((dark) => {
    hostIsDark = dark;
    redraw();
  }, closing.signal);
  return mount(el, root, model.get("_still_class"), closing);
}

export default { render };
