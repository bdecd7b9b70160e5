/** Under the table: word of a silent kernel, and what observers printed or raised. */

import { fill, h, patch, setText } from "../dom";
import { icon } from "../icons";
import type { Part, Table } from "../table";
import { copyButtons } from "./copy";

const SILENCE =
  "Python is not answering. If a cell is running, your click waits for it. If the kernel has " +
  "stopped or restarted, copy the game and run it in a cell.";

export function createTrouble(table: Table): Part {
  const alert = h("span", "words", { role: "alert" });
  const silence = h("div", "silence", {}, icon("warning"), alert);
  const copying = h("span", "copying");
  silence.append(copying);
  const printed = h("pre", "printed", {
    tabindex: 0,
    role: "log",
    "aria-label": "Output of your observers",
  });

  function update(): void {
    const { silent } = table.link;
    patch(silence, { hidden: !silent });
    setText(alert, silent ? SILENCE : "");
    fill(copying, silent, () => (silent ? copyButtons(table) : []));
    patch(printed, { hidden: !table.snapshot.printed });
    setText(printed, table.snapshot.printed);
  }
  return { el: h("div", "trouble", {}, silence, printed), update };
}
