/** Pyodide's downloads, which by themselves show no progress and wait for ever. */

const PATIENCE_MS = 20_000; // With no byte at all.
const plainFetch = globalThis.fetch.bind(globalThis);

interface Download {
  size?: number | undefined;
  integrity?: string | undefined;
  progress(bytes: number): void;
}

/** A second try passes by the caches, which may hold a file that is not whole. */
export async function download(address: string, wanted: Download): Promise<Blob> {
  try {
    return await attempt(address, wanted, "default").catch((error) => {
      if (error.name === "AbortError") throw error;
      return attempt(address, wanted, "reload");
    });
  } catch (error) {
    const name = new URL(address).pathname.split("/").at(-1);
    throw new Error(`${name} could not be fetched`, { cause: error });
  }
}

async function attempt(address: string, wanted: Download, cache: RequestCache): Promise<Blob> {
  const silence = new AbortController();
  let timer: number | undefined;
  const stillAlive = () => {
    clearTimeout(timer);
    timer = setTimeout(() => silence.abort(), PATIENCE_MS);
  };
  const pieces: BlobPart[] = [];
  let bytes = 0;
  try {
    stillAlive();
    const response = await plainFetch(address, { cache, signal: silence.signal });
    if (!response.ok || !response.body) throw new Error(`${response.status}`);
    const reader = response.body.getReader();
    for (let piece = await reader.read(); !piece.done; piece = await reader.read()) {
      stillAlive();
      pieces.push(piece.value);
      bytes += piece.value.length;
      wanted.progress(bytes);
    }
  } finally {
    clearTimeout(timer);
  }
  if (bytes !== (wanted.size ?? bytes)) throw new Error("It has the wrong size.");
  const type = address.includes(".wasm?") ? "application/wasm" : "";
  const body = new Blob(pieces, { type });
  if (wanted.integrity) await checkHash(body, wanted.integrity);
  return body;
}

/** `crypto.subtle` would do, but a site without https does not have it. */
async function checkHash(body: Blob, integrity: string): Promise<void> {
  const address = URL.createObjectURL(body);
  await plainFetch(address, { integrity }).finally(() => URL.revokeObjectURL(address));
}
