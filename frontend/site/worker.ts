/** Python without a notebook: for the Play page's table, and to pack or restore a student's work. */

import { DRIVE } from "./mirror";
import { fail, fetchFile, mirror, type Pyodide, startPython } from "./python";

export type Task = { table: object } | { pack: true } | { restore: Uint8Array };
/** The table's messages are JSON, as strings. */
export type Result = string | { done?: true; packed?: Uint8Array<ArrayBuffer>; restored?: string };

const PACKAGES = "/packages";
// ipywidgets imports IPython, which is large and slow to start, but uses none of it here.
const PREPARE = `
import sys
class NoNotebook(type(sys)):
    __getattr__ = lambda module, name: lambda: None
for name in "IPython", "IPython.core", "IPython.core.interactiveshell", "IPython.display":
    sys.modules[name] = NoNotebook(name)
sys.path.insert(0, "${PACKAGES}")
`;

async function start(): Promise<Pyodide> {
  const [pyodide, archive] = await Promise.all([startPython(), fetchFile("play.tar.xz")]);
  pyodide.unpackArchive(await archive.arrayBuffer(), "xztar", { extractDir: PACKAGES });
  pyodide.runPython(PREPARE);
  return pyodide;
}

/** It returns what takes the page's later messages. */
async function begin(task: Task): Promise<(message: string) => Promise<void>> {
  const pyodide = await started;
  const drive = mirror(pyodide, "table" in task ? "alpine-games" : "");
  const failure = await drive.settled();
  const call = <Value>(module: string, name: string, ...values: unknown[]) =>
    pyodide.pyimport(`alpine_widget.site.browser.${module}`)[name]?.(...values) as Value;

  if ("table" in task) {
    type Receive = (message: string) => void;
    const post = (message: string) => postMessage(message);
    const receive = call<Receive>("play", "open_table", JSON.stringify(task.table), post);
    return async (message) => {
      await drive.settled(); // Another tab may have saved a game.
      receive(message);
    };
  }
  if (failure) postMessage({ done: true });
  else if ("pack" in task) {
    const packed = call<{ toJs(): unknown }>("backup", "pack_work", DRIVE).toJs();
    postMessage({ done: true, packed });
  } else {
    const restored = call<string>("backup", "restore_work", DRIVE, pyodide.toPy(task.restore));
    postMessage({ done: true, restored: (await drive.settled()) ? "" : restored });
  }
  return async () => {};
}

const started = start();
let receiver: ReturnType<typeof begin> | undefined;
let turn: Promise<unknown> = Promise.resolve();

addEventListener("message", ({ data }) => {
  const earlier = receiver;
  receiver ??= begin(data).catch(fail);
  if (earlier) turn = turn.then(async () => (await earlier)(data)).catch(console.error);
});
