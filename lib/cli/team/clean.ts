import { cleanUp } from "@/lib/runner/clean/clean-up";
import type { Leftover } from "@/lib/runner/clean/leftover";
import { layoutFor } from "@/lib/runner/load-team";
import { readTeam } from "@/lib/runner/team/read-team";
import { dataDirectory } from "@/lib/runtime/config";
import { connect } from "../client/connect";
import type { ServerFlags } from "../find-server";
import { teamFileFor } from "../find-team-file";
import { type Column, printTable } from "../output/table";
import { printJson, remark } from "../terminal";

const COLUMNS: Column<Leftover>[] = [
  { header: "Job", text: ({ job }) => String(job ?? "") },
  { header: "Kind", text: ({ kind }) => kind.replace("_", " "), plain: ({ kind }) => kind },
  { header: "Name", text: ({ name }) => name, narrow: "shorten" },
  { header: "Commit", text: ({ commit }) => commit?.slice(0, 10) ?? "", style: () => "dim", narrow: "drop" },
  {
    header: "State",
    text: ({ merged }) => (merged === null ? "" : merged ? "merged" : "not merged"),
    style: ({ merged }) => (merged ? undefined : "yellow"),
  },
  { header: "Stays because", text: ({ spared_because }) => spared_because ?? "", narrow: "shorten" },
];

export async function clean(
  file: string | undefined,
  flags: ServerFlags & { yes?: boolean; json?: boolean },
): Promise<void> {
  const { env } = process;
  const team = await readTeam(teamFileFor(file), env);
  const layout = await layoutFor(team, dataDirectory(flags.dataDir), env);
  // As `run` chooses it, since the job numbers in this repository's branches are that office's.
  const named = flags.office ?? team.office ?? env.CREWFLOOR_OFFICE;
  const { office } = await connect({ ...flags, office: named }, { byTeamFile: false });
  const remove = flags.yes ?? false;
  const found = await cleanUp({ team, layout, env }, office, remove);
  if (flags.json) return printJson(found.map((item) => ({ ...item, removed: remove && !item.spared_because })));

  printTable(COLUMNS, found);
  const count = found.filter(({ spared_because }) => !spared_because).length;
  if (count === 0) remark("There is nothing to remove.");
  else if (remove) remark(`Removed ${count}.`);
  else remark(`Run this again with --yes to remove ${count === 1 ? "it" : `these ${count}`}.`);
}
