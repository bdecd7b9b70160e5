// Generated from alpine_widget/widget/*/protocol.py by `python -m tools.generate`.

/**
 * Everything that either side sends.
 */
export interface Protocol {
  snapshot: Snapshot;
  odds: OddsPanel;
  reply: ExportReply | GamesReply | PuzzlesReply | AnswerReply | ComparisonReply | LiveReply;
  options: Options;
  envelope: Envelope;
  intent:
    | SelectIntent
    | PlayIntent
    | PredictIntent
    | GoToIntent
    | RetryIntent
    | DealIntent
    | OpenIntent
    | PuzzleIntent
    | RoundIntent
    | TurnCardIntent
    | WhyIntent
    | LineIntent
    | GameIntent
    | CoachIntent
    | TableIntent
    | TryIntent
    | LiveIntent
    | GamesIntent
    | Enquiry;
  quiz: QuizView;
  quizIntent: QuizIntent;
}
/**
 * All that the table draws.
 */
export interface Snapshot {
  deal: string;
  previousDeal: string | null;
  rules: Rules;
  rulesName: string;
  ruleFields: RuleField[];
  levels: Level[];
  puzzle: PuzzleNumbers | null;
  round: RoundView | null;
  onShow: CardsOnShow | null;
  faceDown: FaceDown | null;
  status: "playing" | "won" | "lost";
  isLost: boolean;
  cardsToSpare: number | null;
  turn: number;
  deckSize: number;
  fatigueSize: number;
  milestones: string[][];
  nextMilestone: string;
  hand: string[];
  drawn: string[];
  fromFatigue: boolean;
  selection: string[];
  extensions: string[];
  anchor: string | null;
  plans: Plan[];
  boxes: Box[];
  rest: RestButton | null;
  remarks: Remark[];
  announcement: string;
  moves: ListedMove[];
  otherLines: ListedLine[];
  exports: GameTexts | null;
  withoutExports: string;
  /**
   * Counts the changes to the game.
   */
  revision: number;
  /**
   * Counts the times that another game has been put on the table.
   */
  game: number;
  /**
   * For each view, the number of the last intent that Python has dealt with.
   */
  answered: {
    [k: string]: number;
  };
  /**
   * What observers printed or raised during the last click.
   */
  printed: string;
  /**
   * The strategy that is making the moves, if one is.
   */
  autoplayer: string | null;
  /**
   * Left out until the coach is first asked.
   */
  coach: CoachPanel | null;
  aids: ("odds" | "hints" | "solver" | "undo")[];
  offer: Offer | null;
  /**
   * That the game cannot be saved, for as long as that is so.
   */
  notice: string;
  /**
   * The CSS class of this game's still pictures, which a live view hides.
   */
  stillClass: string;
}
/**
 * The house rules.
 */
export interface Rules {
  milestones: "any" | "higher" | "longer";
  free_rest: boolean;
  hand_size: number;
  goal: number;
  set_aside: number;
  face_down: boolean;
}
/**
 * A house rule on the deal form. The type of its value says which control it needs.
 */
export interface RuleField {
  name: string;
  label: string;
  value: string | boolean | number;
  /**
   * For each value, its label.
   */
  choices?: {
    [k: string]: string;
  };
}
export interface Level {
  label: string;
  rules: Rules;
}
export interface PuzzleNumbers {
  current: number;
  next: number | null;
}
export interface RoundView {
  otherLevel: string;
  isDecided: boolean;
  lastCard: LastCard | null;
}
/**
 * A move that waits, so that the player can mark the cards that they expect to win.
 */
export interface LastCard {
  about: string;
  kept: string[];
  unseen: number[];
}
/**
 * The cards that were set aside, or the unseen ones of a set-up position.
 */
export interface CardsOnShow {
  label: string;
  /**
   * In the 52 cards by value and then suit. They are sorted, so they tell no order.
   */
  places: number[];
}
export interface FaceDown {
  count: number;
  headline: string;
  detail: string;
}
/**
 * A legal way to play the selection.
 */
