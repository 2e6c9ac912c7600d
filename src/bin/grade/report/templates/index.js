"use strict";
const body = document.querySelector("tbody");
const search = document.getElementById("search");
const onlyReview = document.getElementById("only-review");

function filter() {
  const wanted = search.value.trim().toLowerCase();
  for (const row of body.rows) {
    row.hidden = !row.textContent.toLowerCase().includes(wanted) || (onlyReview.checked && !("review" in row.dataset));
  }
  const shown = [...body.rows].filter((row) => !row.hidden).length;
  document.getElementById("shown").textContent = `${shown} of ${body.rows.length} shown`;
}

/** @param {HTMLTableCellElement} heading */
function sortBy(heading) {
  const ascending = heading.getAttribute("aria-sort") !== "ascending";
  for (const other of heading.parentElement.cells) other.removeAttribute("aria-sort");
  heading.setAttribute("aria-sort", ascending ? "ascending" : "descending");
  const rows = [...body.rows].sort((...pair) => {
    const [a, b] = pair.map((row) => row.cells[heading.cellIndex]);
    const order = "value" in a.dataset ? a.dataset.value - b.dataset.value : a.textContent.localeCompare(b.textContent);
    return ascending ? order : -order;
  });
  body.append(...rows);
}

search.addEventListener("input", filter);
onlyReview.addEventListener("change", filter);
for (const heading of document.querySelectorAll("th")) heading.addEventListener("click", () => sortBy(heading));
document.querySelector(".controls").hidden = false;
filter();
