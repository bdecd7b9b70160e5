// Run by Node in the folder of the site's Pyodide, with the names of the kernel's packages.
// It starts the kernel, imports all that a table does, and writes the bytecode of those modules.
import { mkdirSync } from "node:fs";
import { resolve } from "node:path";
import { pathToFileURL } from "node:url";

// Node would bury the message under Pyodide's source.
process.on("uncaughtException", (error) => {
  console.error(String(error));
  process.exit(1);
});

const [loader, output, ...packages] = process.argv.slice(2);
const { loadPyodide } = await import(pathToFileURL(resolve(loader)));
const pyodide = await loadPyodide({ packages });
mkdirSync(output);
pyodide.mountNodeFS("/output", output);
pyodide.runPython(`
import sys
import piplite, pyodide_kernel
sys.stdout, sys.stderr = sys.__stdout__, sys.__stderr__
import alpine_widget.site.browser.play, alpine_widget.site.browser.kernel
import alpine_widget.coaching.exact.rounds, alpine_widget.widget.table.coach_worker
from alpine_widget.widget.table.views import comparisons, odds_panel, puzzle_panels

modules = [each for each in sys.modules.values() if type(each) is type(sys)]

import marshal
from importlib.util import MAGIC_NUMBER
from pathlib import Path

UNCHECKED = bytes([1, 0, 0, 0]) + bytes(8)  # No date or hash of the source is compared.
for module in modules:
    source = vars(module).get("__file__") or ""
    if source.endswith(".py") and hasattr(module.__loader__, "get_data"):
        code = compile(module.__loader__.get_data(source), source, "exec", dont_inherit=True)
        path = Path("/output", source.split("/site-packages/")[-1].split(".zip/")[-1] + "c")
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(MAGIC_NUMBER + UNCHECKED + marshal.dumps(code))
`);
