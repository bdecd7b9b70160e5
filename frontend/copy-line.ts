/** Copies the line of a hand-in, which follows its button. Python puts this in `onclick`. */

declare const event: MouseEvent; // An inline handler is given its event by this name.

async function copy(button: HTMLElement, line: Element) {
  try {
    await navigator.clipboard.writeText(line.textContent ?? "");
    button.textContent = "copied";
    setTimeout(() => button.replaceChildren("copy the line"), 1500);
  } catch {
    // Pages served over plain HTTP, and some frames, have no clipboard.
    getSelection()?.selectAllChildren(line);
    button.textContent = "now press Ctrl+C or ⌘C";
  }
}

const button = event.currentTarget as HTMLElement;
if (button.nextElementSibling) void copy(button, button.nextElementSibling);

export {};
