import { recordedAddress } from "@/lib/runtime/server-address";
import { type ServeFlags, serve } from "../server/serve";
import { print } from "../terminal";
import { load, runLoaded, type TeamFlags, untilStopped } from "./run";

export async function up(file: string | undefined, flags: TeamFlags & ServeFlags): Promise<void> {
  const loaded = await load(file, flags);
  // These name some other server and its token, for the client commands.
  delete process.env.CREWFLOOR_URL;
  delete process.env.CREWFLOOR_TOKEN;

  const running = await recordedAddress(loaded.layout.dataDir);
  if (running) print(`Crewfloor is already running at ${running}`);
  const served = running ? undefined : await serve(flags, { link: false });
  try {
    await runLoaded(loaded, flags, untilStopped(), true);
  } finally {
    // After the runner, which needs it to hand turns back.
    await served?.close();
  }
  process.exit();
}
