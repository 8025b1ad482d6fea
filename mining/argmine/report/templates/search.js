// The search looks through the issues and the statements of the reading that is shown.
const MOST_FOUND = 50;
const searchBox = document.getElementById("search");
const found = document.getElementById("found");

const plain = (text) =>
  text.normalize("NFKD").replace(/\p{M}/gu, "").replace(/[‘’]/g, "'").replace(/\s+/g, " ").toLowerCase();

// Each word, and each phrase in quotation marks. A phrase may be left open while it is typed.
function termsOf(query) {
  const parts = plain(query).replace(/(^| )'(.+)'(?= |$)/g, '$1"$2"').split(/["“”„«»]/);
  return parts.flatMap((part, n) => (n % 2 ? part.trim() : part.split(" "))).filter(Boolean);
}

// By key, the author's words in each statement's passage. Where it has a gap, a space stands.
function passageTexts() {
  const texts = new Map();
  let previous = [];
  for (const node of all(".source").flatMap((source) => [...source.childNodes])) {
    if (!node.textContent) continue;
    const keys = node.dataset?.entry ? keysOf(node) : [];
    for (const key of keys) {
      texts.set(key, (texts.get(key) ?? "") + (previous.includes(key) ? "" : " ") + node.textContent);
    }
    previous = keys;
  }
  return texts;
}

const searched = new Map(); // by reading, each issue and card with its ID and its words
function searchable() {
  if (!searched.has(reading)) {
    const passages = passageTexts();
    const entries = all(`[data-reading]:not([hidden]) :is(.issue, .card)[data-key]`).map((card) => {
      const isLink = card.closest(".links");
      const own = isLink ? [] : all("h3, h3 + p, li[data-key]", card).map((part) => part.textContent);
      const keys = isLink ? [] : [card.dataset.key, ...(card.dataset.passages?.split(" ") ?? [])];
      const words = plain([...own, ...keys.map((key) => passages.get(key))].join(" "));
      return { card, id: plain(decoded(card.dataset.key.split("/")[1])), words };
    });
    searched.set(reading, entries);
  }
  return searched.get(reading);
}

function matches(query) {
  const terms = termsOf(query);
  const named = searchable().filter(({ id }) => id === terms.join(" "));
  const worded = searchable().filter(({ words }) => terms.every((term) => words.includes(term)));
  return terms.length ? [...new Set([...named, ...worded])].map(({ card }) => card) : [];
}

function resultFor(card) {
  const [item, link, id] = ["li", "a", "b"].map((tag) => document.createElement(tag));
  const heading = card.querySelector("h3");
  link.href = `#${card.dataset.key}`;
  id.className = "id";
  id.textContent = heading.querySelector(":scope > .id")?.textContent ?? "";
  link.append(id, heading.textContent.slice(id.textContent.length), " ");
  link.append(card.querySelector(".verdict .status")?.cloneNode(true) ?? "");
  item.append(link);
  return item;
}

function search() {
  found.hidden = !searchBox.value.trim();
  if (found.hidden) return;
  const cards = matches(searchBox.value);
  const rest = cards.length > MOST_FOUND ? ` The first ${MOST_FOUND} are listed.` : "";
  found.firstElementChild.textContent = `${cards.length || "Nothing"} found in this reading.${rest}`;
  found.lastElementChild.replaceChildren(...cards.slice(0, MOST_FOUND).map(resultFor));
}

searchBox.addEventListener("input", search);
searchBox.addEventListener("click", search);
searchBox.addEventListener("keydown", (event) => {
  if (event.key !== "Enter") return;
  event.preventDefault();
  search();
  if (!found.hidden) found.querySelector("a")?.click();
});
for (const type of ["focusin", "pointerdown"]) {
  document.addEventListener(type, ({ target }) => {
    if (!target.closest("search")) found.hidden = true;
  });
}
