// Runs Python in Pyodide: node pyodide.mjs <wheel> <folder of dependencies> <code>
import { readFileSync } from "node:fs";
import { loadPyodide } from "pyodide";

const [wheel, dependencies, code] = process.argv.slice(2);
const pyodide = await loadPyodide();
pyodide.unpackArchive(new Uint8Array(readFileSync(wheel)), "zip");
pyodide.mountNodeFS("/dependencies", dependencies);
pyodide.runPython("import sys; sys.dont_write_bytecode = True; sys.path.append('/dependencies')");
await pyodide.runPythonAsync(code);
