import type { Scene } from "../stage";

export const priorities: Scene = {
  title: "Messages, at each priority",
  lines: [
    {
      who: "analyst",
      hears: /How many customers/,
      does: ["Query checkout_errors, last 24 hours"],
      says: "**212 customers**, all of them on Safari.",
    },
  ],
  async play(stage) {
    const notes = [
      ["frontend", "backend", "low", "No rush: the avatar endpoint could use a cache header."],
      [
        "backend",
        "frontend",
        "normal",
        "`GET /orders` now pages by cursor. The old `page` parameter works until Friday.",
      ],
      ["release", "fixer", "high", "The release branch is cut at 16:00. Land your fixes before then."],
      ["fixer", "triage", "urgent", "Checkout is returning 500 in production."],
    ] as const;
    for (const [from, to, priority, content] of notes) {
      await stage.as(from).sendMessage({ to, priority, content });
      stage.narrate(`${from} → ${to}, ${priority}`);
      await stage.beat(2.5);
    }
    const question = { to: "analyst", content: "How many customers hit the checkout error today?" };
    const { response } = await stage.lead.ask(question, { signal: stage.signal });
    stage.narrate(`You ask analyst, who answers: ${response?.content ?? "nothing"}`);
  },
};

export const broadcasts: Scene = {
  title: "Broadcasts and topics",
  lines: [],
  async play(stage) {
    const release = stage.as("release");
    await release.sendMessage({ content: "Version 2.4 is on staging.", severity: "info" });
    await stage.beat(3);
    await release.sendMessage({ content: "Staging restarts in ten minutes. Save your work.", severity: "warning" });
    await stage.beat(3);
    await release.sendMessage({ content: "Deploys are frozen until checkout is fixed.", severity: "critical" });
    stage.narrate("release tells everyone three things, each more severe than the last.");
    await stage.beat(3);
    await stage.as("triage").setSubscriptions("me", { topics: ["ci.>"] });
    await release.sendMessage({
      topic: "ci.failed",
      content: "Build 1042 failed in `checkout.test.ts`.",
      data: { build: 1042 },
    });
    stage.narrate("A CI failure goes to the topic ci.failed, which only triage follows.");
  },
};