export interface Plan {
  kind: "ascend" | "traverse" | "descend";
  anchor: string;
  counted: string[];
  note: string;
  loses: boolean;
}
export interface Box {
  kind: "ascend" | "traverse" | "descend";
  /**
   * The routes of this kind in the current climb, oldest first, each with its anchor last.
   */
  routes: string[][];
  toBeat: boolean;
  milestone: string[];
}
export interface RestButton {
  effect: string;
  loses: boolean;
  forced: boolean;
}
export interface Remark {
  tone: "plain" | "advice" | "ready" | "blocked" | "refused" | "danger" | "won" | "lost";
  headline: string;
  detail: string;
  /**
   * Which way of playing the selection it is about.
   */
  kind: ("ascend" | "traverse" | "descend") | null;
  /**
   * Where its figures come from.
   */
  basis: ("exact" | "estimated" | "simulated" | "sees the deck") | null;
}
export interface ListedMove {
  text: string;
  /**
   * In a few characters, like "+2".
   */
  gain: string;
  outcome: string;
  milestone: number | null;
}
export interface ListedLine {
  title: string;
  detail: string;
}
/**
 * What the copy buttons copy.
 */
export interface GameTexts {
  record: string;
  python: string;
}
export interface CoachPanel {
  busy: ("hint" | "solve" | "review") | null;
  /**
   * From 0 to 1.
   */
  progress: number;
  /**
   * The coach or the solver has shown that the game cannot be won.
   */
  isLost: boolean;
  /**
   * The remark is a hint that can be set against another move.
   */
  hasWhy: boolean;
  chance: ChanceBar | null;
  review: ReviewPanel | null;
}
/**
 * It has only the note while the figure is being worked out.
 */
export interface ChanceBar {
  note: string;
  figure?: string;
  basis?: "exact" | "estimated" | "simulated" | "sees the deck";
  value?: number;
}
export interface ReviewPanel {
  /**
   * It tells one review from the next.
   */
  number: number;
  /**
   * Whether luck or choices decided the game, or how far the review has come.
   */
  summary: string;
  story: string;
  basis: "exact" | "estimated" | "simulated" | "sees the deck";
  /**
   * The moves of the game. While the review comes in, the lists hold only the first of them.
   */
  length: number;
  /**
   * At the start, and then after each decision and each draw.
   */
  chances: number[];
  spares: number[];
  moves: ReviewEntry[];
  /**
   * The turn of the move that mattered most, which the story is about.
   */
  keyMove: number;
}
export interface ReviewEntry {
  title: string;
  hand: string;
  change: string;
  basis: "exact" | "estimated" | "simulated" | "sees the deck";
  choice: string;
  luck: string;
  advice: string;
  mistake: boolean;
  hasWhy: boolean;
}
/**
 * A button beside the remarks.
 */
export interface Offer {
  label: string;
  detail: string;
  intent: OpenIntent | LineIntent | GameIntent;
}
/**
 * Puts a saved game on the table.
 */
export interface OpenIntent {
  action: "open";
  file: string;
}
/**
 * Brings back one of the game's other lines of moves.
 */
export interface LineIntent {
  action: "line";
  place: number;
}
/**
 * Calls the method of the same name on the game.
 */
export interface GameIntent {
  action: "rest" | "undo" | "redo" | "restart" | "new_game" | "previous_game";
}
export interface OddsPanel {
  /**
   * The state that it is about, since it follows the snapshot in a message of its own.
   */
  revision: number;
  selection: string[];
  /**
   * The 52 cards, by value and then suit.
   */
  grid: ("unseen" | "hand" | "played" | "aside" | "out")[];
  /**
   * The ways to play the selection.
   */
  routes: Prospect[];
  rest: Prospect;
  outcome: ForecastResult | null;
  score: string;
  /**
   * What would mark the next forecast, or has.
   */
  marks: string;
}
/**
 * A move, with one of a note, a question to answer first, or its odds.
 */
