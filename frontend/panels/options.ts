/** How the table looks. Each control is a trait. */

import { h } from "../dom";
import type { Part, Table } from "../table";
import type { Options } from "../types";
import { choice, field, tickBox } from "./fields";

export function createOptions({ link }: Table): Part {
  const size = choice({ normal: "normal", large: "large", projector: "projector" });
  const theme = choice({ auto: "follow the page", light: "light", dark: "dark" });
  const fourColour = h("input", "", { type: "checkbox" });
  size.onchange = () => link.setOptions({ size: size.value as Options["size"] });
  theme.onchange = () => link.setOptions({ theme: theme.value as Options["theme"] });
  fourColour.onchange = () => link.setOptions({ four_colour: fourColour.checked });
  const colours = tickBox("Four-colour deck: green clubs, blue diamonds", fourColour);

  function update(): void {
    size.value = link.option("size");
    theme.value = link.option("theme");
    fourColour.checked = link.option("four_colour");
  }
  return { el: h("div", "form", {}, field("Size", size), field("Theme", theme), colours), update };
}
