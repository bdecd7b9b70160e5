/** Puts a widget on the page, sized to the room there. */

import { h } from "./dom";
import { watchRoom } from "./room";

/** Returns the function that takes it off again. */
export function mount(
  host: HTMLElement,
  root: HTMLElement,
  stillClass: string,
  closing: AbortController,
): () => void {
  watchRoom(root, (px) => root.style.setProperty("--room", `${px}px`), closing.signal);
  // For as long as this view lasts, it takes the place of the still picture.
  const hideStill = h("style", "", {}, `.${CSS.escape(stillClass)}{display:none}`);
  host.classList.add("alpine-host");
  host.append(root, hideStill);
  return () => {
    closing.abort();
    root.remove();
    hideStill.remove();
  };
}
