import { TimeInput } from "@/lib/contract";
import { withDiskWarning } from "../sandbox/disk-gauge";
import { launchAhead } from "../sandbox/launch";
import type { Place } from "../sandbox/place";
import { runToEnd } from "../sandbox/run-to-end";
import { type Adapter, type Assignment, failureOfExit, TurnFailure } from "./adapter";
import { resetTime } from "./reset-time";

/** `EX_TEMPFAIL` of sysexits.h: try again later. */
const TEMPORARY_FAILURE = 75;

/** Any program, started anew for each turn. The prompt goes to its standard input, which has no size limit. */
export class CommandAdapter implements Adapter {
  constructor(
    private readonly place: Place,
    private readonly command: string[],
    private readonly input: "text" | "json" = "text",
  ) {}

  async prepare(): Promise<void> {}

  async turnTo(): Promise<void> {}

  expectRun(): () => Promise<void> {
    return launchAhead(this.place, this.command);
  }

  async run({ turn, teamPrompt, signal, report, recorder, now }: Assignment): Promise<string> {
    const prompt = await withDiskWarning(this.place, turn.prompt);
    const log = recorder.log();
    const exit = await runToEnd(this.place, this.command, {
      input: this.input === "json" ? `${JSON.stringify({ ...turn, prompt, team_prompt: teamPrompt })}\n` : prompt,
      signal,
      onStdout: (text) => report({ kind: "text", text }),
      onStderr: (text) => {
        report({ kind: "notice", text });
        log.append(text);
      },
    }).finally(log.end);
    if (exit.code === 0) return exit.stdout.replace(/\r?\n$/, "");
    if (exit.code !== TEMPORARY_FAILURE) throw failureOfExit(exit);
    const time = TimeInput.safeParse(exit.stdout.trim()).data;
    const said = `${exit.stdout.slice(-4000)}\n${exit.description}`;
    const until = time ? new Date(time) : resetTime(said, now?.() ?? new Date(), this.place.env.TZ);
    throw new TurnFailure("usage_limit", exit.description, until);
  }

  async close(): Promise<void> {}
}
