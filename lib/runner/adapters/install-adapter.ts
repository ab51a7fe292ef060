import { execFile } from "node:child_process";
import { existsSync } from "node:fs";
import { mkdir, mkdtemp, rename, rm, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { promisify } from "node:util";

export const VENDORS = ["claude", "codex", "gemini", "opencode"] as const;
export type Vendor = (typeof VENDORS)[number];

/** Pinned, because each profile depends on how one version behaves, and on Node 20 npm would pick old ones. */
export const PINNED: Record<Vendor, { name: string; version: string; bin: string }> = {
  claude: { name: "@agentclientprotocol/claude-agent-acp", version: "0.101.0", bin: "claude-agent-acp" },
  codex: { name: "@agentclientprotocol/codex-acp", version: "2.13.0", bin: "codex-acp" },
  gemini: { name: "@google/gemini-cli", version: "0.72.0", bin: "gemini" },
  opencode: { name: "opencode-ai", version: "1.19.5", bin: "opencode" },
};

export function isVendor(name: string): name is Vendor {
  return (VENDORS as readonly string[]).includes(name);
}

export function adapterDirectory(adaptersDir: string, vendor: Vendor): string {
  return join(adaptersDir, `${vendor}-${PINNED[vendor].version}`);
}

/**
 * opencode's `bin` is a stub until an install script has replaced it, and we run none. npm fetches only the builds for
 * this machine, and `baseline` is the one that every x64 processor can run.
 */
function opencodeProgram(modules: string): string {
  const build = `opencode-${process.platform}-${process.arch}${process.arch === "x64" ? "-baseline" : ""}`;
  return join(modules, existsSync(join(modules, build)) ? build : `${build}-musl`, "bin", "opencode");
}

export function adapterProgram(adaptersDir: string, vendor: Vendor, bin: string = PINNED[vendor].bin): string {
  const modules = join(adapterDirectory(adaptersDir, vendor), "node_modules");
  return vendor === "opencode" ? opencodeProgram(modules) : join(modules, ".bin", bin);
}

/** What starts an adapter. A script is given our own Node, since a sandbox's PATH may lead to another or to none. */
export function adapterCommand(adaptersDir: string, vendor: Vendor, bin?: string): [string, ...string[]] {
  const program = adapterProgram(adaptersDir, vendor, bin);
  return vendor === "opencode" ? [program] : [process.execPath, program];
}

export function isInstalled(adaptersDir: string, vendor: Vendor): boolean {
  return existsSync(adapterProgram(adaptersDir, vendor));
}

/** Installs beside the destination and renames, so an adapter that is there at all is whole. */
export async function installAdapter(adaptersDir: string, vendor: Vendor): Promise<void> {
  if (isInstalled(adaptersDir, vendor)) return;
  const { name, version } = PINNED[vendor];
  await mkdir(adaptersDir, { recursive: true });
  const staging = await mkdtemp(join(adaptersDir, `.${vendor}-`));
  try {
    await writeFile(join(staging, "package.json"), JSON.stringify({ private: true }));
    const flags = ["--prefix", staging, "--save-exact", "--ignore-scripts", "--no-audit", "--no-fund"];
    await promisify(execFile)("npm", ["install", ...flags, `${name}@${version}`], { cwd: staging });
    await rename(staging, adapterDirectory(adaptersDir, vendor));
  } catch (error) {
    // Another process may have finished the same installation first.
    if (isInstalled(adaptersDir, vendor)) return;
    throw new Error(`npm could not install ${name}@${version}. ${(error as Error).message}`, { cause: error });
  } finally {
    await rm(staging, { recursive: true, force: true });
  }
}
