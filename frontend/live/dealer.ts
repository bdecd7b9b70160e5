/** A live dealer: its chart, its last hand and its buttons. The table's "try it" uses it too. */

import { button, fill, h, patch, setText } from "../dom";
import { back, cardAt, face, namesAt, withSuits } from "../faces";
import { createGround } from "../ground";
import { type IconName, icon } from "../icons";
import type { LiveIntent, LiveView, Options } from "../types";
import { createChart } from "./chart";

type Command = LiveIntent["command"];
type Size = Options["size"];

const AMOUNTS = [1, 10, 100, 1000];
const SLOW_HANDS = 8; // A run shows its first hands long enough to read.
const [SLOW_STEP_MS, STEP_MS] = [600, 110];
const SIZES: Size[] = ["normal", "large", "projector"];

function cardsOf({ last, backs, drawing }: LiveView): HTMLElement[] {
  if (drawing) {
    const style = `max-height:${drawing.height / 10.5}em;aspect-ratio:${drawing.width / drawing.height}`;
    return [h("img", "", { src: drawing.address, alt: "", style })];
  }
  if (!last) return Array.from({ length: backs }, () => h("span", "live-card", {}, back()));
  return last.cards.map((place, at) => {
    const isFirstDrawn = at > 0 && at === last.kept;
    const marks = { "data-counts": last.marked.includes(at), "data-first-drawn": isFirstDrawn };
    return h("span", "live-card", marks, face(cardAt(place)));
  });
}

function captionOf({ last, noun }: LiveView): (Node | string)[] {
  if (!last) return [`No ${noun} yet`];
  const hints = [
    last.marked.length ? "The gold cards count." : "",
    last.kept && last.kept < last.cards.length ? "Those after the gap were drawn." : "",
  ];
  const verdict = h("b", "", { "data-happened": `${last.happened}` }, last.verdict);
  return [`${last.label}:`, verdict, h("span", "small", {}, hints.join(" ").trim())];
}

/** With `resize`, it has a button for its size. */
export function createDealer(send: (intent: LiveIntent) => void, resize?: (size: Size) => void) {
  const order = (command: Command, hands = 0) => send({ action: "live", command, hands });
  let shown: LiveView | undefined;
  let nextStep: number | undefined;
  let askedAt: number | undefined;

  const keyed = new Map<string, HTMLElement>();
  function tool(name: string, key: string, press: () => void, ...content: (Node | string)[]) {
    const attributes = { "aria-keyshortcuts": key, title: `key: ${key.toUpperCase()}` };
    const el = button(name, attributes, press, ...content);
    keyed.set(key, el);
    return el;
  }
  const deals = AMOUNTS.map((hands, place) => {
    const amount = hands.toLocaleString("en");
    const el = tool("live-deal", `${place + 1}`, () => order("deal", hands), amount);
    patch(el, { "data-first": place === 0 });
    return el;
  });
  const run = tool("tool", "r", () => order(shown?.running ? "stop" : "run"));
  const reveal = tool("tool", "e", () => order(shown?.exact ? "hide" : "reveal"));
  const reset = tool("tool", "n", () => order("reset"), icon("restart"), "start again");
  let size: Size = "large";
  const nextSize = () => SIZES[(SIZES.indexOf(size) + 1) % SIZES.length] ?? size;
  const sizer = resize
    ? [tool("tool", "s", () => resize(nextSize()), icon("options"), "size")]
    : [];
  const verb = h("span", "", { "aria-hidden": true });
  const label = (el: HTMLElement, name: IconName, words: string) =>
    fill(el, words, () => [icon(name), words]);

  const [title, setting] = [h("b"), h("span", "small")];
  const [figure, detail] = [h("b", "live-figure"), h("span", "small")];
  const chart = createChart();
  const caption = h("div", "live-caption");
  const cards = h("div", "live-cards", { role: "img" });
  const notice = h("pre", "live-notice", { role: "alert" });
  const spoken = h("span", "unseen", { "aria-live": "polite" });
  const tools = h(
    "div",
    "live-tools",
    {},
    h("div", "tools", {}, verb, ...deals, run),
    h("div", "tools", {}, reveal, reset, ...sizer),
  );
  const head = h(
    "div",
    "live-head",
    {},
    h("div", "", {}, title, figure),
    h("div", "", {}, setting, detail),
  );
  const below = h("div", "live-below", {}, createGround(), caption, cards, notice, tools);
  const el = h("div", "live", {}, head, chart.el, below, spoken);

  /** Each step is asked for only once the last has come, so a slow kernel gets no backlog. */
  function paceRun({ running, dealt }: LiveView): void {
    if (running && askedAt === dealt) return;
    clearTimeout(nextStep);
    askedAt = running ? dealt : undefined;
    if (!running) return;
    const wait = dealt > 0 && dealt < SLOW_HANDS ? SLOW_STEP_MS : STEP_MS;
    nextStep = setTimeout(() => el.isConnected && order("step", dealt), wait);
  }

  function update(view: LiveView, newSize = size): void {
    [shown, size] = [view, newSize];
    const { last, drawing } = view;
    setText(verb, view.verb);
    for (const el of deals) patch(el, { "aria-label": `${view.verb} ${el.textContent}` });
    for (const el of sizer) patch(el, { title: `${size}; key: S` });
    setText(title, view.title);
    fill(setting, view.setting, () => withSuits(view.setting));
    setText(figure, view.figure);
    setText(detail, view.detail);
    chart.update(view.chart, view.exact, view.verb);
    fill(caption, last, () => captionOf(view));
    fill(cards, [last, view.backs, drawing], () => cardsOf(view));
    const counting = last?.marked.map((at) => last.cards[at] ?? 0) ?? [];
    const marked = counting.length ? `. These count: ${namesAt(counting)}` : "";
    const hand = last ? namesAt(last.cards) + marked : "Cards face down";
    patch(cards, { "aria-label": drawing?.description ?? (view.backs ? hand : "Nothing drawn") });
    patch(notice, { hidden: !view.notice });
    setText(notice, view.notice);
    label(run, view.running ? "pause" : "run", view.running ? "stop" : "let it run");
    label(reveal, "eye", view.exact ? "hide exact" : "show exact");
    const news = [last && `${last.label}: ${last.verdict}`, view.figure, view.detail, view.exact];
    setText(spoken, view.running ? "Running." : news.filter(Boolean).join(". "));
    paceRun(view);
  }

  /** What a key does, if anything. */
  function commandFor({ key, ctrlKey, metaKey, altKey }: KeyboardEvent) {
    const pressed = ctrlKey || metaKey || altKey ? undefined : keyed.get(key.toLowerCase());
    return pressed && (() => pressed.click());
  }
  return { el, update, commandFor };
}
