/** What Python sends. alpine_widget/widget/snapshot.py builds the same shape. */

import type { Basis, CoachData, Question } from "./coach/data";

/** A card's text form, like "10H". */
export type Card = string;
export type Kind = "ascend" | "traverse" | "descend";

export interface Rules {
  milestones: "any" | "higher" | "longer";
  free_rest: boolean;
  hand_size: number;
  goal: number;
}

export interface Box {
  kind: Kind;
  /** The routes of this kind in the current climb, oldest first, each with its anchor last. */
  routes: Card[][];
  toBeat: boolean;
  milestone: Card[];
}

/** A legal way to play the selection. */
export interface Plan {
  kind: Kind;
  anchor: Card;
  counted: Card[];
  note: string;
  loses: boolean;
}

export interface Remark {
  tone: "plain" | "advice" | "ready" | "blocked" | "refused" | "danger" | "won" | "lost";
  headline: string;
  detail: string;
  kind: Kind | null;
  basis: Basis | null;
}

export interface Exports {
  record: string;
  python: string;
}

export interface Snapshot {
  revision: number;
  /** For each view, the number of the last intent that Python has dealt with. */
  answered: Record<string, number>;
  seed: string;
  deal: string;
  previousDeal: string | null;
  rules: Rules;
  houseRules: boolean;
  limits: Record<"hand_size" | "goal", [number, number]>;
  status: "playing" | "won" | "lost";
  turn: number;
  deckSize: number;
  fatigueSize: number;
  milestones: Card[][];
  hand: Card[];
  drawn: Card[];
  fromFatigue: boolean;
  selection: Card[];
  extensions: Card[];
  anchor: Card | null;
  plans: Plan[];
  boxes: Box[];
  rest: { effect: string; loses: boolean; forced: boolean } | null;
  remarks: Remark[];
  announcement: string;
  moves: { text: string; draws: number; milestone: number | null }[];
  exports: Exports | null;
  printed: string;
  /** The strategy that is making the moves, if one is. */
  autoplayer: string | null;
  /** Null until the coach is first asked. */
  coach: CoachData | null;
}

/** The traits that say how to show the game. */
export interface Options {
  size: "normal" | "large" | "projector";
  theme: "auto" | "light" | "dark";
  sort_by: "value" | "suit";
  four_colour: boolean;
  show_odds: boolean;
  predict_mode: boolean;
  show_chance: boolean;
}

export type Intent =
  | { action: "select"; card: Card; on: boolean }
  | { action: "play"; cards: Card[]; box: Kind | "" }
  | { action: "predict"; move: string; percent: number }
  | { action: "go_to"; turn: number }
  | { action: "deal"; seed: string; rules: Record<keyof Rules, string | boolean> }
  | { action: "clear" | "rest" | "undo" | "redo" | "restart" }
  | { action: "new_game" | "previous_game" | "export" }
  | { action: Question | "close_review" };
