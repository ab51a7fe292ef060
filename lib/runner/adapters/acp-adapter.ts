import { readFile, rm, writeFile } from "node:fs/promises";
import { launch } from "../sandbox/launch";
import type { Place } from "../sandbox/place";
import { Conversation, type ConversationSetup } from "./acp-conversation";
import { describeError } from "./acp-transcript";
import { type Adapter, type Assignment, TurnFailure } from "./adapter";

export interface AcpOptions extends Omit<ConversationSetup, "cwd"> {
  place: Place;
  command: string[];
  /** Where the conversation's id outlives the process. Without it, each turn has a conversation of its own. */
  sessionFile: string | undefined;
}

const START_TIMEOUT_MS = 120_000;

/** Keeps one conversation with an ACP program going, across turns, crashes and restarts. */
export class AcpAdapter implements Adapter {
  private conversation: Conversation | undefined;

  constructor(private readonly options: AcpOptions) {}

  async prepare(teamPrompt: string, signal: AbortSignal): Promise<void> {
    await this.connect(teamPrompt, signal);
  }

  async run(assignment: Assignment): Promise<string> {
    const { sessionFile } = this.options;
    if (assignment.turn.after_error && (await this.savedSession())) await this.forget();
    const conversation = await this.connect(assignment.teamPrompt, assignment.signal);
    if (sessionFile) await writeFile(sessionFile, conversation.sessionId);
    try {
      const output = await conversation.prompt(assignment);
      if (!sessionFile) await this.close();
      return output;
    } catch (error) {
      // The process goes in any case, because a cancel alone leaves Codex's command running.
      const harmless = error instanceof TurnFailure && ["interrupted", "usage_limit"].includes(error.reason);
      await (harmless ? this.close() : this.forget());
      throw error;
    }
  }

  async close(): Promise<void> {
    await this.conversation?.close();
    this.conversation = undefined;
  }

  /** A conversation that is full or corrupt fails every prompt, so none is kept after a failure. */
  private async forget(): Promise<void> {
    await this.close();
    if (this.options.sessionFile) await rm(this.options.sessionFile, { force: true });
  }

  private async savedSession(): Promise<string | undefined> {
    return this.options.sessionFile && readFile(this.options.sessionFile, "utf8").catch(() => undefined);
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
      return fresh;
    });
    return this.conversation;
  }

  private async start(teamPrompt: string, saved: string | undefined, signal: AbortSignal): Promise<Conversation> {
    const { place, command, handle } = this.options;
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
      if (signal.aborted || error instanceof TurnFailure) throw error;
      if (timeout.aborted) throw new Error("It did not open an ACP session in two minutes. Check its command.");
      throw new Error(describeError(error, handle), { cause: error });
    }
  }
}
