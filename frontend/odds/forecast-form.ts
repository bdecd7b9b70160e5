/** A question, a slider and "lock forecast", for the odds panel and for the quiz. */

import { button, h, once, patch, setText } from "../dom";

export function createForecastForm(locked: (percent: number) => void) {
  const question = h("span");
  const slider = h("input", "", { type: "range", min: 0, max: 100, value: 50 });
  const guess = h("b", "guess", { "aria-hidden": true });
  const lock = button(
    "primary",
    {},
    once(() => locked(+slider.value)),
    "lock forecast",
  );
  const asking = h("label", "asking", {}, question, slider);
  const el = h("div", "forecast", {}, asking, h("div", "locking", {}, guess, lock));

  function showGuess(): void {
    setText(guess, `${slider.value}%`);
    patch(slider, { "aria-valuetext": `${slider.value}%` });
  }
  slider.addEventListener("input", showGuess);

  function reset(): void {
    slider.value = "50";
    showGuess();
  }
  return { el, question, slider, lock, reset };
}
