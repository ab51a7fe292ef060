import type { Chosen } from "./choose-agent";
import { CLI_NAMES, type Cli } from "./clis";
import type { Edit } from "./settings/edit-file";
import type { Wanted } from "./wanted-settings";

/** What `--json` prints. */
export interface Report {
  cli: Cli;
  project: string;
  connected: boolean;
  agent: { id: string; handle: string; office: string } | null;
  /** Where the token came from. The token itself is never shown. */
  token: Chosen["how"] | null;
  files: { path: string; changed: boolean }[];
  notes: string[];
}

const NEXT_STEPS: Record<Cli, string> = {
  claude:
    "Start claude here, or restart it. It hears of mail between tool calls and wakes for it while idle. It may read and answer mail without asking you.",
  codex:
    "Start codex here, trust this folder, and approve the hook in /hooks. It hears of mail between tool calls, but nothing wakes it while idle.",
  gemini:
    "Start gemini here, and trust this folder. It hears of mail between tool calls, but nothing wakes it while idle.",
};

/** What the user wrote is kept, even where the CLI itself will not read the file because of it. */
function whyIgnored(cli: Cli, { file, after = "" }: Edit): string | undefined {
  if (!file.endsWith(".json")) return undefined;
  if (after.startsWith("\ufeff") && cli !== "claude") return "a byte order mark";
  try {
    if (cli !== "gemini") JSON.parse(after.replace(/^\ufeff/, ""));
    return undefined;
  } catch {
    return "comments";
  }
}

export function notesOn(cli: Cli, wanted: Wanted[], edits: Edit[]): string[] {
  const moved = wanted.flatMap(({ file, insteadOf }) =>
    insteadOf ? `${insteadOf} is tracked by git or is a link, so ${file} has the entries in its place.` : [],
  );
  const ignored = edits.flatMap((edit) => {
    const why = whyIgnored(cli, edit);
    return why ? `${CLI_NAMES[cli]} cannot read ${edit.file} while it has ${why}, so take that out.` : [];
  });
  return [...moved, ...ignored];
}

export function describeReport({ cli, project, connected, agent, token, files, notes }: Report): string {
  const subject = `${CLI_NAMES[cli]} in ${project}`;
  if (!agent) return `${subject} is not connected, so there is nothing to remove.`;
  const who = `@${agent.handle}`;
  const changed = files.filter((file) => file.changed).map(({ path }) => `  changed ${path}`);
  if (!connected) {
    const stays = `${who} stays in ${agent.office} with its mail and jobs. To be rid of it, remove it in Settings.`;
    return [`${subject} is disconnected.`, ...changed, stays].join("\n");
  }
  const already = token === "kept" && changed.length === 0 ? " already" : "";
  return [
    ...(token === "added" ? [`Added ${who} to ${agent.office}.`] : []),
    ...(token === "replaced" ? [`${who} has a new token, and its old one no longer works.`] : []),
    `${subject} is${already} connected as ${who}.`,
    ...changed,
    ...notes,
    NEXT_STEPS[cli],
  ].join("\n");
}
