// Folding. The rows of an outline are a flat list, in which each has its level.
"use strict";

const all = (selector, root = document) => [...root.querySelectorAll(selector)];
const levelOf = (row) => Number(row.ariaLevel);
const toggleOf = (row) => row.querySelector("button");

function hideFoldedRows(outline) {
  let foldedAt = Infinity;
  for (const row of outline.children) {
    row.hidden = levelOf(row) > foldedAt;
    if (!row.hidden) foldedAt = toggleOf(row)?.ariaExpanded === "false" ? levelOf(row) : Infinity;
  }
}

// Unfold whatever hides an element.
function unfoldTo(element) {
  element.closest("details")?.setAttribute("open", "");
  let row = element.closest(".outline > li");
  if (!row) return;
  const outline = row.parentElement;
  for (let level = levelOf(row); (row = row.previousElementSibling); ) {
    if (levelOf(row) >= level) continue;
    level = levelOf(row);
    toggleOf(row).ariaExpanded = "true";
  }
  hideFoldedRows(outline);
}

document.addEventListener("click", ({ target }) => {
  if (target.matches(".outline button")) {
    target.ariaExpanded = String(target.ariaExpanded === "false");
    hideFoldedRows(target.closest(".outline"));
  } else if (target.matches(".folding button")) {
    const section = target.closest("section");
    for (const map of all(".map", section)) map.open = target.dataset.unfold === "true";
    for (const toggle of all(".outline button", section)) toggle.ariaExpanded = target.dataset.unfold;
    all(".outline", section).forEach(hideFoldedRows);
  }
});
