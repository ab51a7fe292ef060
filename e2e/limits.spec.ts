import { expect, test } from "./fixtures";
import { expectAccessible } from "./fixtures/accessibility";
import { button, desk, keepOnline, needsYou, PHONE, watching } from "./fixtures/dashboard";
import { answerTurn, nextTurn } from "./fixtures/turns";
import { navigate } from "./navigate";

const HOURS_AWAY = new Date(Date.now() + 5 * 3_600_000).toISOString();

test("the floor says why each agent is not working, and a person ends the wait there", async ({
  office,
  floor,
  openBrowser,
}) => {
  await keepOnline(office);
  await office.updateOffice({ settings: { retry_base_s: 300 } });
  const ask = (to: string, content = "Work") => office.sendMessage({ to, message_type: "request", content });
  const [ada, bob, eve, kim, max] = [
    await office.agent("ada"),
    await office.agent("bob"),
    await office.agent("eve"),
    await office.agent("kim"),
    await office.agent("max"),
  ];
  const drawer = floor.getByRole("dialog");
  await watching(floor);

  await test.step("a limit, a retry, an error, a job and a full office each have their words", async () => {
    for (const to of ["bob", "eve", "max"]) await ask(to);
    await bob.failTurn((await nextTurn(bob)).id, { reason: "usage_limit", retry_at: HOURS_AWAY });
    await eve.failTurn((await nextTurn(eve)).id, { reason: "error" });
    await kim.heartbeat("me", { status: "error", current_task: "Not signed in. Run crewfloor init." });
    await expect(desk(floor, "bob")).toContainText(/Usage limit\s*Until .*\d\d:\d\d/);
    await expect(desk(floor, "eve")).toContainText(/Retrying\s*Next try at/);
    await expect(desk(floor, "kim")).toContainText("Not signed in. Run crewfloor init.");
  });

  const job = await office.createJob({ title: "Add search", agent_id: "ada", cost_budget_usd: 3 });
  const stuck = await nextTurn(ada);

  await test.step("a stalled turn is restarted, and the agent that waited gets its place", async () => {
    await office.updateOffice({ settings: { max_running_turns: 1 } });
    // As a runner does, it asks again until it gets one.
    const waiting = (async () => {
      for (;;) {
        const turn = await max.startTurn("me", { wait_s: 30, lease_s: 600 });
        if (turn) return turn;
      }
    })();
    await expect(desk(floor, "ada")).toContainText("#1 Add search");
    await expect(desk(floor, "max")).toContainText("Waiting for a place");
    await expectAccessible(floor);

    await office.updateOffice({ settings: { stall_after_s: 0.001 } });
    await button(needsYou(floor), "Restart").click();
    await expect.poll(async () => (await ada.heartbeatTurn(stuck.id, {})).reason).toBe("restart");
    await office.updateOffice({ settings: { stall_after_s: 900, max_running_turns: null } });
    await max.completeTurn((await waiting).id, { output: "Done" });
  });

  await test.step("a job that spends its budget says so, as an estimate", async () => {
    await ada.failTurn(stuck.id, { reason: "interrupted", usage: { input_tokens: 1_000_000, output_tokens: 0 } });
    await expect(desk(floor, "ada")).toContainText("Over budget: #1 Add search");
    await expect(needsYou(floor)).toContainText('"Add search" has spent about $5.00, over its budget of $3.00');
    await button(needsYou(floor), "Resume").click();
    await answerTurn(ada, "Done");
  });

  await test.step("the drawer reads a long inbox to its end, and searches it", async () => {
    await office.sendBatch({ messages: Array.from({ length: 25 }, (_, i) => ({ to: "kim", content: `Note ${i}.` })) });
    await desk(floor, "kim").click();
    await drawer.getByRole("tab", { name: "Inbox" }).click();
    await button(drawer, "Show more").click();
    await expect(drawer.getByRole("article")).toHaveCount(25);
    await drawer.getByRole("searchbox").fill("note 13.");
    await expect(drawer.getByRole("article")).toHaveCount(1);
    await floor.keyboard.press("Escape");
  });

  await test.step("a usage limit is ended from the drawer", async () => {
    await desk(floor, "bob").click();
    await expectAccessible(floor);
    await button(drawer, "Try now").click();
    await nextTurn(bob);
  });

  await test.step("the review page has the job's cost", async () => {
    await navigate(floor, `${office.path}/jobs/${job.number}`);
    await expect(floor.getByRole("main")).toContainText("Cost about $5.00, budget $3.00");
    await expect(floor.getByRole("link", { name: /^Spent today: .* of \$100\.00/ })).toBeVisible();
  });

  await test.step("the board says when a job under way has an owner that is not working", async () => {
    const joe = await office.agent("joe");
    await office.createJob({ title: "Add filters", agent_id: "joe" });
    await joe.failTurn((await nextTurn(joe)).id, { reason: "usage_limit", retry_at: HOURS_AWAY });
    await navigate(floor, `${office.path}/jobs`);
    await expect(floor.getByRole("article").filter({ hasText: "Add filters" })).toContainText("joe: Usage limit");
    await office.removeAgent(joe.id);
  });

  await test.step("on a phone, whoever needs a person comes first, and the list can be searched", async () => {
    const phone = await openBrowser({ viewport: PHONE });
    const rows = phone.getByRole("region", { name: "Floor" }).getByRole("listitem");
    await expect(rows.first()).toContainText("Not signed in");
    await phone.getByRole("searchbox", { name: "Find members" }).fill("eve");
    await expect(rows).toHaveText([/Retrying/]);
    await expect(phone.getByRole("link", { name: /^Spent today/ })).toBeInViewport({ ratio: 1 });
    await expectAccessible(phone);
  });
});
