/** The front page's two buttons, which take all of a student's work out and put it back. */

import { h } from "../dom";
import { find, useServiceWorker } from "./site";
import { startWorker } from "./start-worker";
import { Wait } from "./waiting";
import type { Result, Task } from "./worker";

const status = find("#work [role=status]");
let isBusy = false;

async function run(task: Task): Promise<void> {
  if (isBusy) return;
  isBusy = true;
  const wait = new Wait((words) => status.replaceChildren(words));
  const worker = await startWorker(task, wait);
  worker.addEventListener("message", ({ data }: MessageEvent<Result>) => {
    if (typeof data === "string" || !data.done) return;
    wait.end(data.packed ? download(data.packed) : data.restored);
    worker.terminate();
    isBusy = false;
  });
}

function download(packed: BlobPart): string {
  const day = new Date().toLocaleDateString("sv"); // Swedish dates are written year first.
  const name = `alpine-work-${day}.zip`;
  const href = URL.createObjectURL(new Blob([packed], { type: "application/zip" }));
  h("a", "", { href, download: name }).click();
  return `Your work is in ${name}, among your downloads.`;
}

const chooser = h("input", "", { type: "file", hidden: true });
chooser.addEventListener("change", async () => {
  const file = chooser.files?.[0];
  if (file) await run({ restore: new Uint8Array(await file.arrayBuffer()) });
  chooser.value = "";
});
status.after(chooser);
find("#download").addEventListener("click", () => run({ pack: true }));
find("#restore").addEventListener("click", () => chooser.click());
void useServiceWorker();
