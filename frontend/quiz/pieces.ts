/** The parts of the quiz that are only looked at. */

import { h } from "../dom";
import { back, face, nameOf, withSuits } from "../faces";
import { icon } from "../icons";
import type { Card, QuizAnswer, QuizHand } from "../types";

const named = (cards: Card[]) => ({ role: "img", "aria-label": cards.map(nameOf).join(", ") });

export function figures(pairs: QuizAnswer["figures"]): HTMLElement {
  const each = pairs.map(([label, figure]) =>
    h("div", "", {}, h("span", "small", {}, label), h("b", "", {}, figure)),
  );
  return h("div", "quiz-figures", {}, ...each);
}

export function routeOf({ route, title, rule }: QuizHand): HTMLElement[] {
  const anchor = h("span", "quiz-anchor", {}, icon("anchor"));
  const heading = h("b", "", {}, ...withSuits(title));
  return [
    h("div", "quiz-played", named(route), ...route.map(face), anchor),
    h("div", "", {}, heading, h("span", "small", {}, rule)),
  ];
}

export function answerOf(answer: QuizAnswer): HTMLElement[] {
  const { happened, headline, detail, said, exact } = answer;
  const words = h("span", "", {}, h("b", "", {}, headline), " ", ...withSuits(detail));
  const scale = { style: `--said:${100 * said}%;--exact:${100 * exact}%` };
  return [
    h(
      "div",
      "quiz-verdict",
      { "data-happened": `${happened}` },
      icon(happened ? "tick" : "close"),
      words,
    ),
    h("div", "quiz-scale", scale, h("span"), h("span")),
    figures(answer.figures),
  ];
}

export function handOf({ kept, draws, unseen, answer }: QuizHand): HTMLElement[] {
  const faces = (cards: Card[]) =>
    cards.map((card) =>
      h("span", "live-card", { "data-counts": answer?.beating.includes(card) }, face(card)),
    );
  const group = (caption: string, label: ReturnType<typeof named>, cards: HTMLElement[]) =>
    h(
      "div",
      "quiz-group",
      { style: `--cards:${cards.length}` },
      h("div", "live-cards", label, ...cards),
      caption,
    );
  const backs = Array.from({ length: draws }, () => h("span", "live-card", {}, back()));
  const faceDown = { role: "img", "aria-label": "Face down" };
  return [
    group(`you keep ${kept.length}`, named(kept), faces(kept)),
    answer
      ? group(`you drew ${draws}`, named(answer.drawn), faces(answer.drawn))
      : group(`you draw ${draws} of ${unseen}`, faceDown, backs),
  ];
}
