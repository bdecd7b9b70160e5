/** The player's saved games, and this game's other lines of moves. A click opens one. */

import { showRange } from "../coach/chance";
import { button, fill, focused, h, once, patch } from "../dom";
import { icon } from "../icons";
import { tallyOf } from "../parts/tally";
import type { Part, Table } from "../table";
import type { GamesReply, Intent, ListedGame } from "../types";

const STATUS_ICONS = { playing: "redo", won: "flag", lost: "close" } as const;

export function choose(table: Table, intent: Intent): () => void {
  return () => {
    table.set({ panel: null });
    table.link.send(intent);
  };
}

type Ask = (page: number, file?: string) => void;

/** The game, and a bin that asks before it deletes. */
function gameRow(table: Table, game: ListedGame, remove: () => void): HTMLElement {
  const entry = button(
    "entry",
    { "data-status": game.status, "aria-disabled": game.onTable },
    choose(table, { action: "open", file: game.file }),
    icon(STATUS_ICONS[game.status]),
    h("b", "", {}, game.deal),
    " ",
    h("span", "words", {}, game.progress),
    " ",
    h("span", "small", {}, game.onTable ? "on the table now" : game.when),
  );
  const show = (focus: HTMLElement, ...parts: HTMLElement[]) => {
    row.replaceChildren(...parts);
    focus.focus({ preventScroll: true });
  };
  const keep = button(
    "chip",
    {},
    once(() => show(bin, entry, bin)),
    "keep it",
  );
  const confirm = button("chip", { "data-deletes": true }, once(remove), "delete it");
  const question = h("span", "words", {}, `Delete ${game.deal} for good?`);
  const label = `delete ${game.deal}`;
  const about = { "aria-label": label, title: label, "aria-disabled": game.onTable };
  const bin = button("close", about, () => show(keep, question, confirm, keep), icon("bin"));
  const row = h("div", "game-row", {}, entry, bin);
  return row;
}

function pager({ page, hasOlder, places }: GamesReply, ask: Ask): HTMLElement {
  const turn = (label: string, to: number, can: boolean) =>
    button("chip", { "aria-disabled": !can, "data-turns": label }, () => ask(to), label);
  const [newer, older] = [turn("newer", page - 1, page > 0), turn("older", page + 1, hasOlder)];
  const hidden = !page && !hasOlder;
  return h("div", "pager", { hidden }, newer, h("span", "small", {}, places), older);
}

function gamesList(table: Table, reply: GamesReply, ask: Ask): HTMLElement[] {
  const { games, winRate, range, notes, problems, tallies, page } = reply;
  const track = h("span", "track");
  if (range) showRange(track, range);
  patch(track, { hidden: !range });
  const [method = "", ...others] = notes;
  const small = (text: string) => h("p", "small", {}, text);
  const rows = games.map((game) => gameRow(table, game, () => ask(page, game.file)));
  const empty = "No games yet. Yours is saved as soon as you make a move.";
  return [
    h("div", "win-rate", {}, h("b", "", {}, winRate), track, small(method)),
    ...problems.map((text) => h("p", "refusal", {}, text)),
    rows.length
      ? h("div", "entries", {}, ...rows)
      : h("p", "idle", { hidden: problems.length > 0 }, empty),
    pager(reply, ask),
    ...tallies.map(tallyOf),
    ...others.map(small),
  ];
}

export function createGames(table: Table): Part {
  const { link } = table;
  const el = h("div", "stacked");
  const ask: Ask = (page, file) =>
    link.send({ action: "my_games", page, ...(file ? { delete: file } : {}) });
  link.enquire({ action: "my_games" });

  function update(): void {
    const { reply, silent } = link;
    const games = reply && "games" in reply ? reply : undefined;
    const waiting = silent ? "Python is not answering, so they cannot be listed." : "Looking…";
    const turned = focused(el)?.getAttribute("data-turns");
    fill(el, games ?? waiting, () =>
      games ? gamesList(table, games, ask) : [h("p", "idle", {}, waiting)],
    );
    el.querySelector<HTMLElement>(`[data-turns="${turned}"]`)?.focus({ preventScroll: true });
  }
  return { el, update };
}

export function createLines(table: Table): Part {
  const list = h("div", "entries");
  const about =
    "Choose a line to put it back in the move list. The moves that it replaces are kept here.";

  function update(): void {
    const { otherLines } = table.snapshot;
    const row = ({ title, detail }: (typeof otherLines)[number], place: number) =>
      button(
        "entry",
        {},
        choose(table, { action: "line", place }),
        icon("fork"),
        h("b", "", {}, title),
        " ",
        h("span", "words", {}, detail),
      );
    fill(list, otherLines, () => otherLines.map(row).reverse());
  }
  return { el: h("div", "stacked", {}, h("p", "", {}, about), list), update };
}
