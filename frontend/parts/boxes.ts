/** The three rows: a play box with the climb's routes of that kind, its name, a milestone box. */

import { button, fill, h, once, patch, ruler, setText, titled } from "../dom";
import { face, nameOf, tile } from "../faces";
import { icon } from "../icons";
import type { Part, Table } from "../table";
import type { Box, Card, Kind } from "../types";

export const KINDS: Record<Kind, { shape: string; anchor: string; example: Card[] }> = {
  ascend: { shape: "a run, in any suits", anchor: "the highest", example: ["3C", "4D", "5H"] },
  traverse: {
    shape: "one card, or several of one value",
    anchor: "chosen last",
    example: ["9C", "9H"],
  },
  descend: {
    shape: "several cards of one suit",
    anchor: "the lowest",
    example: ["KH", "8H", "2H"],
  },
};

// In em, as in boxes.css.
const FACE = 3;
const STRIP = 1.15;
const TILE = 1.7;
const GAP = 0.7;
const NOTE = 8.5;

/** A route's faces, with `strip` em of each in view. */
export function fan(route: Card[], strip = STRIP): HTMLElement {
  return h("span", "fan", { style: `--strip:${strip}em` }, ...route.map(face));
}

/** Faces for as many of the latest routes as fit, and tiles for the rest. */
function lay(routes: Card[][], room: number): HTMLElement[] {
  function width(tiled: number): number {
    const [early, late] = [routes.slice(0, tiled), routes.slice(tiled)];
    const tiles = Math.ceil(early.flat().length / 2) * TILE + (tiled && GAP); // In two lines.
    return tiles + late.length * (FACE - STRIP + GAP) + late.flat().length * STRIP;
  }
  let tiled = 0;
  while (tiled < routes.length && width(tiled) > room) tiled++;
  const overlaps = Math.max(routes.flat().length - routes.length, 1);
  const strip = tiled ? STRIP : Math.min(STRIP + (room - width(0)) / overlaps, FACE + 0.1);
  const tiles = routes.slice(0, tiled).map((route) => h("span", "tiles", {}, ...route.map(tile)));
  const fans = routes.slice(tiled).map((route) => fan(route, strip));
  return tiled ? [h("span", "crowd", {}, ...tiles), ...fans] : fans;
}

const spoken = (route: Card[]) => route.map(nameOf).join(", ");

function createRow(table: Table, kind: Kind) {
  const room = { play: 20, milestone: 10 };
  const measure = (box: keyof typeof room) =>
    ruler((em) => {
      room[box] = em;
      update();
    }, table.closed);
  const routes = h("span", "routes", { "aria-hidden": true });
  const note = h("span", "note");
  const playHere = once(() => table.play(kind));
  const play = button("play", { "data-kind": kind }, playHere, routes, note, measure("play"));
  const best = h("span", "routes");
  const milestone = h("div", "milestone", { role: "img" }, best, measure("milestone"));
  const label = h("div", "kind", { "aria-hidden": true }, icon(kind), titled(kind));

  const aim = (at: Kind | null) => () => table.local.aim !== at && table.set({ aim: at });
  play.addEventListener("pointerenter", aim(kind));
  play.addEventListener("focus", aim(kind));
  play.addEventListener("pointerleave", aim(null));
  play.addEventListener("blur", aim(null));

  function update(): void {
    const { boxes, plans } = table.snapshot;
    const box = boxes.find((each) => each.kind === kind) as Box;
    const plan = plans.find((each) => each.kind === kind);
    const state = plan ? `play: ${plan.note}` : box.toBeat ? "to beat" : "";
    setText(note, state);
    patch(play, {
      "aria-label": `${titled(kind)} box${state ? `, ${state}` : ""}`,
      "aria-description": box.routes.map(spoken).join("; then ") || KINDS[kind].shape,
      "data-plan": plan && (plan.loses ? "loses" : "ready"),
      "data-to-beat": box.toBeat,
      "data-aimed": table.local.aim === kind,
    });
    fill(routes, [box.routes, room.play], () =>
      box.routes.length
        ? lay(box.routes, room.play - (room.play > 20 ? NOTE : 0.3))
        : [h("span", "hint", {}, KINDS[kind].shape)],
    );
    const held = box.milestone;
    patch(milestone, {
      "aria-label": `Highest ${titled(kind)} milestone: ${spoken(held) || "none yet"}`,
      "data-held": held.length > 0,
    });
    fill(best, [held, room.milestone], () =>
      held.length
        ? lay([held], room.milestone - 0.5)
        : [h("span", "hint", {}, icon("flag"), h("span", "", {}, "milestone"))],
    );
  }
  return { cells: [play, label, milestone], update };
}

export function createBoxes(table: Table): Part {
  const rows = (Object.keys(KINDS) as Kind[]).map((kind) => createRow(table, kind));
  return {
    el: h("div", "boxes", {}, ...rows.flatMap((row) => row.cells)),
    update() {
      for (const row of rows) row.update();
    },
  };
}
