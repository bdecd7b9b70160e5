/** A student's files, where JupyterLite keeps them: in IndexedDB, by path. */

export interface Stored {
  path: string;
  type: "file" | "notebook" | "directory";
  format: "base64" | "text" | "json";
  content: unknown;
}

const STORE = "files";

/** Whoever changes a file posts its path here, for the site's other tabs and workers. */
export const changes = (root: string) => new BroadcastChannel(`alpine ${root}`);

export function answer<Result>(request: IDBRequest<Result>): Promise<Result> {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

export class Storage {
  private readonly name: string;
  private database: IDBDatabase | undefined;

  constructor(root: string) {
    this.name = `JupyterLite Storage - ${new URL(root).pathname}`;
  }

  /** The file or folder at this path, and all that is in it. */
  async read(path: string): Promise<Stored[]> {
    const store = (this.database ?? (await this.open())).transaction(STORE).objectStore(STORE);
    const found = await answer(store.getAll(IDBKeyRange.bound(path, `${path}\uffff`)));
    return found.filter((each) => isWithin(each.path, path));
  }

  /** It is sent off at once, so that it lands even if Python never stops to let it. */
  async write(files: Map<string, Stored | undefined>): Promise<void> {
    const transaction = (this.database ?? (await this.open())).transaction(STORE, "readwrite");
    const store = transaction.objectStore(STORE);
    for (const [path, file] of files) file ? store.put(file, path) : store.delete(path);
    transaction.commit();
    await new Promise((resolve, reject) => {
      transaction.oncomplete = resolve;
      transaction.onabort = () => reject(transaction.error);
    });
  }

  private async open(version?: number): Promise<IDBDatabase> {
    const request = indexedDB.open(this.name, version);
    request.onupgradeneeded = () => request.result.createObjectStore(STORE);
    const database = await answer(request);
    // JupyterLite adds its own stores by a change of version, and Safari drops idle connections.
    const close = () => {
      database.close();
      this.database = undefined;
    };
    database.onversionchange = database.onclose = close;
    if (database.objectStoreNames.contains(STORE)) {
      this.database = database;
      return database;
    }
    close();
    return this.open(database.version + 1);
  }
}

export function isWithin(path: string, folder: string): boolean {
  return !folder || `${path}/`.startsWith(`${folder}/`);
}

export function bytesOf({ format, content }: Stored): Uint8Array {
  if (format !== "base64") {
    return new TextEncoder().encode(format === "json" ? JSON.stringify(content) : `${content}`);
  }
  const letters = atob(`${content}`);
  const bytes = new Uint8Array(letters.length);
  for (let place = 0; place < bytes.length; place++) bytes[place] = letters.charCodeAt(place);
  return bytes;
}

/** A folder has no bytes. */
export function stored(path: string, bytes?: Uint8Array): Stored {
  let letters = "";
  for (const byte of bytes ?? []) letters += String.fromCharCode(byte);
  const now = new Date().toISOString();
  const details = { name: path.split("/").at(-1), created: now, last_modified: now };
  const file = { ...details, path, writable: true, mimetype: "", size: letters.length };
  if (!bytes) return { ...file, type: "directory", format: "json", content: null };
  const type = path.endsWith(".ipynb") ? "notebook" : "file";
  return { ...file, type, format: "base64", content: btoa(letters) };
}
