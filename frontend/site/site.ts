/** What the build tells a page, and what every page asks of the browser. */

export type PythonFiles = Record<string, { version: string; size: number }>;

interface Facts {
  root: string;
  jupyterlite: string;
  /** What this page's Python needs before it starts. */
  python: PythonFiles;
  /** The teacher's files that are not notebooks. */
  files?: string[];
}

const CONTROL_PATIENCE_MS = 4000;

export const facts: Facts = JSON.parse(find("#alpine-site").textContent ?? "");
export const root = new URL(`${facts.root}/`, location.href).href;

export function find<El extends HTMLElement>(selector: string): El {
  return document.querySelector(selector) as El;
}

/** Whether the site's service worker now serves this page, and so keeps what it downloads. */
export async function useServiceWorker(): Promise<boolean> {
  const address = `${root}service-worker.js?enableCache=false`; // As JupyterLite writes it.
  try {
    const workers = navigator.serviceWorker;
    // Without this, JupyterLite takes the worker for an old one and removes it.
    localStorage.setItem(`${address}-version`, facts.jupyterlite);
    const isOurs = () => workers.controller?.scriptURL === address;
    if (isOurs()) return true;
    return await new Promise((resolve, reject) => {
      workers.addEventListener("controllerchange", () => isOurs() && resolve(true));
      // After a reload with Shift, the worker is there but must be asked.
      workers.register(address).then((found) => found.active?.postMessage("claim"), reject);
      setTimeout(reject, CONTROL_PATIENCE_MS);
    });
  } catch {
    return false;
  }
}

/** Some browsers ask the student, so this waits until there is some work to keep. */
export function askToKeepWork(): void {
  const asked = new AbortController();
  for (const event of ["click", "keydown"]) {
    const ask = () => {
      asked.abort();
      void navigator.storage?.persist?.();
    };
    addEventListener(event, ask, { capture: true, signal: asked.signal });
  }
}
