// A reading's parts of the page, which are put together from shared pieces when first needed.
const patterns = JSON.parse(document.getElementById("pieces").textContent);
const THIS_READING = "&;";
const THIS_ENTRY = "&_";
const elements = new Map(); // by key
const unpacked = new Set();

function pieceFor(code) {
  const [number, id] = code.split(",");
  return id ? patterns[number].replaceAll(THIS_ENTRY, id) : patterns[number];
}

function unpack(name) {
  if (unpacked.has(name)) return;
  unpacked.add(name);
  for (const part of all(`[data-reading="${CSS.escape(name)}"]`)) {
    if (part.dataset.pieces) {
      const markup = part.dataset.pieces.split(" ").map(pieceFor);
      part.innerHTML = markup.join("").replaceAll(THIS_READING, name);
    }
    for (const element of all("[id]", part)) {
      elements.set(element.id, element);
      element.dataset.key = element.id;
    }
    all(".outline", part).forEach(hideFoldedRows);
    all(".map", part).forEach((map) => mapWatcher.observe(map));
  }
}

function byKey(key) {
  unpack(key.split("/")[0]);
  return elements.get(key);
}
