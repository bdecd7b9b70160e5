/** Messages at the top of a page. A later one on a topic takes the place of the earlier. */

import { button, h } from "../dom";

const shown = new Map<string, HTMLElement>();
const list = h("div", "notices", { role: "alert" });
document.body.append(list);

export function tell(
  topic: string,
  words: string | (string | Node)[],
  choices: Record<string, () => void> = { OK() {} },
): void {
  const buttons = Object.entries(choices).map(([label, act]) => {
    const press = () => {
      withdraw(topic);
      act();
    };
    return button("", {}, press, label);
  });
  withdraw(topic);
  const el = h("div", "", {}, h("p", "", {}, ...[words].flat()), ...buttons);
  shown.set(topic, el);
  list.append(el);
}

export function withdraw(topic: string): void {
  shown.get(topic)?.remove();
}

export function tellUnsaved(cause: string): void {
  if (!cause) withdraw("unsaved");
  else tell("unsaved", `This browser is not saving your work (${cause}). ${WHAT_HELPS}`);
}

const WHAT_HELPS = "Free some space, allow this site to store data, or use another browser.";
