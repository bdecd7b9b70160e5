/** The mountain: a camp for each milestone, and the climber at the last one reached. */

import art from "../../alpine_widget/static/art.json";
import { fill, h, setText, svg } from "../dom";
import type { Part, Table } from "../table";

// Evenly spaced in height, so that a share of the way is a share of the climb.
const TRAIL = [
  [42, 126],
  [88, 108],
  [62, 90],
  [104, 72],
  [88, 54],
  [108, 36],
  [108, 18],
] as const;

function along(share: number): string {
  const place = share * (TRAIL.length - 1);
  const [x0, y0] = TRAIL[Math.floor(place)] ?? TRAIL[0];
  const [x1, y1] = TRAIL[Math.ceil(place)] ?? TRAIL[0];
  return `${x0 + (x1 - x0) * (place % 1)} ${y0 + (y1 - y0) * (place % 1)}`;
}

function scene(reached: number, goal: number): string {
  const share = reached / goal;
  const passed = TRAIL.slice(0, Math.floor(share * (TRAIL.length - 1)) + 1);
  const camps = Array.from({ length: goal }, (_, i) => {
    const flag = '<path d="M0 0v-15l12 4-12 4"/><circle r="2.5"/>';
    const state = i + 1 <= reached ? "reached" : "ahead";
    return `<g class="alpine-${state}" transform="translate(${along((i + 1) / goal)})">${flag}</g>`;
  });
  return `<circle class="alpine-sun" cx="160" cy="26" r="13"/>${art.mountain}
    <path class="alpine-trail" d="M${TRAIL.join(" ")}"/>
    <path class="alpine-passed" d="M${passed.join(" ")} ${along(share)}"/>${camps.join("")}
    <g class="alpine-climber" transform="translate(${along(share)}) translate(-9 0) scale(1.25)">
    <path d="m-2.5 0 2-6 3 6" fill="none"/><rect x="-5.5" y="-12" width="4" height="6" rx="1"/>
    <rect x="-2.5" y="-12.5" width="5" height="7.5" rx="2"/><circle cy="-15" r="2.5"/></g>`;
}

/** `reached` may be a fraction, for a climber between two camps. */
export function mountain(reached: number, goal: number): SVGSVGElement {
  return svg("mountain", "0 -6 200 136", scene(reached, goal));
}

export function createSummit(table: Table): Part {
  const picture = h("div", "picture");
  const [count, next] = [h("span"), h("span", "next-milestone")];
  const caption = h("div", "progress", {}, count, " ", next);

  function update(): void {
    const { rules } = table.snapshot;
    const milestones = table.snapshot.milestones.length;
    fill(picture, [milestones, rules.goal], () => [mountain(milestones, rules.goal)]);
    setText(count, `milestones ${milestones} of ${rules.goal}`);
    setText(next, table.snapshot.nextMilestone);
  }
  return { el: h("div", "summit", {}, picture, caption), update };
}
