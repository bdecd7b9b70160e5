/** The player's saved games, and this game's other lines of moves. A click opens one. */

import { showRange } from "../coach/chance";
import { button, fill, h, patch } from "../dom";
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

function gameRow(table: Table, game: ListedGame): HTMLElement {
  return button(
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
}

function gamesList(table: Table, reply: GamesReply): HTMLElement[] {
  const { games, winRate, range, notes, tallies } = reply;
  const track = h("span", "track");
  if (range) showRange(track, range);
  patch(track, { hidden: !range });
  const empty = h("p", "idle", {}, "No games yet. Yours is saved as soon as you make a move.");
  const [method = "", ...others] = notes;
  const small = (text: string) => h("p", "small", {}, text);
  return [
    h("div", "win-rate", {}, h("b", "", {}, winRate), track, small(method)),
    games.length ? h("div", "entries", {}, ...games.map((game) => gameRow(table, game))) : empty,
    ...tallies.map(tallyOf),
    ...others.map(small),
  ];
}

export function createGames(table: Table): Part {
  const { link } = table;
  const el = h("div", "stacked");
  link.enquire({ action: "my_games" });

  function update(): void {
    const { reply, silent } = link;
    const games = reply && "games" in reply ? reply : undefined;
    const waiting = silent ? "Python is not answering, so they cannot be listed." : "Looking…";
    fill(el, games ? games.view : waiting, () =>
      games ? gamesList(table, games) : [h("p", "idle", {}, waiting)],
    );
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
