/** Labelled form fields. */

import { h } from "../dom";

export function field(label: string, control: HTMLElement): HTMLElement {
  return h("label", "field", {}, h("span", "", {}, label), control);
}

export function tickBox(label: string, control: HTMLInputElement): HTMLElement {
  return h("label", "tick", {}, control, h("span", "", {}, label));
}

export function choice(labels: Record<string, string>): HTMLSelectElement {
  const options = Object.entries(labels).map(([value, label]) => h("option", "", { value }, label));
  return h("select", "", {}, ...options);
}
