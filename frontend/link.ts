/** The one connection to Python: a snapshot comes in, and numbered intents go out. */

import type {
  Card,
  Envelope,
  ExportReply,
  GameTexts,
  Intent,
  OddsPanel,
  Options,
  Snapshot,
} from "./types";

interface Traits extends Options {
  _table: string;
  _odds: string;
  _clicked_revision: number;
}

export interface Model {
  get<Name extends keyof Traits>(name: Name): Traits[Name];
  set(name: keyof Traits, value: unknown): void;
  save_changes(): void;
  send(message: Intent & Envelope): void;
  on(event: string, listener: (reply: ExportReply) => void): void;
  off(event: string, listener: (reply: ExportReply) => void): void;
}

const PATIENCE_MS = 2500;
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
  "predict",
  "hint",
  "solve",
  "review",
];

export class Link {
  snapshot: Snapshot;
  odds: OddsPanel | null;
  /** Python has left an intent unanswered for too long. */
  silent = false;
  private readonly view = crypto.getRandomValues(new Uint32Array(1))[0] ?? 0;
  private sent = 0;
  private waiting: { intent: Intent; number: number; revision: number }[] = [];
  private timer: number | undefined;
  private deliver: ((exports: GameTexts) => void) | undefined;

  constructor(
    private readonly model: Model,
    private readonly changed: () => void,
    closed: AbortSignal,
  ) {
    this.snapshot = JSON.parse(model.get("_table"));
    this.odds = JSON.parse(model.get("_odds"));
    const listen = (event: string, listener: (reply: ExportReply) => void) => {
      model.on(event, listener);
      closed.addEventListener("abort", () => model.off(event, listener));
    };
    listen("change:_table", () => this.receive());
    listen("change:_odds", () => {
      this.odds = JSON.parse(model.get("_odds"));
      changed();
    });
    listen("msg:custom", (reply) => reply.view === this.view && this.deliver?.(reply));
    for (const name of OPTIONS) listen(`change:${name}`, () => changed());
    closed.addEventListener("abort", () => clearTimeout(this.timer));
  }

  /** Python's selection with this view's unanswered clicks on top, so that none waits or is lost. */
  get selection(): Card[] {
    let cards = this.snapshot.selection;
    for (const { intent } of this.waiting) {
      if (intent.action === "clear") cards = [];
      if (intent.action !== "select") continue;
      cards = cards.filter((card) => card !== intent.card);
      if (intent.on && this.snapshot.hand.includes(intent.card)) cards.push(intent.card);
    }
    return cards;
  }

  option<Name extends keyof Options>(name: Name): Options[Name] {
    return this.model.get(name);
  }

  setOptions(changes: Partial<Options>): void {
    for (const name of OPTIONS) if (name in changes) this.model.set(name, changes[name]);
    this.model.save_changes();
  }

  send(intent: Intent): void {
    const envelope = { number: ++this.sent, revision: this.snapshot.revision };
    if (!this.waiting.length) this.startTimer();
    this.waiting.push({ intent, ...envelope });
    try {
      this.model.send({ ...intent, ...envelope, view: this.view });
    } catch {
      this.silent = true; // Some hosts throw once the kernel is gone.
    }
    if (this.silent || intent.action === "select" || intent.action === "clear") this.changed();
  }

  /** From the snapshot where it has them, so that they outlive the kernel. */
  exports(): Promise<GameTexts> {
    return new Promise((resolve) => {
      if (this.snapshot.exports) return resolve(this.snapshot.exports);
      this.deliver = resolve;
      this.send({ action: "export" });
    });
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
    if (done.some((d) => d.revision < revision && !LEAVES_GAME_ALONE.includes(d.intent.action))) {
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
      this.changed();
    }, PATIENCE_MS);
  }
}
