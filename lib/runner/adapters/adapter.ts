import type { Activity, FailReason, StartedTurn, Usage } from "@/lib/contract";
import type { Exit } from "../sandbox/launch";
import type { Recorder } from "../transcript/recorder";

export type Decision = "once" | "always" | "denied";

export interface Image {
  id: string;
  media_type: string;
  base64: string;
}

/** What a person has written to a running agent. */
export interface Steer {
  prompt: string;
  images: Image[];
}

/** `later` if the model could take it, but not at this moment. */
export type SteeringOutcome = "injected" | "next_turn" | "later";

/** One turn, as an adapter sees it. */
export interface Assignment {
  turn: StartedTurn;
  teamPrompt: string;
  /** Attachments that the model is to see, where it can. They are files in the sandbox too. */
  images?: Image[] | undefined;
  /** When it aborts, the adapter stops every process of the agent and then throws the reason. */
  signal: AbortSignal;
  /** The time by the server's clock, from which a vendor's "in 20s" is counted. By default, this machine's. */
  now?(): Date;
  report(activity: Activity): void;
  recorder: Recorder;
  /** What the turn has cost so far, which counts even if it then fails. */
  spent(usage: Usage): void;
  askPermission(title: string, detail: string): Promise<Decision>;
}

/** Runs a model or a program. It routes nothing: the server reads the output. */
export interface Adapter {
  /** Called before mail is claimed, so that an agent that cannot start spends none of its mail's attempts. */
  prepare(teamPrompt: string, signal: AbortSignal): Promise<void>;
  /** Names the conversation of the turns to come. If that is another, all that the last one left running is stopped. */
  turnTo(conversation: string | undefined): Promise<void>;
  /** Brings up the sandbox that `run` will need, with nothing of the agent's in it yet. Gives the way to end it unused. */
  expectRun(): () => Promise<void>;
  run(assignment: Assignment): Promise<string>;
  /** Gives the model more to read in the middle of `run`. It calls `fetch` only if the model could take that now. */
  steer?(fetch: () => Promise<Steer>): Promise<SteeringOutcome>;
  close(): Promise<void>;
}

/** Ends a turn for a reason that the server knows. Any other error ends it as `error`. */
export class TurnFailure extends Error {
  constructor(
    readonly reason: FailReason,
    message: string,
    readonly retryAt?: Date,
  ) {
    super(message);
  }
}

/** No message is to blame, and none would fare better, so the turn is handed back and the agent shows as `error`. */
export class CannotWork extends TurnFailure {
  constructor(message: string) {
    super("agent_error", message);
  }
}

/** A failure of the agent's program. `said` is the part of the message that may name a limit or a sign-in. */
export class ProgramFailure extends TurnFailure {
  constructor(
    message: string,
    readonly said: string,
  ) {
    super("error", message);
  }
}

export class OverDiskLimit extends TurnFailure {
  constructor(message: string) {
    super("fatal", message);
  }
}

/** Nobody wants the turn's work any more. */
export class Cancelled extends TurnFailure {
  constructor(message: string) {
    super("interrupted", message);
  }
}

export function failureOfExit(exit: Exit): TurnFailure {
  if (exit.breach === "disk_mb") return new OverDiskLimit(exit.description);
  if (exit.breach) return new TurnFailure("fatal", exit.description);
  // Earlier lines may tell of trouble that the program got over.
  return new ProgramFailure(exit.description, exit.description.split("\n").at(-1) ?? "");
}
