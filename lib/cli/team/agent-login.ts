import { layoutFor } from "@/lib/runner/load-team";
import { signIn } from "@/lib/runner/setup/sign-in";
import { readTeam } from "@/lib/runner/team/read-team";
import { dataDirectory } from "@/lib/runtime/config";
import { teamFileFor } from "../find-team-file";
import { print } from "../terminal";

export async function agentLogin(
  handle: string,
  extra: string[],
  flags: { file?: string; dataDir?: string },
): Promise<void> {
  const { env } = process;
  const team = await readTeam(teamFileFor(flags.file), env);
  const layout = await layoutFor(team, dataDirectory(flags.dataDir), env);
  print(`The sign-in of ${handle} is kept in ${await signIn(team, layout, env, handle, extra)}.`);
}
