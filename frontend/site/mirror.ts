/**
 * Keeps Python's folder /drive and the browser's storage alike, with no service worker.
 *
 * Python reads a copy in memory. Each of its changes is stored at once, and so is announced.
 */

import { bytesOf, changes, isWithin, Storage, type Stored, stored } from "./storage";

export interface FileSystem {
  trackingDelegate: Record<string, (path: string, second: never) => void>;
  analyzePath(path: string): {
    exists: boolean;
    parentPath: string;
    name: string;
    object?: { isFolder: boolean };
  };
  mkdir(path: string, mode?: number): unknown;
  mkdirTree(path: string): void;
  readdir(path: string): string[];
  readFile(path: string): Uint8Array;
  writeFile(path: string, bytes: Uint8Array): void;
  unlink(path: string): void;
  chdir(path: string): void;
}

export const DRIVE = "/drive";
const DRAFT = /\/writing-\w+\.tmp$/;

export class Mirror {
  private readonly storage: Storage;
  private readonly channel: BroadcastChannel;
  private readonly owed = new Set<string>();
  private readonly lastWrite = new Map<string, number>();
  private writes = 0;
  private isCopying = false;
  private failure = "";
  private busy: Promise<unknown> = Promise.resolve();

  /** `report` is told why nothing can be saved, and "" once that has passed. */
  constructor(
    private readonly fs: FileSystem,
    root: string,
    folder: string,
    private readonly report: (cause: string) => void,
  ) {
    this.storage = new Storage(root);
    this.channel = changes(root);
    this.channel.onmessage = ({ data }) => isWithin(data, folder) && this.fetch(data);
    fs.mkdirTree(DRIVE);
    this.fetch(folder);
    const written = new Set<string>();
    fs.trackingDelegate.onWriteToFile = (path) => path?.startsWith(DRIVE) && written.add(path);
    fs.trackingDelegate.onCloseFile = (path) => written.delete(path) && this.store(path);
    fs.trackingDelegate.onMovePath = (from, to) => this.store(from, ...this.tree(to));
    fs.trackingDelegate.onDeletePath = (path) => this.store(path);
    const mkdir = fs.mkdir.bind(fs); // The delegate is told before the folder is there.
    fs.mkdir = (path, mode) => {
      const folder = mkdir(path, mode);
      this.store(path);
      return folder;
    };
  }

  /** Once all that was begun, in either direction, is done. It gives why that failed, if it did. */
  async settled(): Promise<string> {
    await this.busy;
    return this.failure;
  }

  /** Puts a file in Python's folder, and does not store it. */
  copyIn(path: string, bytes?: Uint8Array): void {
    const place = `${DRIVE}/${path}`;
    this.unnoticed(() => {
      this.fs.mkdirTree(bytes ? place.replace(/\/[^/]*$/, "") : place);
      if (bytes) this.fs.writeFile(place, bytes);
    });
  }

  has(path: string): boolean {
    return this.fs.analyzePath(`${DRIVE}/${path}`).exists;
  }

  private fetch(path: string): void {
    const asked = this.writes;
    const isOlder = (each: string) =>
      !this.owed.has(each) && (this.lastWrite.get(each) ?? 0) <= asked;
    const take = (files: Stored[]) => {
      const gone = new Set(this.tree(`${DRIVE}/${path}`).map((each) => this.pathOf(each)));
      for (const file of files) {
        gone.delete(file.path);
        if (!isOlder(file.path)) continue;
        this.copyIn(file.path, file.type === "directory" ? undefined : bytesOf(file));
      }
      for (const each of [...gone].filter(isOlder)) {
        const place = `${DRIVE}/${each}`;
        if (!this.isFolder(place)) this.unnoticed(() => this.fs.unlink(place));
      }
    };
    this.track(this.storage.read(path).then(take));
  }

  private store(...places: string[]): void {
    if (this.isCopying) return;
    const paths = places
      .map((place) => this.fs.analyzePath(place)) // It may have dots in it.
      .map(({ parentPath, name }) => `${parentPath}/${name}`)
      .filter((place) => place.startsWith(`${DRIVE}/`) && !DRAFT.test(place))
      .map((place) => this.pathOf(place));
    if (!paths.length) return;
    const number = ++this.writes;
    const files = new Map<string, Stored | undefined>();
    for (const path of [...this.owed, ...paths]) {
      const place = `${DRIVE}/${path}`;
      const bytes = () => (this.isFolder(place) ? undefined : this.fs.readFile(place));
      files.set(path, this.has(path) ? stored(path, bytes()) : undefined);
      this.lastWrite.set(path, number);
    }
    this.owed.clear();
    const done = () => {
      if (!this.owed.size) this.setFailure("");
      for (const path of files.keys()) this.channel.postMessage(path);
    };
    const failed = (error: unknown) => {
      for (const path of files.keys()) this.owed.add(path);
      throw error;
    };
    this.track(this.storage.write(files).then(done, failed));
  }

  private track(work: Promise<void>): void {
    const caught = work.catch((error) => this.setFailure(error?.name ?? "an unknown error"));
    this.busy = Promise.all([this.busy, caught]).then(() => {});
  }

  private setFailure(cause: string): void {
    if (cause !== this.failure) this.report(cause);
    this.failure = cause;
  }

  private unnoticed(change: () => void): void {
    this.isCopying = true;
    try {
      change();
    } finally {
      this.isCopying = false;
    }
  }

  private tree(place: string): string[] {
    if (!place.startsWith(DRIVE) || !this.fs.analyzePath(place).exists) return [];
    const names = this.isFolder(place) ? this.fs.readdir(place) : [];
    const inside = names.filter((name) => name !== "." && name !== "..");
    return [place, ...inside.flatMap((name) => this.tree(`${place.replace(/\/$/, "")}/${name}`))];
  }

  private isFolder(place: string): boolean {
    return !!this.fs.analyzePath(place).object?.isFolder;
  }

  private pathOf(place: string): string {
    return place.slice(DRIVE.length + 1);
  }
}
