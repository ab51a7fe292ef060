import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";

/** The top of the checkout or of the installed package, whether this code runs from its source or from `dist/`. */
export function packageRoot(directory: string = dirname(fileURLToPath(import.meta.url))): string {
  if (existsSync(join(directory, "db/migrations"))) return directory;
  if (dirname(directory) === directory)
    throw new Error("This copy of Crewfloor has no db/migrations; install it again.");
  return packageRoot(dirname(directory));
}

export function migrationsFolder(): string {
  return join(packageRoot(), "db/migrations");
}
