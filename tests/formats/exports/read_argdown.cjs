// Prints what Argdown's own parser makes of each file.
const fs = require("node:fs");
const argdown = require("@argdown/core");

const app = new argdown.ArgdownApplication();
app.addPlugin(new argdown.ParserPlugin(), "parse");
app.addPlugin(new argdown.DataPlugin(), "model");
app.addPlugin(new argdown.ModelPlugin(), "model");
app.addPlugin(new argdown.JSONExportPlugin(), "json");

const results = process.argv.slice(2).map((file) => {
  const result = app.run({ input: fs.readFileSync(file, "utf8"), process: ["parse", "model", "json"] });
  const errors = [...result.lexerErrors, ...result.parserErrors, ...result.exceptions];
  return { errors: errors.map((error) => error.message), frontMatter: result.frontMatter, ...JSON.parse(result.json ?? "{}") };
});
console.log(JSON.stringify(results));
