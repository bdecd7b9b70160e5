/** How much height there is for the table: as much as can be seen without scrolling. */

const SCROLLERS = ".jp-WindowedPanel-outer, .jp-LinkedOutputView, .jp-Notebook";
const AROUND_A_FRAME_PX = 300; // The browser's own bars, and the host's.

/** Calls back whenever it may have changed, starting when `root` is first laid out. */
export function watchRoom(root: HTMLElement, changed: (px: number) => void, closed: AbortSignal) {
  let scroller: Element | null = null;
  const observer = new ResizeObserver(() => requestAnimationFrame(measure));

  function measure(): void {
    if (!root.offsetWidth) return;
    if (!scroller) {
      scroller = root.closest(SCROLLERS);
      if (scroller) observer.observe(scroller);
    }
    // A frame, as in Colab and VS Code, grows with what it holds.
    const page = window === window.top ? window.innerHeight : screen.height - AROUND_A_FRAME_PX;
    // In Voila the notebook is no scroller, and is as tall as what it holds.
    const scrolls = scroller?.closest(".jp-MainAreaWidget");
    changed(scroller && scrolls ? Math.min(scroller.clientHeight, window.innerHeight) : page);
  }

  observer.observe(root);
  window.addEventListener("resize", measure, { signal: closed });
  closed.addEventListener("abort", () => observer.disconnect());
}
