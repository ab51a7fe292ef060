import { follow } from "@/lib/client/timing";
import { type Changes, isCrewfloorError, type StartedTurn, type TurnFile, type Usage } from "@/lib/contract";
import { Cancelled, OverDiskLimit, TurnFailure } from "../adapters/adapter";
import type { Received } from "../attachments/received-files";
import { TranscriptSender } from "../transcript/transcript-sender";
import { mendSection } from "../workdir/wording";
import type { Ending, Saved, Visit } from "../workdir/workspace";
import { AgentRun } from "./agent-run";
import { fitFootnote, fitText } from "./fit";
import { keepTrying } from "./keep-trying";
import { Pulse } from "./pulse";
import { reportChanges } from "./report-changes";
import { commitMessage, summary, whileSaving } from "./save-turn";
import { Steering } from "./steering";
import type { Worker } from "./worker";

interface Worked {
  result: string | TurnFailure;
  saved?: Saved;
}

/** A service manager signals an agent's processes along with the runner, so how they ended then says nothing. */
function asFailure(error: Error, stopping: AbortSignal): TurnFailure {
  if (stopping.aborted) return new TurnFailure("interrupted", "Its runner was stopped.");
  return error instanceof TurnFailure ? error : new TurnFailure("error", error.message);
}

/** Runs the agent, once more if it left something to mend, and saves its work however that ends. */
async function work(
  worker: Worker,
  turn: StartedTurn,
  visit: Visit,
  run: AgentRun,
  given: Received<TurnFile>,
): Promise<Worked> {
  const { stopping } = worker;
  const completed = (output: string): Ending => ({ outcome: "completed", message: commitMessage(turn, output) });
  try {
    const briefing = [...visit.briefing, ...given.briefing];
    // An image that a vendor refuses would fail every attempt, so a try after an error has it only as a file.
    const first = await run.prompt(turn, briefing, turn.after_error ? [] : given.images);
    const saved = await whileSaving(stopping, (signal) => visit.saveIfSound(completed(first), signal));
    if (!("problems" in saved)) return { result: first, saved };

    worker.log(`is asked to mend its work: ${saved.problems.join(" ")}`);
    const again = [...briefing, mendSection(saved.problems, first)];
    const second = await run.prompt({ ...turn, after_error: false }, again).catch((error: Error) => {
      // A failure to mend does not undo the answer, which will name what is still wrong.
      if (asFailure(error, stopping).reason !== "error") throw error;
      return "";
    });
    const result = second.trim() ? second : first;
    return { result, saved: await whileSaving(stopping, (signal) => visit.save(completed(result), signal)) };
  } catch (error) {
    const result = asFailure(error as Error, stopping);
    const ending: Ending = {
      outcome: result instanceof Cancelled ? "cancelled" : "stopped",
      message: commitMessage(turn),
      overDiskLimit: result instanceof OverDiskLimit,
    };
    return { result, saved: await whileSaving(stopping, (signal) => visit.save(ending, signal)) };
  }
}

async function fail(
  worker: Worker,
  turn: StartedTurn,
  failure: TurnFailure,
  more: { usage: Usage | undefined; changes?: Changes | undefined },
): Promise<TurnFailure> {
  const { office, stopped: signal, log } = worker;
  const { reason, message, retryAt } = failure;
  log(`ended its turn (${reason.replace("_", " ")}): ${message}`);
  const report = { reason, error: fitText(message), retry_at: retryAt?.toISOString(), ...more };
  await keepTrying(signal, () => office.failTurn(turn.id, report, { signal }));
  return failure;
}

/** Runs a turn and settles it with the server. Returns why it failed, if it did. `onTool` hears of each use of a tool. */
export async function runTurn(worker: Worker, turn: StartedTurn, onTool: () => void): Promise<TurnFailure | undefined> {
  const { office, adapter, workspace, stopping, stopped: signal, log } = worker;
  const { controller: halt, release } = follow(stopping);
  const transcript = new TranscriptSender(worker, turn.id);
  const { recorder } = transcript;
  const steering = new Steering(worker, turn.id, recorder, halt.signal);
  const pulse = new Pulse(
    office,
    turn.id,
    (failure) => halt.abort(failure),
    () => steering.offer(),
  );
  const run = new AgentRun(worker, pulse, halt, onTool, { recorder, steering });
  log(`started: ${summary(turn, "the answers that it was waiting for")}`);

  let visit: Visit | undefined;
  const enterAndWork = async (): Promise<Worked> => {
    // First, so that nothing that the last job left running can write into this one's files.
    await adapter.turnTo(workspace.conversationOf(turn));
    await worker.outbox.open(turn.request_id);
    await worker.received.clear();
    const given = await worker.received.receive(turn.files, halt.signal);
    const endUnused = adapter.expectRun();
    try {
      visit = await workspace.enter(turn, commitMessage(turn), office, halt.signal);
      return await work(worker, { ...turn, files: given.files }, visit, run, given).finally(visit.leave);
    } finally {
      await endUnused();
    }
  };
  const { result, saved } = await enterAndWork().catch(
    (error: Error): Worked => ({ result: asFailure(error, stopping) }),
  );
  release();
  // Ends any wait for a person that outlived the agent's process.
  halt.abort();
  if (saved?.failed) await adapter.close();

  const { changes, notes = [] } = saved?.changes ? await reportChanges(office, saved.changes, signal) : {};
  const sent = result instanceof TurnFailure ? undefined : await worker.outbox.collect(signal);
  notes.push(...(sent?.notes ?? []));
  await worker.received.clear().catch(() => {});
  for (const note of [...(saved?.notes ?? []), ...notes]) {
    log(`notes: ${note}`);
    pulse.activity.add({ kind: "notice", text: `${note}\n` });
    recorder.record("notice", note);
  }
  await transcript.end({ hurried: result instanceof TurnFailure && result.reason === "interrupted" });
  await pulse.end();

  const { usage } = run;
  if (result instanceof TurnFailure) return fail(worker, turn, result, { usage, changes });
  try {
    const report = {
      output: fitText(result),
      footnote: fitFootnote([...(saved?.untold ?? []), ...notes]),
      usage,
      changes,
      attachments: sent?.attachments,
    };
    const { messages } = await keepTrying(signal, () => office.completeTurn(turn.id, report, { signal }));
    if (messages.some(({ message_type, reply_to }) => message_type === "response" && reply_to === turn.request_id))
      await visit?.told();
  } catch (error) {
    // The server counts what a lost turn spent, although it refuses this call too.
    if (usage && isCrewfloorError(error) && error.code === "lease_lost")
      await office.failTurn(turn.id, { reason: "interrupted", usage }, { signal }).catch(() => {});
    if (!isCrewfloorError(error) || ["lease_lost", "unauthenticated"].includes(error.code)) throw error;
    // This spends an attempt, or work whose output is always refused would be run for ever.
    return fail(worker, turn, new TurnFailure("error", `The server refused its output. ${error.message}`), { usage });
  }
  log(changes ? `finished; its work is on ${changes.branch}` : "finished");
  return undefined;
}
