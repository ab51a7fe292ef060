import type { FailReason } from "@/lib/contract";
import { withDiskWarning } from "../sandbox/disk-gauge";
import { launch, launchAhead } from "../sandbox/launch";
import type { Place } from "../sandbox/place";
import { Conversation, type ConversationSetup } from "./acp-conversation";
import { type Adapter, type Assignment, type Steer, type SteeringOutcome, TurnFailure } from "./adapter";
import { explainFailure } from "./explain-failure";
import type { SavedSession, Sessions } from "./sessions";

export interface AcpOptions extends Omit<ConversationSetup, "cwd"> {
  place: Place;
  command: string[];
  /** Without it, each turn has a conversation of its own. */
  sessions: Sessions | undefined;
}

const START_TIMEOUT_MS = 120_000;

/** The failures that say nothing against the conversation. */
const HARMLESS: FailReason[] = ["interrupted", "usage_limit", "agent_error"];

/** Keeps conversations with an ACP program going, one at a time, across turns, crashes and restarts. */
export class AcpAdapter implements Adapter {
  private conversation: Conversation | undefined;
  private name: string | undefined;
  /** Why a saved conversation was given up, until a turn has said so. */
  private lost: string | undefined;

  constructor(private readonly options: AcpOptions) {}

  async prepare(teamPrompt: string, signal: AbortSignal): Promise<void> {
    await this.connect(teamPrompt, signal);
  }

  async turnTo(name: string | undefined): Promise<void> {
    if (name !== this.name) await this.close();
    this.name = name;
  }

  expectRun(): () => Promise<void> {
    return this.conversation?.process.running ? async () => {} : launchAhead(this.options.place, this.options.command);
  }

  async run(assignment: Assignment): Promise<string> {
    const { sessions } = this.options;
    if (assignment.turn.after_error && (await this.savedSession())) await this.forget();
    const conversation = await this.connect(assignment.teamPrompt, assignment.signal);
    const remember = async (): Promise<void> =>
      sessions?.write(this.name, {
        id: conversation.sessionId,
        costUsd: conversation.meter.chargedUsd,
        promptDigest: conversation.promptDigest,
      });
    await remember();
    if (this.lost) {
      const text = `Its saved conversation could not be loaded, so it starts a new one. ${this.lost}\n`;
      assignment.report({ kind: "notice", text });
      assignment.recorder.record("notice", text);
    }
    this.lost = undefined;
    const turn = { ...assignment.turn, prompt: await withDiskWarning(this.options.place, assignment.turn.prompt) };
    try {
      const output = await conversation.prompt({ ...assignment, turn }).finally(remember);
      if (!sessions) await this.close();
      return output;
    } catch (error) {
      // The process goes in any case, because a cancel alone leaves Codex's command running.
      const harmless = error instanceof TurnFailure && HARMLESS.includes(error.reason);
      await (harmless ? this.close() : this.forget());
      throw error;
    }
  }

  async steer(fetch: () => Promise<Steer>): Promise<SteeringOutcome> {
    return this.conversation?.steer(fetch) ?? "later";
  }

  async close(): Promise<void> {
    await this.conversation?.close();
    this.conversation = undefined;
  }

  /** A conversation that is full or corrupt fails every prompt, so none is kept after a failure. */
  private async forget(): Promise<void> {
    await this.close();
    await this.options.sessions?.forget(this.name);
  }

  private async savedSession(): Promise<SavedSession | undefined> {
    return this.options.sessions?.read(this.name);
  }

  /** The team prompt is given when a session opens, so a new one takes a new process. */
  private async connect(teamPrompt: string, signal: AbortSignal): Promise<Conversation> {
    if (this.conversation?.process.running && this.conversation.teamPrompt === teamPrompt) return this.conversation;
    await this.close();
    const saved = await this.savedSession();
    this.conversation = await this.start(teamPrompt, saved, signal).catch(async (error: unknown) => {
      if (!saved || signal.aborted) throw error;
      // Only if a new session opens was the saved one at fault, and not, say, the sign-in.
      const fresh = await this.start(teamPrompt, undefined, signal);
      await this.forget();
      this.lost = (error as Error).message;
      return fresh;
    });
    return this.conversation;
  }

  private async start(teamPrompt: string, saved: SavedSession | undefined, signal: AbortSignal): Promise<Conversation> {
    const { place, command, account } = this.options;
    const conversation = new Conversation(await launch(place, command), teamPrompt, {
      ...this.options,
      cwd: place.cwd,
    });
    const timeout = AbortSignal.timeout(START_TIMEOUT_MS);
    try {
      await conversation.open(saved, AbortSignal.any([signal, timeout]));
      return conversation;
    } catch (error) {
      await conversation.close();
      if (signal.aborted) throw error;
      if (timeout.aborted) throw new Error("It did not open an ACP session in two minutes. Check its command.");
      throw explainFailure(error, account);
    }
  }
}
