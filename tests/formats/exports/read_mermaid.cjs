// Prints the nodes and edges that Mermaid itself draws for each file.
const fs = require("node:fs");
const { pathToFileURL } = require("node:url");
const { JSDOM } = require("jsdom");

globalThis.window = new JSDOM("").window;
globalThis.document = window.document;
globalThis.CSSStyleSheet = window.CSSStyleSheet;
// jsdom measures nothing, and the layout does not matter here.
window.SVGElement.prototype.getBBox = () => ({ x: 0, y: 0, width: 9, height: 9 });
window.SVGElement.prototype.getComputedTextLength = () => 9;

const all = (selector, read) => [...document.querySelectorAll(selector)].map(read);

(async () => {
  const { default: mermaid } = await import(pathToFileURL(require.resolve("mermaid")));
  mermaid.initialize({ layout: "dagre" });
  const results = [];
  for (const file of process.argv.slice(2)) {
    const { svg } = await mermaid.render(`g${results.length}`, fs.readFileSync(file, "utf8"));
    document.body.innerHTML = svg;
    results.push({
      nodes: all(".node", (node) => node.textContent),
      title: all(".flowchartTitleText", (title) => title.textContent),
      edges: all(".flowchart-link", (edge) => edge.dataset.id),
      labels: all("g.edgeLabel", (label) => label.textContent).filter(Boolean),
    });
  }
  console.log(JSON.stringify(results));
})();
