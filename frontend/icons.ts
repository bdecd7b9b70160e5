/** Line icons on a 16 by 16 grid. */

import { cloned, svg } from "./dom";

const PATHS = {
  undo: "M5.5 3 2.5 6l3 3M3 6h6.5a3.5 3.5 0 0 1 0 7H6",
  redo: "m10.5 3 3 3-3 3M13 6H6.5a3.5 3.5 0 0 0 0 7H10",
  restart: "M3.5 3v10M13 3.5 6.5 8l6.5 4.5Z",
  run: "M4.5 3 13 8l-8.5 5Z",
  pause: "M5.5 3v10M10.5 3v10",
  plus: "M8 3.5v9M3.5 8h9",
  rules: "M8 4.5Q5.5 2.5 2 3.5v9q3.5-1 6 1 2.5-2 6-1v-9q-3.5-1-6 1v9",
  sort: "M2.5 4h4M2.5 8h7.5M2.5 12h11",
  options: "M2 5h12M2 11h12M6 3v4M10.5 9v4",
  keys: "M1.5 4h13v8h-13ZM5.5 9.5h5M4.5 6.7h.1M8 6.7h.1M11.5 6.7h.1",
  list: "M6 4h8M6 8h8M6 12h8M2.5 4h.1M2.5 8h.1M2.5 12h.1",
  odds: "M2 14h12M4 14V9M8 14V2.5M12 14V6.5",
  target: "M8 1.5a6.5 6.5 0 1 0 .01 0M8 5a3 3 0 1 0 .01 0M8 8h.1",
  bulb: "M6 11.5C6 9.5 3.8 9 3.8 6a4.2 4.2 0 0 1 8.4 0C12.2 9 10 9.5 10 11.5ZM6.5 14h3",
  eye: "M1.5 8Q8 .5 14.5 8 8 15.5 1.5 8M8 6.5a1.5 1.5 0 1 0 .01 0",
  gauge: "M2.8 13a6.3 6.3 0 1 1 10.4 0M8 9.5l2.5-3",
  more: "M3 8h.1M8 8h.1M13 8h.1M3 7.4a.6.6 0 1 0 .01 0M8 7.4a.6.6 0 1 0 .01 0M13 7.4a.6.6 0 1 0 .01 0",
  copy: "M5.5 5.5h8v8h-8ZM2.5 10.5v-8h8",
  games: "M2 4.5h4.5l1.5 2h6v7H2Z",
  puzzle: "M2.5 5h3a2 2 0 1 1 3 0h3v3a2 2 0 1 1 0 3v2.5h-9Z",
  card: "M4 2h8v12H4ZM6.5 6.3C6.5 4.5 9.5 4.5 9.5 6.3 9.5 7.5 8 7.5 8 9M8 11.3v.1",
  fork: "M4 2.5v11M4 10q8 0 8-7.5",
  close: "m4 4 8 8M12 4l-8 8",
  bin: "M2.5 4.5h11M6 4.5v-2h4v2M4 4.5l.6 9h6.8l.6-9M6.7 7v4M9.3 7v4",
  edit: "m3 13 .7-3L11 2.7 13.3 5 6 12.3Z",
  anchor: "M8 5v8.5M5.5 7h5M3 9.5q1 4 5 4t5-4M8 2a1.5 1.5 0 1 0 .01 0",
  flag: "M4 14V2.5L13 5.5 4 8.5",
  tick: "m3 8.5 3.5 3.5L13 4.5",
  warning: "M8 2 14.5 13.5h-13ZM8 6.5v3M8 11.6v.1",
  info: "M8 1.5a6.5 6.5 0 1 0 .01 0M8 7.5v4M8 4.8v.1",
  ascend: "M1.5 13H6V9.5h4V6h4.5V2.5",
  traverse: "M1.5 8h13M11.5 5l3 3-3 3M4.5 5l-3 3 3 3",
  descend: "m2 3 4.5 5.5L9 6.5l5 6.5m-4 0h4V9",
};

export type IconName = keyof typeof PATHS;

export function icon(name: IconName): SVGSVGElement {
  return cloned(name, () => svg("icon", "0 0 16 16", `<path d="${PATHS[name]}"/>`));
}
