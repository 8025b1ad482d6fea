// The page is complete without this script, which adds the switch and the lighting.
// A statement's key is "READING:ID": the id of its card, and what its links point at.
"use strict";

const all = (selector, root = document) => [...root.querySelectorAll(selector)];
const panel = document.getElementById("chosen");
const source = document.querySelector(".source");
let reading = "0";
let chosen = "";

const keysOf = (element) =>
  element.dataset.statement.split(" ").filter((key) => key.startsWith(`${reading}:`));
const placesOf = (key) => all(`[data-statement~="${CSS.escape(key)}"]`);
const keyIn = (hash) => decodeURIComponent(hash.slice(1));
const isStatement = (key) => document.getElementById(key)?.matches(".statement");

function showReading(number) {
  reading = number;
  for (const part of all("[data-reading]")) part.hidden = part.dataset.reading !== reading;
  for (const radio of all("#switch input")) radio.checked = radio.value === reading;
  for (const passage of all(".source [data-statement]")) {
    passage.dataset.depth = Math.min(keysOf(passage).length, 2);
  }
}

function choose(key) {
  chosen = isStatement(key) ? key : "";
  for (const element of all(".lit")) element.classList.remove("lit");
  panel.hidden = !chosen;
  document.documentElement.classList.toggle("choosing", !panel.hidden);
  if (chosen) {
    const [number] = chosen.split(":");
    if (number !== reading) showReading(number);
    const copy = document.getElementById(chosen).cloneNode(true);
    copy.removeAttribute("id");
    copy.removeAttribute("data-statement");
    panel.lastElementChild.replaceChildren(copy);
    for (const element of placesOf(chosen)) element.classList.add("lit");
  }
  history.replaceState(null, "", `#${chosen}`);
}

// Bring the chosen statement into view in the text and the map, without losing what was clicked.
function reveal(origin) {
  const passage = source?.querySelector(".lit");
  const box = origin?.closest(".box") ?? document.querySelector(".box.lit");
  const inText = origin?.closest(".source");
  const sideBySide = source && getComputedStyle(source.parentElement).position === "sticky";
  if (passage && sideBySide && !inText) {
    source.scrollTop = passage.offsetTop - source.clientHeight / 4;
  }
  if (passage && (sideBySide || !box)) passage.scrollIntoView({ block: "nearest" });
  if (inText && !sideBySide) return;
  box?.scrollIntoView({ block: "nearest" });
  if (!inText) box?.focus({ preventScroll: true });
}

document.addEventListener("click", ({ target }) => {
  const passage = target.closest(".source [data-statement]");
  if (!passage || !getSelection().isCollapsed) return;
  // Where spans overlap, each click takes the next.
  const keys = keysOf(passage);
  choose(keys[(keys.indexOf(chosen) + 1) % keys.length]);
  reveal(passage);
});

document.addEventListener("click", (event) => {
  const link = event.target.closest("a[href^='#']");
  const key = link && keyIn(link.getAttribute("href"));
  if (!key || !isStatement(key)) return;
  event.preventDefault();
  const inList = link.closest("#statements, #table");
  choose(key);
  if (!inList) reveal(link);
});

document.addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey || !chosen) return;
  if (event.key === "Escape") choose("");
  const step = { j: "nextElementSibling", k: "previousElementSibling" }[event.key];
  const next = step && document.getElementById(chosen)[step];
  if (!next) return;
  choose(next.id);
  reveal();
});

document.getElementById("switch")?.addEventListener("change", ({ target }) => {
  const [, id] = chosen.split(":");
  showReading(target.value);
  choose(`${reading}:${id ?? ""}`);
});
document.getElementById("switch")?.removeAttribute("hidden");
panel.querySelector("button").addEventListener("click", () => choose(""));
addEventListener("beforeprint", () => choose(""));

function followAddress() {
  const key = keyIn(location.hash);
  if (!isStatement(key)) return;
  choose(key);
  document.getElementById(key).scrollIntoView();
}

addEventListener("hashchange", followAddress);
showReading(reading);
followAddress();
