import { createHash } from "node:crypto";
import { readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";

/**
 * Hashes the names and contents of the source under `paths`. Times play no part, since git resets them freely.
 * @param {string} checkout @param {string[]} paths @param {string[]} [except] @returns {string}
 */
export function sourceHash(checkout, paths, except = []) {
  const hash = createHash("sha256");
  const visit = (/** @type {string} */ path) => {
    if (except.includes(path) || /\.test\.tsx?$|\/\.DS_Store$/.test(path)) return;
    const file = join(checkout, path);
    const found = statSync(file, { throwIfNoEntry: false });
    if (found?.isDirectory()) for (const name of readdirSync(file).sort()) visit(`${path}/${name}`);
    else if (found) hash.update(`${path}\0${found.size}\0`).update(readFileSync(file));
  };
  paths.forEach(visit);
  return hash.digest("hex");
}