export interface Prospect {
  title: string;
  move?: string;
  kind?: "ascend" | "traverse" | "descend";
  draw?: string;
  note?: string;
  question?: string;
  odds?: OddsFigures;
  /**
   * The forecast, with its marks.
   */
  said?: string;
}
export interface OddsFigures {
  chance: string;
  of: string;
  hands: string;
  lengths: LengthBar[];
  mean: string;
  /**
   * Places in the grid.
   */
  outs: number[];
  help: string;
  canTry: boolean;
}
export interface LengthBar {
  length: number;
  share: number;
  percent: string;
}
export interface ForecastResult {
  happened: boolean;
  headline: string;
  detail: string;
}
export interface ExportReply {
  record: string;
  python: string;
  view: number;
}
export interface GamesReply {
  view: number;
  tallies: TallyView[];
  games: ListedGame[];
  page: number;
  hasOlder: boolean;
  /**
   * Those of this page's games, in words.
   */
  places: string;
  winRate: string;
  range: [number, number, number] | null;
  notes: string[];
  problems: string[];
}
export interface TallyView {
  title: string;
  lines: TallyLine[];
  note: string;
}
export interface TallyLine {
  label: string;
  total: string;
  /**
   * Of the rounds so far, at even steps from the first to the latest.
   */
  shares: number[];
}
export interface ListedGame {
  file: string;
  deal: string;
  progress: string;
  status: "playing" | "won" | "lost";
  when: string;
  onTable: boolean;
}
export interface PuzzlesReply {
  view: number;
  grades: PuzzleGrade[];
  solved: number[];
  /**
   * The first that is not solved.
   */
  next: number | null;
}
export interface PuzzleGrade {
  label: string;
  numbers: number[];
}
export interface AnswerReply {
  view: number;
  /**
   * None until the player has made a move in a puzzle.
   */
  answer: PuzzleAnswer | null;
}
export interface PuzzleAnswer {
  isBest: boolean;
  verdict: string;
  position: string;
  /**
   * Empty while the player has a second try.
   */
  moves: TreeBranch[];
}
export interface TreeBranch {
  kind: "decision" | "draw" | "group";
  label: string;
  figure: string;
  share: number;
  note: string;
  /**
   * It is the move that the player made.
   */
  chosen: boolean;
  children: TreeBranch[];
}
export interface ComparisonReply {
  view: number;
  /**
   * None once the game has moved on.
   */
  comparison: LinesView | null;
}
/**
 * Lines side by side: a round's verdict, or why one move is better than another.
 */
export interface LinesView {
  remarks: Remark[];
  lines: ComparedLine[];
  note: string;
  tally: TallyView | null;
}
export interface ComparedLine {
  title: string;
  figure: string;
  text: string;
  /**
   * For each of the 52 cards that could come, the chance after it. It may be empty.
   */
  shares: (number | null)[];
  marks: number[];
  drawn: number[];
}
export interface LiveReply {
  view: number;
  /**
   * None once the game has moved on.
   */
  live: LiveView | null;
}
export interface LiveView {
  title: string;
  setting: string;
  /**
   * Like 'hand' or 'roll'.
   */
  noun: string;
  verb: string;
  dealt: number;
  figure: string;
  detail: string;
  /**
   * Empty while the exact answer is hidden.
   */
  exact: string;
  chart: LiveChart;
  last: LastHand | null;
  /**
   * How many cards lie face down before the first hand.
   */
  backs: number;
  drawing: Drawing | null;
  running: boolean;
  notice: string;
}
/**
 * A histogram has bars, and a running share has a line. Places are from 0 to 1.
 */
export interface LiveChart {
  across: AxisTick[];
  up: AxisTick[];
  axis: string;
  key: string;
  bars: LiveBar[];
  /**
   * The place across, and the heights of the share and of both ends of its interval.
   */
  line: [number, number, number, number][];
  exact: number | null;
}
export interface AxisTick {
  at: number;
  label: string;
}
export interface LiveBar {
  label: string;
  figure: string;
  height: number;
  exact: number | null;
  exactFigure: string;
}
export interface LastHand {
  label: string;
  verdict: string;
  happened: boolean | null;
  /**
   * By their places in the 52 cards. They are random, and tell nothing of a game's deck.
   */
  cards: number[];
  /**
   * How many of the first cards were kept, and not drawn.
   */
  kept: number;
  /**
   * Which of these cards count.
   */
  marked: number[];
}
/**
 * An outcome that is not a hand of cards.
 */
