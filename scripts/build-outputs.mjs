import { existsSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { root } from "./root.mjs";
import { announce, giveUp, node, runProgram } from "./run-program.mjs";
import { sourceHash } from "./source-hash.mjs";

/** @typedef {{ name: string, directory: string, command: string[], sources: string[], except?: string[] }} Output */

const SHARED_SOURCES = ["lib", "db", "package.json", "package-lock.json", "tsconfig.json"];

/** @type {Output} */
export const CLI = {
  name: "the command line",
  directory: "dist",
  command: node("scripts/build-cli.mjs"),
  sources: [
    ...SHARED_SOURCES,
    "scripts/build-cli.mjs",
    "scripts/build-client-types.mjs",
    "scripts/precompute.mjs",
    "scripts/without-schemas.mjs",
  ],
};

/** @type {Output} */
export const APP = {
  name: "the server and dashboard (a minute or two)",
  directory: ".next",
  // A Turbopack build cannot find its external packages once it has been packed and installed.
  command: node("node_modules/next/dist/bin/next", "build", "--webpack"),
  sources: [
    ...SHARED_SOURCES,
    "app",
    "components",
    "instrumentation-client.ts",
    "next.config.ts",
    "postcss.config.mjs",
    "scripts/precompute.mjs",
  ],
  except: ["lib/cli", "lib/demo", "lib/runner"],
};

/**
 * Builds each output whose source has changed. The stamp is written last, so an interrupted build counts as none.
 * @param {Output[]} outputs @param {{ force?: boolean }} [options] @returns {Promise<void>}
 */
export async function buildOutputs(outputs, { force } = {}) {
  for (const { name, directory, command, sources, except } of outputs) {
    const stamp = join(root, directory, "source-hash");
    const hash = sourceHash(root, sources, except);
    if (!force && existsSync(stamp) && readFileSync(stamp, "utf8") === hash) continue;
    announce(`Building ${name}`);
    rmSync(stamp, { force: true });
    // Next lists every route, which would bury what comes next. So a build's output is shown only if it fails.
    const output = [];
    if (!(await runProgram(command, { env: { NODE_ENV: "production" }, onLine: (line) => output.push(line) }))) {
      console.error(output.join("\n"));
      giveUp("The build failed; the cause is above.");
    }
    writeFileSync(stamp, hash);
  }
}
