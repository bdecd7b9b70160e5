/** What Python sends of the coach. alpine_widget/widget/coach_words.py builds the same shapes. */

export type Question = "hint" | "solve" | "review";
export type Basis = "exact" | "simulated" | "sees the deck";
/** A chance between the ends of its interval. */
export type Range = [low: number, value: number, high: number];

/** Only the note, while the figure is being worked out. */
export interface Chance {
  note: string;
  figure?: string;
  basis?: Basis;
  range?: Range;
}

export interface ReviewedMove {
  title: string;
  hand: string;
  change: string;
  basis: Basis;
  decision: string;
  draw: string;
  /** Empty unless it was one. */
  mistake: string;
}

export interface Review {
  summary: string;
  method: string;
  /** At the start, and then after each decision and each draw. */
  chances: Range[];
  moves: ReviewedMove[];
  worst: number;
}

export interface CoachData {
  busy: Question | null;
  chance: Chance | null;
  review: Review | null;
}
