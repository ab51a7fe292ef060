import { readFile } from "node:fs/promises";
import { expect } from "./fixtures";
import { button, field, region, submitDialog } from "./fixtures/controls";
import { PHONE } from "./fixtures/dashboard";
import { answerTurn, nextTurn } from "./fixtures/turns";
import { dismissPassingToasts } from "./passing-toasts";
import { test } from "./signed-in";

test("a search leads to the waterfall of who asked whom, which grows live and can be stopped", async ({
  office,
  blank: page,
}) => {
  const [triage, tracer, fixer] = [
    await office.agent("triage"),
    await office.agent("tracer"),
    await office.agent("fixer"),
  ];
  const broadcast = await fixer.sendMessage({ content: "Unrelated", correlation_id: "run-7" });
  await tracer.markRead(broadcast.id);
  const root = await office.sendMessage({ to: "triage", content: "We crash on 시작 at 100%", message_type: "request" });
  await answerTurn(triage, "@tracer get the trace", {
    usage: { input_tokens: 1000, output_tokens: 200, cost_usd: 0.25 },
  });

  await page.goto(`${office.path}/history`);
  const results = page.getByRole("list", { name: "Messages" }).getByRole("listitem");
  await expect(results).toHaveCount(3);
  await field(page, "Sender").selectOption("fixer");
  await expect(results).toHaveText([/Unrelated/]);
  await results.getByRole("link").click();
  await expect(page.locator("p", { hasText: "Read by" })).toContainText("tracer");
  await page.goBack();
  await button(page, "Clear").click();
  await button(page, "More filters").click();
  await field(page, "Since").selectOption("An hour ago");
  await expect(results).toHaveCount(3);
  await field(page, "Correlation id").fill("run-7");
  await expect(results).toHaveText([/Unrelated/]);
  await button(page, "Clear").click();
  await expect(field(page, "Correlation id")).toHaveValue("");
  await field(page, "Search messages").fill("시작 AT 100%");
  await expect(results).toHaveCount(1);
  await expect(results.locator("mark")).toHaveText("시작 at 100%");
  await page.reload();
  await expect(field(page, "Search messages")).toHaveValue("시작 AT 100%");
  await results.getByRole("link").click();

  const rows = page.getByRole("list", { name: "Delegations" }).locator("> li");
  await expect(rows).toHaveText([/lead.*triage.*Waiting.*1\.2K tokens/, /triage.*tracer.*Waiting/]);
  await answerTurn(tracer, "Null at line 4", { usage: { input_tokens: 250, output_tokens: 50, cost_usd: 0.5 } });
  await answerTurn(triage, "@fixer fix line 4");
  await expect(rows).toHaveText([/Waiting/, /get the trace.*300 tokens/, /triage.*fixer.*Waiting/]);
  await expect(page.getByRole("definition")).toHaveText([/s$/, "3", "1.5K", "$0.75"]);
  await rows.nth(1).getByRole("button").click();
  await expect(rows.nth(1)).toContainText("Null at line 4");

  await rows.first().getByRole("button").click();
  await button(page, "Stop this and what it delegated").click();
  await submitDialog(page, "Stop");
  await expect(rows.nth(2)).toContainText("Cancelled");
  expect((await office.getMessage(root.id)).outcome).toBe("cancelled");
});

test("the charts come from the aggregate routes, and their library loads only with them", async ({
  office,
  blank: page,
}) => {
  const coder = await office.agent("coder");
  await office.sendMessage({ to: "coder", content: "Go", message_type: "request" });
  await answerTurn(coder, "Done", { usage: { input_tokens: 4000, output_tokens: 500, cost_usd: 1.5 } });
  const scripts: Promise<string>[] = [];
  page.on("response", (response) => response.url().endsWith(".js") && scripts.push(response.text().catch(() => "")));
  const hasChartLibrary = async () => (await Promise.all(scripts)).some((text) => text.includes("recharts-wrapper"));
  await page.goto(`${office.path}/history`);
  await expect(page.getByRole("list", { name: "Messages" })).toContainText("Done");
  expect(await hasChartLibrary()).toBe(false);

  const read: string[] = [];
  page.on("request", (request) => read.push(new URL(request.url()).pathname));
  await page.getByRole("link", { name: "Charts" }).click();
  await expect(page.getByRole("definition")).toHaveText(["2", "1", "4.5K", "$1.50"]);
  await expect(page.getByRole("row", { name: /coder/ })).toContainText("4.5K");
  await expect(region(page, "Traffic").locator(".recharts-bar-rectangle path").first()).toBeVisible();
  await expect(region(page, "Response time").locator(".recharts-line-dot")).toHaveCount(1);
  expect(await hasChartLibrary()).toBe(true);
  await button(page, "30 days").click();
  await expect(region(page, "Traffic")).toContainText("Messages a day");
  expect(read.filter((path) => path.endsWith("/messages"))).toEqual([]);
});

