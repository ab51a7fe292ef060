import { clip, type StartedTurn, type Usage } from "@/lib/contract";
import { type Decision, type Image, TurnFailure } from "../adapters/adapter";
import { asksPermission } from "../team/team-schema";
import type { Recorder } from "../transcript/recorder";
import { askPerson } from "./ask-person";
import { keepTrying } from "./keep-trying";
import type { Pulse } from "./pulse";
import type { Steering } from "./steering";
import { TurnClock } from "./turn-clock";
import { teamPromptOf, type Worker } from "./worker";

function sum(before: Usage | undefined, more: Usage): Usage {
  const total: Record<string, unknown> = { ...before, ...more };
  for (const [name, value] of Object.entries(before ?? {})) {
    const added = more[name as keyof Usage];
    if (typeof value === "number" && typeof added === "number") total[name] = value + added;
  }
  return total as Usage;
}

/** The agent's part of a turn. It may be prompted twice, and both count towards one time limit and one bill. */
export class AgentRun {
  usage: Usage | undefined;
  private readonly clock: TurnClock;
  private readonly beganAt = Date.now();
  /** Fetched while the working directory is got ready. */
  private readonly teamPrompt: Promise<string>;

  constructor(
    private readonly worker: Worker,
    private readonly pulse: Pulse,
    private readonly halt: AbortController,
    private readonly onTool: () => void,
    private readonly watch: { recorder: Recorder; steering: Steering },
  ) {
    const { turn_s } = worker.workspace.sandbox.limits;
    this.clock = new TurnClock(turn_s === null ? null : turn_s * 1000, () =>
      halt.abort(new TurnFailure("fatal", `The turn ran past its limit of ${turn_s} s (limits.turn_s).`)),
    );
    this.clock.hold();
    this.teamPrompt = keepTrying(halt.signal, () => teamPromptOf(worker, halt.signal));
    // `prompt` throws its failure, if the turn gets so far.
    this.teamPrompt.catch(() => {});
  }

  /** Gives the agent a turn's prompt, with `more` after it, and returns its output. */
  async prompt(turn: StartedTurn, more: string[], images?: Image[]): Promise<string> {
    const { worker, clock, usage: before } = this;
    const { signal } = this.halt;
    clock.resume();
    try {
      return await worker.adapter.run({
        turn: { ...turn, prompt: [turn.prompt, ...more].join("\n\n") },
        teamPrompt: await this.teamPrompt,
        images,
        signal,
        now: () => new Date(Date.parse(turn.created_at) + Date.now() - this.beganAt),
        report: (activity) => {
          if (activity.kind === "tool") this.onTool();
          this.pulse.activity.add(activity);
        },
        recorder: this.watch.recorder,
        spent: (usage) => {
          this.usage = sum(before, usage);
        },
        askPermission: (title, detail) => this.askPermission(title, detail),
      });
    } finally {
      clock.hold();
      await this.watch.steering.close();
    }
  }

  private async askPermission(title: string, detail: string): Promise<Decision> {
    const { worker, clock } = this;
    if (!asksPermission(worker.workspace.sandbox)) return "once";
    worker.log(`asks a person: ${clip(title, 100)}`);
    clock.hold();
    return askPerson(worker.office, title, detail, this.halt.signal).finally(() => clock.resume());
  }
}
