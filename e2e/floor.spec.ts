import { execFile } from "node:child_process";
import { promisify } from "node:util";
import { type Actor, expect, test } from "./fixtures";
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
import { crossed, overlaps, seats, smallestLettering } from "./fixtures/floor-geometry";

test("with 30 agents all speaking, all is readable, nothing covers anything else and no seat moves", async ({
  office,
  openBrowser,
}) => {
  await keepOnline(office);
  const agents = await crowd(office, 30);
  const floor = await openBrowser({ reducedMotion: "reduce" });
  await watching(floor);
  await expect(desk(floor, "agent-29")).toBeInViewport();
  const before = await seats(floor);

  const participants = agents.slice(0, 9).map(({ id }) => id);
  for (let room = 0; room < 6; room++) await office.openRoom({ title: "긴 회의 제목 ".repeat(20), participants });
  const [first, second] = agents as [Actor, Actor];
  await offerJob(first, second, "W".repeat(200));
  await first.sendMessage({ to: second.id, content: "W".repeat(200), priority: "urgent" });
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
  await expect(alerts(floor).getByRole("article")).toHaveCount(2);
  expect(await overlaps(floor)).toEqual([]);
  expect(await crossed(floor)).toEqual([]);
  expect(await smallestLettering(floor)).toBeGreaterThanOrEqual(11);
  expect(await seats(floor)).toEqual(before);

  // A smaller window has larger lettering on the floor, in the same cells.
  await floor.setViewportSize({ width: 1280, height: 760 });
  await expect(floor.getByRole("region", { name: "Floor" })).toHaveAttribute("data-distance", "middle");
  expect(await overlaps(floor)).toEqual([]);

  // Here the wall is too short for both toasts.
  await floor.setViewportSize({ width: 1024, height: 760 });
  await expect(floor.getByRole("region", { name: "Floor" })).toHaveAttribute("data-distance", "far");
  for (const toast of await alerts(floor).getByRole("article").all()) await expect(toast).toBeInViewport({ ratio: 1 });
  expect(await overlaps(floor)).toEqual([]);

  await button(floor, "2 more rooms").click();
  await expect(floor.getByRole("link", { name: "긴 회의 제목" }).last()).toBeInViewport({ ratio: 0.9 });
});

test("seats stay as agents leave and join, also after a reload, until the desks are tidied", async ({
  office,
  openBrowser,
}) => {
  await crowd(office, 10);
  const floor = await openBrowser({ reducedMotion: "reduce" });
  await expect(desk(floor, "agent-9")).toBeInViewport();
  await watching(floor);
  const { "agent-1": _, ...staying } = await seats(floor);

  await office.removeAgent("agent-1");
  await office.agent("late");
  await expect(desk(floor, "late")).toBeVisible();
  expect(await seats(floor)).toMatchObject(staying);
  await floor.reload();
  await expect.poll(() => seats(floor)).toMatchObject(staying);

  await button(floor, "Tidy the desks").click();
  await expect(button(floor, "Tidy the desks")).toHaveCount(0);
  expect(await seats(floor)).not.toMatchObject(staying);
});

test("a floor of 200 fits the window, pans, and zooms by button, wheel and pinch", async ({ office, openBrowser }) => {
  await crowd(office, 200);
  const floor = await openBrowser({ reducedMotion: "reduce", hasTouch: true });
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

  // One notch is a step, not a leap.
  const growth = async () => (await box()).width / fitted.width;
  await floor.mouse.move(500, 500);
  await floor.mouse.wheel(0, -120);
  await expect.poll(growth).toBeCloseTo(1.2, 1);
  expect((await box()).x, "zoomed about the pointer").toBeCloseTo(500 + (fitted.x - 500) * (await growth()), -1);

  const touch = await floor.context().newCDPSession(floor);
  for (const [type, apart] of [
    ["touchStart", 50],
    ["touchMove", 70],
    ["touchMove", 100],
  ] as const) {
    await touch.send("Input.dispatchTouchEvent", {
      type,
      touchPoints: [-1, 1].map((side) => ({ x: 500 + side * apart, y: 500 })),
    });
  }
  await touch.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
  await expect.poll(growth).toBeGreaterThan(1.6);

  // A drag that starts on a desk opens nothing, and the next click does.
  await button(floor, "Fit the floor").click();
  await expect.poll(async () => (await box()).x).toBeCloseTo(fitted.x, 0);
  await desk(floor, "agent-100").hover();
  await floor.mouse.down();
  await floor.mouse.move(fitted.x + fitted.width / 2 + 60, 450, { steps: 3 });
  await floor.mouse.up();
  await expect.poll(async () => (await box()).x).toBeCloseTo(fitted.x + 60, -1);
  expect(floor.url()).not.toContain("?");
  await desk(floor, "agent-100").click();
  await expect(floor.getByRole("dialog")).toContainText("@agent-100");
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

  const turn = await coder.startTurn("me", { lease_s: 600 });
  await desk(floor, "coder").click();
  const drawer = floor.getByRole("dialog", { name: "coder" });
  await expect(drawer).toContainText("Live");
  await expect(drawer).toContainText("Cost today–");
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
  await floor.getByRole("tab", { name: "Claude Code" }).click();
  await expect(floor.getByRole("dialog", { name: "New token" })).toContainText("crewfloor connect claude --url");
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

  await phone.getByRole("tab", { name: "Chat" }).click();
  // A click fails if the toast is in the way.
  await composer(phone).click();
  await expect(logLine(phone, "Shipped")).toBeAttached();
  expect(await spill()).toBe(0);
  await button(alerts(phone), "Accept").click();
  await expect.poll(async () => (await office.getHandoff(handoff.id)).status).toBe("accepted");
});
