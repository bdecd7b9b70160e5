/** Puts the table together. It shows what Python sends, and decides nothing. */

import { createChanceBar } from "./coach/chance";
import { createReview } from "./coach/review";
import { focused, h, holdsFocus, patch } from "./dom";
import { enableDrag } from "./drag";
import { prepareFaces } from "./faces";
import { createGround } from "./ground";
import { enableKeyboard } from "./keyboard";
import type { Model } from "./link";
import { createMotion } from "./motion";
import { mount } from "./mount";
import { createOdds } from "./odds";
import { createPanels, guardDoubleClicks } from "./panels";
import { createBoxes } from "./parts/boxes";
import { createEnding, createTrophies } from "./parts/ending";
import { createHand } from "./parts/hand";
import { createLegend } from "./parts/legend";
import { createMessage } from "./parts/message";
import { createMoves } from "./parts/moves";
import { createGoal, createPiles } from "./parts/piles";
import { createSummit } from "./parts/summit";
import { createToolbar } from "./parts/toolbar";
import { createNotice, createPrinted, createSilence } from "./parts/trouble";
import { keepStillFresh } from "./still-picture";
import { Table } from "./table";
import { watchHostTheme } from "./theme";

function render({ model, el }: { model: Model; el: HTMLElement }): () => void {
  const closing = new AbortController();
  const table = new Table(model, redraw, closing.signal);
  const parts = {
    piles: createPiles(table),
    goal: createGoal(table),
    chance: createChanceBar(table),
    boxes: createBoxes(table),
    ending: createEnding(table),
    message: createMessage(table),
    silence: createSilence(table),
    hand: createHand(table),
    trophies: createTrophies(table),
    legend: createLegend(table),
    notice: createNotice(table),
    toolbar: createToolbar(table),
    review: createReview(table),
    odds: createOdds(table),
    summit: createSummit(table),
    moves: createMoves(table),
    printed: createPrinted(table),
    panels: createPanels(table),
  };
  const { summit, moves, odds, ...main } = parts;
  const board = h(
    "div",
    "board",
    {},
    createGround(),
    ...Object.values(main).map((part) => part.el),
    h("div", "side", {}, summit.el, moves.el),
  );
  // Focusable, so that a click on bare table does not give the keyboard to the notebook.
  const attributes = { tabindex: -1, role: "group", "aria-label": "Alpine solitaire" };
  const frame = h("div", "frame", {}, h("div", "main", {}, board), odds.el);
  const root = h("div", "", attributes, frame);
  root.className = "alpine";

  const moveCards = createMotion(board, table);
  let hostIsDark = false;
  let arrangement: string | undefined;

  function redraw(): void {
    const { link, snapshot } = table;
    const next = `${snapshot.revision} ${link.option("sort_by")}`;
    const rearranged = arrangement !== undefined && arrangement !== next;
    arrangement = next;

    table.followGame();
    table.endStaleTrial();
    const hadFocus = holdsFocus(root);
    const theme = link.option("theme");
    patch(root, {
      "data-theme": theme === "auto" ? (hostIsDark ? "dark" : "light") : theme,
      "data-odds": table.oddsMode !== undefined,
      "data-chance": link.option("show_chance"),
      "data-face-down": !!snapshot.faceDown,
      "data-size": link.option("size"),
      "data-four-colour": link.option("four_colour"),
      "data-status": snapshot.status,
      "data-turn": snapshot.turn,
      "data-panel": table.local.panel,
    });
    for (const { el } of Object.values(parts)) {
      patch(el, { inert: table.local.panel !== null && el !== parts.panels.el });
    }
    for (const part of Object.values(parts)) part.update();
    if (rearranged) moveCards();
    // Focus that fell to the page would send the next key to the notebook.
    const holder = focused(root);
    if (hadFocus && (!root.contains(holder) || holder?.closest("[hidden], [inert]"))) {
      root.focus({ preventScroll: true });
    }
  }

  enableKeyboard(root, table);
  guardDoubleClicks(root, table);
  root.addEventListener("focus", () => parts.panels.takeFocus());
  enableDrag(board, table);
  watchHostTheme((dark) => {
    if (arrangement && dark === hostIsDark) return;
    hostIsDark = dark;
    redraw();
  }, closing.signal);
  const unmount = mount(el, root, table.snapshot.stillClass, closing);
  setTimeout(prepareFaces, 100);
  return unmount;
}

export default {
  initialize: ({ model }: { model: Model }) =>
    keepStillFresh(model, JSON.parse(model.get("_table")).stillClass),
  render,
};
