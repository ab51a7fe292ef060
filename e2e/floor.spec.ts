import { execFile } from "node:child_process";
import { promisify } from "node:util";
import type { Page } from "@playwright/test";
import { expect, test } from "./fixtures";
import { expectAccessible } from "./fixtures/accessibility";
import {
  AWKWARD_TEXTS,
  alerts,
  bubble,
  button,
  composer,
  crowd,
  desk,
  keepOnline,
  logLine,
  offerJob,
  PHONE,
  watching,
} from "./fixtures/dashboard";

/** Each pair of bubbles, labels and avatars that share any area. */
function overlaps(page: Page): Promise<string[]> {
  return page.locator("[data-bubble], [data-label], [data-avatar]").evaluateAll((elements) => {
    const boxes = elements.map((element) => ({ box: element.getBoundingClientRect(), text: element.textContent }));
    return boxes.flatMap((a, index) =>
      boxes.slice(index + 1).flatMap((b) => {
        const across = Math.min(a.box.right, b.box.right) - Math.max(a.box.left, b.box.left);
        const down = Math.min(a.box.bottom, b.box.bottom) - Math.max(a.box.top, b.box.top);
        return across > 0.5 && down > 0.5 ? [`"${a.text}" and "${b.text}"`] : [];
      }),
    );
  });
}

test("with 30 agents all speaking, nothing covers anything else and no seat moves", async ({ office, openBrowser }) => {
  await keepOnline(office);
  const agents = await crowd(office, 30);
  const floor = await openBrowser({ reducedMotion: "reduce" });
  await watching(floor);
  await expect(desk(floor, "agent-29")).toBeInViewport();
  const seats = () =>
    floor.locator("[data-desk]").evaluateAll((desks) => desks.map((one) => one.getBoundingClientRect().toJSON()));
  const before = await seats();

  await office.openRoom({ title: "긴 회의 제목 ".repeat(20), participants: agents.slice(0, 9).map(({ id }) => id) });
  const textOf = (index: number): string => AWKWARD_TEXTS[index % AWKWARD_TEXTS.length] ?? "";
  await Promise.all(
    agents.map((agent, index) => agent.heartbeat("me", { status: "working", current_task: textOf(index + 1) })),
  );
  await expect(floor.getByText("30 working")).toBeVisible();
  await Promise.all(
    agents.map((agent, index) => agent.sendMessage({ to: `agent-${(index + 7) % 30}`, content: textOf(index) })),
  );

  await expect(floor.locator("[data-bubble]")).toHaveCount(30);
  await expect(floor.locator("[data-line]")).toHaveCount(30);
  expect(await overlaps(floor)).toEqual([]);
  expect(await seats()).toEqual(before);
});

test("a floor of 200 fits the window, and zooms and pans", async ({ office, openBrowser }) => {
  await crowd(office, 200);
  const floor = await openBrowser({ reducedMotion: "reduce" });
  for (const handle of ["lead", "agent-199"]) await expect(desk(floor, handle)).toBeInViewport({ ratio: 0.9 });
  const box = async () => (await desk(floor, "agent-100").boundingBox()) ?? { x: 0, width: 0 };
  const fitted = await box();

  await button(floor, "Zoom in").click();
  await expect.poll(async () => (await box()).width).toBeGreaterThan(fitted.width * 1.2);
  const zoomed = await box();
  await floor.mouse.move(600, 500);
  await floor.mouse.down();
  await floor.mouse.move(400, 500, { steps: 3 });
  await floor.mouse.up();
  await expect.poll(async () => (await box()).x).toBeCloseTo(zoomed.x - 200, -1);
  await expect(floor.getByRole("dialog")).toHaveCount(0);

  await button(floor, "Fit the floor").click();
  await expect.poll(async () => (await box()).x).toBeCloseTo(fitted.x, 0);
});

