import { readFileSync } from "node:fs";
import { join } from "node:path";
import { root } from "./root.mjs";
import { announce, giveUp, node, runProgram } from "./run-program.mjs";

/**
 * npm writes node_modules/.package-lock.json last, so an interrupted installation counts as none.
 * @param {string} checkout @returns {boolean}
 */
export function isInstalled(checkout) {
  const packagesIn = (/** @type {string} */ file) => JSON.parse(readFileSync(join(checkout, file), "utf8")).packages;
  try {
    const present = packagesIn("node_modules/.package-lock.json");
    return Object.entries(packagesIn("package-lock.json")).every(
      ([path, { version, optional }]) => path === "" || (present[path] ? present[path].version === version : optional),
    );
  } catch {
    return false;
  }
}

/** @returns {Promise<void>} */
export async function installDependencies() {
  if (isInstalled(root)) return;
  announce("Installing dependencies");
  const npm = process.env.npm_execpath?.endsWith("npm-cli.js") ? node(process.env.npm_execpath) : ["npm"];
  // The build needs the development packages, whatever NODE_ENV says. None of them needs an install script.
  const flags = ["--include=dev", "--ignore-scripts", "--no-audit", "--no-fund", "--loglevel=error"];
  if (!(await runProgram([...npm, "ci", ...flags]))) giveUp('"npm ci" failed; the cause is above.');
}
