// Showing what the address names:
//   #READING/            a reading              #READING/3      one of its maps
//   #READING/ID          an entry's card        #READING/@key   a section
//   #READING/ID/text     the same, and where it stands in the text, the map or the outline
// Up to its second slash, the address of an entry or a map is the key of its element.
const panel = document.getElementById("panel");
const readingSwitch = document.getElementById("switch");
const readingNames = new Map([...readingSwitch.options].map((each) => [each.value, each.text]));
const PLACES = ["text", "map", "outline"];

let reading = "";
let chosen = ""; // the ID of an entry, as it stands in the address
let opener = null; // where the focus returns when the panel closes

const byId = (id) => document.getElementById(id);
const keysOf = (element) =>
  element.dataset.entry.split(" ").filter((key) => key.startsWith(`${reading}/`));
const withKey = (key, root) => all(`[data-entry~="${CSS.escape(key)}"]`, root);

function decoded(part) {
  try {
    return decodeURIComponent(part);
  } catch {
    return part; // a stray percent sign
  }
}

const spelt = (part) => encodeURIComponent(decoded(part)).replaceAll("%3A", ":");

// A single word is a reading, a section, or else an entry of the reading that is shown.
function completed(word) {
  if (readingNames.has(spelt(word))) return `${word}/`;
  return `${reading || readingSwitch.options[0].value}/${byId(word) ? "@" : ""}${word}`;
}

// The parts of an address, spelt as the keys are.
function parse(address) {
  const whole = address.includes("/") ? address : completed(address);
  const [name, id, place] = whole.split("/").map(spelt);
  return { name, id: decoded(id), place, key: `${name}/${id}` };
}

const targetOf = ({ id, key }) => (id.startsWith("@") ? byId(id.slice(1)) : id && byKey(key));

function noticeFor(address) {
  const { name, id, key } = address;
  const shown = `“${readingNames.get(reading)}”`;
  if (!readingNames.has(name)) {
    return `This report has no reading “${decoded(name)}”. It shows the reading ${shown}.`;
  }
  if (id && !targetOf(address)) {
    const others = [...readingNames].filter(([other]) => byKey(other + key.slice(name.length)));
    const what = /^\d/.test(id) ? `Map ${id}` : `“${id}”`;
    if (!others.length) return `${what} is not in this report.`;
    const names = others.map(([, other]) => `“${other}”`).join(", ");
    return `${what} is not in the reading ${shown}. It is in ${names}.`;
  }
  return "";
}

function showReading(name) {
  if (name === reading) return;
  reading = readingSwitch.value = name;
  unpack(name);
  for (const part of all("[data-reading]")) part.hidden = part.dataset.reading !== reading;
  for (const passage of all(".source [data-entry]")) {
    passage.dataset.depth = Math.min(keysOf(passage).length, 2);
  }
}

function showCard(card, notice) {
  for (const element of all(".lit")) element.classList.remove("lit");
  const copy = card?.cloneNode(true);
  if (card) {
    const passages = (card.dataset.passages?.split(" ") ?? []).flatMap((key) =>
      sources ? withKey(key, sources) : [],
    );
    for (const element of [...withKey(card.dataset.key), ...passages]) element.classList.add("lit");
    for (const element of [copy, ...all("[data-key]", copy)]) {
      element.removeAttribute("id");
      element.removeAttribute("data-key");
    }
    copy.removeAttribute("data-entry");
  }
  byId("chosen").replaceChildren(copy ?? "");
  byId("notice").textContent = notice;
  panel.hidden = !card && !notice;
  panel.scrollTop = 0;
  document.documentElement.classList.toggle("with-panel", !panel.hidden);
}

// Make the page agree with its address, without scrolling it or moving the focus.
function render() {
  const address = parse(location.hash.slice(1));
  const isKnown = readingNames.has(address.name);
  showReading(isKnown ? address.name : reading || readingSwitch.options[0].value);
  const target = (isKnown && targetOf(address)) || null;
  // On Back, the browser would jump to an element whose ID is the address, and drop the focus.
  if (target?.dataset.key) target.removeAttribute("id");
  const card = target?.closest("#statements .card");
  showCard(card, noticeFor(address));
  chosen = card || (isKnown && !target) ? address.key.split("/")[1] : "";
  return { ...address, target, card };
}

