import { isTransient, type OfficeClient } from "../client";
import { follow, pause } from "../client/timing";
import { type Activity, isCrewfloorError, type StartedTurn } from "../contract";
import type { Handle } from "./cast";
import type { Line, Stage } from "./stage";

const OFF_SCRIPT = "I am a scripted agent, and have no line for that. `crewfloor init` sets up real ones.";

/** Takes one agent's turns as a runner would, with lines where a model would be. */
export async function takeTurns(stage: Stage, handle: Handle, script: Line[]): Promise<void> {
  const me = stage.as(handle);
  const lines = script.filter((line) => line.who === handle);
  while (!stage.signal.aborted) {
    try {
      const turn = await me.startTurn("me", { wait_s: 50 }, { signal: stage.signal });
      if (turn) await perform(stage, me, turn, lines);
    } catch (error) {
      // A conflict is a turn that is still live from a run that was killed, or one that lapsed; both pass.
      const passing = isTransient(error) || (isCrewfloorError(error) && error.status === 409);
      if (!passing && !stage.signal.aborted) throw error;
      await pause(1000, stage.signal);
    }
  }
}

async function perform(stage: Stage, me: OfficeClient, turn: StartedTurn, lines: Line[]): Promise<void> {
  const { controller, release } = follow(stage.signal);
  const { signal } = controller;
  const report = async (activity: Activity[]): Promise<void> => {
    if ((await me.heartbeatTurn(turn.id, { activity }, { signal })).interrupt) controller.abort();
  };
  const pulse = setInterval(() => report([]).catch(() => undefined), 2000);
  try {
    const asked = turn.messages.filter(({ message_type }) => !["notification", "broadcast"].includes(message_type));
    const [match] = lines.flatMap((line) =>
      asked.filter(({ content }) => line.hears.test(content)).map((cue) => ({ line, cue })),
    );
    for (const text of match?.line.does ?? []) {
      await report([{ kind: "tool", text }]);
      await pause(stage.pace * 1100, signal);
    }
    await pause(stage.pace * 600, signal);
    signal.throwIfAborted();

    let output = asked.some(({ open }) => open) ? OFF_SCRIPT : "Noted.";
    if (match) {
      const { says } = match.line;
      output = typeof says === "string" ? says : await says({ stage, me, turn, cue: match.cue, signal });
    }
    // About four characters a token, so that the usage charts have something to show. No cost is claimed.
    const usage = {
      input_tokens: match?.line.tokens ?? Math.ceil(turn.prompt.length / 4),
      output_tokens: Math.ceil(output.length / 4),
    };
    await me.completeTurn(turn.id, { output, usage, changes: match?.line.changes }, { signal });
  } catch (error) {
    const failure = signal.aborted
      ? ({ reason: "interrupted" } as const)
      : ({ reason: "error", error: String(error) } as const);
    await me.failTurn(turn.id, failure, { retry: false });
  } finally {
    clearInterval(pulse);
    release();
  }
}
