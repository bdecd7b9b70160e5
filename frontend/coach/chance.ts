/** The chance bar, and the badge that says where a figure comes from. */

import { fill, h, patch, setText } from "../dom";
import type { Part, Table } from "../table";
import type { Basis, Snapshot } from "../types";

export function badge(basis: Basis | null | undefined): HTMLElement[] {
  return basis ? [h("span", "basis", { "data-basis": basis }, basis)] : [];
}

/** A bar filled as far as a chance, with its interval. */
export function showRange(track: HTMLElement, [low, value, high]: [number, number, number]): void {
  if (!track.firstChild) track.append(h("span", "fill"), h("span", "spread"));
  patch(track, { style: `--low:${low};--value:${value};--high:${high}` });
}

export function createChanceBar(table: Table): Part {
  const figure = h("b", "figure");
  const track = h("span", "track");
  const note = h("span", "small");
  const words = h("span", "", {}, "Chance of winning ", figure);
  const el = h("div", "chance-bar", { hidden: true }, words, track, note);

  let shownFor: Snapshot | undefined;

  function update(): void {
    const { snapshot } = table;
    const chance = snapshot.coach?.chance;
    patch(el, { hidden: !chance, "data-stale": chance && chance.value === undefined });
    if (!chance) {
      shownFor = undefined;
      return;
    }
    // The last move's figure stays, dimmed, so that the bar does not blink at every move.
    const isNear = shownFor?.game === snapshot.game && Math.abs(shownFor.turn - snapshot.turn) <= 1;
    if (chance.value === undefined && isNear) return;
    shownFor = chance.value === undefined ? undefined : snapshot;
    setText(figure, chance.figure ?? "");
    fill(note, chance, () => [...badge(chance.basis), ` ${chance.note}`]);
    const value = chance.value ?? 0;
    if (!isNear) track.replaceChildren(); // Or the bar would slide down from the old figure.
    showRange(track, [value, value, value]);
  }
  return { el, update };
}
