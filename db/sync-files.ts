import { open, readdir } from "node:fs/promises";
import { join } from "node:path";

/** Flushes a file, or a directory's list of names, to the disk. */
export async function syncPath(path: string): Promise<void> {
  const handle = await open(path, "r");
  await handle.sync().finally(() => handle.close());
}

export async function syncTree(directory: string): Promise<void> {
  const paths = (await readdir(directory, { recursive: true })).map((name) => join(directory, name));
  // Flushes that overlap share the file system's journal commits.
  while (paths.length > 0) await Promise.all(paths.splice(0, 32).map(syncPath));
  await syncPath(directory);
}
