/** The Play page: the widget's own module, with its Python in a worker. */

import { h } from "../dom";
import { tell } from "./notices";
import { askToKeepWork, find, root } from "./site";
import { startWorker } from "./start-worker";
import { onLoadingScreen, Wait } from "./waiting";
import { WidgetModel } from "./widget-model";

/** The game on the table. It is kept with the tab, so that a reload goes on with it. */
interface Place {
  link: string | null;
  file: string | null;
}

type Message =
  | { method: "open"; state: Record<string, unknown>; refusal: string }
  | { method: "update"; state: Record<string, unknown> }
  | { method: "custom"; content: unknown }
  | ({ method: "place" } & Place);

const LOOKS = ["size", "theme", "sort_by", "four_colour"];
const LOOKS_KEY = `alpine looks ${root}`;

const wait = new Wait(onLoadingScreen());
const copyButton = find("#copy-link");
let place: Place | null = history.state;
let model: WidgetModel | undefined;

function savedLooks(): object {
  try {
    return JSON.parse(localStorage.getItem(LOOKS_KEY) ?? "{}");
  } catch {
    return {};
  }
}

async function showTable(table: WidgetModel): Promise<void> {
  const source = new Blob([`${table.get("_esm")}`], { type: "text/javascript" });
  const widget = await import(URL.createObjectURL(source));
  const main = find("main");
  const followLooks = () => {
    document.documentElement.dataset.look = `${table.get("theme")}`;
  };
  const keepLooks = () => {
    followLooks();
    const looks = Object.fromEntries(LOOKS.map((name) => [name, table.get(name)]));
    try {
      localStorage.setItem(LOOKS_KEY, JSON.stringify(looks));
    } catch {} // They then last as long as the page.
  };
  for (const name of LOOKS) table.on(`change:${name}`, keepLooks);
  followLooks();
  bringOddsIntoView(table);
  wait.end();
  main.replaceChildren(h("style", "", {}, `${table.get("_css")}`));
  widget.default.render({ model: table, el: main });
  find(".alpine").focus({ preventScroll: true });
  askToKeepWork();
}

/** On a phone, they open below the screen. */
function bringOddsIntoView(table: WidgetModel): void {
  let wereOpen = false;
  table.on("change:_odds", () => {
    const areOpen = table.get("_odds") !== "null";
    if (areOpen && !wereOpen) {
      requestAnimationFrame(() => {
        const isBelow = find(".alpine-odds").getBoundingClientRect().top > innerHeight - 100;
        if (isBelow) find(".alpine-message").scrollIntoView();
      });
    }
    wereOpen = areOpen;
  });
}

function notePlace({ link, file }: Place): void {
  copyButton.hidden = !link;
  if (place?.link === link && place.file === file) return;
  // The address must not go on naming a deal that has been left.
  const address = place && place.link !== link ? location.pathname : location.href;
  place = { link, file };
  history.replaceState(place, "", address);
}

async function copyLink(): Promise<void> {
  const address = `${root}play/?${place?.link}`;
  try {
    await navigator.clipboard.writeText(address);
    copyButton.textContent = "Copied";
    setTimeout(() => copyButton.replaceChildren("Copy link"), 1500);
  } catch {
    tell("link", ["This link deals the same cards: ", h("code", "", {}, address)]);
  }
}

const options = { size: "projector", ...savedLooks() };
const table = { query: place?.link ?? location.search, file: place?.file, options };
const worker = await startWorker({ table }, wait);
copyButton.addEventListener("click", copyLink);
worker.addEventListener("message", ({ data }) => {
  if (typeof data !== "string") return;
  const message: Message = JSON.parse(data);
  if (message.method === "open") {
    model = new WidgetModel(message.state, (reply) => worker.postMessage(JSON.stringify(reply)));
    if (message.refusal) tell("link", message.refusal);
    showTable(model).catch(() => wait.fail("The table could not be shown."));
  } else if (message.method === "update") model?.update(message.state);
  else if (message.method === "custom") model?.emit("msg:custom", message.content);
  else if (message.method === "place") notePlace(message);
});
