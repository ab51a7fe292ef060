// Writes the declarations of `crewfloor/client` into dist/types.
import { existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { root } from "./root.mjs";
import { node, runProgram } from "./run-program.mjs";

const types = join(root, "dist/types");

if (!(await runProgram(node("node_modules/typescript/bin/tsc", "--project", "tsconfig.client.json")))) process.exit(1);

// Our imports are written for a bundler. A project that resolves as Node does needs each file's full name.
for (const name of readdirSync(types, { recursive: true, encoding: "utf8" })) {
  if (!name.endsWith(".d.ts")) continue;
  const file = join(types, name);
  const complete = (/** @type {string} */ path) =>
    existsSync(join(dirname(file), `${path}.d.ts`)) ? `${path}.js` : `${path}/index.js`;
  writeFileSync(file, readFileSync(file, "utf8").replace(/(?<=from "|import\(")\.[^"]*/g, complete));
}
