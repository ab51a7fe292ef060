import { join } from "node:path";
import { root } from "../../scripts/root.mjs";
import { type Actor, expect, type TestOffice, test } from "../fixtures";
import { alerts, button, PHONE, watching } from "../fixtures/dashboard";

const TEAM = {
  backend: { architect: "Backend lead", api: "Developer", schema: "Database", auth: "Security" },
  frontend: { designer: "Frontend lead", ui: "Developer", docs: "Writer" },
  quality: { tester: "QA", release: "Release manager" },
} as const;

type Team = Record<{ [Pod in keyof typeof TEAM]: keyof (typeof TEAM)[Pod] }[keyof typeof TEAM], Actor>;

async function hire(office: TestOffice): Promise<Team> {
  await office.updateOffice({ name: "Storefront", settings: { offline_after_s: 3600, lease_s: 3600 } });
  const team: Record<string, Actor> = {};
  for (const [name, roles] of Object.entries(TEAM)) {
    const [primary = { handle: name }, ...sub_agents] = Object.entries(roles).map(([handle, role]) => ({
      handle,
      role,
    }));
    const { agents } = await office.createSandbox({ name, isolation: "moderate", primary, sub_agents });
    for (const agent of agents) team[agent.handle] = office.as(agent);
  }
  return team as Team;
}

/** A scripted morning, played through the public API. It returns what is said while the page watches. */
async function stageMorning(office: TestOffice): Promise<() => Promise<void>> {
  const { architect, api, schema, auth, designer, ui, docs, tester, release } = await hire(office);
  const working = (agent: Actor, current_task: string): Promise<unknown> =>
    agent.heartbeat("me", { status: "working", current_task });
  await Promise.all([
    working(api, "Passkey endpoints"),
    working(ui, "Sign-in form states"),
    working(designer, "Reviewing the flow"),
    working(auth, "Threat model"),
    schema.heartbeat("me"),
    docs.heartbeat("me"),
  ]);
  const room = await designer.openRoom({ title: "Passkey sign-in", participants: ["architect", "ui", "release"] });
  const job = await api.createJob({ title: "Add passkeys to sign-in", agent_id: api.id });
  await api.requestHandoff({
    to: "tester",
    job_id: job.id,
    reason: "The endpoints are in. They need end-to-end tests.",
  });
  await release.sendMessage({ to: "lead", message_type: "question", content: "Ship behind a flag, or to everyone?" });
  await working(tester, "Regression suite");
  const asked = await architect.sendMessage({
    to: "schema",
    message_type: "request",
    content: "Add a `credentials` table, keyed by user.",
  });

  return async () => {
    await schema.reply(asked.id, { content: "Migrated. Lookups take **0.4 ms**." });
    await release.postInRoom(room.id, { content: "Keep passwords as a fallback." });
    await architect.sendMessage({ to: "ui", message_type: "request", content: "Can you wire up the new endpoint?" });
  };
}

test("the floor by day, by night and on a phone", async ({ office, openBrowser }) => {
  const speak = await stageMorning(office);
  const page = await openBrowser({ deviceScaleFactor: 1.5, reducedMotion: "reduce", locale: "en-GB" });
  const photograph = (name: string): Promise<unknown> => page.screenshot({ path: join(root, "docs/images", name) });
  await watching(page);
  await speak();
  await expect(page.locator("[data-bubble]")).toHaveCount(3);
  await expect(page.getByText("Waiting on ui")).toBeVisible();
  await button(alerts(page), "Dismiss").click();
  await page.mouse.move(0, 0);

  await photograph("floor.png");
  await page.emulateMedia({ colorScheme: "dark" });
  await photograph("floor-dark.png");
  await page.emulateMedia({ colorScheme: "light" });
  await page.setViewportSize(PHONE);
  await expect(page.getByText("Meeting now")).toBeVisible();
  await photograph("floor-phone.png");
});
