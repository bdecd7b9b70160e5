/** The banner over the play boxes when the game is won or lost. */

import { button, fill, h, once, patch, setText, svg } from "../dom";
import type { Part, Table } from "../table";
import { fan } from "./boxes";

const PEAK = '<path d="M4 74 30 36l8 8 12-22 26 52Z" opacity=".45"/>';
const SNOW = '<path d="m50 22 9 18-6-2-4 6-3-6-6 2Z"/>';
const EMBLEMS = {
  won: `${PEAK}${SNOW}<path d="M49 23V3l17 6-15 5v9Z" fill="#ffd66b"/>
    <path d="m18 12 2 5 5 2-5 2-2 5-2-5-5-2 5-2Zm54 16 1.3 3 3 1.3-3 1.3-1.3 3-1.3-3-3-1.3 3-1.3Z"/>`,
  lost: `${PEAK}<path d="M20 32a9 9 0 0 1 1-18 14 14 0 0 1 26-3 11 11 0 1 1 7 21Z"/>
    <path d="m38 34-7 13h6l-3 12 12-16h-6l4-9Z" fill="#ffd66b"/>`,
};

const numbered = (count: number, noun: string) => `${count} ${noun}${count === 1 ? "" : "s"}`;

export function createEnding(table: Table): Part {
  const content = h("div", "verdict");
  const goOn = once(() =>
    table.snapshot.puzzle ? table.nextPuzzle() : table.link.send({ action: "new_game" }),
  );
  const again = button("primary", {}, goOn);
  const review = button("chip", {}, () => table.link.send({ action: "review" }), "review");
  const games = button("chip", {}, () => table.togglePanel("games"), "my games");
  const verdict = button("chip", {}, () => table.togglePanel("verdict"), "see the verdict");
  const buttons = h("div", "afterwards", {}, again, verdict, review, games);
  const el = h("div", "ending", {}, content, buttons);

  function update(): void {
    const { status, turn, milestones, rules, puzzle, round, cardsToSpare } = table.snapshot;
    patch(el, { hidden: status === "playing", "data-status": status });
    if (status === "playing") return;
    patch(review, { hidden: !table.offers("hints") });
    patch(verdict, { hidden: !round });
    patch(games, { hidden: !!round });
    setText(again, puzzle ? "next puzzle" : round ? "next round" : "play again");
    const moves = numbered(turn, "move");
    const [title, summary] =
      status === "won"
        ? ["Summit! You won", `in ${moves}, with ${numbered(cardsToSpare ?? 0, "card")} to spare`]
        : ["You lost", `${milestones.length} of ${rules.goal} milestones in ${moves}`];
    fill(content, [title, summary], () => [
      svg("emblem", "0 0 80 76", EMBLEMS[status]),
      h("span", "words", {}, h("b", "", {}, title), h("span", "", {}, summary)),
    ]);
  }
  return { el, update };
}

/** After a win, the milestones lie where the hand was. */
export function createTrophies(table: Table): Part {
  const el = h("div", "trophies", { "aria-hidden": true });

  function update(): void {
    const { status, milestones } = table.snapshot;
    const won = status === "won" ? milestones : [];
    patch(el, { hidden: !won.length });
    fill(el, won, () =>
      won.map((route, i) => h("span", "trophy", {}, fan(route), `milestone ${i + 1}`)),
    );
  }
  return { el, update };
}