test("dead letters are retried or discarded, approvals stay on record, and the audit log exports", async ({
  office,
  blank: page,
}) => {
  const worker = await office.agent("worker");
  await page.goto(`${office.path}/history/dead-letters`);
  await expect(page.getByText("No dead letters")).toBeVisible();
  for (const content of ["Try me again", "Give me up"]) {
    await office.sendMessage({ to: "worker", content, message_type: "request" });
    await worker.failTurn((await nextTurn(worker)).id, { reason: "fatal", error: "Out of memory" });
  }
  const letter = (text: string) => region(page, "Dead letters").getByRole("listitem").filter({ hasText: text });
  await expect(letter("Give me up")).toContainText("Out of memory");
  await button(letter("Give me up"), "Discard").click();
  await submitDialog(page, "Discard");
  await button(letter("Try me again"), "Retry").click();
  await expect(page.getByText("No dead letters")).toBeVisible();
  expect(await answerTurn(worker, "Done")).toContain("Try me again");

  await page.getByRole("link", { name: "Approvals" }).click();
  await expect(page.getByText("No approvals")).toBeVisible();
  const approvals = region(page, "Approvals").getByRole("listitem");
  await worker.requestApproval({ title: "Run the tests" });
  await field(approvals, "Note with your decision").fill("Any time");
  await button(approvals, "Always allow").click();
  await expect(approvals).toContainText("Always allowed");
  await worker.requestApproval({ title: "Clean up", detail: "rm -r build" });
  await button(approvals, "Deny").click();
  await submitDialog(page, "Deny", { "Note (optional)": "Keep it" });
  await expect(approvals).toHaveText([
    /worker.*Denied.*by lead.*Clean up.*rm -r build.*Keep it/,
    /Always allowed.*Run the tests.*Any time/,
  ]);
  await field(page, "Show the approvals that are").selectOption("allowed");
  await expect(approvals).toHaveText([/Run the tests/]);

  await page.setViewportSize(PHONE);
  await dismissPassingToasts(page);
  await expect(page.getByRole("link", { name: "Audit log" }), "the last tab, on a phone").toBeInViewport({ ratio: 1 });
  await page.getByRole("link", { name: "Audit log" }).click();
  await expect(page.getByRole("button", { name: /Delivery discarded.*lead/ })).toBeVisible();
  await field(page, "Show the events sent to").selectOption("worker");
  await expect(page.getByRole("button", { name: /Office created/ })).toBeHidden();
  await expect(page.getByRole("button", { name: /Message.*Give me up/ })).toBeVisible();
  for (const format of ["CSV", "JSON Lines"]) {
    const download = page.waitForEvent("download");
    await page.getByRole("button", { name: `Export ${format}` }).click();
    const text = await readFile(await (await download).path(), "utf8");
    expect((await download).suggestedFilename()).toMatch(format === "CSV" ? /audit.*\.csv$/ : /audit.*\.jsonl$/);
    expect([text.includes("delivery_discarded"), text.startsWith("{")]).toEqual([true, format !== "CSV"]);
    expect(text, "the export follows the filter").not.toContain("office_created");
  }
  await field(page, "Search the audit log").fill("give me UP");
  await expect(page.getByRole("button", { name: /Try me again/ })).toHaveCount(0);
  await expect(page.getByRole("button", { name: /Message.*Give me up/ })).toBeVisible();
});
