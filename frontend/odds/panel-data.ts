/** What Python sends the odds panel. alpine_widget/widget/odds_panel.py builds the same shape. */

import type { Card, Kind } from "../snapshot";

export type Whereabouts = "unseen" | "hand" | "played";

export interface Odds {
  chance: string;
  of: string;
  hands: string;
  lengths: { length: number; share: number; percent: string }[];
  mean: string;
  /** Places in the grid. */
  outs: number[];
  help: string;
}

/** A move, with one of a note, a question to answer first, or its odds. */
export interface Prospect {
  title: string;
  move?: string;
  kind?: Kind;
  draw?: string;
  note?: string;
  question?: string;
  odds?: Odds;
  said?: string;
}

export interface PanelData {
  /** The state that it is about, since it follows the snapshot in a message of its own. */
  revision: number;
  selection: Card[];
  /** By value and then suit. */
  grid: Whereabouts[];
  /** The ways to play the selection. */
  routes: Prospect[];
  rest: Prospect;
  outcome: { happened: boolean; headline: string; detail: string } | null;
  score: string;
}
