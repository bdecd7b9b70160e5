/** Sorts a table of figures by the heading that was clicked. Python puts it in `onclick`. */

declare const event: MouseEvent; // An inline handler is given its event by this name.

const heading = (event.currentTarget as HTMLElement).closest("th");
const body = heading?.closest("table")?.tBodies[0];
if (heading && body) {
  const rising = heading.ariaSort === "descending";
  for (const each of heading.parentElement?.children ?? []) each.ariaSort = null;
  heading.ariaSort = rising ? "ascending" : "descending";
  const order = (row: HTMLTableRowElement) => Number(row.cells[heading.cellIndex]?.dataset.order);
  body.append(...[...body.rows].sort((a, b) => (rising ? 1 : -1) * (order(a) - order(b))));
}

export {};
