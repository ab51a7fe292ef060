import { expect, test } from "./fixtures";
import { alerts, bubble, button, connection, desk, logLine, needsYou, offerJob, watching } from "./fixtures/dashboard";

test("two people watch one office, decide its handoffs, and catch up after a restart", async ({
  server,
  office,
  floor,
  openBrowser,
}) => {
  test.slow();
  const [backend, qa] = [await office.agent("backend"), await office.agent("qa")];
  const second = await openBrowser({ loginUrl: (await office.person("rita", "reviewer")).loginUrl });
  const both = [floor, second];
  for (const page of both) await watching(page);

  await test.step("a message shows as a bubble, a log line and a badge in both", async () => {
    await backend.sendMessage({ to: "qa", content: "The login API is ready", priority: "high" });
    await Promise.all(both.map((page) => expect(bubble(page, "backend")).toHaveText("The login API is ready")));
    for (const page of both) {
      const line = logLine(page, "The login API is ready");
      await expect(line).toContainText(/backend\s*→\s*qa/);
      await expect(line.getByText("High", { exact: true })).toBeVisible();
    }
  });

  await test.step("one accepts a handoff: the job changes owner, both toasts go, both agents are told", async () => {
    const handoff = await offerJob(backend, qa, "Test the login");
    for (const page of both) await expect(alerts(page)).toContainText("Test the login");
    await button(alerts(floor), "Accept").click();
    for (const page of both) await expect(alerts(page).getByRole("article")).toHaveCount(0);
    expect((await office.getJob(handoff.job_id)).agent_id).toBe(qa.id);
    for (const agent of [backend, qa]) {
      const { data } = await agent.listMessages({ to: "me", limit: 1 });
      expect(data[0]?.context?.job_id).toBe(handoff.job_id);
      expect(data[0]?.from_handle).toBe(agent === backend ? "lead" : "system");
    }
  });

  await test.step("the other rejects one, and the note reaches its sender", async () => {
    const handoff = await offerJob(backend, qa, "Test the export");
    await expect(alerts(floor)).toContainText("Test the export");
    await button(alerts(second), "Reject").click();
    await second.getByLabel("Note (optional)").fill("Write the migration first");
    await button(second.getByRole("dialog"), "Reject").click();
    for (const page of both) await expect(alerts(page).getByRole("article")).toHaveCount(0);
    expect((await office.getJob(handoff.job_id)).agent_id).toBe(backend.id);
    expect((await backend.listMessages({ to: "me", limit: 1 })).data[0]?.content).toContain(
      "Write the migration first",
    );
  });

  const room = await backend.openRoom({ title: "API design", participants: ["qa"] });
  await test.step("a room gets a table, and its messages and decisions arrive live", async () => {
    await expect(floor.getByRole("link", { name: "API design" })).toBeVisible();
    await second.getByRole("link", { name: "API design" }).click();
    await expect(second.getByRole("heading", { name: "API design" })).toBeVisible();
    await qa.postInRoom(room.id, { content: "Cursors, not offsets" });
    await expect(bubble(floor, "qa")).toHaveText("Cursors, not offsets");
    await backend.updateRoomContext(room.id, { add_decisions: ["Page by cursor"] });
    await expect(second.getByText("Cursors, not offsets")).toBeVisible();
    await expect(second.getByText("Page by cursor")).toBeVisible();
  });

  await test.step("both say that the server is gone, and catch up without a reload", async () => {
    await offerJob(backend, qa, "Test the restart");
    await expect(needsYou(floor)).toContainText("Test the restart");
    for (const page of both) await page.evaluate(() => document.body.setAttribute("data-same-page", ""));
    await server.stop();
    for (const page of both) await expect(connection(page)).toHaveText("Offline");
    await expect(floor.getByText("The connection to the server is lost")).toBeVisible();
    await expect(desk(floor, "qa")).toBeVisible();

    await server.start();
    await qa.sendMessage({ to: "backend", content: "Back again" });
    await qa.postInRoom(room.id, { content: "Still meeting" });
    await expect(logLine(floor, "Back again")).toHaveCount(1);
    await expect(second.getByText("Still meeting")).toBeVisible();
    for (const page of both) {
      await expect(connection(page)).toHaveText("Live");
      await expect(page.locator("body")).toHaveAttribute("data-same-page");
    }
  });

  await test.step("everything is still there for a fresh page", async () => {
    await floor.goto(`${office.path}?q=login+API`);
    await expect(logLine(floor, "The login API is ready")).toBeVisible();
    await expect(alerts(floor)).toContainText("Test the restart");
    await expect(floor.getByRole("link", { name: "API design" })).toBeVisible();
  });
});
