// Scrolling: to the places where the chosen entry is lit, and not at all when the reading changes.
const bar = document.querySelector("nav");
const sources = document.querySelector(".sources");

const isSideBySide = () => sources && getComputedStyle(sources.parentElement).position === "sticky";

function isOnScreen(element) {
  const { top, bottom } = element.getBoundingClientRect();
  const isPastBar = bottom > bar.offsetHeight || bar.contains(element);
  return isPastBar && top < innerHeight && element.checkVisibility();
}

// Where an entry is lit in a section. Of a claim's passages, that of the instance named is taken.
function litIn(section, key) {
  const lit = all(`#${section} .lit`);
  return lit.find((each) => each.dataset.entry.split(" ").includes(key)) ?? lit[0];
}

// The text scrolls in its own pane while it stands beside the map.
function scrollTextTo(passage) {
  if (passage && isSideBySide()) sources.scrollTop = passage.offsetTop - sources.clientHeight / 4;
}

function bringIntoView(element) {
  unfoldTo(element);
  const inPane = element.closest(".sources") && isSideBySide();
  if (inPane) scrollTextTo(element);
  const block = inPane || isOnScreen(element) ? "nearest" : "center";
  (inPane ? sources.parentElement : element).scrollIntoView({ block, inline: "center" });
}

// Run a change, and scroll so that the reader's place stays where it was on the screen. That is
// the chosen entry, the section's heading, or the first entry in view that both readings have.
function keepingPlace(change, counterpartOf) {
  const section = all("main section")
    .filter((each) => each.id !== "text" || !isSideBySide())
    .find((each) => each.getBoundingClientRect().bottom > (bar.offsetHeight + innerHeight) / 3);
  if (!section || bar.getBoundingClientRect().top > 0) return change();
  const entries = all("[data-reading] [data-entry]", section).filter(isOnScreen);
  const lit = entries.filter((each) => each.matches(".lit"));
  const marks = [...lit, ...(isOnScreen(section.firstElementChild) ? [] : entries), section];
  const places = marks.map((each) => [each, each.getBoundingClientRect().top]);
  change();
  for (const [before, top] of places) {
    const after = before === section ? section : counterpartOf(before, section);
    if (!after) continue;
    if (after !== section) unfoldTo(after);
    return scrollBy(0, after.getBoundingClientRect().top - top);
  }
}

// A map that is wider than the screen starts at its head.
function centreMap(map) {
  const figure = map.querySelector("figure");
  if (figure.scrollLeft || figure.scrollWidth <= figure.clientWidth) return;
  const head = figure.querySelector("foreignObject").getBoundingClientRect();
  figure.scrollLeft = head.x + head.width / 2 - innerWidth / 2;
}

const measureBar = () =>
  document.documentElement.style.setProperty("--bar-height", `${bar.offsetHeight}px`);
const mapWatcher = new ResizeObserver((changes) => changes.forEach((each) => centreMap(each.target)));
addEventListener("resize", measureBar);
