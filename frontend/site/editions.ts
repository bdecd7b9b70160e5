/** An untouched notebook follows the site. A changed one is told of a newer edition. */

import { type Autosave, typedIn } from "./autosave";
import type { Document, NotebookJson } from "./jupyter";
import { tell } from "./notices";
import { root } from "./site";

const EDITION = "alpine_edition"; // As in alpine_widget/site/browser/editions.py.

export async function followSite(document: Document, autosave: Autosave): Promise<void> {
  const published: NotebookJson | undefined = await fetch(
    `${root}files/${encodeURI(document.path)}`,
  )
    .then((response) => response.json())
    .catch(() => undefined); // It is the student's own, or there is no network.
  const mine = document.model.toJSON() as NotebookJson;
  const [had, has] = [mine.metadata[EDITION], published?.metadata?.[EDITION]];
  if (has === undefined || had === has) return;

  const takeNewEdition = () => {
    // The kernel gives this, and the code's colours need it.
    const { language_info } = (document.model.toJSON() as NotebookJson).metadata;
    const metadata = { ...published?.metadata, ...(language_info ? { language_info } : {}) };
    document.model.fromJSON({ ...published, metadata });
    document.model.dirty = true;
    return document.save();
  };
  if ([had, has].includes(crc32(typedIn(mine)))) return takeNewEdition();
  const keepBoth = async () => {
    const link = await autosave.keepCopy("my earlier copy");
    await takeNewEdition();
    tell("edition", ["This is the new version. What you wrote is kept in ", link, "."]);
  };
  const words =
    had === undefined
      ? "The site has a version of this notebook that may be newer than yours."
      : "The site has a newer version of this notebook.";
  tell("edition", words, { "Open it, and keep mine too": keepBoth, "Not now"() {} });
}

function crc32(text: string): number {
  let sum = ~0;
  for (const byte of new TextEncoder().encode(text)) {
    sum ^= byte;
    for (let bit = 0; bit < 8; bit++) sum = (sum >>> 1) ^ (sum & 1 ? 0xedb88320 : 0);
  }
  return ~sum >>> 0;
}
