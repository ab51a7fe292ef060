import { pause } from "../../client/timing";
import type { Performance, Scene, Stage } from "../stage";

/** Long enough that only an interruption ends it. */
async function workOn({ signal }: Performance): Promise<string> {
  await pause(120_000, signal);
  signal.throwIfAborted();
  return "Every table is rebuilt.";
}

function atWork({ lead, until }: Stage, agent: string): Promise<unknown> {
  return until(async () => (await lead.listTurns({ agent, status: "live" })).data[0]);
}

export const interruption: Scene = {
  title: "Urgent mail interrupts, and a cancellation stops the whole tree",
  lines: [
    { who: "backend", hears: /Speed up search/, says: "@db-tester Rebuild every search index." },
    { who: "db-tester", hears: /Rebuild every/, does: ["Run REINDEX on 214 tables"], says: workOn },
    { who: "db-tester", hears: /last backup/, does: ["List the backups"], says: "At 03:00, and it restores cleanly." },
  ],
  async play(stage) {
    const { lead, narrate, beat, signal } = stage;
    const { id } = await lead.sendMessage({ to: "backend", message_type: "request", content: "Speed up search." });
    await atWork(stage, "db-tester");
    narrate("backend delegates, and db-tester starts a long task. You ask it something urgent.");
    await beat(3);
    const urgent = { to: "db-tester", priority: "urgent", content: "When was the last backup?" } as const;
    narrate(`db-tester breaks off to answer: ${(await lead.ask(urgent, { signal })).response?.content ?? "nothing"}`);
    await beat(4);
    await lead.cancelMessage(id);
    narrate("It goes back to the long task, until you cancel your request to backend. That stops both.");
  },
};

export const budget: Scene = {
  title: "A token budget",
  lines: [
    {
      who: "ui-coder",
      hears: /dark theme/,
      does: ["Edit 31 components"],
      says: "Every page has a dark theme.",
      tokens: 12_000,
    },
  ],
  async play({ lead, narrate, signal }) {
    const { id, paused_reason } = await lead.updateAgent("ui-coder", { daily_token_budget: 10_000 });
    // An earlier run today may have spent it already.
    if (paused_reason === "budget") await lead.resolveAttention(id, { action: "resume" });
    await lead.ask({ to: "ui-coder", message_type: "request", content: "Add a dark theme." }, { signal });
    narrate("That turn took ui-coder past its daily budget, so it is paused and its mail waits.");
    return {
      kind: "budget",
      id,
      invitation: "Resume ui-coder, or leave it until midnight UTC.",
      make: () => lead.resolveAttention(id, { action: "resume" }),
      outcome: async () => `ui-coder is ${(await lead.getAgent(id)).status}.`,
    };
  },
};

export const overdue: Scene = {
  title: "A request that nobody picks up",
  lines: [],
  async play({ lead, narrate, signal }) {
    const content = "Rotate the staging certificates.";
    const { id } = await lead.sendMessage({ to: "oncall", message_type: "request", content });
    narrate("oncall is still offline. The request waits, and is soon brought to your notice.");
    // Time alone makes a request overdue, so there is no event to wait for.
    while ((await lead.getMessage(id, { signal })).open) {
      if ((await lead.listAttention({ kind: "overdue" })).data.some((item) => item.id === id)) break;
      await pause(500, signal);
    }
    return {
      kind: "overdue",
      id,
      invitation: "Stop the request to oncall, or leave it waiting.",
      make: () => lead.cancelMessage(id),
      outcome: async () => `The request to oncall is ${(await lead.getResponse(id)).outcome}.`,
    };
  },
};
