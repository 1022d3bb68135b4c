import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";

const scriptsIn = (folder) =>
  readdirSync(folder, { withFileTypes: true }).flatMap((each) =>
    each.isDirectory() ? scriptsIn(`${folder}/${each.name}`) : [`${folder}/${each.name}`],
  );

test("every script is type-checked, but for the older ones that the linter leaves out too", () => {
  const { includes } = JSON.parse(readFileSync("biome.json", "utf8")).files;
  const unchecked = scriptsIn("static/js").filter(
    (path) => path.endsWith(".js") && !readFileSync(path, "utf8").startsWith("// @ts-check"),
  );
  assert.deepEqual(unchecked.map((path) => `!${path}`).sort(), includes.filter((path) => path.startsWith("!")).sort());
});
