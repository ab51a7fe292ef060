import { existsSync, lstatSync, mkdirSync, readdirSync, realpathSync, rmdirSync, rmSync, writeFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { isInside } from "./place";

/** opencode does not start if one of these is a directory, so an empty file holds its place. */
export const HELD_BY_FILES = ["opencode.json", "opencode.jsonc"];

const placeholders = new Set<string>();

function removePlaceholders(): void {
  for (const path of placeholders) {
    try {
      if (!HELD_BY_FILES.includes(basename(path))) rmdirSync(path);
      else if (isVacant(path)) rmSync(path);
    } catch {
      // The user has put something in it since, or has removed it.
    }
  }
}

function isVacant(path: string): boolean {
  const found = lstatSync(path, { throwIfNoEntry: false });
  if (found?.isFile()) return found.size === 0 && HELD_BY_FILES.includes(basename(path));
  return !found || (found.isDirectory() && readdirSync(path).length === 0);
}

/** What stands for `path`: itself, or the file, the empty directory or the missing one that is on the way to it. */
function standIn(path: string, writable: string[]): string {
  const parent = dirname(path);
  if (!existsSync(parent)) return standIn(parent, writable);
  const real = realpathSync(parent);
  const leadsOn = writable.includes(real) || (lstatSync(real).isDirectory() && !isVacant(real));
  return leadsOn ? join(real, basename(path)) : real;
}

/**
 * The paths to make read-only. Only what exists can be, so an empty directory, which git does not see, takes the place
 * of each that is missing until the runner ends. The runtime's own placeholders are files, and the first sandbox to end
 * would take them from under the others.
 */
export function holdProtected(paths: string[], writable: string[]): string[] {
  const held = paths
    .map((path) => standIn(path, writable))
    .filter((path) => writable.some((root) => isInside(path, root)));
  for (const path of held.filter(isVacant)) {
    if (HELD_BY_FILES.includes(basename(path))) writeFileSync(path, "", { flag: "a" });
    else mkdirSync(path, { recursive: true });
    if (placeholders.size === 0) process.once("exit", removePlaceholders);
    placeholders.add(path);
  }
  return [...new Set(held)];
}
