/** Whether the page around the table is dark. `prefers-color-scheme` misses a host's own theme. */

const DARK_MARKS =
  ".dark, .theme-dark, .vscode-dark, [data-theme=dark], [theme=dark], [data-jp-theme-light=false]";
const LIGHT_MARKS = ".light, .vscode-light, [data-theme=light], [data-jp-theme-light=true]";

/** Calls back now and at every change. */
export function watchHostTheme(changed: (dark: boolean) => void, closed: AbortSignal): void {
  const system = matchMedia("(prefers-color-scheme: dark)");
  const check = () => changed(hostIsDark(system.matches));
  const observer = new MutationObserver(check);
  for (const el of [document.documentElement, document.body]) {
    observer.observe(el, { attributes: true });
  }
  system.addEventListener("change", check, { signal: closed });
  closed.addEventListener("abort", () => observer.disconnect());
  check();
}

function hostIsDark(systemIsDark: boolean): boolean {
  if (document.body.closest(DARK_MARKS)) return true;
  if (document.body.closest(LIGHT_MARKS)) return false;
  const colour = getComputedStyle(document.body).backgroundColor;
  const [red = 0, green = 0, blue = 0, alpha = 1] = colour.match(/[\d.]+/g)?.map(Number) ?? [];
  return alpha ? red + green + blue < 384 : systemIsDark;
}
