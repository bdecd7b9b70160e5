/** As much of a Jupyter widget's model as the table uses. */

type State = Record<string, unknown>;
type Listener = (content?: unknown) => void;

export class WidgetModel {
  readonly silenceAdvice = "It may be busy. If it stays so, reload the page: your game is saved.";
  private readonly listeners = new Map<string, Set<Listener>>();
  private unsent: State = {};

  constructor(
    private readonly state: State,
    private readonly post: (message: object) => void,
  ) {}

  get(name: string): unknown {
    return this.state[name];
  }

  set(name: string, value: unknown): void {
    this.unsent[name] = value;
    this.update({ [name]: value });
  }

  save_changes(): void {
    this.post({ method: "update", state: this.unsent, buffer_paths: [] });
    this.unsent = {};
  }

  send(content: unknown): void {
    this.post({ method: "custom", content });
  }

  on(event: string, listener: Listener): void {
    this.listeners.set(event, (this.listeners.get(event) ?? new Set()).add(listener));
  }

  off(event: string, listener: Listener): void {
    this.listeners.get(event)?.delete(listener);
  }

  update(values: State): void {
    const changed = Object.keys(values).filter((name) => values[name] !== this.state[name]);
    Object.assign(this.state, values);
    for (const name of changed) this.emit(`change:${name}`);
  }

  emit(event: string, content?: unknown): void {
    for (const listener of this.listeners.get(event) ?? []) listener(content);
  }
}
