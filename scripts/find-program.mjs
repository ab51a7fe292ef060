import { existsSync, readdirSync } from "node:fs";
import { delimiter, join } from "node:path";

// Debian keeps PostgreSQL's server programs off the PATH, and the others off an ordinary user's.
const POSTGRES = "/usr/lib/postgresql";

/** The full path of the first of these programs that is installed. @param {string[]} names @returns {string | undefined} */
export function findProgram(...names) {
  const versions = existsSync(POSTGRES) ? readdirSync(POSTGRES).sort((a, b) => Number(b) - Number(a)) : [];
  const directories = [
    ...(process.env.PATH ?? "").split(delimiter).filter(Boolean),
    ...versions.map((version) => join(POSTGRES, version, "bin")),
    "/usr/sbin",
  ];
  return names.flatMap((name) => directories.map((directory) => join(directory, name))).find(existsSync);
}

/** @returns {string | undefined} */
export function findChromium() {
  const mac = "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome";
  const named = process.env.CHROMIUM_PATH || findProgram("chromium", "chromium-browser", "google-chrome");
  return named ?? [mac].find(existsSync);
}

/** Nothing, if `CHROMIUM_PATH` asks for one browser throughout. @returns {string | undefined} */
export function findHeadlessShell() {
  return process.env.CHROMIUM_PATH ? undefined : findProgram("chromium-headless-shell");
}
