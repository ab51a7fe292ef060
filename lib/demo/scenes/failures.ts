import type { Scene, Stage } from "../stage";

export const deadline: Scene = {
  title: "A deadline with a fallback",
  lines: [
    {
      who: "backend",
      hears: /replica lagging/,
      does: ["Check replication status"],
      says: "No. The replica is 40 ms behind, which is normal.",
    },
  ],
  async play({ lead, narrate, signal, pace }) {
    const timeout_s = Math.max(6, 6 * pace);
    narrate(`You ask oncall, who is offline, and allow ${timeout_s} s before backend is asked instead.`);
    const content = "Is the database replica lagging?";
    const { response } = await lead.ask({ to: "oncall", content, timeout_s, fallback_to: "backend" }, { signal });
    narrate(response ? `${response.from_handle} answers: ${response.content}` : "Neither answered in time.");
  },
};

/** A program, not a model: it claims mail from its inbox. An import fails until it has been given up on once. */
export function importOrders({ as, beat, signal }: Stage): Promise<void> {
  const failures = new Map<string, number>();
  return as("importer").work(
    async ({ id, open }) => {
      if (!open) return undefined;
      await beat(1);
      failures.set(id, (failures.get(id) ?? 0) + 1);
      if ((failures.get(id) ?? 0) <= 3) throw new Error("The supplier's server answered 503 Service Unavailable.");
      return "Imported 1,204 prices.";
    },
    { signal, onError: () => undefined },
  );
}

export const deadLetter: Scene = {
  title: "A dead letter",
  lines: [],
  async play({ lead, narrate, until, signal }) {
    const request = await lead.sendMessage({
      to: "importer",
      message_type: "request",
      content: "Import the supplier's price list.",
    });
    narrate("importer fails three times, waiting longer each time. The message is kept, and you are told.");
    const { id } = await until(async () =>
      (await lead.listDeadLetters()).data.find(({ message }) => message.id === request.id),
    );
    return {
      kind: "dead_letter",
      id,
      invitation: "Retry the import, which will now work, or discard it.",
      make: () => lead.retryDeadLetter(id),
      async outcome() {
        const { response } = await lead.awaitResponse(request.id, {}, { signal });
        return response ? `importer answers: ${response.content}` : "The import was given up.";
      },
    };
  },
};

export const loop: Scene = {
  title: "A loop that is held",
  lines: [
    { who: "creative", hears: /perfect slogan|How about/, says: "@copywriter Close, but make the slogan punchier." },
    { who: "copywriter", hears: /punchier/, says: 'How about "Wish it. Get it."?' },
  ],
  async play({ lead, narrate, until }) {
    const { root_id: id } = await lead.sendMessage({
      to: "creative",
      message_type: "request",
      content: "Find the perfect slogan.",
    });
    narrate("creative is never satisfied. After 20 messages the office holds the chain.");
    await until(async () => (await lead.listAttention({ kind: "loop" })).data.some((item) => item.id === id));
    return {
      kind: "loop",
      id,
      invitation: "Stop the loop, or resume it for 20 more messages.",
      make: () => lead.resolveAttention(id, { action: "stop" }),
      outcome: async () =>
        (await lead.getResponse(id)).outcome === "cancelled"
          ? "The loop is stopped."
          : "The loop goes on, until it is held again.",
    };
  },
};