function focusOn(element) {
  if (element.tabIndex < 0) element.tabIndex = -1;
  element.focus({ preventScroll: true });
}

// Scroll to what the address names. `origin` is what was clicked, and it stays in view.
function follow(origin) {
  const before = `${reading}/${chosen}`;
  const { key, place, target, card } = render();
  if (!card) {
    if (target) {
      unfoldTo(target);
      target.scrollIntoView();
    }
    if (target || !panel.hidden) focusOn(target?.querySelector(":scope > summary") ?? target ?? panel);
    return;
  }
  const [passage, box] = [litIn("text", key), litIn("map", key)];
  const asked = PLACES.includes(place) && litIn(place, key);
  if (!origin?.closest("#text")) scrollTextTo(passage);
  if (asked) {
    bringIntoView(asked);
  } else if (!origin || origin.closest("search")) {
    bringIntoView(box ?? passage ?? card);
    if (box && passage && isSideBySide()) bringIntoView(passage);
  } else if (origin.closest("main")) {
    if (box && origin.closest("#text") && isSideBySide()) bringIntoView(box);
    origin.scrollIntoView({ block: "nearest", inline: "nearest" });
  } else if (box && isOnScreen(byId("map"))) {
    bringIntoView(box);
  }
  focusOn(asked && key === before ? asked : panel);
}

function visit(address, origin) {
  if (!panel.contains(origin)) opener = origin;
  if (location.hash !== `#${address}`) history.pushState(null, "", `#${address}`);
  // The panel's links are gone once it shows another card.
  follow(panel.contains(origin) ? panel : origin);
}

function closePanel() {
  const candidates = [opener, ...all("main a.lit"), ...all(".source .lit")].filter(Boolean);
  const home = candidates.find(isOnScreen) ?? candidates.find((each) => each.checkVisibility());
  const hadFocus = panel.contains(document.activeElement);
  history.pushState(null, "", `#${reading}/`);
  render();
  if (hadFocus) focusOn(home ?? searchBox);
}

function step(by) {
  const cards = all("#statements > :not([hidden]) .statement");
  const next = cards[cards.findIndex((card) => card.matches(".lit")) + by];
  if (!next) return;
  history.replaceState(null, "", `#${next.dataset.key}`);
  follow();
  opener = null;
}

document.addEventListener("click", (event) => {
  if (event.ctrlKey || event.metaKey || event.shiftKey) return;
  const link = event.target.closest("a[href^='#']");
  const passage = event.target.closest(".source [data-entry]");
  if (link) {
    event.preventDefault();
    const address = link.getAttribute("href").slice(1);
    visit(address.includes("/") ? address : `${reading}/@${address}`, link);
    if (link.closest("search")) opener = searchBox;
  } else if (passage && getSelection().isCollapsed && keysOf(passage).length) {
    // Where spans overlap, each click takes the next.
    const keys = keysOf(passage);
    visit(keys[(keys.indexOf(`${reading}/${chosen}`) + 1) % keys.length], passage);
  }
});

document.addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  if (event.key === "Escape" && !found.hidden) {
    found.hidden = true;
    searchBox.focus();
  } else if (event.key === "Escape" && !panel.hidden) {
    closePanel();
  } else if (event.target.matches("input, select")) {
    return;
  } else if (event.key === "/") {
    event.preventDefault();
    searchBox.select();
  } else if ((event.key === "j" || event.key === "k") && !panel.hidden) {
    step(event.key === "j" ? 1 : -1);
  }
});

readingSwitch.addEventListener("change", () => {
  history.replaceState(null, "", `#${readingSwitch.value}/${chosen}`);
  keepingPlace(render, (element, section) => {
    const [, id] = element.dataset.entry.split("/");
    const index = withKey(element.dataset.entry, section).indexOf(element);
    const others = withKey(`${reading}/${id}`, section);
    return others[index] ?? others[0];
  });
});
panel.querySelector("button").addEventListener("click", closePanel);
addEventListener("popstate", () => follow());

document.documentElement.classList.add("scripted");
measureBar();
render();
addEventListener("load", () => follow());
