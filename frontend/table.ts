/** What every part of the table is given: the link, this view's own state, and the commands. */

import { Link, type Model } from "./link";
import type { Aid, Card, Kind, Plan, Snapshot } from "./types";

export type PanelName =
  | "menu"
  | "rules"
  | "deal"
  | "games"
  | "lines"
  | "puzzles"
  | "answer"
  | "marks"
  | "verdict"
  | "why"
  | "trial"
  | "solve"
  | "options"
  | "keys"
  | "text";

export interface Part {
  el: HTMLElement;
  update(): void;
}

interface Local {
  panel: PanelName | null;
  /** The play box under the pointer or the focus. */
  aim: Kind | null;
  /** On a narrow table the move list is folded away. */
  movesUnfolded: boolean;
  /** What the text panel shows, when the clipboard is closed to us. */
  text: string;
  /** The move that "try it" was pressed for, and the state of the game then. */
  tried: { move: string; revision: number } | null;
  /** The move of the review that "why" was pressed for, or -1 for the hint. */
  whyTurn: number;
}

export class Table {
  readonly link: Link;
  readonly local: Local = {
    panel: null,
    aim: null,
    movesUnfolded: false,
    text: "",
    tried: null,
    whyTurn: -1,
  };

  private shown: Snapshot | undefined; // A new view has seen no move being made.

  constructor(
    model: Model,
    private readonly redraw: () => void,
    readonly closed: AbortSignal,
  ) {
    this.link = new Link(model, redraw, closed);
  }

  get snapshot() {
    return this.link.snapshot;
  }

  /** The way of playing the selection that the hand's marks describe. */
  get plan(): Plan | undefined {
    const { plans } = this.snapshot;
    return plans.find((plan) => plan.kind === this.local.aim) ?? plans[0];
  }

  get oddsMode(): "show_odds" | "predict_mode" | undefined {
    return (["predict_mode", "show_odds"] as const).find((name) => this.link.option(name));
  }

  offers(aid: Aid): boolean {
    return this.snapshot.aids.includes(aid);
  }

  get canUndo(): boolean {
    if (!this.offers("undo")) return false;
    // Only an untouched deal is taken back, so that one undo too many cannot drop a played game.
    const { turn, moves, previousDeal } = this.snapshot;
    return turn > 0 || (!moves.length && previousDeal !== null);
  }

  get canRedo(): boolean {
    return this.snapshot.turn < this.snapshot.moves.length;
  }

  /** Some panels open by themselves as a puzzle or a round goes on, and close if it goes back. */
  followGame(): void {
    const [before, now] = [this.shown, this.snapshot];
    const follow = (panel: PanelName, applies: unknown, begins: unknown) => {
      if (applies && begins) this.local.panel = panel;
      else if (!applies && this.local.panel === panel) this.local.panel = null;
    };
    const isOwnMove = before?.deal === now.deal && !before.autoplayer;
    follow("answer", now.puzzle && now.turn, now.turn === 1 && before?.turn === 0);
    follow("marks", now.round?.lastCard, !before?.round?.lastCard);
    follow("verdict", now.round?.isDecided, isOwnMove && !before.round?.isDecided);
    follow("why", before?.revision === now.revision, false);
    this.shown = now;
  }

  explain(whyTurn: number): void {
    this.set({ panel: "why", whyTurn });
  }

  tryMove(move: string): void {
    this.set({ panel: null }); // So that another move's dealer is built afresh.
    this.set({ panel: "trial", tried: { move, revision: this.snapshot.revision } });
  }

  endStaleTrial(): void {
    const isStale = this.local.tried?.revision !== this.snapshot.revision || !this.oddsMode;
    if (this.local.panel === "trial" && isStale) this.local.panel = null;
  }

  /** After the last puzzle comes their list. */
  nextPuzzle(): void {
    const puzzle = this.snapshot.puzzle?.next;
    this.set({ panel: puzzle ? null : "puzzles" });
    if (puzzle) this.link.send({ action: "puzzle", puzzle });
  }

  set(changes: Partial<Local>): void {
    const leavesMarks = this.local.panel === "marks" && changes.panel !== undefined;
    Object.assign(this.local, changes);
    if (leavesMarks) this.link.send({ action: "clear" }); // The move that waits is taken back.
    this.redraw();
  }

  togglePanel(name: PanelName): void {
    this.set({ panel: this.local.panel === name ? null : name });
  }

  toggleCard(card: Card): void {
    this.link.send({ action: "select", card, on: !this.link.selection.includes(card) });
  }

  toggleSort(): void {
    this.link.setOptions({ sort_by: this.link.option("sort_by") === "value" ? "suit" : "value" });
  }

  /** Odds, predict mode, or neither. Asking for one turns the other off. */
  toggleOdds(name: "show_odds" | "predict_mode"): void {
    if (!this.offers("odds")) return;
    const on = this.oddsMode !== name;
    this.link.setOptions({ show_odds: false, predict_mode: false, [name]: on });
  }

  toggleChance(): void {
    if (this.offers("hints"))
      this.link.setOptions({ show_chance: !this.link.option("show_chance") });
  }

  hint(): void {
    if (this.offers("hints")) this.link.send({ action: "hint" });
  }

  play(box: Kind | ""): void {
    this.link.send({ action: "play", cards: this.link.selection, box });
  }

  undo(): void {
    if (this.canUndo) this.link.send({ action: this.snapshot.turn ? "undo" : "previous_game" });
  }

  redo(): void {
    if (this.canRedo) this.link.send({ action: "redo" });
  }
}
