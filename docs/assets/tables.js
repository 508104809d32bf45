// A table that is too wide for a phone is shown as a stack of rows, each cell under its heading.

const phone = matchMedia("(width < 45em)");
const PROSE = 40; // A cell with more characters needs a column that a sentence can be read in.

for (const table of document.querySelectorAll(".md-typeset table:not([class])")) {
  const headings = [...(table.tHead?.rows[0].cells ?? [])].map((cell) => cell.textContent.trim());
  for (const cell of table.querySelectorAll("td")) {
    cell.dataset.heading = headings[cell.cellIndex] ?? "";
    cell.classList.toggle("prose", cell.textContent.length > PROSE);
  }
  // The theme styles only tables without a class, so the mark is an attribute.
  const page = table.closest(".md-typeset");
  let width;
  new ResizeObserver(() => {
    if (width === page.clientWidth) return;
    width = page.clientWidth;
    requestAnimationFrame(() => {
      table.toggleAttribute("data-stacked", false);
      table.toggleAttribute("data-stacked", phone.matches && table.scrollWidth > width + 1);
    });
  }).observe(page);
}
