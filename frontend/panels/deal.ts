/** The form for a deal number, a level and house rules. Python checks what is typed. */

import { button, h, patch, setText } from "../dom";
import type { Part, Table } from "../table";
import type { Level, RuleField } from "../types";
import { choice, field, tickBox } from "./fields";

function numberInput(value: string | number): HTMLInputElement {
  return h("input", "", { type: "text", inputmode: "numeric", autocomplete: "off", value });
}

/** A house rule's control, and how to read what it holds. */
function ruleControl({ name, label, value, choices }: RuleField) {
  if (typeof value === "boolean") {
    const box = h("input", "", { type: "checkbox", checked: value });
    const write = (to: unknown) => Object.assign(box, { checked: to });
    return { name, el: tickBox(label, box), isTickBox: true, read: () => box.checked, write };
  }
  const control = choices ? choice(choices) : numberInput(value);
  const write = (to: unknown) => Object.assign(control, { value: `${to}` });
  write(value);
  return { name, el: field(label, control), isTickBox: false, read: () => control.value, write };
}

/** A level fills in the house rules, and rules that match a level show its name. */
function levelControl(levels: Level[], controls: ReturnType<typeof ruleControl>[]) {
  const labels = [...levels.map(({ label }) => label), "your own rules"];
  const el = choice(Object.fromEntries(labels.entries()));
  const valueIn = ({ rules }: Level, name: string) => rules[name as keyof Level["rules"]];
  patch(el.options[levels.length] ?? el, { disabled: true });
  el.addEventListener("input", () => {
    const level = levels[el.selectedIndex];
    if (level) for (const { name, write } of controls) write(valueIn(level, name));
  });
  function follow(): void {
    const place = levels.findIndex((level) =>
      controls.every(({ name, read }) => `${valueIn(level, name)}` === `${read()}`.trim()),
    );
    el.selectedIndex = place < 0 ? levels.length : place;
  }
  follow();
  for (const control of controls) control.el.addEventListener("input", follow);
  return field("Level (5 is the hardest)", el);
}

export function createDeal(table: Table): Part {
  const { ruleFields, levels, previousDeal } = table.snapshot;
  const seed = numberInput(""); // So that choosing a level deals new cards.
  // A tick box takes a whole row, so those come last.
  const rules = ruleFields.map(ruleControl).sort((a, b) => +a.isTickBox - +b.isTickBox);
  const takeBack = button("chip", { hidden: !previousDeal }, () => {
    table.link.send({ action: "previous_game" });
    table.set({ panel: null });
  });
  setText(takeBack, `back to ${previousDeal}`);
  const refusal = h("p", "refusal");
  const el = h(
    "form",
    "form",
    {},
    field("Deal number (empty for new cards)", seed),
    levelControl(levels, rules),
    ...rules.map((rule) => rule.el),
    h("div", "submit", {}, h("button", "primary", { type: "submit" }, "deal"), takeBack, refusal),
  );
  let sentOn: number | undefined;

  el.addEventListener("submit", (event) => {
    event.preventDefault();
    sentOn = table.snapshot.revision;
    table.link.send({
      action: "deal",
      seed: seed.value,
      rules: Object.fromEntries(rules.map(({ name, read }) => [name, read()])),
    });
  });

  function update(): void {
    const { revision, remarks } = table.snapshot;
    if (sentOn === undefined) return;
    if (revision !== sentOn) table.set({ panel: null });
    else if (remarks[0]?.tone === "refused") setText(refusal, `${remarks[0].headline}.`);
  }
  return { el, update };
}
