/** The buttons that ask the coach and the solver, and the chance bar. */

import { button, fill, h, patch, setText } from "../dom";
import { type IconName, icon } from "../icons";
import type { Part, Table } from "../table";
import type { Basis } from "../types";

export function badge(basis: Basis | null | undefined): HTMLElement[] {
  return basis ? [h("span", "basis", { "data-basis": basis }, basis)] : [];
}

export function createAsking(table: Table): Part {
  const chip = (picture: IconName, name: string, title: string, press: () => void) =>
    button("chip", { title }, press, icon(picture), h("span", "", {}, name));
  const ask = (action: "hint" | "solve") => () => table.link.send({ action });
  const askers = {
    hint: chip("bulb", "hint", "Ask the coach, who never sees the deck", ask("hint")),
    solve: chip("eye", "solve", "Spoiler: the solver sees the deck", ask("solve")),
  };
  const chance = chip("gauge", "chance", "Show the chance of winning", () => table.toggleChance());
  const el = h("div", "askers", {}, askers.hint, chance, askers.solve);

  function update(): void {
    const { status, coach } = table.snapshot;
    for (const [name, node] of Object.entries(askers)) {
      patch(node, { "aria-disabled": status !== "playing", "data-busy": coach?.busy === name });
    }
    patch(chance, { "aria-pressed": table.link.option("show_chance") });
  }
  return { el, update };
}

export function createChanceBar(table: Table): Part {
  const figure = h("b", "figure");
  const track = h("span", "track", {}, h("span", "fill"), h("span", "spread"));
  const note = h("span", "small");
  const words = h("span", "", {}, "Chance of winning ", figure);
  const el = h("div", "chance-bar", { hidden: true }, words, track, note);

  function update(): void {
    const chance = table.snapshot.coach?.chance;
    patch(el, { hidden: !chance, "data-stale": chance && !chance.range });
    if (!chance) return;
    // The last figure stays, dimmed, so that the bar does not blink at every move.
    if (!chance.range && figure.textContent) return;
    setText(figure, chance.figure ?? "");
    fill(note, chance, () => [...badge(chance.basis), ` ${chance.note}`]);
    const [low, value, high] = chance.range ?? [0, 0, 0];
    patch(track, { style: `--low:${low};--value:${value};--high:${high}` });
  }
  return { el, update };
}
