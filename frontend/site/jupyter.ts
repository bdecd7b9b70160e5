/** As much of JupyterLab's interface as the site uses. */

export interface Signal<Change = unknown> {
  connect(slot: (sender: unknown, change: Change) => void): void;
}

export interface NotebookJson {
  cells: { source: string | string[] }[];
  metadata: Record<string, unknown>;
}

export interface FileModel {
  path: string;
  last_modified: string;
  type: string;
  format: string;
  content: unknown;
}

export interface Contents {
  fileChanged: Signal<Record<"oldValue" | "newValue", Partial<FileModel> | null>>;
  get(path: string, options: { content: boolean; format?: string }): Promise<FileModel>;
  rename(path: string, newPath: string): Promise<FileModel>;
  save(path: string, file: Partial<FileModel>): Promise<FileModel>;
}

export interface Session {
  session: { kernel: { status: string } | null } | null;
  ready: Promise<void>;
  statusChanged: Signal<string>;
  restartKernel(): Promise<void>;
}

/** An open notebook, or another file. */
export interface Document {
  path: string;
  ready: Promise<void>;
  pathChanged: Signal;
  contentsModel: FileModel;
  sessionContext: Session;
  model: { dirty: boolean; toJSON(): unknown; toString(): string; fromJSON(json: unknown): void };
  save(): Promise<void>;
  revert(): Promise<void>;
}

export interface App {
  restored: Promise<void>;
  shell: { currentWidget: { context?: Document } | null; currentChanged: Signal };
  commands: { commandExecuted: Signal<{ id: string }>; execute(id: string): Promise<unknown> };
  serviceManager: { contents: Contents };
}

export const isNotebook = (document: Document) => document.path.endsWith(".ipynb");
