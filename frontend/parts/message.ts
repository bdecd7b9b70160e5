/** What Python has to say, on the table and to screen readers. */

import { badge, showRange } from "../coach/chance";
import { button, fill, h, once, patch, setText } from "../dom";
import { withSuits } from "../faces";
import { type IconName, icon } from "../icons";
import type { Part, Table } from "../table";
import type { Remark } from "../types";

const ICONS: Record<Remark["tone"], IconName> = {
  plain: "info",
  advice: "bulb",
  ready: "tick",
  blocked: "info",
  refused: "close",
  danger: "warning",
  won: "flag",
  lost: "warning",
};

const LONG = 170; // Characters. Past this the type shrinks, since the hand below must not move.

/** One remark in full. Where the selection makes two routes, the other's headline follows it. */
export function remark(
  { tone, headline, detail, basis }: Remark,
  others: Remark[] = [],
): HTMLElement {
  const more = others.flatMap((other) => [
    " ",
    h("b", "", {}, ...withSuits(`Or ${other.headline}.`)),
  ]);
  const words = h(
    "span",
    "words",
    {},
    h("b", "headline", {}, ...withSuits(headline), basis ? " " : "", ...badge(basis)),
    " ",
    h("span", "detail", {}, ...withSuits(detail), ...more),
  );
  const long = (words.textContent?.length ?? 0) > LONG;
  return h("div", "remark", { "data-tone": tone, "data-long": long }, icon(ICONS[tone]), words);
}

export function createMessage(table: Table): Part {
  const remarks = h("div", "spoken");
  const accept = once(() => table.snapshot.offer && table.link.send(table.snapshot.offer.intent));
  const offered = button("chip", {}, accept);
  // Any click takes over. This one does nothing else.
  const takeOver = button("chip", {}, () => table.link.send({ action: "clear" }));
  const answer = button("chip", {}, () => table.togglePanel("answer"), "see the answer");
  const verdict = button("chip", {}, () => table.togglePanel("verdict"), "see the verdict");
  const review = button("chip", {}, () => table.link.send({ action: "review" }), "review the game");
  const [task, progress] = [h("b"), h("span", "track")];
  const stop = button("chip", {}, () => table.link.send({ action: "stop" }), task, progress);
  const why = button("chip", { hidden: true }, () => table.explain(-1), "why?");
  const said = h("div", "remarks", {}, remarks, why);
  const live = h("div", "unseen", { role: "status" });
  const el = h("div", "message", {}, said, offered, answer, verdict, review, stop, takeOver, live);

  function update(): void {
    const { snapshot } = table;
    const main =
      snapshot.remarks.find(({ kind }) => kind === table.local.aim) ?? snapshot.remarks[0];
    const others = snapshot.remarks.filter((each) => each !== main);
    fill(remarks, [main, others], () => (main ? [remark(main, others)] : []));
    const { offer } = snapshot;
    // A remark on the selection needs the whole width.
    const hidden = !offer || snapshot.selection.length > 0 || !!snapshot.autoplayer;
    patch(offered, { hidden, "data-prominent": !!offer?.detail });
    fill(offered, offer, () =>
      offer ? [h("b", "", {}, offer.label), " ", h("span", "small", {}, offer.detail)] : [],
    );
    patch(answer, { hidden: !(snapshot.puzzle && snapshot.turn) || snapshot.selection.length > 0 });
    patch(verdict, { hidden: !(snapshot.round?.isDecided && snapshot.status === "playing") });
    const { coach } = snapshot;
    const isLost = snapshot.status === "playing" && (snapshot.isLost || coach?.isLost);
    const hasOwnVerdict = snapshot.round || snapshot.puzzle || coach?.review || coach?.busy;
    const canReview = isLost && snapshot.turn && table.offers("hints") && !hasOwnVerdict;
    patch(review, { hidden: !canReview || snapshot.selection.length > 0 });
    patch(stop, { hidden: !coach?.busy || coach.busy === "hint", "data-stops": true });
    setText(task, `stop the ${coach?.busy === "solve" ? "solver" : "review"}`);
    const share = coach?.progress ?? 0;
    showRange(progress, [share, share, share]);
    patch(why, { hidden: !(snapshot.coach?.hasWhy && table.offers("hints")) });
    patch(takeOver, { hidden: !snapshot.autoplayer });
    fill(takeOver, snapshot.autoplayer, () => [
      h("span", "small", {}, `${snapshot.autoplayer} is playing`),
      h("b", "", {}, "take over"),
    ]);
    // The same refusal twice is spoken twice.
    const occasion = snapshot.remarks[0]?.tone === "refused" ? snapshot.answered : null;
    fill(live, [snapshot.announcement, occasion], () => [snapshot.announcement]);
  }
  return { el, update };
}
