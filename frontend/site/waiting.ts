/** A wait for downloads, which never goes on in silence. */

import { tell, tellUnsaved, withdraw } from "./notices";
import type { News } from "./python";
import { find } from "./site";

const PATIENCE_MS = 15_000;
const START_PATIENCE_MS = 45_000; // An old phone is slow, and there is no progress to be seen.

let waits = 0;

type Show = (words: string, share: number) => void;

export class Wait {
  private readonly topic = `wait ${++waits}`;
  private timer: number | undefined;
  private isOver = false;

  constructor(
    private readonly show: Show,
    private readonly retry: () => void = () => location.reload(),
  ) {}

  progress(words: string, share: number, patience = PATIENCE_MS): void {
    if (this.isOver) return;
    this.show(words, share);
    this.quieten();
    const slow = "This is taking longer than it should. Check your connection.";
    this.timer = setTimeout(() => this.offerRetry(slow), patience);
  }

  fail(words: string): void {
    this.end("");
    this.offerRetry(`${words} Check your connection. Your work is safe.`);
  }

  end(words = ""): void {
    this.isOver = true;
    this.quieten();
    this.show(words, 1);
  }

  /** Follows the Python that starts in this worker. */
  follow(worker: Worker): void {
    this.progress("Fetching Python", 0);
    worker.addEventListener("error", () => this.isOver || this.fail("Python could not start."));
    worker.addEventListener("message", ({ data }: MessageEvent<Partial<News> | null>) => {
      if (data?.unsaved !== undefined) tellUnsaved(data.unsaved);
      if (data?.failure) this.fail(`Python could not start (${data.failure}).`);
      if (!data?.fetched) return;
      const [done, all] = data.fetched;
      const words = `Fetching Python: ${Math.floor((100 * done) / all)}%`;
      if (done < all) this.progress(words, (0.9 * done) / all);
      else this.progress("Starting Python", 0.9, START_PATIENCE_MS);
    });
  }

  private quieten(): void {
    clearTimeout(this.timer);
    withdraw(this.topic);
  }

  private offerRetry(words: string): void {
    tell(this.topic, words, { "Try again": this.retry });
  }
}

/** On the page's picture of cards. */
export function onLoadingScreen(): Show {
  const [bar, label] = [find<HTMLProgressElement>("progress"), find(".alpine-loading span")];
  return (words, share) => {
    label.textContent = words;
    bar.value = share;
    bar.hidden = !words;
  };
}
