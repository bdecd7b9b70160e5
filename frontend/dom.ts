/** Small helpers for building and patching elements. */

type Attributes = Record<string, string | number | boolean | null | undefined>;
type Child = Node | string;

/** An element with the class `alpine-<name>`. */
export function h<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  name = "",
  attributes: Attributes = {},
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  const el = document.createElement(tag);
  if (name) el.className = `alpine-${name}`;
  patch(el, attributes);
  el.append(...children);
  return el;
}

/** Sets the attributes that differ. False and null remove one, except for ARIA's own "false". */
export function patch(el: Element, attributes: Attributes): void {
  for (const name in attributes) {
    const value = attributes[name];
    if (value == null || (value === false && !name.startsWith("aria-"))) el.removeAttribute(name);
    else if (el.getAttribute(name) !== `${value}`) el.setAttribute(name, `${value}`);
  }
}

/** Disabled buttons use aria-disabled, since a really disabled one would drop the focus. */
export function button(
  name: string,
  attributes: Attributes,
  press: (event: MouseEvent) => void,
  ...children: Child[]
): HTMLButtonElement {
  const el = h("button", name, { type: "button", ...attributes }, ...children);
  el.addEventListener("click", (event) => {
    if (el.getAttribute("aria-disabled") !== "true") press(event);
  });
  return el;
}

/** Ignores the second click of a double click, even when Python answered in between. */
export function once(press: () => void): (event: MouseEvent) => void {
  return ({ detail }) => {
    if (detail === 0 || detail % 2 === 1) press();
  };
}

const built = new Map<string, Element>();

/** A copy of what `build` made the first time. Cloning is several times faster than building. */
export function cloned<El extends Element>(key: string, build: () => El): El {
  if (!built.has(key)) built.set(key, build());
  return built.get(key)?.cloneNode(true) as El;
}

/** For our own artwork only: `markup` is never text from a user or from Python. */
export function svg(name: string, viewBox: string, markup: string): SVGSVGElement {
  const el = document.createElementNS("http://www.w3.org/2000/svg", "svg");
  patch(el, { class: `alpine-${name}`, viewBox, "aria-hidden": true });
  el.innerHTML = markup;
  return el;
}

const shown = new WeakMap<Element, string>();

/** Rebuilds an element's children only when what they show has changed. */
export function fill(el: Element, content: unknown, build: () => Child[]): void {
  const key = JSON.stringify(content);
  if (shown.get(el) === key) return;
  shown.set(el, key);
  el.replaceChildren(...build());
}

export function setText(el: Element, text: string): void {
  if (el.textContent !== text) el.textContent = text;
}

/** The focused element, also inside marimo's shadow DOM. */
export function focused(near: Node): Element | null {
  return (near.getRootNode() as Document | ShadowRoot).activeElement ?? null;
}

export function holdsFocus(el: Element): boolean {
  return el.contains(focused(el));
}

/** An invisible element that reports the width of its parent, in em. */
export function ruler(measured: (em: number) => void, closed: AbortSignal): HTMLElement {
  const el = h("span", "ruler");
  const observer = new ResizeObserver(([entry]) => {
    if (entry?.contentRect.width) measured(entry.contentRect.width / entry.contentRect.height);
  });
  observer.observe(el);
  closed.addEventListener("abort", () => observer.disconnect());
  return el;
}

export function titled(word: string): string {
  return word.charAt(0).toUpperCase() + word.slice(1);
}