test("desks say who waits on whom, and the drawer shows a turn as it runs", async ({ office, floor }) => {
  await keepOnline(office);
  const [coder, asker, stuck] = [
    await office.agent("coder", { role: "API developer" }),
    await office.agent("asker"),
    await office.agent("stuck"),
  ];
  await watching(floor);
  await stuck.sendMessage({ to: "lead", message_type: "question", content: "Which region?" });
  await asker.sendMessage({ to: "coder", message_type: "request", content: "Fix the build" });
  await bubble(floor, "asker").click();
  await expect(floor.getByRole("dialog", { name: "Thread" })).toContainText("Fix the build");
  await floor.goBack();

  await expect(desk(floor, "asker")).toContainText("Waiting on coder");
  await expect(desk(floor, "stuck")).toContainText("Needs a person");
  await expect(desk(floor, "coder")).toContainText(/API developer.*1 queued/);
  await expectAccessible(floor);
  // A shape whose colour is missing from the theme is painted black.
  const fills = await floor
    .locator("[aria-label=Floor] [class*=fill-]")
    .evaluateAll((all) => all.map((one) => getComputedStyle(one).fill));
  expect(fills.length).toBeGreaterThan(0);
  expect(fills).not.toContain("rgb(0, 0, 0)");

  await bubble(floor, "stuck").click();
  await expect(floor.getByRole("dialog", { name: "Thread" }).getByText("Read", { exact: true })).toBeVisible();
  await floor.keyboard.press("Escape");

  const turn = await coder.startTurn("me", { lease_s: 600 });
  await desk(floor, "coder").click();
  const drawer = floor.getByRole("dialog", { name: "coder" });
  await expect(drawer).toContainText("Live");
  await coder.heartbeatTurn(turn?.id ?? "", { activity: [{ kind: "tool", text: "npm run build" }] });
  await expect(drawer).toContainText("npm run build");
  await coder.completeTurn(turn?.id ?? "", {
    output: "Fixed",
    usage: { input_tokens: 1000, output_tokens: 500, cost_usd: 0.25 },
  });
  await expect(drawer).toContainText(/Tokens today1\.5K.*\$0\.25/);
  await expectAccessible(floor);
  await drawer.getByRole("tab", { name: "Inbox" }).click();
  await expect(drawer.getByRole("article")).toContainText("Fix the build");

  await button(drawer, "Pause").click();
  await expect(button(drawer, "Resume")).toBeVisible();
  expect((await office.getAgent("coder")).status).toBe("paused");
  await button(drawer, "Rotate token").click();
  await button(floor.getByRole("dialog", { name: "Rotate the token" }), "Rotate token").click();
  await expect(floor.getByRole("dialog", { name: "New token" })).toContainText("Authorization: Bearer");
  await expect(coder.getAgent("me")).rejects.toMatchObject({ code: "unauthenticated" });
});

test("an empty office shows a first bubble, and gives a curl line that works", async ({ office, floor }) => {
  await watching(floor);
  await expect(floor.getByRole("heading", { level: 3 })).toHaveText([
    "Run the demo",
    "Connect an agent",
    "Start a team",
  ]);
  await office.sendMessage({ content: "Good morning, everyone" });
  await expect(bubble(floor, "lead")).toBeInViewport();
  await expectAccessible(floor);

  await button(floor, "Get a token").click();
  await expect(desk(floor, "my-agent")).toBeAttached();
  const line = await floor.getByRole("dialog", { name: "Connect my-agent" }).locator("pre").innerText();
  await promisify(execFile)("sh", ["-c", line], { env: { PATH: "/usr/bin:/bin" } as unknown as NodeJS.ProcessEnv });
  await floor.keyboard.press("Escape");
  await expect(logLine(floor, "Hello, everyone")).toContainText("my-agent");
});

test("on a phone the floor is a list, nothing spills sideways, and a handoff can be decided", async ({
  office,
  openBrowser,
}) => {
  const [first, second] = await crowd(office, 6);
  if (!first || !second) throw new Error("The crowd is too small.");
  for (const content of AWKWARD_TEXTS) await first.sendMessage({ content });
  const handoff = await offerJob(first, second, "W".repeat(200));
  const phone = await openBrowser({ viewport: PHONE });
  const spill = () =>
    phone
      .locator("html, main, [role=log], article")
      .evaluateAll((all) => Math.max(...all.map((one) => one.scrollWidth - one.clientWidth)));

  await expect(phone.getByRole("region", { name: "Floor" }).getByRole("listitem")).toHaveCount(7);
  await expect(button(alerts(phone), "Accept")).toBeInViewport();
  expect(await spill()).toBe(0);
  await expectAccessible(phone);
  await button(alerts(phone), "Accept").click();
  await expect.poll(async () => (await office.getHandoff(handoff.id)).status).toBe("accepted");

  await phone.getByRole("tab", { name: "Chat" }).click();
  await expect(composer(phone)).toBeInViewport();
  await expect(logLine(phone, "Shipped")).toBeAttached();
  expect(await spill()).toBe(0);
});
