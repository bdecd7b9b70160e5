/** JupyterLite's kernel takes this for Pyodide's own loader. */

import { download } from "./downloads";
import { DRIVE } from "./mirror";
import { fail, mirror, type Pyodide, setup, startPython } from "./python";

export async function loadPyodide(options: object): Promise<Pyodide> {
  const pyodide = await startPython(options);
  if (setup.own) await giveFiles(pyodide, setup.own.folder, setup.own.files).catch(fail);
  return pyodide;
}

async function giveFiles(pyodide: Pyodide, folder: string, teachers: string[]): Promise<void> {
  const drive = mirror(pyodide, "");
  await drive.settled();
  const copy = async (path: string) => {
    const body = await download(`${setup.root}files/${encodeURI(path)}`, { progress() {} });
    drive.copyIn(path, new Uint8Array(await body.arrayBuffer()));
  };
  await Promise.all(teachers.filter((path) => !drive.has(path)).map(copy));
  drive.copyIn(folder);
  pyodide.FS.chdir(`${DRIVE}/${folder}`);
}
