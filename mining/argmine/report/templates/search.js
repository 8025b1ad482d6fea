// The search looks through the headings and remarks of the cards of the reading that is shown.
const MOST_FOUND = 50;
const searchBox = document.getElementById("search");
const found = document.getElementById("found");

const plain = (text) =>
  text.normalize("NFKD").replace(/\p{M}/gu, "").replace(/[‘’]/g, "'").toLowerCase();

function matches(query) {
  const words = plain(query).split(/\s+/).filter(Boolean);
  const isNamed = (card) => plain(card.querySelector(".id").textContent) === words.join(" ");
  const hasWords = (card) => {
    const own = all("h3, h3 + p, li[id]", card);
    const text = plain(own.map((part) => part.textContent).join(" "));
    return words.every((word) => text.includes(word));
  };
  const cards = all("#statements > :not([hidden]) .card");
  const statements = cards.filter((card) => card.matches(".statement") && hasWords(card));
  return [...new Set([...cards.filter(isNamed), ...statements])];
}

function resultFor(card) {
  const [item, link, id] = ["li", "a", "b"].map((tag) => document.createElement(tag));
  const heading = card.querySelector("h3");
  link.href = `#${card.id}`;
  id.className = "id";
  id.textContent = heading.firstElementChild.textContent;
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
