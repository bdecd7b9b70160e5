/** The quiz's table: a question, then its answer, and a summary after the last. */

import { button, fill, h, holdsFocus, once, patch, setText } from "../dom";
import { createGround } from "../ground";
import { createChart } from "../live/chart";
import { createForecastForm } from "../odds/forecast-form";
import { mountain } from "../parts/summit";
import type { QuizIntent, QuizView } from "../types";
import { answerOf, figures, handOf, routeOf } from "./pieces";

const CAMPS = 4;

export function createQuiz(send: (intent: QuizIntent) => void) {
  let number = 0;
  let stage = "";
  let hasSlid = false;
  const order = (command: QuizIntent["command"], percent = 0) =>
    send({ action: "quiz", command, question: number, percent });

  const form = createForecastForm((percent) => order("lock", percent));
  form.slider.addEventListener("input", () => {
    hasSlid = true;
  });
  // It stands apart from "lock forecast", so that no second click can fall on the other one.
  const next = button(
    "quiz-next",
    {},
    once(() => order("next")),
  );
  const [route, answer] = [h("div", "quiz-route"), h("div", "quiz-answer")];
  const asking = h("div", "quiz-main", {}, route, h("div", "quiz-sheet", {}, form.el, answer));
  const [verdict, chart] = [h("div", "quiz-ending"), createChart()];
  const ending = h("div", "quiz-main", { tabindex: -1 }, verdict, chart.el);
  const [name, picture, progress] = [h("span", "quiz-name"), h("div"), h("div", "progress")];
  const side = h("div", "quiz-side", {}, name, picture, progress);
  const [cards, footnote] = [h("div", "quiz-hand"), h("span")];
  const notice = h("pre", "live-notice", { role: "alert" });
  const foot = h("div", "quiz-foot", {}, footnote, next);
  const below = h("div", "live-below", {}, createGround(), cards, notice, foot);
  const spoken = h("span", "unseen", { "aria-live": "polite" });
  const el = h("div", "live", {}, h("div", "quiz-top", {}, asking, ending, side), below, spoken);

  function update(view: QuizView): void {
    const { hand, summary } = view;
    const [hadFocus, before] = [holdsFocus(el), `${stage} ${number}`];
    if (number !== hand?.number) {
      form.reset();
      hasSlid = false;
    }
    number = hand?.number ?? 0;
    stage = summary ? "summary" : hand?.answer ? "answer" : "question";
    patch(el, { "data-stage": stage, "data-question": number });
    patch(asking, { hidden: !hand });
    patch(ending, { hidden: !summary });
    patch(form.el, { hidden: stage !== "question" });
    patch(next, { hidden: stage !== "answer" });
    patch(notice, { hidden: !view.notice });
    setText(name, view.name);
    setText(progress, view.progress);
    setText(footnote, view.footnote);
    setText(notice, view.notice);
    setText(next, view.locked < view.length ? "next question" : "see your score");
    setText(form.question, hand?.asked ?? "");
    fill(picture, view.locked, () => [mountain((CAMPS * view.locked) / view.length, CAMPS)]);
    fill(route, number, () => (hand ? routeOf(hand) : []));
    fill(answer, hand?.answer ?? null, () => (hand?.answer ? answerOf(hand.answer) : []));
    fill(cards, [hand, summary], () => (hand ? handOf(hand) : [figures(summary?.figures ?? [])]));
    if (summary) {
      fill(verdict, summary, () => [h("b", "", {}, summary.headline), summary.detail]);
      chart.update(summary.chart, "exact chance");
    }
    setText(spoken, news(view));
    // The control that was pressed has just been hidden, which would drop the focus.
    if (hadFocus && before !== `${stage} ${number}`) {
      (summary ? ending : hand?.answer ? next : form.slider).focus({ preventScroll: true });
    }
  }

  /** Enter comes through here, where a key that is held down counts only once. */
  function commandFor({ key, target }: KeyboardEvent) {
    if (key !== "Enter") return;
    // An untouched slider locks nothing, or Enter twice on "next question" would lock 50%.
    const pressed = target === form.slider && hasSlid ? form.lock : target;
    return pressed instanceof HTMLButtonElement ? () => pressed.click() : undefined;
  }
  return { el, update, commandFor };
}

/** For a screen reader. */
function news({ hand, summary, progress }: QuizView): string {
  const result = hand?.answer ?? summary;
  if (result) {
    const said = result.figures.map((pair) => pair.join(" ")).join(", ");
    return `${result.headline} ${result.detail} ${said}.`;
  }
  return `${progress}. ${hand?.title}, keep ${hand?.kept.length} and draw ${hand?.draws}.`;
}
