/**
 * Saves the open file every second, and keeps it in step with any other tab that has it.
 *
 * JupyterLab's own autosave waits ten times as long as its last save took, dialogs and all.
 */

import { h } from "../dom";
import { type Contents, type Document, isNotebook, type NotebookJson } from "./jupyter";
import { tell, tellUnsaved } from "./notices";
import { root } from "./site";
import { changes } from "./storage";

const EVERY_MS = 1000;
const AFTER_TYPING_MS = 200;

/** Running a notebook changes only its outputs, and adds empty cells. */
export function typedIn({ cells }: NotebookJson): string {
  const sources = cells.map(({ source }) => [source].flat().join("").replaceAll("\r", ""));
  return sources.filter(Boolean).join("\0");
}

export class Autosave {
  /** What was typed in the file when this tab last read or wrote it, and the file's time then. */
  private agreed: { typed: string; time: string };
  private mayBeBehind = false;
  private hasFailed = false;
  private waiting = 0;
  private turn: Promise<void> = Promise.resolve();

  constructor(
    private readonly file: Document,
    private readonly contents: Contents,
  ) {
    this.agreed = { typed: this.typed(), time: file.contentsModel.last_modified };
    const write = file.save.bind(file);
    // Every save takes its turn here, also one that the student asks for.
    file.save = () => {
      this.waiting++;
      const done = this.turn.then(() => this.settle(write)).finally(() => this.waiting--);
      this.turn = done.catch(() => {});
      return done;
    };
    const check = () => {
      const isDue = file.model.dirty || (this.mayBeBehind && !document.hidden);
      if (isDue && !this.waiting) file.save().catch(() => {});
    };
    setInterval(check, EVERY_MS);
    for (const event of ["visibilitychange", "focus", "blur", "beforeunload"]) {
      addEventListener(event, check);
    }
    let pause: number | undefined;
    addEventListener(
      "keyup",
      () => {
        clearTimeout(pause);
        pause = setTimeout(check, AFTER_TYPING_MS);
      },
      true,
    );
    changes(root).onmessage = ({ data }) => {
      this.mayBeBehind ||= data === file.path;
    };
  }

  /** Saves what this tab has under a new name, and gives a link to it. */
  async keepCopy(label: string): Promise<HTMLElement> {
    const exists = (path: string) => this.contents.get(path, { content: false }).catch(() => null);
    const named = (words: string) => this.file.path.replace(/(\.[^./]*)?$/, ` (${words})$1`);
    let path = named(label);
    for (let number = 2; await exists(path); number++) path = named(`${label} ${number}`);
    await this.saveAs(path);
    const page = isNotebook(this.file) ? "notebooks" : "edit";
    const href = `${root}${page}/index.html?path=${encodeURIComponent(path)}`;
    return h("a", "", { href, target: "_blank" }, path.split("/").at(-1) ?? "");
  }

  private async settle(write: () => Promise<void>): Promise<void> {
    const theirs = await this.typedElsewhere();
    if (theirs !== undefined && theirs !== this.typed()) return this.follow();
    if (theirs !== undefined) this.agreed.typed = theirs;
    this.mayBeBehind = false;
    if (!this.file.model.dirty) return;
    const typed = this.typed();
    try {
      // JupyterLab would raise a dialog at every try, so this finds out quietly if it has passed.
      if (this.hasFailed) await this.saveAs(this.file.path);
      await write();
    } catch (error) {
      if (!this.hasFailed) tellUnsaved((error as Error).name);
      this.hasFailed = true;
      throw error;
    }
    if (this.hasFailed) tellUnsaved("");
    this.hasFailed = false;
    this.agreed = { typed, time: this.file.contentsModel.last_modified };
  }

  private saveAs(path: string): Promise<unknown> {
    const { model } = this.file;
    return this.contents.save(
      path,
      isNotebook(this.file)
        ? { type: "notebook", format: "json", content: model.toJSON() }
        : { type: "file", format: "text", content: model.toString() },
    );
  }

  /** What another tab has typed in the file since this one last saw it, if anything. */
  private async typedElsewhere(): Promise<string | undefined> {
    const format = isNotebook(this.file) ? "json" : "text";
    const { path } = this.file;
    const stamp = await this.contents.get(path, { content: false }).catch(() => null);
    if (!stamp || stamp.last_modified === this.agreed.time) return undefined;
    const { content } = await this.contents.get(path, { content: true, format });
    const typed = isNotebook(this.file) ? typedIn(content as NotebookJson) : `${content}`;
    return typed === this.agreed.typed ? undefined : typed;
  }

  /** Takes the other tab's version. If this tab has typing of its own, that is kept as a copy. */
  private async follow(): Promise<void> {
    if (this.typed() !== this.agreed.typed) {
      const link = await this.keepCopy("other tab");
      const words = "This was changed in two tabs at once. What you typed here is kept in ";
      tell("tabs", [words, link, "."]);
    } else if (document.hidden) {
      this.mayBeBehind = true; // Its tables can stay alive until the student comes back to it.
      return;
    } else if (document.querySelector(".jp-OutputArea .alpine, .jp-OutputArea input")) {
      tell("tabs", "This now shows what you did in your other tab. Run its cells again to go on.");
    }
    await this.file.revert();
    this.file.model.dirty = this.mayBeBehind = false;
    this.agreed = { typed: this.typed(), time: this.file.contentsModel.last_modified };
  }

  private typed(): string {
    const { model } = this.file;
    return isNotebook(this.file) ? typedIn(model.toJSON() as NotebookJson) : model.toString();
  }
}
