import { execFileSync } from "node:child_process";
import { existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { root } from "./root.mjs";

/** Writes the declarations of `crewfloor/client` to dist/types. @returns {void} */
export function buildClientTypes() {
  const tsc = [join(root, "node_modules/typescript/bin/tsc"), "-p", "lib/client/tsconfig.types.json"];
  execFileSync(process.execPath, tsc, { cwd: root, stdio: "inherit" });

  // A project that resolves modules as Node does needs each relative import to name its file in full.
  const directory = join(root, "dist/types");
  const names = readdirSync(directory, { recursive: true, encoding: "utf8" }).filter((name) => name.endsWith(".d.ts"));
  for (const file of names.map((name) => join(directory, name))) {
    const text = readFileSync(file, "utf8").replace(/(?<=from "|import\(")\.[^"]*/g, (path) =>
      existsSync(join(dirname(file), path, "index.d.ts")) ? `${path}/index.js` : `${path}.js`,
    );
    writeFileSync(file, text);
  }
}
