/** Starts Pyodide in a worker, and tells the page how that goes. */

import { download } from "./downloads";
import { type FileSystem, Mirror } from "./mirror";
import type { PythonFiles } from "./site";

/** A page gives this to its worker as the worker's name, which is there from the first line. */
export interface Setup {
  root: string;
  python: PythonFiles;
  /** For a notebook that JupyterLite cannot give its files. */
  own?: { folder: string; files: string[] };
}

export interface News {
  /** Bytes so far, and in all. */
  fetched: [number, number];
  failure: string;
  unsaved: string;
}

export interface Pyodide {
  FS: FileSystem;
  pyimport(name: string): Record<string, (...values: unknown[]) => never>;
  toPy(value: unknown): unknown;
  runPython(code: string): unknown;
  unpackArchive(archive: ArrayBuffer, format: string, options: { extractDir: string }): void;
}

export const setup: Setup = JSON.parse(self.name);
const folder = `${setup.root}static/pyodide/`;
const arrived = new Map<string, number>();

export function report(news: Partial<News>): void {
  postMessage(news);
}

export function fail(error: unknown): never {
  report({ failure: `${(error as Error).message}`.trim().split("\n").at(-1) ?? "" });
  throw error;
}

export async function startPython(options: object = {}): Promise<Pyodide> {
  const plainFetch = globalThis.fetch.bind(globalThis);
  globalThis.fetch = async (input, init) => {
    const address = `${input}`;
    const isPyodides = address.startsWith(folder) || init?.integrity;
    return isPyodides
      ? new Response(await fetchFile(address, init?.integrity))
      : plainFetch(input, init);
  };
  const machine = importFile("pyodide.asm.js");
  const { loadPyodide } = await importFile("pyodide.js");
  const createPyodideModule = async (settings: object) => (await machine).default(settings);
  return loadPyodide({ ...options, indexURL: folder, createPyodideModule }).catch(fail);
}

export function mirror(pyodide: Pyodide, within: string): Mirror {
  return new Mirror(pyodide.FS, setup.root, within, (unsaved) => report({ unsaved }));
}

/** Pyodide takes no notice if a file that it starts with fails to come, so this tells the page. */
export function fetchFile(nameOrAddress: string, integrity?: string): Promise<Blob> {
  const name = nameOrAddress.replace(folder, "");
  const size = setup.python[name]?.size;
  const progress = (bytes: number) => size && noteArrival(name, bytes);
  const body = download(addressOf(name, integrity), { size, integrity, progress });
  return size ? body.catch(fail) : body;
}

async function importFile(name: string) {
  const module = await import(addressOf(name)).catch(() =>
    fail(new Error(`${name} could not be fetched`)),
  );
  noteArrival(name, setup.python[name]?.size ?? 0);
  return module;
}

function addressOf(name: string, integrity = ""): string {
  const address = new URL(name, folder);
  const version = setup.python[name]?.version ?? integrity.replace(/\W/g, "").slice(-12);
  if (address.href.startsWith(folder)) address.search = `v=${version}`;
  return address.href;
}

function noteArrival(name: string, bytes: number): void {
  arrived.set(name, bytes);
  const sizes = Object.values(setup.python).map(({ size }) => size);
  const sum = (numbers: number[]) => numbers.reduce((total, each) => total + each, 0);
  report({ fetched: [sum([...arrived.values()]), sum(sizes)] });
}
