/**
 * Keeps a notebook's still picture up to date after the page is reloaded.
 *
 * JupyterLab updates only the outputs whose cells it saw run, so this hands on the updates to the
 * others. In any other host it does nothing.
 */

type Bundle = Record<string, unknown>;

interface Outputs {
  length: number;
  get(place: number): { data: Bundle };
  set(place: number, output: object): void;
}

interface Message {
  content: { data?: Bundle; transient?: { display_id?: string } };
}

type Listener = (sender: unknown, message: Message) => void;

interface Context {
  model?: { cells?: Iterable<{ outputs?: Outputs }> };
  sessionContext: { iopubMessage: Record<"connect" | "disconnect", (slot: Listener) => void> };
}

interface Model {
  widget_manager?: { context?: Context };
  send(message: never): void;
}

function* picturesIn(context: Context, stillClass: string): Generator<[Outputs, number]> {
  for (const { outputs } of context.model?.cells ?? []) {
    for (let place = 0; outputs && place < outputs.length; place++) {
      if (`${outputs.get(place).data["text/html"]}`.includes(stillClass)) yield [outputs, place];
    }
  }
}

export function keepStillFresh(model: Model, stillClass: string): (() => void) | undefined {
  const context = model.widget_manager?.context;
  if (!context || picturesIn(context, stillClass).next().done) return undefined;
  const update: Listener = (_, { content: { data, transient } }) => {
    if (!data || transient?.display_id !== stillClass) return;
    for (const [outputs, place] of picturesIn(context, stillClass)) {
      if (outputs.get(place).data["text/html"] === data["text/html"]) continue;
      outputs.set(place, { output_type: "display_data", data, metadata: {} });
    }
  };
  const { iopubMessage } = context.sessionContext;
  iopubMessage.connect(update);
  // The game may have gone on since the notebook was saved.
  model.send({ still: "again" } as never);
  return () => iopubMessage.disconnect(update);
}
