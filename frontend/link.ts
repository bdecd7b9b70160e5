/** The one connection to Python: a snapshot comes in, and numbered intents go out. */

import type {
  Card,
  Enquiry,
  Envelope,
  GamesIntent,
  GameTexts,
  Intent,
  OddsPanel,
  Options,
  Reply,
  Snapshot,
  TryIntent,
  WhyIntent,
} from "./types";

interface Traits extends Options {
  _table: string;
  _odds: string;
  _clicked_revision: number;
}

export interface Model {
  /** From a host without cells: what to do when Python is silent. */
  silenceAdvice?: string;
  get<Name extends keyof Traits>(name: Name): Traits[Name];
  set(name: keyof Traits, value: unknown): void;
  save_changes(): void;
  send(message: Intent & Envelope): void;
  on(event: string, listener: (reply: Reply) => void): void;
  off(event: string, listener: (reply: Reply) => void): void;
}

export const PATIENCE_MS = 2500;
const DOUBLE_CLICK_MS = 500;
const OPTIONS = [
  "size",
  "theme",
  "sort_by",
  "four_colour",
  "show_odds",
  "predict_mode",
  "show_chance",
] as const satisfies (keyof Options)[];
const LEAVES_GAME_ALONE: Intent["action"][] = [
  "select",
  "clear",
  "export",
  "my_games",
  "puzzles",
  "answer",
  "reveal",
  "verdict",
  "why",
  "predict",
  "hint",
  "solve",
  "review",
  "stop",
  "try",
  "live",
];

interface Sent {
  intent: Intent;
  number: number;
  revision: number;
  time: number;
}

const changesGame = ({ intent }: Sent) => !LEAVES_GAME_ALONE.includes(intent.action);

export class Link {
  snapshot: Snapshot;
  odds: OddsPanel | null;
  /** The latest reply that a panel has asked for. */
  reply: Exclude<Reply, GameTexts> | undefined;
  /** Python has left an intent unanswered for too long. */
  silent = false;
  private readonly view = crypto.getRandomValues(new Uint32Array(1))[0] ?? 0;
  private sent = 0;
  private waiting: Sent[] = [];
  private timer: number | undefined;
  private deliver: ((exports?: GameTexts) => void) | undefined;

  constructor(
    readonly model: Model,
    private readonly changed: () => void,
    closed: AbortSignal,
  ) {
    this.snapshot = JSON.parse(model.get("_table"));
    this.odds = JSON.parse(model.get("_odds"));
    const listen = (event: string, listener: (reply: Reply) => void) => {
      model.on(event, listener);
      closed.addEventListener("abort", () => model.off(event, listener));
    };
    listen("change:_table", () => this.receive());
    listen("change:_odds", () => {
      this.odds = JSON.parse(model.get("_odds"));
      changed();
    });
    listen("msg:custom", (reply) => {
      if (reply.view !== this.view) return;
      if ("record" in reply) this.deliver?.(reply);
      else this.reply = reply;
      changed();
    });
    for (const name of OPTIONS) listen(`change:${name}`, () => changed());
    closed.addEventListener("abort", () => clearTimeout(this.timer));
    // No one is waiting for the answer, so a busy kernel need not be reported.
    this.post({ action: "shown" }, false);
  }

  /** Python's selection with this view's unanswered clicks on top, so that none waits or is lost. */
  get selection(): Card[] {
    let cards = this.snapshot.selection;
    // A move empties the selection. That shows only if the player has gone on, or must wait.
    let moved = false;
    for (const sent of this.waiting) {
      const { intent } = sent;
      moved ||= changesGame(sent);
      if (intent.action === "clear") cards = [];
      if (intent.action !== "select") continue;
      if (moved) cards = [];
      moved = false;
      cards = cards.filter((card) => card !== intent.card);
      if (intent.on && this.snapshot.hand.includes(intent.card)) cards.push(intent.card);
    }
    return moved && this.silent ? [] : cards;
  }

  get movesWaiting(): number {
    return this.waiting.filter(changesGame).length;
  }

  option<Name extends keyof Options>(name: Name): Options[Name] {
    return this.model.get(name);
  }

  setOptions(changes: Partial<Options>): void {
    for (const name of OPTIONS) if (name in changes) this.model.set(name, changes[name]);
    this.model.save_changes();
  }

  send(intent: Intent): void {
    if (this.isRepeat(intent)) return;
    if (!this.waiting.length) this.startTimer();
    const { revision } = this.snapshot;
    const queued = this.movesWaiting > 0;
    this.waiting.push({ intent, number: this.sent + 1, revision, time: performance.now() });
    if (!this.post(intent, queued)) this.silent = true;
    if (this.silent || intent.action === "select" || intent.action === "clear") this.changed();
  }

  /** For a panel that is being built. */
  enquire(intent: Enquiry | GamesIntent | TryIntent | WhyIntent): void {
    this.reply = undefined;
    queueMicrotask(() => this.send(intent)); // Sending can redraw, and so can a panel.
  }

  /** From the snapshot where it has them, so that they outlive the kernel. */
  exports(): Promise<GameTexts | undefined> {
    return new Promise((resolve) => {
      if (this.snapshot.exports || this.silent) return resolve(this.snapshot.exports ?? undefined);
      this.deliver = resolve;
      this.send({ action: "export" });
    });
  }

  /** The second half of a double click, while Python has not yet answered the first. */
  private isRepeat(intent: Intent): boolean {
    const last = this.waiting.at(-1);
    if (!last || JSON.stringify(last.intent) !== JSON.stringify(intent)) return false;
    if (["undo", "redo", "live"].includes(intent.action)) return false;
    return intent.action === "play" || performance.now() - last.time < DOUBLE_CLICK_MS;
  }

  private post(intent: Intent, queued: boolean): boolean {
    const { revision } = this.snapshot;
    try {
      this.model.send({ ...intent, view: this.view, number: ++this.sent, revision, queued });
      return true;
    } catch {
      return false; // Some hosts throw once the kernel is gone.
    }
  }

  private receive(): void {
    this.snapshot = JSON.parse(this.model.get("_table"));
    const { answered, revision } = this.snapshot;
    const last = answered[this.view] ?? 0;
    const done = this.waiting.filter(({ number }) => number <= last);
    if (done.length) {
      this.waiting = this.waiting.slice(done.length);
      this.silent = false;
      clearTimeout(this.timer);
      if (this.waiting.length) this.startTimer();
    }
    this.changed();
    if (done.some((sent) => sent.revision < revision && changesGame(sent))) {
      // marimo re-runs dependent cells only when the browser sets a trait.
      setTimeout(() => {
        this.model.set("_clicked_revision", revision);
        this.model.save_changes();
      }, 50);
    }
  }

  private startTimer(): void {
    this.timer = setTimeout(() => {
      this.silent = true;
      this.deliver?.();
      this.changed();
    }, PATIENCE_MS);
  }
}
