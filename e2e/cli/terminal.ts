import type { BuiltServer, TestOffice } from "../fixtures";
import { type Finished, type Launched, launchCli } from "../fixtures/command-line";

export interface Terminal {
  launch(args: string[], env?: Record<string, string>): Launched;
  run(args: string[], options?: { input?: string | Buffer; env?: Record<string, string> }): Promise<Finished>;
}

/** `crewfloor` on the server's machine, which finds the address and the admin token in the data directory. */
export function terminal(server: BuiltServer, office?: TestOffice): Terminal {
  const launch: Terminal["launch"] = (args, env) =>
    launchCli(args, { env: { CREWFLOOR_DATA_DIR: server.dataDir, CREWFLOOR_OFFICE: office?.slug, ...env } });
  return {
    launch,
    run(args, { input, env } = {}) {
      const { child, finished } = launch(args, env);
      // The command may stop reading before the end.
      child.stdin?.on("error", () => undefined).end(input);
      return finished;
    },
  };
}
