import { isTransient } from "@/lib/client";
import { pause } from "@/lib/client/timing";
import { clip, isCrewfloorError, type StartedTurn } from "@/lib/contract";
import { keepTrying } from "./keep-trying";
import { runTurn, type Worker } from "./run-turn";

const WAIT_S = 25;

/** Doubles from one second. It stays under the default `offline_after_s`, so a failing agent shows as `error`. */
function restartDelayMs(failures: number): number {
  return Math.min(1000 * 2 ** (failures - 1), 30_000);
}

/** A runner that died, or an answer that was lost on its way here, leaves a live turn that nobody is running. */
async function handBackStrayTurn({ office, stopped: signal }: Worker): Promise<void> {
  const { data } = await office.listTurns({ agent: "me", status: "live" }, { signal });
  for (const { id } of data)
    await office.failTurn(id, { reason: "interrupted", error: "Its runner lost it." }, { signal });
}

async function nextTurn(worker: Worker, mayHaveStray: boolean): Promise<StartedTurn | null> {
  const { office, stopping: signal, log } = worker;
  let away = false;
  return keepTrying(signal, async () => {
    try {
      if (away || mayHaveStray) await handBackStrayTurn(worker);
      if (away) log("reached the server again");
      away = false;
      return await office.startTurn("me", { wait_s: WAIT_S }, { signal });
    } catch (error) {
      if (isTransient(error) && !away) log(`is waiting for the server. ${error.message}`);
      away = true;
      throw error;
    }
  });
}

async function takeTurns(worker: Worker): Promise<void> {
  const { office, adapter, stopping: signal, log } = worker;
  let failures = 0;
  let troubled = true;
  while (!signal.aborted) {
    try {
      const { team_prompt } = await keepTrying(signal, () => office.getBriefing("me", { signal }));
      await adapter.prepare(team_prompt, signal);
      if (troubled) {
        await keepTrying(signal, () => office.heartbeat("me", { status: "idle" }, { signal }));
        log("is ready");
      }
      const turn = await nextTurn(worker, troubled);
      troubled = false;
      const failure = turn && (await runTurn(worker, turn));
      if (failure?.reason !== "error") failures = 0;
      // The server spaces out the retries of one message. This spaces out those of an agent that fails on every one.
      else if (++failures > 1) await pause(restartDelayMs(failures - 1), signal);
    } catch (error) {
      if (signal.aborted) return;
      if (isCrewfloorError(error) && error.code === "unauthenticated") throw error;
      troubled = true;
      const { message } = error as Error;
      if (isCrewfloorError(error) && error.code === "lease_lost") {
        log(`lost its turn: ${message}`);
        continue;
      }
      const delayMs = restartDelayMs(++failures);
      log(`cannot work, and tries again in ${delayMs / 1000} s. ${message}`);
      await office.heartbeat("me", { status: "error", current_task: clip(message, 2000) }, { signal }).catch(() => {});
      await pause(delayMs, signal);
    }
  }
}

/** Takes turns until the runner stops, or until the agent is taken over or removed. It never rejects. */
export async function runAgent(worker: Worker): Promise<void> {
  const { office, stopped: signal } = worker;
  try {
    await takeTurns(worker);
  } catch {
    worker.log("has stopped: its token no longer works, so another runner took it over or it was removed.");
  }
  const sayGoodbye = async (): Promise<void> => {
    await handBackStrayTurn(worker);
    await office.heartbeat("me", { status: "offline" }, { signal });
  };
  // If the server is gone too, the lease and the agent's presence run out by themselves.
  await Promise.all([worker.adapter.close(), sayGoodbye().catch(() => {})]);
}