export interface Drawing {
  address: string;
  description: string;
  width: number;
  height: number;
}
/**
 * The traits that say how to show the game.
 */
export interface Options {
  size: "normal" | "large" | "projector";
  theme: "auto" | "light" | "dark";
  sort_by: "value" | "suit";
  four_colour: boolean;
  show_odds: boolean;
  predict_mode: boolean;
  show_chance: boolean;
}
export interface Envelope {
  /**
   * Which view of the game sent it.
   */
  view: number;
  /**
   * Counts that view's intents.
   */
  number: number;
  /**
   * The state that it was made on.
   */
  revision: number;
  /**
   * It is meant to follow this view's unanswered clicks, and is not half of a double click.
   */
  queued?: boolean;
}
export interface SelectIntent {
  action: "select";
  card: string;
  on: boolean;
}
export interface PlayIntent {
  action: "play";
  cards: string[];
  box: ("ascend" | "traverse" | "descend") | "";
}
export interface PredictIntent {
  action: "predict";
  move: string;
  percent: number;
}
export interface GoToIntent {
  action: "go_to";
  turn: number;
}
/**
 * Goes back to a turn of the game that was reviewed.
 */
export interface RetryIntent {
  action: "retry";
  turn: number;
}
/**
 * The deal form, as it was typed.
 */
export interface DealIntent {
  action: "deal";
  seed: string;
  rules: {
    [k: string]: string | boolean;
  };
}
export interface PuzzleIntent {
  action: "puzzle";
  puzzle: number;
}
/**
 * Deals a round that is worth playing.
 */
export interface RoundIntent {
  action: "round";
  level: string;
}
/**
 * Makes the move that waits to draw a round's last card.
 */
export interface TurnCardIntent {
  action: "turn_card";
  /**
   * The cards that the player expects to win.
   */
  marks: string[];
}
export interface WhyIntent {
  action: "why";
  /**
   * A move of the review, or -1 for the hint.
   */
  turn: number;
}
export interface CoachIntent {
  action: "hint" | "solve" | "review";
}
export interface TableIntent {
  action: "clear" | "stop" | "close_review" | "full_game" | "best_line";
}
/**
 * Opens a live dealer for a move's draw.
 */
export interface TryIntent {
  action: "try";
  move: string;
}
/**
 * For a live dealer. The widget of that name sends it with no envelope.
 */
export interface LiveIntent {
  action: "live";
  command: "deal" | "step" | "run" | "stop" | "reveal" | "hide" | "reset";
  /**
   * How many to deal or, for a step of a run, how many have been dealt.
   */
  hands: number;
}
/**
 * Asks for a page of the player's games.
 */
export interface GamesIntent {
  action: "my_games";
  page?: number;
  /**
   * The file of a game to delete first.
   */
  delete?: string;
}
/**
 * It changes no game. A view sends "shown" once, when it appears.
 */
export interface Enquiry {
  action: "export" | "puzzles" | "answer" | "reveal" | "verdict" | "shown";
}
/**
 * It has a hand or, after the last question, a summary.
 */
export interface QuizView {
  name: string;
  progress: string;
  locked: number;
  length: number;
  footnote: string;
  hand: QuizHand | null;
  summary: QuizSummary | null;
  notice: string;
}
export interface QuizHand {
  number: number;
  title: string;
  rule: string;
  route: string[];
  kept: string[];
  draws: number;
  unseen: number;
  asked: string;
  /**
   * None until the forecast is locked.
   */
  answer: QuizAnswer | null;
}
export interface QuizAnswer {
  happened: boolean;
  headline: string;
  detail: string;
  said: number;
  exact: number;
  /**
   * Each is a label and its figure.
   */
  figures: [string, string][];
  drawn: string[];
  /**
   * The best route in the new hand, if it beats the one that was played.
   */
  beating: string[];
}
export interface QuizSummary {
  headline: string;
  detail: string;
  figures: [string, string][];
  chart: LiveChart;
}
export interface QuizIntent {
  action: "quiz";
  command: "lock" | "next";
  /**
   * The number of the question that was on the table.
   */
  question: number;
  percent: number;
}
