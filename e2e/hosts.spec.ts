import { createServer } from "node:http";
import { expect, test } from "./fixtures";
import { expectAccessible } from "./fixtures/accessibility";
import { button, field, submitDialog } from "./fixtures/controls";
import { chatLog } from "./fixtures/dashboard";
import { LandingTeam } from "./fixtures/landing-team";
import { holdRequests } from "./hold-requests";

test("a person allows a blocked host, the agent's next try reaches it, and Settings closes it again", async ({
  server,
  office,
  floor: page,
}) => {
  let visits = 0;
  // A sandbox has a 127.0.0.1 of its own. Any other address goes through its proxy.
  const target = createServer((_request, response) => response.end(`visit ${++visits}`));
  await new Promise<void>((resolve) => target.listen(0, "127.0.0.2", resolve));
  const host = `127.0.0.2:${target.address().port}`;
  const team = new LandingTeam(server, office.slug);
  const primary = { handle: "dev", adapter: "command", command: `curl -sf http://${host} || echo refused` };
  await team.create({ "README.md": "Hello\n" }, { repo: undefined, base: undefined, primary });
  const runner = await team.startRunner();
  const tryIt = async () => (await office.ask({ to: "dev", content: "Fetch it." })).response.content.trim();
  try {
    expect(await tryIt()).toBe("refused");
    await expect(page.getByText("The sandbox app was refused a connection", { exact: true })).toBeVisible();
    await expect(page.getByText(host, { exact: true })).toBeVisible();
    await button(page, "Always allow").click();
    await expect(button(page, "Always allow")).toBeHidden();
    expect(await tryIt()).toBe("visit 1");

    await page.goto(`${office.path}/settings/permissions`);
    await expect(page.getByRole("list", { name: "Permissions" })).toContainText(host);
    await expectAccessible(page);
    await button(page, "Revoke").click();
    await submitDialog(page, "Revoke");
    await expect(page.getByText("Nothing is remembered")).toBeVisible();
    expect([await tryIt(), visits]).toEqual(["refused", 1]);
  } finally {
    await runner.stop("SIGINT");
    target.close();
  }
});

test("a question's choices answer it with one press or not at all, and Settings holds the office's rules", async ({
  office,
  floor: page,
}) => {
  const ann = await office.agent("ann");
  const choices = ["<b>Postgres</b>", "긴이름".repeat(30)];
  const answerTo = async (give) => {
    const { id } = await ann.sendMessage({ to: "lead", content: "Which database?", choices });
    await give();
    await expect(field(page, "Your answer")).toBeHidden();
    const { content, attachments } = (await ann.awaitResponse(id)).response;
    return [content, ...attachments.map(({ name }) => name)];
  };
  const pressed = await answerTo(async () => {
    await expect(field(page, "Your answer")).toBeVisible();
    const letUpload = await holdRequests(page, /\/files\?name=/);
    const form = page.locator("form", { has: field(page, "Your answer") });
    await form
      .locator("[type=file]")
      .setInputFiles({ name: "a.sql", mimeType: "text/plain", buffer: Buffer.from("x") });
    await expect(page.getByText("Uploading…")).toBeVisible();
    // The log's copy of the choices is outside the card, and still waits for the card's file.
    await button(chatLog(page), choices[0]).dblclick();
    letUpload();
  });
  const written = await answerTo(async () => {
    await field(page, "Your answer").fill("Neither");
    await button(page, "Answer").click();
  });
  expect([pressed, written]).toEqual([[choices[0], "a.sql"], ["Neither"]]);
  await expect(button(page, choices[0])).toHaveCount(0);

  await page.goto(`${office.path}/settings`);
  await field(page, "Rules").fill("Never push.");
  await button(page, "Save").click();
  await expect.poll(async () => (await ann.getBriefing("me")).team_prompt).toContain("Never push.");
});
