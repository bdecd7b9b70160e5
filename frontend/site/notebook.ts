/** Starts JupyterLite, and adds what keeps a student's work safe there. */

import { Autosave } from "./autosave";
import { followSite } from "./editions";
import { type App, type Document, isNotebook } from "./jupyter";
import { tellUnsaved } from "./notices";
import type { Setup } from "./python";
import { keepAddressTrue, refuseTakenNames } from "./renaming";
import { askToKeepWork, facts, find, root, useServiceWorker } from "./site";
import { stopByRestarting } from "./stopping";
import { changes, Storage } from "./storage";
import { onLoadingScreen, Wait } from "./waiting";

const USUAL_FILES = 150; // That JupyterLite fetches as it starts.

let file: Document | undefined;
let pythonsWait: Wait | undefined;

/** The list of files, and each file, must be the host's latest. */
function passByStaleCopies(): void {
  const plainFetch = fetch.bind(window);
  window.fetch = (input, init) => {
    const mayChange = ["api/contents/", "files/"].some((each) =>
      `${input}`.startsWith(root + each),
    );
    return plainFetch(input, mayChange ? { ...init, cache: "no-cache" } : init);
  };
}

/** JupyterLite makes the kernel's worker itself, so this is the one way to reach it. */
function followKernels(hasServiceWorker: boolean): void {
  const status = find(".alpine-bar [role=status]");
  window.Worker = class extends Worker {
    constructor(address: string | URL, options?: WorkerOptions) {
      const setup: Setup = { root, python: facts.python };
      if (!hasServiceWorker && !crossOriginIsolated) {
        const folder = file?.path.replace(/\/?[^/]*$/, "") ?? "";
        setup.own = { folder, files: facts.files ?? [] };
      }
      super(address, { ...options, name: JSON.stringify(setup) });
      if (!/(comlink|coincident)\.worker/.test(`${address}`)) return;
      pythonsWait?.end();
      pythonsWait = new Wait((words) => status.replaceChildren(words), saveAndReload);
      pythonsWait.follow(this);
    }
  };
}

async function saveAndReload(): Promise<void> {
  await file?.save();
  location.reload();
}

/** It gives the application once that is on the screen. */
async function startJupyterLite(): Promise<App> {
  const wait = new Wait(onLoadingScreen());
  let fetched = 0;
  const step = (count: number) => {
    fetched += count;
    wait.progress("Opening the notebook", Math.min(fetched / USUAL_FILES, 0.95));
  };
  step(0);
  new PerformanceObserver((seen) => step(seen.getEntries().length)).observe({ type: "resource" });
  const hasServiceWorker = await useServiceWorker();
  // JupyterLite would otherwise count on one that does not serve this page.
  if (!hasServiceWorker) Object.defineProperty(navigator, "serviceWorker", { value: undefined });
  passByStaleCopies();
  followKernels(hasServiceWorker);

  const made = new Promise<App>((resolve) => {
    const set = (value: App) => {
      Object.defineProperty(window, "jupyterapp", { value });
      watchFiles(value);
      resolve(value);
    };
    Object.defineProperty(window, "jupyterapp", { configurable: true, set });
  });
  import(`${root}config-utils.js`).catch(() => wait.fail("The notebook could not be fetched."));
  const app = await made;
  await app.restored;
  wait.end();
  find(".alpine-loading").remove();
  return app;
}

function watchFiles(app: App): void {
  const channel = changes(root);
  refuseTakenNames(app.serviceManager.contents);
  app.serviceManager.contents.fileChanged.connect((_, { oldValue, newValue }) => {
    for (const each of [oldValue, newValue]) {
      if (each?.path) channel.postMessage(each.path.replace(/^\//, ""));
    }
  });
  app.shell.currentChanged.connect(() => {
    const opened = app.shell.currentWidget?.context;
    if (file || !opened) return;
    file = opened;
    const wait = new Wait(() => {});
    wait.progress("", 0);
    void opened.ready.then(() => {
      wait.end();
      lookAfter(app, opened);
    });
  });
}

function lookAfter(app: App, opened: Document): void {
  const autosave = new Autosave(opened, app.serviceManager.contents);
  askToKeepWork();
  keepAddressTrue(opened);
  for (const link of document.querySelectorAll<HTMLAnchorElement>(".alpine-bar a")) {
    link.addEventListener("click", (event) => {
      if (!opened.model.dirty || event.ctrlKey || event.metaKey || event.shiftKey) return;
      event.preventDefault();
      void opened.save().finally(() => location.assign(link.href));
    });
  }
  if (!isNotebook(opened)) return;
  void followSite(opened, autosave);
  stopByRestarting(app, opened);
  opened.sessionContext.statusChanged.connect((_, status) => {
    if (status === "idle" || status === "busy") pythonsWait?.end();
  });
  const runAll = find("#run-all");
  runAll.hidden = false;
  runAll.addEventListener("click", async () => {
    await opened.sessionContext.ready;
    await app.commands.execute("notebook:run-all-cells");
  });
}

// Where there is no storage, JupyterLite keeps files in memory without a word.
new Storage(root).read("alpine-games/index").catch((error) => tellUnsaved(error.name));
void startJupyterLite();
