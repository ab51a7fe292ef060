import { createInterface } from "node:readline/promises";
import { installAdapter, PINNED, type Vendor } from "@/lib/runner/adapters/install-adapter";
import { initTeam } from "@/lib/runner/setup/init-team";
import { starterKeys } from "@/lib/runner/setup/starter-team";
import { adaptersDirectory } from "@/lib/runner/team/layout";
import { dataDirectory } from "@/lib/runtime/config";
import { teamFileFor } from "../find-team-file";
import { print, whileWaiting } from "../terminal";

export interface InitFlags {
  agents?: string[];
  install?: boolean;
  force?: boolean;
  dataDir?: string;
}

async function agreesToInstall(missing: Vendor[], directory: string): Promise<boolean> {
  if (!process.stdin.isTTY) return false;
  print(`These ACP adapters are needed, about 350 MB each. npm would put them in ${directory}:`);
  for (const vendor of missing) print(`  ${PINNED[vendor].name}@${PINNED[vendor].version}`);
  const terminal = createInterface({ input: process.stdin, output: process.stdout });
  const answer = await terminal.question("Install them? [Y/n] ").catch(() => "no");
  terminal.close();
  return /^(y|yes)?$/i.test(answer.trim());
}

export async function init(given: string | undefined, flags: InitFlags): Promise<void> {
  const file = teamFileFor(given);
  const { env } = process;
  const dataDir = dataDirectory(flags.dataDir);
  const { written, inRepository, needs, vendors, missing } = await initTeam({ ...flags, file, dataDir, env });
  if (!written) print(`${file} exists, and was kept. --force replaces it.`);
  else if (vendors.length === 1) print(`Wrote ${file}, with a sandbox for ${vendors[0]}.`);
  else if (vendors.length > 1) print(`Wrote ${file}, with a sandbox each for ${vendors.join(", ")}.`);
  else {
    print(
      `Wrote ${file}, with a placeholder agent: claude, codex, gemini and opencode are not on the PATH, and have no key set.`,
    );
    print('To use one all the same, run "crewfloor init --force --agents claude".');
  }
  if (written && !inRepository)
    print("This is not a git repository with a commit, so agents work in empty directories.");
  if (needs?.toolchains.length) {
    print(`Its sandboxes are set up for ${needs.toolchains.join(", ")}, and may reach ${needs.network.join(", ")}.`);
  }
  for (const note of needs?.notes ?? []) print(note);
  if (written && inRepository) print("The file holds no keys. Commit it to share the team; it also works uncommitted.");

  const directory = adaptersDirectory(dataDir, env);
  const install = missing.length > 0 && (flags.install ?? (await agreesToInstall(missing, directory)));
  for (const vendor of install ? missing : []) {
    await whileWaiting(`Installing ${PINNED[vendor].name}`, installAdapter(directory, vendor));
  }

  const named = file === teamFileFor(undefined) ? "" : ` ${file}`;
  const keyless = written ? vendors.filter((vendor) => !starterKeys(vendor).some((name) => env[name])) : [];
  const steps = [
    ...(missing.length > 0 && !install ? [`init${named} --install   # the adapters for ${missing.join(", ")}`] : []),
    ...keyless.map(
      (vendor) => `agent login ${vendor}${named && ` --file${named}`}   # or set ${starterKeys(vendor)[0]}`,
    ),
    `up${named}`,
  ];
  print(`\nNext:\n${steps.map((step) => `  crewfloor ${step}`).join("\n")}`);
}
