/** The form for a deal number and house rules. Python checks what is typed. */

import { button, h, setText } from "../dom";
import type { Part, Table } from "../table";
import { choice, field, tickBox } from "./fields";

export function createDeal(table: Table): Part {
  const { seed: currentSeed, rules, limits, previousDeal } = table.snapshot;
  const number = (value: string | number) =>
    h("input", "", { type: "text", inputmode: "numeric", autocomplete: "off", value });
  const seed = number(currentSeed);
  const handSize = number(rules.hand_size);
  const goal = number(rules.goal);
  const freeRest = h("input", "", { type: "checkbox", checked: rules.free_rest });
  const milestones = choice({
    any: "always",
    higher: "if higher than the last",
    longer: "if longer than the last",
  });
  milestones.value = rules.milestones;
  seed.addEventListener("focus", () => seed.select());
  const takeBack = button("chip", { hidden: !previousDeal }, () => {
    table.link.send({ action: "previous_game" });
    table.set({ panel: null });
  });
  setText(takeBack, `drop this game, back to ${previousDeal}`);
  const refusal = h("p", "refusal");
  const el = h(
    "form",
    "form",
    {},
    field("Deal number (empty for any)", seed),
    field("A milestone counts", milestones),
    field(`Hand size (${limits.hand_size.join(" to ")})`, handSize),
    field(`Milestones to win (${limits.goal.join(" to ")})`, goal),
    tickBox("Free rest: an empty fatigue pile does not lose", freeRest),
    h("div", "submit", {}, h("button", "primary", { type: "submit" }, "deal"), takeBack, refusal),
  );
  let sentOn: number | undefined;

  el.addEventListener("submit", (event) => {
    event.preventDefault();
    sentOn = table.snapshot.revision;
    table.link.send({
      action: "deal",
      seed: seed.value,
      rules: {
        milestones: milestones.value,
        free_rest: freeRest.checked,
        hand_size: handSize.value,
        goal: goal.value,
      },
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
