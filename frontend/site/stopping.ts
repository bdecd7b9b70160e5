/** The stop button. A browser cannot interrupt Python, so it is started again. */

import type { App, Document } from "./jupyter";
import { tell } from "./notices";

const GRACE_MS = 1000; // The cell may be about to end.

export function stopByRestarting(app: App, file: Document): void {
  const { sessionContext } = file;
  let timer: number | undefined;
  sessionContext.statusChanged.connect((_, status) => status !== "busy" && clearTimeout(timer));

  async function restart(): Promise<void> {
    const words =
      "Python was started again, to stop that cell. Your notebook, answers and games are kept." +
      " To go on, run the cells again from the top.";
    tell("stopped", words);
    await sessionContext.restartKernel();
  }

  app.commands.commandExecuted.connect((_, { id }) => {
    if (!id.includes("interrupt") || sessionContext.session?.kernel?.status !== "busy") return;
    clearTimeout(timer);
    timer = setTimeout(restart, GRACE_MS);
  });
}
