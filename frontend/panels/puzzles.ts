/** The list of puzzles, and a puzzle's answer: a tree with the exact chance of every move. */

import { showRange } from "../coach/chance";
import { button, fill, h, patch } from "../dom";
import { withSuits } from "../faces";
import { icon } from "../icons";
import type { Part, Table } from "../table";
import type { PuzzleAnswer, PuzzleGrade, PuzzlesReply, TreeBranch } from "../types";
import { choose } from "./games";

const ABOUT =
  "Each is the end of a game, with one best move. They are graded by how many draws you must think through.";
const ROWS_IN_VIEW = 7;
const KEY =
  "Choose the highest chance at a decision (square), and average over a draw (round). Click a line to unfold it.";

export function waiting({ link }: Table): HTMLElement[] {
  return [h("p", "idle", {}, link.silent ? "Python is not answering." : "Looking…")];
}

function gradeSection(
  table: Table,
  { label, numbers }: PuzzleGrade,
  solved: number[],
): HTMLElement {
  const buttons = numbers.map((puzzle) => {
    const current = puzzle === table.snapshot.puzzle?.current ? "true" : null;
    const isSolved = solved.includes(puzzle);
    const name = `puzzle ${puzzle}${isSolved ? ", solved" : ""}`;
    const attributes = { "aria-label": name, "aria-current": current, "data-solved": isSolved };
    const open = choose(table, { action: "puzzle", puzzle });
    return button("chip", attributes, open, `${puzzle}`, ...(isSolved ? [icon("tick")] : []));
  });
  return h("div", "section", {}, h("b", "", {}, label), h("div", "numbers", {}, ...buttons));
}

function puzzleList(table: Table, { grades, solved, next }: PuzzlesReply): HTMLElement[] {
  const total = grades.flatMap(({ numbers }) => numbers).length;
  const count = h("b", "", {}, `You have solved ${solved.length} of ${total}.`);
  const open = (puzzle: number) =>
    button("primary", {}, choose(table, { action: "puzzle", puzzle }), `open puzzle ${puzzle}`);
  return [
    h("p", "", {}, ABOUT),
    h("div", "submit", {}, ...(next ? [open(next)] : []), count),
    ...grades.map((grade) => gradeSection(table, grade, solved)),
  ];
}

export function createPuzzles(table: Table): Part {
  const el = h("div", "stacked");
  table.link.enquire({ action: "puzzles" });

  function update(): void {
    const { reply, silent } = table.link;
    const list = reply && "grades" in reply ? reply : undefined;
    fill(el, list ?? silent, () => (list ? puzzleList(table, list) : waiting(table)));
  }
  return { el, update };
}

function branchOf(branch: TreeBranch, open = false): HTMLElement {
  const { kind, label, figure, share, note, chosen, children } = branch;
  const track = h("span", figure ? "track" : "");
  if (figure) showRange(track, [share, share, share]);
  const row = [
    h(
      "span",
      "words",
      {},
      h("span", "label", {}, ...withSuits(label)),
      ...(chosen ? [h("b", "yours", {}, "your move")] : []),
      // Each sentence wraps as a whole, so that a sum stays on one line.
      ...(note.match(/\S.*?\.(?= |$)/g) ?? []).flatMap((sentence) => [
        " ",
        h("span", "small", {}, ...withSuits(sentence)),
      ]),
    ),
    h("b", "", {}, figure),
    track,
  ];
  if (!children.length) return h("div", "branch", { "data-kind": kind }, ...row);
  return h(
    "details",
    "",
    { open },
    h("summary", "branch", { "data-kind": kind, tabindex: 0 }, ...row),
    h("div", "twigs", {}, ...children.map((child) => branchOf(child))),
  );
}

function answerOf({ isBest, verdict, position, moves }: PuzzleAnswer): HTMLElement[] {
  const tone = { "data-tone": isBest ? "ready" : "blocked", role: "status" };
  const tree = { tabindex: 0, role: "group", "aria-label": "Every move" };
  const hasRoom = moves.length + (moves[0]?.children.length ?? 0) <= ROWS_IN_VIEW;
  const about = [
    h("div", "remark", tone, icon(isBest ? "tick" : "info"), h("b", "", {}, ...withSuits(verdict))),
    h("p", "", {}, ...withSuits(position)),
  ];
  if (!moves.length) return about;
  return [
    ...about,
    h("div", "tree", tree, ...moves.map((move, place) => branchOf(move, hasRoom && place === 0))),
    h("p", "small", {}, KEY),
  ];
}

export function createAnswer(table: Table): Part {
  const content = h("div", "stacked");
  const retry = button("chip", {}, choose(table, { action: "restart" }), "try again");
  const buttons = h(
    "div",
    "submit",
    {},
    button("primary", {}, () => table.nextPuzzle(), "next puzzle"),
    button("chip", {}, () => table.set({ panel: null }), "play on"),
    retry,
  );
  const secondTry = h(
    "div",
    "submit",
    {},
    button("primary", {}, choose(table, { action: "restart" }), "have a second try"),
    button("chip", {}, () => table.link.send({ action: "reveal" }), "show the answer"),
  );
  const el = h("div", "stacked", {}, content, buttons, secondTry);
  el.classList.add("alpine-answer");
  let askedAt: number | undefined;

  function update(): void {
    const { link, snapshot } = table;
    // Code may have undone the move and made another while the panel was open.
    if (askedAt !== snapshot.revision) link.enquire({ action: "answer" });
    askedAt = snapshot.revision;
    const answer = link.reply && "answer" in link.reply ? link.reply.answer : null;
    fill(content, answer?.verdict ?? link.silent, () =>
      answer ? answerOf(answer) : waiting(table),
    );
    patch(buttons, { hidden: !answer?.moves.length });
    patch(secondTry, { hidden: !answer || answer.moves.length > 0 });
    patch(retry, { hidden: !table.offers("undo") });
  }
  return { el, update };
}
