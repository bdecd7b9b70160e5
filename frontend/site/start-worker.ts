/** The page's side of worker.ts. */

import type { Setup } from "./python";
import { facts, root, useServiceWorker } from "./site";
import type { Wait } from "./waiting";
import type { Task } from "./worker";

export async function startWorker(task: Task, wait: Wait): Promise<Worker> {
  wait.progress("Fetching Python", 0);
  await useServiceWorker();
  const { "worker.js": script, ...python } = facts.python;
  const name = JSON.stringify({ root, python } satisfies Setup);
  const address = `${root}static/pyodide/worker.js?v=${script?.version}`;
  const worker = new Worker(address, { type: "module", name });
  wait.follow(worker);
  worker.postMessage(task);
  return worker;
}
