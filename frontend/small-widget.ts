/** What the live dealer and the quiz share: Python sends one trait, and answers every click. */

import { h, patch } from "./dom";
import { PATIENCE_MS } from "./link";
import { mount } from "./mount";
import { handleKeys } from "./notebook-keys";
import { keepStillFresh } from "./still-picture";
import { watchHostTheme } from "./theme";
import type { Options } from "./types";

const SILENCE =
  "Python is not answering. If a cell is running, your click waits for it. If the kernel has stopped, run this cell again.";

interface Model<Intent> {
  get(name: string): string;
  set(name: string, value: string): void;
  save_changes(): void;
  send(message: Intent): void;
  on(event: string, listener: () => void): void;
  off(event: string, listener: () => void): void;
}

interface Content<View> {
  el: HTMLElement;
  update(view: View, size: Options["size"]): void;
  commandFor(event: KeyboardEvent): (() => void) | undefined;
}

/** `trait` holds the view, and `attributes` name the widget for screen readers and for CSS. */
export function smallWidget<View extends { notice: string }, Intent>(
  trait: string,
  attributes: Record<string, string | boolean>,
  create: (send: (intent: Intent) => void, resize: (size: string) => void) => Content<View>,
) {
  function render({ model, el }: { model: Model<Intent>; el: HTMLElement }): () => void {
    const closing = new AbortController();
    let hostIsDark = false;
    let patience: number | undefined;

    function send(intent: Intent): void {
      patience ??= setTimeout(() => redraw(SILENCE), PATIENCE_MS);
      model.send(intent);
    }
    const content = create(send, (size) => {
      model.set("size", size);
      model.save_changes();
    });
    // Focusable, so that a click on it does not give the keyboard to the notebook.
    const group = { tabindex: -1, role: "group", ...attributes };
    const root = h("div", "", group, h("div", "frame", {}, content.el));
    root.className = "alpine";

    function redraw(notice?: string): void {
      const view: View = JSON.parse(model.get(trait));
      const theme = model.get("theme");
      patch(root, {
        "data-theme": theme === "auto" ? (hostIsDark ? "dark" : "light") : theme,
        "data-size": model.get("size"),
      });
      content.update(
        { ...view, notice: notice ?? view.notice },
        model.get("size") as Options["size"],
      );
    }

    function answered(): void {
      clearTimeout(patience);
      patience = undefined;
      redraw();
    }

    for (const event of ["msg:custom", `change:${trait}`, "change:size", "change:theme"]) {
      model.on(event, answered);
      closing.signal.addEventListener("abort", () => model.off(event, answered));
    }
    handleKeys(root, content.commandFor);
    watchHostTheme((dark) => {
      hostIsDark = dark;
      redraw();
    }, closing.signal);
    return mount(el, root, model.get("_still_class"), closing);
  }
  const initialize = ({ model }: { model: Model<Intent> }) =>
    keepStillFresh(model, model.get("_still_class"));
  return { initialize, render };
}
