/** A figure through a game, as a line whose steps are coloured as choices and as luck. */

import { h, patch, svg } from "../dom";

export interface Scale {
  low: number;
  high: number;
  label(value: number): string;
}

/** How far up its axis a value lies, from 0 to 1. */
export const heightOn = ({ low, high }: Scale, value: number) => (value - low) / (high - low);

export function ticks(scale: Scale): HTMLElement {
  const values = [scale.high, (scale.high + scale.low) / 2, scale.low];
  return h("div", "ticks", {}, ...values.map((value) => h("span", "", {}, scale.label(value))));
}

/** The values are at the start, and then after each choice and each draw of so many moves. */
export function curve(values: number[], moves: number, scale: Scale): SVGSVGElement {
  const points = values.map((value, step) => `${step} ${1 - heightOn(scale, value)}`);
  const changes = (parity: number) =>
    points.map((point, step) =>
      step && step % 2 === parity && values[step] !== values[step - 1]
        ? `M${points[step - 1]} ${point}`
        : "",
    );
  const paths = {
    level: `M${points.join(" ")}`,
    decision: changes(1).join(""),
    draw: changes(0).join(""),
  };
  const names = Object.keys(paths).map((name) => `<path class="alpine-${name}"/>`);
  const el = svg("curve", `0 0 ${2 * moves} 1`, names.join(""));
  patch(el, { preserveAspectRatio: "none" });
  Object.values(paths).forEach((d, i) => {
    el.children[i]?.setAttribute("d", d);
  });
  return el;
}
