import { createClient } from "@/lib/client";
import { examine, type Finding, finding } from "@/lib/runner/setup/examine";
import { dataDirectory, readConfig } from "@/lib/runtime/config";
import { checkDatabase } from "@/lib/runtime/open-store";
import { recordedAddress } from "@/lib/runtime/server-address";
import { EXIT } from "../describe-failure";
import { findTeamFile } from "../find-team-file";
import { paint, print, printable, printJson } from "../terminal";

const COLOURS = { ok: "green", warning: "yellow", failed: "red" } as const;

async function database(dataDir: string): Promise<string> {
  const url = await recordedAddress(dataDir);
  if (!url) return checkDatabase(readConfig({ dataDir }));
  await createClient({ url, retry: false }).getHealth();
  return `It answers the server at ${url}.`;
}

function show({ check, status, detail }: Finding): void {
  const text = printable(`${check}: ${detail}`).replaceAll("\n", "\n         ");
  print(`${paint(COLOURS[status], status.padEnd(8))} ${text}`);
}

export async function doctor(file: string | undefined, flags: { dataDir?: string; json?: boolean }): Promise<void> {
  const dataDir = dataDirectory(flags.dataDir);
  const findings: Finding[] = [];
  const note = (found: Finding): void => {
    findings.push(found);
    if (!flags.json) show(found);
  };
  note(await finding("Database", () => database(dataDir)));
  for await (const found of examine(file ?? findTeamFile(), dataDir, process.env)) note(found);
  if (flags.json) printJson(findings);
  if (findings.some(({ status }) => status === "failed")) process.exitCode = EXIT.failed;
}
